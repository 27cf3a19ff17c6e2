//! Where a joint is now.

use crate::math::{Rotation, Vec2, sanitize};
use crate::solid::joint::{Frame, JointGeometry};
use crate::solid::twist::Twist;
use crate::{BodyId, Joint, JointId, JointKind, Physics, Result};

impl Physics {
    /// Where a joint's two points are now, in the world.
    pub fn joint_ends(&self, id: JointId) -> Result<[Vec2; 2]> {
        let joint = self.joint(id)?;
        let (a, b) = joint.bodies();
        let def = joint.def();
        let on = |id, point| {
            #[cfg(feature = "soft")]
            if let Ok(mesh) = self.soft_body(id) {
                return Ok(mesh.deform(point));
            }
            let body = self.body(id)?;
            Ok((body.position + Rotation::new(body.angle).apply(point)).sanitized())
        };
        Ok([on(a, def.point_a)?, b.map_or(Ok(def.point_b), |b| on(b, def.point_b))?])
    }

    /// How far a slider or a wheel has moved along its axis, in px. It is zero for other joints.
    pub fn joint_translation(&self, id: JointId) -> Result<f32> {
        let joint = self.joint(id)?;
        let has_axis = matches!(joint.kind(), JointKind::Slider | JointKind::Wheel);
        if has_axis { self.joint_extension(joint, 0.0) } else { Ok(0.0) }
    }

    /// See [`JointGeometry::extension`]. The bodies are taken where they were `lag` seconds ago.
    pub(super) fn joint_extension(&self, joint: &Joint, lag: f32) -> Result<f32> {
        let frame = |id: BodyId| {
            let body = self.body(id)?;
            let displacement = Twist::new(body.velocity, body.spin) * -lag;
            Ok(Frame {
                reference: body.mass_pose(),
                displacement,
                velocity: Twist::ZERO,
                rotation: Rotation::new(body.angle + displacement.angular),
                local_centre: body.local_centre(),
            })
        };
        let (a, b) = joint.bodies();
        let frames = [&frame(a)?, &b.map_or(Ok(Frame::WORLD), frame)?];
        Ok(sanitize(JointGeometry::new(joint, frames).extension()))
    }
}
