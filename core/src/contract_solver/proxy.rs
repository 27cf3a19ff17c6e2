//! The data of a body that the contact passes use, packed together for the processor's cache.

use super::clearance::Clearance;
use super::flags::DirtyFlags;
use super::neighbour_list::Candidate;
use super::samples::Sample;
use crate::body::{Motion, TETHERED_INVERSE_MASS_SCALE};
use crate::convex::{RoundedBox, Separation};
use crate::filter::Filter;
use crate::math::{Bounds, Rotation, Vec2, max, min, sanitize, vec2};
use crate::{Body, ColliderId, Shape};

/// A separation is accurate to this share of the shape's size.
const ROUNDING: f32 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ProxyKind {
    /// Shapeless, parked, or on a flight that is not solid.
    None,
    Circle,
    Box,
}

/// A body during one substep. The clearance is cached between substeps, and so is the whole proxy
/// of a resting body.
#[derive(Clone, Copy, Debug)]
// The fields that every contact reads come first, so that they share a cache line.
#[repr(C)]
pub struct Proxy {
    /// The centre of the posed shape.
    pub(super) centre: Vec2,
    pub(super) velocity: Vec2,
    pub(super) spin: f32,
    /// The radius of the circle around the posed shape.
    pub(super) radius: f32,
    pub(super) inverse_mass: f32,
    pub(super) inverse_inertia: f32,
    pub(super) restitution: f32,
    pub(super) friction: f32,
    pub(super) bounce_speed: f32,
    /// Slower impacts need not be reported to the body.
    pub(super) report_speed: f32,
    /// The pair list is complete while the centre stays inside this circle.
    pub(super) margin: Circle,
    pub(super) kind: ProxyKind,
    pub(super) flags: DirtyFlags,
    pub(super) tests_colliders: bool,
    /// What it can touch in this substep.
    pub(super) filter: Filter,
    /// The collider that it is passing through.
    pub(super) ghost: Option<ColliderId>,
    /// The last centre that is known to be on the correct side of every collider.
    pub(super) swept_to: Vec2,
    pub(super) clearance: Clearance,
    /// The offset from the body's position to the centre.
    pub(super) offset: Vec2,
    pub(super) rotation: Rotation,
    pub(super) outline: RoundedBox,
    /// The squash speed and the spin to add at the end of the pass, from the colliders it owns.
    pub(super) recoil: [f32; 2],
}

/// A circle that a proxy's centre may move within.
#[derive(Clone, Copy, Debug)]
pub(super) struct Circle {
    pub centre: Vec2,
    pub radius_squared: f32,
}

impl Circle {
    pub const NONE: Self = Self::new(Vec2::ZERO, 0.0);

    #[inline]
    pub const fn new(centre: Vec2, radius: f32) -> Self {
        Self { centre, radius_squared: if radius > 0.0 { radius * radius } else { 0.0 } }
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        (point - self.centre).length_squared() < self.radius_squared
    }
}

impl Proxy {
    pub(crate) const BLANK: Self = Self {
        centre: Vec2::ZERO,
        radius: 0.0,
        inverse_mass: 0.0,
        velocity: Vec2::ZERO,
        spin: 0.0,
        inverse_inertia: 0.0,
        restitution: 0.0,
        friction: 0.0,
        bounce_speed: 0.0,
        report_speed: 0.0,
        margin: Circle::NONE,
        filter: Filter::NONE,
        ghost: None,
        kind: ProxyKind::None,
        flags: DirtyFlags::NONE,
        tests_colliders: false,
        swept_to: Vec2::ZERO,
        clearance: Clearance::NONE,
        offset: Vec2::ZERO,
        rotation: Rotation { sin: 0.0, cos: 0.0 },
        outline: RoundedBox { half_size: Vec2::ZERO, corner: 0.0 },
        recoil: [0.0; 2],
    };

