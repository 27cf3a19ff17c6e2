use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_core::vec2;
use wobble_kit::hotkeys::{Hotkeys, Trigger};
use wobble_kit::widgets::{Interaction, Panel, Pointer, Widget};
use wobble_kit::{Area, History};

/// What comes of each input, and then of letting go, with a button `b` beside a slider `s`.
fn uses(inputs: &[Input]) -> Vec<Interaction<char>> {
    let mut pointer = Pointer::default();
    let mut panel = Panel::default();
    panel.widgets = vec![
        Widget::button(Area::new(140.0, 100.0, 40.0, 40.0), "button", 'b'),
        Widget::slider(Area::new(188.0, 100.0, 124.0, 40.0), "slider", 's', 0.0, String::new()),
    ];
    let all = inputs.iter().cloned().chain([Input::default()]);
    all.filter_map(|input| panel.update(pointer.read(&input).1)).collect()
}

fn at(x: u16) -> Input {
    Input::default().touch(Touch::stylus(x, 120))
}

#[test]
fn a_button_is_chosen_by_the_stylus_or_the_cursor_unless_the_press_slides_off_or_is_cancelled() {
    let is_chosen = |inputs: &[Input]| uses(inputs).contains(&Interaction::Chosen('b'));
    assert!(is_chosen(&[at(160), at(136)]) && is_chosen(&[Input::default().buttons(Buttons::A)]));
    assert!(!is_chosen(&[at(160), at(100)]) && !is_chosen(&[at(100), at(160)]));
    assert!(!is_chosen(&[at(160), Input::default().touch(Touch::stylus(0, 0).cancel())]));
}

#[test]
fn a_slider_follows_the_stylus_even_past_its_end() {
    let held = [(225, 0.25), (10, 0.0)]
        .map(|(x, fraction)| Interaction::Held('s', vec2(x as f32, 120.0), fraction));
    assert_eq!(uses(&[at(225), at(10)]), held);
}

#[test]
fn a_hotkey_that_is_given_to_one_command_is_taken_from_another() {
    let mut hotkeys = Hotkeys::<2>::default();
    let x = Trigger::Button(Buttons::X);
    [(0, x), (0, Trigger::Key('k')), (1, x)]
        .into_iter()
        .for_each(|(command, trigger)| hotkeys.bind(command, trigger));
    assert_eq!(
        (hotkeys.command_of(x), hotkeys.triggers(0).collect()),
        (Some(1), vec![Trigger::Key('k')])
    );
    assert_eq!(["x", "key:K", "A"].map(Trigger::named), [Some(x), Some(Trigger::Key('k')), None]);
}

#[test]
fn a_history_forgets_its_oldest_version_and_after_an_edit_what_was_undone() {
    let mut history = History::new(2);
    (1..=3).for_each(|version| history.record(version));
    assert_eq!(
        [history.undo(4), history.undo(3), history.undo(2), history.redo(2)],
        [Some(3), Some(2), None, Some(3)]
    );
    history.record(3);
    assert_eq!(history.redo(5), None);
}
