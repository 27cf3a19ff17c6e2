//! Gravity: downward, and between all pairs with Plummer's softening.

use crate::{Body, Laws, vec3};
use wobble_core::math::sqrt;

/// Sets each body's pull for where the bodies are now.
pub fn pull(bodies: &mut [Body], laws: &Laws) {
    bodies.iter_mut().for_each(|body| body.pull = vec3(0.0, -laws.gravity, 0.0));
    if laws.attraction == 0.0 {
        return;
    }
    let softening = laws.softening * laws.softening;
    let mut rest = bodies;
    while let [body, others @ ..] = rest {
        let position = body.position;
        let mass = body.mass;
        let mut pull = body.pull;
        for other in others.iter_mut() {
            let apart = other.position - position;
            let squared = apart.length_squared() + softening;
            let field = apart * (laws.attraction / (squared * sqrt(squared)));
            pull += field * other.mass;
            other.pull -= field * mass;
        }
        body.pull = pull;
        rest = others;
    }
}

/// The potential whose slope is that pull. Height counts from the floor.
pub fn energy(bodies: &[Body], laws: &Laws) -> f32 {
    let floor = laws.room.map_or(0.0, |room| room.low.y);
    let free = bodies.iter().filter(|body| !body.is_fixed());
    let height: f32 = free.map(|body| body.mass * (body.position.y - floor)).sum();
    let mut nearness = 0.0;
    if laws.attraction != 0.0 {
        let softening = laws.softening * laws.softening;
        for (index, body) in bodies.iter().enumerate() {
            let fraction = |other: &Body| {
                other.mass / sqrt((other.position - body.position).length_squared() + softening)
            };
            nearness += body.mass * bodies[..index].iter().map(fraction).sum::<f32>();
        }
    }
    height * laws.gravity - nearness * laws.attraction
}
