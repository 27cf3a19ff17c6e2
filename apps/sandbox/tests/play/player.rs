//! A scripted player with an in-memory disk. Its input is recorded on a tape.

use std::collections::BTreeMap;
use std::{env, fs, path::PathBuf};
use wobble_contracts::frame::{Affine, Frame, Primitive, Sprite};
use wobble_contracts::host::{Message, Path, Request, Store};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_contracts::{Settings, Surface};
use wobble_core::{Vec2, vec2};
use wobble_raster::Renderer;
use wobble_replay::{Run, Tape};
use wobble_sandbox::scene::{ShapeId, State};
use wobble_sandbox::{Sandbox, Scene};

/// What a 3DS draws in a frame, on both screens.
const MAX_DRAWS: usize = 4096;

pub type Disk = BTreeMap<Path, String>;
/// A pixel of the touch screen. At the start the floor is at y = 190, and a pixel is the world's.
pub type Pixel = [u16; 2];

pub fn disk(files: &[(&str, &str)]) -> Disk {
    files
        .iter()
        .map(|(name, text)| (Path::new(format!("sandbox/{name}")).unwrap(), (*text).into()))
        .collect()
}

/// The point of the world that a pixel shows at the start.
pub fn world([x, y]: Pixel) -> Vec2 {
    vec2(320.0 + f32::from(x), 290.0 + f32::from(y))
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

pub struct Player {
    run: Run<Sandbox>,
    tape: Tape,
    pub disk: Disk,
    answers: Vec<Message>,
    /// The id and state of each shape in each frame, if they are being kept.
    shown: Option<Vec<Vec<(ShapeId, State)>>>,
}

impl Player {
    pub fn in_preset(word: &str) -> Self {
        Self::start(Settings::new().with("preset", word), Disk::new())
    }

    pub fn with_disk(disk: Disk) -> Self {
        Self::start(Settings::new(), disk)
    }

    /// Resumes a drawing that has these lines.
    pub fn in_scene(lines: &str) -> Self {
        let player =
            Self::with_disk(disk(&[("drawing.txt", &format!("wobble-scene 3\n{lines}\nend"))]));
        assert_eq!(player.app().notice(), None);
        player
    }

    pub fn start(settings: Settings, disk: Disk) -> Self {
        let run = Run::new(Sandbox::new(&settings).unwrap());
        let tape = Tape::new("sandbox", settings);
        let mut player = Self { run, tape, disk, answers: Vec::new(), shown: None };
        player.wait(2);
        player
    }

    pub fn app(&self) -> &Sandbox {
        self.run.app()
    }

    pub fn frame(&self) -> &Frame {
        self.run.frame()
    }

    pub fn draws(&self) -> usize {
        self.frame().screens.iter().map(|screen| screen.draws.len()).sum()
    }

    /// The touch screen's sprites that are drawn over a pixel, back to front.
    pub fn sprites_at(&self, pixel: Pixel) -> Vec<Sprite> {
        let covers = |sprite: &Sprite| {
            let Affine { x_axis, y_axis, origin } = sprite.transform;
            let across = Vec2::from(x_axis);
            let down = Vec2::from(y_axis);
            let arm = Vec2::from(pixel.map(f32::from)) - origin.into();
            let fractions =
                [arm.cross(down), across.cross(arm)].map(|part| part / across.cross(down));
            fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction))
        };
        let draws = self.frame().screen(Surface::Auxiliary).draws.iter();
        let sprites = draws.filter_map(|draw| match draw.primitive {
            Primitive::Sprite(sprite) => Some(sprite),
            _ => None,
        });
        sprites.filter(covers).collect()
    }

    pub fn frames(&self) -> u32 {
        self.tape.frames()
    }

    pub fn scene(&self) -> &Scene {
        self.app().scene()
    }

    pub fn state(&self, index: usize) -> State {
        self.app().states()[index]
    }

    pub fn file(&self, name: &str) -> Option<&str> {
        self.disk.get(&Path::new(format!("sandbox/{name}")).unwrap()).map(String::as_str)
    }

    /// Starts to keep the shapes' states in every frame, for [`shown`](Self::shown).
    pub fn keep_shown(&mut self) -> &mut Self {
        self.shown = Some(Vec::new());
        self
    }

    pub fn shown(&self) -> &[Vec<(ShapeId, State)>] {
        self.shown.as_deref().unwrap_or_default()
    }

    pub fn step(&mut self, mut input: Input) -> &mut Self {
        input.messages.splice(..0, self.answers.drain(..));
        self.tape.push(&input).unwrap();
        self.run.step_unhashed(&input);
        let requests = &self.run.frame().requests;
        self.answers.extend(requests.iter().map(|request| self.disk.serve(request)));
        if let Some(shown) = &mut self.shown {
            let ids = self.run.app().scene().shapes.iter().map(|shape| shape.id);
            shown.push(ids.zip(self.run.app().states()).collect());
        }
        assert_eq!(self.app().fault(), None);
        assert!(self.draws() <= MAX_DRAWS, "{} draws", self.draws());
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

    pub fn type_in(&mut self, text: &str) -> &mut Self {
        self.step(text.chars().map(Message::Typed).fold(Input::default(), Input::message))
    }

    pub fn touch(&mut self, [x, y]: Pixel, frames: u32) -> &mut Self {
        self.repeat(&Input::default().touch(Touch::stylus(x, y)), frames)
    }

    pub fn tap_at(&mut self, pixel: Pixel) -> &mut Self {
        self.touch(pixel, 1).wait(1)
    }

    #[track_caller]
    pub fn find(&self, name: &str, fraction: f32) -> Pixel {
        let point =
            self.app().find(name, fraction).unwrap_or_else(|| panic!("no widget is called {name}"));
        [point.x, point.y].map(|part| part.round() as u16)
    }

    /// Taps each of the widgets that are named between slashes.
    #[track_caller]
    pub fn tap(&mut self, names: &str) -> &mut Self {
        names.split('/').fold(self, |player, name| player.slide(name, 0.5))
    }

    #[track_caller]
    pub fn slide(&mut self, name: &str, fraction: f32) -> &mut Self {
        self.tap_at(self.find(name, fraction))
    }

    /// Takes the stylus through `path`, with this many frames for each leg, and leaves it down.
    pub fn trace(&mut self, path: &[Pixel], frames: u16) -> &mut Self {
        self.touch(path[0], 1);
        for [from, to] in path.array_windows() {
            for frame in 1..=frames {
                self.touch(
                    [0, 1].map(|axis| (from[axis] * (frames - frame) + to[axis] * frame) / frames),
                    1,
                );
            }
        }
        self
    }

    pub fn drag(&mut self, path: &[Pixel]) -> &mut Self {
        self.trace(path, 4).wait(1)
    }

    /// Makes a stroke with one frame for each pixel of `path`.
    pub fn draw(&mut self, path: &[Pixel]) -> &mut Self {
        self.trace(path, 1).wait(1)
    }

    /// Replaces the disk's answers to the last frame.
    pub fn answer_instead(&mut self, message: Message) -> &mut Self {
        self.answers = vec![message];
        self
    }

    /// Lists the scenes unasked, as a host does when its files may have changed.
    pub fn relist(&mut self) -> &mut Self {
        let listing = self.disk.serve(&Request::List(Path::new("sandbox/scenes").unwrap()));
        self.step(Input::default().message(listing)).wait(8)
    }

    /// Closes the app as a host does, and returns the disk.
    pub fn leave(&mut self) -> Disk {
        self.step(Input::default().message(Message::Closing)).disk.clone()
    }

    /// Draws both screens, if `SANDBOX_PICTURES` names a folder for that.
    pub fn picture(&mut self, name: &str) -> &mut Self {
        if let Some(folder) = env::var_os("SANDBOX_PICTURES") {
            let file = fs::File::create(PathBuf::from(folder).join(format!("sandbox-{name}.png")));
            Renderer::new(1.0).face(self.frame()).write_png(&mut file.unwrap()).unwrap();
        }
        self
    }

    /// Asserts that the recorded input equals the stored tape that the cross-target check plays,
    /// and that it replays with no disk.
    pub fn assert_matches_tape(&self, name: &str) {
        self.assert_tape_is_stored("tests/tapes", name);
        let mut replay = Run::new(Sandbox::new(self.tape.settings()).unwrap());
        replay.play(&self.tape);
        assert_eq!(replay.frame(), self.frame());
    }

    /// Asserts that a folder of the repository has this tape. With `SANDBOX_RECORD` set, writes it
    /// first.
    pub fn assert_tape_is_stored(&self, folder: &str, name: &str) {
        let file =
            format!("{}/../../{folder}/sandbox-{name}.tape.json", env!("CARGO_MANIFEST_DIR"));
        let tape = self.tape.to_string();
        if env::var_os("SANDBOX_RECORD").is_some() {
            fs::write(&file, &tape).unwrap();
        }
        let is_fresh = fs::read_to_string(&file).is_ok_and(|stored| stored == tape);
        assert!(is_fresh, "{file} is stale; run the tests with SANDBOX_RECORD=1");
    }
}
