use crate::color4::{Color4, FULL_WEIGHT, Weights};
use std::{fmt, io};
use wobble_contracts::frame::Color;

/// Opaque pixels, each `0x00RRGGBB`, in rows from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: [usize; 2],
    pixels: Vec<u32>,
}

/// A rectangle with round corners, shaded from top to bottom: what the console's body is made of.
#[derive(Clone, Copy, Debug)]
pub struct RoundedRect {
    /// Left, top, width and height.
    pub area: [f32; 4],
    /// The radius of each corner.
    pub radius: f32,
    /// The colours at the top edge and at the bottom edge.
    pub colors: [Color; 2],
    /// The width over which its edge fades, beyond the pixel that keeps it smooth.
    pub blur: f32,
}

impl RoundedRect {
    /// A rectangle with a crisp edge, between two colours given as `0xRRGGBB`.
    pub const fn new(area: [f32; 4], radius: f32, [top, bottom]: [u32; 2]) -> Self {
        Self { area, radius, colors: [Color::hex(top), Color::hex(bottom)], blur: 0.0 }
    }
}

impl Picture {
    /// A picture of one colour.
    pub fn new(size: [usize; 2], color: Color) -> Self {
        Self { size, pixels: vec![Color4::of(color).over_one(0); size[0] * size[1]] }
    }

    /// The memory that a picture of this many pixels takes, in bytes.
    pub const fn memory(pixels: u64) -> u64 {
        pixels * size_of::<u32>() as u64
    }

    /// The further memory that [`Self::write_png`] takes: three channels, and their compressed copy.
    pub const fn png_memory(pixels: u64) -> u64 {
        pixels * 5
    }

    /// Width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Every pixel.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u32]> {
        self.pixels.chunks_exact_mut(self.size[0].max(1))
    }

    fn row_mut(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.size[0]..][..self.size[0]]
    }

    /// Blends `color` over one pixel. A pixel outside the picture is ignored.
    pub fn blend_pixel(&mut self, [x, y]: [usize; 2], color: Color) {
        if x < self.size[0] && y < self.size[1] {
            let pixel = &mut self.row_mut(y)[x];
            *pixel = Color4::of(color).over_one(*pixel);
        }
    }

    /// Paints `rect`, with its lengths multiplied by `scale` and measured from `origin`.
    pub fn paint(&mut self, rect: &RoundedRect, origin: [f32; 2], scale: f32) {
        let [left, top, width, height] = rect.area.map(|length| length * scale);
        let half = [width / 2.0, height / 2.0];
        let centre = [origin[0] + left + half[0], origin[1] + top + half[1]];
        let radius = rect.radius * scale;
        let edge = 1.0 + rect.blur * scale;
        let [upper, lower] = rect.colors.map(Color4::of);
        let [columns, rows] = [0, 1].map(|axis| {
            let reach = half[axis] + edge;
            (centre[axis] - reach) as usize
                ..self.size[axis].min((centre[axis] + reach) as usize + 1)
        });
        let past_corner =
            |at: usize, axis: usize| (at as f32 + 0.5 - centre[axis]).abs() - half[axis] + radius;

        for y in rows {
            let down = ((y as f32 + 0.5 - centre[1]) / height + 0.5).clamp(0.0, 1.0);
            let color = upper.mix(lower, Weights::new([(down * FULL_WEIGHT as f32) as u32; 4]));
            let row = self.row_mut(y);
            for x in columns.clone() {
                let across = past_corner(x, 0);
                let along = past_corner(y, 1);
                let out_x = across.max(0.0);
                let out_y = along.max(0.0);
                let outside =
                    (out_x * out_x + out_y * out_y).sqrt() + across.max(along).min(0.0) - radius;
                let coverage = (0.5 - outside / edge) * f32::from(u8::MAX) + 0.5;
                row[x] = color.faded(Weights::new([(coverage as u8).into(); 4])).over_one(row[x]);
            }
        }
    }

    /// Writes a PNG file.
    ///
    /// # Errors
    ///
    /// If `file` cannot be written to.
    pub fn write_png(&self, file: impl io::Write) -> io::Result<()> {
        let [width, height] = self.size.map(|side| side as u32);
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let channels = |pixel: &u32| {
            let [_, r, g, b] = pixel.to_be_bytes();
            [r, g, b]
        };
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels.iter().flat_map(channels).collect::<Vec<_>>())?;
        Ok(writer.finish()?)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Picture({}x{})", self.size[0], self.size[1])
    }
}
