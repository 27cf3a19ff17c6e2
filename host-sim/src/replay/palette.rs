use color_quant::NeuQuant;
use std::collections::BTreeMap;
use wobble_raster::Picture;

/// A GIF's 256 entries, less the one that means "as in the picture before".
const COLORS: usize = 255;

/// The colours of a whole GIF.
pub struct Palette {
    quantizer: NeuQuant,
    /// For each 24-bit colour that has been asked for, one more than its entry.
    known: Vec<u8>,
}

impl Palette {
    /// The entry that no pixel is given.
    pub const UNCHANGED: u8 = COLORS as u8;

    pub fn of(pictures: &[Picture]) -> Self {
        let mut counts = BTreeMap::new();
        for pixel in pictures.iter().flat_map(Picture::pixels) {
            *counts.entry(*pixel).or_insert(0_u32) += 1;
        }
        // By the square root, so that a wide backdrop leaves some colours for a small toy.
        let votes = counts
            .iter()
            .flat_map(|(pixel, count)| std::iter::repeat_n(rgba(*pixel), count.isqrt() as usize));
        let quantizer = NeuQuant::new(1, COLORS, votes.collect::<Vec<_>>().as_flattened());
        Self { quantizer, known: vec![0; 1 << 24] }
    }

    /// Red, green and blue of every entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        [self.quantizer.color_map_rgb(), vec![0; 3]].concat()
    }

    /// The entry nearest to a pixel.
    pub fn entry(&mut self, pixel: u32) -> u8 {
        let known = &mut self.known[pixel as usize];
        if *known == 0 {
            *known = self.quantizer.index_of(&rgba(pixel)) as u8 + 1;
        }
        *known - 1
    }
}

fn rgba(pixel: u32) -> [u8; 4] {
    (pixel << 8 | 0xff).to_be_bytes()
}
