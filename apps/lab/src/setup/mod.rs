//! The Lab's document.

mod text;

use crate::scenes::{Dials, Experiment, Progress};
use crate::{Camera, MOVES, SCENES, Scene, Shot};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use wobble_contracts::Settings;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_kit::{Random, SettingError};

/// The settings that every scene has. Its dials are settings too.
const SETTINGS: [&str; 5] = ["scene", "seed", "shot", "seconds", "effect"];
const SEEDS: &str = "a whole number from 0 to 4294967295";
const SWITCH: &str = "on or off";

/// All that is saved: a scene, its dials, how far it has got, the camera and the shot.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// What it shows.
    pub scene: &'static Scene,
    /// All its randomness follows from this.
    pub seed: u32,
    /// Where the player has put it.
    pub camera: Camera,
    /// The camera's move.
    pub shot: Shot,
    /// Whether there are trails, haloes and scan lines.
    pub has_effect: bool,
    pub(crate) dials: Dials,
    pub(crate) progress: Progress,
}

impl Default for Setup {
    fn default() -> Self {
        Self::of(SCENES[0])
    }
}

impl Setup {
    /// A scene as it is first seen.
    pub fn of(scene: &'static Scene) -> Self {
        let dials =
            core::array::from_fn(|dial| scene.dials.get(dial).map_or(0.0, |dial| dial.usual));
        let camera = scene.camera;
        let progress = Progress::default();
        let shot = MOVES[0].shot(camera, Shot::DEFAULT_SECONDS);
        Self { scene, seed: 1, camera, shot, has_effect: true, dials, progress }
    }

    /// Another scene as it is first seen, with this seed and effect, and any shot that was made here.
    pub(crate) fn moved_to(&self, scene: &'static Scene) -> Self {
        let next = Self { seed: self.seed, has_effect: self.has_effect, ..Self::of(scene) };
        let is_usual = self.shot == Self::of(self.scene).shot;
        if is_usual { next } else { Self { shot: self.shot.clone(), ..next } }
    }

    /// This setup with `settings` on top. Any that changes what is built starts it afresh.
    pub fn with(mut self, settings: &Settings) -> Result<Self, SettingError> {
        if let Some(scene) = setting(settings, "scene", scene_named, scene_words)? {
            self = if scene == self.scene { self } else { Self::of(scene) };
        }
        let dials = self.scene.dials;
        let known: Vec<_> =
            SETTINGS.into_iter().chain(dials.iter().map(|dial| dial.word)).collect();
        SettingError::refuse_unknown(settings, &known)?;

        let mut restarts = false;
        if let Some(seed) = setting(settings, "seed", |text| text.parse().ok(), || SEEDS.into())? {
            restarts |= core::mem::replace(&mut self.seed, seed) != seed;
        }
        for (dial, value) in dials.iter().zip(&mut self.dials) {
            if let Some(new) =
                setting(settings, dial.word, |text| dial.parse(text), || dial.wanted())?
            {
                restarts |= core::mem::replace(value, new) != new && dial.restarts;
            }
        }
        if restarts {
            self.progress = Progress::default();
        }

        let [least, most] = Shot::SECONDS;
        let length =
            |text: &str| text.parse().ok().filter(|seconds| (least..=most).contains(seconds));
        let seconds =
            setting(settings, "seconds", length, || format!("a number from {least} to {most}"))?;
        self.shot.seconds = seconds.unwrap_or(self.shot.seconds);
        let named = |word: &str| MOVES.iter().find(|own| own.word.eq_ignore_ascii_case(word));
        if let Some(chosen) =
            setting(settings, "shot", named, || one_of(MOVES.iter().map(|own| own.word)))?
        {
            self.shot = chosen.shot(self.camera, self.shot.seconds);
        }
        self.has_effect =
            setting(settings, "effect", switch, || SWITCH.into())?.unwrap_or(self.has_effect);
        Ok(self)
    }

    /// The scene at its start.
    pub(crate) fn experiment(&self) -> Box<dyn Experiment> {
        (self.scene.build)(self.dials, Random::new(self.seed))
    }
}

impl StateHash for Setup {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { scene, seed, camera, shot, has_effect, dials, progress } = self;
        hasher
            .add(scene.word)
            .add(seed)
            .add(camera)
            .add(shot)
            .add(has_effect)
            .add(dials)
            .add(progress);
    }
}

fn setting<T>(
    settings: &Settings,
    name: &str,
    parse: impl Fn(&str) -> Option<T>,
    wanted: impl Fn() -> String,
) -> Result<Option<T>, SettingError> {
    let refusal = |text| SettingError::new(name, format!("\"{text:.24}\" should be {}", wanted()));
    settings.get(name).map(|text| parse(text.trim()).ok_or_else(|| refusal(text))).transpose()
}

fn scene_named(word: &str) -> Option<&'static Scene> {
    SCENES.iter().copied().find(|scene| scene.word.eq_ignore_ascii_case(word))
}

fn scene_words() -> String {
    one_of(SCENES.iter().map(|scene| scene.word))
}

fn one_of(words: impl Iterator<Item = &'static str>) -> String {
    format!("one of {}", words.collect::<Vec<_>>().join(", "))
}

fn switch(word: &str) -> Option<bool> {
    ["off", "on"].iter().position(|own| own.eq_ignore_ascii_case(word)).map(|at| at == 1)
}
