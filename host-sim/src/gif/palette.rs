use color_quant::NeuQuant;
use wobble_raster::Picture;

/// A GIF's 256 entries, less the one that means "as in the picture before".
const COLORS: usize = 255;
/// Learning from every vote takes seconds, and looks no better.
const VOTES_PER_SAMPLE: i32 = 4;

/// The colours of a whole GIF.
pub struct Palette {
    quantizer: NeuQuant,
    /// The blend for each colour that has been asked for, by its top six bits a channel.
    known: Vec<Option<[u8; 4]>>,
}

impl Palette {
    /// The entry that no pixel is given.
    pub const UNCHANGED: u8 = COLORS as u8;

    pub fn of(pictures: &[Picture]) -> Self {
        let mut counts = vec![0_u32; 1 << 24];
        for pixel in pictures.iter().flat_map(Picture::pixels) {
            counts[*pixel as usize] += 1;
        }
        // By the square root, so that a wide backdrop leaves some colours for a small toy.
        let seen = (0..).zip(counts).filter(|(_, count)| *count > 0);
        let votes = seen
            .flat_map(|(pixel, count)| std::iter::repeat_n(rgba(pixel), count.isqrt() as usize));
        let quantizer =
            NeuQuant::new(VOTES_PER_SAMPLE, COLORS, votes.collect::<Vec<_>>().as_flattened());
        Self { quantizer, known: vec![None; 1 << 18] }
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
        let known = &mut self.known[usize::from(r) << 12 | usize::from(g) << 6 | usize::from(b)];
        let middle = [r, g, b].map(|channel| channel << 2 | 2);
        known.get_or_insert_with(|| blend(&self.quantizer, middle))[ORDER[y % 2][x % 2]]
    }
}

/// Four entries, darkest first, that together look like `color`: each makes up for those before.
fn blend(quantizer: &NeuQuant, color: [u8; 3]) -> [u8; 4] {
    let shade = |entry: usize| quantizer.lookup(entry).unwrap_or_default().map(i32::from);
    let mut owed = [0; 3];
    let mut entries = [(); 4].map(|()| {
        // Paying back all of it would scatter far-off colours through flat areas.
        let [r, g, b] = [0, 1, 2]
            .map(|channel| (i32::from(color[channel]) + owed[channel] / 2).clamp(0, 255) as u8);
        let entry = quantizer.index_of(&[r, g, b, u8::MAX]);
        owed = [0, 1, 2]
            .map(|channel| owed[channel] + i32::from(color[channel]) - shade(entry)[channel]);
        entry
    });
    entries.sort_by_key(|entry| shade(*entry).iter().sum::<i32>());
    entries.map(|entry| entry as u8)
}

fn rgba(pixel: u32) -> [u8; 4] {
    (pixel << 8 | 0xff).to_be_bytes()
}
