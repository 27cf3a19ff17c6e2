use crate::Body;
use wobble_contracts::hash_fields;

/// The air's drag along a face, as a fraction of its push across it.
const SKIN_FRICTION: f32 = 0.006;

/// A flat sheet between three bodies, which catches the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// The bodies, by their place in the world.
    pub corners: [u16; 3],
}
hash_fields!(Face { corners });

impl Face {
    /// Slows each corner as a third of a flat plate: by its speed times its speed across the plate.
    /// That is drag when it falls flat, and mostly lift when it slices.
    pub(crate) fn catch(&self, bodies: &mut [Body], air: f32, seconds: f32) {
        let [a, b, c] = self.corners.map(|corner| bodies[usize::from(corner)].position);
        let (normal, twice_area) = (b - a).cross(c - a).snapped().split();
        for corner in self.corners {
            let body = &mut bodies[usize::from(corner)];
            let velocity = body.velocity.snapped();
            let rate = air * twice_area / 6.0 * velocity.length() * body.inverse_mass * seconds;
            // Thick air stops a corner, and never throws it back.
            let fraction = rate / (1.0 + rate);
            let across = normal * velocity.dot(normal);
            body.velocity -= across.toward(velocity, SKIN_FRICTION).snapped() * fraction;
        }
    }
}
