//! From images to the GPU's textures.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::{fmt, io};
use wobble_contracts::frame::{Image, Pixels};

/// The GPU keeps a texture in square tiles of this side, so it is also the smallest size.
const TILE: usize = 8;
/// Bytes of textures kept for later frames: a quarter of the memory that the GPU can reach.
const CACHE_BYTES: usize = 8 << 20;

/// An image at one texel a pixel, as the GPU reads it.
#[derive(Debug)]
pub struct Texture {
    /// Width and height. Each is a power of two; the image's edges repeat to fill it.
    pub size: [u16; 2],
    /// Converts the image's texel coordinates to normalised texture coordinates.
    pub scale: [f32; 2],
    /// `0xRRGGBBAA`, in tiles, from the bottom row up. They are premultiplied, so the colour of a
    /// clear texel cannot bleed into a sprite's edge.
    pub texels: Vec<u32>,
}

impl Texture {
    /// One white tile, which triangles are drawn with.
    pub fn white() -> Self {
        Self { size: [TILE as u16; 2], scale: [0.0; 2], texels: vec![u32::MAX; TILE * TILE] }
    }

    /// Shrinks and tiles `image`.
    ///
    /// # Errors
    ///
    /// If it is not what [`Pixels`] promises, or has a side over [`Image::MAX_SIDE`].
    pub fn new(image: &Image) -> Result<Self, TextureError> {
        let ([width, height], bytes) = decode(image.pixels())?;
        let (rgba, _) = bytes.as_chunks::<4>();
        let density = usize::from(image.density().max(1));
        let block = if matches!(image.pixels(), Pixels::Downsampled { .. }) { 1 } else { density };
        let size = [width, height].map(|side| side.div_ceil(block).next_power_of_two().max(TILE));

        let mut texels = vec![0; size[0] * size[1]];
        let mut bands = rgba.chunks(width * block);
        let mut row = Vec::new();
        for y in (0..size[1]).rev() {
            if let Some(band) = bands.next() {
                row = downsample(band, width, block);
                row.resize(size[0], row[row.len() - 1]);
            }
            for (x, &texel) in row.iter().enumerate() {
                texels[tiled(x, y, size[0])] = texel;
            }
        }
        let scale = size.map(|side| 1.0 / (side * density) as f32);
        Ok(Self { size: size.map(|side| side as u16), scale, texels })
    }
}

/// Width and height, and four bytes for each texel.
fn decode(pixels: &Pixels) -> Result<([usize; 2], Cow<'_, [u8]>), TextureError> {
    let checked = |size: [u32; 2]| {
        let fits = size.iter().all(|side| (1..=Image::MAX_SIDE.into()).contains(side));
        fits.then(|| size.map(|side| side as usize)).ok_or(TextureError::Size(size))
    };
    let (size, bytes) = match pixels {
        Pixels::Rgba { width, height, bytes } => {
            (checked([*width, *height].map(u32::from))?, Cow::Borrowed(&**bytes))
        }
        Pixels::Png(file) | Pixels::Downsampled { file, .. } => {
            let mut reader = png::Decoder::new(io::Cursor::new(file)).read_info()?;
            let size = checked(reader.info().size().into())?;
            let mut bytes = vec![0; reader.output_buffer_size().ok_or(TextureError::NotRgba)?];
            reader.next_frame(&mut bytes)?;
            (size, Cow::Owned(bytes))
        }
        _ => return Err(TextureError::NotRgba),
    };
    (bytes.len() == size[0] * size[1] * 4).then_some((size, bytes)).ok_or(TextureError::NotRgba)
}

/// One row of premultiplied means, each of a block of the straight texels in a `band` of rows.
fn downsample(band: &[[u8; 4]], width: usize, density: usize) -> Vec<u32> {
    /// The weight of one texel, and of a block of two by two.
    const ONE: u32 = u8::MAX as u32;
    const HALVED: u32 = 4 * ONE;
    let mut blocks = vec![([0; 4], 0); width.div_ceil(density)];
    for row in band.chunks(width) {
        for ((sums, weight), texels) in blocks.iter_mut().zip(row.chunks(density)) {
            *weight += texels.len() as u32 * u32::from(u8::MAX);
            // Most of an atlas is transparent, so skipping those texels shortens loading.
            for &[r, g, b, a] in texels.iter().filter(|[.., alpha]| *alpha > 0) {
                for (sum, channel) in sums.iter_mut().zip([r, g, b, u8::MAX]) {
                    *sum += u32::from(channel) * u32::from(a);
                }
            }
        }
    }
    // The ARM11 has no divide instruction, but dividing by a constant needs none.
    let mean = |(sums, weight): ([u32; 4], u32)| match weight {
        _ if sums[3] == 0 => [0; 4],
        ONE => sums.map(|sum| ((sum + ONE / 2) / ONE) as u8),
        HALVED => sums.map(|sum| ((sum + HALVED / 2) / HALVED) as u8),
        _ => sums.map(|sum| ((sum + weight / 2) / weight) as u8),
    };
    blocks.into_iter().map(mean).map(u32::from_be_bytes).collect()
}

