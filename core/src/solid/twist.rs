//! A linear and an angular quantity together: a rigid body's velocity, or its displacement.

use super::simd::{HAS_SIMD, Real};
use crate::math::{Vec2, sanitize, vec2};
use crate::snapshot::state;
use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};
use wide::f32x4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Twist<T = f32> {
    pub x: T,
    pub y: T,
    /// In radians.
    pub angular: T,
    /// Fills a vector register. It is zero, except where `BodyState` gives it a use.
    pub w: T,
}
state!(fixed Twist { x, y, angular } derived { w: 0.0 });

impl Twist {
    pub const ZERO: Self = Self::new(Vec2::ZERO, 0.0);

    #[inline(always)]
    pub const fn new(linear: Vec2, angular: f32) -> Self {
        Self { x: linear.x, y: linear.y, angular, w: 0.0 }
    }

    /// One factor for both linear parts, and one for the angular part.
    #[inline(always)]
    pub const fn diagonal(linear: f32, angular: f32) -> Self {
        Self::new(vec2(linear, linear), angular)
    }

    #[inline(always)]
    pub fn linear(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// Takes all but the `w` of `other`.
    #[inline(always)]
    pub fn set_motion(&mut self, other: Self) {
        self.x = other.x;
        self.y = other.y;
        self.angular = other.angular;
    }

    /// Takes `other` in the fewest stores. Its `w` is then of no use.
    #[inline(always)]
    pub fn assign(&mut self, other: Self) {
        if HAS_SIMD { *self = other } else { self.set_motion(other) }
    }

    /// The motion of the point at `arm` from the centre.
    #[inline(always)]
    pub fn at(self, arm: Vec2) -> Vec2 {
        vec2(self.x - arm.y * self.angular, self.y + arm.x * self.angular)
    }

    /// No point within `radius` of the centre moves by more than this.
    #[inline(always)]
    pub fn bound(self, radius: f32) -> f32 {
        self.x.abs() + self.y.abs() + self.angular.abs() * radius
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        self.x + self.y + self.angular
    }

    #[inline(always)]
    pub fn sanitized(self) -> Self {
        Self::new(self.linear().sanitized(), sanitize(self.angular))
    }

    /// See [`Real::quantized`].
    #[inline(always)]
    pub fn quantized(self) -> Self {
        if HAS_SIMD {
            return Self::from_vector(self.to_vector().quantized());
        }
        Self::new(vec2(self.x.quantized(), self.y.quantized()), self.angular.quantized())
    }

    #[inline(always)]
    pub fn to_vector(self) -> f32x4 {
        f32x4::from_array([self.x, self.y, self.angular, self.w])
    }

    #[inline(always)]
    pub fn from_vector(vector: f32x4) -> Self {
        let [x, y, angular, w] = vector.to_array();
        Self { x, y, angular, w }
    }
}

macro_rules! componentwise {
    ($($trait:ident $method:ident,)*) => {$(
        impl $trait for Twist {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                if HAS_SIMD {
                    return Self::from_vector(self.to_vector().$method(other.to_vector()));
                }
                Self {
                    x: self.x.$method(other.x),
                    y: self.y.$method(other.y),
                    angular: self.angular.$method(other.angular),
                    ..self
                }
            }
        }
    )*};
}
componentwise!(Add add, Sub sub, Mul mul,);

impl Mul<f32> for Twist {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self { x: factor, y: factor, angular: factor, w: factor }
    }
}

impl AddAssign for Twist {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Twist {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
