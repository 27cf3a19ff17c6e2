use super::{sanitize, sqrt};
use crate::snapshot::{hash_as_state, state};
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A point or a direction. +x is right and +y is down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Rightward.
    pub x: f32,
    /// Downward.
    pub y: f32,
}
state!(fixed Vec2 { x, y });
hash_as_state!(Vec2);

/// Makes a [`Vec2`].
#[inline]
pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = vec2(0.0, 0.0);
    /// One unit up the screen.
    pub const UP: Self = vec2(0.0, -1.0);

    /// Its x for axis 0, and its y for axis 1.
    #[inline]
    pub(crate) fn along(self, axis: usize) -> f32 {
        if axis == 0 { self.x } else { self.y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive if `other` is clockwise from this on the screen.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This, turned a quarter clockwise on the screen.
    #[inline]
    #[must_use]
    pub fn perpendicular(self) -> Self {
        vec2(-self.y, self.x)
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        sqrt(self.length_squared())
    }

    /// This, shortened to `longest` if it is longer.
    #[inline]
    #[must_use]
    pub fn capped(self, longest: f32) -> Self {
        let squared = self.length_squared();
        if squared > longest * longest { self * (longest / sqrt(squared)) } else { self }
    }

    /// Both parts made safe to store, as by [`sanitize`].
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    #[must_use]
    pub fn sanitized(self) -> Self {
        vec2(sanitize(self.x), sanitize(self.y))
    }

    /// The former name of [`sanitized`](Self::sanitized).
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn tamed(self) -> Self {
        self.sanitized()
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        vec2(x, y)
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        [x, y]
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        vec2(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
