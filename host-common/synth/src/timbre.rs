//! What each voice sounds like.

use wobble_contracts::frame::Voice;

/// The parameters of a voice. Its times are in seconds, to fall to 1/e.
#[derive(Debug)]
pub struct Timbre {
    /// How long the level takes to decay.
    pub decay: f32,
    /// The initial pitch offset, as a fraction of the pitch. Below 0, the pitch slides up.
    pub bend: f32,
    /// How long the pitch takes to settle.
    pub bend_decay: f32,
    /// How fast the pitch swings about its target meanwhile, in Hz.
    pub vibrato: f32,
    /// The second partial's frequency over the first's.
    pub overtone_ratio: f32,
    /// The second partial's fraction of the level at the start.
    pub overtone_mix: f32,
    /// How long that fraction lasts. Real things lose their brightness first.
    pub overtone_decay: f32,
}

/// A bubble's note rises as it reaches the air.
const POP: Timbre = Timbre {
    decay: 0.035,
    bend: -0.55,
    bend_decay: 0.012,
    vibrato: 0.0,
    overtone_ratio: 2.0,
    overtone_mix: 0.25,
    overtone_decay: 0.015,
};

/// A spring's note swings with its tension, and its twelfth gives the twang.
const BOING: Timbre = Timbre {
    decay: 0.11,
    bend: -0.25,
    bend_decay: 0.13,
    vibrato: 15.0,
    overtone_ratio: 3.0,
    overtone_mix: 0.3,
    overtone_decay: 0.12,
};

/// A struck wooden bar, whose second mode is at 2.76 times the first.
const CLICK: Timbre = Timbre {
    decay: 0.011,
    bend: 0.0,
    bend_decay: 0.011,
    vibrato: 0.0,
    overtone_ratio: 2.76,
    overtone_mix: 0.4,
    overtone_decay: 0.008,
};

impl Timbre {
    /// The parameters of `voice`, if it has any.
    pub fn of(voice: Voice) -> Option<&'static Self> {
        match voice {
            Voice::Pop => Some(&POP),
            Voice::Boing => Some(&BOING),
            Voice::Click => Some(&CLICK),
            _ => None,
        }
    }
}
