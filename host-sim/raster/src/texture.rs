use crate::color4::{Color4, Weights};
use bytemuck::cast;
use std::{collections::BTreeMap, fmt, io::Cursor};
use wide::{i16x8, u32x4};
use wobble_contracts::frame::{Color, Image, Pixels};

/// Bits of fraction in a position on a texture.
pub const FRACTION_BITS: u32 = 16;
/// A larger image is not drawn: positions on it would overflow.
const MAX_SIDE: usize = 1 << 14;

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
    /// How many times the image was halved to make this texture.
    pub mip_level: u32,
    /// Texels in a row, with the border.
    stride: usize,
    /// Premultiplied `0xAARRGGBB`, with the edge repeated once all round, so that sampling needs no clamp.
    texels: Vec<u32>,
}

impl Texture {
    fn new(image: &Image, scale: f32) -> Option<Self> {
        let mut grid = Grid::decode(image.pixels())
            .filter(|grid| grid.size.iter().all(|side| *side <= MAX_SIDE))?;
        let image_size = grid.size;
        // Bilinear sampling skips texels, and shimmers, once there are two to a pixel.
        let mip_level = ((f32::from(image.density()) / scale) as u8).checked_ilog2().unwrap_or(0);
        for _ in 0..mip_level {
            grid = Grid::from_fn(grid.size.map(|side| side.div_ceil(2)), |x, y| {
                mean([[0, 0], [1, 0], [0, 1], [1, 1]].map(|[i, j]| grid.at(2 * x + i, 2 * y + j)))
            });
        }
        let bordered = Grid::from_fn(grid.size.map(|side| side + 2), |x, y| {
            grid.at(x.saturating_sub(1), y.saturating_sub(1))
        });
        Some(Self { image_size, mip_level, stride: bordered.size[0], texels: bordered.texels })
    }

    /// The colours at four positions, or `None` if all are clear, as much of a sprite's box is.
    #[inline(always)]
    pub fn sample(&self, u: SamplePositions, v: SamplePositions) -> Option<Color4> {
        let indices = self.indices(u.first, v.first);
        let upper = self.pairs(indices, 0);
        let lower = self.pairs(indices, self.stride);
        (upper[0] | upper[1] | lower[0] | lower[1] != u32x4::ZERO)
            .then(|| mix_pairs(upper, u).mix(mix_pairs(lower, u), v.weight))
    }

    /// The colours at four positions along one row of texels.
    #[inline(always)]
    pub fn sample_row(&self, u: SamplePositions, row: u32) -> Color4 {
        mix_pairs(self.pairs(self.indices(u.first, u32x4::splat(row)), 0), u)
    }

    #[inline(always)]
    fn indices(&self, columns: u32x4, rows: u32x4) -> [u32; 4] {
        let steps: i16x8 = cast(u32x4::splat(1 | (self.stride as u32) << 16));
        cast(cast::<_, i16x8>(columns | rows << 16).dot(steps))
    }

    /// The texel `offset` past each index, and the one after it. Outside the texture they are clear.
    #[inline(always)]
    fn pairs(&self, [a, b, c, d]: [u32; 4], offset: usize) -> [u32x4; 2] {
        let texels = &self.texels[offset..];
        let pair = |index: u32| match texels.get(index as usize..(index as usize).wrapping_add(2)) {
            Some(&[left, right]) => [left, right],
            _ => [0; 2],
        };
        let [a, b, c, d] = [pair(a), pair(b), pair(c), pair(d)];
        [u32x4::new([a[0], b[0], c[0], d[0]]), u32x4::new([a[1], b[1], c[1], d[1]])]
    }
}

#[inline(always)]
fn mix_pairs([left, right]: [u32x4; 2], u: SamplePositions) -> Color4 {
    Color4::from_pixels(left.to_array()).mix(Color4::from_pixels(right.to_array()), u.weight)
}

/// Four positions along one axis of a texture.
#[derive(Clone, Copy)]
pub struct SamplePositions {
    /// The texel before each.
    pub first: u32x4,
    /// The weight of the next texel, in 256ths.
    pub weight: Weights,
}

impl SamplePositions {
    #[inline(always)]
    pub fn new(positions: u32x4) -> Self {
        // Half a texel back to the centres, a whole one on past the border, and round to 256ths.
        const SHIFT: u32 = (1 << (FRACTION_BITS - 1)) + (1 << (FRACTION_BITS - 9));
        let steps: u32x4 = (positions + u32x4::splat(SHIFT)) >> (FRACTION_BITS - 8);
        Self { first: steps >> 8, weight: Weights::new(steps & u32x4::splat(0xff)) }
    }
}

fn mean(texels: [u32; 4]) -> u32 {
    let sum = |channel: usize| {
        texels.iter().map(|texel| u32::from(texel.to_le_bytes()[channel])).sum::<u32>()
    };
    u32::from_le_bytes([0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8))
}

impl fmt::Debug for Texture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Texture({}x{})", self.image_size[0], self.image_size[1])
    }
}

struct Grid {
    size: [usize; 2],
    texels: Vec<u32>,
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
        let texel = |&[r, g, b, a]: &[u8; 4]| Color4::of(Color { r, g, b, a }).to_pixels()[0];
        let texels: Vec<_> = bytes.as_chunks().0.iter().map(texel).collect();
        (!texels.is_empty() && texels.len() == size[0] * size[1]).then_some(Self { size, texels })
    }

    fn from_fn(size: [usize; 2], texel: impl Fn(usize, usize) -> u32) -> Self {
        let texels = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        Self { size, texels: texels.map(|(x, y)| texel(x, y)).collect() }
    }

    /// The nearest texel that there is.
    fn at(&self, x: usize, y: usize) -> u32 {
        self.texels[y.min(self.size[1] - 1) * self.size[0] + x.min(self.size[0] - 1)]
    }
}
