//! The real window, driven by xdotool. `.ci/run` runs these under Xvfb, one at a time.
//!
//! A recording reaches its file as it goes, so a test waits for what it expects to see there.

use crate::{CommandResult, TestDir};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use wobble_contracts::host::{Message, key};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_replay::Tape;

/// It only turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(300);
const OPTIONS: &str = "data/wobble/simulator.txt";
/// The bottom screen's corner, in a window at scale 1.
const TOUCH_SCREEN: [u16; 2] = [158, 320];
/// Nexus's pocket, on the bottom screen.
const POCKET: [u16; 2] = [160, 180];
/// The middle of the Sandbox's scene, and its buttons.
const SCENE: [u16; 2] = [160, 80];
const MORE: [u16; 2] = [300, 220];
const SAVED: [u16; 2] = [68, 220];
const SAVE_THIS: [u16; 2] = [114, 178];
/// The step key in the window. Unlike the keyboard's, it does not repeat if the release is late.
const STEP_KEY: &str = "32 114";
/// Enough frames for a sheet to slide into place.
const SETTLING_FRAMES: usize = 45;

struct Window<'a> {
    dir: &'a TestDir,
    /// `None` once it has ended.
    child: Option<Child>,
    id: String,
    tape: &'static str,
}

impl<'a> Window<'a> {
    /// Opens a window whose recording will go to `tape`. Its scale is 1, unless options are stored.
    fn open(dir: &'a TestDir, arguments: &str, tape: &'static str) -> Self {
        if !dir.path(OPTIONS).exists() {
            fs::create_dir_all(dir.path("data/wobble")).unwrap();
            dir.write(OPTIONS, "wobble-simulator 1\nwindow 636 604\n");
        }
        let mut command = dir.command(arguments);
        command.env("DISPLAY", env::var("DISPLAY").unwrap()).env("WINIT_X11_SCALE_FACTOR", "1");
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let search = format!("search --sync --onlyvisible --pid {}", child.id());
        let mut window = Self { dir, child: Some(child), id: String::new(), tape };
        window.id = window.act(&search).trim().into();
        window.act("windowfocus --sync ID");
        window
    }

    fn record(dir: &'a TestDir, app: &str) -> Self {
        Self::open(dir, &format!("play {app} --record run.json"), "run.json")
    }

    /// Runs xdotool. The window gets the events in order, but may not have them yet.
    fn act(&self, actions: &str) -> String {
        shell(&format!(
            "timeout {} xdotool {}",
            DEADLINE.as_secs(),
            actions.replace("ID", &self.id)
        ))
    }

    fn press_at(&self, point: [u16; 2]) {
        let [x, y] = [0, 1].map(|axis| TOUCH_SCREEN[axis] + point[axis]);
        self.act(&format!("mousemove --window ID {x} {y} mousedown 1"));
    }

    /// Taps the bottom screen, and waits until the app has had time to answer.
    fn tap(&self, point: [u16; 2]) {
        let before = self.inputs().len();
        self.press_at(point);
        self.act("mouseup 1");
        wait_until(|| {
            let inputs = self.inputs().split_off(before);
            let since = inputs.iter().rev().position(|input| input.touches == [stylus(point)]);
            since.is_some_and(|frames| frames > SETTLING_FRAMES)
        });
    }

    fn signal(&self, name: &str) {
        shell(&format!("kill -{name} {}", self.child.as_ref().unwrap().id()));
    }

    /// The frames that have reached the tape's file.
    fn inputs(&self) -> Vec<Input> {
        let tape = Tape::parse(&fs::read(self.dir.path(self.tape)).unwrap_or_default());
        tape.map(|(tape, _)| tape.inputs().collect()).unwrap_or_default()
    }

    #[track_caller]
    fn wait_for(&self, is_expected: impl Fn(&Input) -> bool) {
        wait_until(|| self.inputs().iter().any(&is_expected));
    }

    #[track_caller]
    fn wait_for_message(&self, message: Message) {
        self.wait_for(|input| input.messages.contains(&message));
    }

    fn wait_for_exit(&mut self) -> CommandResult {
        wait_until(|| self.child.as_mut().unwrap().try_wait().unwrap().is_some());
        self.child.take().unwrap().wait_with_output().unwrap().into()
    }

    /// Waits for the end, checks that the tape replays to the hash that was printed, and reads it.
    fn recorded(mut self) -> Vec<Input> {
        let printed = self.wait_for_exit().expect(0, "saved");
        assert_eq!(self.dir.run(&format!("replay {}", self.tape)).success(), printed);
        self.inputs()
    }

    fn quit(self) -> Vec<Input> {
        self.act("key ctrl+q");
        self.recorded()
    }
}

/// A window that a failed test left open would take the next test's clicks.
impl Drop for Window<'_> {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}

fn stylus([x, y]: [u16; 2]) -> Touch {
    Touch::stylus(x, y)
}

