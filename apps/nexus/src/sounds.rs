//! Sound effects. Pitch follows an object's size, and volume follows the impact speed.

use crate::world::MIDDLE;
use wobble_contracts::frame::{Sound, Voice};
use wobble_core::{Vec2, math};

/// More at once would only be noise.
const MAX_IN_A_FRAME: usize = 6;
/// A hit at this speed or more is at full volume, in px/s.
const LOUDEST_SPEED: f32 = 1200.0;
/// Two octaves of the major pentatonic scale from G, in Hz: any run of them is a tune.
const SCALE: [f32; 11] =
    [196.0, 220.0, 247.0, 294.0, 330.0, 392.0, 440.0, 494.0, 587.0, 659.0, 784.0];

/// The sounds that start in this frame.
#[derive(Debug, Default)]
pub struct Sounds(heapless::Vec<Sound, MAX_IN_A_FRAME>);

impl Sounds {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn started(&self) -> &[Sound] {
        &self.0
    }

    pub fn play(&mut self, voice: Voice, pitch: f32, volume: f32, from: Vec2) {
        let pan = math::limit((from.x - MIDDLE) / MIDDLE, 1.0);
        self.0.push(Sound::new(voice, pitch, volume).pan(pan)).ok();
    }
}

pub fn volume_of(speed: f32) -> f32 {
    math::min(speed / LOUDEST_SPEED, 1.0)
}

/// The pitch of a thing of this radius, in Hz.
pub fn pitch_of(radius: f32) -> f32 {
    const HZ_AT_ONE_PX: f32 = 9000.0;
    HZ_AT_ONE_PX / radius
}

/// The pitch of one of `count` letters: the title rises through the scale.
pub fn note(index: usize, count: usize) -> f32 {
    SCALE[index * SCALE.len() / count.max(SCALE.len())]
}
