use crate::hash::{StateHash, StateHasher};

/// A short sound for the host to synthesise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// What it sounds like.
    pub voice: Voice,
    /// Its main frequency, in Hz.
    pub pitch: f32,
    /// From 0, silent, to 1.
    pub volume: f32,
    /// From −1, left, to 1, right.
    pub pan: f32,
}

/// A kind of sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Voice {
    /// A cork leaving a bottle.
    Pop,
    /// A spring let go.
    Boing,
    /// Two hard things meeting.
    Click,
    /// A bubble in water. Many of them make a trickle or a gurgle.
    Bubble,
    /// Water hitting something.
    Splash,
    /// Something soft and wet being squeezed.
    Squish,
}

impl Sound {
    /// A sound from the middle.
    pub const fn new(voice: Voice, pitch: f32, volume: f32) -> Self {
        Self { voice, pitch, volume, pan: 0.0 }
    }

    /// This sound, from `pan`.
    #[must_use]
    pub const fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }
}

impl StateHash for Sound {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { voice, pitch, volume, pan } = self;
        hasher.word(*voice as u32).add(pitch).add(volume).add(pan);
    }
}
