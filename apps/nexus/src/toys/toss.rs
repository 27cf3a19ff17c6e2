//! The arcs that toys leave the pocket on.

use crate::pocket::{HALF_WIDTH, MOUTH};
use crate::shelf;
use crate::world::{FLOOR, GRAVITY};
use wobble_core::math::{lerp, max, sqrt};
use wobble_core::{Vec2, vec2};
use wobble_kit::Random;

/// From the mouth up to the top of the bottom screen, in px.
const HEADROOM: f32 = 137.0;
/// From the pocket to the farthest that a toy is aimed, and to the nearest that its edge is.
const FLOOR_REACH: [f32; 2] = [69.0, 150.0];
/// How wide of the rim or the shelf a toy's edge is aimed, in px.
const CLEARANCE: f32 = 12.0;

#[derive(Clone, Copy, Debug)]
pub enum Arc {
    /// Stays on the bottom screen.
    Low,
    /// Goes up into the top screen.
    High,
    /// Goes round the shelf and off the wall, into the letters.
    Bank,
}

impl Arc {
    pub fn pick(random: &mut Random) -> Self {
        match random.index(10) {
            0 => Self::High,
            1 | 2 => Self::Bank,
            _ => Self::Low,
        }
    }

    /// The velocity for a toy that starts at `from`. The sign of `aim` is its side, and its size,
    /// up to 1, is how far out it should land.
    pub fn velocity(self, random: &mut Random, from: Vec2, radius: f32, aim: f32) -> Vec2 {
        let side = if aim < 0.0 { -1.0 } else { 1.0 };
        let rise = match self {
            Self::Low => random.between([0.55, 0.95]) * (HEADROOM - 0.8 * radius),
            Self::High => random.between([260.0, 440.0]),
            Self::Bank => random.between([440.0, 560.0]),
        };
        let climb = fall_time(rise);
        // From the top of the arc to a height, or back.
        let time_to = |y: f32| fall_time(y - (from.y - rise));
        let speed_to = |reach: f32, time: f32| (reach - side * (from.x - MOUTH.x)) / time;

        let across = if let Self::Bank = self {
            let underside = shelf::TOP + shelf::SIZE.y;
            speed_to(shelf::SIZE.x / 2.0 + radius + CLEARANCE, climb - time_to(underside))
        } else {
            let reach = lerp(FLOOR_REACH[0] + radius, 0.86 * (FLOOR_REACH[1] - radius), aim.abs());
            let to_floor = speed_to(reach, climb + time_to(FLOOR - radius));
            max(
                to_floor,
                speed_to(HALF_WIDTH + radius + CLEARANCE, climb + time_to(MOUTH.y - radius)),
            )
        };
        vec2(side * across, -GRAVITY * climb)
    }
}

/// The velocity that takes a toy from just over the mouth to beyond the nearer rim.
pub fn spat_out(random: &mut Random, from: Vec2, radius: f32) -> Vec2 {
    let side = if from.x < MOUTH.x { -1.0 } else { 1.0 };
    let up = random.between([406.0, 499.0]);
    let to_clear = HALF_WIDTH + radius + CLEARANCE - (from.x - MOUTH.x).abs();
    vec2(side * max(random.between([104.0, 186.0]), to_clear / (2.0 * up / GRAVITY)), -up)
}

fn fall_time(height: f32) -> f32 {
    sqrt(2.0 * max(height, 0.0) / GRAVITY)
}
