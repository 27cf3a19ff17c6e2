//! The menu, with a list of several apps.

use wobble_contracts::host::{Message, Path};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_contracts::{Settings, frame::Frame, hash::StateHasher};
use wobble_kit::{App, BodyReport, SettingError};
use wobble_launcher::{APPS, Entry, Menu};

/// An app that is known by how many bodies it says it has.
struct Dummy(usize);

impl App for Dummy {
    fn name(&self) -> &str {
        "dummy"
    }

    fn revision(&self) -> u32 {
        self.0 as u32
    }

    fn step(&mut self, _: &Input) {}

    fn draw(&self, _: &mut Frame) {}

    fn hash_state(&self, _: &mut StateHasher) {}

    fn bodies(&self) -> Vec<BodyReport> {
        vec![BodyReport::new([0.0; 2], 0.0, wobble_core::Mode::Free, None); self.0]
    }
}

const LIST: &[Entry] = &[
    APPS[0],
    Entry::new("one", "One", |_| Ok(Box::new(Dummy(1)))),
    Entry::new("two", "The second dummy", |_| Ok(Box::new(Dummy(2)))),
    Entry::new("fussy", "Fussy", |_| Err(SettingError::new("mood", "not today"))),
];
/// How many bodies there are in the menu, with its six letters, and in Nexus.
const MENU: usize = 6 + LIST.len();
const NEXUS: usize = 13;

/// The menu, a second after these inputs.
fn after(inputs: &[Input]) -> Menu {
    let mut menu = Menu::new(LIST, &Settings::new()).unwrap();
    let rest = |frames| vec![Input::default(); frames];
    [&rest(1), inputs, &rest(60)].concat().iter().for_each(|input| menu.step(input));
    menu
}

fn presses(buttons: &[Buttons]) -> Vec<Input> {
    buttons
        .iter()
        .flat_map(|&button| [Input::default().buttons(button), Input::default()])
        .collect()
}

fn touching(y: u16) -> Input {
    Input::default().touch(Touch::stylus(160, y))
}

#[test]
fn a_tap_on_a_button_starts_its_app() {
    for (y, bodies) in [(36, NEXUS), (92, 1), (184, 2), (0, MENU)] {
        assert_eq!(after(&[touching(y)]).bodies().len(), bodies, "at {y}");
    }
}

#[test]
fn the_pad_moves_round_the_list_and_a_starts_the_app() {
    use Buttons as B;
    assert_eq!(after(&presses(&[B::A])).bodies().len(), NEXUS);
    assert_eq!(after(&presses(&[B::DOWN, B::A, B::DOWN])).bodies().len(), 1);
    assert_eq!(after(&presses(&[B::UP, B::A])).bodies().len(), 2);
    assert_eq!(after(&presses(&[B::DOWN, B::RIGHT, B::LEFT, B::A])).bodies().len(), 1);
}

#[test]
fn sliding_off_a_button_or_a_cancelled_touch_starts_nothing() {
    let cancel = Input::default().touch(Touch::stylus(0, 0).cancel());
    for ending in [touching(184), cancel] {
        assert_eq!(after(&[touching(92), ending]).bodies().len(), MENU);
    }
}

#[test]
fn the_host_can_lead_back_to_the_menu_and_on_to_another_app() {
    let mut inputs = presses(&[Buttons::A]);
    inputs.extend(vec![Input::default(); 30]);
    inputs.push(Input::default().message(Message::Menu));
    assert_eq!(after(&inputs).bodies().len(), MENU);
    inputs.extend([Input::default(), Input::default(), touching(92)]);
    assert_eq!(after(&inputs).bodies().len(), 1);
}

