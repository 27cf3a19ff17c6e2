//! Builds the water's shape from its drops, once for both screens.

use super::field::{Crossing, FULL, Field, GridPoint, MARGIN, STEPS};
use super::outline::{self, Corner, Outline};
use super::spray::{Spray, Support};
use super::walls::Walls;
use crate::math::direction;
use crate::render::contour::{Tessellator, Trapezoid, cut_corner};
use crate::scene::Droplet;
use alloc::vec::Vec;
use wobble_contracts::frame::Affine;
use wobble_core::math::{max, min, sqrt};
use wobble_core::{Vec2, vec2};

/// A grid with more nodes gets larger cells.
const MAX_NODES: u64 = 40_000;
/// A smaller blob is drawn as spray, and a smaller hole is not drawn, in cells².
const MIN_AREA: f32 = 2.2;
/// The same for a blob that is as fast as spray.
const MIN_FAST_AREA: f32 = 8.0;
/// A drop that is faster than this, in px/s, and has less than this mass round it is spray.
const SPRAY_SPEED: u8 = 110;
const SPRAY_MASS: u32 = 13 * FULL / 4;
/// The outlines are simplified until they have about this many corners.
const MAX_CORNERS: usize = 160;
/// Each corner past those raises the smallest area of the next outline, which bounds the mesh.
const AREA_PER_EXCESS_CORNER: f32 = 0.25;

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
    /// The left and right ends of the shapes that may be in the water.
    pub shape_span: [f32; 2],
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
            shape_span: [0.0; 2],
            depth: [0.0, 1.0],
        }
    }
}

/// A drop, turned so that gravity points along +y.
#[derive(Clone, Copy, Debug)]
struct Sample {
    /// From the world's origin, in [`STEPS`] for each drop's size.
    position: [i32; 2],
    /// In px/s.
    speed: u8,
    /// Whether it was taken out of the field.
    is_spray: bool,
}

/// Where the grid lies among the samples.
#[derive(Clone, Copy, Debug)]
struct Grid {
    /// A cell is this many doublings of a drop's size.
    doublings: u32,
    /// In cells.
    origin: [i32; 2],
    size: [usize; 2],
}

impl Grid {
    /// The origin moves by whole cells, so that one drop's flight does not disturb the rest.
    fn fitting(low: [i32; 2], high: [i32; 2]) -> Self {
        let mut doublings = 0;
        loop {
            let cell = |coordinate: i32| coordinate >> (STEPS.ilog2() + doublings);
            let origin = low.map(|low| cell(low) - MARGIN);
            let size = [0, 1].map(|axis| (cell(high[axis]) + MARGIN + 2 - origin[axis]) as usize);
            if size[0] as u64 * size[1] as u64 <= MAX_NODES {
                return Self { doublings, origin, size };
            }
            doublings += 1;
        }
    }

    #[inline(always)]
    fn place(&self, sample: &Sample) -> GridPoint {
        let along = |axis: usize| {
            let origin = self.origin[axis].wrapping_mul(STEPS as i32);
            (sample.position[axis] >> self.doublings).wrapping_sub(origin) as usize
        };
        GridPoint([along(0), along(1)])
    }
}

/// Builds a [`Mesh`], and keeps its memory between frames.
#[derive(Debug, Default)]
pub struct Mesher {
    pub mesh: Mesh,
    field: Field,
    walls: Walls,
    samples: Vec<Sample>,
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
        drops: &[impl Into<Droplet> + Copy],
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
        let has_gravity = settings.gravity != Vec2::ZERO;
        let down = if has_gravity { direction(settings.gravity) } else { vec2(0.0, 1.0) };
        let right = vec2(down.y, 0.0 - down.x);
        let grid =
            self.sample(drops, [right, down].map(|it| it * (STEPS as f32 / settings.drop_size)));

        let cell = settings.drop_size * (1 << grid.doublings) as f32;
        let origin = Vec2::from(grid.origin.map(|cells| cells as f32));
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
        self.walls.reset(to_grid, grid.size);
        add_walls(&mut self.walls);
        self.mesh.shape_span = self.walls.shape_span();

