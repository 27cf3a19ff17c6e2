//! 2D drawing on one screen.

use super::sprite_sheet::{self, BEAM, LETTER_SIZE, Round, SOLID, SpriteSheet};
use super::{colors, font::ADVANCE};
use alloc::vec::Vec;
use core::ops::Range;
use wobble_contracts::Surface;
use wobble_contracts::frame::{
    Affine, Blend, Color, Draw, Frame, ImageId, Primitive, Priority, Rect, Sprite,
};
use wobble_core::math::sqrt;
use wobble_core::{Vec2, vec2};
use wobble_kit::{Area, whole_pixels};
use wobble_lab_physics::{Vec3, vec3};

/// A shorter line is not drawn, in px.
const SHORTEST: f32 = 0.05;
/// The preview draws only every nth dot of a cloud.
const THINNING: usize = 5;

/// Draws sprites, lines and text on one screen. A point's z is its stereo depth.
#[derive(Debug)]
pub struct Pen<'a> {
    draws: &'a mut Vec<Draw>,
    sprites: ImageId,
    overlay: ImageId,
    density: u16,
    /// The priority of the draws that follow.
    pub priority: Priority,
}

impl<'a> Pen<'a> {
    /// From a corner of a picture to its caption, in px.
    pub const CORNER: Vec2 = vec2(10.0, 13.0);

    pub fn new(frame: &'a mut Frame, surface: Surface, sprite_sheet: &SpriteSheet) -> Self {
        let sprites = frame.add_image(&sprite_sheet.sprites);
        let overlay = frame.add_image(&sprite_sheet.overlay);
        let screen = frame.screen_mut(surface);
        let density = sprite_sheet.sprites.density().into();
        screen.background = colors::DARK;
        Self { draws: &mut screen.draws, sprites, overlay, density, priority: Priority::Essential }
    }

    /// Stretches `cell` from `origin` along two axes.
    #[inline(always)]
    pub fn quad(
        &mut self,
        cell: Rect,
        [origin, across, down]: [Vec3; 3],
        color: Color,
        blend: Blend,
    ) {
        let Rect { x, y, width, height } = cell;
        let k = self.density;
        let source = Rect { x: x * k, y: y * k, width: width * k, height: height * k };
        let flat = |point: Vec3| [point.x, point.y];
        let transform = Affine { x_axis: flat(across), y_axis: flat(down), origin: flat(origin) };
        let sprite =
            Sprite::new(self.sprites, source, transform).tint(color).slant([across.z, down.z]);
        let draw = Draw::new(Primitive::Sprite(sprite)).blend(blend).depth(origin.z);
        self.draws.push(draw.priority(self.priority));
    }

    #[inline]
    pub fn round(&mut self, sprite: Round, middle: Vec3, radius: f32, color: Color, blend: Blend) {
        let side = f32::from(sprite.cell.width) / sprite.radius * radius;
        let corner = vec3(middle.x - side / 2.0, middle.y - side / 2.0, middle.z);
        self.quad(sprite.cell, [corner, vec3(side, 0.0, 0.0), vec3(0.0, side, 0.0)], color, blend);
    }

    #[inline]
    pub fn beam(&mut self, from: Vec3, to: Vec3, color: Color) {
        let along = to - from;
        let squared = along.x * along.x + along.y * along.y;
        if squared > SHORTEST * SHORTEST {
            let scale = f32::from(BEAM.height) / sqrt(squared);
            let across = vec3(-along.y * scale, along.x * scale, 0.0);
            let corner = vec3(from.x - across.x / 2.0, from.y - across.y / 2.0, from.z);
            self.quad(BEAM, [corner, along, across], color, Blend::Additive);
        }
    }

    pub fn polyline(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let mut last = None;
        for point in points {
            if let Some(last) = last.replace(point) {
                self.beam(last, point, color);
            }
        }
    }

    pub fn line(&mut self, [from, to]: [Vec2; 2], color: Color) {
        self.beam(at_zero_depth(from), at_zero_depth(to), color);
    }

    pub fn dot(&mut self, middle: Vec2, radius: f32, color: Color) {
        self.round(sprite_sheet::DOT, at_zero_depth(middle), radius, color, Blend::Additive);
    }

