//! Builds the water's shape from its drops, once for both screens.

use super::field::{Crossing, FULL, Field, GridPoint, MARGIN};
use super::outline::{self, Corner, Outline};
use super::spray::Spray;
use super::walls::Walls;
use crate::math::direction;
use crate::render::contour::{Tessellator, Trapezoid, cut_corner};
use crate::scene::Droplet;
use alloc::vec::Vec;
use wobble_contracts::frame::Affine;
use wobble_core::math::{max, min, sqrt};
use wobble_core::{Vec2, vec2};

/// A grid with more nodes gets larger cells.
const MAX_NODES: f32 = 40_000.0;
/// A smaller blob is drawn as spray, and a smaller hole is not drawn, in cells².
const MIN_AREA: f32 = 2.2;
/// The same for a blob that is as fast as spray.
const MIN_FAST_AREA: f32 = 8.0;
/// A drop that is faster than this, in px/s, and has less than this mass round it is spray.
const SPRAY_SPEED: f32 = 110.0;
const SPRAY_MASS: i32 = 13 * FULL / 4;
/// The outlines are simplified until they have about this many corners.
const MAX_CORNERS: usize = 160;

/// What the shape of the water depends on, besides its drops and its walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshSettings {
    /// The distance between drops, in px.
    pub drop_size: f32,
    pub gravity: Vec2,
    /// How far the outline may be from a smooth one, in px.
    pub tolerance: f32,
}

/// A highlight under the surface.
#[derive(Clone, Copy, Debug)]
pub struct Glint {
    pub point: Vec2,
    pub slope: f32,
    pub opacity: f32,
}

/// The water's shape, on a grid that is turned so that gravity points along +y.
#[derive(Debug)]
pub struct Mesh {
    pub to_world: Affine,
    pub trapezoids: Vec<Trapezoid>,
    /// The sides that are open to the air, clockwise.
    pub surface: Vec<[Vec2; 2]>,
    pub glints: Vec<Glint>,
    /// It is in the world's coordinates.
    pub spray: Spray,
    /// Whether any shape may be in the water.
    pub has_shapes: bool,
    /// The heights that have the lightest and the darkest colour.
    pub depth: [f32; 2],
}

impl Default for Mesh {
    fn default() -> Self {
        Self {
            to_world: Affine::IDENTITY,
            trapezoids: Vec::new(),
            surface: Vec::new(),
            glints: Vec::new(),
            spray: Spray::default(),
            has_shapes: false,
            depth: [0.0, 1.0],
        }
    }
}

/// Builds a [`Mesh`], and keeps its memory between frames.
#[derive(Debug, Default)]
pub struct Mesher {
    pub mesh: Mesh,
    field: Field,
    walls: Walls,
    /// Each drop's place on the grid, or `None` once it is known to be spray.
    places: Vec<Option<GridPoint>>,
    fast: Vec<usize>,
    contour: Vec<Crossing>,
    outline: Outline,
    corners: Vec<Corner>,
    /// The corners of all outlines, and where each outline ends in them.
    outlines: Vec<Corner>,
    ends: Vec<usize>,
    tessellator: Tessellator,
}

impl Mesher {
    /// `add_walls` adds whatever the water may touch.
    pub fn build(
        &mut self,
        drops: &[Droplet],
        settings: MeshSettings,
        add_walls: impl FnOnce(&mut Walls),
    ) {
        self.mesh.trapezoids.clear();
        self.mesh.surface.clear();
        self.mesh.glints.clear();
        self.mesh.spray.clear();
        if drops.is_empty() {
            return;
        }
        let (to_grid, cell) = self.place_grid(drops, settings);
        add_walls(&mut self.walls);
        self.splat(drops, to_grid);
        let tolerance = settings.tolerance / cell;
        self.trace(tolerance);
        self.tessellate(tolerance);
        for (drop, place) in drops.iter().zip(&self.places) {
            if !place.is_some_and(|place| self.field.is_wet_near(place)) {
                self.mesh.spray.add(*drop);
            }
        }
        self.mesh.spray.join(|point| {
            let point = to_grid.apply(point.into()).into();
            self.field.is_wet_at(point) || self.walls.contact(point).is_some()
        });
        self.mesh.has_shapes = self.walls.has_shapes();
        self.place_glints();
        self.measure_depth();
    }

