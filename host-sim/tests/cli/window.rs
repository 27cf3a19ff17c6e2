//! The real window, driven by xdotool. `.ci/run` runs these under Xvfb, one at a time.

use crate::{CommandResult, TestDir};
use std::process::{Child, Command, Stdio};
use std::{env, thread, time::Duration};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_replay::Tape;

/// The pocket, at (160, 180) of the bottom screen, in a window at scale 1.
const POCKET: &str = "318 500";

struct Window {
    child: Child,
    id: String,
}

impl Window {
    fn open(dir: &TestDir, arguments: &str) -> Self {
        let mut command = dir.command(arguments);
        command
            .env("DISPLAY", env::var("DISPLAY").unwrap())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let child = command.spawn().unwrap();
        let id =
            shell(&format!("timeout 60 xdotool search --sync --onlyvisible --pid {}", child.id()));
        let window = Self { child, id: id.trim().into() };
        window.act("windowsize --sync ID 636 604 windowfocus --sync ID");
        window
    }

    /// Runs xdotool, and leaves time for some frames.
    fn act(&self, actions: &str) {
        shell(&format!("xdotool {}", actions.replace("ID", &self.id)));
        thread::sleep(Duration::from_millis(700));
    }

    fn signal(&self, name: &str) {
        shell(&format!("kill -{name} {}", self.child.id()));
    }

    /// Waits for the end, checks that `tape` replays to the hash that was printed, and reads it.
    fn recorded(self, dir: &TestDir, tape: &str) -> Vec<Input> {
        let printed =
            CommandResult::from(self.child.wait_with_output().unwrap()).expect(0, "saved");
        assert_eq!(dir.run(&format!("replay {tape}")).success(), printed);
        Tape::parse(dir.read(tape).as_bytes()).unwrap().0.inputs().collect()
    }
}

fn shell(line: &str) -> String {
    CommandResult::from(Command::new("sh").args(["-c", line]).output().unwrap()).success()
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn a_recording_survives_every_way_of_leaving_and_keeps_the_quickest_click() {
    let leave: [fn(&Window); 4] = [
        |window| window.signal("INT"),
        |window| window.signal("TERM"),
        |window| window.act("key Escape"),
        |window| window.act("windowclose ID"),
    ];
    for leave in leave {
        let dir = TestDir::new();
        let window = Window::open(&dir, "--record run.json --set title=HI");
        window.act(&format!("mousemove --window ID {POCKET} mousedown 1 mouseup 1"));
        leave(&window);
        let inputs = window.recorded(&dir, "run.json");
        assert!(inputs.iter().any(|input| input.touches == [Touch::stylus(160, 180)]));
    }
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn a_recording_started_late_has_it_all_and_a_pause_plays_only_the_steps_asked_for() {
    let dir = TestDir::new();
    let window = Window::open(&dir, "play");
    window.act("key p");
    window.act("keydown b");
    window.act("key n n n");
    window.act("keyup b key s c Escape");
    let inputs = window.recorded(&dir, "nexus-1.tape.json");
    assert_eq!(inputs.iter().filter(|input| input.buttons == Buttons::B).count(), 3);
    assert_eq!(dir.files(), ["nexus-1.png", "nexus-1.tape.json", "spill.json"]);
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn losing_focus_cancels_the_touch() {
    let dir = TestDir::new();
    let window = Window::open(&dir, "--record run.json");
    window.act(&format!("mousemove --window ID {POCKET} mousedown 1"));
    let other = Window::open(&dir, "--record other.json");
    other.act("mouseup 1 key Escape");
    other.recorded(&dir, "other.json");
    window.signal("TERM");
    let last = window.recorded(&dir, "run.json").into_iter().flat_map(|input| input.touches).last();
    assert_eq!(last, Some(Touch::stylus(160, 180).cancel()));
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn the_sandbox_saves_a_scene_under_a_typed_name_and_its_tape_replays_without_the_files() {
    let dir = TestDir::new();
    let window = Window::open(&dir, "play sandbox --data kept --record run.json");
    // A dot on the scene; then More, Saved and Save this.
    for point in ["318 400", "458 540", "226 540", "272 498"] {
        window.act(&format!("mousemove --window ID {point} click 1"));
    }
    window.act("key p space s Return");
    window.act("key Escape");
    window.recorded(&dir, "run.json");
    for file in ["drawing.txt", "scenes/P s.txt"] {
        assert!(dir.read(&format!("kept/sandbox/{file}")).contains("\nball id=7 at=480,370 "));
    }
}
