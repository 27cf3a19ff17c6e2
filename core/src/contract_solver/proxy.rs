//! What the contact passes need of a body, packed together for the cache.

use super::leeway::Leeway;
use super::neighbourhood::Wall;
use super::samples::Sample;
use super::stir::Stir;
use crate::body::{Motion, TETHERED_INVERSE_MASS_SCALE};
use crate::convex::{RoundedBox, Separation};
use crate::filter::Filter;
use crate::math::{Bounds, Rotation, Vec2, max, min, sanitize, vec2};
use crate::{Body, ColliderId, Shape};

/// A gap is good to this share of the shape's size.
const ROUNDING: f32 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hull {
    /// Shapeless, parked, or on a flight that is not solid.
    None,
    Circle,
    Box,
}

/// A body during one substep. Its leeway outlives that, and so does all of one that rests: both
/// are caches.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Proxy {
    /// Of the posed shape.
    pub(super) centre: Vec2,
    pub(super) velocity: Vec2,
    pub(super) spin: f32,
    /// Of the circle around the posed shape.
    pub(super) radius: f32,
    pub(super) inverse_mass: f32,
    pub(super) inverse_inertia: f32,
    pub(super) restitution: f32,
    pub(super) friction: f32,
    pub(super) bounce_speed: f32,
    /// Slower impacts need not be told to the body.
    pub(super) alert_speed: f32,
    /// Where the centre can go while the list of pairs stays complete.
    pub(super) margin: Range,
    pub(super) hull: Hull,
    /// Whether it is a circle about its own position.
    pub(super) is_disc: bool,
    pub(super) stir: Stir,
    pub(super) meets_colliders: bool,
    /// What it can touch in this substep.
    pub(super) filter: Filter,
    /// The collider that it is passing through.
    pub(super) ghost: Option<ColliderId>,
    /// The last centre that is known to be on the right side of every collider.
    pub(super) swept_to: Vec2,
    pub(super) leeway: Leeway,
    /// From the body's position to the centre.
    pub(super) offset: Vec2,
    pub(super) rotation: Rotation,
    pub(super) outline: RoundedBox,
    /// The squash speed and the spin that its colliders owe it at the end of the pass.
    pub(super) recoil: [f32; 2],
}

/// A circle that a proxy's centre can roam.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub centre: Vec2,
    pub radius_squared: f32,
}

