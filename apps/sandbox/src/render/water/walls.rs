//! The solid edges that water can touch, in the grid's coordinates.

use crate::math::{direction, overlap};
use alloc::vec::Vec;
use wobble_contracts::frame::Affine;
use wobble_core::math::{clamp, max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// Water this near to a wall touches it, in cells.
const REACH: f32 = 0.5;
/// The contour cuts a solid's corners, so inside one it touches from this many times as far.
const INNER_REACH: f32 = 2.0;
/// Water that touches a thick wall is drawn this far into it, in cells.
const OVERLAP: f32 = 0.2;
/// The walls that share a word of the broad phase.
const WORD: usize = u32::BITS as usize;
const NO_SPAN: [f32; 2] = [f32::MAX, f32::MIN];

/// A shape with an inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solid {
    first_wall: u16,
    /// Whether it cannot be a part of a hull or a tank, so that there is water all round it.
    pub is_loose: bool,
}

/// A capsule.
#[derive(Clone, Copy, Debug)]
struct Wall {
    from: Vec2,
    along: Vec2,
    inverse_length_squared: f32,
    radius: f32,
    solid: Option<Solid>,
}

/// Where water touches a wall.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub point: Vec2,
    /// A vector along the wall, of any length.
    pub tangent: Vec2,
    /// The distance to the wall's surface.
    pub gap: f32,
    pub solid: Option<Solid>,
}

#[derive(Debug)]
pub struct Walls {
    walls: Vec<Wall>,
    /// Each 32 walls have a word for each column of cells and then for each row, with a bit
    /// for every wall that is near it.
    strips: Vec<u32>,
    /// How many columns and rows there are.
    strip_counts: [usize; 2],
    to_grid: Affine,
    scale: f32,
    grid: Area,
    /// The left and right ends of all the shapes.
    shape_span: [f32; 2],
}

impl Default for Walls {
    fn default() -> Self {
        let grid = Area::new(0.0, 0.0, 0.0, 0.0);
        Self {
            walls: Vec::new(),
            strips: Vec::new(),
            strip_counts: [1; 2],
            to_grid: Affine::IDENTITY,
            scale: 1.0,
            grid,
            shape_span: NO_SPAN,
        }
    }
}

impl Walls {
    pub(super) fn reset(&mut self, to_grid: Affine, size: [usize; 2]) {
        self.walls.clear();
        self.shape_span = NO_SPAN;
        self.to_grid = to_grid;
        self.scale = Vec2::from(to_grid.x_axis).length();
        self.grid = Area::new(0.0, 0.0, size[0] as f32, size[1] as f32);
        self.strips.clear();
        self.strip_counts = size.map(|cells| cells + 1);
    }

    /// Whether anything within `radius` px of a world point could touch the water.
    pub fn is_near(&self, point: Vec2, radius: f32) -> bool {
        self.grid.grown(radius * self.scale).contains(self.to_grid.apply(point.into()).into())
    }

    /// Notes that a shape is within `radius` px of a world point.
    pub fn extend_shape_span(&mut self, point: Vec2, radius: f32) {
        let [x, _] = self.to_grid.apply(point.into());
        let [left, right] = self.shape_span;
        self.shape_span = [min(left, x - radius * self.scale), max(right, x + radius * self.scale)];
    }

    pub(super) fn shape_span(&self) -> [f32; 2] {
        self.shape_span
    }

    pub fn add_land(&mut self, points: &[Vec2], radius: f32) {
        self.add_sides(points[0], &points[1..], Affine::IDENTITY, radius, None);
    }

    /// Adds a thin shape along some points that `to_world` places. It can keep water out.
    pub fn add_bar(&mut self, points: &[Vec2], to_world: Affine, radius: f32) {
        self.add_sides(points[0], &points[1..], to_world, radius, None);
    }

    /// Adds a shape that can be under water. Its corners go clockwise. A ball has one, and a radius.
    pub fn add_solid(&mut self, corners: &[Vec2], to_world: Affine, radius: f32, is_loose: bool) {
        let solid = Some(Solid { first_wall: self.walls.len() as u16, is_loose });
        self.add_sides(corners[corners.len() - 1], corners, to_world, radius, solid);
    }

