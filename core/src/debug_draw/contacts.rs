//! Where shapes touch in a world of the contract's solver, which keeps no contacts of its own.
//! Two convex shapes touch where a round corner of one is near the other.

use super::{Frame, corner_centres, placed_shape};
use crate::body::Motion;
use crate::convex::{Convex, RoundedBox, Separation};
use crate::geometry::ALL_PARTS;
use crate::math::{Bounds, Vec2, max, vec2};
use crate::{Body, BodyId, Physics, Shape, WorldId};

/// Shapes this near, in px, count as touching. The solver leaves a resting body about this loose.
const TOUCHING_DISTANCE: f32 = 0.5;

/// Calls `found` with a body, a point where it touches something, and the normal toward it.
pub(super) fn find(physics: &Physics, world: WorldId, found: &mut dyn FnMut(BodyId, Vec2, Vec2)) {
    let bodies = || physics.bodies(world).filter(|(_, body)| can_collide(body));
    for (index, (id, body)) in bodies().enumerate() {
        let own = Piece::of(body);
        let area = own.bounds();
        let mut test = |other: Piece| collide(&own, &other, |at, normal| found(id, at, normal));
        for (_, other) in bodies().take(index) {
            // This bounds the posed shape without the trigonometry of posing it.
            let centre = other.position + other.last_offset.unwrap_or(Vec2::ZERO);
            let scale = other.pose().scale;
            let reach = max(scale.x.abs(), scale.y.abs()) * other.shape.bounding_radius();
            if body.filter.touches(other.filter) && area.overlaps(&Bounds::square(centre, reach)) {
                test(Piece::of(other));
            }
        }
        for (other, collider) in physics.colliders(world) {
            if body.filter.touches(collider.filter()) && body.ghost != Some(other) {
                collider.outline.for_each_part(ALL_PARTS, &area, |_, convex| {
                    test(Piece { frame: Frame::WORLD, convex });
                });
            }
        }
    }
}

fn can_collide(body: &Body) -> bool {
    match &body.motion {
        _ if body.shape == Shape::None => false,
        Motion::Parked => false,
        Motion::Flying(flight) => flight.is_solid(),
        _ => true,
    }
}

fn collide(own: &Piece, other: &Piece, mut found: impl FnMut(Vec2, Vec2)) {
    // A circle has one contact at most, and its own centre finds it.
    let sides = [(own, other, 1.0), (other, own, -1.0)];
    let circle = sides.iter().position(|(piece, ..)| piece.corners().0.len() == 1);
    for &(piece, obstacle, sign) in circle.map_or(&sides[..], |index| &sides[index..=index]) {
        let (corners, radius) = piece.corners();
        for corner in corners {
            let Separation { distance, normal } = obstacle.separation(corner);
            if distance < radius + TOUCHING_DISTANCE {
                found(corner - normal * distance, separating_axis(own, other, normal * sign));
            }
        }
    }
}

/// The direction that parts `own` from `other` soonest: `nearest`, or the normal of a side. Where
/// two corners meet, the nearest side need not be the one that touches.
fn separating_axis(own: &Piece, other: &Piece, nearest: Vec2) -> Vec2 {
    let overlap = |axis: Vec2| other.support(axis) + own.support(-axis);
    let right = own.frame.rotation.apply(vec2(1.0, 0.0));
    let sides = [right, -right, right.perpendicular(), -right.perpendicular()];
    let better = |best, axis| if overlap(axis) < overlap(best) { axis } else { best };
    sides.into_iter().fold(nearest, better)
}

/// A convex shape in the world.
struct Piece {
    frame: Frame,
    convex: Convex,
}

impl Piece {
    fn of(body: &Body) -> Self {
        let (frame, shape) = placed_shape(body);
        Self { frame, convex: Convex::Box { centre: Vec2::ZERO, shape } }
    }

    /// The centres of its round corners or ends, and their radius.
    fn corners(&self) -> (heapless::Vec<Vec2, 4>, f32) {
        match self.convex {
            Convex::Box { centre, shape: shape @ RoundedBox { corner, .. } } => {
                (corner_centres(shape).map(|it| self.frame.to_world(centre + it)).collect(), corner)
            }
            Convex::Capsule(it) => {
                let ends = if it.start == it.end { 1 } else { 2 };
                ([it.start, it.end].into_iter().take(ends).collect(), it.radius)
            }
        }
    }

    fn bounds(&self) -> Bounds {
        let (corners, radius) = self.corners();
        let around = corners.iter().map(|&it| Bounds::square(it, radius + TOUCHING_DISTANCE));
        around.fold(Bounds::EMPTY, Bounds::union)
    }

    /// How far it reaches along a unit vector.
    fn support(&self, axis: Vec2) -> f32 {
        let (corners, radius) = self.corners();
        corners.iter().map(|corner| corner.dot(axis)).fold(f32::MIN, max) + radius
    }

    fn separation(&self, point: Vec2) -> Separation {
        let Frame { origin, rotation } = self.frame;
        let local = self.convex.separation(rotation.apply_inverse(point - origin));
        Separation { normal: rotation.apply(local.normal), ..local }
    }
}
