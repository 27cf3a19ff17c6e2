//! The stops of the scale, and what lies between them.

use wobble_core::math::{lerp, sanitize};

/// A named point of the scale. Its discriminant is its level.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    Molecules,
    Cells,
    Sand,
    Objects,
    Planets,
    Stars,
    Galaxy,
}

impl Stop {
    pub const ALL: [Self; 7] = [
        Self::Molecules,
        Self::Cells,
        Self::Sand,
        Self::Objects,
        Self::Planets,
        Self::Stars,
        Self::Galaxy,
    ];
}

pub const NAMES: [&str; 7] =
    ["molecules", "cells", "sand", "objects", "planets", "stars", "galaxy"];

/// The power of ten of a metre that the picture spans at each.
const POWERS: [f32; 7] = [-8.0, -4.0, -2.0, 0.0, 12.0, 17.0, 21.0];

/// How the world behaves at some point of the scale.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub power: f32,
    /// Half the bounding box's width and height.
    pub half_width: f32,
    pub half_height: f32,
    /// How far the camera has come from above to isometric, and a factor of its zoom.
    pub tilt: f32,
    pub zoom: f32,
    /// The radius of an average body.
    pub radius: f32,
    pub gravity: f32,
    pub restitution: f32,
    pub friction: f32,
    pub damping: f32,
    /// The thermal speed at which bodies are kept.
    pub thermal_speed: f32,
    /// How hard one body is tossed up now and then.
    pub toss: f32,
    /// How hard bodies are drawn to the vertical axis, to make a heap.
    pub funnel: f32,
    /// The blend toward space, where bodies attract each other and are steered onto orbits.
    pub space: f32,
    /// How far those orbits lean out of the plane.
    pub lean: f32,
}

impl Conditions {
    /// At `level`, from 0 for molecules to 6 for the galaxy.
    pub fn at(level: f32) -> Self {
        let below = (level as usize).min(NAMES.len() - 2);
        let fraction = sanitize(level - below as f32);
        let eased = fraction * fraction * (3.0 - 2.0 * fraction);
        let blend = |stops: [f32; 7]| sanitize(lerp(stops[below], stops[below + 1], eased));
        Self {
            power: lerp(POWERS[below], POWERS[below + 1], fraction),
            half_width: blend([70.0, 70.0, 70.0, 70.0, 170.0, 170.0, 170.0]),
            half_height: blend([5.2, 7.5, 26.0, 70.0, 170.0, 170.0, 170.0]),
            tilt: blend([0.0, 0.0, 0.8, 1.0, 1.0, 1.0, 1.0]),
            zoom: blend([1.35, 1.35, 1.2, 0.88, 1.05, 1.05, 1.15]),
            radius: blend([4.0, 5.6, 4.2, 8.0, 2.6, 2.0, 1.5]),
            gravity: blend([0.0, 0.0, 260.0, 260.0, 0.0, 0.0, 0.0]),
            restitution: blend([1.0, 0.1, 0.3, 0.6, 0.6, 0.6, 0.6]),
            friction: blend([0.0, 0.1, 0.6, 0.3, 0.0, 0.0, 0.0]),
            damping: blend([0.0, 0.5, 0.8, 0.1, 0.0, 0.0, 0.0]),
            thermal_speed: blend([60.0, 11.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
            toss: blend([0.0, 0.0, 170.0, 260.0, 0.0, 0.0, 0.0]),
            funnel: blend([0.0, 0.0, 2.2, 0.0, 0.0, 0.0, 0.0]),
            space: blend([0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0]),
            lean: blend([0.0, 0.0, 0.0, 0.0, 0.04, 1.0, 0.08]),
        }
    }
}
