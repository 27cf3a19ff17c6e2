//! A scripted player with an in-memory disk. Its input is recorded on a tape.

use std::{collections::BTreeMap, env, fs, path::PathBuf};
use wobble_contracts::host::{Message, Path, Store};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_contracts::{Settings, Surface, frame::Frame};
use wobble_raster::Renderer;
use wobble_replay::{Run, Tape};
use wobble_sandbox::puzzles::{Score, solution};
use wobble_sandbox::{Puzzles, Scene};

/// The quads that an Old 3DS draws at full speed. The top screen's count twice, for two eyes.
const MAX_QUADS: usize = 750;
/// A run that has not been won after this many frames has failed.
pub const PATIENCE: u32 = 900;

pub type Disk = BTreeMap<Path, String>;
/// A pixel of the touch screen.
pub type Pixel = [u16; 2];

pub fn disk(files: &[(&str, &str)]) -> Disk {
    files.iter().map(|(name, text)| (Path::new(*name).unwrap(), (*text).into())).collect()
}

/// A scene file whose world is the touch screen, pixel for pixel.
pub fn scene_file(lines: &str) -> String {
    format!("wobble-scene 3\nworld size=320,200\nview at=160,100\n{lines}\nend\n")
}

pub struct Player {
    run: Run<Puzzles>,
    pub tape: Tape,
    pub disk: Disk,
    answers: Vec<Message>,
}

impl Player {
    pub fn start(settings: Settings, disk: Disk) -> Self {
        let run = Run::new(Puzzles::new(&settings).unwrap());
        Self { run, tape: Tape::new("puzzles", settings), disk, answers: Vec::new() }
    }

    pub fn at_the_grid(disk: Disk) -> Self {
        let mut player = Self::start(Settings::new(), disk);
        player.wait(14);
        player
    }

    pub fn in_puzzle(key: &str) -> Self {
        Self::start(Settings::new().with("puzzle", key), Disk::new())
    }

    pub fn in_scene(lines: &str) -> Self {
        Self::start(Settings::new().with("scene", scene_file(lines)), Disk::new())
    }

    pub fn app(&self) -> &Puzzles {
        self.run.app()
    }

    pub fn frame(&self) -> &Frame {
        self.run.frame()
    }

    pub fn scene(&self) -> &Scene {
        self.app().scene().expect("an open puzzle")
    }

    pub fn file(&self, name: &str) -> Option<&str> {
        self.disk.get(&Path::new(name).unwrap()).map(String::as_str)
    }

    pub fn step(&mut self, mut input: Input) -> &mut Self {
        input.messages.splice(..0, self.answers.drain(..));
        self.tape.push(&input).unwrap();
        self.run.step_unhashed(&input);
        let requests = &self.run.frame().requests;
        self.answers.extend(requests.iter().map(|request| self.disk.serve(request)));
        assert_eq!(self.app().fault(), None);
        self
    }

    /// Replaces the disk's answers to the last frame.
    pub fn answer_instead(&mut self, message: Message) -> &mut Self {
        self.answers = vec![message];
        self
    }

    pub fn repeat(&mut self, input: &Input, frames: u32) -> &mut Self {
        (0..frames).fold(self, |player, _| player.step(input.clone()))
    }

    pub fn wait(&mut self, frames: u32) -> &mut Self {
        self.repeat(&Input::default(), frames)
    }

    pub fn hold(&mut self, buttons: Buttons, frames: u32) -> &mut Self {
        self.repeat(&Input::default().buttons(buttons), frames)
    }

    pub fn press(&mut self, button: Buttons) -> &mut Self {
        self.hold(button, 1).wait(1)
    }

    /// Takes the stylus through `path` in steps of a few pixels, and leaves it down.
    pub fn trace(&mut self, path: &[Pixel]) -> &mut Self {
        self.step(Input::default().touch(Touch::stylus(path[0][0], path[0][1])));
        for [from, to] in path.array_windows() {
            let steps = 1 + from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])) / 4;
            for step in 1..=steps {
                let [x, y] = [0, 1].map(|it| (from[it] * (steps - step) + to[it] * step) / steps);
                self.step(Input::default().touch(Touch::stylus(x, y)));
            }
        }
        self
    }

    pub fn draw(&mut self, path: &[Pixel]) -> &mut Self {
        self.trace(path).wait(1)
    }

    #[track_caller]
    pub fn find(&self, name: &str) -> Pixel {
        let point = self.app().find(name).unwrap_or_else(|| panic!("no button is called {name}"));
        [point.x as u16, point.y as u16]
    }

    #[track_caller]
    pub fn tap(&mut self, name: &str) -> &mut Self {
        self.draw(&[self.find(name)])
    }

    /// Waits until the run is won or has ended.
    pub fn outcome(&mut self) -> Option<Score> {
        for _ in 0..PATIENCE {
            if self.app().score().is_some() || !self.app().is_running() {
                break;
            }
            self.wait(1);
        }
        self.app().score()
    }

    /// Follows the open puzzle's hint.
    pub fn solve(&mut self) -> Option<Score> {
        for input in solution(self.scene()) {
            if self.step(input).app().score().is_some() {
                break;
            }
        }
        self.outcome()
    }

    #[track_caller]
    pub fn assert_within_an_old_consoles_quads(&self, what: &str) {
        let [top, bottom] = Surface::ALL.map(|surface| self.frame().screen(surface).draws.len());
        assert!(2 * top + bottom <= MAX_QUADS, "{what} takes {top} and {bottom} draws");
    }

    /// Draws both screens, if `SANDBOX_PICTURES` names a folder for that.
    pub fn picture(&mut self, name: &str) -> &mut Self {
        if let Some(folder) = env::var_os("SANDBOX_PICTURES") {
            let file = fs::File::create(PathBuf::from(folder).join(format!("puzzles-{name}.png")));
            Renderer::new(1.0).face(self.frame()).write_png(&mut file.unwrap()).unwrap();
        }
        self
    }
}

/// Asserts that a file, whose path starts at this crate, holds `tape`. With `SANDBOX_RECORD` set,
/// writes it first. Returns the tape as it is read from there.
pub fn stored(tape: &Tape, path: &str) -> Tape {
    let file = format!("{}/{path}.tape.json", env!("CARGO_MANIFEST_DIR"));
    if env::var_os("SANDBOX_RECORD").is_some() {
        fs::write(&file, tape.to_string()).unwrap();
    }
    let text = fs::read_to_string(&file).unwrap_or_default();
    assert!(text == tape.to_string(), "{file} is stale; run the tests with SANDBOX_RECORD=1");
    Tape::parse(text.as_bytes()).unwrap().0
}
