//! Draws one shape, in the style of a glossy sticker.

use super::detail::Detail;
use crate::geometry::{Outline, Polygon, ShapeGeometry, sides};
use crate::math::direction;
use crate::scene::{Material, Weight};
use wobble_contracts::frame::{Affine, Color, Priority};
use wobble_core::math::{clamp, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::palette::{self, mix};
use wobble_kit::art::widgets::STROKE;
use wobble_kit::art::{AtlasRegion, bits, bodies, marks};
use wobble_kit::{AffineExt, Canvas, Paint, at};

/// The direction toward the light.
pub const LIGHT: Vec2 = vec2(-0.55, -0.83);
/// The colour that shaded areas blend toward.
pub const SHADE: Color = Color::hex(0x7a_2f78);
/// A box with a larger aspect ratio is drawn in three slices, so that its corners keep their shape.
const MAX_ASPECT: f32 = 1.25;

pub struct Sticker<'a> {
    pub geometry: &'a ShapeGeometry,
    pub material: Material,
    pub color: Color,
    /// The transform from the shape's local space to the screen.
    pub transform: Affine,
    /// The scale of `transform`.
    pub zoom: f32,
    /// The rotation of `transform`, in degrees.
    pub angle: f32,
}

/// Picks the baked size that is nearest to `radius` px. Returns its radius and its sprite.
#[inline]
fn nearest(sizes: &'static [(f32, AtlasRegion); 4], radius: f32) -> &'static (f32, AtlasRegion) {
    sizes.iter().find(|(drawn, _)| radius < drawn * core::f32::consts::SQRT_2).unwrap_or(&sizes[3])
}

/// A shape's colour, as its material changes it.
#[inline]
pub fn body_color(color: Color, material: Material) -> Color {
    match material {
        Material { is_fixed: true, .. } => mix(color, palette::MUTED, 0.6),
        Material { weight: Weight::Light, .. } => mix(color, palette::PAPER, 0.35),
        Material { weight: Weight::Heavy, .. } => mix(color, SHADE, 0.1),
        _ => color,
    }
}

impl Sticker<'_> {
    /// Draws the outer border. All borders are drawn before any shape.
    pub fn draw_rim(&self, canvas: &mut Canvas, paint: Paint) {
        match &self.geometry.outline {
            Outline::Ball(radius) => {
                self.draw_disc(canvas, &bodies::BALL_RIM, *radius, self.transform, paint)
            }
            Outline::Box(half) => self.draw_box(canvas, &bodies::BOX_RIM, *half, true, paint),
            Outline::Bar(bar) => self.draw_bar_rim(canvas, bar, paint),
            Outline::Polygon(polygon) => {
                for side in
                    sides(&polygon.corners).map(|side| side.map(|corner| self.project(corner)))
                {
                    canvas.line(&STROKE, side, 2.0, paint);
                    canvas.sprite(&bits::DOT, at(side[0]).scaled(0.58), paint);
                }
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, detail: Detail, paint: Paint) {
        let color = body_color(self.color, self.material);
        let body = paint.tint(color);
        let gloss = paint.priority(Priority::Decoration);
        match &self.geometry.outline {
            Outline::Ball(radius) => {
                self.draw_disc(canvas, &bodies::BALL, *radius, self.transform, body);
                if detail >= Detail::Plain {
                    self.draw_disc(canvas, &bodies::BALL_GLOSS, *radius, self.upright(), gloss);
                }
            }
            Outline::Box(half) => {
                self.draw_box(canvas, &bodies::BOX, *half, detail > Detail::Blob, body);
                if detail >= Detail::Plain {
                    self.draw_box(canvas, &bodies::BOX_GLOSS, *half, false, gloss);
                }
            }
            Outline::Polygon(_) | Outline::Bar(_) if detail == Detail::Blob => {
                let radius = self.geometry.inner_radius();
                let half = self.geometry.size * 0.5;
                self.draw_disc(
                    canvas,
                    &bodies::BALL,
                    radius,
                    self.transform.stretched([half.x / radius, half.y / radius]),
                    body,
                );
            }
            Outline::Polygon(polygon) => self.polygon(canvas, polygon, color, detail, paint),
            // A bar is too thin for a badge.
            Outline::Bar(bar) => return self.draw_bar(canvas, bar, color, detail, paint),
        }
        if detail >= Detail::Plain {
            self.draw_badge(canvas, gloss);
        }
    }

    #[inline]
    pub(super) fn project(&self, point: Vec2) -> Vec2 {
        self.transform.apply(point.into()).into()
    }

    /// The transform without its rotation, so that highlights keep facing the light.
    fn upright(&self) -> Affine {
        if self.material.is_jelly() {
            self.transform.turned(-self.angle)
        } else {
            Affine::rect(self.transform.origin, [self.zoom; 2])
        }
    }

    fn draw_disc(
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

    fn draw_box(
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
        if keeps_corners && long > short * MAX_ASPECT {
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
        let fall = 1.0 / (self.geometry.bounding_radius * self.zoom);
        let mut lit = [(Vec2::ZERO, color); Polygon::CORNERS];
        for (lit, corner) in lit.iter_mut().zip(&polygon.corners) {
            let point = self.project(*corner);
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
            let indexes = part.indexes();
            for &[second, third] in indexes[1..].array_windows() {
                let corners = [indexes[0], second, third].map(|at| lit[usize::from(at)]);
                canvas.shaded_triangle(corners, paint);
            }
        }
        let outline = || sides(&lit[..polygon.corners.len()]).map(|[from, to]| [from.0, to.0]);
        if detail == Detail::Fine {
            let depth = min(3.4, self.geometry.inner_radius() * self.zoom / 4.0);
            for (index, side) in outline().enumerate() {
                let facing = -direction(side[1] - side[0]).perpendicular().dot(LIGHT);
                let ends = [index.checked_sub(1).unwrap_or(polygon.corners.len() - 1), index];
                let inset = |depth: f32| {
                    ends.map(|end| {
                        self.project(
                            polygon.corners[end] + polygon.inward[end] * (depth / self.zoom),
                        )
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

    /// Draws the badge of a jelly, fixed, light or heavy shape.
    fn draw_badge(&self, canvas: &mut Canvas, paint: Paint) {
        /// The inner radius that badges are designed for, and the smallest at which they are
        /// legible, in px.
        const BADGE_RADII: [f32; 2] = [13.0, 5.0];
        let region = match self.material {
            material if material.is_jelly() => &marks::SMILE,
            Material { is_fixed: true, .. } => &marks::FIXED,
            Material { weight: Weight::Light, .. } => &marks::LIGHT,
            Material { weight: Weight::Heavy, .. } => &marks::HEAVY,
            _ => return,
        };
        let inner_radius = self.geometry.inner_radius()
            * if matches!(self.geometry.outline, Outline::Polygon(_)) { 0.7 } else { 1.0 };
        if inner_radius * self.zoom > BADGE_RADII[1]
            && self.geometry.contains_point(Vec2::ZERO, 0.0)
        {
            canvas.sprite(
                region,
                self.transform.scaled(min(inner_radius / BADGE_RADII[0], 1.5)),
                paint,
            );
        }
    }
}
