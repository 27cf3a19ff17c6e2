use crate::art::{Atlas, AtlasRegion, Font};
use crate::{Area, at, whole_pixels};
use wobble_contracts::Surface;
use wobble_contracts::frame::{
    Affine, Blend, Color, Draw, Frame, ImageId, Primitive, Priority, Rect, Sprite, Vertex,
};
use wobble_core::{Vec2, vec2};

/// Draws in console coordinates: one plane that holds both screens, each at its
/// [`Surface::screen_origin`].
///
/// Each primitive goes to every screen that it overlaps, so a sprite can cross the hinge.
///
/// ```
/// use wobble_contracts::{Surface, frame::Frame};
/// use wobble_kit::{Canvas, Paint, art, at};
///
/// let atlas = art::Atlas::load();
/// let mut frame = Frame::default();
/// Canvas::new(&mut frame, &atlas).text(&art::TEXT, "Hi", at([50.0, 320.0]), Paint::PLAIN);
/// assert_eq!(frame.screen(Surface::Primary).draws.len(), 0);
/// assert_eq!(frame.screen(Surface::Auxiliary).draws.len(), 2);
/// ```
#[derive(Debug)]
pub struct Canvas<'a> {
    frame: &'a mut Frame,
    pages: [ImageId; Atlas::PAGES],
    /// The only screen to draw on, and an optional clip rectangle. `None` draws on both screens.
    window: Option<(Surface, Option<Rect>)>,
}

impl<'a> Canvas<'a> {
    /// A canvas that adds to what `frame` already holds.
    pub fn new(frame: &'a mut Frame, atlas: &Atlas) -> Self {
        /// Most screens hold fewer draws, so their lists need not grow and be copied.
        const USUAL_DRAWS: usize = 512;
        for screen in frame.screens.iter_mut().filter(|it| it.draws.capacity() == 0) {
            screen.draws.reserve(USUAL_DRAWS);
        }
        Self { pages: atlas.0.each_ref().map(|page| frame.add_image(page)), frame, window: None }
    }

