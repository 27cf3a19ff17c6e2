//! What a test is told when its run differs from a golden file.

use crate::{Boxes, replay};
use std::panic::catch_unwind;
use wobble_core::{
    AnchorDef, BodyCommand, BodyDef, BodyView, LayoutBox, Spring, SpringStorage, Surface, ViewId,
    WorldDef, vec2,
};
use wobble_recorder::{Recorder, Recording};

const SAVE: ViewId = ViewId(7);

#[derive(Clone, Copy)]
struct Button {
    stiffness: f32,
    moves_to: f32,
    hops_at: u32,
    ticks: u32,
}

const BUTTON: Button = Button { stiffness: 200.0, moves_to: 90.0, hops_at: 20, ticks: 30 };

fn record(button: Button) -> Recording {
    let mut physics = Recorder::new(SpringStorage::<1>::new());
    let mut views = Boxes::default();
    physics.name_view(SAVE, "Save as…");
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let def = BodyDef::new().anchor(AnchorDef::layout().spring(Spring::new(button.stiffness, 9.0)));
    let body = physics.create_body(world, &def.views(&[BodyView::new(SAVE)])).unwrap();
    for tick in 0..button.ticks {
        let x = if tick < 10 { 0.0 } else { button.moves_to };
        views.0.insert(SAVE, LayoutBox::new(Surface::Primary, vec2(x, 0.0), vec2(80.0, 24.0)));
        if tick == button.hops_at {
            physics.note_input("click");
            physics.apply(body, BodyCommand::Hop { up: 90.0, stretch: 0.0, spin: 0.0 }).unwrap();
        }
        physics.tick(&mut views);
    }
    physics.stop()
}

#[test]
fn the_first_difference_is_named_with_its_tick_and_its_element() {
    let golden = record(BUTTON);
    for (changed, headline) in [
        (Button { stiffness: 201.0, ..BUTTON }, "tick 0: another command for \"Save as…\""),
        (Button { moves_to: 90.01, ..BUTTON }, "tick 10: other layout for \"Save as…\""),
        (Button { moves_to: 0.0, ..BUTTON }, "tick 10: other layout for \"Save as…\""),
        (Button { hops_at: 25, ..BUTTON }, "tick 20: another command for \"Save as…\""),
        (Button { hops_at: 10, ..BUTTON }, "tick 10: another command for \"Save as…\""),
        (Button { ticks: 31, ..BUTTON }, "tick 30: another number of ticks"),
        (Button { ticks: 29, ..BUTTON }, "tick 29: another number of ticks"),
    ] {
        let difference = record(changed).first_difference(&golden.tape, &golden.hashes);
        assert_eq!(difference.unwrap().lines().next(), Some(headline));
    }
}

#[test]
fn a_run_on_the_smallest_storage_replays_on_a_full_engine() {
    let run = record(BUTTON);
    assert_eq!(replay(&run.tape, &run.hashes).map(drop), Ok(()));
}

#[test]
fn other_hashes_for_the_same_calls_are_other_physics() {
    let run = record(BUTTON);
    let differ = |hashes: &str| run.first_difference(&run.tape, hashes).unwrap();
    let hashes = run.hashes.replace("\n12 ", "\n12 0");
    assert!(differ(&hashes).starts_with("tick 12: other physics"));
    assert!(differ(&hashes.replace("core=", "core=9")).starts_with("tick 12: another revision"));
    assert!(differ("").starts_with("tick 0: another number of hashes"));
}

#[test]
fn a_golden_file_matches_however_it_was_saved() {
    let run = record(BUTTON);
    for ending in ["\n", "\r\n", "\r"] {
        let resave = |text| format!("\u{feff}# Mine\n{text}\n").replace('\n', ending);
        assert_eq!(run.first_difference(&resave(&run.tape), &resave(&run.hashes)), None);
    }
}

#[test]
fn the_assertion_fails_on_a_missing_or_different_file() {
    // When golden files are being written, it accepts anything.
    if std::env::var_os("WOBBLE_UPDATE").is_some() {
        return;
    }
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("golden/button.ops");
    let failure = |button| {
        let panic = catch_unwind(|| record(button).assert_matches(&path)).err()?;
        Some(*panic.downcast::<String>().unwrap())
    };
    assert!(failure(BUTTON).unwrap().contains("WOBBLE_UPDATE=1"));
    record(BUTTON).save(&path).unwrap();
    assert_eq!(failure(BUTTON), None);
    assert!(failure(Button { hops_at: 21, ..BUTTON }).unwrap().contains("button.ops at tick 20"));
}
