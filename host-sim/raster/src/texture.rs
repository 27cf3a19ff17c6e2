use crate::rgba::Rgba;
use std::{collections::BTreeMap, fmt, io::Cursor};
use wobble_contracts::frame::{Color, Image, Pixels};

/// Bits of fraction in a position on a texture.
pub const FRACTION_BITS: u32 = 24;

/// The images in use, by digest. One that cannot be decoded is `None`, and is not drawn.
#[derive(Debug, Default)]
pub struct Textures(BTreeMap<u64, Option<Texture>>);

impl Textures {
    pub fn keep_only(&mut self, images: &[Image], scale: f32) {
        self.0.retain(|digest, _| images.iter().any(|image| image.digest() == *digest));
        for image in images {
            self.0.entry(image.digest()).or_insert_with(|| Texture::new(image, scale));
        }
    }

    pub fn get(&self, image: &Image) -> Option<&Texture> {
        self.0.get(&image.digest())?.as_ref()
    }
}

/// An image ready to sample.
pub struct Texture {
    /// The image's own width and height, which sprites are cut by.
    pub image_size: [usize; 2],
    /// How many times it was halved.
    pub halvings: u32,
    /// Texels in a row, with the border.
    stride: usize,
    /// With the edge repeated once all round, so that sampling needs no clamp.
    texels: Vec<Rgba>,
}

impl Texture {
    fn new(image: &Image, scale: f32) -> Option<Self> {
        let mut grid = Grid::decode(image.pixels())?;
        let image_size = grid.size;
        // Bilinear sampling skips texels, and shimmers, once there are two to a pixel.
        let halvings = ((f32::from(image.density()) / scale) as u8).checked_ilog2().unwrap_or(0);
        for _ in 0..halvings {
            grid = Grid::from_fn(grid.size.map(|side| side.div_ceil(2)), |x, y| {
                Rgba::mean(
                    [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[i, j]| grid.at(2 * x + i, 2 * y + j)),
                )
            });
        }
        let bordered = Grid::from_fn(grid.size.map(|side| side + 2), |x, y| {
            grid.at(x.saturating_sub(1), y.saturating_sub(1))
        });
        Some(Self { image_size, halvings, stride: bordered.size[0], texels: bordered.texels })
    }

    /// The colour at a fixed-point position inside the texture.
    #[inline]
    pub fn sample(&self, position: [i64; 2]) -> Rgba {
        // Half a texel back to the centres, a whole one on past the border, and round to 256ths.
        const SHIFT: i64 = (1 << (FRACTION_BITS - 1)) + (1 << (FRACTION_BITS - 9));
        let [u, v] = position.map(|along| ((along + SHIFT) >> (FRACTION_BITS - 8)) as usize);
        let texels = &self.texels[(v >> 8) * self.stride + (u >> 8)..][..self.stride + 2];
        let [across, down] = [u, v].map(|along| along as u32 & 0xff);
        let mix_row = |start: usize| texels[start].mix(texels[start + 1], across);
        mix_row(0).mix(mix_row(self.stride), down)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Texture({}x{})", self.image_size[0], self.image_size[1])
    }
}

struct Grid {
    size: [usize; 2],
    texels: Vec<Rgba>,
}

impl Grid {
    fn decode(pixels: &Pixels) -> Option<Self> {
        match pixels {
            Pixels::Png(file) => {
                let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
                let mut bytes = vec![0; reader.output_buffer_size()?];
                let info = reader.next_frame(&mut bytes).ok()?;
                Self::from_bytes([info.width as usize, info.height as usize], &bytes)
            }
            Pixels::Rgba { width, height, bytes } => {
                Self::from_bytes([*width, *height].map(usize::from), bytes)
            }
            _ => None,
        }
    }

    fn from_bytes(size: [usize; 2], bytes: &[u8]) -> Option<Self> {
        let texel = |&[r, g, b, a]: &[u8; 4]| Rgba::premultiplied(Color { r, g, b, a });
        let texels: Vec<_> = bytes.as_chunks().0.iter().map(texel).collect();
        (!texels.is_empty() && texels.len() == size[0] * size[1]).then_some(Self { size, texels })
    }

    fn from_fn(size: [usize; 2], texel: impl Fn(usize, usize) -> Rgba) -> Self {
        let texels = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        Self { size, texels: texels.map(|(x, y)| texel(x, y)).collect() }
    }

    /// The nearest texel that there is.
    fn at(&self, x: usize, y: usize) -> Rgba {
        self.texels[y.min(self.size[1] - 1) * self.size[0] + x.min(self.size[0] - 1)]
    }
}
