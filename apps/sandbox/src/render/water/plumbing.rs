//! Draws taps and drains.

use super::paint::{SPRAY, SPRAY_RIM, rim_width};
use crate::camera::Viewport;
use crate::scene::{Drain, Tap, Water};
use wobble_core::Droplet;
use wobble_core::math::max;
use wobble_kit::art::marks;
use wobble_kit::art::widgets::STROKE;
use wobble_kit::{AffineExt, Canvas, Paint, at};

/// How far a tap's drawing reaches from its mouth, in px.
const TAP_REACH: f32 = 36.0;

pub fn draw_tap(canvas: &mut Canvas, viewport: &Viewport, tap: &Tap, paint: Paint) {
    if viewport.visible.grown(TAP_REACH).contains(tap.position) {
        // One that pours to the left is mirrored, so that its pipe does not point up.
        let side = if tap.direction().x < -0.1 { 1.0 } else { -1.0 };
        let place = at(tap.position).turned(tap.angle).stretched([side, 1.0]);
        canvas.sprite(&marks::TAP, viewport.transform * place, paint);
    }
}

/// Joins a running tap to the stream that it lets out.
pub fn draw_spout(
    canvas: &mut Canvas,
    viewport: &Viewport,
    tap: &Tap,
    drops: &[Droplet],
    paint: Paint,
) {
    /// A slower tap drips, in drops a second.
    const STEADY: f32 = 15.0;
    /// In px.
    const HALF_WIDTH: f32 = 3.0;
    /// The last drops are the newest, and the tap's own is among this many of them.
    const NEWEST: usize = 16;
    if tap.is_off || tap.rate < STEADY || !viewport.visible.grown(TAP_REACH).contains(tap.position)
    {
        return;
    }
    let reach = 2.0 * Water::DROP_SIZE + tap.speed / tap.rate;
    let mut arms = drops.iter().rev().take(NEWEST).map(|drop| drop.position() - tap.position);
    let Some(arm) = arms.find(|arm| arm.length_squared() < reach * reach) else { return };
    let direction = tap.direction();
    let length = max(arm.dot(direction), 0.0);
    // The inside is longer than the rim, to cover the rim round the end of the stream.
    for (margin, length, color) in [(0.3, length, SPRAY_RIM), (-0.3, length + 1.0, SPRAY)] {
        let ends =
            [tap.position, tap.position + direction * length].map(|end| viewport.project(end));
        let half_width = HALF_WIDTH * viewport.zoom + margin * rim_width(viewport);
        canvas.line(&STROKE, ends, half_width, paint.tint(color));
    }
}

/// Draws a drain, whose swirl has been turning for `seconds`.
pub fn draw_drain(
    canvas: &mut Canvas,
    viewport: &Viewport,
    drain: &Drain,
    seconds: f32,
    paint: Paint,
) {
    /// The radius that it is drawn at, in px.
    const DRAWN: f32 = 14.0;
    /// In degrees a second.
    const SPIN: f32 = -120.0;
    if viewport.visible.grown(drain.radius).contains(drain.position) {
        // It looks the same after each second, so the angle can stay small.
        let angle = (seconds - seconds as u32 as f32) * SPIN;
        let place = at(drain.position).turned(angle).scaled(drain.radius / DRAWN);
        canvas.sprite(&marks::DRAIN, viewport.transform * place, paint);
    }
}
