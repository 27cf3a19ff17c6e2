//! An image with straight alpha, and the padding that makes it safe to filter.

use crate::drawing::DENSITY;
use anyhow::Result;
use resvg::tiny_skia::Pixmap;

/// Clear texels round a sprite: one whole texel is left when the atlas is halved.
const PADDING: i32 = DENSITY as i32;

/// Rings of clear texels that take their neighbours' colour: enough for a halved atlas.
const BLEED_RINGS: usize = 4;

type Texel = [u8; 4];
const CLEAR: Texel = [0; 4];

#[derive(Clone, Debug)]
pub struct Picture {
    /// The top left corner, in texels from the drawing's origin.
    pub corner: [i32; 2],
    pub size: [i32; 2],
    texels: Vec<Texel>,
}

impl Picture {
    pub fn clear(size: [i32; 2]) -> Self {
        Self::from_fn([0, 0], size, |_, _| CLEAR)
    }

    fn from_fn(corner: [i32; 2], size: [i32; 2], texel: impl Fn(i32, i32) -> Texel) -> Self {
        Self { corner, size, texels: coordinates(size).map(|(x, y)| texel(x, y)).collect() }
    }

    /// One texel for each square of `side` samples, with the origin in the middle.
    pub fn averaged(samples: &Pixmap, side: u32) -> Self {
        let size = [samples.width(), samples.height()].map(|length| (length / side) as i32);
        let stride = samples.width() as i32;
        let side = side as i32;
        Self::from_fn(size.map(|length| -length / 2), size, |x, y| {
            let [r, g, b, alpha] = sum(coordinates([side; 2]).map(|(dx, dy)| {
                let sample = samples.pixels()[((y * side + dy) * stride + x * side + dx) as usize];
                [sample.red(), sample.green(), sample.blue(), sample.alpha()]
            }));
            unpremultiplied_mean([r * 255, g * 255, b * 255, alpha], (side * side) as u32)
        })
    }

    /// One texel for each screen pixel. Colours are weighted by their alpha.
    pub fn downsampled(&self) -> Self {
        let side = DENSITY as i32;
        let [corner, size] = [self.corner, self.size].map(|pair| pair.map(|length| length / side));
        Self::from_fn(corner, size, |x, y| {
            let block = coordinates([side; 2]).map(|(i, j)| self.at(x * side + i, y * side + j));
            let totals = block.fold([0; 4], |[r, g, b, alpha], texel| {
                let [red, green, blue, weight] = texel.map(u32::from);
                [r + red * weight, g + green * weight, b + blue * weight, alpha + weight]
            });
            unpremultiplied_mean(totals, DENSITY * DENSITY)
        })
    }

    /// Crops to the visible texels, on whole screen pixels, with transparent padding all round.
    pub fn trimmed(&self) -> Self {
        let drawn = || coordinates(self.size).filter(|&(x, y)| self.at(x, y) != CLEAR);
        let span = |along: fn((i32, i32)) -> i32| {
            let pixels = || drawn().map(|point| along(point) / PADDING);
            let first = pixels().min().unwrap_or(0);
            let last = pixels().max().unwrap_or(0);
            ((first - 1) * PADDING, (last - first + 3) * PADDING)
        };
        let (left, width) = span(|(x, _)| x);
        let (top, height) = span(|(_, y)| y);
        let corner = [self.corner[0] + left, self.corner[1] + top];
        Self::from_fn(corner, [width, height], |x, y| self.at(x + left, y + top))
    }

    /// Bleeds colour into the transparent texels, so that filtering leaves no dark fringe.
    pub fn with_bleed(self) -> Self {
        (0..BLEED_RINGS).fold(self, |picture, _| {
            Self::from_fn(picture.corner, picture.size, |x, y| match picture.at(x, y) {
                CLEAR => picture.colour_around(x, y),
                texel => texel,
            })
        })
    }

    fn colour_around(&self, x: i32, y: i32) -> Texel {
        let around = coordinates([3, 3]).map(|(dx, dy)| self.at(x + dx - 1, y + dy - 1));
        let [r, g, b, count] =
            sum(around.filter(|&texel| texel != CLEAR).map(|[r, g, b, _]| [r, g, b, 1]));
        [r, g, b, 0].map(|total| total.checked_div(count).unwrap_or(0) as u8)
    }

    fn at(&self, x: i32, y: i32) -> Texel {
        let inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        if inside { self.texels[(y * self.size[0] + x) as usize] } else { CLEAR }
    }

    pub fn paste(&mut self, other: &Self, [left, top]: [i32; 2]) {
        for (x, y) in coordinates(other.size) {
            self.texels[((top + y) * self.size[0] + left + x) as usize] = other.at(x, y);
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::High);
        // Flat colours pack a sixth smaller unfiltered, and the console unpacks them sooner.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header()?.write_image_data(self.texels.as_flattened())?;
        Ok(file)
    }
}

/// Every (x, y) of a grid, in rows from the top.
fn coordinates([width, height]: [i32; 2]) -> impl Iterator<Item = (i32, i32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// The mean of `count` texels, from the sums of their alphas and of each colour times its alpha.
fn unpremultiplied_mean([r, g, b, alpha]: [u32; 4], count: u32) -> Texel {
    let straight = |channel: u32| ((channel + alpha / 2) / alpha) as u8;
    match (alpha + count / 2) / count {
        0 => CLEAR,
        mean => [straight(r), straight(g), straight(b), mean as u8],
    }
}

fn sum(texels: impl Iterator<Item = Texel>) -> [u32; 4] {
    texels.fold([0; 4], |total, texel| std::array::from_fn(|i| total[i] + u32::from(texel[i])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sprite_keeps_its_place_on_whole_pixels_inside_a_clear_border_of_its_own_colour() {
        let red = [200, 0, 0, 255];
        let canvas =
            Picture::from_fn([-8, -8], [16, 16], |x, y| if (x, y) == (9, 4) { red } else { CLEAR });
        let sprite = canvas.trimmed().with_bleed();
        assert_eq!((sprite.corner, sprite.size), ([-2, -6], [6, 6]));
        for (x, y) in coordinates(sprite.size) {
            assert_eq!(sprite.at(x, y), if (x, y) == (3, 2) { red } else { [200, 0, 0, 0] });
        }
    }
}
