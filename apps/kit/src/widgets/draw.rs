//! Draws widgets.

use super::{Appearance, Icon, Panel, Widget};
use crate::art::widgets::{KNOB, PANEL, TILE, TRACK};
use crate::art::{SMALL_TEXT, TEXT, palette};
use crate::{AffineExt, Area, Canvas, Paint, at, whole_pixels};
use wobble_contracts::Surface;
use wobble_contracts::frame::{Affine, Color};
use wobble_core::math::min;
use wobble_core::{Vec2, vec2};

/// The inset from a button's hit area to its drawn edge, in px.
const GAP: f32 = 1.0;
/// A button this many times as wide as it is high has its icon beside its name, not over it.
const WIDE: f32 = 1.9;
/// The width and height that icons are drawn for, in px.
const ICON: f32 = 26.0;
/// The height of a name under an icon, in px.
const CAPTION: f32 = 12.0;
/// From a slider's side to its track, which leaves room for the knob, in px.
const TRACK_INSET: f32 = 12.0;
const DISABLED_OPACITY: f32 = 0.35;

pub fn track(area: Area) -> [Vec2; 2] {
    let y = area.high.y - TRACK_INSET;
    [vec2(area.low.x + TRACK_INSET, y), vec2(area.high.x - TRACK_INSET, y)]
}

impl<A: Copy + PartialEq> Panel<A> {
    /// Draws every widget on a canvas for the touch screen. `custom` is called for each custom
    /// widget and custom icon, with a transform at its centre.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        mut custom: impl FnMut(&mut Canvas, &Widget<A>, Affine),
    ) {
        for widget in &self.widgets {
            let is_held =
                self.capture.is_some_and(|(action, area)| action.is_some() && area == widget.area);
            let scale = if is_held { self.scale.value() } else { 1.0 };
            let canvas = &mut match widget.clip {
                Some(clip) => canvas.within(Surface::Auxiliary, clip),
                None => canvas.reborrow(),
            };
            match &widget.appearance {
                Appearance::Background => canvas.nine_slice(&PANEL, widget.area, Paint::PLAIN),
                Appearance::Custom => custom(canvas, widget, at(widget.area.middle())),
                Appearance::Label => canvas.centred_text(
                    &TEXT,
                    &widget.name,
                    widget.area.middle(),
                    tinted(palette::DIM),
                ),
                Appearance::Slider { fraction, readout } => {
                    widget.draw_slider(canvas, *fraction, readout, scale)
                }
                Appearance::Button { icon, shows_name } => {
                    let paint = Paint::PLAIN.faded(if widget.action.is_some() {
                        1.0
                    } else {
                        DISABLED_OPACITY
                    });
                    widget.draw_tile(canvas, scale, paint);
                    let transform =
                        widget.draw_name(canvas, *icon, *shows_name, paint).scaled(scale);
                    match icon {
                        Icon::None => {}
                        Icon::AtlasRegion(region) => canvas.sprite(region, transform, paint),
                        Icon::Custom => custom(canvas, widget, transform),
                    }
                }
            }
        }
    }
}

fn tinted(color: Color) -> Paint {
    Paint::PLAIN.tint(color)
}

impl<A> Widget<A> {
    fn draw_tile(&self, canvas: &mut Canvas, scale: f32, paint: Paint) {
        /// A button's sprite is stretched by up to this factor. Beyond that, it is sliced.
        const STRETCH: f32 = 1.3;
        let paint = paint.tint(if self.is_on { palette::YELLOW } else { palette::DENIM });
        let area = self.area.grown(-GAP);
        let drawn = TILE.ink_size();
        let across = area.size().x / drawn.x;
        let down = area.size().y / drawn.y;
        let transform = at(area.middle());
        if down > STRETCH {
            canvas.nine_slice(&TILE, area.grown((scale - 1.0) * drawn.y / 2.0), paint);
        } else if across > down * STRETCH {
            for piece in TILE.widened(area.size().x / down - drawn.x) {
                canvas.sprite(&piece, transform.stretched([down, down * scale]), paint);
            }
        } else {
            canvas.sprite(&TILE, transform.stretched([across * scale, down * scale]), paint);
        }
    }

    /// Draws a button's name, and returns the transform for its icon.
    fn draw_name(&self, canvas: &mut Canvas, icon: Icon, shows_name: bool, paint: Paint) -> Affine {
        let paint = paint.tint(if self.is_on { palette::INK } else { palette::PAPER });
        let area = self.area;
        let size = self.area.size();
        let middle = area.middle() - vec2(0.0, GAP);
        let fitted = |middle: Vec2, room: f32| {
            at([whole_pixels(middle.x), whole_pixels(middle.y)]).scaled(min(1.0, room / ICON))
        };
        if !shows_name {
            return fitted(middle, size.y - 4.0 * GAP);
        }
        if matches!(icon, Icon::None) {
            canvas.centred_text(&TEXT, &self.name, middle, paint);
            at(middle)
        } else if size.x > size.y * WIDE {
            let left = middle.x - (ICON + TEXT.width(&self.name)) / 2.0;
            canvas.text_from(&TEXT, &self.name, vec2(left + ICON, middle.y), paint);
            fitted(vec2(left + ICON / 2.0 - 2.0 * GAP, middle.y), size.y - 6.0 * GAP)
        } else {
            canvas.centred_text(
                &SMALL_TEXT,
                &self.name,
                vec2(middle.x, area.high.y - CAPTION + 2.0 * GAP),
                paint,
            );
            fitted(middle - vec2(0.0, CAPTION / 2.0 - 2.0 * GAP), size.y - CAPTION - 3.0 * GAP)
        }
    }

    fn draw_slider(&self, canvas: &mut Canvas, fraction: f32, readout: &str, scale: f32) {
        let [from, to] = track(self.area);
        let knob = from + (to - from) * fraction;
        for (end, color) in [(to, palette::SHADOW), (knob, palette::PINK)] {
            let length = end.x - from.x + TRACK.ink_size().y;
            let extra = length - TRACK.ink_size().x;
            let transform = at((from + end) * 0.5);
            match extra > 0.0 {
                true => TRACK
                    .widened(extra)
                    .iter()
                    .for_each(|piece| canvas.sprite(piece, transform, tinted(color))),
                false => canvas.sprite(
                    &TRACK,
                    transform.stretched([length / TRACK.ink_size().x, 1.0]),
                    tinted(color),
                ),
            }
        }
        // A pressed knob grows by as much as a pressed button shrinks.
        canvas.sprite(&KNOB, at(knob).scaled(2.0 - scale), Paint::PLAIN);
        let y = self.area.low.y + CAPTION / 2.0 + GAP;
        let overhang = TRACK.ink_size().y / 2.0;
        canvas.text_from(
            &SMALL_TEXT,
            &self.name,
            vec2(from.x - overhang, y),
            tinted(palette::PAPER),
        );
        let left = to.x + overhang - SMALL_TEXT.width(readout);
        canvas.text_from(&SMALL_TEXT, readout, vec2(left, y), tinted(palette::YELLOW));
    }
}
