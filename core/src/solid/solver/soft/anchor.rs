//! The point that a particle touches, on whatever kind of object.

use crate::math::{Rotation, Vec2};
use crate::solid::simd::Real;
use crate::solid::soft::{EdgePoint, SoftBody};
use crate::solid::state::BodyStates;
use crate::solid::twist::Twist;
use crate::storage::Slot;

#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    /// On something that cannot be pushed. It is at `start` when the tick starts.
    Fixed { start: Vec2, velocity: Vec2 },
    /// On a rigid body. It is at `start` when the body has no displacement, and `arm` is
    /// from its centre when its displacement has the angle `turn`.
    Rigid { start: Vec2, arm: Vec2, turn: f32, inverse_mass: [f32; 2], slot: Slot },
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

    /// Tells apart the bodies that can be pushed.
    pub fn holder(&self) -> Option<(bool, usize)> {
        match *self {
            Self::Fixed { .. } => None,
            Self::Rigid { slot, .. } => Some((false, slot.index())),
            Self::Soft { mesh, .. } => Some((true, mesh.into())),
        }
    }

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

    /// Its position, and a normal that turns with it. Unlike [`motion`](Self::motion), this is exact
    /// for any turn.
    #[inline(always)]
    pub fn turned_plane(&self, movers: &Movers<'_>, normal: Vec2) -> [Vec2; 2] {
        /// Less of a turn than this is as good as straight, in radians.
        const SMALL_TURN: f32 = 0.02;
        let [position, _] = self.motion(movers);
        if let Self::Rigid { arm, turn, slot, .. } = *self
            && let turn = movers.states[slot].displacement.angular - turn
            && turn.abs() > SMALL_TURN
        {
            let rotation = Rotation::new(turn);
            return [
                position - arm - arm.perpendicular() * turn + rotation.apply(arm),
                rotation.apply(normal),
            ];
        }
        [position, normal]
    }

    /// The body that it is on, if that can be pushed.
    pub fn slot(&self, meshes: &[SoftBody]) -> Option<Slot> {
        match *self {
            Self::Fixed { .. } => None,
            Self::Rigid { slot, .. } => Some(slot),
            Self::Soft { mesh, .. } => Some(meshes[usize::from(mesh)].body),
        }
    }

    pub fn mesh(&self) -> Option<u16> {
        if let Self::Soft { mesh, .. } = *self { Some(mesh) } else { None }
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

    /// Applies an impulse that is spread over the body, and so neither turns nor dents it.
    pub fn apply_to_whole(&self, movers: &mut Movers<'_>, impulse: Vec2) {
        let change = |inverse_mass: f32| Twist::new(impulse * inverse_mass, 0.0).quantized();
        match *self {
            Self::Fixed { .. } => {}
            Self::Rigid { inverse_mass, slot, .. } => {
                movers.states[slot].apply_once(change(inverse_mass[0]));
            }
            Self::Soft { mesh, .. } => {
                let mesh = &mut movers.meshes[usize::from(mesh)];
                mesh.add_motion(mesh.all(), Vec2::ZERO, change(mesh.inverse_mass));
            }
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