/// A texel's index in memory. Tiles are in rows, and the texels of a tile are in Morton order.
fn tiled(x: usize, y: usize, width: usize) -> usize {
    let spread = |bits: usize| bits & 1 | (bits & 2) << 1 | (bits & 4) << 2;
    (y / TILE * width + x / TILE * TILE) * TILE + spread(x) + 2 * spread(y)
}

/// Why an image cannot be drawn.
#[derive(Debug)]
pub enum TextureError {
    /// It has this width and height, of which one is 0 or too long.
    Size([u32; 2]),
    /// It does not have four bytes for each texel.
    NotRgba,
    /// Its PNG file is damaged.
    Png(png::DecodingError),
    /// The GPU has no room for it.
    OutOfMemory,
}

impl From<png::DecodingError> for TextureError {
    fn from(error: png::DecodingError) -> Self {
        Self::Png(error)
    }
}

impl fmt::Display for TextureError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Can't draw an image: ")?;
        match self {
            Self::Size([width, height]) => {
                write!(out, "it is {width} by {height}, and a side is 1 to {}", Image::MAX_SIDE)
            }
            Self::NotRgba => out.write_str("it does not have four bytes a texel"),
            Self::Png(error) => error.fmt(out),
            Self::OutOfMemory => out.write_str("the console is out of memory"),
        }
    }
}

impl std::error::Error for TextureError {}

/// The GPU's copies of images, as `T`s. Past 8 MiB, the least recently used are evicted.
#[derive(Debug)]
pub struct Textures<T> {
    by_digest: BTreeMap<u64, CacheEntry<T>>,
    frame: u64,
}

#[derive(Debug)]
struct CacheEntry<T> {
    /// An image that failed is remembered too, so that it is not tried in every frame.
    uploaded: Option<T>,
    bytes: usize,
    last_used: u64,
}

impl<T> Default for Textures<T> {
    fn default() -> Self {
        Self { by_digest: BTreeMap::new(), frame: 0 }
    }
}

impl<T> Textures<T> {
    /// Uploads any of a frame's `images` that are new, and returns their errors.
    pub fn load<'a>(
        &mut self,
        images: impl IntoIterator<Item = &'a Image>,
        upload: impl Fn(&Texture) -> Result<T, TextureError>,
    ) -> Vec<TextureError> {
        self.frame += 1;
        let mut errors = Vec::new();
        for image in images {
            let entry = self.by_digest.entry(image.digest()).or_insert_with(|| {
                let made = Texture::new(image)
                    .and_then(|texture| Ok((upload(&texture)?, size_of_val(&*texture.texels))));
                let (uploaded, bytes) = made.map_err(|error| errors.push(error)).ok().unzip();
                CacheEntry {
                    uploaded,
                    bytes: bytes.unwrap_or(size_of::<CacheEntry<T>>()),
                    last_used: 0,
                }
            });
            entry.last_used = self.frame;
        }
        while let Some(oldest) = self.next_to_evict() {
            self.by_digest.remove(&oldest);
        }
        errors
    }

    /// The copy of an image that was loaded.
    pub fn get(&self, image: &Image) -> Option<&T> {
        self.by_digest.get(&image.digest())?.uploaded.as_ref()
    }

    fn next_to_evict(&self) -> Option<u64> {
        let bytes: usize = self.by_digest.values().map(|entry| entry.bytes).sum();
        let (digest, oldest) = self.by_digest.iter().min_by_key(|(_, entry)| entry.last_used)?;
        (bytes > CACHE_BYTES && oldest.last_used < self.frame).then_some(*digest)
    }
}
