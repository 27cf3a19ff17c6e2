use crate::art::{Atlas, Cut, Font};
use wobble_contracts::Surface;
use wobble_contracts::frame::{
    Affine, Blend, Color, Draw, Frame, ImageId, Primitive, Priority, Sprite, Vertex,
};

/// Draws on the console's whole face, where each screen is at its [`Surface::screen_origin`].
///
/// What is drawn goes to whichever screens it touches, so things cross the hinge by themselves.
///
/// ```
/// use wobble_contracts::{Surface, frame::Frame};
/// use wobble_kit::{Canvas, Paint, art, at};
///
/// let (atlas, mut frame) = (art::Atlas::load(), Frame::default());
/// Canvas::new(&mut frame, &atlas).text(&art::TEXT, "Hi", at([50.0, 320.0]), Paint::PLAIN);
/// assert_eq!(frame.screen(Surface::Primary).draws.len(), 0);
/// assert_eq!(frame.screen(Surface::Auxiliary).draws.len(), 2);
/// ```
#[derive(Debug)]
pub struct Canvas<'a> {
    frame: &'a mut Frame,
    pages: [ImageId; Atlas::PAGES],
}

impl<'a> Canvas<'a> {
    /// A canvas that adds to what `frame` already holds.
    pub fn new(frame: &'a mut Frame, atlas: &Atlas) -> Self {
        Self { pages: atlas.0.each_ref().map(|page| frame.add_image(page)), frame }
    }

    /// Sets the colour under everything, on both screens.
    pub fn background(&mut self, color: Color) {
        self.frame.screens.iter_mut().for_each(|screen| screen.background = color);
    }

    /// Draws a sprite with its origin at `place`.
    pub fn sprite(&mut self, cut: &Cut, place: Affine, paint: Paint) {
        if paint.tint.a == 0 {
            return;
        }
        let x_axis = place.x_axis.map(|part| part * cut.size[0]);
        let y_axis = place.y_axis.map(|part| part * cut.size[1]);
        let [x, y] = place.apply(cut.corner);
        let middle = y + (x_axis[1] + y_axis[1]) * 0.5;
        let reach = (x_axis[1].abs() + y_axis[1].abs()) * 0.5;
        let image = self.pages[cut.page as usize];
        self.add([middle - reach, middle + reach], paint, |[left, top]| {
            let transform = Affine { x_axis, y_axis, origin: [x - left, y - top] };
            Primitive::Sprite(Sprite::new(image, cut.source, transform).tint(paint.tint))
        });
    }

    /// Draws one line of text, with the start of its baseline at `place`.
    pub fn text(&mut self, font: &Font, text: &str, place: Affine, paint: Paint) {
        let mut pen = 0.0;
        for character in text.chars() {
            let (advance, cut) = font.glyph(character);
            if character != ' ' {
                self.sprite(cut, Affine { origin: place.apply([pen, 0.0]), ..place }, paint);
            }
            pen += advance;
        }
    }

    /// Draws a triangle in the paint's tint. Each corner is a point and an opacity.
    pub fn triangle(&mut self, corners: [([f32; 2], f32); 3], paint: Paint) {
        let mut rows = corners.map(|([_, y], _)| y);
        rows.sort_unstable_by(f32::total_cmp);
        self.add([rows[0], rows[2]], paint, |[left, top]| {
            Primitive::Triangle(corners.map(|([x, y], opacity)| Vertex {
                position: [x - left, y - top],
                color: paint.tint.faded(opacity),
            }))
        });
    }

    /// Fills an upright rectangle with the paint's tint.
    pub fn fill(&mut self, [left, top]: [f32; 2], [width, height]: [f32; 2], paint: Paint) {
        let (right, bottom) = (left + width, top + height);
        for third in [[right, top], [left, bottom]] {
            self.triangle([[left, top], third, [right, bottom]].map(|point| (point, 1.0)), paint);
        }
    }

    /// Adds a primitive, made for a screen's origin, to each screen between two heights.
    #[inline]
    fn add(&mut self, [top, bottom]: [f32; 2], paint: Paint, make: impl Fn([f32; 2]) -> Primitive) {
        for surface in Surface::ALL {
            let origin = surface.screen_origin().map(f32::from);
            if bottom > origin[1] && top < origin[1] + f32::from(surface.screen_size()[1]) {
                let draw = Draw::new(make(origin)).blend(paint.blend).depth(paint.depth);
                self.frame.screen_mut(surface).draws.push(draw.priority(paint.priority));
            }
        }
    }
}

/// How something is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    tint: Color,
    depth: f32,
    blend: Blend,
    priority: Priority,
}

impl Paint {
    /// In its own colours, on the glass, and never left out.
    pub const PLAIN: Self = Self {
        tint: Color::WHITE,
        depth: 0.0,
        blend: Blend::Normal,
        priority: Priority::Essential,
    };

    /// This paint in the colour `tint`, and no more opaque than it was.
    #[must_use]
    pub const fn tint(self, tint: Color) -> Self {
        let a = (self.tint.a as u16 * tint.a as u16 / u8::MAX as u16) as u8;
        Self { tint: Color { a, ..tint }, ..self }
    }

    /// This paint with its alpha multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        Self { tint: self.tint.faded(opacity), ..self }
    }

    /// This paint at stereo `depth`, from −1, farthest, to 1, nearest.
    #[must_use]
    pub const fn depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// This paint as light, which adds to what is under it.
    #[must_use]
    pub const fn glowing(self) -> Self {
        Self { blend: Blend::Additive, ..self }
    }

    /// This paint with `priority`.
    #[must_use]
    pub const fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}
