//! The night sky and floor that apps are set against.

use crate::art::{AtlasRegion, bits, palette, scene};
use crate::{AffineExt, Canvas, Paint, Random, at, time};
use wobble_contracts::Surface;
use wobble_contracts::frame::{Affine, Color, Priority};

const SKY: Paint = Paint::PLAIN.depth(-1.0).priority(Priority::Decoration);

/// The spacing of the dot grid, in px.
const GRID: u16 = 24;
/// Confetti is scattered one bit to a cell, so that it never clumps.
const CONFETTI_CELLS: [u16; 2] = [7, 2];
const CONFETTI_PER_SCREEN: usize = (CONFETTI_CELLS[0] * CONFETTI_CELLS[1]) as usize;
const CONFETTI_SHAPES: [&AtlasRegion; 4] =
    [&bits::RING, &bits::SQUIGGLE, &bits::PLUS, &bits::WEDGE];
const CONFETTI_SEED: u32 = 11;

/// The point that the light rays fan out from, in console coordinates.
const RAYS_FROM: [f32; 2] = [200.0, 480.0];
/// The y at which the rays have faded out, above the top screen.
const RAYS_TO_Y: f32 = -120.0;
/// The x offset of each ray's far end from the centre line, in px.
const RAY_TIPS: [f32; 5] = [-470.0, -200.0, 0.0, 200.0, 470.0];
const RAY_HALF_WIDTH: f32 = 48.0;
const RAY_SWAY: f32 = 30.0;
const RAY_PERIOD: u32 = time::frames(11.0);

/// The size of `corners.svg`, in px.
const CORNERS_SIZE: [f32; 2] = [64.0, 40.0];
/// How far the backdrop extends past a screen's sides, in px, so that stereo never shows its edges.
const OVERHANG: f32 = 12.0;

/// Dots, confetti, rays and dark corners, on both screens.
#[derive(Clone, Debug)]
pub struct Backdrop {
    confetti: [[(Affine, Color); CONFETTI_PER_SCREEN]; 2],
}

impl Default for Backdrop {
    fn default() -> Self {
        let mut random = Random::new(CONFETTI_SEED);
        let confetti = Surface::ALL.map(|surface| {
            let origin = surface.screen_origin();
            let size = surface.screen_size();
            core::array::from_fn(|index| {
                let cell = [index as u16 % CONFETTI_CELLS[0], index as u16 / CONFETTI_CELLS[0]];
                let point = [0, 1].map(|axis| {
                    let cells = f32::from(cell[axis]) + random.between([0.15, 0.85]);
                    f32::from(origin[axis]) + cells * f32::from(size[axis] / CONFETTI_CELLS[axis])
                });
                let color = palette::STICKERS[index % palette::STICKERS.len()];
                (at(point).turned(random.between([0.0, 360.0])), color.faded(0.27))
            })
        });
        Self { confetti }
    }
}

impl Backdrop {
    /// Draws the backdrop. `frame` drives the sway of the rays.
    pub fn draw(&self, canvas: &mut Canvas, frame: u32) {
        canvas.background(palette::GROUND);
        let sway = RAY_SWAY * time::oscillate(frame, RAY_PERIOD);
        for tip in RAY_TIPS {
            let edge = |side: f32| ([RAYS_FROM[0] + tip + sway + side, RAYS_TO_Y], 0.0);
            let corners = [(RAYS_FROM, 0.17), edge(-RAY_HALF_WIDTH), edge(RAY_HALF_WIDTH)];
            canvas.triangle(corners, SKY.tint(palette::LILAC));
        }
        for (surface, confetti) in Surface::ALL.into_iter().zip(&self.confetti) {
            let [left, top] = surface.screen_origin();
            let [width, height] = surface.screen_size();
            let middle = [left + width / 2, top + height / 2].map(f32::from);
            let dot = SKY.tint(palette::LILAC).faded(0.16);
            for y in (top + GRID / 2..top + height).step_by(GRID.into()) {
                canvas.sprite(&scene::DOTS, at([middle[0], y.into()]), dot);
            }
            for (&(transform, color), shape) in confetti.iter().zip(CONFETTI_SHAPES.iter().cycle())
            {
                canvas.sprite(shape, transform, SKY.tint(color).depth(-0.8));
            }
            let cover = [f32::from(width) + 2.0 * OVERHANG, f32::from(height) + 2.0 * OVERHANG];
            let transform =
                at(middle).stretched([0, 1].map(|axis| cover[axis] / CORNERS_SIZE[axis]));
            canvas.sprite(&scene::CORNERS, transform, SKY.tint(palette::SHADOW).faded(0.7));
        }
    }

    /// Draws a dashed line across the bottom screen at `y`, over a darker band.
    pub fn draw_floor(canvas: &mut Canvas, y: f32) {
        let [left, top] = Surface::Auxiliary.screen_origin().map(f32::from);
        let [width, height] = Surface::Auxiliary.screen_size().map(f32::from);
        let band = Paint::PLAIN.tint(palette::SHADOW).faded(0.6);
        canvas.fill([left, y], [width, top + height - y], band);
        let line = Paint::PLAIN.tint(palette::LILAC).faded(0.6);
        canvas.sprite(&scene::FLOOR, at([left + width / 2.0, y + 1.0]), line);
    }
}
