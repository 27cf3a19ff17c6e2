//! The Lab's document.

mod text;

use crate::scenes::{Experiment, Parameters, Progress};
use crate::{Camera, MOVES, SCENES, Scene, Shot};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use wobble_contracts::Settings;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_kit::{Random, SettingError};

/// The settings that every scene has. A scene's parameters are settings too.
const SETTINGS: [&str; 5] = ["scene", "seed", "shot", "seconds", "effect"];
const SEEDS: &str = "a whole number from 0 to 4294967295";
const SWITCH: &str = "on or off";

/// Everything that is saved: a scene, its parameters, its progress, the camera and the shot.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The scene.
    pub scene: &'static Scene,
    /// The seed of all its random numbers.
    pub seed: u32,
    /// The player's camera.
    pub camera: Camera,
    /// The camera animation.
    pub shot: Shot,
    /// Whether there are trails, haloes and scan lines.
    pub has_effect: bool,
    pub(crate) parameters: Parameters,
    pub(crate) progress: Progress,
}

impl Default for Setup {
    fn default() -> Self {
        Self::of(SCENES[0])
    }
}

impl Setup {
    /// A scene with its default settings.
    pub fn of(scene: &'static Scene) -> Self {
        let parameters = core::array::from_fn(|parameter| {
            scene.parameters.get(parameter).map_or(0.0, |parameter| parameter.default)
        });
        let camera = scene.camera;
        let progress = Progress::default();
        let shot = MOVES[0].shot(camera, Shot::DEFAULT_SECONDS);
        Self { scene, seed: 1, camera, shot, has_effect: true, parameters, progress }
    }

    /// Switches to another scene with its defaults, but keeps the seed, the effect and any edited
    /// shot.
    pub(crate) fn moved_to(&self, scene: &'static Scene) -> Self {
        let next = Self { seed: self.seed, has_effect: self.has_effect, ..Self::of(scene) };
        let is_usual = self.shot == Self::of(self.scene).shot;
        if is_usual { next } else { Self { shot: self.shot.clone(), ..next } }
    }

    /// This setup, overridden by `settings`. A setting that changes what is built discards the
    /// progress.
    pub fn with(mut self, settings: &Settings) -> Result<Self, SettingError> {
        if let Some(scene) = setting(settings, "scene", scene_named, scene_words)? {
            self = if scene == self.scene { self } else { Self::of(scene) };
        }
        let parameters = self.scene.parameters;
        let known: Vec<_> =
            SETTINGS.into_iter().chain(parameters.iter().map(|parameter| parameter.word)).collect();
        SettingError::refuse_unknown(settings, &known)?;

        let mut restarts = false;
        if let Some(seed) = setting(settings, "seed", |text| text.parse().ok(), || SEEDS.into())? {
            restarts |= core::mem::replace(&mut self.seed, seed) != seed;
        }
        for (parameter, value) in parameters.iter().zip(&mut self.parameters) {
            if let Some(new) = setting(
                settings,
                parameter.word,
                |text| parameter.parse(text),
                || parameter.wanted(),
            )? {
                restarts |= core::mem::replace(value, new) != new && parameter.restarts;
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
        (self.scene.build)(self.parameters, Random::new(self.seed))
    }
}

impl StateHash for Setup {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { scene, seed, camera, shot, has_effect, parameters, progress } = self;
        hasher
            .add(scene.word)
            .add(seed)
            .add(camera)
            .add(shot)
            .add(has_effect)
            .add(parameters)
            .add(progress);
    }
}

fn setting<T>(
    settings: &Settings,
    name: &str,
    parse: impl Fn(&str) -> Option<T>,
    wanted: impl Fn() -> String,
) -> Result<Option<T>, SettingError> {
    let error = |text| SettingError::new(name, format!("\"{text:.24}\" should be {}", wanted()));
    settings.get(name).map(|text| parse(text.trim()).ok_or_else(|| error(text))).transpose()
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
