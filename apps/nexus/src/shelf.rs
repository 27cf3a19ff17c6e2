//! The shelf: the label that carries the tagline. Toys bounce off it, and it recoils.

use crate::context::Context;
use crate::plane;
use crate::settings::TAGLINE;
use crate::world::{MIDDLE, WALL};
use alloc::{string::String, vec::Vec};
use wobble_contracts::Surface;
use wobble_contracts::frame::Color;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{
    AnchorDef, Axes, BodyDef, BodyView, Geometry, JellyDef, RecoilDef, Result, Spring, Vec2,
    ViewId, vec2,
};
use wobble_kit::art::{TEXT, palette, scene};
use wobble_kit::layout::{Layout, absolute, fixed_size, paragraph};
use wobble_kit::{AffineExt, Canvas, SettingError, whole_pixels};

/// Half as wide as the screen, so that toys can get past it to the letters.
pub const SIZE: Vec2 = vec2(198.0, 52.0);
pub const TOP: f32 = 160.0;

/// Kept clear of words at each end, in px.
const MARGIN: f32 = 12.0;
const WORD_GAP: f32 = 4.0;
const LINE_HEIGHT: f32 = 14.0;
/// From the top of a line down to its baseline.
const BASELINE: f32 = 11.0;
/// Words between two of these take the next highlight.
const EMPHASIS: char = '*';
const HIGHLIGHTS: [Color; 3] = [palette::CYAN, palette::PINK, palette::YELLOW];

const BODY: BodyDef<'static> = BodyDef::new()
    .mass(0.0)
    .anchor(AnchorDef::layout().axes(Axes::ANGLE).spin_spring(Spring::new(230.0, 13.0)))
    .jelly(JellyDef::new().squash(Spring::new(540.0, 12.0)).squash_limit(0.2).squash_across(0.75));
const RECOIL: RecoilDef = RecoilDef::new()
    .min_speed(151.0)
    .squash(1.0 / 1400.0)
    .squash_limit(1.0)
    .spin(0.03)
    .spin_limit(40.0);

/// Part of a word, in one colour.
#[derive(Debug)]
struct Run {
    text: String,
    color: Color,
    /// From the shelf's middle to the start of its baseline.
    offset: [f32; 2],
}

#[derive(Debug)]
pub struct Shelf {
    view: ViewId,
    runs: Vec<Run>,
}

impl Shelf {
    /// The shelf for a tagline, or none for a blank one.
    pub fn lay_out(
        layout: &mut Layout,
        tagline: &str,
    ) -> core::result::Result<Option<Self>, SettingError> {
        check(tagline).map_err(|cause| SettingError::new(TAGLINE, cause))?;
        let corner = [MIDDLE - SIZE.x / 2.0, TOP];
        let view = layout.add(Layout::screen(Surface::Primary), absolute(corner, SIZE.into()));
        let inside = absolute([MARGIN, 0.0], [SIZE.x - 2.0 * MARGIN, SIZE.y]);
        let lines = layout.add(view, paragraph(inside, [WORD_GAP, 0.0]));
        let mut add_word = |word: &str| {
            layout.add(
                lines,
                fixed_size([word.split(EMPHASIS).map(|run| TEXT.width(run)).sum(), LINE_HEIGHT]),
            )
        };
        let words: Vec<_> = tagline.split_whitespace().map(|word| (word, add_word(word))).collect();
        layout.compute();

        let mut runs = Vec::new();
        let mut marks = 0;
        for (word, slot) in words {
            if !layout.is_inside(slot, lines) {
                return Err(SettingError::new(
                    TAGLINE,
                    "it does not fit on the label's three lines",
                ));
            }
            let start = layout.slot(slot).position;
            let middle = layout.slot(view).centre();

            let mut x = whole_pixels(start.x) - middle.x;
            let y = whole_pixels(start.y) + BASELINE - middle.y;
            for (index, text) in word.split(EMPHASIS).enumerate() {
                marks += usize::from(index > 0);
                let color = if marks % 2 == 1 {
                    HIGHLIGHTS[marks / 2 % HIGHLIGHTS.len()]
                } else {
                    palette::PAPER
                };
                runs.push(Run { text: text.into(), color, offset: [x, y] });
                x += TEXT.width(text);
            }
        }
        Ok((!runs.is_empty()).then_some(Self { view, runs }))
    }

    pub fn build(&self, context: &mut Context) -> Result<()> {
        let views = [BodyView::new(self.view)];
        let body = context
            .physics
            .create_body(context.world, &context.motion.applied_to(BODY.views(&views)))?;
        let outline = Geometry::view(self.view, 0.0, 10.0);
        context
            .physics
            .create_collider(context.world, &outline, &WALL.owner(body).recoil(RECOIL))
            .map(drop)
    }

    pub fn draw(&self, canvas: &mut Canvas, context: &Context, opacity: f32) {
        let transform = context.layout.transform(self.view);
        let paint = plane::SCREEN.faded(opacity);
        canvas.sprite(&scene::LABEL, transform, paint);
        for run in &self.runs {
            canvas.text(&TEXT, &run.text, transform.moved(run.offset), paint.tint(run.color));
        }
    }
}

fn check(tagline: &str) -> core::result::Result<(), String> {
    /// Far more than fits, so that no huge text is ever laid out.
    const MAX_LENGTH: usize = 200;
    if tagline.chars().nth(MAX_LENGTH).is_some() {
        Err(alloc::format!("it has more than {MAX_LENGTH} characters"))
    } else if let Some(character) = tagline.chars().find(|&it| !it.is_whitespace() && !TEXT.has(it))
    {
        Err(alloc::format!("{character:?} cannot be shown; use ASCII"))
    } else if tagline.matches(EMPHASIS).count() % 2 == 1 {
        Err("a * starts a coloured part, and none ends it".into())
    } else {
        Ok(())
    }
}

/// The words change nothing that a step depends on; whether there is a shelf does.
impl StateHash for Shelf {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.view);
    }
}