impl Range {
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
        alert_speed: 0.0,
        margin: Range::NONE,
        filter: Filter::NONE,
        ghost: None,
        hull: Hull::None,
        is_disc: false,
        stir: Stir::NONE,
        meets_colliders: false,
        swept_to: Vec2::ZERO,
        leeway: Leeway::NONE,
        offset: Vec2::ZERO,
        rotation: Rotation { sin: 0.0, cos: 0.0 },
        outline: RoundedBox { half_size: Vec2::ZERO, corner: 0.0 },
        recoil: [0.0; 2],
    };

    /// Reads a body that has just moved from the position `from`, or been put where it is.
    #[inline]
    pub(super) fn load(&mut self, body: &mut Body, from: Option<Vec2>) {
        (self.velocity, self.spin, self.stir) = (body.velocity, body.spin, Stir::LOADED);
        self.ghost = body.ghost;
        let (tangible, give) = match &body.motion {
            Motion::Parked => (false, 0.0),
            Motion::Flying(flight) => (flight.is_solid(), 0.0),
            motion if motion.is_scripted() => (true, 0.0),
            Motion::Held(_) => (true, TETHERED_INVERSE_MASS_SCALE),
            _ => (true, 1.0),
        };
        if !tangible || body.shape == Shape::None {
            (self.hull, self.is_disc, self.meets_colliders) = (Hull::None, false, false);
            (self.centre, self.offset) = (body.position, Vec2::ZERO);
            (self.filter, body.last_offset) = (Filter::NONE, None);
            return;
        }

        let posed = body.posed_shape();
        let last_offset = body.last_offset.replace(posed.offset).unwrap_or(posed.offset);
        self.centre = body.position + posed.offset;
        self.swept_to = from.map_or(self.centre, |from| from + last_offset);
        (self.offset, self.radius) = (posed.offset, posed.shape.bounding_radius());
        (self.hull, self.is_disc) = (Hull::Circle, body.jelly.def.pivot == 0.0);
        if let Shape::Box { half_size, corner } = posed.shape {
            self.outline = RoundedBox { half_size, corner };
            (self.hull, self.is_disc, self.rotation) = (Hull::Box, false, posed.rotation);
        }
        self.inverse_mass = body.mass.inverse * give;
        self.inverse_inertia = body.mass.inverse_inertia * give;
        self.meets_colliders = self.inverse_mass > 0.0;

        let params = &body.params;
        (self.restitution, self.friction) = (params.restitution, params.friction);
        self.bounce_speed = params.bounce_speed;
        self.alert_speed = if params.hit_speed > 0.0 { params.hit_speed } else { f32::INFINITY };
        if body.jelly.reacts_to_impacts() || body.is_airborne() {
            self.alert_speed = min(self.alert_speed, body.jelly.def.min_speed);
        }
        self.filter = body.filter;
    }

    /// Gives the body what the contacts did.
    #[inline]
    pub(super) fn store(&self, body: &mut Body) {
        body.position = (self.centre - self.offset).sanitized();
        (body.velocity, body.spin) = (self.velocity.sanitized(), sanitize(self.spin));
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::square(self.centre, self.radius)
    }

    /// Whether `wall` stops the body.
    #[inline]
    pub(super) fn is_blocked_by(&self, wall: Wall<'_>) -> bool {
        self.ghost != Some(wall.id) && self.filter.touches(wall.collider.filter())
    }

    /// The radius of the largest circle inside the shape.
    #[inline]
    pub(super) fn inner_radius(&self) -> f32 {
        match self.hull {
            Hull::Box => min(self.outline.half_size.x, self.outline.half_size.y),
            _ => self.radius,
        }
    }

    #[inline]
    pub(super) fn bounding_circle_overlaps(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        (self.centre - other.centre).length_squared() < reach * reach
    }

    /// Whether a face of either keeps the two apart.
    #[inline]
    pub(super) fn is_parted_from(&self, other: &Self) -> bool {
        self.is_clear_of(other) || other.is_clear_of(self)
    }

    /// Whether this is a box, and `other` is wholly beyond one of its faces.
    #[inline]
    fn is_clear_of(&self, other: &Self) -> bool {
        if self.hull != Hull::Box {
            return false;
        }
        let mut reach = vec2(other.radius, other.radius);
        if other.hull == Hull::Box {
            let turn = self.rotation.apply_inverse(vec2(other.rotation.cos, other.rotation.sin));
            let (cos, sin, half) = (turn.x.abs(), turn.y.abs(), other.outline.half_size);
            reach = vec2(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
        }
        let (own, reach) = (
            self.rotation.apply_inverse(other.centre - self.centre),
            reach + self.outline.half_size,
        );
        own.x.abs() > reach.x || own.y.abs() > reach.y
    }

    /// Whether this is a box, and `sample` is well beyond one of its faces.
    #[inline]
    pub(super) fn is_far_from(&self, sample: Sample) -> bool {
        let own = self.rotation.apply_inverse(sample.centre - self.centre);
        let (half, reach) = (self.outline.half_size, sample.radius + self.radius * ROUNDING);
        self.hull == Hull::Box && max(own.x.abs() - half.x, own.y.abs() - half.y) > reach
    }

    /// The gap from this shape to a point.
    #[inline]
    pub(super) fn separation(&self, point: Vec2) -> Separation {
        let offset = point - self.centre;
        if self.hull == Hull::Circle {
            return Separation::from_circle(offset, self.radius, || {
                crate::convex::COINCIDENT_NORMAL
            });
        }
        let Separation { distance, normal } =
            self.outline.separation(self.rotation.apply_inverse(offset));
        Separation { distance, normal: self.rotation.apply(normal) }
    }

    /// The gap from this shape to a sample that touches it.
    #[inline]
    pub(super) fn gap_to(&self, sample: Sample) -> Option<Separation> {
        Some(self.separation(sample.centre)).filter(|gap| gap.distance < sample.radius)
    }
}
