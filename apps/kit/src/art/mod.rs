//! The sprites, capitals and text faces that every app shares, baked from `apps/art/`.

#[rustfmt::skip]
mod baked;
mod font;
pub mod palette;

pub use baked::{SMALL_TEXT, TEXT};
#[doc(hidden)]
pub use baked::{bits, bodies, face, icons, marks, pocket, scene, toys, widgets};
pub use font::{Capital, Font};

use wobble_contracts::frame::{Image, Pixels, Rect};
use wobble_core::{Vec2, vec2};

/// The texture atlas that holds every sprite.
#[derive(Clone, Debug)]
pub struct Atlas(pub(crate) [Image; Atlas::PAGES]);

/// The index of one texture of the [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Scene,
    Rims,
    Capitals,
}

impl Atlas {
    pub(crate) const PAGES: usize = 3;

    /// Loads the embedded textures. This hashes them, so load the atlas once and keep it.
    pub fn load() -> Self {
        // The 3DS has no use for the full density, which would add 0.6 MB to its program.
        if cfg!(target_os = "horizon") {
            return Self(baked::DOWNSAMPLED.map(|pixels| Image::new(pixels, baked::DENSITY)));
        }
        let files: [&[u8]; Self::PAGES] = [
            include_bytes!("scene.png"),
            include_bytes!("rims.png"),
            include_bytes!("capitals.png"),
        ];
        Self(files.map(|file| Image::new(Pixels::Png(file), baked::DENSITY)))
    }
}

/// One sprite in the atlas. Its origin is the middle of its drawing's canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AtlasRegion {
    pub(crate) page: Page,
    pub(crate) source: Rect,
    /// From the origin to the top left corner, in px.
    pub(crate) corner: [f32; 2],
    /// The width and height, in px.
    pub(crate) size: [f32; 2],
}

impl AtlasRegion {
    /// The size of a texel, in px.
    const TEXEL: f32 = 1.0 / baked::DENSITY as f32;

    const fn new(
        page: Page,
        [x, y]: [u16; 2],
        [width, height]: [u16; 2],
        corner: [i16; 2],
    ) -> Self {
        Self {
            page,
            source: Rect { x, y, width, height },
            corner: [corner[0] as f32 * Self::TEXEL, corner[1] as f32 * Self::TEXEL],
            size: [width as f32 * Self::TEXEL, height as f32 * Self::TEXEL],
        }
    }

    /// The sprite's size without its 1 px transparent border, in px.
    pub fn ink_size(&self) -> Vec2 {
        Vec2::from(self.size) - vec2(2.0, 2.0)
    }

    /// A one-pixel column from the sprite's middle, spanning x = 0 to 1. Lines are drawn by
    /// stretching it.
    #[inline]
    pub(crate) fn slice(&self) -> Self {
        let width = u16::from(baked::DENSITY);
        let source = Rect { x: self.source.x + self.source.width / 2, width, ..self.source };
        Self { source, corner: [0.0, self.corner[1]], size: [1.0, self.size[1]], ..*self }
    }

    /// Splits the sprite into top, middle and bottom slices, with the middle stretched by `extra`
    /// px.
    pub(crate) fn heightened(&self, extra: f32) -> [Self; 3] {
        self.transposed().widened(extra).map(|piece| piece.transposed())
    }

    fn transposed(&self) -> Self {
        let Self { source: Rect { x, y, width, height }, corner, size, page } = *self;
        let source = Rect { x: y, y: x, width: height, height: width };
        Self { source, corner: [corner[1], corner[0]], size: [size[1], size[0]], page }
    }

    /// Splits the sprite into left, middle and right slices, with the middle stretched by `extra`
    /// px.
    pub fn widened(&self, extra: f32) -> [Self; 3] {
        let step = u16::from(baked::DENSITY);
        let end = (self.source.width / step / 2 - 1) * step;
        let piece = |from: u16, to: u16, shift: f32, growth: f32| Self {
            source: Rect { x: self.source.x + from, width: to - from, ..self.source },
            corner: [self.corner[0] + f32::from(from) * Self::TEXEL + shift, self.corner[1]],
            size: [f32::from(to - from) * Self::TEXEL + growth, self.size[1]],
            ..*self
        };
        let width = self.source.width;
        let half = extra / 2.0;
        [
            piece(0, end, -half, 0.0),
            piece(end, width - end, -half, extra),
            piece(width - end, width, half, 0.0),
        ]
    }
}

// Aliases for programs written against release 0.1.0.
#[doc(hidden)]
pub use self::AtlasRegion as Cut;
