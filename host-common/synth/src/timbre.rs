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
    /// How far each partial's frequency jumps about at random, as a fraction of it. This widens a
    /// tone into a band of noise.
    pub jitter: f32,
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
    jitter: 0.0,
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
    jitter: 0.0,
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
    jitter: 0.0,
};

/// A bubble under water rings with one partial, which rises for as long as it can be heard (van den
/// Doel, "Physically based models for liquid sounds", 2005).
const BUBBLE: Timbre = Timbre {
    decay: 0.022,
    bend: -0.45,
    bend_decay: 0.03,
    vibrato: 0.0,
    overtone_ratio: 2.0,
    overtone_mix: 0.0,
    overtone_decay: 0.01,
    jitter: 0.0,
};

/// A slap that rises into the hiss of the spray.
const SPLASH: Timbre = Timbre {
    decay: 0.1,
    bend: -0.5,
    bend_decay: 0.025,
    vibrato: 0.0,
    overtone_ratio: 2.6,
    overtone_mix: 0.5,
    overtone_decay: 0.4,
    jitter: 0.6,
};

/// A low note that sinks and quivers, under a short, wet crackle.
const SQUISH: Timbre = Timbre {
    decay: 0.065,
    bend: 0.5,
    bend_decay: 0.06,
    vibrato: 9.0,
    overtone_ratio: 4.3,
    overtone_mix: 0.4,
    overtone_decay: 0.04,
    jitter: 0.2,
};

impl Timbre {
    /// The parameters of `voice`, if it has any.
    pub fn of(voice: Voice) -> Option<&'static Self> {
        match voice {
            Voice::Pop => Some(&POP),
            Voice::Boing => Some(&BOING),
            Voice::Click => Some(&CLICK),
            Voice::Bubble => Some(&BUBBLE),
            Voice::Splash => Some(&SPLASH),
            Voice::Squish => Some(&SQUISH),
            _ => None,
        }
    }
}
