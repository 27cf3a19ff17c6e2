//! Colour arithmetic on all four channels at once.

use wobble_contracts::frame::Color;

/// The low byte of each 16-bit lane.
const LANES: u64 = 0x00ff_00ff_00ff_00ff;
/// The lowest bit of each lane.
const ONES: u64 = 0x0001_0001_0001_0001;
/// A whole, in the 256ths that shares are given in.
pub const WHOLE: u32 = 256;

/// A premultiplied colour as blue, red, green and alpha, a 16-bit lane each from the lowest up, so
/// that one multiplication scales them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rgba(u64);

impl Rgba {
    pub const CLEAR: Self = Self(0);
    pub const WHITE: Self = Self(LANES);

    pub fn premultiplied(Color { r, g, b, a }: Color) -> Self {
        Self::from_pixel(u32::from_be_bytes([u8::MAX, r, g, b])).faded(a)
    }

    /// From `0xAARRGGBB`.
    #[inline]
    pub fn from_pixel(pixel: u32) -> Self {
        Self((u64::from(pixel) | u64::from(pixel) << 24) & LANES)
    }

    /// As `0x00RRGGBB`.
    #[inline]
    pub fn to_pixel(self) -> u32 {
        (self.0 | self.0 >> 24) as u32 & 0x00ff_ffff
    }

    #[inline]
    pub fn alpha(self) -> u8 {
        (self.0 >> 48) as u8
    }

    /// Each channel times `alpha` ÷ 255, rounded to the nearest.
    #[inline]
    pub fn faded(self, alpha: u8) -> Self {
        Self::from_products(self.0 * u64::from(alpha))
    }

    /// Each channel times the same channel of `tint`.
    #[inline]
    pub fn tinted(self, tint: Self) -> Self {
        let lane = |shift: u32| (self.0 & 0xff << shift) * (tint.0 >> shift & 0xff);
        Self::from_products(lane(0) | lane(16) | lane(32) | lane(48))
    }

    #[inline]
    fn from_products(products: u64) -> Self {
        let biased = products + 128 * ONES;
        Self((biased + (biased >> 8 & LANES)) >> 8 & LANES)
    }

    /// The colour `share` 256ths of the way to `other`.
    #[inline]
    pub fn mix(self, other: Self, share: u32) -> Self {
        Self(
            (self.0 * u64::from(WHOLE - share) + other.0 * u64::from(share) + 128 * ONES) >> 8
                & LANES,
        )
    }

    /// The mean of four colours.
    pub fn mean(colours: [Self; 4]) -> Self {
        Self((colours.iter().map(|colour| colour.0).sum::<u64>() + 2 * ONES) >> 2 & LANES)
    }

    /// This colour covering a pixel.
    #[inline]
    pub fn over(self, pixel: u32) -> u32 {
        Self(self.0 + Self::from_pixel(pixel).faded(!self.alpha()).0).to_pixel()
    }

    /// This colour shining on a pixel.
    #[inline]
    pub fn plus(self, pixel: u32) -> u32 {
        let sum = self.0 + Self::from_pixel(pixel).0;
        let overflowed = (sum >> 8 & ONES) * 0xff;
        Self((sum | overflowed) & LANES).to_pixel()
    }
}
