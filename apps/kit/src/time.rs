//! Timers, tweens and cycles. They count whole frames, so none drifts or decays.

use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{FRAME_RATE, hash_fields};

/// The whole number of frames nearest to a time.
pub const fn frames(seconds: f32) -> u32 {
    (seconds * FRAME_RATE as f32 + 0.5) as u32
}

/// Oscillates between −1 and 1 every `period` frames. It is within 0.002 of a sine, and cheaper.
#[inline]
pub fn oscillate(frame: u32, period: u32) -> f32 {
    /// How much of the parabola's square brings it closest to a sine.
    const CORRECTION: f32 = 0.225;
    let phase = 1.0 - (frame % period) as f32 * (2.0 / period as f32);
    let parabola = 4.0 * phase * (1.0 - phase.abs());
    parabola + CORRECTION * (parabola * parabola.abs() - parabola)
}

/// A countdown in whole frames. The default timer is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    frames_left: u32,
}
hash_fields!(Timer { frames_left });

impl Timer {
    /// A timer that runs for `seconds`, and at least one frame.
    pub fn new(seconds: f32) -> Self {
        Self { frames_left: frames(seconds).max(1) }
    }

    /// Advances one frame. True on the one frame in which it runs out.
    pub fn step(&mut self) -> bool {
        let runs_out = self.frames_left == 1;
        self.frames_left = self.frames_left.saturating_sub(1);
        runs_out
    }

    /// Whether it has yet to run out.
    pub fn is_running(&self) -> bool {
        self.frames_left > 0
    }
}

/// The easing curve of a [`Tween`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// Starts and ends gently.
    #[default]
    Smooth,
    /// Starts quickly and slows down.
    Out,
    /// Starts quickly, overshoots by a tenth and comes back.
    Back,
}

impl Ease {
    /// Maps the elapsed fraction of the time to the fraction of the distance.
    fn progress(self, t: f32) -> f32 {
        const OVERSHOOT: f32 = 1.7;
        let left = 1.0 - t;
        match self {
            Self::Smooth => t * t * (3.0 - 2.0 * t),
            Self::Out => 1.0 - left * left * left,
            Self::Back => 1.0 + left * left * (OVERSHOOT - (OVERSHOOT + 1.0) * left),
        }
    }
}

impl StateHash for Ease {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(*self as u32);
    }
}

/// A number that animates toward a target and reaches it exactly. The default rests at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tween {
    from: f32,
    target: f32,
    ease: Ease,
    duration: u32,
    timer: Timer,
}
hash_fields!(Tween { from, target, ease, duration, timer });

impl Tween {
    /// Smaller values snap to zero, so that a tween that is retargeted often never becomes
    /// subnormal.
    const NEGLIGIBLE: f32 = 1e-4;

    /// A tween at rest.
    pub fn at(value: f32) -> Self {
        Self { target: value, ..Self::default() }
    }

    /// Starts animating from the current value to `target`, unless that is already the target.
    pub fn animate_to(&mut self, target: f32, seconds: f32, ease: Ease) {
        if target != self.target {
            let value = self.value();
            let timer = Timer::new(seconds);
            let from = if value.abs() < Self::NEGLIGIBLE { 0.0 } else { value };
            *self = Self { from, target, ease, duration: timer.frames_left, timer };
        }
    }

    /// Advances one frame. True on the one frame in which it arrives.
    pub fn step(&mut self) -> bool {
        self.timer.step()
    }

    /// The current value.
    pub fn value(&self) -> f32 {
        if !self.timer.is_running() {
            return self.target;
        }
        let t = 1.0 - self.timer.frames_left as f32 / self.duration as f32;
        self.from + (self.target - self.from) * self.ease.progress(t)
    }
}

// Aliases for programs written against release 0.1.0.
#[doc(hidden)]
pub use self::oscillate as swing;