    /// A canvas for one screen alone, in that screen's own pixels.
    pub fn on(&mut self, surface: Surface) -> Canvas<'_> {
        Canvas { frame: self.frame, pages: self.pages, window: Some((surface, None)) }
    }

    /// Like [`on`](Self::on), but clipped to `area`.
    pub fn within(&mut self, surface: Surface, area: Area) -> Canvas<'_> {
        Canvas { window: Some((surface, Some(area.into()))), ..self.on(surface) }
    }

    /// The same canvas, for a shorter lifetime.
    pub(crate) fn reborrow(&mut self) -> Canvas<'_> {
        Canvas { frame: self.frame, pages: self.pages, window: self.window }
    }

    /// Sets the colour under everything, on both screens.
    pub fn background(&mut self, color: Color) {
        self.frame.screens.iter_mut().for_each(|screen| screen.background = color);
    }

    /// Draws a sprite with its origin at `transform`.
    pub fn sprite(&mut self, region: &AtlasRegion, transform: Affine, paint: Paint) {
        if paint.tint.a > 0 {
            self.add_sprite(region, transform, paint);
        }
    }

    #[inline(always)]
    fn add_sprite(&mut self, region: &AtlasRegion, transform: Affine, paint: Paint) {
        let x_axis = transform.x_axis.map(|part| part * region.size[0]);
        let y_axis = transform.y_axis.map(|part| part * region.size[1]);
        let [x, y] = transform.apply(region.corner);
        let middle = y + (x_axis[1] + y_axis[1]) * 0.5;
        let reach = (x_axis[1].abs() + y_axis[1].abs()) * 0.5;
        let image = self.pages[region.page as usize];
        self.add([middle - reach, middle + reach], paint, |[left, top]| {
            let transform = Affine { x_axis, y_axis, origin: [x - left, y - top] };
            Primitive::Sprite(Sprite::new(image, region.source, transform).tint(paint.tint))
        });
    }

    /// Draws one line of text, with the start of its baseline at `transform`.
    pub fn text(&mut self, font: &Font, text: &str, transform: Affine, paint: Paint) {
        if paint.tint.a == 0 {
            return;
        }
        let mut pen = 0.0;
        for character in text.chars() {
            let (advance, region) = font.glyph(character);
            if character != ' ' {
                self.add_sprite(
                    region,
                    Affine { origin: transform.apply([pen, 0.0]), ..transform },
                    paint,
                );
            }
            pen += advance;
        }
    }

    /// Draws one line of text about `middle`, on whole pixels.
    pub fn centred_text(&mut self, font: &Font, text: &str, middle: Vec2, paint: Paint) {
        self.text_from(font, text, middle - vec2(font.width(text) / 2.0, 0.0), paint);
    }

    /// Draws one line of text from the middle of its left end, on whole pixels.
    pub fn text_from(&mut self, font: &Font, text: &str, left: Vec2, paint: Paint) {
        /// From the middle of a line down to its baseline, in px.
        const BASELINE: f32 = 4.0;
        self.text(font, text, at([whole_pixels(left.x), whole_pixels(left.y + BASELINE)]), paint);
    }

    /// Stretches a slice from the middle of `region` between two points, `thickness` times as
    /// thick.
    pub fn line(
        &mut self,
        region: &AtlasRegion,
        [from, to]: [Vec2; 2],
        thickness: f32,
        paint: Paint,
    ) {
        /// Lines shorter than this are skipped, as their direction is unreliable, in px.
        const SHORTEST: f32 = 0.01;
        let along = to - from;
        let length = (to - from).length();
        if length > SHORTEST && paint.tint.a > 0 {
            let across = along.perpendicular() * (thickness / length);
            let transform =
                Affine { x_axis: along.into(), y_axis: across.into(), origin: from.into() };
            self.add_sprite(&region.slice(), transform, paint);
        }
    }

    /// Fills `area` with a nine-slice sprite: its middle stretches and its corners keep their size.
    pub fn nine_slice(&mut self, region: &AtlasRegion, area: Area, paint: Paint) {
        let extra = area.size() - region.ink_size();
        for column in region.widened(extra.x) {
            for piece in column.heightened(extra.y) {
                self.sprite(&piece, at(area.middle()), paint);
            }
        }
    }

    /// Draws a triangle whose colour runs between its corners'. The paint's tint is not used.
    #[inline(always)]
    pub fn shaded_triangle(&mut self, corners: [(Vec2, Color); 3], paint: Paint) {
        // Meshes call this in their inner loops, so only the case of one screen is inlined.
        let Some((surface, clip)) = self.window else {
            return self.shaded_triangle_on_both(corners, paint);
        };
        let draw = paint.draw(shaded_triangle(corners, [0.0; 2]), clip);
        self.frame.screen_mut(surface).draws.push(draw);
    }

    #[cold]
    fn shaded_triangle_on_both(&mut self, corners: [(Vec2, Color); 3], paint: Paint) {
        let everywhere = [f32::MIN, f32::MAX];
        self.add(everywhere, paint, |origin| shaded_triangle(corners, origin));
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
        let right = left + width;
        let bottom = top + height;
        for third in [[right, top], [left, bottom]] {
            self.triangle([[left, top], third, [right, bottom]].map(|point| (point, 1.0)), paint);
        }
    }

    /// Adds a primitive to each screen that overlaps the y range. `make` builds it for that
    /// screen's origin.
    #[inline(always)]
    fn add(&mut self, [top, bottom]: [f32; 2], paint: Paint, make: impl Fn([f32; 2]) -> Primitive) {
        if let Some((surface, clip)) = self.window {
            return self.frame.screen_mut(surface).draws.push(paint.draw(make([0.0; 2]), clip));
        }
        for surface in Surface::ALL {
            let origin = surface.screen_origin().map(f32::from);
            if bottom > origin[1] && top < origin[1] + f32::from(surface.screen_size()[1]) {
                self.frame.screen_mut(surface).draws.push(paint.draw(make(origin), None));
            }
        }
    }
}

#[inline(always)]
fn shaded_triangle([a, b, c]: [(Vec2, Color); 3], [left, top]: [f32; 2]) -> Primitive {
    let vertex =
        |(point, color): (Vec2, Color)| Vertex { position: [point.x - left, point.y - top], color };
    Primitive::Triangle([vertex(a), vertex(b), vertex(c)])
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
    /// No tint, zero stereo depth, normal blending and essential priority.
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

    /// This paint with additive blending.
    #[must_use]
    pub const fn additive(self) -> Self {
        Self { blend: Blend::Additive, ..self }
    }

    /// This paint with `priority`.
    #[must_use]
    pub const fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    #[inline(always)]
    fn draw(self, primitive: Primitive, clip: Option<Rect>) -> Draw {
        let mut draw =
            Draw::new(primitive).blend(self.blend).depth(self.depth).priority(self.priority);
        draw.clip = clip;
        draw
    }
}
