//! A shape, as a glossy sticker.

use super::detail::Detail;
use crate::form::{Form, Outline, Polygon, sides};
use crate::numbers::direction;
use crate::scene::{Stuff, Weight};
use wobble_contracts::frame::{Affine, Color, Priority};
use wobble_core::math::{clamp, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::palette::{self, mix};
use wobble_kit::art::widgets::STROKE;
use wobble_kit::art::{AtlasRegion, bits, bodies, marks};
use wobble_kit::{AffineExt, Canvas, Paint, at};

/// Toward the light.
const LIGHT: Vec2 = vec2(-0.55, -0.83);
/// What a colour turns toward in shade.
const SHADE: Color = Color::hex(0x7a_2f78);
/// A box that is longer than this for its width is drawn in three pieces, to keep its corners.
const SQUARISH: f32 = 1.25;

pub struct Sticker<'a> {
    pub form: &'a Form,
    pub stuff: Stuff,
    pub color: Color,
    /// From the form's own frame to the screen.
    pub transform: Affine,
    /// That place's scale, and the angle that it turns by.
    pub zoom: f32,
    pub angle: f32,
}

/// The size that is nearest to `radius` px, and its own radius.
#[inline]
fn nearest(sizes: &'static [(f32, AtlasRegion); 4], radius: f32) -> &'static (f32, AtlasRegion) {
    sizes.iter().find(|(drawn, _)| radius < drawn * core::f32::consts::SQRT_2).unwrap_or(&sizes[3])
}

impl Sticker<'_> {
    /// The die-cut edge, which goes under every shape.
    pub fn draw_rim(&self, canvas: &mut Canvas, paint: Paint) {
        match &self.form.outline {
            Outline::Ball(radius) => {
                self.disc(canvas, &bodies::BALL_RIM, *radius, self.transform, paint)
            }
            Outline::Box(half) => self.slab(canvas, &bodies::BOX_RIM, *half, true, paint),
            Outline::Polygon(polygon) => {
                for side in sides(&polygon.corners).map(|side| side.map(|corner| self.show(corner)))
                {
                    canvas.line(&STROKE, side, 2.0, paint);
                    canvas.sprite(&bits::DOT, at(side[0]).scaled(0.58), paint);
                }
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, detail: Detail, paint: Paint) {
        let color = match self.stuff {
            Stuff { is_fixed: true, .. } => mix(self.color, palette::MUTED, 0.6),
            Stuff { weight: Weight::Light, .. } => mix(self.color, palette::PAPER, 0.35),
            Stuff { weight: Weight::Heavy, .. } => mix(self.color, SHADE, 0.1),
            _ => self.color,
        };
        let body = paint.tint(color);
        let gloss = paint.priority(Priority::Decoration);
        match &self.form.outline {
            Outline::Ball(radius) => {
                self.disc(canvas, &bodies::BALL, *radius, self.transform, body);
                if detail >= Detail::Plain {
                    self.disc(canvas, &bodies::BALL_GLOSS, *radius, self.upright(), gloss);
                }
            }
            Outline::Box(half) => {
                self.slab(canvas, &bodies::BOX, *half, detail > Detail::Blob, body);
                if detail >= Detail::Plain {
                    self.slab(canvas, &bodies::BOX_GLOSS, *half, false, gloss);
                }
            }
            Outline::Polygon(_) if detail == Detail::Blob => {
                let radius = self.form.girth();
                let half = self.form.size * 0.5;
                self.disc(
                    canvas,
                    &bodies::BALL,
                    radius,
                    self.transform.stretched([half.x / radius, half.y / radius]),
                    body,
                );
            }
            Outline::Polygon(polygon) => self.polygon(canvas, polygon, color, detail, paint),
        }
        if detail >= Detail::Plain {
            self.mark(canvas, gloss);
        }
    }

    #[inline]
    fn show(&self, point: Vec2) -> Vec2 {
        self.transform.apply(point.into()).into()
    }

    /// Its place without the turn. Only jelly has more to it than a scale.
    fn upright(&self) -> Affine {
        if self.stuff.is_jelly {
            self.transform.turned(-self.angle)
        } else {
            Affine::rect(self.transform.origin, [self.zoom; 2])
        }
    }

    fn disc(
        &self,
        canvas: &mut Canvas,
        sizes: &'static [(f32, AtlasRegion); 4],
        radius: f32,
        transform: Affine,
        paint: Paint,
    ) {
        let (drawn, region) = nearest(sizes, radius * self.zoom);
        canvas.sprite(region, transform.scaled(radius / drawn), paint);
    }

    fn slab(
        &self,
        canvas: &mut Canvas,
        sizes: &'static [(f32, AtlasRegion); 4],
        half: Vec2,
        keeps_corners: bool,
        paint: Paint,
    ) {
        // A tall box is a wide one mirrored in its diagonal, which keeps its light at the top left.
        let Affine { x_axis, y_axis, origin } = self.transform;
        let (transform, long, short) = match half.y > half.x {
            true => (Affine { x_axis: y_axis, y_axis: x_axis, origin }, half.y, half.x),
            false => (self.transform, half.x, half.y),
        };
        let (drawn, region) = nearest(sizes, short * self.zoom);
        let scale = short / drawn;
        if keeps_corners && long > short * SQUARISH {
            region
                .widened(2.0 * (long - short) / scale)
                .iter()
                .for_each(|piece| canvas.sprite(piece, transform.scaled(scale), paint));
        } else {
            canvas.sprite(region, transform.stretched([long / drawn, scale]), paint);
        }
    }

    fn polygon(
        &self,
        canvas: &mut Canvas,
        polygon: &Polygon,
        color: Color,
        detail: Detail,
        paint: Paint,
    ) {
        let middle = Vec2::from(self.transform.origin);
        let fall = 1.0 / (self.form.reach * self.zoom);
        let mut lit = [(Vec2::ZERO, color); Polygon::CORNERS];
        for (lit, corner) in lit.iter_mut().zip(&polygon.corners) {
            let point = self.show(*corner);
            *lit = (
                point,
                mix(
                    color,
                    Color::WHITE,
                    clamp(0.12 + 0.45 * fall * (point - middle).dot(LIGHT), 0.0, 1.0),
                ),
            );
        }
        for part in &polygon.parts {
            for &[second, third] in part[1..].array_windows() {
                canvas.shaded_triangle([lit[part[0]], lit[second], lit[third]], paint);
            }
        }
        let outline = || sides(&lit[..polygon.corners.len()]).map(|[from, to]| [from.0, to.0]);
        if detail == Detail::Fine {
            let depth = min(3.4, self.form.girth() * self.zoom / 4.0);
            for (index, side) in outline().enumerate() {
                let facing = -direction(side[1] - side[0]).perpendicular().dot(LIGHT);
                let ends = [index.checked_sub(1).unwrap_or(polygon.corners.len() - 1), index];
                let inset = |depth: f32| {
                    ends.map(|end| {
                        self.show(polygon.corners[end] + polygon.inward[end] * (depth / self.zoom))
                    })
                };
                let paint = paint.priority(Priority::Decoration);
                if facing > 0.5 {
                    canvas.line(
                        &STROKE,
                        inset(1.2 * depth),
                        depth / 4.0,
                        paint.faded(min(0.9, 3.0 * (facing - 0.5))),
                    );
                } else if facing < -0.1 {
                    canvas.line(
                        &STROKE,
                        inset(0.55 * depth),
                        depth / 2.0,
                        paint.tint(SHADE).faded(-0.3 * facing),
                    );
                }
            }
        }
        if detail >= Detail::Plain {
            outline().for_each(|side| canvas.line(&STROKE, side, 0.7, paint.tint(palette::INK)));
        }
    }

    /// Jelly has a face, and anything else that is out of the ordinary a sign of it.
    fn mark(&self, canvas: &mut Canvas, paint: Paint) {
        /// The girth that marks are drawn for, and the least at which one can be made out, in px.
        const GIRTHS: [f32; 2] = [13.0, 5.0];
        let region = match self.stuff {
            Stuff { is_jelly: true, .. } => &marks::SMILE,
            Stuff { is_fixed: true, .. } => &marks::FIXED,
            Stuff { weight: Weight::Light, .. } => &marks::LIGHT,
            Stuff { weight: Weight::Heavy, .. } => &marks::HEAVY,
            _ => return,
        };
        let girth = self.form.girth()
            * if matches!(self.form.outline, Outline::Polygon(_)) { 0.7 } else { 1.0 };
        if girth * self.zoom > GIRTHS[1] && self.form.contains(Vec2::ZERO, 0.0) {
            canvas.sprite(region, self.transform.scaled(min(girth / GIRTHS[0], 1.5)), paint);
        }
    }
}
