//! Gravity: downward, and between all pairs with Plummer's softening.

use crate::{Body, WorldParams, vec3};
use wobble_core::math::sqrt;

/// Computes each body's gravitational acceleration at its current position.
pub fn accelerate(bodies: &mut [Body], params: &WorldParams) {
    bodies.iter_mut().for_each(|body| body.acceleration = vec3(0.0, -params.gravity, 0.0));
    if params.attraction == 0.0 {
        return;
    }
    let softening = params.softening * params.softening;
    let mut rest = bodies;
    while let [body, others @ ..] = rest {
        let position = body.position;
        let mass = body.mass;
        let mut acceleration = body.acceleration;
        for other in others.iter_mut() {
            let apart = other.position - position;
            let squared = apart.length_squared() + softening;
            let field = apart * (params.attraction / (squared * sqrt(squared)));
            acceleration += field * other.mass;
            other.acceleration -= field * mass;
        }
        body.acceleration = acceleration;
        rest = others;
    }
}

/// The gravitational potential energy. Height is measured from the floor.
pub fn energy(bodies: &[Body], params: &WorldParams) -> f32 {
    let floor = params.bounds.map_or(0.0, |bounds| bounds.low.y);
    let free = bodies.iter().filter(|body| !body.is_fixed());
    let height: f32 = free.map(|body| body.mass * (body.position.y - floor)).sum();
    let mut nearness = 0.0;
    if params.attraction != 0.0 {
        let softening = params.softening * params.softening;
        for (index, body) in bodies.iter().enumerate() {
            let fraction = |other: &Body| {
                other.mass / sqrt((other.position - body.position).length_squared() + softening)
            };
            nearness += body.mass * bodies[..index].iter().map(fraction).sum::<f32>();
        }
    }
    height * params.gravity - nearness * params.attraction
}
