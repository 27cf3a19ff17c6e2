//! What each voice sounds like.

use wobble_contracts::frame::Voice;

/// The recipe of a voice. Its times are in seconds, to fall to 1/e.
#[derive(Debug)]
pub struct Timbre {
    /// How long it rings.
    pub decay: f32,
    /// Where the pitch starts, as a share of it: below 0, it swoops up.
    pub bend: f32,
    /// How long the pitch takes to settle.
    pub bend_decay: f32,
    /// How fast the pitch swings about its goal meanwhile, in Hz.
    pub vibrato: f32,
    /// The second partial's frequency over the first's.
    pub overtone_ratio: f32,
    /// The second partial's share of the level at the start.
    pub overtone_share: f32,
    /// How long that share lasts. Real things lose their brightness first.
    pub overtone_decay: f32,
}

/// A bubble's note rises as it reaches the air.
const POP: Timbre = Timbre {
    decay: 0.035,
    bend: -0.55,
    bend_decay: 0.012,
    vibrato: 0.0,
    overtone_ratio: 2.0,
    overtone_share: 0.25,
    overtone_decay: 0.015,
};

/// A spring's note swings with its tension, and its twelfth gives the twang.
const BOING: Timbre = Timbre {
    decay: 0.11,
    bend: -0.25,
    bend_decay: 0.13,
    vibrato: 15.0,
    overtone_ratio: 3.0,
    overtone_share: 0.3,
    overtone_decay: 0.12,
};

/// A struck wooden bar, whose second mode is at 2.76 times the first.
const CLICK: Timbre = Timbre {
    decay: 0.011,
    bend: 0.0,
    bend_decay: 0.011,
    vibrato: 0.0,
    overtone_ratio: 2.76,
    overtone_share: 0.4,
    overtone_decay: 0.008,
};

impl Timbre {
    /// The recipe of `voice`, if it has one.
    pub fn of(voice: Voice) -> Option<&'static Self> {
        match voice {
            Voice::Pop => Some(&POP),
            Voice::Boing => Some(&BOING),
            Voice::Click => Some(&CLICK),
            _ => None,
        }
    }
}