    fn add_sides(
        &mut self,
        first: Vec2,
        rest: &[Vec2],
        to_world: Affine,
        radius: f32,
        solid: Option<Solid>,
    ) {
        /// Keeps a wall with no length from dividing by zero, in cells².
        const EPSILON: f32 = 1e-6;
        let to_grid = self.to_grid * to_world;
        let radius = radius * self.scale;
        let reach = if solid.is_some() && radius == 0.0 { INNER_REACH * REACH } else { REACH };
        let mut from = Vec2::from(to_grid.apply(first.into()));
        for to in rest {
            let to = Vec2::from(to_grid.apply((*to).into()));
            let low = vec2(min(from.x, to.x), min(from.y, to.y));
            let near = Area { low, high: from + to - low }.grown(radius + reach);
            let is_near = overlap(near, self.grid);
            if is_near {
                self.mark(near);
            }
            // A solid keeps all of its sides, to tell its inside from its outside.
            if is_near || solid.is_some() {
                let along = to - from;
                let inverse_length_squared = 1.0 / (along.length_squared() + EPSILON);
                self.walls.push(Wall { from, along, inverse_length_squared, radius, solid });
            }
            from = to;
        }
    }

    /// Enters the next wall in the strips that `area` overlaps.
    fn mark(&mut self, area: Area) {
        let [columns, rows] = self.strip_counts;
        let start = self.walls.len() / WORD * (columns + rows);
        self.strips.resize(start + columns + rows, 0);
        let (vertical, horizontal) = self.strips[start..].split_at_mut(columns);
        let bit = 1 << (self.walls.len() % WORD);
        let mark = |strips: &mut [u32], low: f32, high: f32| {
            let end = strips.len().min(high as usize + 1);
            strips[low as usize..end].iter_mut().for_each(|strip| *strip |= bit);
        };
        mark(vertical, area.low.x, area.high.x);
        mark(horizontal, area.low.y, area.high.y);
    }

    /// The nearest wall that water at `point` touches.
    pub(super) fn contact(&self, point: Vec2) -> Option<Contact> {
        let [columns, rows] = self.strip_counts;
        let mut column = (point.x as usize).min(columns - 1);
        let mut row = columns + (point.y as usize).min(rows - 1);
        let mut first = 0;
        let mut least = REACH;
        let mut nearest = None;
        while row < self.strips.len() {
            let mut candidates = self.strips[column] & self.strips[row];
            while candidates != 0 {
                let wall = &self.walls[first + candidates.trailing_zeros() as usize];
                candidates &= candidates - 1;
                let arm = point - wall.from;
                let fraction = clamp(arm.dot(wall.along) * wall.inverse_length_squared, 0.0, 1.0);
                let away = arm - wall.along * fraction;
                let mut gap = away.length() - wall.radius;
                if wall.solid.is_some()
                    && wall.along.cross(arm) > 0.0
                    && (fraction > 0.0 && fraction < 1.0)
                {
                    gap *= 1.0 / INNER_REACH;
                }
                if gap < least {
                    least = gap;
                    nearest = Some((wall, away));
                }
            }
            column += columns + rows;
            row += columns + rows;
            first += WORD;
        }
        let (wall, away) = nearest?;
        let mut contact =
            Contact { point: point - away, tangent: wall.along, gap: least, solid: wall.solid };
        // Water meets on the centre line of a thin wall, which then leaves no crack in it.
        if wall.solid.is_some() && wall.radius > 0.0 {
            contact.point += direction(away) * max(wall.radius - OVERLAP, 0.0);
            contact.tangent = away.perpendicular();
        }
        Some(contact)
    }

    /// Whether a solid contains `point`, by the even-odd rule.
    pub(super) fn contains(&self, solid: Solid, point: Vec2) -> bool {
        let mut is_inside = false;
        for wall in self.walls[solid.first_wall.into()..]
            .iter()
            .take_while(|wall| wall.solid == Some(solid))
        {
            let arm = point - wall.from;
            if arm.length_squared() < wall.radius * wall.radius {
                return true;
            }
            let is_level = (arm.y < 0.0) != (arm.y < wall.along.y);
            is_inside ^= is_level && (wall.along.cross(arm) > 0.0) == (wall.along.y > 0.0);
        }
        is_inside
    }
}
