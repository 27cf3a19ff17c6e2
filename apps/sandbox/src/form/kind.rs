//! The shapes that are sized by dragging. Each is a file in `kinds/`, which the build finds.

use super::Outline;
use wobble_core::Vec2;

include!(concat!(env!("OUT_DIR"), "/kinds.rs"));

/// A shape that comes in any size. Its button's icon is drawn from its outline.
#[derive(Debug)]
pub struct Kind {
    /// What a scene file calls it.
    pub word: &'static str,
    /// What its button calls it.
    pub title: &'static str,
    /// Where its button goes, lowest first.
    rank: u8,
    /// Whether it is always as high as it is wide.
    pub is_even: bool,
    /// Its outline, in a box with this half size about the origin.
    pub(super) outline: fn(Vec2) -> Outline,
}

impl Kind {
    /// What a plank is.
    pub const BOX: &Self = &r#box::KIND;
    /// What a wheel is.
    pub const BALL: &Self = &ball::KIND;

    /// Every kind, in the order of their buttons.
    pub fn all() -> impl ExactSizeIterator<Item = &'static Self> {
        let mut kinds = KINDS;
        kinds.sort_by_key(|kind| kind.rank);
        kinds.into_iter()
    }

    /// The kind that a scene file calls `word`.
    pub fn named(word: &str) -> Option<&'static Self> {
        KINDS.into_iter().find(|kind| kind.word == word)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word
    }
}
