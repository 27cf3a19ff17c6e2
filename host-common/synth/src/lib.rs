//! Turns a frame's [`Sound`]s into samples.
//!
//! Each sound is two sine partials under an envelope. Pitch and level are worked out once a block
//! in floats; the work for each sample is a few integer instructions, which suits an ARM11.
//!
//! ```
//! use wobble_contracts::frame::{Sound, Voice};
//!
//! let mut mixer = wobble_synth::Mixer::new(48_000);
//! mixer.play(&Sound::new(Voice::Pop, 440.0, 0.8));
//! let mut samples = [[0; 2]; 800];
//! mixer.fill(&mut samples);
//! assert!(samples.iter().any(|&[left, _]| left > 5_000));
//! ```

#![no_std]

mod note;
mod timbre;

use note::{BLOCK, Note};
use wobble_contracts::frame::Sound;

/// The most notes that play at once. More would sound muddy, and this bounds the cost.
const POLYPHONY: usize = 8;
/// Fraction of full scale that all notes together may reach. The rest is headroom.
const CEILING: f32 = 0.9;

/// Plays sounds over each other, and never clips.
#[derive(Clone, Debug)]
pub struct Mixer {
    sample_rate: f32,
    muted: bool,
    /// Room for the active notes, as many released ones that are fading out, and one new note.
    notes: heapless::Vec<Note, { 2 * POLYPHONY + 1 }>,
    block: [[i32; 2]; BLOCK],
    /// Samples of `block` that have been handed out.
    consumed: usize,
}

impl Mixer {
    /// A silent mixer that makes `sample_rate` samples a second.
    pub const fn new(sample_rate: u32) -> Self {
        Self {
            sample_rate: sample_rate as f32,
            muted: false,
            notes: heapless::Vec::new(),
            block: [[0; 2]; BLOCK],
            consumed: BLOCK,
        }
    }

    /// Starts `sound`. If eight are playing, the quietest is released, which may be this one. A
    /// sound with no audible pitch or no volume is ignored.
    pub fn play(&mut self, sound: &Sound) {
        let Some(note) = Note::new(sound, self.sample_rate).filter(|_| !self.muted) else { return };
        self.notes.retain(|note| !note.is_over());
        if self.notes.push(note).is_ok() && self.active_notes().count() > POLYPHONY {
            let quietest = self.active_notes().min_by(|a, b| a.level().total_cmp(&b.level()));
            quietest.into_iter().for_each(Note::release);
        }
    }

    /// Mutes or unmutes. Muting fades out what is playing.
    pub fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
        if muted {
            self.active_notes().for_each(Note::release);
        }
    }

    /// Writes the next samples, each as left and right.
    pub fn fill(&mut self, mut samples: &mut [[i16; 2]]) {
        while !samples.is_empty() {
            if self.consumed == BLOCK {
                self.mix_block();
            }
            let (now, later) = samples.split_at_mut(samples.len().min(BLOCK - self.consumed));
            for (sample, &[left, right]) in now.iter_mut().zip(&self.block[self.consumed..]) {
                *sample = [left as i16, right as i16];
            }
            self.consumed += now.len();
            samples = later;
        }
    }

    fn active_notes(&mut self) -> impl Iterator<Item = &mut Note> {
        self.notes.iter_mut().filter(|note| note.level() > 0.0)
    }

    /// Turns all notes down together until their levels add up to the ceiling. That holds at both
    /// ends of the block, so it holds along the ramp, and no sample needs to be clamped.
    fn mix_block(&mut self) {
        self.block = [[0; 2]; BLOCK];
        self.consumed = 0;
        self.notes.retain(|note| !note.is_over());
        let total: f32 = self.notes.iter().map(Note::level).sum();
        let gain = if total > CEILING { CEILING / total } else { 1.0 };
        for note in &mut self.notes {
            note.add_to(&mut self.block, gain);
        }
    }
}
