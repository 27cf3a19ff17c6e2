use alloc::{collections::VecDeque, vec::Vec};
use wobble_lab_physics::Vec3;

/// The recent positions of some points. They never affect the simulation.
#[derive(Clone, Debug)]
pub struct Trails {
    /// Newest first.
    samples: VecDeque<Vec<Vec3>>,
    length: usize,
    /// The frames between samples, and since the last one.
    interval: u16,
    age: u16,
}

impl Trails {
    /// Trails of `length` pieces, each of which takes `interval` frames.
    pub fn new(length: usize, interval: u16) -> Self {
        Self { samples: VecDeque::with_capacity(length), length, interval, age: 0 }
    }

    /// Advances one frame, and records `points` if a sample is due.
    pub fn follow(&mut self, points: impl IntoIterator<Item = Vec3>) {
        self.age = self.age % self.interval + 1;
        if self.age == 1 {
            let oldest = (self.samples.len() == self.length).then(|| self.samples.pop_back());
            let mut sample = oldest.flatten().unwrap_or_default();
            sample.clear();
            sample.extend(points);
            self.samples.push_front(sample);
        }
    }

    pub fn clear(&mut self) {
        self.samples.clear();
        self.age = 0;
    }

    /// Each sample, with the brightness of the segment that ends there, out of 256.
    pub(super) fn past(&self) -> Vec<(&[Vec3], u16)> {
        let lifetime = self.length as u32 * u32::from(self.interval);
        let ages = (self.age.into()..).step_by(self.interval.into());
        let strength = |age: u32| (256 * (lifetime - age) / lifetime) as u16;
        self.samples
            .iter()
            .zip(ages)
            .map(|(sample, age)| (sample.as_slice(), strength(age)))
            .collect()
    }
}