    pub fn ring(&mut self, middle: Vec2, radius: f32, color: Color) {
        let sprite = sprite_sheet::fitting(&sprite_sheet::RINGS, radius);
        self.round(sprite, at_zero_depth(middle), radius, color, Blend::Additive);
    }

    pub fn fill(&mut self, area: Area, color: Color) {
        let Vec2 { x, y } = area.size();
        self.quad(SOLID, [at_zero_depth(area.low), Vec3::X * x, Vec3::Y * y], color, Blend::Normal);
    }

    /// Writes from the middle of the line's left end, on whole pixels.
    pub fn text(&mut self, text: &str, left: Vec2, color: Color) {
        self.text_at_depth(text, at_zero_depth(left), color);
    }

    /// Writes text on a dark background, so that it is readable over the scene.
    pub fn caption(&mut self, text: &str, left: Vec2, color: Color) {
        if !text.is_empty() {
            let plate = Area::new(left.x - 3.0, left.y - 6.0, Self::width(text) + 6.0, 13.0);
            self.fill(plate, colors::DARK.faded(0.75));
            self.text(text, left, color);
        }
    }

    /// A caption at the top right of a picture of this size.
    pub fn corner_caption(&mut self, text: &str, size: Vec2, color: Color) {
        self.caption(
            text,
            vec2(size.x - Self::CORNER.x - Self::width(text), Self::CORNER.y),
            color,
        );
    }

    pub fn centred_text(&mut self, text: &str, middle: Vec2, color: Color) {
        self.text(text, middle - vec2(Self::width(text) / 2.0, 0.0), color);
    }

    pub fn text_at_depth(&mut self, text: &str, left: Vec3, color: Color) {
        let [width, height] = LETTER_SIZE.map(f32::from);
        let mut corner = vec3(whole_pixels(left.x) - 1.0, whole_pixels(left.y) - 5.0, left.z);
        for character in text.chars() {
            if character != ' ' {
                let transform = [corner, vec3(width, 0.0, 0.0), vec3(0.0, height, 0.0)];
                self.quad(sprite_sheet::letter(character), transform, color, Blend::Normal);
            }
            corner.x += ADVANCE;
        }
    }

    pub fn width(text: &str) -> f32 {
        text.chars().count() as f32 * ADVANCE - 1.0
    }

    /// Draws the scan-line overlay over a screen of this size.
    pub fn overlay(&mut self, size: Vec2) {
        let sprite =
            Sprite::new(self.overlay, SpriteSheet::OVERLAY, Affine::rect([0.0; 2], size.into()));
        self.draws.push(Draw::new(Primitive::Sprite(sprite)).priority(Priority::Decoration));
    }

    /// Draws a scaled copy of the top screen's `draws` in `area`, without depth or decorations.
    pub fn preview(&mut self, draws: &[Draw], area: Area, scale: f32) {
        let shrink = Affine::rect(area.low.into(), [scale; 2]);
        let clip = area.into();
        let dots =
            draws.iter().filter(|draw| draw.priority == Priority::Particle).step_by(THINNING);
        for draw in dots.chain(draws.iter().filter(|draw| draw.priority == Priority::Essential)) {
            if let Primitive::Sprite(Sprite { image, source, transform, tint, .. }) = draw.primitive
            {
                let sprite = Sprite::new(image, source, shrink * transform).tint(tint);
                let copy = Draw::new(Primitive::Sprite(sprite)).blend(draw.blend).clip(clip);
                self.draws.push(copy.priority(Priority::Decoration));
            }
        }
    }

    /// Runs `draw`, and keeps what it adds inside `clip`, if there is one.
    pub fn clipped(&mut self, clip: Option<Area>, draw: impl FnOnce(&mut Self)) {
        let added = self.span(draw);
        if let Some(clip) = clip {
            self.draws[added].iter_mut().for_each(|draw| draw.clip = Some(clip.into()));
        }
    }

    /// Runs `draw`, and returns the index range of the draws that it added.
    pub fn span(&mut self, draw: impl FnOnce(&mut Self)) -> Range<usize> {
        let start = self.draws.len();
        draw(self);
        start..self.draws.len()
    }
}

fn at_zero_depth(Vec2 { x, y }: Vec2) -> Vec3 {
    vec3(x, y, 0.0)
}
