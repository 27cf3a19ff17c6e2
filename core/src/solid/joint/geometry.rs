//! What each row of a joint measures, at one pose of its bodies.

use super::{JOINT_SLOP, Joint};
use crate::JointKind;
use crate::convex::Separation;
use crate::math::{Rotation, Vec2, max, vec2};
use crate::solid::simd::Real;
use crate::solid::twist::Twist;

/// Where one of a joint's bodies is, and how it moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Its centre of mass and its angle are this plus the displacement. They are apart so that a
    /// small displacement is not rounded off far from the origin.
    pub reference: Twist,
    pub displacement: Twist,
    pub velocity: Twist,
    pub rotation: Rotation,
    /// Its centre of mass, in its own frame.
    pub local_centre: Vec2,
}

impl Frame {
    pub const ZERO: Self = Self {
        reference: Twist::ZERO,
        displacement: Twist::ZERO,
        velocity: Twist::ZERO,
        rotation: Rotation { sin: 0.0, cos: 0.0 },
        local_centre: Vec2::ZERO,
    };
    pub const WORLD: Self = Self { rotation: Rotation::IDENTITY, ..Self::ZERO };
}

/// A length or an angle, and its derivatives.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowGeometry {
    pub position: f32,
    /// Its speed is `direction · (v₁ − v₂) + levers[0] ω₁ − levers[1] ω₂`.
    pub direction: Vec2,
    pub levers: [f32; 2],
    /// Its acceleration for each unit of each body's squared spin, which comes of moving on arcs.
    pub centripetal: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct JointGeometry {
    /// Two lengths and then the relative angle. A distance joint's lengths are along and across its
    /// line. A slider's or a wheel's are along and across its axis. Any other's are x and y.
    pub(super) rows: [RowGeometry; 3],
    /// From each centre of mass to the joint's point.
    pub arms: [Vec2; 2],
    /// Between the points of a distance joint, and otherwise zero.
    pub inverse_distance: f32,
}

impl JointGeometry {
    #[inline(always)]
    pub fn new(joint: &Joint, [a, b]: [&Frame; 2]) -> Self {
        let def = &joint.def;
        let arm = |frame: &Frame, point: Vec2| {
            let arm = frame.rotation.apply(point - frame.local_centre);
            vec2(arm.x.quantized(), arm.y.quantized())
        };
        let arms = [arm(a, def.point_a), arm(b, def.point_b)];
        let relative = (a.reference - b.reference) + (a.displacement - b.displacement);
        let offset = (relative.linear() - arms[1]) + arms[0];
        let offset = vec2(offset.x.quantized(), offset.y.quantized());
        let along = |direction: Vec2| RowGeometry {
            position: offset.dot(direction),
            direction,
            levers: [arms[0].cross(direction), arms[1].cross(direction)],
            centripetal: [-arms[0].dot(direction), arms[1].dot(direction)],
        };
        let mut inverse_distance = 0.0;
        let [first, second] = if joint.is_distance() {
            let Separation { distance, normal } = Separation::from_circle(offset, 0.0, || Vec2::UP);
            inverse_distance = 1.0 / max(distance, JOINT_SLOP);
            let mut length = along(normal);
            length.position = distance - joint.length();
            [
                length,
                RowGeometry {
                    position: 0.0,
                    centripetal: [0.0; 2],
                    ..along(normal.perpendicular())
                },
            ]
        } else if matches!(def.kind, JointKind::Slider | JointKind::Wheel) {
            let axis = b.rotation.apply(def.axis).sanitized();
            [axis, axis.perpendicular()].map(|direction| {
                // The direction turns with the second body.
                let mut row = along(direction);
                row.levers[1] += offset.cross(direction);
                row.centripetal[1] += row.position;
                row
            })
        } else {
            [along(vec2(1.0, 0.0)), along(vec2(0.0, 1.0))]
        };
        let position = relative.angular - joint.reference_angle;
        let angle = RowGeometry { position, levers: [1.0; 2], ..RowGeometry::default() };
        Self { rows: [first, second, angle], arms, inverse_distance }
    }

    /// How far the first point is along the axis of a slider or a wheel, or past a spring's length.
    pub fn extension(&self) -> f32 {
        self.rows[0].position
    }
}