        self.splat(grid);
        self.trace(settings.tolerance / cell);
        self.tessellate(settings.tolerance / cell);
        for (drop, sample) in drops.iter().zip(&self.samples) {
            if sample.is_spray || !self.field.is_wet_near(grid.place(sample)) {
                self.mesh.spray.add((*drop).into());
            }
        }
        self.join_spray(to_grid);
        self.place_glints();
        self.measure_depth();
    }

    /// Measures the drops along two axes, and fits a grid round them.
    fn sample(&mut self, drops: &[impl Into<Droplet> + Copy], [right, down]: [Vec2; 2]) -> Grid {
        // Integers compare far more cheaply than floats on the ARM11.
        let mut low = [i32::MAX; 2];
        let mut high = [i32::MIN; 2];
        self.samples.clear();
        self.samples.extend(drops.iter().map(|drop| {
            let Droplet { position, velocity } = (*drop).into();
            let position = [position.dot(right) as i32, position.dot(down) as i32];
            low = [low[0].min(position[0]), low[1].min(position[1])];
            high = [high[0].max(position[0]), high[1].max(position[1])];
            let speed = (velocity.length() as u32).min(u8::MAX.into()) as u8;
            Sample { position, speed, is_spray: false }
        }));
        Grid::fitting(low, high)
    }

    /// Adds the drops to the field, except those that fly alone or in a thread. The grid is too
    /// coarse for those, and would make them flicker.
    #[inline(never)]
    fn splat(&mut self, grid: Grid) {
        // A local field's address and width stay in registers.
        let mut field = core::mem::take(&mut self.field);
        field.reset(grid.size);
        self.fast.clear();
        for (index, sample) in self.samples.iter().enumerate() {
            field.add(grid.place(sample), sample.speed);
            if sample.speed > SPRAY_SPEED {
                self.fast.push(index);
            }
        }
        self.fast.retain(|index| field.mass_near(grid.place(&self.samples[*index])) < SPRAY_MASS);
        for &index in &self.fast {
            self.samples[index].is_spray = true;
            field.remove(grid.place(&self.samples[index]));
        }
        self.field = field;
    }

    fn join_spray(&mut self, to_grid: Affine) {
        /// A drop lies on a wall that water this far under it touches, in cells.
        const PROBE: Vec2 = vec2(0.0, 0.3);
        let to_world = self.mesh.to_world;
        let support = |point: Vec2| {
            let point = Vec2::from(to_grid.apply(point.into()));
            let contact = self.walls.contact(point + PROBE)?;
            let along = direction(contact.tangent) * 1_f32.copysign(contact.tangent.x);
            let down = along.perpendicular();
            (along.x > along.y.abs() && contact.point.y > point.y).then(|| {
                let foot = point + down * (PROBE.dot(down) + contact.gap);
                let [foot, ahead] =
                    [foot, foot + along].map(|it| Vec2::from(to_world.apply(it.into())));
                Support { foot, tangent: direction(ahead - foot) }
            })
        };
        self.mesh.spray.join(support, |point| {
            let point = to_grid.apply(point.into()).into();
            self.field.is_wet_at(point) || self.walls.contact(point).is_some()
        });
    }

    fn trace(&mut self, tolerance: f32) {
        self.outlines.clear();
        self.ends.clear();
        let mut node = 0;
        while let Some(start) = self.field.next_contour(node) {
            node = start + 1;
            self.field.trace(start, &mut self.contour);
            let area = outline::area(&self.contour, |crossing| crossing.point);
            let is_fast = |crossing: &Crossing| crossing.speed > SPRAY_SPEED;
            let is_spray = (0.0..MIN_FAST_AREA).contains(&area)
                && self.contour.iter().any(is_fast)
                && !self.contour.iter().any(|it| self.walls.contact(it.point).is_some());
            let excess = self.outlines.len().saturating_sub(MAX_CORNERS);
            let min_area = MIN_AREA + AREA_PER_EXCESS_CORNER * excess as f32;
            if area.abs() >= min_area && !is_spray {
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
        const SHALLOWEST: f32 = 1.0;
        /// The colours span at least this many cells, so shallow water is as light as its spray.
        const MIN_RANGE: f32 = 11.0;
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
        let highest = mean - HEADROOM * half;
        self.mesh.depth = [highest, max(mean + HEADROOM * half, highest + MIN_RANGE)];
    }
}
