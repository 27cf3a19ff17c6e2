//! Draws the world's background, edges and grid.

use crate::camera::Viewport;
use crate::geometry::sides;
use crate::math::snapped;
use crate::scene::{Edges, GRID, World};
use wobble_contracts::frame::{Color, Priority};
use wobble_core::math::max;
use wobble_core::{Vec2, vec2};
use wobble_kit::art::widgets::STROKE;
use wobble_kit::art::{AtlasRegion, bits, palette};
use wobble_kit::{AffineExt, Area, Canvas, Paint, Random};

const FAR: Paint = Paint::PLAIN.depth(-0.8).priority(Priority::Decoration);
/// The paint for everything in the world, which sets its stereo depth.
pub const NEAR: Paint = Paint::PLAIN.depth(-0.3);
/// The sky, from the ceiling to the floor.
pub const SKY: [Color; 2] = [palette::GROUND, Color::hex(0x2d_2054)];
/// The background has one piece of confetti in each cell of this size, in px, so that camera
/// movement is visible.
const CONFETTI_CELL: f32 = 110.0;
const MAX_CONFETTI: usize = 40;
/// The confetti repeats after this many cells.
const CONFETTI_PERIOD: usize = 16;

#[derive(Clone, Copy)]
struct Confetto {
    /// From its cell's corner, in cells.
    offset: Vec2,
    region: &'static AtlasRegion,
    paint: Paint,
}

impl Confetto {
    const fn new(column: usize, row: usize) -> Self {
        let mut random = Random::new((column << 8 | row) as u32);
        let offset = vec2(random.unit(), random.unit());
        let region = [&bits::RING, &bits::SQUIGGLE, &bits::PLUS, &bits::WEDGE][random.index(4)];
        let color = palette::STICKERS[random.index(palette::STICKERS.len())];
        Self { offset, region, paint: FAR.tint(color.faded(0.2)) }
    }
}

static CONFETTI: [[Confetto; CONFETTI_PERIOD]; CONFETTI_PERIOD] = {
    let mut pieces = [[Confetto::new(0, 0); _]; _];
    let mut cell = 0;
    while cell < CONFETTI_PERIOD * CONFETTI_PERIOD {
        let [column, row] = [cell % CONFETTI_PERIOD, cell / CONFETTI_PERIOD];
        pieces[row][column] = Confetto::new(column, row);
        cell += 1;
    }
    pieces
};

pub fn fill(canvas: &mut Canvas, corners: [Vec2; 4], [top, bottom]: [Color; 2], paint: Paint) {
    let [a, b, c, d] = corners;
    canvas.shaded_triangle([(a, top), (b, top), (c, bottom)], paint);
    canvas.shaded_triangle([(a, top), (c, bottom), (d, bottom)], paint);
}

pub fn outline(canvas: &mut Canvas, corners: [Vec2; 4], thickness: f32, paint: Paint) {
    sides(&corners).for_each(|side| canvas.line(&STROKE, side, thickness, paint));
}

/// Draws the sky, the confetti and the world's edges, whose colour shows their mode.
pub fn draw(canvas: &mut Canvas, viewport: &Viewport, world: &World) {
    let area = world.area();
    let corners = world.area().corners().map(|corner| viewport.project(corner));
    fill(canvas, corners, SKY, NEAR);
    rays(canvas, viewport, world);
    confetti(canvas, viewport, area);
    let (color, thickness) = match world.edges {
        Edges::Bounce => (palette::LILAC, 1.0),
        Edges::Clamp => (palette::ORANGE, 1.0),
        Edges::Wrap => (palette::CYAN, 0.4),
        Edges::Reset => (palette::PINK, 0.4),
    };
    outline(
        canvas,
        area.grown(thickness / viewport.zoom).corners().map(|corner| viewport.project(corner)),
        thickness,
        NEAR.tint(color),
    );
}

/// Draws one piece in each visible cell, unless there are too many of those.
fn confetti(canvas: &mut Canvas, viewport: &Viewport, area: Area) {
    let cell = |corner: Vec2| {
        let cells = area.nearest(corner) * (1.0 / CONFETTI_CELL);
        [cells.x as usize, cells.y as usize]
    };
    let [left, top] = cell(viewport.visible.low);
    let [right, bottom] = cell(viewport.visible.high).map(|last| last + 1);
    if (left..right).len() * (top..bottom).len() > MAX_CONFETTI {
        return;
    }
    let inside = area.grown(-GRID);
    for row in top..bottom {
        for column in left..right {
            let piece = &CONFETTI[row % CONFETTI_PERIOD][column % CONFETTI_PERIOD];
            let point = (vec2(column as f32, row as f32) + piece.offset) * CONFETTI_CELL;
            if inside.contains(point) {
                canvas.sprite(piece.region, viewport.transform.moved(point.into()), piece.paint);
            }
        }
    }
}

/// Draws light rays that fan up from the floor.
fn rays(canvas: &mut Canvas, viewport: &Viewport, world: &World) {
    /// Where each ends at the ceiling, and half its width there, as fractions of a fan's width.
    const TIPS: [f32; 5] = [0.05, 0.29, 0.5, 0.71, 0.95];
    const HALF_WIDTH: f32 = 0.04;
    let fans = max(snapped(world.size.x / World::DEFAULT_SIZE.x, 1.0), 1.0);
    let bright = palette::LILAC.faded(0.16);
    let clear = palette::LILAC.faded(0.0);
    for fan in world.area().cells(fans as usize, 1).filter(|fan| viewport.overlaps(*fan)) {
        let root = (viewport.project(vec2(fan.middle().x, fan.high.y)), bright);
        let tip = |fraction: f32| {
            (viewport.project(vec2(fan.low.x + fraction * fan.size().x, 0.0)), clear)
        };
        for fraction in TIPS {
            canvas.shaded_triangle(
                [root, tip(fraction - HALF_WIDTH), tip(fraction + HALF_WIDTH)],
                NEAR.priority(Priority::Decoration),
            );
        }
    }
}

pub fn grid(canvas: &mut Canvas, viewport: &Viewport, world: &World) {
    let step = if viewport.zoom < 0.6 { 4.0 * GRID } else { GRID };
    let [low, high] =
        [viewport.visible.low, viewport.visible.high].map(|corner| world.area().nearest(corner));
    let lines = |from: f32, to: f32| {
        (0..)
            .map(move |index: u16| snapped(from, step) + f32::from(index) * step)
            .take_while(move |at| *at <= to)
    };
    let upright = lines(low.x, high.x).map(|x| [vec2(x, low.y), vec2(x, high.y)]);
    for line in upright.chain(lines(low.y, high.y).map(|y| [vec2(low.x, y), vec2(high.x, y)])) {
        canvas.line(
            &STROKE,
            line.map(|end| viewport.project(end)),
            0.5,
            NEAR.tint(palette::LILAC).faded(0.16),
        );
    }
}
