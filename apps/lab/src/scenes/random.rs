//! Random distributions.

use core::f32::consts::TAU;
use wobble_core::math::{sin_cos, sqrt};
use wobble_kit::Random;
use wobble_lab_physics::{Vec3, snapped, vec3};

/// The unit vector with y equal to `height`, at `angle` about the vertical axis.
pub fn heading(height: f32, angle: f32) -> Vec3 {
    let (sin, cos) = sin_cos(angle);
    let out = sqrt(1.0 - height * height);
    vec3(out * cos, height, out * sin).snapped()
}

pub trait Distributions {
    fn angle(&mut self) -> f32;

    /// A uniformly distributed unit vector.
    fn direction(&mut self) -> Vec3;

    /// A sample of the gamma distribution with shape `count` and scale 1.
    fn gamma(&mut self, count: u8) -> f32;

    /// Two independent standard normal samples, by the Box-Muller method.
    fn normal_pair(&mut self) -> [f32; 2];
}

impl Distributions for Random {
    fn angle(&mut self) -> f32 {
        TAU * self.unit()
    }

    fn direction(&mut self) -> Vec3 {
        heading(self.between([-1.0, 1.0]), self.angle())
    }

    fn gamma(&mut self, count: u8) -> f32 {
        (0..count).map(|_| -libm::logf(1.0 - self.unit())).sum()
    }

    fn normal_pair(&mut self) -> [f32; 2] {
        let size = sqrt(2.0 * self.gamma(1).abs());
        let (sin, cos) = sin_cos(self.angle());
        [snapped(size * cos), snapped(size * sin)]
    }
}
