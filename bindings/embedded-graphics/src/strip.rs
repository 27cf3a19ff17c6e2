//! A few rows of the display. Drawing a frame strip by strip avoids both flicker and the 113 KB of
//! a frame buffer.

use crate::{Menu, SCREEN};
use core::convert::Infallible;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

const WIDTH: usize = SCREEN.width as usize;
const ROWS: usize = 4;

/// A buffer for four rows of pixels.
#[derive(Debug)]
pub struct Strip {
    top: i32,
    rows: [[[u8; 2]; WIDTH]; ROWS],
}

impl Strip {
    /// A strip that is all zeros, so that as a `static` it takes no flash.
    pub const BLANK: Self = Self { top: 0, rows: [[[0; 2]; WIDTH]; ROWS] };

    /// Draws a frame, and hands its pixels to `send` from top to bottom. They are big-endian
    /// RGB565, which is what an ST7789 and similar displays take.
    pub fn render(&mut self, menu: &Menu<'_>, mut send: impl FnMut(&[u8])) {
        for top in (0..SCREEN.height as i32).step_by(ROWS) {
            self.top = top;
            let Ok(()) = menu.draw(self);
            send(self.rows.as_flattened().as_flattened());
        }
    }

    fn set(&mut self, point: Point, colour: Rgb565) {
        let row = self.rows.get_mut((point.y - self.top) as usize);
        if let Some(pixel) = row.and_then(|row| row.get_mut(point.x as usize)) {
            *pixel = colour.into_storage().to_be_bytes();
        }
    }
}

impl Dimensions for Strip {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(Point::new(0, self.top), Size::new(SCREEN.width, ROWS as u32))
    }
}

impl DrawTarget for Strip {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb565>>,
    {
        pixels.into_iter().for_each(|Pixel(point, colour)| self.set(point, colour));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb565) -> Result<(), Infallible> {
        for y in area.rows() {
            area.columns().for_each(|x| self.set(Point::new(x, y), colour));
        }
        Ok(())
    }
}
