//! Camera animation: keyframes joined by a Catmull-Rom spline.

mod moves;

pub use moves::{MOVES, Move};

use crate::Camera;
use alloc::vec::Vec;
use wobble_contracts::hash_fields;
use wobble_core::math::{clamp, sanitize};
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

    pub(crate) fn new(seconds: f32, loops: bool, first: Keyframe) -> Self {
        Self { seconds, loops, keys: [first].into() }
    }

    /// The keyframes, sorted by time.
    pub fn keys(&self) -> &[Keyframe] {
        &self.keys
    }

    pub(crate) fn key_near(&self, when: f32) -> Option<usize> {
        self.keys.iter().position(|key| (key.when - when).abs() < Self::NEAR)
    }

    /// Adds a keyframe, or replaces the camera of one at that time. Returns false if the shot is
    /// full.
    pub(crate) fn set(&mut self, key: Keyframe) -> bool {
        match self.key_near(key.when) {
            Some(index) => self.keys[index].camera = key.camera,
            None if self.keys.len() == Self::MAX_KEYS => return false,
            None => self.keys.insert(self.keys.partition_point(|own| own.when < key.when), key),
        }
        true
    }

    pub(crate) fn remove(&mut self, when: f32) {
        if let Some(index) = self.key_near(when).filter(|_| self.keys.len() > 1) {
            self.keys.remove(index);
        }
    }

    /// The camera after a fraction of the shot. One that does not loop starts and ends at rest.
    pub fn camera_at(&self, when: f32) -> Camera {
        let keys = self.distinct_keys();
        let first = keys.partition_point(|key| key.when <= when) as i32 - 1;
        let [before, from, to, after] = [-1, 0, 1, 2].map(|step| self.knot(first + step));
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

    /// In a loop, a key at the very end is the first one over again.
    fn distinct_keys(&self) -> &[Keyframe] {
        match self.keys.as_slice() {
            [keys @ .., last] if self.loops && last.when - self.keys[0].when > 1.0 - Self::NEAR => {
                keys
            }
            keys => keys,
        }
    }

    /// The key at `index`, which may be before the first or after the last.
    fn knot(&self, index: i32) -> Knot {
        let keys = self.distinct_keys();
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
            when: when + laps,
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
