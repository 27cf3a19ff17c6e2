//! The point that a particle touches, on whatever kind of object.

use crate::math::Vec2;
use crate::solid::simd::Real;
use crate::solid::soft::{EdgePoint, SoftBody};
use crate::solid::state::BodyStates;
use crate::solid::twist::Twist;
use crate::storage::Slot;

#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    /// On something that cannot be pushed. It is at `start` when the tick starts.
    Fixed { start: Vec2, velocity: Vec2 },
    /// On a rigid body. It is at `start` when the body has no displacement.
    Rigid { start: Vec2, arm: Vec2, inverse_mass: [f32; 2], slot: Slot },
    /// On a soft body, by its place in the table of meshes.
    Soft { point: EdgePoint, mesh: u16 },
}

/// All that anchors can be on.
pub(super) struct Movers<'a> {
    pub states: BodyStates<'a>,
    pub meshes: &'a mut [SoftBody],
    /// From the start of the tick.
    pub time: f32,
}

impl Anchor {
    pub const UNUSED: Self = Self::Fixed { start: Vec2::ZERO, velocity: Vec2::ZERO };

    /// Its position and its velocity.
    #[inline(always)]
    pub fn motion(&self, movers: &Movers<'_>) -> [Vec2; 2] {
        match *self {
            Self::Fixed { start, velocity } => [start + velocity * movers.time, velocity],
            Self::Rigid { start, arm, slot, .. } => {
                let state = &movers.states[slot];
                [start + state.displacement.at(arm), state.velocity.at(arm)]
            }
            Self::Soft { ref point, mesh } => {
                let mesh = &movers.meshes[usize::from(mesh)];
                [point.interpolate(&mesh.nodes), point.interpolate(&mesh.velocities)]
            }
        }
    }

    /// What a unit impulse along a unit vector adds to its speed that way.
    #[inline(always)]
    pub fn response(&self, movers: &Movers<'_>, direction: Vec2) -> f32 {
        match *self {
            Self::Fixed { .. } => 0.0,
            Self::Rigid { arm, inverse_mass: [linear, angular], .. } => {
                let lever = arm.cross(direction).quantized();
                linear + angular * lever * lever
            }
            Self::Soft { ref point, mesh } => movers.meshes[usize::from(mesh)].response(point),
        }
    }

    #[inline(always)]
    pub fn apply_impulse(&self, movers: &mut Movers<'_>, impulse: Vec2) {
        match *self {
            Self::Fixed { .. } => {}
            Self::Rigid { arm, inverse_mass: [linear, angular], slot, .. } => {
                let change = Twist::new(impulse * linear, arm.cross(impulse) * angular);
                movers.states[slot].apply_once(change.quantized());
            }
            Self::Soft { ref point, mesh } => {
                movers.meshes[usize::from(mesh)].apply_impulse(point, impulse);
            }
        }
    }
}
