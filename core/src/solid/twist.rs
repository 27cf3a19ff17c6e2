//! A motion of a rigid body: a speed, or a displacement.

use super::lanes::HAS_LANES;
use crate::math::{Vec2, sanitize, vec2};
use core::ops::{Add, Mul, Sub};
use wide::f32x4;
use wobble_contracts::hash_fields;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Twist<T = f32> {
    pub x: T,
    pub y: T,
    /// In radians.
    pub turn: T,
    /// Always zero. It makes a twist as wide as a vector register.
    pub spare: T,
}
hash_fields!(Twist { x, y, turn } skip { spare });

impl Twist {
    pub const ZERO: Self = Self::new(Vec2::ZERO, 0.0);

    #[inline(always)]
    pub const fn new(linear: Vec2, turn: f32) -> Self {
        Self { x: linear.x, y: linear.y, turn, spare: 0.0 }
    }

    #[inline(always)]
    pub fn linear(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The motion of the point at `arm` from the centre.
    #[inline(always)]
    pub fn at(self, arm: Vec2) -> Vec2 {
        vec2(self.x - arm.y * self.turn, self.y + arm.x * self.turn)
    }

    /// No point within `reach` of the centre moves by more than this.
    #[inline(always)]
    pub fn size(self, reach: f32) -> f32 {
        self.x.abs() + self.y.abs() + self.turn.abs() * reach
    }

    #[inline(always)]
    pub fn sanitized(self) -> Self {
        Self::new(self.linear().sanitized(), sanitize(self.turn))
    }

    #[inline(always)]
    pub fn packed(self) -> f32x4 {
        f32x4::from_array([self.x, self.y, self.turn, self.spare])
    }

    #[inline(always)]
    pub fn unpacked(packed: f32x4) -> Self {
        let [x, y, turn, spare] = packed.to_array();
        Self { x, y, turn, spare }
    }
}

macro_rules! part_by_part {
    ($($trait:ident $method:ident,)*) => {$(
        impl $trait for Twist {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                if HAS_LANES {
                    return Self::unpacked(self.packed().$method(other.packed()));
                }
                let (x, y) = (self.x.$method(other.x), self.y.$method(other.y));
                Self { x, y, turn: self.turn.$method(other.turn), ..self }
            }
        }
    )*};
}
part_by_part!(Add add, Sub sub, Mul mul,);

impl Mul<f32> for Twist {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self { x: factor, y: factor, turn: factor, spare: factor }
    }
}

/// How a body has moved since its contacts were made, and how it is moving.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Track {
    pub(crate) speed: Twist,
    pub(crate) shift: Twist,
}

impl Track {
    pub const STILL: Self = Self { speed: Twist::ZERO, shift: Twist::ZERO };
}
