//! Colour arithmetic on four pixels at once.

use bytemuck::cast;
use wide::{u8x16, u16x8, u32x4};
use wobble_contracts::frame::Color;

/// The weight that stands for 1 in [`Color4::mix`].
pub const FULL_WEIGHT: u32 = 256;

/// A weight for each of four pixels, stored twice to line up with a [`Color4`]'s channels.
#[derive(Clone, Copy)]
pub struct Weights(u16x8);

impl Weights {
    #[inline]
    pub fn new(weights: impl Into<u32x4>) -> Self {
        let weights: u32x4 = weights.into();
        Self(cast(weights | weights << 16))
    }
}

/// Four premultiplied colours, with 16 bits for each channel so that products fit.
#[derive(Clone, Copy, Default)]
pub struct Color4 {
    blue_red: u16x8,
    green_alpha: u16x8,
}

impl Color4 {
    /// The same colour four times.
    pub fn of(Color { r, g, b, a }: Color) -> Self {
        Self::from_pixels([u32::from_be_bytes([u8::MAX, r, g, b]); 4])
            .faded(Weights::new([a.into(); 4]))
    }

    /// From red, green, blue and straight alpha.
    #[inline]
    pub fn from_channels([r, g, b, a]: [u32x4; 4]) -> Self {
        let opaque =
            Self { blue_red: cast(b | r << 16), green_alpha: cast(g | u32x4::splat(0xff << 16)) };
        opaque.faded(Weights::new(a))
    }

    /// From `0xAARRGGBB`.
    #[inline]
    pub fn from_pixels(pixels: [u32; 4]) -> Self {
        let halves: u16x8 = cast(u32x4::new(pixels));
        Self { blue_red: halves & u16x8::splat(0xff), green_alpha: halves >> 8 }
    }

    /// As `0xAARRGGBB`.
    #[inline]
    pub fn to_pixels(self) -> [u32; 4] {
        cast(self.blue_red | self.green_alpha << 8)
    }

    /// Each channel times `alpha` ÷ 255.
    #[inline]
    pub fn faded(self, Weights(alpha): Weights) -> Self {
        self.tinted(Self { blue_red: alpha, green_alpha: alpha })
    }

    /// Each channel times the same channel of `tint` ÷ 255, rounded to the nearest.
    #[inline]
    pub fn tinted(self, tint: Self) -> Self {
        self.zip(tint, |channel, tint| {
            (channel * tint + u16x8::splat(128)).mul_keep_high(u16x8::splat(257))
        })
    }

    /// The colours `weight` 256ths of the way to `other`.
    #[inline]
    pub fn mix(self, other: Self, Weights(weight): Weights) -> Self {
        // The difference may wrap, but the sum is in range again.
        self.zip(other, |from, to| ((from << 8) + (to - from) * weight + u16x8::splat(128)) >> 8)
    }

    /// These colours with zero alpha, so that blending adds them to a pixel.
    #[inline]
    pub fn as_additive(self) -> Self {
        Self { green_alpha: self.green_alpha & cast::<_, u16x8>(u32x4::splat(0xffff)), ..self }
    }

    /// These colours over four opaque pixels, as `0x00RRGGBB`.
    #[inline]
    pub fn over(self, pixels: [u32; 4]) -> [u32; 4] {
        let alpha: u32x4 = cast::<_, u32x4>(self.green_alpha) >> 16;
        let under = Self::from_pixels(pixels).faded(Weights::new(alpha ^ u32x4::splat(0xff)));
        let [ours, theirs] =
            [self.as_additive(), under].map(|color4| cast::<_, u8x16>(color4.to_pixels()));
        cast(ours.saturating_add(theirs))
    }

    /// The first colour over one pixel.
    pub fn over_one(self, pixel: u32) -> u32 {
        self.over([pixel; 4])[0]
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u16x8, u16x8) -> u16x8) -> Self {
        Self {
            blue_red: combine(self.blue_red, other.blue_red),
            green_alpha: combine(self.green_alpha, other.green_alpha),
        }
    }
}