    /// Fits the grid round the drops. Returns the transform to it, and the size of a cell in px.
    fn place_grid(&mut self, drops: &[Droplet], settings: MeshSettings) -> (Affine, f32) {
        let has_gravity = settings.gravity != Vec2::ZERO;
        let down = if has_gravity { direction(settings.gravity) } else { vec2(0.0, 1.0) };
        let right = vec2(down.y, 0.0 - down.x);
        // Integers compare far more cheaply than floats on the ARM11.
        let mut low = [i32::MAX; 2];
        let mut high = [i32::MIN; 2];
        for drop in drops {
            let turned = [drop.position.dot(right) as i32, drop.position.dot(down) as i32];
            low = [low[0].min(turned[0]), low[1].min(turned[1])];
            high = [high[0].max(turned[0]), high[1].max(turned[1])];
        }
        let low = vec2(low[0] as f32, low[1] as f32);
        let size = vec2(high[0] as f32, high[1] as f32) - low;
        let mut cell = settings.drop_size;
        while (size.x + cell) * (size.y + cell) > MAX_NODES * cell * cell {
            cell *= 2.0;
        }
        // The origin moves by whole cells, so that one drop's flight does not disturb the rest.
        let start = |low: f32| (low / cell) as i32 as f32 - (MARGIN + 2.0);
        let origin = vec2(start(low.x), start(low.y));
        let nodes = |size: f32| (size / cell + 2.0 * (MARGIN + 2.0)) as usize;
        let size = [nodes(size.x), nodes(size.y)];
        let to_grid = Affine {
            x_axis: [right.x / cell, down.x / cell],
            y_axis: [right.y / cell, down.y / cell],
            origin: (-origin).into(),
        };
        self.mesh.to_world = Affine {
            x_axis: (right * cell).into(),
            y_axis: (down * cell).into(),
            origin: ((right * origin.x + down * origin.y) * cell).into(),
        };
        self.field.reset(size);
        self.walls.reset(to_grid, size);
        (to_grid, cell)
    }

    /// Adds the drops to the field, except those that fly alone or in a thread. The grid is too
    /// coarse for those, and would make them flicker.
    fn splat(&mut self, drops: &[Droplet], to_grid: Affine) {
        self.places.clear();
        self.fast.clear();
        for (index, drop) in drops.iter().enumerate() {
            let place = GridPoint::new(to_grid.apply(drop.position.into()).into());
            let speed = drop.velocity.length() as u8;
            self.field.add(place, speed);
            self.places.push(Some(place));
            if speed > SPRAY_SPEED as u8 {
                self.fast.push(index);
            }
        }
        let is_sparse = |place: GridPoint| self.field.mass_near(place) < SPRAY_MASS;
        self.fast.retain(|index| self.places[*index].is_some_and(is_sparse));
        for place in self.fast.iter().filter_map(|index| self.places[*index].take()) {
            self.field.remove(place);
        }
    }

    fn trace(&mut self, tolerance: f32) {
        self.outlines.clear();
        self.ends.clear();
        let mut node = 0;
        while let Some(start) = self.field.next_contour(node) {
            node = start + 1;
            self.field.trace(start, &mut self.contour);
            let area = outline::area(&self.contour, |crossing| crossing.point);
            let is_fast = |crossing: &Crossing| crossing.speed > SPRAY_SPEED as u8;
            let is_spray = (0.0..MIN_FAST_AREA).contains(&area)
                && self.contour.iter().any(is_fast)
                && !self.contour.iter().any(|it| self.walls.contact(it.point).is_some());
            if area.abs() >= MIN_AREA && !is_spray {
                self.outline.build(&self.contour, area < 0.0, &self.walls, &mut self.corners);
                outline::simplify(&mut self.corners, tolerance);
                self.outlines.extend_from_slice(&self.corners);
                self.ends.push(self.outlines.len());
            } else if area >= 0.0 {
                self.field.erase(&self.contour);
            }
        }
    }

