//! The menu's list of the tapes on the card.

use crate::controls::Presses;
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_kit::Area;
use wobble_kit::widgets::{Interaction, Panel, Pointer, ScrollList, Widget};

/// It ends in the middle of a row, which shows that there are more.
const VIEWPORT: Area = Area::new(20.0, 10.0, 280.0, 160.0);
const ROW_HEIGHT: f32 = 36.0;
/// Left and right move the selection by this many rows.
const JUMP: usize = 4;
/// A direction repeats once it has been held for this many frames, and then at this interval.
const REPEAT_DELAY: u32 = 20;
const REPEAT_INTERVAL: u32 = 4;

#[derive(Debug)]
pub struct TapeList {
    /// The tapes' names, without their suffix.
    names: Vec<String>,
    selected: usize,
    list: ScrollList,
    pointer: Pointer,
    panel: Panel<usize>,
    /// Whether the stylus has touched down since the list opened.
    is_touched: bool,
    /// The frames since a button was pressed, while it is held.
    held_frames: u32,
}

impl TapeList {
    /// Selects the last tape, since recordings are numbered in order.
    pub fn new(names: Vec<String>) -> Self {
        let selected = names.len().saturating_sub(1);
        let mut list = ScrollList::new(VIEWPORT, 1, ROW_HEIGHT);
        list.update(names.len(), None);
        list.reveal(selected);
        list.settle();
        let (pointer, panel) = Default::default();
        Self { names, selected, list, pointer, panel, is_touched: false, held_frames: 0 }
    }

    pub fn list(&self) -> &ScrollList {
        &self.list
    }

    pub fn selected(&self) -> Option<&str> {
        self.names.get(self.selected).map(String::as_str)
    }

    /// The name and the place of each visible tape, and whether it is selected.
    pub fn rows(&self) -> impl Iterator<Item = (&str, Area, bool)> {
        self.list.cells().map(|(index, cell)| (&*self.names[index], cell, index == self.selected))
    }

    /// Follows the d-pad and the stylus. Returns whether the selected tape was chosen.
    pub fn update(&mut self, presses: Presses) -> bool {
        self.follow_d_pad(presses);
        self.follow_stylus(presses) || self.confirm(presses)
    }

    /// A never starts a tape that has been scrolled out of view. It brings that tape back.
    fn confirm(&mut self, presses: Presses) -> bool {
        let is_pressed = presses.buttons.contains(Buttons::A);
        if is_pressed {
            self.list.reveal(self.selected);
        }
        is_pressed && self.list.visible().contains(&self.selected)
    }

    fn follow_d_pad(&mut self, Presses { buttons, held, .. }: Presses) {
        let is_still_held = buttons.is_empty() && !held.is_empty();
        self.held_frames = if is_still_held { self.held_frames.saturating_add(1) } else { 0 };
        let repeats =
            self.held_frames >= REPEAT_DELAY && self.held_frames.is_multiple_of(REPEAT_INTERVAL);
        let last = self.names.len().saturating_sub(1);
        self.selected = match if repeats { held } else { buttons } {
            // A held direction stops at an end, and a new press wraps round.
            Buttons::DOWN if self.selected == last && !repeats => 0,
            Buttons::UP if self.selected == 0 && !repeats => last,
            Buttons::DOWN => last.min(self.selected + 1),
            Buttons::UP => self.selected.saturating_sub(1),
            Buttons::RIGHT => last.min(self.selected + JUMP),
            Buttons::LEFT => self.selected.saturating_sub(JUMP),
            _ => return,
        };
        self.list.reveal(self.selected);
    }

    fn follow_stylus(&mut self, Presses { stylus, contact, .. }: Presses) -> bool {
        self.is_touched |= stylus.is_some();
        let mut input = Input::default();
        input.touches.extend(contact.filter(|_| self.is_touched).map(|(x, y)| Touch::stylus(x, y)));
        let (_, event) = self.pointer.read(&input);
        let event = self.list.update(self.names.len(), event);
        let row = |(index, cell)| Widget::custom(cell, "", index).clipped(VIEWPORT);
        self.panel.widgets.clear();
        self.panel.widgets.extend(self.list.cells().map(row));
        let Some(Interaction::Chosen(index)) = self.panel.update(event) else { return false };
        self.selected = index;
        true
    }
}
