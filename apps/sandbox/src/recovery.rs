//! Tells the kit which scenes hold unsaved work.

use crate::presets::Preset;
use crate::scene::{Scene, Water};
use alloc::string::{String, ToString};
use wobble_contracts::hash::StateHasher;
use wobble_kit::storage::Recoverable;

impl Recoverable for Scene {
    /// Ignores the name and the view. It hashes the text, because shape ids change on loading.
    fn fingerprint(&self) -> u64 {
        let view = Self::new("", self.world.size).view;
        let content = Self { name: String::new(), view, ..self.clone() };
        StateHasher::new().add(&content.to_string()).finish()
    }

    fn has_user_work(&self) -> bool {
        let is_blank = self.shapes.is_empty()
            && self.terrain.is_empty()
            && self.water == Water::default()
            && self.puzzle.goals.is_empty();
        let is_unchanged = |preset: Preset| preset.scene().fingerprint() == self.fingerprint();
        !is_blank && !Preset::with_scene_name(&self.name).is_some_and(is_unchanged)
    }

    fn saved_name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn text_as(&self, name: &str) -> String {
        Self { name: name.into(), ..self.clone() }.to_string()
    }
}
