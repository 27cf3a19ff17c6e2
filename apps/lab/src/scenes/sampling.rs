//! What the quantum scenes share: dots that are drawn one by one from a known distribution.

use super::Progress;
use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_kit::Random;
use wobble_lab_physics::Vec3;

pub const CAVEAT: &str = "dots are sampled from a known distribution";
/// The most samples that a file asks for again.
pub const MAX_RESUMED: u32 = 100_000;
/// The most that are drawn in a frame.
const MAX_AT_ONCE: u32 = 200;

#[derive(Clone, Debug)]
pub struct Sampler {
    random: Random,
    /// The latest, newest last.
    dots: VecDeque<Vec3>,
    shown: usize,
    count: u32,
    /// How many are to be drawn as soon as can be.
    backlog: u32,
}

impl Sampler {
    /// One that keeps the last `shown` dots.
    pub fn new(random: Random, shown: usize) -> Self {
        Self { random, dots: VecDeque::with_capacity(shown), shown, count: 0, backlog: 0 }
    }

    /// Draws `wanted` more dots, or else some of the backlog.
    pub fn draw(&mut self, wanted: u32, mut sample: impl FnMut(&mut Random) -> Vec3) {
        let caught_up = self.backlog.min(MAX_AT_ONCE);
        self.backlog -= caught_up;
        for _ in 0..if caught_up > 0 { caught_up } else { wanted } {
            if self.dots.len() == self.shown {
                self.dots.pop_front();
            }
            self.dots.push_back(sample(&mut self.random));
            self.count = self.count.saturating_add(1);
        }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// Each dot visible, after how many have been drawn since. They keep their places in the list,
    /// so that a miniature keeps to the same ones.
    pub fn dots(&self) -> impl Iterator<Item = (usize, Vec3)> {
        let length = self.dots.len();
        let aged = self.dots.iter().enumerate().map(move |(at, dot)| (length - 1 - at, *dot));
        let newer = self.count as usize % length.max(1);
        aged.clone().skip(length - newer).chain(aged.take(length - newer))
    }

    pub fn points(&self) -> Vec<Vec3> {
        self.dots.iter().copied().collect()
    }

    pub fn progress(&self) -> Progress {
        let samples = self.count.saturating_add(self.backlog).min(MAX_RESUMED);
        Progress { samples, ..Progress::default() }
    }

    pub fn resume(&mut self, progress: &Progress) {
        self.backlog = progress.samples;
    }
}

impl StateHash for Sampler {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.random).add(&self.count).add(&self.backlog).add(&self.dots.back());
    }
}

/// The three methods of an [`Experiment`](super::Experiment) that has a field `sampler`.
macro_rules! has_a_sampler {
    () => {
        fn points(&self) -> alloc::vec::Vec<wobble_lab_physics::Vec3> {
            self.sampler.points()
        }

        fn progress(&self) -> super::Progress {
            self.sampler.progress()
        }

        fn resume(&mut self, progress: &super::Progress) {
            self.sampler.resume(progress);
        }
    };
}
pub(super) use has_a_sampler;
