//! The scrolling list, as a stylus and a d-pad use it.

use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_kit::Area;
use wobble_kit::widgets::{Interaction, Panel, Pointer, ScrollList, Widget};

const VIEWPORT: Area = Area::new(0.0, 40.0, 320.0, 160.0);
const ROW: f32 = 40.0;
const GUTTER_X: u16 = 315;

struct Screen {
    len: usize,
    list: ScrollList,
    pointer: Pointer,
    panel: Panel<usize>,
    chosen: Vec<usize>,
}

impl Screen {
    fn new(len: usize) -> Self {
        let list = ScrollList::new(VIEWPORT, 1, ROW);
        let (pointer, panel, chosen) = Default::default();
        let mut screen = Self { len, list, pointer, panel, chosen };
        screen.wait(1);
        screen
    }

    fn step(&mut self, input: &Input) -> &mut Self {
        let (_, event) = self.pointer.read(input);
        self.list.follow_cursor(&mut self.pointer, input.buttons);
        let event = self.list.update(self.len, event);
        if let Some(Interaction::Chosen(index)) = self.panel.update(event) {
            self.chosen.push(index);
        }
        let row = |(index, cell)| Widget::button(cell, "", index).clipped(VIEWPORT);
        self.panel.widgets = self.list.cells().map(row).collect();
        assert!(self.panel.widgets.len() <= 5, "only rows in view get a widget");
        self
    }

    fn hold(&mut self, buttons: Buttons, frames: u32) -> &mut Self {
        (0..frames).fold(self, |screen, _| screen.step(&Input::default().buttons(buttons)))
    }

    fn wait(&mut self, frames: u32) -> &mut Self {
        self.hold(Buttons::empty(), frames)
    }

    /// Takes a frame for each height, and leaves the stylus down.
    fn trace(&mut self, x: u16, path: impl IntoIterator<Item = u16>) -> &mut Self {
        let touch = |y| Input::default().touch(Touch::stylus(x, y));
        path.into_iter().fold(self, |screen, y| screen.step(&touch(y)))
    }

    /// Moves up by 100 px at 600 px/s, and lets go.
    fn fling(&mut self) -> &mut Self {
        self.trace(100, (90..=190).rev().step_by(10)).wait(1)
    }

    fn offset(&self) -> f32 {
        let (index, cell) = self.list.cells().next().unwrap();
        index as f32 * ROW + VIEWPORT.low.y - cell.low.y
    }
}

#[test]
fn a_slow_or_shaky_tap_picks_its_row_and_a_drag_picks_nothing() {
    let mut screen = Screen::new(1000);
    screen.trace(100, [100, 104, 97].repeat(20)).wait(1);
    assert_eq!((&screen.chosen, screen.offset()), (&vec![1], 0.0));
    screen.trace(100, [115, 95]).trace(100, [95; 40]).wait(60);
    assert_eq!((&screen.chosen, screen.offset()), (&vec![1], 20.0));
    screen.trace(100, [30]).wait(1).trace(100, [210]).wait(1);
    assert_eq!(screen.chosen, [1], "the clipped parts of rows can't be tapped");
}

#[test]
fn a_fling_travels_its_speed_over_the_friction() {
    let offset = Screen::new(1000).fling().wait(300).offset();
    assert!((offset - (100.0 + 600.0 / 2.5)).abs() <= 1.0, "{offset}");
}

#[test]
fn a_press_catches_a_glide_where_it_is_and_picks_nothing() {
    let mut screen = Screen::new(1000);
    let caught = screen.fling().wait(10).offset();
    assert_eq!(screen.trace(100, [100; 2]).wait(60).offset(), caught);
    assert!(screen.chosen.is_empty());
    screen.trace(100, [100]).wait(1);
    assert_eq!(screen.chosen, [((caught + 60.0) / ROW) as usize]);
}

#[test]
fn a_list_stretches_past_its_ends_and_springs_back() {
    for len in [1, 1000] {
        let mut screen = Screen::new(len);
        // The rubber band of the drag rules, for a pull of 120 px.
        assert_eq!(screen.trace(100, [50, 170, 170]).offset(), -60.0 / (1.0 + 60.0 / 90.0));
        assert_eq!(screen.trace(100, [170; 30]).wait(60).offset(), 0.0);
    }
    let mut screen = Screen::new(8);
    screen.fling();
    assert!((0..30).any(|_| screen.wait(1).offset() > 165.0));
    assert_eq!(screen.wait(90).offset(), 160.0);
}

#[test]
fn an_empty_list_has_nothing_and_one_that_shrinks_comes_back_into_view() {
    let mut screen = Screen::new(0);
    screen.fling().hold(Buttons::DOWN, 60).list.reveal(7);
    assert_eq!((screen.list.visible(), screen.list.indicator()), (0..0, None));
    screen.len = 1000;
    screen.wait(1).list.reveal(999);
    assert_eq!(screen.wait(90).list.visible(), 996..1000);
    screen.len = 1;
    assert_eq!(screen.wait(1).list.visible(), 0..1);
    assert_eq!((screen.wait(120).offset(), screen.list.indicator()), (0.0, None));
}

#[test]
fn the_indicator_can_be_dragged_from_end_to_end() {
    let mut screen = Screen::new(1000);
    assert_eq!(screen.trace(GUTTER_X, [50, 120, 239]).wait(1).list.visible(), 996..1000);
    let [track, thumb] = screen.list.indicator().unwrap();
    assert_eq!(thumb.high, track.high);
    assert_eq!(screen.trace(GUTTER_X, [190, 0]).wait(1).offset(), 0.0);
    assert!(screen.chosen.is_empty());
}

#[test]
fn a_selection_glides_into_view_by_the_least_distance() {
    let mut screen = Screen::new(1000);
    for (index, offset) in [(3, 0.0), (5, 80.0), (3, 80.0), (1, 40.0)] {
        let before = screen.offset();
        screen.list.reveal(index);
        assert!((screen.wait(1).offset() - before).abs() < 8.0);
        assert_eq!(screen.wait(60).offset(), offset);
    }
}

#[test]
fn the_cursor_scrolls_to_each_end_before_it_leaves_the_list() {
    let mut screen = Screen::new(30);
    screen.hold(Buttons::DOWN, 90).wait(40).hold(Buttons::A, 1).wait(1);
    assert!(matches!(screen.chosen[..], [8..30]), "{:?}", screen.chosen);
    assert_eq!(screen.hold(Buttons::DOWN, 300).list.visible(), 26..30);
    assert_eq!(screen.pointer.cursor().unwrap().y, 239.0);
    assert_eq!(screen.hold(Buttons::UP, 400).offset(), 0.0);
    assert_eq!(screen.pointer.cursor().unwrap().y, 0.0);
}
