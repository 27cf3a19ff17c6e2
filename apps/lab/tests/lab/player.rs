//! Someone with a stylus, and a host with files.

use crate::settings;
use std::collections::BTreeMap;
use wobble_contracts::frame::Frame;
use wobble_contracts::host::{Message, Path, Store};
use wobble_contracts::input::{Input, Touch};
use wobble_core::{Vec2, vec2};
use wobble_kit::App;
use wobble_lab::Lab;
use wobble_lab_physics::World;

/// Where the middle of the top screen is on the touch screen.
pub const MIDDLE: Vec2 = vec2(102.0, 86.0);

pub struct Player {
    pub lab: Lab,
    pub frame: Frame,
    pub files: BTreeMap<Path, String>,
    answers: Vec<Message>,
}

impl Player {
    pub fn new(words: &str) -> Self {
        Self {
            lab: Lab::new(&settings(words)).unwrap(),
            frame: Frame::default(),
            files: BTreeMap::new(),
            answers: Vec::new(),
        }
    }

    pub fn step(&mut self, input: Input) {
        self.lab.step(&self.answers.drain(..).fold(input, Input::message));
        self.frame.clear();
        self.lab.draw(&mut self.frame);
        self.answers.extend(self.frame.requests.iter().map(|request| self.files.serve(request)));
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

    pub fn world(&self) -> &World {
        self.lab.simulation().world().unwrap()
    }
}