    /// Reads a body that has just moved from the position `from`, or been placed directly if that
    /// is `None`.
    #[inline]
    pub(super) fn load(&mut self, body: &mut Body, from: Option<Vec2>) {
        self.velocity = body.velocity;
        self.spin = body.spin;
        self.flags = DirtyFlags::MOVED;
        self.ghost = body.ghost;
        let inverse_mass_scale = match &body.motion {
            motion if motion.is_scripted() => 0.0,
            Motion::Held(_) => TETHERED_INVERSE_MASS_SCALE,
            _ => 1.0,
        };
        if !body.has_outline() {
            self.kind = ProxyKind::None;
            self.tests_colliders = false;
            self.centre = body.position;
            self.offset = Vec2::ZERO;
            self.filter = Filter::NONE;
            body.last_offset = None;
            return;
        }

        let posed = body.posed_shape();
        let last_offset = body.last_offset.replace(posed.offset).unwrap_or(posed.offset);
        self.centre = body.position + posed.offset;
        self.swept_to = from.map_or(self.centre, |from| from + last_offset);
        self.offset = posed.offset;
        self.radius = posed.shape.bounding_radius();
        self.kind = ProxyKind::Circle;
        if let Shape::Box { half_size, corner } = posed.shape {
            self.outline = RoundedBox { half_size, corner };
            self.kind = ProxyKind::Box;
            self.rotation = posed.rotation;
        }
        self.inverse_mass = body.mass.inverse * inverse_mass_scale;
        self.inverse_inertia = body.mass.inverse_inertia * inverse_mass_scale;
        self.tests_colliders = self.inverse_mass > 0.0;

        let params = &body.params;
        self.restitution = params.restitution;
        self.friction = params.friction;
        self.bounce_speed = params.bounce_speed;
        self.report_speed = if params.hit_speed > 0.0 { params.hit_speed } else { f32::INFINITY };
        if body.jelly.reacts_to_impacts() || body.is_airborne() {
            self.report_speed = min(self.report_speed, body.jelly.def.min_speed);
        }
        self.filter = body.filter;
    }

    /// Writes the results of the contacts back to the body.
    #[inline]
    pub(super) fn store(&self, body: &mut Body) {
        body.position = (self.centre - self.offset).sanitized();
        body.velocity = self.velocity.sanitized();
        body.spin = sanitize(self.spin);
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::square(self.centre, self.radius)
    }

    /// Whether the body collides with `candidate`.
    #[inline]
    pub(super) fn is_blocked_by(&self, candidate: Candidate<'_>) -> bool {
        self.ghost != Some(candidate.id) && self.filter.touches(candidate.collider.filter())
    }

    /// The radius of the largest circle inside the shape.
    #[inline]
    pub(super) fn inner_radius(&self) -> f32 {
        match self.kind {
            ProxyKind::Box => min(self.outline.half_size.x, self.outline.half_size.y),
            _ => self.radius,
        }
    }

    /// Whether the bounding circles overlap, and no face of either shape is a separating axis.
    #[inline]
    pub(super) fn may_touch(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        (self.centre - other.centre).length_squared() < reach * reach
            && !self.has_separating_face(other)
            && !other.has_separating_face(self)
    }

    /// Whether this is a box, and `other` is wholly beyond one of its faces.
    #[inline]
    fn has_separating_face(&self, other: &Self) -> bool {
        if self.kind != ProxyKind::Box {
            return false;
        }
        let mut reach = vec2(other.radius, other.radius);
        if other.kind == ProxyKind::Box {
            let turn = self.rotation.apply_inverse(vec2(other.rotation.cos, other.rotation.sin));
            let cos = turn.x.abs();
            let sin = turn.y.abs();
            let half = other.outline.half_size;
            reach = vec2(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
        }
        let local = self.rotation.apply_inverse(other.centre - self.centre);
        let reach = reach + self.outline.half_size;
        local.x.abs() > reach.x || local.y.abs() > reach.y
    }

    /// Whether this is a box, and `sample` is well beyond one of its faces.
    #[inline]
    pub(super) fn is_far_from(&self, sample: Sample) -> bool {
        let local = self.rotation.apply_inverse(sample.centre - self.centre);
        let half = self.outline.half_size;
        let reach = sample.radius + self.radius * ROUNDING;
        self.kind == ProxyKind::Box && max(local.x.abs() - half.x, local.y.abs() - half.y) > reach
    }

    /// The separation from this shape to a point.
    #[inline]
    pub(super) fn separation(&self, point: Vec2) -> Separation {
        let offset = point - self.centre;
        if self.kind == ProxyKind::Circle {
            return Separation::from_circle(offset, self.radius, || {
                crate::convex::COINCIDENT_NORMAL
            });
        }
        let Separation { distance, normal } =
            self.outline.separation(self.rotation.apply_inverse(offset));
        Separation { distance, normal: self.rotation.apply(normal) }
    }

    /// The separation from this shape to a sample that touches it.
    #[inline]
    pub(super) fn contact_with(&self, sample: Sample) -> Option<Separation> {
        Some(self.separation(sample.centre))
            .filter(|separation| separation.distance < sample.radius)
    }
}
