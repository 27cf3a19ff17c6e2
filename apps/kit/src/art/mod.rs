//! The sprites, capitals and text faces that every app shares, baked from `apps/art/`.

#[rustfmt::skip]
mod baked;
mod font;
pub mod palette;

pub use baked::{SMALL_TEXT, TEXT, bits, bodies, face, icons, marks, pocket, scene, toys, widgets};
pub use font::{Capital, Font};

use wobble_contracts::frame::{Image, Pixels, Rect};
use wobble_core::{Vec2, vec2};

/// The pages that sprites are cut from.
#[derive(Clone, Debug)]
pub struct Atlas(pub(crate) [Image; Atlas::PAGES]);

/// A place in [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Scene,
    Rims,
    Capitals,
}

impl Atlas {
    pub(crate) const PAGES: usize = 3;

    /// The embedded pages. This hashes them, so make an atlas once and keep it.
    pub fn load() -> Self {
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
pub struct Cut {
    pub(crate) page: Page,
    pub(crate) source: Rect,
    /// From the origin to the top left corner, in px.
    pub(crate) corner: [f32; 2],
    /// In px.
    pub(crate) size: [f32; 2],
}

impl Cut {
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

    /// Its width and height without the clear pixel all round it, in px.
    pub fn ink_size(&self) -> Vec2 {
        Vec2::from(self.size) - vec2(2.0, 2.0)
    }

    /// A column from its middle, reaching from x = 0 to 1.
    #[inline]
    pub(crate) fn slice(&self) -> Self {
        let width = u16::from(baked::DENSITY);
        let source = Rect { x: self.source.x + self.source.width / 2, width, ..self.source };
        Self { source, corner: [0.0, self.corner[1]], size: [1.0, self.size[1]], ..*self }
    }

    /// Its top, its middle and its bottom, with the middle stretched by `extra` px.
    pub(crate) fn heightened(&self, extra: f32) -> [Self; 3] {
        self.transposed().widened(extra).map(|piece| piece.transposed())
    }

    fn transposed(&self) -> Self {
        let Self { source: Rect { x, y, width, height }, corner, size, page } = *self;
        let source = Rect { x: y, y: x, width: height, height: width };
        Self { source, corner: [corner[1], corner[0]], size: [size[1], size[0]], page }
    }

    /// Its left end, its middle and its right end, with the middle stretched by `extra` px.
    pub fn widened(&self, extra: f32) -> [Self; 3] {
        let step = u16::from(baked::DENSITY);
        let end = (self.source.width / step / 2 - 1) * step;
        let piece = |from: u16, to: u16, shift: f32, growth: f32| Self {
            source: Rect { x: self.source.x + from, width: to - from, ..self.source },
            corner: [self.corner[0] + f32::from(from) * Self::TEXEL + shift, self.corner[1]],
            size: [f32::from(to - from) * Self::TEXEL + growth, self.size[1]],
            ..*self
        };
        let (width, half) = (self.source.width, extra / 2.0);
        [
            piece(0, end, -half, 0.0),
            piece(end, width - end, -half, extra),
            piece(width - end, width, half, 0.0),
        ]
    }
}
