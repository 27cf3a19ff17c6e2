use super::ImageId;
use crate::hash::{StateHash, StateHasher};
use crate::hash_fields;

/// One thing to draw, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draw {
    /// What to draw.
    pub primitive: Primitive,
    /// How it mixes with what is under it.
    pub blend: Blend,
    /// Stereo depth, from −1, farthest behind the screen, to 1, nearest the viewer.
    pub depth: f32,
    /// The pixels of the screen that it may touch.
    pub clip: Option<Rect>,
    /// Which draws a host drops first when it cannot draw them all.
    pub priority: Priority,
}

impl Draw {
    /// An essential, unclipped draw with normal blending, at the depth of the screen.
    pub const fn new(primitive: Primitive) -> Self {
        Self {
            primitive,
            blend: Blend::Normal,
            depth: 0.0,
            clip: None,
            priority: Priority::Essential,
        }
    }

    /// This draw, mixed by `blend`.
    #[must_use]
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// This draw, at stereo `depth`.
    #[must_use]
    pub const fn depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// This draw, kept inside `clip`.
    #[must_use]
    pub const fn clip(self, clip: Rect) -> Self {
        Self { clip: Some(clip), ..self }
    }

    /// This draw, with `priority`.
    #[must_use]
    pub const fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

/// A shape that every host can draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Primitive {
    /// A piece of an image.
    Sprite(Sprite),
    /// A triangle whose colour is interpolated between its corners. It is not antialiased.
    Triangle([Vertex; 3]),
}

/// A piece of an image, sampled bilinearly. Its edges are as smooth as its transparent border.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The image it is cut from.
    pub image: ImageId,
    /// The texels to draw.
    pub source: Rect,
    /// Takes the source, as the square from (0, 0) to (1, 1), to the screen's pixels.
    pub transform: Affine,
    /// Multiplies each texel's colour and alpha.
    pub tint: Color,
    /// The change in stereo depth along each of its axes. The draw's depth is that of its origin.
    pub slant: [f32; 2],
}

impl Sprite {
    /// A sprite in its own colours.
    pub const fn new(image: ImageId, source: Rect, transform: Affine) -> Self {
        Self { image, source, transform, tint: Color::WHITE, slant: [0.0; 2] }
    }

    /// This sprite, multiplied by `tint`.
    #[must_use]
    pub const fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// This sprite, leaning into or out of the screen by `slant`.
    #[must_use]
    pub const fn slant(self, slant: [f32; 2]) -> Self {
        Self { slant, ..self }
    }
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In the screen's pixels.
    pub position: [f32; 2],
    /// The colour there.
    pub color: Color,
}
hash_fields!(Vertex { position, color });

/// How a draw mixes with what is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, by alpha.
    Normal,
    /// Adds colour × alpha to it, as light does.
    Additive,
}

/// How important a draw is. A host that cannot draw everything drops the lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Priority {
    /// Sparks and dust.
    Particle,
    /// Shadows, glows and trimmings.
    Decoration,
    /// Anything that the app needs to be usable.
    Essential,
}

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// From 0, clear, to 255, opaque.
    pub a: u8,
}

impl Color {
    /// Opaque white: the tint that changes nothing.
    pub const WHITE: Self = Self::hex(0xff_ffff);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: u8::MAX }
    }

    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub const fn faded(self, opacity: f32) -> Self {
        Self { a: (self.a as f32 * opacity + 0.5) as u8, ..self }
    }
}

/// A rectangle of whole pixels or texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The left edge.
    pub x: u16,
    /// The top edge.
    pub y: u16,
    /// The width.
    pub width: u16,
    /// The height.
    pub height: u16,
}

/// The map from a point (x, y) to `origin + x × x_axis + y × y_axis`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// The image of the unit vector along x.
    pub x_axis: [f32; 2],
    /// The image of the unit vector along y.
    pub y_axis: [f32; 2],
    /// Where (0, 0) goes.
    pub origin: [f32; 2],
}
hash_fields!(Affine { x_axis, y_axis, origin });

impl Affine {
    /// The map that changes nothing.
    pub const IDENTITY: Self = Self::rect([0.0; 2], [1.0; 2]);

    /// Takes the unit square to an upright rectangle.
    pub const fn rect(top_left: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self { x_axis: [width, 0.0], y_axis: [0.0, height], origin: top_left }
    }

    /// Where `point` goes.
    #[inline]
    pub fn apply(&self, point: [f32; 2]) -> [f32; 2] {
        let [x, y] = self.apply_to_vector(point);
        [x + self.origin[0], y + self.origin[1]]
    }

    #[inline]
    fn apply_to_vector(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.x_axis[0] * x + self.y_axis[0] * y, self.x_axis[1] * x + self.y_axis[1] * y]
    }
}

/// `outer * inner` applies `inner` first.
impl core::ops::Mul for Affine {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self {
            x_axis: self.apply_to_vector(inner.x_axis),
            y_axis: self.apply_to_vector(inner.y_axis),
            origin: self.apply(inner.origin),
        }
    }
}

impl StateHash for Color {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(u32::from_be_bytes([self.r, self.g, self.b, self.a]));
    }
}

impl StateHash for Rect {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let pack = |high: u16, low: u16| u32::from(high) << 16 | u32::from(low);
        hasher.word(pack(self.x, self.y)).word(pack(self.width, self.height));
    }
}

impl StateHash for Draw {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { primitive, blend, depth, clip, priority } = self;
        match primitive {
            Primitive::Sprite(Sprite { image, source, transform, tint, slant }) => {
                hasher.word(0).add(&image.0).add(source).add(transform).add(tint);
                if *slant == [0.0; 2] { &mut *hasher } else { hasher.add(slant) }
            }
            Primitive::Triangle(corners) => hasher.word(1).add(corners),
        };
        hasher.word(*blend as u32).add(depth).add(clip).word(*priority as u32);
    }
}
