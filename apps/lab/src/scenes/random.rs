//! Draws from a seeded generator.

use core::f32::consts::TAU;
use wobble_core::math::{sin_cos, sqrt};
use wobble_kit::Random;
use wobble_lab_physics::{Vec3, snapped, vec3};

/// The direction whose y is `height`, at an angle round the upright.
pub fn heading(height: f32, angle: f32) -> Vec3 {
    let (sin, cos) = sin_cos(angle);
    let out = sqrt(1.0 - height * height);
    vec3(out * cos, height, out * sin).snapped()
}

pub trait Draws {
    fn angle(&mut self) -> f32;

    /// Any direction, all alike.
    fn direction(&mut self) -> Vec3;

    /// The sum of `count` waits that each take 1 on average: the density xᶜᵒᵘⁿᵗ⁻¹ e⁻ˣ.
    fn waits(&mut self, count: u8) -> f32;

    /// Two independent numbers from the standard bell curve, by Box and Muller's method.
    fn bell(&mut self) -> [f32; 2];
}

impl Draws for Random {
    fn angle(&mut self) -> f32 {
        TAU * self.unit()
    }

    fn direction(&mut self) -> Vec3 {
        heading(self.between([-1.0, 1.0]), self.angle())
    }

    fn waits(&mut self, count: u8) -> f32 {
        (0..count).map(|_| -libm::logf(1.0 - self.unit())).sum()
    }

    fn bell(&mut self) -> [f32; 2] {
        let size = sqrt(2.0 * self.waits(1).abs());
        let (sin, cos) = sin_cos(self.angle());
        [snapped(size * cos), snapped(size * sin)]
    }
}
