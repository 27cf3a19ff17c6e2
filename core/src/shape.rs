//! A body's shape.

use crate::Result;
use crate::definition::Validate;
use crate::math::{Vec2, min, vec2};
use crate::snapshot::{hash_as_state, state_enum};
use core::f32::consts::PI;

/// A body's outline, centred on its position. One with a size of zero counts as `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// No area and no contacts.
    #[default]
    None,
    /// A circle.
    Circle {
        /// In px.
        radius: f32,
    },
    /// A rectangle that turns with the body.
    Box {
        /// Half its width and height, in px.
        half_size: Vec2,
        /// The radius of its corners, clamped to the smaller half size.
        corner: f32,
    },
    /// What [`BodyDef::parts`](crate::BodyDef::parts) gave it. This cannot be given to another
    /// body.
    #[cfg(feature = "solid")]
    Parts(crate::Bulk),
}

/// The size of a shapeless body, in px, for judging how near its home it is.
const SHAPELESS_SIZE: f32 = 64.0;

impl Shape {
    /// A circle.
    pub const fn circle(radius: f32) -> Self {
        Self::Circle { radius }
    }

    /// A rectangle from half its width and height, and the radius of its corners.
    pub const fn rounded_box(half_width: f32, half_height: f32, corner: f32) -> Self {
        Self::Box { half_size: vec2(half_width, half_height), corner }
    }

    /// Whether the engine could have kept it: it has an area, and its corners fit its sides.
    pub(crate) fn is_well_formed(self) -> bool {
        self.validate("", 0.0) == Ok(self)
    }

    /// The area, with the corners counted as square.
    pub(crate) fn area(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Circle { radius } => PI * radius * radius,
            Self::Box { half_size, .. } => 4.0 * half_size.x * half_size.y,
            #[cfg(feature = "solid")]
            Self::Parts(bulk) => bulk.area,
        }
    }

    /// The moment of inertia per unit of mass.
    pub(crate) fn unit_inertia(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Circle { radius } => radius * radius / 2.0,
            Self::Box { half_size, .. } => half_size.length_squared() / 3.0,
            #[cfg(feature = "solid")]
            Self::Parts(bulk) => bulk.unit_inertia,
        }
    }

    /// The longer full side, or the diameter.
    pub(crate) fn size(self) -> f32 {
        match self {
            Self::None => SHAPELESS_SIZE,
            Self::Circle { radius } => 2.0 * radius,
            Self::Box { half_size, .. } => 2.0 * crate::math::max(half_size.x, half_size.y),
            #[cfg(feature = "solid")]
            Self::Parts(bulk) => 2.0 * bulk.bounding_radius,
        }
    }

    #[inline]
    pub(crate) fn bounding_radius(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Circle { radius } => radius,
            Self::Box { half_size, .. } => half_size.length(),
            #[cfg(feature = "solid")]
            Self::Parts(bulk) => bulk.bounding_radius,
        }
    }

    /// Scales the shape. A radius or a corner takes the smaller of the two scales.
    #[inline]
    pub(crate) fn scaled(self, scale: Vec2) -> Self {
        let x = scale.x.abs();
        let y = scale.y.abs();
        match self {
            Self::None => self,
            #[cfg(feature = "solid")]
            Self::Parts(_) => self,
            Self::Circle { radius } => Self::circle(radius * min(x, y)),
            Self::Box { half_size, corner } => {
                Self::rounded_box(half_size.x * x, half_size.y * y, corner * min(x, y))
            }
        }
    }

    /// Whether a point in the shape's own frame is within `slop` of it. Corners count as square.
    pub(crate) fn contains(self, point: Vec2, slop: f32) -> bool {
        match self {
            Self::None => false,
            #[cfg(feature = "solid")]
            Self::Parts(_) => false,
            Self::Circle { radius } => point.length_squared() < (radius + slop) * (radius + slop),
            Self::Box { half_size, .. } => {
                point.x.abs() < half_size.x + slop && point.y.abs() < half_size.y + slop
            }
        }
    }
}

impl Validate for Shape {
    fn validate(self, _: &'static str, _: f32) -> Result<Self> {
        let shape = match self {
            Self::None => self,
            Self::Circle { radius } => Self::circle(radius.validate("radius", 0.0)?),
            Self::Box { half_size, corner } => {
                let half_size = half_size.validate("half_size", 0.0)?;
                let corner = min(corner.validate("corner", 0.0)?, min(half_size.x, half_size.y));
                Self::Box { half_size, corner }
            }
            #[cfg(feature = "solid")]
            Self::Parts(_) => return Err(crate::Error::Missing("the list of parts")),
        };
        Ok(if shape.area() > 0.0 { shape } else { Self::None })
    }
}

state_enum!(Shape {
    0: None, 1: Circle { radius }, 2: Box { half_size, corner }, 3: Parts(bulk) if "solid",
});
hash_as_state!(Shape);
