//! Draws a soft shape, as a sticker that bends.

use super::contour::{Tessellator, Trapezoid, cut_corner, draw_quad};
use super::detail::Detail;
use super::sticker::{LIGHT, SHADE};
use crate::geometry::sides;
use alloc::vec::Vec;
use wobble_contracts::frame::{Affine, Color, Priority};
use wobble_core::math::{clamp, max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::palette::{self, mix};
use wobble_kit::art::widgets::STROKE;
use wobble_kit::art::{bits, marks};
use wobble_kit::{AffineExt, Canvas, Paint, at};

/// A soft shape as it is at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Jelly<'a> {
    /// Its outline, clockwise.
    pub outline: &'a [Vec2],
    /// The transform from a unit circle to the place of its face.
    pub face: Affine,
    pub color: Color,
}

/// Draws one jelly after another, and keeps its memory between them.
#[derive(Debug, Default)]
pub struct JellyPainter {
    /// The smoothed outline, in screen px.
    points: Vec<Vec2>,
    spare: Vec<Vec2>,
    /// The inward normal of the side that ends at each point.
    normals: Vec<Vec2>,
    tessellator: Tessellator,
    trapezoids: Vec<Trapezoid>,
}

impl JellyPainter {
    /// Draws the outer border. All borders are drawn before any shape.
    pub fn draw_rim(
        &mut self,
        canvas: &mut Canvas,
        jelly: Jelly,
        to_screen: Affine,
        width: f32,
        paint: Paint,
    ) {
        self.smooth(jelly.outline, to_screen, 2);
        self.find_normals();
        self.stroke(canvas, width, paint);
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        jelly: Jelly,
        to_screen: Affine,
        detail: Detail,
        paint: Paint,
    ) {
        let face = to_screen * jelly.face;
        // At `Flat` detail, it takes at most two triangles for each of its corners.
        let passes = match detail >= Detail::Plain {
            true => 2,
            false => usize::from(is_star_shaped(jelly.outline, jelly.face.origin.into())),
        };
        self.smooth(jelly.outline, to_screen, passes);
        self.fill(canvas, face.origin.into(), jelly.color, paint);
        let axes = [face.x_axis, face.y_axis].map(Vec2::from);
        let radius = (axes[0].length() + axes[1].length()) / 2.0;
        let trim = paint.priority(Priority::Decoration);
        if detail >= Detail::Plain {
            self.find_normals();
            self.gloss(canvas, radius, trim);
            self.stroke(canvas, 0.7, paint.tint(palette::INK));
        }
        draw_face(canvas, face, radius, Vec2::from(to_screen.x_axis).length(), trim);
    }

    /// Projects the outline, and cuts its corners for as long as they show.
    fn smooth(&mut self, outline: &[Vec2], to_screen: Affine, passes: usize) {
        /// An outline with more points is smooth enough.
        const MAX_POINTS: usize = 32;
        /// In screen px.
        const TOLERANCE: f32 = 0.45;
        /// The longest cut, in world px. A sharp corner stays a corner.
        const REACH: f32 = 6.0;
        self.points.clear();
        self.points
            .extend(outline.iter().map(|point| Vec2::from(to_screen.apply((*point).into()))));
        let reach = REACH * Vec2::from(to_screen.x_axis).length();
        for _ in 0..passes {
            core::mem::swap(&mut self.points, &mut self.spare);
            self.points.clear();
            let [.., mut before, mut corner] = self.spare[..] else { return };
            for &after in &self.spare {
                match cut_corner([before, corner, after], reach, TOLERANCE) {
                    Some(cut) => self.points.extend(cut),
                    None => self.points.push(corner),
                }
                before = corner;
                corner = after;
            }
            if self.points.len() == self.spare.len() || self.points.len() > MAX_POINTS {
                return;
            }
        }
    }

    fn find_normals(&mut self) {
        /// Keeps a side with no length from dividing by zero, in px.
        const EPSILON: f32 = 1e-4;
        self.normals.clear();
        let Some(&(mut from)) = self.points.last() else { return };
        self.normals.extend(self.points.iter().map(|&to| {
            let along = to - core::mem::replace(&mut from, to);
            along.perpendicular() * (1.0 / (along.length() + EPSILON))
        }));
    }

