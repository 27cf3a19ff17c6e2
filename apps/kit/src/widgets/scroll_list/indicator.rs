//! The scroll indicator: a thumb on a track, which can also be dragged.

use super::{GUTTER, ScrollList};
use crate::art::{palette, widgets::TRACK};
use crate::{AffineExt, Area, Canvas, Paint, at, whole_pixels};
use wobble_core::math::{clamp, max};

/// The track's width, and its inset from the ends of the viewport, in px.
const WIDTH: f32 = 4.0;
const INSET: f32 = 3.0;
/// The thumb's least length, and the least that overscroll squeezes it to, in px.
const SHORTEST: f32 = 20.0;
const SHORTEST_SQUEEZED: f32 = 8.0;

impl ScrollList {
    /// The scroll indicator's track and thumb, unless every entry fits.
    pub fn indicator(&self) -> Option<[Area; 2]> {
        let end = Some(self.end()).filter(|end| *end > 0.0)?;
        let track = self.track();
        let inside = clamp(self.offset, 0.0, end);
        let squeeze = (self.offset - inside).abs();
        let length = whole_pixels(max(self.thumb_length() - squeeze, SHORTEST_SQUEEZED));
        let top = track.low.y + whole_pixels((track.size().y - length) * (inside / end));
        Some([track, Area::new(track.low.x, top, WIDTH, length)])
    }

    /// Draws the scroll indicator in the widgets' style, on a canvas for the touch screen.
    pub fn draw_indicator(&self, canvas: &mut Canvas, paint: Paint) {
        let scale = WIDTH / TRACK.ink_size().y;
        let colors = [palette::DENIM.faded(0.6), palette::PINK];
        for (area, color) in self.indicator().into_iter().flatten().zip(colors) {
            let length = area.size().y / scale;
            let extra = length - TRACK.ink_size().x;
            let transform = at(area.middle()).turned(90.0).scaled(scale);
            if extra > 0.0 {
                for piece in TRACK.widened(extra) {
                    canvas.sprite(&piece, transform, paint.tint(color));
                }
            } else {
                let transform = transform.stretched([length / TRACK.ink_size().x, 1.0]);
                canvas.sprite(&TRACK, transform, paint.tint(color));
            }
        }
    }

    /// Scrolls to where the thumb's top is at `top`.
    pub(super) fn scrub(&mut self, top: f32) {
        let track = self.track();
        let travel = max(track.size().y - self.thumb_length(), 1.0);
        self.scroller = None;
        self.offset = whole_pixels(clamp((top - track.low.y) / travel, 0.0, 1.0) * self.end());
    }

    fn track(&self) -> Area {
        let Area { low, high } = self.viewport;
        let left = high.x - (GUTTER + WIDTH) / 2.0;
        Area::new(left, low.y + INSET, WIDTH, high.y - low.y - 2.0 * INSET)
    }

    fn thumb_length(&self) -> f32 {
        let height = self.viewport.size().y;
        max(self.track().size().y * height / (height + self.end()), SHORTEST)
    }
}
