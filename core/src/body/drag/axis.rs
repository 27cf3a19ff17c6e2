//! A drag and a glide along one axis. Positions here are offsets from the body's home.

use super::DragRules;
use crate::Spring;
use crate::math::{LARGEST, clamp, max, min, sanitize, sqrt};
use crate::snapshot::{UNIT, state};

/// A glide that is slower than this, in px/s, lets the spring hold it where it would have stopped.
const SETTLING_SPEED: f32 = 4.0;
/// A slow body that is this near its target, in px, steps exactly on to it.
const ARRIVAL_DISTANCE: f32 = 0.02;
/// It must be slower than this to do so, in px/s.
const ARRIVAL_SPEED: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axis {
    /// The least and the greatest offset.
    pub range: [f32; 2],
    /// Where the spring pulls. Without a target, only friction acts.
    pub target: Option<f32>,
    /// The spring runs at this share of its natural frequency.
    pub frequency_scale: f32,
}
state!(Axis { range, target, frequency_scale in UNIT });

impl Axis {
    pub const UNBOUNDED: [f32; 2] = [-LARGEST, LARGEST];
    pub const AT_HOME: Self =
        Self { range: Self::UNBOUNDED, target: Some(0.0), frequency_scale: 1.0 };

    pub fn clamp(&self, offset: f32) -> f32 {
        clamp(offset, self.range[0], self.range[1])
    }

    /// Where a pointer that asks for `wanted` holds the body. The range is widened to include
    /// `offset_at_grab`, so that grabbing the body past its bounds does not move it.
    pub fn rubber_band(&self, wanted: f32, offset_at_grab: f32, rules: &DragRules) -> f32 {
        let inside =
            clamp(wanted, min(self.range[0], offset_at_grab), max(self.range[1], offset_at_grab));
        let excess = (wanted - inside) * min(rules.elastic, 1.0);
        inside + sanitize(excess) / (1.0 + excess.abs() / rules.overscroll)
    }

    /// Heads for a snap point that a fling at `speed` has chosen.
    ///
    /// The full spring would hurry a long fling along. At a frequency of twice the speed over the
    /// distance, a critically damped spring starts with no acceleration, so it is slowed to that.
    pub fn snap_to(&mut self, target: f32, offset: f32, speed: f32, rules: &DragRules) {
        let distance = target - offset;
        let frequency = sqrt(rules.spring.stiffness);
        self.target = Some(sanitize(target));
        self.frequency_scale = 1.0;
        if distance.abs() > ARRIVAL_DISTANCE {
            let matched = 2.0 * speed / distance;
            let slowest = 2.0 * rules.friction;
            // A fling that would stop less than half way needs the spring's help.
            if matched >= rules.friction && frequency > max(matched, slowest) {
                self.frequency_scale = sanitize(max(matched, slowest) / frequency);
            }
        }
    }

    /// The speed after `h` seconds of gliding.
    pub fn next_speed(&mut self, offset: f32, speed: f32, rules: &DragRules, h: f32) -> f32 {
        let [low, high] = self.range;
        if self.target.is_none() {
            let stop = offset + speed / rules.friction;
            if max(offset, stop) < low || min(offset, stop) > high || speed.abs() < SETTLING_SPEED {
                self.target = Some(sanitize(self.clamp(stop)));
                self.frequency_scale = 1.0;
            }
        }
        let speed = match self.target {
            // This implicit step travels exactly the speed over the friction, whatever `h` is.
            None => speed / (1.0 + rules.friction * h),
            Some(target) => self.pull(self.clamp(target) - offset, speed, rules.spring, h),
        };
        if rules.elastic > 0.0 {
            return speed;
        }
        clamp(speed, min(low - offset, 0.0) / h, max(high - offset, 0.0) / h)
    }

    fn pull(&self, error: f32, speed: f32, spring: Spring, h: f32) -> f32 {
        let error = sanitize(error);
        if error.abs() < ARRIVAL_DISTANCE && speed.abs() < ARRIVAL_SPEED {
            return clamp(error / h, -ARRIVAL_SPEED / 2.0, ARRIVAL_SPEED / 2.0);
        }
        let scale = self.frequency_scale;
        Spring::new(spring.stiffness * scale * scale, spring.damping * scale)
            .next_speed(error, speed, h)
    }
}