    /// Fills the outline with a colour that is lighter toward the light.
    fn fill(&mut self, canvas: &mut Canvas, middle: Vec2, color: Color, paint: Paint) {
        let Some(&last) = self.points.last() else { return };
        let along_light = self.points.iter().map(|point| (*point - middle).dot(LIGHT).abs());
        // The bits of positive floats compare as the floats do, and more cheaply on the ARM11.
        let reach = f32::from_bits(along_light.map(f32::to_bits).fold(1f32.to_bits(), u32::max));
        let dark = mix(color, SHADE, 0.14);
        let light = mix(color, Color::WHITE, 0.5);
        let slope = LIGHT * (0.5 / reach);
        let lit = |point: Vec2| (point, mix(dark, light, 0.5 + (point - middle).dot(slope)));
        if is_star_shaped(&self.points, middle) {
            let hub = lit(middle);
            let mut from = lit(last);
            for point in &self.points {
                let to = lit(*point);
                canvas.shaded_triangle([hub, from, to], paint);
                from = to;
            }
            return;
        }
        // The tessellator takes no negative x.
        let shift = vec2(self.points.iter().fold(0.0, |left, point| min(left, point.x)) - 1.0, 0.0);
        sides(&self.points)
            .for_each(|[from, to]| self.tessellator.add([from - shift, to - shift], false));
        self.trapezoids.clear();
        self.tessellator.fill(&mut self.trapezoids);
        for Trapezoid { top, bottom, .. } in &self.trapezoids {
            let corners = [top[0], top[1], bottom[1], bottom[0]].map(|corner| lit(corner + shift));
            draw_quad(canvas, corners, paint);
        }
    }

    /// Each side, with its normal between those of the sides before and after it.
    #[inline(always)]
    fn for_each_side(&self, mut visit: impl FnMut([Vec2; 2], [Vec2; 3])) {
        let ([.., start, end], [.., before, own]) = (&self.points[..], &self.normals[..]) else {
            return;
        };
        let mut side = [*start, *end];
        let mut normals = [*before, *own];
        for (&next, &after) in self.points.iter().zip(&self.normals) {
            visit(side, [normals[0], normals[1], after]);
            side = [side[1], next];
            normals = [normals[1], after];
        }
    }

    /// Strokes the outline. Each side runs on to close its joins, and a sharp join gets a disc.
    fn stroke(&self, canvas: &mut Canvas, half_width: f32, paint: Paint) {
        /// The cosine of the sharpest join that needs no disc.
        const SHARP: f32 = 0.6;
        const DOT_RADIUS: f32 = 3.4;
        self.for_each_side(|[from, to], [before, normal, after]| {
            let run_on = -normal.perpendicular() * (0.55 * half_width);
            let ends = [
                from - run_on * before.cross(normal).abs(),
                to + run_on * normal.cross(after).abs(),
            ];
            canvas.line(&STROKE, ends, half_width, paint);
            if half_width > 1.0 && normal.dot(after) < SHARP {
                canvas.sprite(&bits::DOT, at(to).scaled(half_width / DOT_RADIUS), paint);
            }
        });
    }

    /// Draws a highlight inside the sides that face the light. It tapers as they turn away.
    fn gloss(&self, canvas: &mut Canvas, radius: f32, paint: Paint) {
        /// The cosine of the largest angle to the light that has a highlight.
        const GRAZING: f32 = 0.72;
        let depth = clamp(0.24 * radius, 2.0, 9.0);
        self.for_each_side(|[from, to], [before, normal, after]| {
            let strength = (-normal.dot(LIGHT) - GRAZING) * (1.0 / (1.0 - GRAZING));
            if strength > 0.0 {
                let inset =
                    |other: Vec2| (normal + other) * (depth / max(1.0 + normal.dot(other), 1.0));
                let ends = [from + inset(before), to + inset(after)];
                if (ends[1] - ends[0]).dot(to - from) > 0.0 {
                    let half_width = depth * 0.27 * min(0.35 + 1.3 * strength, 1.0);
                    canvas.line(&STROKE, ends, half_width, paint.faded(min(5.0 * strength, 0.92)));
                }
            }
        });
    }
}

/// Whether all of an outline can be seen from `middle`, so that a fan of triangles fills it.
fn is_star_shaped(outline: &[Vec2], middle: Vec2) -> bool {
    let Some(mut from) = outline.last().map(|last| *last - middle) else { return false };
    outline.iter().all(|to| core::mem::replace(&mut from, *to - middle).cross(from) >= 0.0)
}

/// Draws the face, which winces when it is squashed or stretched.
fn draw_face(canvas: &mut Canvas, face: Affine, radius: f32, zoom: f32, paint: Paint) {
    /// The radius that faces are designed for, and the smallest at which they are legible, in px.
    const RADII: [f32; 2] = [13.0, 5.0];
    const MAX_SCALE: f32 = 1.5;
    /// It winces from this value of `a / b + b / a`, where `a` and `b` are its principal stretches.
    const WINCE: f32 = 2.16;
    if radius > RADII[1] {
        let [across, down] = [face.x_axis, face.y_axis].map(Vec2::from);
        let is_hurt = across.length_squared() + down.length_squared() > WINCE * across.cross(down);
        let scale = min(1.0 / RADII[0], MAX_SCALE * zoom / radius);
        canvas.sprite(
            if is_hurt { &marks::WINCE } else { &marks::SMILE },
            face.scaled(scale),
            paint,
        );
    }
}
