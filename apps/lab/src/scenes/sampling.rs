//! What the quantum scenes share: dots that are drawn one by one from a known distribution.

use super::Progress;
use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_kit::Random;
use wobble_lab_physics::Vec3;

pub const CAVEAT: &str = "dots are sampled from a known distribution";
/// The maximum number of samples that a loaded file replays.
pub const MAX_RESUMED: u32 = 100_000;
/// The maximum number that are replayed in one frame.
const MAX_AT_ONCE: u32 = 200;

#[derive(Clone, Debug)]
pub struct Sampler {
    random: Random,
    /// The most recent samples, oldest first.
    dots: VecDeque<Vec3>,
    shown: usize,
    count: u32,
    /// The samples from a loaded file that have yet to be replayed.
    backlog: u32,
}

impl Sampler {
    /// Creates a sampler that keeps the last `shown` dots.
    pub fn new(random: Random, shown: usize) -> Self {
        Self { random, dots: VecDeque::with_capacity(shown), shown, count: 0, backlog: 0 }
    }

    /// Takes `wanted` new samples, or replays part of the backlog if there is one.
    pub fn sample_more(&mut self, wanted: u32, mut sample: impl FnMut(&mut Random) -> Vec3) {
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

    /// Each visible dot with its age in samples. A dot keeps its index in this order, so that the
    /// preview, which takes every nth dot, does not flicker.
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

/// Implements `points`, `progress` and `resume` for an [`Experiment`](super::Experiment) that has a
/// field `sampler`.
macro_rules! impl_sampler_access {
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
pub(super) use impl_sampler_access;