fn shell(line: &str) -> String {
    CommandResult::from(Command::new("sh").args(["-c", line]).output().unwrap()).success()
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < DEADLINE, "it never happened");
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn every_way_of_leaving_saves_the_recording_and_the_drawing() {
    let leave: [fn(&Window); 5] = [
        |window| window.signal("INT"),
        |window| window.signal("TERM"),
        |window| window.signal("HUP"),
        |window| drop(window.act("key ctrl+q")),
        |window| drop(window.act("windowclose ID")),
    ];
    for leave in leave {
        let dir = TestDir::new();
        let window = Window::record(&dir, "sandbox");
        window.tap(SCENE);
        leave(&window);
        window.recorded();
        assert!(dir.read("data/wobble/sandbox/drawing.txt").contains(" at=480,370 "));
    }
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn a_killed_recording_leaves_the_tape_so_far_and_the_older_file() {
    let dir = TestDir::new();
    dir.write("run.json", "precious");
    let mut window = Window::record(&dir, "nexus");
    window.tap(POCKET);
    window.signal("KILL");
    window.wait_for_exit();
    assert!(window.inputs().iter().any(|input| input.touches == [stylus(POCKET)]));
    dir.run("replay run.json").success();
    assert_eq!(dir.read("run.json.bak"), "precious");
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn a_recording_to_standard_output_is_one_tape_and_is_not_called_saved() {
    let dir = TestDir::new();
    let mut window = Window::open(&dir, "--record -", "run.json");
    window.act("key n ctrl+q");
    let result = window.wait_for_exit();
    let stderr = result.stderr.clone();
    dir.write("run.json", result.success());
    assert_eq!(stderr, format!("sent to -\n{}", dir.run("replay run.json").success()));
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn a_recording_started_late_has_it_all_and_a_pause_plays_only_the_steps_asked_for() {
    let dir = TestDir::new();
    let window = Window::open(&dir, "play", "nexus-1.tape.json");
    window.act(&format!("key p keydown b mousemove --window ID {STEP_KEY} click --repeat 3 1"));
    window.act("keyup b key s c");
    let inputs = window.quit();
    assert_eq!(inputs.iter().filter(|input| input.buttons == Buttons::B).count(), 3);
    assert_eq!(dir.files(), ["data", "nexus-1.png", "nexus-1.tape.json", "spill.json"]);
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn a_key_is_released_whatever_was_pressed_while_it_was_held() {
    let dir = TestDir::new();
    let window = Window::record(&dir, "nexus");
    window.act("keydown 1 keydown b");
    window.wait_for(|input| input.tilt.x < 0 && input.buttons == Buttons::B);
    window.act("keydown shift keyup 1 keydown ctrl keyup b keyup shift keyup ctrl");
    let is_idle = |input: &Input| input.tilt.x == 0 && input.buttons.is_empty();
    wait_until(|| window.inputs().last().is_some_and(is_idle));
    window.quit();
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn losing_focus_lets_go_of_everything() {
    let dir = TestDir::new();
    let window = Window::record(&dir, "sandbox");
    window.press_at(SCENE);
    window.act("keydown 1");
    window.wait_for(|input| input.tilt.x < 0);
    let other = Window::open(&dir, "--record other.json", "other.json");
    other.act("mouseup 1 keyup 1 key n");
    other.quit();
    window.wait_for(|input| input.touches == [stylus(SCENE).cancel()]);
    wait_until(|| window.inputs().last().is_some_and(|input| input.tilt.x == 0));
    window.signal("TERM");
    window.recorded();
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn regaining_focus_lists_the_files_that_were_added_meanwhile() {
    let dir = TestDir::new();
    let window = Window::record(&dir, "sandbox");
    window.tap(MORE);
    window.tap(SAVED);
    let _other = Window::open(&dir, "play", "none");
    fs::create_dir_all(dir.path("data/wobble/sandbox/scenes")).unwrap();
    dir.write("data/wobble/sandbox/scenes/New.txt", "wobble-scene 1\nend\n");
    window.act("windowfocus --sync ID");
    let lists_it =
        |message: &Message| matches!(message, Message::Listed(_, names) if *names == ["New.txt"]);
    window.wait_for(|input| input.messages.iter().any(lists_it));
    window.quit();
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn undo_and_redo_reach_the_app_and_escape_leaves_it_even_when_paused() {
    let dir = TestDir::new();
    let window = Window::record(&dir, "nexus");
    window.act("key ctrl+z ctrl+shift+z p Escape");
    for message in [Message::Typed(key::UNDO), Message::Typed(key::REDO), Message::Menu] {
        window.wait_for_message(message);
    }
    window.quit();
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn the_window_opens_at_the_size_that_it_was_left_at() {
    let dir = TestDir::new();
    let window = Window::record(&dir, "nexus");
    window.act("windowsize --sync ID 500 400 key n");
    window.quit();
    let geometry = Window::record(&dir, "nexus").act("getwindowgeometry ID");
    assert!(geometry.contains("500x400"), "{geometry}");
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn the_sandbox_saves_a_scene_under_a_typed_name_and_its_tape_replays_without_the_files() {
    let dir = TestDir::new();
    let window = Window::record(&dir, "sandbox");
    for point in [SCENE, MORE, SAVED, SAVE_THIS] {
        window.tap(point);
    }
    // P and S are the simulator's keys, except while the app wants text.
    window.act("key p s Return");
    window.wait_for_message(Message::Typed(key::ENTER));
    let messages = window.quit().into_iter().flat_map(|input| input.messages);
    let mut saved = messages.filter_map(|message| match message {
        Message::Done(file) => Some(file.to_string()),
        _ => None,
    });
    let scene = saved.find(|file| file.starts_with("sandbox/scenes/P")).unwrap();
    assert!(scene.ends_with("s.txt"), "{scene}");
    assert!(dir.read(&format!("data/wobble/{scene}")).contains(" at=480,370 "));
}

#[test]
#[ignore = "needs an X server and xdotool"]
fn escape_goes_to_an_app_that_is_asking_for_text() {
    let dir = TestDir::new();
    let window = Window::record(&dir, "sandbox");
    for point in [SCENE, MORE, SAVED, SAVE_THIS] {
        window.tap(point);
    }
    window.act("key Escape");
    window.wait_for_message(Message::Typed(key::ESCAPE));
    assert!(window.quit().iter().all(|input| !input.messages.contains(&Message::Menu)));
}
