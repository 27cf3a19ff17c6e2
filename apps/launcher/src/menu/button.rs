//! One app's button: a jelly body in a flexbox slot.

use crate::Entry;
use alloc::vec::Vec;
use wobble_contracts::frame::{Affine, Color, Priority};
use wobble_core::math::min;
use wobble_core::{
    AnchorDef, BodyDef, BodyId, BodyView, JellyDef, Physics, Result, Shape, Spring, ViewId, WorldId,
};
use wobble_kit::art::{AtlasRegion, Capital, TEXT, palette, scene};
use wobble_kit::layout::Layout;
use wobble_kit::{AffineExt, Canvas, Paint, time};

/// The size of `button.svg`, in px.
const ART_SIZE: [f32; 2] = [200.0, 44.0];

/// From a row's middle to its sticker's, to the middle of its label's left end, and to the start of
/// its description's baseline, in px.
const STICKER_AT: [f32; 2] = [-101.0, 0.0];
const LABEL_AT: [f32; 2] = [-73.0, -9.0];
const DESCRIPTION_AT: [f32; 2] = [-73.0, 17.0];
/// From the column's middle to its sticker's, and the range of y that its letters share, in px.
const COLUMN_STICKER_AT: [f32; 2] = [0.0, -68.0];
const COLUMN_LABEL: [f32; 2] = [-47.0, 84.0];
/// The selected button's sticker rocks by this many degrees, once in this many frames.
const ROCK_ANGLE: f32 = 10.0;
const ROCK_PERIOD: u32 = time::frames(1.6);

/// A label's scale, unless it has to shrink to the most that it may be wide, in px.
const LABEL_SCALE: f32 = 0.4;
const LABEL_WIDTH: f32 = 192.0;
/// Between two capitals and for a space, in px at full size.
const GAP: f32 = 4.0;
const SPACE: f32 = 16.0;

const BODY: BodyDef<'static> = BodyDef::new().pickable(true).mask(0).jelly(
    JellyDef::new()
        .squash(Spring::new(540.0, 10.0))
        .squash_across(0.25)
        .pulse(Spring::new(340.0, 14.0))
        .lean(Spring::new(320.0, 11.0))
        .lean_gain(0.04),
);
const ANCHOR: AnchorDef =
    AnchorDef::layout().spring(Spring::new(190.0, 13.0)).spin_spring(Spring::new(230.0, 9.0));

/// Where a button is. Recorded taps and presses pick the rows, so a fourth app stands beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Row,
    Column,
}

impl Place {
    /// The button's size, in px.
    pub const fn size(self) -> [f32; 2] {
        match self {
            Self::Row => [256.0, 56.0],
            Self::Column => [50.0, 184.0],
        }
    }
}

#[derive(Debug)]
pub struct Button {
    pub body: BodyId,
    view: ViewId,
    place: Place,
    pub entry: &'static Entry,
    color: Color,
    /// Each capital, and how far its middle is from the label's left end.
    label: Vec<(&'static Capital, f32)>,
    label_width: f32,
}

impl Button {
    /// The button that is `index` in the list of apps.
    pub fn new(
        physics: &mut Physics,
        world: WorldId,
        view: ViewId,
        place: Place,
        index: usize,
        entry: &'static Entry,
    ) -> Result<Self> {
        let views = [BodyView::new(view)];
        let [width, height] = place.size();
        let shape = Shape::rounded_box(width / 2.0, height / 2.0, 18.0);
        let def = BODY.shape(shape).views(&views).anchor(ANCHOR);
        let body = physics.create_body(world, &def)?;

        let mut label = Vec::new();
        let mut pen = 0.0;
        for capital in entry.title.chars().map(Capital::of) {
            let width = capital.map_or(SPACE, |capital| capital.size[0]);
            label.extend(capital.map(|capital| (capital, pen + width / 2.0)));
            pen += width + GAP;
        }
        let color = palette::STICKERS[index % palette::STICKERS.len()];
        Ok(Self { body, view, place, entry, color, label, label_width: pen - GAP })
    }

    /// Draws the button. `frame` drives the rocking of a selected one's sticker.
    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout, is_selected: bool, frame: u32) {
        let transform = layout.transform(self.view);
        let paint = Paint::PLAIN;
        let shadow = paint.tint(palette::SHADOW).faded(0.8).priority(Priority::Decoration);
        self.draw_layer(canvas, &scene::BUTTON_RIM, transform.moved([2.0, 3.0]), shadow);
        if is_selected {
            self.draw_layer(canvas, &scene::BUTTON_RIM, transform, paint.tint(palette::PAPER));
        }
        self.draw_layer(canvas, &scene::BUTTON, transform, paint.tint(self.color));

        let rock = if is_selected { ROCK_ANGLE * time::oscillate(frame, ROCK_PERIOD) } else { 0.0 };
        if self.place == Place::Column {
            let sticker = transform.moved(COLUMN_STICKER_AT).turned(rock);
            canvas.sprite(self.entry.sticker, sticker, paint);
            return self.draw_stacked_label(canvas, transform);
        }
        canvas.sprite(self.entry.sticker, transform.moved(STICKER_AT).turned(rock), paint);

        let too_wide = self.label_width * LABEL_SCALE > LABEL_WIDTH;
        let scale = if too_wide { LABEL_WIDTH / self.label_width } else { LABEL_SCALE };
        let start = transform.moved(LABEL_AT).scaled(scale);
        for &(capital, x) in &self.label {
            canvas.sprite(&capital.body, start.moved([x, capital.drop]), paint);
        }
        let baseline = transform.moved(DESCRIPTION_AT);
        canvas.text(&TEXT, self.entry.description, baseline, paint.tint(palette::INK));
    }

    /// Draws the label's letters one under another.
    fn draw_stacked_label(&self, canvas: &mut Canvas, transform: Affine) {
        let [top, bottom] = COLUMN_LABEL;
        let pitch = (bottom - top) / self.label.len() as f32;
        let scale = min(pitch / (Capital::HEIGHT + GAP), LABEL_SCALE);
        for (row, (capital, _)) in self.label.iter().enumerate() {
            let middle = [0.0, top + (row as f32 + 0.5) * pitch];
            canvas.sprite(&capital.body, transform.moved(middle).scaled(scale), Paint::PLAIN);
        }
    }

    /// Draws one layer of the button's art at the button's size.
    fn draw_layer(
        &self,
        canvas: &mut Canvas,
        layer: &AtlasRegion,
        transform: Affine,
        paint: Paint,
    ) {
        let [width, height] = self.place.size();
        // A column is a row mirrored in its diagonal, which keeps its light at the top left.
        let Affine { x_axis, y_axis, origin } = transform;
        let (transform, long, short) = match self.place {
            Place::Row => (transform, width, height),
            Place::Column => (Affine { x_axis: y_axis, y_axis: x_axis, origin }, height, width),
        };
        let scale = short / ART_SIZE[1];
        for piece in layer.widened(long / scale - ART_SIZE[0]) {
            canvas.sprite(&piece, transform.scaled(scale), paint);
        }
    }
}
