use crate::{Body, BodyId};
use wobble_contracts::hash_fields;

/// The air resistance along a face, as a fraction of the resistance along its normal.
const SKIN_FRICTION: f32 = 0.006;

/// A flat triangle between three bodies, on which air resistance acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// The bodies that it connects.
    pub corners: [BodyId; 3],
}
hash_fields!(Face { corners });

impl Face {
    /// Applies air resistance to each corner as a third of a flat plate. The force is proportional
    /// to its speed times its speed along the normal, which is drag when it falls flat and mostly
    /// lift when it glides.
    pub(crate) fn apply_air(&self, bodies: &mut [Body], air: f32, seconds: f32) {
        let [a, b, c] = self.corners.map(|corner| bodies[corner.index()].position);
        let (normal, twice_area) = (b - a).cross(c - a).snapped().split();
        for corner in self.corners {
            let body = &mut bodies[corner.index()];
            let velocity = body.velocity.snapped();
            let rate = air * twice_area / 6.0 * velocity.length() * body.inverse_mass * seconds;
            // This implicit form can stop a corner, but never reverse it.
            let fraction = rate / (1.0 + rate);
            let across = normal * velocity.dot(normal);
            body.velocity -= across.lerp(velocity, SKIN_FRICTION).snapped() * fraction;
        }
    }
}
