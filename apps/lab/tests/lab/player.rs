//! Someone with a stylus, and a host with files.

use crate::settings;
use std::collections::BTreeMap;
use wobble_contracts::frame::Frame;
use wobble_contracts::host::{Message, Path, Request, Store};
use wobble_contracts::input::{Input, Touch};
use wobble_core::{Vec2, vec2};
use wobble_kit::App;
use wobble_lab::{Camera, Lab, Setup, Shot};
use wobble_lab_physics::{Vec3, World, vec3};

pub type Disk = BTreeMap<Path, String>;

/// Where the middle of the top screen is on the touch screen.
pub const MIDDLE: Vec2 = vec2(102.0, 86.0);

pub struct Player {
    pub lab: Lab,
    pub frame: Frame,
    pub files: Disk,
    /// Whether saves fail, as on a full card.
    pub is_full: bool,
    answers: Vec<Message>,
}

impl Player {
    pub fn new(words: &str) -> Self {
        Self {
            lab: Lab::new(&settings(words)).unwrap(),
            frame: Frame::default(),
            files: BTreeMap::new(),
            is_full: false,
            answers: Vec::new(),
        }
    }

    /// Starts with these `files`, and waits until the autosave has loaded.
    pub fn with_files(words: &str, files: Disk) -> Self {
        let mut player = Self { files, ..Self::new(words) };
        player.wait(0.1);
        player
    }

    pub fn step(&mut self, input: Input) {
        self.lab.step(&self.answers.drain(..).fold(input, Input::message));
        self.frame.clear();
        self.lab.draw(&mut self.frame);
        self.answers.extend(self.frame.requests.iter().map(|request| match request {
            Request::Save(file, _) if self.is_full => Message::Failed(file.clone(), "full".into()),
            _ => self.files.serve(request),
        }));
    }

    pub fn send(&mut self, message: Message) {
        self.step(Input::default().message(message));
    }

    pub fn type_in(&mut self, keys: impl Into<String>) {
        keys.into().chars().for_each(|key| self.send(Message::Typed(key)));
    }

    /// Closes the Lab, and returns the files.
    pub fn close(mut self) -> Disk {
        self.send(Message::Closing);
        self.wait(0.1);
        self.files
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.step(Input::default()));
    }

    pub fn touch(&mut self, point: Vec2) {
        self.step(
            Input::default().touch(Touch::stylus(point.x.round() as u16, point.y.round() as u16)),
        );
    }

    pub fn tap(&mut self, point: Vec2) {
        self.touch(point);
        self.step(Input::default());
    }

    /// Leaves the stylus down.
    pub fn drag(&mut self, from: Vec2, to: Vec2, frames: u8) {
        (0..=frames).for_each(|frame| {
            self.touch(from + (to - from) * (f32::from(frame) / f32::from(frames)))
        });
    }

    #[track_caller]
    pub fn slide(&mut self, name: &str, fraction: f32) {
        let Some(point) = self.lab.find(name, fraction) else { panic!("there is no {name:?}") };
        self.tap(point);
    }

    #[track_caller]
    pub fn press(&mut self, name: &str) {
        self.slide(name, 0.5);
    }

    #[track_caller]
    pub fn press_all(&mut self, names: &[&str]) {
        for name in names {
            self.press(name);
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.lab.find(name, 0.5).is_some()
    }

    /// Turns the camera, and returns the new view.
    pub fn turn(&mut self) -> Camera {
        self.drag(MIDDLE, MIDDLE + vec2(-40.0, 10.0), 2);
        self.step(Input::default());
        self.lab.camera()
    }

    /// Makes a shot of two keys, the second at `when`, and stays on its page.
    pub fn make_shot(&mut self, when: f32) -> Shot {
        self.press_all(&["shot", "clear"]);
        self.turn();
        self.slide("time", when);
        self.press("set key");
        self.setup().shot
    }

    pub fn setup(&self) -> Setup {
        self.lab.simulation().saved()
    }

    /// Where a point of the scene is on the pad.
    pub fn on_pad(&self, point: Vec3) -> Vec2 {
        let Camera { yaw, pitch, zoom, target } =
            self.lab.simulation().adjusted_camera(self.lab.camera());
        let (sin_yaw, cos_yaw) = yaw.to_radians().sin_cos();
        let (sin, cos) = pitch.to_radians().sin_cos();
        let right = vec3(cos_yaw, 0.0, -sin_yaw);
        let down = vec3(sin * sin_yaw, -cos, sin * cos_yaw);
        MIDDLE + vec2((point - target).dot(right), (point - target).dot(down)) * (zoom / 2.0)
    }

    pub fn body_on_pad(&self, index: usize) -> Vec2 {
        self.on_pad(self.world().bodies()[index].position)
    }

    pub fn world(&self) -> &World {
        self.lab.simulation().world().unwrap()
    }
}
