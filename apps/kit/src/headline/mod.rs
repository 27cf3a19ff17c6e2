//! Words in glossy capitals, each a jelly body anchored to its flexbox slot.

mod fit;

pub use fit::{FitError, lay_out};

use crate::art::{Capital, palette};
use crate::layout::Layout;
use crate::{AffineExt, Canvas, Paint};
use wobble_contracts::frame::{Affine, Color, Priority};
use wobble_core::{
    AnchorDef, BodyDef, BodyId, BodyView, JellyDef, Physics, Shape, Spring, ViewId, WorldId, math,
};

/// The maximum number of letters in a headline.
pub const MAX_LETTERS: usize = 32;

/// How far a letter's outline reaches past its ink, in px at full size.
const OUTLINE: f32 = 3.6;
/// From a letter to its shadow, in px at full size.
const SHADOW_OFFSET: [f32; 2] = [3.0, 4.6];
/// The squash pivot's distance below a letter's centre, as a fraction of its height.
const PIVOT_OFFSET: f32 = 0.44;

const ANCHOR: AnchorDef = AnchorDef::layout()
    .spring(Spring::new(190.0, 13.0))
    .spin_spring(Spring::new(230.0, 13.0))
    .air_gravity(792.0);

const JELLY: JellyDef = JellyDef::new()
    .squash(Spring::new(540.0, 12.0))
    .squash_impact(0.111)
    .land_gain(Letter::LAND_GAIN)
    .land_min(Letter::LAND_SQUASH[0])
    .land_max(Letter::LAND_SQUASH[1])
    .land_spin(9.0)
    .lean(Spring::new(320.0, 11.0))
    .lean_gain(0.0444)
    .lean_impact(1.75)
    .pulse(Spring::new(340.0, 20.0))
    .stretch_gain(0.000_764);

/// One letter, as [`lay_out`] set it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Letter {
    /// Its view, which has the size of the glyph's visible bounds.
    pub view: ViewId,
    /// Its sprites.
    pub capital: &'static Capital,
    /// Its scale, which is 1 unless the headline had to shrink.
    pub scale: f32,
    /// One of the sticker colours.
    pub color: Color,
    /// Its rest angle, in degrees.
    pub tilt: f32,
}

impl Letter {
    /// Squash speed for each px/s of a landing.
    const LAND_GAIN: f32 = 0.0215;
    /// The range of the squash speed from a landing.
    const LAND_SQUASH: [f32; 2] = [1.4, 6.4];

    /// The squash speed that a letter gets from landing at `speed`.
    pub fn landing_squash(speed: f32) -> f32 {
        math::clamp(speed * Self::LAND_GAIN, Self::LAND_SQUASH[0], Self::LAND_SQUASH[1])
    }

    /// Makes its body, from a definition that `adjust` may add to.
    pub fn create_body(
        &self,
        physics: &mut Physics,
        world: WorldId,
        adjust: impl FnOnce(BodyDef<'_>) -> BodyDef<'_>,
    ) -> wobble_core::Result<BodyId> {
        let [half_width, half_height] =
            self.capital.size.map(|ink| (ink / 2.0 + OUTLINE) * self.scale);
        let roundness = match self.capital.character {
            'O' | 'Q' | '0' | Capital::FACE => 0.96,
            'C' | 'G' | 'S' | 'U' => 0.5,
            _ => 0.26,
        };
        let corner = math::min(half_width, half_height) * roundness;
        let views = [BodyView::new(self.view)];
        let def = BodyDef::new()
            .views(&views)
            .shape(Shape::rounded_box(half_width, half_height, corner))
            .density(0.2)
            .inertia(1.4)
            .restitution(1.0)
            .friction(0.55)
            .anchor(ANCHOR.angle(self.tilt))
            .jelly(JELLY.pivot(PIVOT_OFFSET * self.capital.size[1] * self.scale));
        physics.create_body(world, &adjust(def))
    }
}

/// Draws each letter at its transform. All borders are drawn first, so that neighbouring letters
/// share one outline.
///
/// `decorate` is called after each letter with its scaled transform, to draw on it before the next
/// letter does.
pub fn draw<'a>(
    canvas: &mut Canvas,
    letters: impl Iterator<Item = (&'a Letter, Affine)>,
    paint: Paint,
    decorate: impl FnMut(&mut Canvas, &Letter, Affine),
) {
    draw_layers(canvas, letters.map(|(letter, transform)| (letter, transform, paint)), decorate);
}

/// Like [`draw`], with the transform and the opacity that `layout` has for each letter's view.
pub fn draw_posed<'a>(
    canvas: &mut Canvas,
    letters: impl Iterator<Item = &'a Letter>,
    layout: &Layout,
    paint: Paint,
    decorate: impl FnMut(&mut Canvas, &Letter, Affine),
) {
    let posed = |letter: &'a Letter| {
        (letter, layout.transform(letter.view), paint.faded(layout.opacity(letter.view)))
    };
    draw_layers(canvas, letters.map(posed), decorate);
}

fn draw_layers<'a>(
    canvas: &mut Canvas,
    letters: impl Iterator<Item = (&'a Letter, Affine, Paint)>,
    mut decorate: impl FnMut(&mut Canvas, &Letter, Affine),
) {
    let letters: heapless::Vec<_, MAX_LETTERS> = letters
        .take(MAX_LETTERS)
        .map(|(letter, transform, paint)| (letter, transform.scaled(letter.scale), paint))
        .collect();
    for (letter, transform, paint) in &letters {
        let origin = [0, 1].map(|axis| transform.origin[axis] + SHADOW_OFFSET[axis] * letter.scale);
        let shadow = paint.tint(palette::SHADOW).faded(0.9).priority(Priority::Decoration);
        canvas.sprite(&letter.capital.rim, Affine { origin, ..*transform }, shadow);
    }
    for (letter, transform, paint) in &letters {
        canvas.sprite(&letter.capital.rim, *transform, paint.tint(palette::PAPER));
    }
    for &(letter, transform, paint) in &letters {
        canvas.sprite(&letter.capital.body, transform, paint.tint(letter.color));
        canvas.sprite(&letter.capital.gloss, transform, paint);
        decorate(canvas, letter, transform);
    }
}

// Aliases for programs written against release 0.1.0.
#[doc(hidden)]
pub use self::FitError as Unfit;
