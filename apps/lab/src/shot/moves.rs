use super::{Keyframe, Shot};
use crate::Camera;
use wobble_core::math::{radians, sin_cos};
use wobble_lab_physics::vec3;

/// A preset shot, relative to the current camera.
#[derive(Debug)]
pub struct Move {
    /// What settings and buttons call it.
    pub word: &'static str,
    loops: bool,
    /// Evenly spaced keyframes: a yaw offset, a pitch offset, a zoom factor and a step to the right
    /// in px.
    keys: &'static [[f32; 4]],
}

/// Every preset shot. The first three loop.
#[rustfmt::skip]
pub static MOVES: [Move; 8] = [
    Move { word: "turntable", loops: true, keys: &[
        [0.0, 0.0, 1.0, 0.0], [90.0, 0.0, 1.0, 0.0], [180.0, 0.0, 1.0, 0.0], [270.0, 0.0, 1.0, 0.0],
    ] },
    Move { word: "sway", loops: true, keys: &[
        [0.0, 0.0, 1.0, 0.0], [28.0, 0.0, 1.05, 0.0], [0.0, 0.0, 1.0, 0.0], [-28.0, 0.0, 1.05, 0.0],
    ] },
    Move { word: "eight", loops: true, keys: &[
        [0.0, 0.0, 1.0, 0.0], [28.0, 14.0, 1.0, 0.0], [40.0, 0.0, 1.0, 0.0], [28.0, -14.0, 1.0, 0.0],
        [0.0, 0.0, 1.0, 0.0], [-28.0, 14.0, 1.0, 0.0], [-40.0, 0.0, 1.0, 0.0], [-28.0, -14.0, 1.0, 0.0],
    ] },
    Move { word: "push", loops: false, keys: &[[-15.0, 6.0, 0.7, 0.0], [15.0, -6.0, 1.8, 0.0]] },
    Move { word: "reveal", loops: false, keys: &[[-60.0, -20.0, 2.8, 0.0], [0.0, 0.0, 1.0, 0.0]] },
    Move { word: "crane", loops: false, keys: &[
        [-20.0, -25.0, 1.2, 0.0], [0.0, 10.0, 1.0, 0.0], [20.0, 50.0, 1.0, 0.0],
    ] },
    Move { word: "flyby", loops: false, keys: &[
        [-50.0, 0.0, 0.9, -110.0], [0.0, -14.0, 1.7, 0.0], [50.0, 0.0, 0.9, 110.0],
    ] },
    Move { word: "spiral", loops: false, keys: &[
        [0.0, 50.0, 0.7, 0.0], [180.0, 20.0, 1.0, 0.0], [360.0, -8.0, 1.4, 0.0],
    ] },
];

impl Move {
    /// Builds the shot relative to `camera`.
    pub fn shot(&self, camera: Camera, seconds: f32) -> Shot {
        let spans = (self.keys.len() - usize::from(!self.loops)) as f32;
        let (sin, cos) = sin_cos(radians(camera.yaw % 360.0));
        let key = |(index, &[yaw, pitch, zoom, step]): (usize, &[f32; 4])| {
            let target = camera.target + vec3(cos, 0.0, -sin) * step;
            let camera = Camera { target, ..camera.zoomed(zoom) }.turned(yaw, pitch);
            Keyframe { when: index as f32 / spans, camera }
        };
        Shot { seconds, loops: self.loops, keys: self.keys.iter().enumerate().map(key).collect() }
    }
}
