use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use wobble_contracts::hash_fields;
use wobble_core::math::sqrt;

/// `value` to the nearest 10⁻⁶ or so, which keeps its products far from the subnormals.
///
/// It takes two instructions, and loses no more precision than a position 16 px from the origin
/// has.
#[inline]
pub fn snapped(value: f32) -> f32 {
    (value + 16.0) - 16.0
}

/// A point or a direction. +y is up, and the axes are right-handed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3 {
    /// Rightward.
    pub x: f32,
    /// Upward.
    pub y: f32,
    /// Toward a viewer at the front.
    pub z: f32,
}
hash_fields!(Vec3 { x, y, z });

/// Makes a [`Vec3`].
#[inline]
pub const fn vec3(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3 { x, y, z }
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = vec3(0.0, 0.0, 0.0);
    /// One unit rightward.
    pub const X: Self = vec3(1.0, 0.0, 0.0);
    /// One unit up.
    pub const Y: Self = vec3(0.0, 1.0, 0.0);
    /// One unit forward.
    pub const Z: Self = vec3(0.0, 0.0, 1.0);

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product.
    #[inline]
    #[must_use]
    pub fn cross(self, other: Self) -> Self {
        vec3(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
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

    /// Its unit direction and its length. A zero vector points up.
    #[inline]
    pub fn split(self) -> (Self, f32) {
        let length = self.length();
        (if length > 0.0 { (self * (1.0 / length)).snapped() } else { Self::Y }, length)
    }

    /// Its direction, as by [`split`](Self::split).
    #[inline]
    #[must_use]
    pub fn unit(self) -> Self {
        self.split().0
    }

    /// This vector, with its length clamped to `longest`.
    #[inline]
    #[must_use]
    pub fn capped(self, longest: f32) -> Self {
        let squared = self.length_squared();
        if squared > longest * longest { self * (longest / sqrt(squared)) } else { self }
    }

    /// The point that is `fraction` of the way from this to `other`.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * fraction
    }

    /// Each part [`snapped`].
    #[inline]
    #[must_use]
    pub fn snapped(self) -> Self {
        vec3(snapped(self.x), snapped(self.y), snapped(self.z))
    }
}

impl From<[f32; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [f32; 3]) -> Self {
        vec3(x, y, z)
    }
}

impl From<Vec3> for [f32; 3] {
    #[inline]
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        [x, y, z]
    }
}

impl Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        vec3(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        vec3(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        vec3(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        vec3(-self.x, -self.y, -self.z)
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl core::iter::Sum for Vec3 {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, Add::add)
    }
}
