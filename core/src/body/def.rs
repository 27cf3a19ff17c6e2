use crate::definition::definition;
use crate::filter::{DEFAULT_LAYER, DEFAULT_MASK};
use crate::math::Vec2;
use crate::{AnchorDef, BodyView, ColliderId, JellyDef, Shape, ViewShape};

definition! {
    /// The options of a new [`Body`](crate::Body).
    BodyDef<'a> {
        /// Up to four views that show it. A layout anchor follows the first.
        views: &'a [BodyView] = &[],
        /// Its outline.
        shape: Shape = Shape::None,
        /// Clockwise, in degrees.
        angle: f32 = 0.0,
        /// In px/s.
        velocity: Vec2 = Vec2::ZERO,
        /// Clockwise, in degrees a second.
        spin: f32 = 0.0,
        /// Mass for each px² of the shape, unless `mass` is given.
        density: f32 = 1.0; at least 0.0,
        /// Multiplies the shape's moment of inertia. At zero, contacts cannot turn the body.
        inertia: f32 = 1.0; at least 0.0,
        /// The share of its speed that a bounce may keep. A contact uses the smaller of its two
/// objects' values.
        restitution: f32 = 0.3; at least 0.0,
        /// The friction coefficient. A contact uses the mean of its two objects' values.
        friction: f32 = 0.4; at least 0.0,
        /// Multiplies the world's gravity.
        gravity_scale: f32 = 1.0,
        /// How fast the velocity decays, in 1/s.
        linear_damping: f32 = 0.08; at least 0.0,
        /// How fast the spin decays, in 1/s.
        angular_damping: f32 = 0.7; at least 0.0,
        /// In degrees a second.
        max_spin: f32 = 1600.0; at least 0.0,
        /// Slower impacts do not bounce, in px/s.
        bounce_speed: f32 = 110.0; at least 0.0,
        /// Impacts this fast are reported as hits, in px/s. At zero, none are.
        hit_speed: f32 = 0.0; at least 0.0,
        /// Whether [`Physics::pick`](crate::Physics::pick) can find it.
        pickable: bool = false,
        /// Whether it starts parked: not moving, touching or picked until a command wakes it.
        parked: bool = false,
        /// The layers that it is on, a bit for each.
        layer: u32 = DEFAULT_LAYER,
        /// The layers that it touches.
        mask: u32 = DEFAULT_MASK,
        /// What pulls it home.
        anchor: AnchorDef = AnchorDef::new(),
        /// How it wobbles.
        jelly: JellyDef = JellyDef::new(),
        /// A number of your own, kept with the body.
        user_data: u64 = 0,
    }
    optional {
        /// In the world. Without one, a body starts at its first home and rest angle.
        position: Vec2,
        /// Takes the shape from the first view, in place of `shape`. With no position and no
        /// anchor, the body also starts where that view is laid out.
        view_shape: ViewShape,
        /// Overrides `density`. At zero, gravity and contacts do not move the body.
        mass: f32; at least 0.0,
        /// A collider that it passes through until it has first got clear of it.
        ghost: ColliderId,
    }
    solid {
        /// Up to 32 convex parts, which take the place of `shape`. Where they overlap, the mass
        /// counts twice. Only a solid world takes parts.
        parts: &'a [crate::Part] = &[],
        /// Whether it moves only by the velocity and the spin that it is given. It has no mass, no
        /// damping and no limit, and pushes other bodies aside. It needs a solid world.
        kinematic: bool = false,
        /// The torque that resists its rolling, as a fraction of the contact's force times its
        /// radius. The larger of the two bodies' counts. It needs a solid world.
        rolling_resistance: f32 = 0.0,
        /// Whether it sends [`ContactBegin`](crate::Event::ContactBegin) and
        /// [`ContactEnd`](crate::Event::ContactEnd). It needs a solid world.
        contact_events: bool = false,
    }
    soft {
        /// Makes it a soft body, which deforms. It needs a solid world, and room: see
        /// [`Capacity::soft_bodies`](crate::Capacity::soft_bodies).
        soft: crate::SoftDef<'a>,
    }
}
