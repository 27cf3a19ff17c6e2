//! Draws water that is only a few px deep on the screen, in thumbnails and on the map.

use super::paint::{DEEP, SHALLOW};
use crate::camera::Viewport;
use crate::geometry::sides;
use crate::scene::{Pool, Water};
use wobble_contracts::frame::Color;
use wobble_core::math::max;
use wobble_core::{Vec2, vec2};
use wobble_kit::art::palette::mix;
use wobble_kit::art::widgets::STROKE;
use wobble_kit::{Canvas, Paint};

const ROWS: usize = 48;
/// The most runs that are drawn. The lowest, which are the pools, come first.
const MAX_RUNS: usize = 32;

/// The colour of water at a height, from the top of the view to its bottom.
fn color(viewport: &Viewport, y: f32) -> Color {
    let fraction = (viewport.visible.nearest(vec2(0.0, y)).y - viewport.visible.low.y)
        / viewport.visible.size().y;
    mix(SHALLOW, DEEP, 0.15 + 0.5 * fraction)
}

pub fn pools(canvas: &mut Canvas, viewport: &Viewport, pools: &[Pool]) {
    const MAX_TRIANGLES: usize = 24;
    let mut triangles = 0..MAX_TRIANGLES;
    for pool in pools {
        let corners = pool.corners();
        let vertex = |point: Vec2| (viewport.project(point), color(viewport, point.y));
        for ([from, to], _) in sides(&corners).skip(2).zip(&mut triangles) {
            canvas.shaded_triangle([corners[0], from, to].map(vertex), Paint::PLAIN);
        }
    }
}

/// Marks the cell of each drop on a coarse grid, and draws each row's runs of cells as lines.
pub fn drops(canvas: &mut Canvas, viewport: &Viewport, drops: impl Iterator<Item = Vec2>) {
    let area = viewport.visible;
    let cell = vec2(
        max(area.size().x / (u64::BITS - 1) as f32, 1.3 * Water::DROP_SIZE),
        max(area.size().y / ROWS as f32, max(1.1 * Water::DROP_SIZE, 1.0 / viewport.zoom)),
    );
    let per_px = vec2(1.0 / cell.x, 1.0 / cell.y);
    let mut rows = [0u64; ROWS];
    for drop in drops {
        // Adding 1 before truncating keeps what is just outside the view out of the first cell.
        let column = (((drop.x - area.low.x) * per_px.x + 1.0) as u32).wrapping_sub(1);
        let row = (((area.high.y - drop.y) * per_px.y + 1.0) as usize).wrapping_sub(1);
        if let Some(row) = rows.get_mut(row).filter(|_| column < u64::BITS - 1) {
            *row |= 1 << column;
        }
    }
    let mut runs = 0..MAX_RUNS;
    for (index, row) in rows.into_iter().enumerate().filter(|(_, row)| *row != 0) {
        let y = area.high.y - (index as f32 + 0.5) * cell.y;
        let paint = Paint::PLAIN.tint(color(viewport, y));
        // A gap of one cell is only a space between drops.
        let mut row = row | (row << 1 & row >> 1);
        while row != 0 && runs.next().is_some() {
            let start = row.trailing_zeros();
            let end = start + (row >> start).trailing_ones();
            row &= u64::MAX << end;
            let ends =
                [start, end].map(|x| viewport.project(vec2(area.low.x + x as f32 * cell.x, y)));
            canvas.line(&STROKE, ends, 0.5 * cell.y * viewport.zoom + 0.35, paint);
        }
    }
}
