//! Draws a bent bar, as strokes of several widths on top of each other.

use super::detail::Detail;
use super::sticker::{LIGHT, SHADE, Sticker};
use crate::geometry::Bar;
use crate::math::direction;
use wobble_contracts::frame::{Color, Priority};
use wobble_core::Vec2;
use wobble_core::math::{clamp, max};
use wobble_kit::art::palette::{self, mix};
use wobble_kit::art::widgets::STROKE;
use wobble_kit::art::{AtlasRegion, bits, bodies};
use wobble_kit::{AffineExt, Canvas, Paint, at};

/// The width of the white border, and half that of the inked edge, in screen px.
const RIM: f32 = 2.6;
const INK: f32 = 0.65;
/// Each side runs on by this much, in screen px, or a crack would show at a join.
const OVERLAP: f32 = 0.3;

/// A white disc that is sharp at about `radius` px, with its own radius.
fn brush(radius: f32) -> (f32, &'static AtlasRegion) {
    const DOT_RADIUS: f32 = 3.4;
    const BAKED_RIM: f32 = 2.0;
    let discs = bodies::BALL_RIM.iter().map(|(inner, region)| (inner + BAKED_RIM, region));
    let larger = discs.take_while(|(own, _)| *own < radius * core::f32::consts::SQRT_2);
    larger.last().unwrap_or((DOT_RADIUS, &bits::DOT))
}

impl Sticker<'_> {
    pub(super) fn draw_bar_rim(&self, canvas: &mut Canvas, bar: &Bar, paint: Paint) {
        self.stroke(canvas, bar, bar.radius * self.zoom + RIM, Vec2::ZERO, paint);
    }

    pub(super) fn draw_bar(
        &self,
        canvas: &mut Canvas,
        bar: &Bar,
        color: Color,
        detail: Detail,
        paint: Paint,
    ) {
        let radius = bar.radius * self.zoom;
        if detail <= Detail::Flat {
            return self.stroke(canvas, bar, max(radius, 0.5), Vec2::ZERO, paint.tint(color));
        }
        let inner = if detail == Detail::Fine { max(radius - INK, 0.5) } else { radius };
        if detail == Detail::Fine {
            self.stroke(canvas, bar, radius + INK, Vec2::ZERO, paint.tint(palette::INK));
        }
        self.stroke(canvas, bar, inner, Vec2::ZERO, paint.tint(mix(color, SHADE, 0.25)));
        let paint = paint.priority(Priority::Decoration);
        let lit = paint.tint(mix(color, Color::WHITE, 0.15));
        self.stroke(canvas, bar, 0.7 * inner, LIGHT * (0.28 * inner), lit);
        if detail == Detail::Fine {
            self.gloss(canvas, bar, inner, paint);
        }
    }

    /// Draws a glint along each side that lies across the light.
    fn gloss(&self, canvas: &mut Canvas, bar: &Bar, inner: f32, paint: Paint) {
        for side in bar.points.array_windows::<2>() {
            let ends = side.map(|end| self.project(end) + LIGHT * (0.4 * inner));
            let facing = direction(ends[1] - ends[0]).cross(LIGHT).abs();
            let opacity = clamp(2.0 * (facing - 0.5), 0.0, 0.75);
            canvas.line(&STROKE, ends, 0.17 * inner, paint.faded(opacity));
        }
    }

    /// Strokes the centre line, moved by `offset`. Lengths are in screen px.
    fn stroke(&self, canvas: &mut Canvas, bar: &Bar, radius: f32, offset: Vec2, paint: Paint) {
        let (own, disc) = brush(radius);
        let scale = radius / own;
        for (side, mitres) in bar.points.array_windows::<2>().zip(bar.mitres.array_windows::<2>()) {
            let [from, to] = side.map(|end| self.project(end) + offset);
            let along = direction(to - from);
            let [before, after] = mitres.map(|it| it.map_or(0.0, |mitre| run_on(mitre, radius)));
            canvas.line(disc, [from - along * before, to + along * after], scale, paint);
        }
        for (point, _) in bar.points.iter().zip(&bar.mitres).filter(|(_, mitre)| mitre.is_none()) {
            canvas.sprite(disc, at(self.project(*point) + offset).scaled(scale), paint);
        }
    }
}

/// How far a side is drawn past a join. Inlined, this would multiply the bits of a `None`, which the
/// ARM11 flags as subnormal.
#[inline(never)]
fn run_on(mitre: f32, radius: f32) -> f32 {
    mitre * radius + OVERLAP
}
