use crate::hash::{StateHash, StateHasher};
use alloc::sync::Arc;
use core::fmt;

/// An image's index in [`Frame::images`](super::Frame::images).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageId(pub u16);

/// A picture that sprites are cut from: baked into the app, or made at run time. Cheap to clone.
#[derive(Clone)]
pub struct Image {
    pixels: Pixels,
    density: u8,
    digest: u64,
}

/// An image's texels, in sRGB with straight alpha.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Pixels {
    /// A PNG file with 8-bit RGBA texels.
    Png(&'static [u8]),
    /// Four bytes a texel, in rows from the top.
    Rgba {
        /// Texels in a row.
        width: u16,
        /// Rows.
        height: u16,
        /// Red, green, blue and alpha of each texel.
        bytes: Arc<[u8]>,
    },
    /// A small copy of another image, which only the 3DS is given. Sprites are still measured in
    /// the original's texels, and frames hash as they do with the original.
    Downsampled {
        /// A PNG file with one 8-bit RGBA texel for each screen pixel.
        file: &'static [u8],
        /// The original's [digest](Image::digest).
        digest: u64,
    },
}

impl Image {
    /// The longest side that every host can draw from, in texels.
    pub const MAX_SIDE: u16 = 1024;

    /// An image drawn at `density` texels to a screen pixel. This reads every byte, so make an
    /// image once and keep it.
    pub fn new(pixels: Pixels, density: u8) -> Self {
        let mut hasher = StateHasher::new();
        match &pixels {
            Pixels::Png(file) => hasher.add(*file),
            Pixels::Rgba { width, height, bytes } => hasher.add(width).add(height).add(&**bytes),
            &Pixels::Downsampled { digest, .. } => return Self { pixels, density, digest },
        };
        Self { digest: hasher.add(&density).finish(), pixels, density }
    }

    /// The texels.
    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    /// Texels to a screen pixel. A host short of memory may shrink the image by this much.
    pub fn density(&self) -> u8 {
        self.density
    }

    /// A hash of the content, for a host to key its textures by.
    pub fn digest(&self) -> u64 {
        self.digest
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Image({:016x})", self.digest)
    }
}

impl StateHash for Image {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.digest);
    }
}
