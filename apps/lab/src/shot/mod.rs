//! Camera animation: keyframes joined by a Catmull-Rom spline.

mod moves;

pub use moves::{MOVES, Move};

use crate::Camera;
use alloc::vec::Vec;
use wobble_contracts::hash_fields;
use wobble_core::math::{clamp, min, sanitize};
use wobble_lab_physics::vec3;

/// A camera animation. It always has at least one keyframe.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    /// The duration, in seconds.
    pub seconds: f32,
    /// Whether it goes on from its last key into its first, with no seam.
    pub loops: bool,
    keys: Vec<Keyframe>,
}
hash_fields!(Shot { seconds, loops, keys });

/// A keyframe: the camera at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe {
    /// The time, as a fraction of the shot.
    pub when: f32,
    /// The camera at that time.
    pub camera: Camera,
}
hash_fields!(Keyframe { when, camera });

impl Shot {
    pub(crate) const MAX_KEYS: usize = 16;
    pub(crate) const SECONDS: [f32; 2] = [1.0, 60.0];
    pub(crate) const DEFAULT_SECONDS: f32 = 8.0;
    /// Keys nearer than this fraction of the shot are the same key.
    const NEAR: f32 = 0.02;
    /// A loop needs about this fraction of the shot to get from its last key back to its first.
    const MIN_RETURN: f32 = 0.1;

    pub(crate) fn new(seconds: f32, loops: bool, first: Keyframe) -> Self {
        Self { seconds, loops, keys: [first].into() }
    }

    /// The keyframes, sorted by time.
    pub fn keys(&self) -> &[Keyframe] {
        &self.keys
    }

    pub(crate) fn key_near(&self, when: f32) -> Option<usize> {
        let distance = |index: &usize| (self.keys[*index].when - when).abs();
        let near = (0..self.keys.len()).filter(|index| distance(index) < Self::NEAR);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether a key can be set at this time.
    pub(crate) fn has_room_at(&self, when: f32) -> bool {
        self.keys.len() < Self::MAX_KEYS || self.key_near(when).is_some()
    }

    /// Adds a keyframe, or replaces the camera of one at that time. There must be room for it.
    pub(crate) fn set(&mut self, key: Keyframe) {
        match self.key_near(key.when) {
            Some(index) => self.keys[index].camera = key.camera,
            None => self.keys.insert(self.keys.partition_point(|own| own.when < key.when), key),
        }
    }

    pub(crate) fn remove(&mut self, when: f32) {
        if let Some(index) = self.key_near(when).filter(|_| self.keys.len() > 1) {
            self.keys.remove(index);
        }
    }

    /// The time at which the shot ends or repeats, on the scale of [`Keyframe::when`].
    ///
    /// It is 1, unless the keys of a loop leave no time to return to the first. The return then
    /// takes as long as the mean move between keys.
    pub fn period(&self) -> f32 {
        let [first, .., last] = self.distinct_keys() else { return 1.0 };
        let extent = last.when - first.when;
        let spacing = extent / (self.distinct_keys().len() - 1) as f32;
        let is_cramped = 1.0 - extent < min(Self::MIN_RETURN, spacing / 2.0);
        if self.loops && is_cramped { extent + spacing } else { 1.0 }
    }

    /// The camera at a time from 0 to the [period](Self::period). A shot that does not loop starts
    /// and ends at rest.
    pub fn camera_at(&self, when: f32) -> Camera {
        let keys = self.distinct_keys();
        let period = self.period();
        let first = keys.partition_point(|key| key.when <= when) as i32 - 1;
        let [before, from, to, after] =
            [-1, 0, 1, 2].map(|step| self.knot(keys, period, first + step));
        let span = to.when - from.when;
        if span <= 0.0 {
            return camera_of(from.values);
        }
        let t = sanitize(clamp((when - from.when) / span, 0.0, 1.0));
        camera_of(core::array::from_fn(|part| {
            let slope = |early: Knot, middle: f32, late: Knot| {
                let is_end = early.when == middle || late.when == middle;
                if is_end {
                    0.0
                } else {
                    (late.values[part] - early.values[part]) / (late.when - early.when) * span
                }
            };
            let leaving = slope(before, from.when, to);
            let arriving = slope(from, to.when, after);
            let rise = to.values[part] - from.values[part];
            let cubic = leaving + arriving - 2.0 * rise;
            from.values[part] + t * (leaving + t * (rise - leaving - cubic + t * cubic))
        }))
    }

    /// In a loop, a key at the very end that has the first one's view is that key over again.
    fn distinct_keys(&self) -> &[Keyframe] {
        let first = &self.keys[0];
        let repeats_first = |last: &Keyframe| {
            last.when - first.when > 1.0 - Self::NEAR && last.camera.looks_like(&first.camera)
        };
        match self.keys.as_slice() {
            [keys @ .., last] if self.loops && repeats_first(last) => keys,
            keys => keys,
        }
    }

    /// The distinct key at `index`, which may be before the first or after the last.
    fn knot(&self, keys: &[Keyframe], period: f32, index: i32) -> Knot {
        let count = keys.len() as i32;
        let (laps, index) = match self.loops {
            true => (index.div_euclid(count) as f32, index.rem_euclid(count)),
            false => (0.0, index.clamp(0, count - 1)),
        };
        // A loop closes by the shortest rotation from its last keyframe, so it keeps its whole
        // turns.
        let swept = self.keys[self.keys.len() - 1].camera.yaw - keys[0].camera.yaw;
        let lap = 360.0 * libm::roundf(swept / 360.0);
        let Keyframe { when, camera: Camera { yaw, pitch, zoom, target } } = keys[index as usize];
        Knot {
            when: when + laps * period,
            values: [yaw + laps * lap, pitch, zoom, target.x, target.y, target.z],
        }
    }
}

/// A control point of the spline: a time, and a camera's fields as numbers.
#[derive(Clone, Copy)]
struct Knot {
    when: f32,
    values: [f32; 6],
}

fn camera_of([yaw, pitch, zoom, x, y, z]: [f32; 6]) -> Camera {
    Camera { yaw, pitch, zoom, target: vec3(x, y, z) }.turned(0.0, 0.0)
}
