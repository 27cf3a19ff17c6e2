//! One sound while it plays.

use crate::timbre::Timbre;
use core::f64::consts::TAU;
use wobble_contracts::frame::Sound;

/// Samples between two updates of pitch and level. Every change of level is a ramp across one
/// block, 1 to 3 ms, so nothing starts or stops with a click.
pub const BLOCK: usize = 64;
/// Fraction of full scale that a sound of volume 1 starts at.
const LOUDEST: f32 = 0.7;
/// The level at which a note ends: 60 dB under full scale.
const INAUDIBLE: f32 = 0.001;
/// The lowest pitch that anyone hears, in Hz.
const LOWEST_PITCH: f32 = 20.0;
/// The highest frequency made, in turns a sample. With a bend on top, it stays short of aliasing.
const HIGHEST_FREQUENCY: f32 = 0.4;
/// One whole turn of a phase.
const TURN: f32 = (1u64 << u32::BITS) as f32;
/// Sines and gains have this many bits after the point.
const FRACTION_BITS: u32 = 15;
/// The value 1 in that fixed-point format.
const ONE: i32 = (1 << FRACTION_BITS) - 1;
/// The sine table is read without interpolation; at this size its error is 55 dB down.
const SINE_BITS: u32 = 10;

/// One turn of a sine, by the recurrence sin(a + s) = 2 cos(s) sin(a) − sin(a − s).
static SINE: [i16; 1 << SINE_BITS] = {
    let mut table = [0; 1 << SINE_BITS];
    let step = TAU / table.len() as f64;
    let mut index = 0;
    let mut previous = -step;
    let mut current = 0.0;
    while index < table.len() {
        table[index] = (current * ONE as f64) as i16;
        let next = (2.0 - step * step) * current - previous;
        previous = current;
        current = next;
        index += 1;
    }
    table
};

fn sine(phase: u32) -> i32 {
    SINE[(phase >> (u32::BITS - SINE_BITS)) as usize].into()
}

/// A value that falls by the same fraction in every block.
#[derive(Clone, Debug)]
struct Decay {
    value: f32,
    factor: f32,
}

impl Decay {
    /// This block's value. It ends at zero, as a float that decays for ever turns subnormal.
    fn next(&mut self) -> f32 {
        let next = self.value * self.factor;
        core::mem::replace(&mut self.value, if next.abs() < INAUDIBLE { 0.0 } else { next })
    }
}

#[derive(Clone, Debug)]
pub struct Note {
    level: Decay,
    bend: Decay,
    overtone_mix: Decay,
    /// The frequencies of the two partials, in turns a sample.
    frequencies: [f32; 2],
    phases: [u32; 2],
    vibrato_phase: u32,
    vibrato_step: u32,
    jitter: f32,
    /// The state of a linear congruential generator, for the jitter.
    noise: u32,
    /// Fraction of the level that goes left and right.
    balance: [f32; 2],
    /// The left and right gain that the last block ended on.
    gains: [i32; 2],
}

impl Note {
    /// The note for `sound`, unless nothing of it could be heard.
    pub fn new(sound: &Sound, sample_rate: f32) -> Option<Self> {
        let timbre = Timbre::of(sound.voice)?;
        let highest = HIGHEST_FREQUENCY * sample_rate / (1.0 + timbre.jitter);
        let pitches = LOWEST_PITCH..highest / (1.0 + timbre.bend.max(0.0));
        let overtone = sound.pitch * timbre.overtone_ratio;
        let overtone_mix = if pitches.contains(&overtone) { timbre.overtone_mix } else { 0.0 };
        let block_time = BLOCK as f32 / sample_rate;
        let decay = |value, time: f32| Decay { value, factor: libm::expf(-block_time / time) };

        (pitches.contains(&sound.pitch) && sound.volume > INAUDIBLE).then(|| Self {
            level: decay(sound.volume.min(1.0) * LOUDEST, timbre.decay),
            bend: decay(timbre.bend, timbre.bend_decay),
            overtone_mix: decay(overtone_mix, timbre.overtone_decay),
            frequencies: [sound.pitch / sample_rate, overtone / sample_rate],
            phases: [0; 2],
            // A quarter turn in, so that the bend starts at its full size.
            vibrato_phase: (TURN / 4.0) as u32,
            vibrato_step: (timbre.vibrato * block_time * TURN) as u32,
            jitter: timbre.jitter,
            noise: sound.pitch.to_bits(),
            balance: [-sound.pan, sound.pan].map(|toward| (1.0 + toward.min(0.0)).max(0.0)),
            gains: [0; 2],
        })
    }

    /// Fraction of full scale that the next block ends on.
    pub fn level(&self) -> f32 {
        self.level.value
    }

    /// Fades out across the next block.
    pub fn release(&mut self) {
        self.level.value = 0.0;
    }

    pub fn is_over(&self) -> bool {
        self.level.value == 0.0 && self.gains == [0; 2]
    }

    /// Adds the next block, ramping to `gain` times the note's level.
    pub fn add_to(&mut self, block: &mut [[i32; 2]; BLOCK], gain: f32) {
        let level = self.level.next() * gain * ONE as f32;
        let targets = self.balance.map(|fraction| (fraction * level) as i32);
        let [mut left, mut right] = self.gains.map(|gain| gain * BLOCK as i32);
        let left_step = targets[0] - self.gains[0];
        let right_step = targets[1] - self.gains[1];
        self.gains = targets;

        let overtone_mix = (self.overtone_mix.next() * ONE as f32) as i32;
        let bend = 1.0 + self.bend.next() * sine(self.vibrato_phase) as f32 / ONE as f32;
        self.vibrato_phase = self.vibrato_phase.wrapping_add(self.vibrato_step);
        let [low_step, high_step] = self.frequencies.map(|turns| {
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let jump = 1.0 + self.jitter * (self.noise as i32 as f32 * (2.0 / TURN));
            (turns * bend * jump * TURN) as u32
        });

        let [mut low, mut high] = self.phases;
        for sample in block {
            let mixed = sine(low) * (ONE - overtone_mix) + sine(high) * overtone_mix;
            let wave = mixed >> FRACTION_BITS;
            sample[0] += (wave * (left >> BLOCK.ilog2())) >> FRACTION_BITS;
            sample[1] += (wave * (right >> BLOCK.ilog2())) >> FRACTION_BITS;
            left += left_step;
            right += right_step;
            low = low.wrapping_add(low_step);
            high = high.wrapping_add(high_step);
        }
        self.phases = [low, high];
    }
}