    /// Fills the outlines. If they have few corners it rounds them, and if many it simplifies them.
    fn tessellate(&mut self, tolerance: f32) {
        /// The longest cut of a corner, and the tolerance for twice the most corners, in cells.
        const ROUNDING: f32 = 0.45;
        const COARSE: f32 = 0.5;
        const SHORT: f32 = 1.5;
        let crowding = self.outlines.len() as f32 / MAX_CORNERS as f32;
        let mut spare = MAX_CORNERS.saturating_sub(self.outlines.len());
        let mut start = 0;
        for &end in &self.ends {
            self.corners.clear();
            self.corners.extend_from_slice(&self.outlines[start..end]);
            start = end;
            if crowding > 1.0 {
                outline::simplify(&mut self.corners, min(COARSE * (crowding - 1.0), 1.0));
            }
            let &[first, second, .., last, _] = &self.corners[..] else { continue };
            self.corners.push(second);
            let mut add = |from: Vec2, to: Vec2, is_free: bool| {
                // A wall can take a corner past the grid's edge.
                let side = [from, to].map(|end| vec2(max(end.x, 1.0), end.y));
                // A short stretch of wall, such as the tip of a paddle, does not break the glow.
                self.tessellator.add(side, is_free || to.x - from.x < SHORT);
                if is_free {
                    self.mesh.surface.push(side);
                }
            };
            let cut = |points: [Vec2; 3], is_wanted: bool| {
                is_wanted.then(|| cut_corner(points, ROUNDING, tolerance)).flatten()
            };
            let closing = self.corners[self.corners.len() - 2];
            let is_round = spare > 0 && closing.is_free && second.is_free;
            let first_cut = cut([last.point, first.point, second.point], is_round);
            let mut from = first_cut.map_or(first.point, |cut| cut[1]);
            for (index, [before, corner, after]) in self.corners.array_windows().enumerate() {
                let is_round = spare > 0 && corner.is_free && after.is_free;
                let cut = match index + 3 == self.corners.len() {
                    true => first_cut,
                    false => cut([before.point, corner.point, after.point], is_round),
                };
                let [entry, exit] = cut.unwrap_or([corner.point; 2]);
                add(from, entry, corner.is_free);
                if cut.is_some() {
                    add(entry, exit, true);
                    spare = spare.saturating_sub(1);
                }
                from = exit;
            }
        }
        self.tessellator.fill(&mut self.mesh.trapezoids);
    }

    /// Puts a highlight under the surface at every so many cells, where there is room for one.
    fn place_glints(&mut self) {
        /// In cells.
        const SPACING: f32 = 11.0;
        const DEPTH: f32 = 0.7;
        const HALF_LENGTH: f32 = 1.1;
        // They keep their places in the world when the grid's origin moves.
        let axis = Vec2::from(self.mesh.to_world.x_axis);
        let offset = axis.dot(self.mesh.to_world.origin.into()) / axis.length_squared();
        for &[left, right] in &self.mesh.surface {
            let mut x = ((left.x + offset) * (1.0 / SPACING)) as i32 as f32 * SPACING - offset;
            while x < right.x {
                if x >= left.x {
                    let slope = (right.y - left.y) / (right.x - left.x);
                    let point = vec2(x, left.y + (x - left.x) * slope + DEPTH);
                    let opacity = 1.0 - 2.0 * slope.abs();
                    let has_room = |side: f32| {
                        let end = point + vec2(1.0, slope) * (side * HALF_LENGTH);
                        self.field.is_wet_at(end + vec2(0.0, DEPTH))
                            && self.walls.contact(end).is_none()
                    };
                    if opacity > 0.0 && has_room(-1.0) && has_room(0.0) && has_room(1.0) {
                        self.mesh.glints.push(Glint { point, slope, opacity });
                    }
                }
                x += SPACING;
            }
        }
    }

    /// Finds the even layer whose heights have the same mean and variance as the water's. Unlike
    /// the water's bounds, that does not jump when a splash parts from it.
    fn measure_depth(&mut self) {
        /// Half the depth of the shallowest layer, in cells.
        const SHALLOWEST: f32 = 3.0;
        /// Colours are clamped past the range, which shows as a seam, so it has room for waves.
        const HEADROOM: f32 = 1.6;
        let mut moments = [0.0; 3];
        for Trapezoid { top, bottom, .. } in &self.mesh.trapezoids {
            let width = top[1].x - top[0].x;
            let high = (top[0].y + top[1].y) * 0.5;
            let low = (bottom[0].y + bottom[1].y) * 0.5;
            moments[0] += width * (low - high);
            moments[1] += width * (low * low - high * high) / 2.0;
            moments[2] += width * (low * low * low - high * high * high) / 3.0;
        }
        let area = max(moments[0], 1.0);
        let mean = moments[1] / area;
        let half = sqrt(max(3.0 * (moments[2] / area - mean * mean), SHALLOWEST * SHALLOWEST));
        self.mesh.depth = [mean - HEADROOM * half, mean + HEADROOM * half];
    }
}
