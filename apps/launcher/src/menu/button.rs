//! One app's button: a jelly body in a flexbox slot.

use alloc::vec::Vec;
use wobble_contracts::frame::{Color, Priority};
use wobble_core::{
    AnchorDef, BodyDef, BodyId, BodyView, JellyDef, Physics, Result, Shape, Spring, ViewId, WorldId,
};
use wobble_kit::art::{Capital, palette, scene};
use wobble_kit::layout::Layout;
use wobble_kit::{AffineExt, Canvas, Paint};

/// The size of `button.svg`, in px.
pub const SIZE: [f32; 2] = [200.0, 44.0];

/// A label's scale, unless it has to shrink to the most that it may be wide, in px.
const LABEL_SCALE: f32 = 0.48;
const LABEL_WIDTH: f32 = 164.0;
/// Between two capitals and for a space, in px at full size.
const GAP: f32 = 4.0;
const SPACE: f32 = 16.0;

const BODY: BodyDef<'static> = BodyDef::new()
    .shape(Shape::rounded_box(SIZE[0] / 2.0, SIZE[1] / 2.0, 18.0))
    .pickable(true)
    .mask(0)
    .jelly(
        JellyDef::new()
            .squash(Spring::new(540.0, 10.0))
            .squash_across(0.25)
            .pulse(Spring::new(340.0, 14.0))
            .lean(Spring::new(320.0, 11.0))
            .lean_gain(0.04),
    );
const ANCHOR: AnchorDef =
    AnchorDef::layout().spring(Spring::new(190.0, 13.0)).spin_spring(Spring::new(230.0, 9.0));
/// Each button leans the other way from the last, by this many degrees.
const TILT: f32 = 1.5;

#[derive(Debug)]
pub struct Button {
    pub body: BodyId,
    view: ViewId,
    color: Color,
    /// Each capital, and how far its middle is from the label's left end.
    label: Vec<(&'static Capital, f32)>,
    label_width: f32,
}

impl Button {
    /// The button that is `index` from the top.
    pub fn new(
        physics: &mut Physics,
        world: WorldId,
        view: ViewId,
        index: usize,
        title: &str,
    ) -> Result<Self> {
        let side = if index.is_multiple_of(2) { -1.0 } else { 1.0 };
        let views = [BodyView::new(view)];
        let def = BODY.views(&views).anchor(ANCHOR.angle(side * TILT));
        let body = physics.create_body(world, &def)?;

        let mut label = Vec::new();
        let mut pen = 0.0;
        for capital in title.chars().map(Capital::of) {
            let width = capital.map_or(SPACE, |capital| capital.size[0]);
            label.extend(capital.map(|capital| (capital, pen + width / 2.0)));
            pen += width + GAP;
        }
        let color = palette::STICKERS[index % palette::STICKERS.len()];
        Ok(Self { body, view, color, label, label_width: pen - GAP })
    }

    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout, is_selected: bool) {
        let transform = layout.transform(self.view);
        let paint = Paint::PLAIN;
        let shadow = paint.tint(palette::SHADOW).faded(0.8).priority(Priority::Decoration);
        canvas.sprite(&scene::BUTTON_RIM, transform.moved([2.0, 3.0]), shadow);
        if is_selected {
            canvas.sprite(&scene::BUTTON_RIM, transform, paint.tint(palette::PAPER));
        }
        canvas.sprite(&scene::BUTTON, transform, paint.tint(self.color));
        canvas.sprite(&scene::BUTTON_GLOSS, transform, paint);

        let too_wide = self.label_width * LABEL_SCALE > LABEL_WIDTH;
        let scale = if too_wide { LABEL_WIDTH / self.label_width } else { LABEL_SCALE };
        let start = transform.scaled(scale).moved([-self.label_width / 2.0, -2.0]);
        for &(capital, x) in &self.label {
            canvas.sprite(&capital.body, start.moved([x, capital.drop]), paint);
        }
        if is_selected {
            let beside = transform.moved([-SIZE[0] / 2.0 - 20.0, 0.0]);
            canvas.sprite(&scene::ARROW, beside.turned(-90.0), paint);
        }
    }
}