#[test]
fn an_app_whose_last_save_fails_stays_open_until_the_player_insists() {
    let file = || Path::new("drawing").unwrap();
    let [menu, done, failed] =
        [Message::Menu, Message::Done(file()), Message::Failed(file(), "full".into())];
    let bodies_after = |messages: &[&Message]| {
        let mut inputs = presses(&[Buttons::A]);
        inputs.extend(vec![Input::default(); 30]);
        inputs.extend(messages.iter().map(|&message| Input::default().message(message.clone())));
        after(&inputs).bodies().len()
    };
    assert_eq!(bodies_after(&[&menu, &done]), MENU);
    assert_eq!(bodies_after(&[&menu, &done, &failed]), NEXUS);
    assert_eq!(bodies_after(&[&menu, &failed, &menu, &failed]), MENU);
    assert_eq!(bodies_after(&[&menu, &failed, &done, &menu, &failed]), NEXUS);
}

#[test]
fn each_app_says_what_it_is_in_a_line_that_fits_its_button() {
    for entry in APPS {
        let width = wobble_kit::art::TEXT.width(entry.description);
        assert!((100.0..=196.0).contains(&width), "{}: {width} px", entry.name);
    }
}

#[test]
fn a_tap_on_a_tape_of_the_first_release_picks_the_same_app() {
    for (name, top) in [("nexus", 42), ("sandbox", 98), ("lab", 154)] {
        for (x, y) in [(60, top + 22), (70, top), (250, top + 44), (260, top + 22)] {
            let mut menu = Menu::new(APPS, &Settings::new()).unwrap();
            let tap = Input::default().touch(Touch::stylus(x, y));
            [Input::default(), tap].iter().for_each(|input| menu.step(input));
            (0..21).for_each(|_| menu.step(&Input::default()));
            let app = wobble_launcher::start(name, &Settings::new()).unwrap();
            assert_eq!(menu.bodies(), app.bodies(), "{name} at {x}, {y}");
        }
    }
}

#[test]
fn the_pad_reaches_the_first_three_apps_as_on_a_tape_of_the_first_release() {
    use Buttons as B;
    let picked = |inputs: Vec<Input>| {
        let mut menu = Menu::new(APPS, &Settings::new()).unwrap();
        let rest = |frames| vec![Input::default(); frames];
        [rest(1), inputs, rest(30)].concat().iter().for_each(|input| menu.step(input));
        menu.running().to_owned()
    };
    assert_eq!(picked(presses(&[B::UP, B::A])), "lab");
    assert_eq!(picked(presses(&[B::DOWN, B::DOWN, B::DOWN, B::A])), "nexus");
    assert_eq!(picked(presses(&[B::RIGHT, B::A])), "puzzles");
    assert_eq!(picked(vec![Input::default().touch(Touch::stylus(290, 120))]), "puzzles");
}

#[test]
fn a_selected_button_wobbles_and_settles() {
    let mut menu = after(&[]);
    let mut speed_after = |input: &Input, frames| {
        (0..frames).for_each(|_| menu.step(input));
        menu.bodies()[6 + 1].speed
    };
    assert!(speed_after(&Input::default().buttons(Buttons::DOWN), 1) > 50.0);
    assert!(speed_after(&Input::default(), 90) < 0.1);
}

#[test]
fn an_app_that_refuses_to_start_leaves_the_menu_working() {
    let mut inputs = presses(&[Buttons::RIGHT, Buttons::A]);
    assert_eq!(after(&inputs).bodies().len(), MENU);
    inputs.extend(vec![Input::default(); 30].into_iter().chain([touching(92)]));
    assert_eq!(after(&inputs).bodies().len(), 1);
}

#[test]
fn the_menu_keeps_its_name_and_its_revision_follows_its_apps() {
    let shorter = Menu::new(&LIST[..2], &Settings::new()).unwrap();
    let started = after(&presses(&[Buttons::A]));
    assert_eq!((started.name(), started.revision()), ("launcher", shorter.revision() + 2));
}

#[test]
fn a_list_with_no_apps_or_too_many_is_refused() {
    const FIVE: &[Entry] = &[APPS[0]; 5];
    let error = |list| Menu::new(list, &Settings::new()).unwrap_err().to_string();
    assert_eq!([error(&[]), error(FIVE)], ["an app is missing", "more than 4 apps"]);
}
