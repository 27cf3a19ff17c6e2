use color_quant::NeuQuant;
use wobble_raster::Picture;

/// A GIF's 256 entries, less the one that means "as in the picture before".
const COLORS: usize = 255;
/// The quantizer learns from one sample in this many. Using all takes seconds, and looks no better.
const SAMPLING_FACTOR: i32 = 4;

/// The colours of a whole GIF.
pub struct Palette {
    quantizer: NeuQuant,
    /// The dither pattern of each colour seen so far, indexed by its top six bits a channel.
    cache: Vec<Option<[u8; 4]>>,
}

impl Palette {
    /// The entry that no pixel is given.
    pub const UNCHANGED: u8 = COLORS as u8;

    /// The most memory that choosing the colours takes, in bytes: a count for each, and the samples.
    pub const MEMORY: u64 = 112 << 20;

    pub fn of(pictures: &[Picture]) -> Self {
        let mut counts = vec![0_u32; 1 << 24];
        for pixel in pictures.iter().flat_map(Picture::pixels) {
            counts[*pixel as usize] += 1;
        }
        // Each colour counts by the square root of its area, so that small things get colours too.
        let seen = (0..).zip(counts).filter(|(_, count)| *count > 0);
        let samples = seen
            .flat_map(|(pixel, count)| std::iter::repeat_n(rgba(pixel), count.isqrt() as usize));
        let quantizer =
            NeuQuant::new(SAMPLING_FACTOR, COLORS, samples.collect::<Vec<_>>().as_flattened());
        Self { quantizer, cache: vec![None; 1 << 18] }
    }

    /// Red, green and blue of every entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        [self.quantizer.color_map_rgb(), vec![0; 3]].concat()
    }

    /// The entry for a pixel at a place. The dither depends on nothing else, so it holds still.
    pub fn entry(&mut self, pixel: u32, [x, y]: [usize; 2]) -> u8 {
        /// Opposite corners of each 2×2 cell take neighbouring shades.
        const ORDER: [[usize; 2]; 2] = [[0, 2], [3, 1]];
        let [r, g, b, _] = rgba(pixel).map(|channel| channel >> 2);
        let cache = &mut self.cache[usize::from(r) << 12 | usize::from(g) << 6 | usize::from(b)];
        let middle = [r, g, b].map(|channel| channel << 2 | 2);
        cache.get_or_insert_with(|| dither(&self.quantizer, middle))[ORDER[y % 2][x % 2]]
    }
}

/// Four entries, darkest first, that together look like `color`: each corrects the error so far.
fn dither(quantizer: &NeuQuant, color: [u8; 3]) -> [u8; 4] {
    let shade = |entry: usize| quantizer.lookup(entry).unwrap_or_default().map(i32::from);
    let mut error = [0; 3];
    let mut entries = [(); 4].map(|()| {
        // Diffusing the whole error would scatter distant colours through flat areas.
        let [r, g, b] = [0, 1, 2]
            .map(|channel| (i32::from(color[channel]) + error[channel] / 2).clamp(0, 255) as u8);
        let entry = quantizer.index_of(&[r, g, b, u8::MAX]);
        error = [0, 1, 2]
            .map(|channel| error[channel] + i32::from(color[channel]) - shade(entry)[channel]);
        entry
    });
    entries.sort_by_key(|entry| shade(*entry).iter().sum::<i32>());
    entries.map(|entry| entry as u8)
}

fn rgba(pixel: u32) -> [u8; 4] {
    (pixel << 8 | 0xff).to_be_bytes()
}
