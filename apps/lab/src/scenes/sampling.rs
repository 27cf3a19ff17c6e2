//! What the quantum scenes share: dots that are drawn one by one from a known distribution.

use super::Progress;
use crate::screen::{Renderer3d, colors};
use alloc::{collections::VecDeque, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_kit::Random;
use wobble_lab_physics::Vec3;

pub const CAVEAT: &str = "dots are sampled from a known distribution";
/// The maximum number of samples that a loaded file replays.
pub const MAX_RESUMED: u32 = 100_000;
/// The maximum number that are replayed in one frame.
const MAX_AT_ONCE: u32 = 200;
/// A poke takes this many samples, which flash for this many frames.
const BURST: u32 = 80;
const FLASH_FRAMES: u8 = 36;

#[derive(Clone, Debug)]
pub struct Sampler {
    random: Random,
    /// The most recent samples, oldest first.
    dots: VecDeque<Vec3>,
    shown: usize,
    count: u32,
    /// The samples from a loaded file that have yet to be replayed.
    backlog: u32,
    /// The samples that were requested and have yet to be taken.
    pending: u32,
    /// The frames for which a poke's samples go on flashing.
    flash: u8,
}

impl Sampler {
    /// Creates a sampler that keeps the last `shown` dots.
    pub fn new(random: Random, shown: usize) -> Self {
        let dots = VecDeque::with_capacity(shown);
        Self { random, dots, shown, count: 0, backlog: 0, pending: 0, flash: 0 }
    }

    /// Asks for `count` more samples, which are taken over the next frames.
    pub fn request(&mut self, count: u32) {
        self.pending = self.pending.saturating_add(count);
    }

    pub fn poke(&mut self) {
        self.request(BURST);
        self.flash = FLASH_FRAMES;
    }

    pub fn has_pending(&self) -> bool {
        self.pending > 0
    }

    /// Advances one frame, and returns the number of samples to take in it. The backlog comes
    /// first, then requests at this `pace`, and then the `steady` number.
    pub fn step(&mut self, steady: u32, pace: u32) -> u32 {
        self.flash = self.flash.saturating_sub(1);
        match draw_down(&mut self.backlog, MAX_AT_ONCE) {
            0 => draw_down(&mut self.pending, pace).max(steady),
            replayed => replayed,
        }
    }

    /// The number of samples to take at once during a pause.
    pub fn catch_up(&mut self) -> u32 {
        const MOST: u32 = 1200;
        match draw_down(&mut self.backlog, MOST) {
            0 => draw_down(&mut self.pending, MOST),
            replayed => replayed,
        }
    }

    /// Takes `count` new samples.
    pub fn take(&mut self, count: u32, mut sample: impl FnMut(&mut Random) -> Vec3) {
        for _ in 0..count {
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

    /// Highlights the newest dots after a poke. `place` says where a sample is drawn.
    pub fn draw_flash(&self, renderer: &mut Renderer3d, place: impl Fn(Vec3) -> Vec3) {
        if self.flash > 0 {
            let strength = f32::from(self.flash) / f32::from(FLASH_FRAMES);
            let color = colors::HOT.faded(strength);
            let newest = self.dots.iter().rev().take(BURST as usize);
            renderer.cloud(newest.map(|dot| (place(*dot), 1.2 + 1.6 * strength, color)));
        }
    }

    pub fn points(&self) -> Vec<Vec3> {
        self.dots.iter().copied().collect()
    }

    pub fn progress(&self) -> Progress {
        let samples = self.count.saturating_add(self.backlog).min(MAX_RESUMED);
        Progress { samples, ..Progress::default() }
    }

    /// The saved samples take the place of those that a scene starts with.
    pub fn resume(&mut self, progress: &Progress) {
        if progress.samples > 0 {
            self.backlog = progress.samples;
            self.pending = 0;
        }
    }
}

/// Takes up to `most` from `stock`, and returns how many it took.
fn draw_down(stock: &mut u32, most: u32) -> u32 {
    let taken = most.min(*stock);
    *stock -= taken;
    taken
}

impl StateHash for Sampler {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.random).add(&self.count).add(&self.backlog).add(&self.pending);
        hasher.add(&self.dots.back());
    }
}

/// Implements the methods of [`Experiment`](super::Experiment) that only involve the samples, for
/// a type that has a field `sampler` and a method `sample`.
macro_rules! impl_sampler_access {
    () => {
        fn update_paused(&mut self, _: super::Parameters) {
            let count = self.sampler.catch_up();
            self.sample(count);
        }

        fn poke_dots(&mut self, _: &crate::camera::Projection, _: wobble_core::Vec2) -> bool {
            self.sampler.poke();
            true
        }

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
