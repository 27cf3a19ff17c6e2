//! Tests a UI of your own by tape: `cargo run --package wobble-replay --example test_by_tape`.
//!
//! In your project, record once, commit the tape and its hashes, and call `check` from a `#[test]`.

use wobble_contracts::frame::{Color, Frame};
use wobble_contracts::input::{Input, Touch};
use wobble_contracts::{Settings, Surface, hash::StateHasher};
use wobble_kit::App;
use wobble_replay::{CheckError, Recorder, Tape};

/// A lamp that brightens while the screen is touched, and fades when it is not.
struct Lamp {
    brightness: u8,
    fade: u8,
}

impl App for Lamp {
    fn name(&self) -> &str {
        "lamp"
    }

    fn revision(&self) -> u32 {
        1
    }

    fn step(&mut self, input: &Input) {
        self.brightness = match input.touches[..] {
            [] => self.brightness.saturating_sub(self.fade),
            _ => self.brightness.saturating_add(32),
        };
    }

    fn draw(&self, frame: &mut Frame) {
        let background = Color { r: self.brightness, g: self.brightness, b: 0, a: 255 };
        frame.screen_mut(Surface::Primary).background = background;
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.brightness);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let lamp = || Lamp { brightness: 0, fade: 4 };

    // Record once, from your own event loop or from a script like this one.
    let mut recorder = Recorder::new(lamp(), Settings::new());
    for frame in 0..60 {
        let touch = Input::default().touch(Touch::stylus(160, 120));
        recorder.step(&if frame < 10 { touch } else { Input::default() })?;
    }
    let tape_file = recorder.tape().to_string();
    let hash_file = wobble_replay::hashes(lamp(), recorder.tape());

    // In CI, on any machine, the same tape must give the same states.
    let (tape, _warnings) = Tape::parse(tape_file.as_bytes())?;
    wobble_replay::check(lamp(), &tape, &hash_file)?;

    // A change of behaviour is caught on the frame where it first matters.
    let changed = wobble_replay::check(Lamp { fade: 5, ..lamp() }, &tape, &hash_file);
    assert!(matches!(changed, Err(CheckError::Differs { frame: 10, .. })));
    println!("the tape passes, and a faster fade is caught: {}", changed.unwrap_err());
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
