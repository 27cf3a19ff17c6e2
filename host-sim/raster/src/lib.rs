//! Draws a [`Frame`] on the CPU, as the 3DS's GPU does. Internal to Wobble.
//!
//! Pixels are computed in integers, after a set-up that uses only + − × ÷ and rounding, so
//! they are the same on every machine.

mod body;
mod color4;
mod picture;
mod sprite;
mod target;
mod texture;
mod triangle;

pub use body::{BODY, FACE_SIZE};
pub use picture::{Picture, RoundedRect};

use target::{Target, scaled};
use texture::Textures;
use wobble_contracts::Surface;
use wobble_contracts::frame::{Color, Frame, Primitive};

/// Draws frames at one scale, and keeps their images decoded between them.
#[derive(Debug)]
pub struct Renderer {
    scale: f32,
    eye: f32,
    textures: Textures,
}

impl Renderer {
    /// A renderer that draws `scale` pixels for each of the console's. At any multiple of ⅛, the
    /// screens' edges fall between pixels.
    pub fn new(scale: f32) -> Self {
        Self { scale, eye: 0.0, textures: Textures::default() }
    }

    /// This renderer, looking at the top screen with one eye: what is nearest the viewer moves
    /// `eye` of the console's pixels to the right, as it does for the left eye.
    #[must_use]
    pub fn eye(self, eye: f32) -> Self {
        Self { eye, ..self }
    }

    /// Both screens, with the hinge between them.
    pub fn face(&mut self, frame: &Frame) -> Picture {
        let mut picture =
            Picture::new(FACE_SIZE.map(|side| scaled(side, self.scale)), Color::default());
        BODY.iter().for_each(|part| picture.paint(part, [0.0; 2], self.scale));
        self.draw_screens(frame, &mut picture, [0, 0]);
        picture
    }

    /// Draws both screens on `picture`, where the top one's corner is at `corner`, and nothing else.
    /// Anything outside the picture is clipped.
    pub fn draw_screens(&mut self, frame: &Frame, picture: &mut Picture, corner: [usize; 2]) {
        self.textures.keep_only(&frame.images, self.scale);
        let [top, bottom] = Target::both_screens(picture, corner, self.scale);
        // The screens share no pixel, so each can have a core.
        std::thread::scope(|scope| {
            scope.spawn(|| self.draw_screen(frame, Surface::Auxiliary, bottom, 0.0));
            self.draw_screen(frame, Surface::Primary, top, self.eye);
        });
    }

    /// Draws the top screen's part of `frame` over all of `picture`, whatever size that is.
    pub fn fill(&mut self, frame: &Frame, picture: &mut Picture) {
        self.textures.keep_only(&frame.images, self.scale);
        let target = Target::new(picture.rows_mut().collect(), self.scale);
        self.draw_screen(frame, Surface::Primary, target, self.eye);
    }

    fn draw_screen(&self, frame: &Frame, surface: Surface, mut target: Target, eye: f32) {
        let screen = frame.screen(surface);
        target.clear(screen.background);
        for draw in &screen.draws {
            target.prepare(draw, eye);
            match &draw.primitive {
                Primitive::Sprite(sprite) => {
                    let image = frame.image(sprite.image);
                    if let Some(texture) = image.and_then(|image| self.textures.get(image)) {
                        sprite::draw(&mut target, sprite, texture);
                    }
                }
                Primitive::Triangle(corners) => triangle::draw(&mut target, corners),
                _ => {}
            }
        }
    }
}
