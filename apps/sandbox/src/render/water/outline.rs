//! Turns a contour of the density into the outline that is drawn. Lengths are in cells, and gravity
//! points along +y.

use super::field::Crossing;
use super::walls::{Contact, Solid, Walls};
use alloc::vec::Vec;
use wobble_core::math::{clamp, limit, max, min};
use wobble_core::{Vec2, vec2};

/// A corner of the outline.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub point: Vec2,
    /// Whether the side that ends here is open to the air, and not against a wall.
    pub is_free: bool,
}

#[derive(Clone, Copy, Debug)]
struct Vertex {
    point: Vec2,
    speed: u8,
    /// The direction of the wall that it is on.
    tangent: Option<Vec2>,
    solid: Option<Solid>,
}

impl Vertex {
    fn is_free(&self) -> bool {
        self.tangent.is_none()
    }

    /// The direction of the land or the bar that it is on.
    fn land(&self) -> Option<Vec2> {
        self.tangent.filter(|_| self.solid.is_none())
    }

    fn is_on_loose_shape(&self) -> bool {
        self.solid.is_some_and(|solid| solid.is_loose)
    }

    fn on_wall(Contact { point, tangent, solid, .. }: Contact) -> Self {
        Self { point, speed: 0, tangent: Some(tangent), solid }
    }
}

/// A weighted sum of heights.
#[derive(Clone, Copy, Debug, Default)]
struct Sum {
    height: f32,
    weight: f32,
}

impl Sum {
    fn scaled(self, factor: f32) -> Self {
        Self { height: self.height * factor, weight: self.weight * factor }
    }

    fn with(self, height: f32) -> Self {
        Self { height: self.height + height, weight: self.weight + 1.0 }
    }
}

/// One outline while it is worked on. It keeps its memory between uses.
#[derive(Debug, Default)]
pub struct Outline {
    /// The last repeats the first.
    vertices: Vec<Vertex>,
    flooded: Vec<Vertex>,
    /// Each vertex's coupling to the one before it, and the filter's forward sum there.
    sums: Vec<(f32, Sum)>,
}

/// The signed area of a closed path, which is positive if it goes clockwise.
pub fn area<T>(path: &[T], point: impl Fn(&T) -> Vec2) -> f32 {
    let first = point(&path[0]);
    let wedge = |[from, to]: &[T; 2]| (point(from) - first).cross(point(to) - first);
    path.array_windows().map(wedge).sum::<f32>() / 2.0
}

/// Whether a side is a part of the upper surface: the air is above it, and it is not steep.
fn faces_up(from: Vec2, to: Vec2) -> bool {
    (to.y - from.y).abs() < to.x - from.x
}

impl Outline {
    /// Replaces `corners` with the outline of `contour`, whose last corner repeats its first. A hole
    /// that only has submerged things in it has no outline.
    pub fn build(
        &mut self,
        contour: &[Crossing],
        is_hole: bool,
        walls: &Walls,
        corners: &mut Vec<Corner>,
    ) {
        corners.clear();
        self.snap_to_walls(contour, walls);
        let free = self.vertices.iter().filter(|vertex| vertex.is_free()).count();
        if is_hole && 4 * free < contour.len() {
            return;
        }
        self.cover_rafts(walls);
        self.cover_piles();
        self.cover_solids(walls);
        self.smooth();
        self.level();
        self.join_walls(walls, corners);
    }

    fn snap_to_walls(&mut self, contour: &[Crossing], walls: &Walls) {
        /// A contour cannot go round a shape in so few crossings.
        const STRIDE: usize = 4;
        let snap = |&Crossing { point, speed, .. }: &Crossing| {
            let free = Vertex { point, speed, tangent: None, solid: None };
            walls.contact(point).map_or(free, |it| Vertex { speed, ..Vertex::on_wall(it) })
        };
        self.vertices.clear();
        let mut rest = contour;
        let mut land = None;
        while let Some((next, after)) = rest.split_first() {
            // Most of an outline runs along straight land, where one crossing in a few is enough.
            if land.is_some()
                && let Some(ahead) = rest.get(STRIDE - 1).map(snap)
                && ahead.land() == land
            {
                self.vertices.push(ahead);
                rest = &rest[STRIDE..];
            } else {
                let vertex = snap(next);
                land = vertex.land();
                self.vertices.push(vertex);
                rest = after;
            }
        }
        // Later steps work on runs along a solid or the upper surface, so start outside those.
        let is_start = |[before, vertex]: &[Vertex; 2]| {
            vertex.solid.is_none() && vertex.point.x <= before.point.x
        };
        let start = self.vertices.array_windows().position(is_start).map_or(0, |before| before + 1);
        self.vertices.rotate_left(start);
        self.vertices.push(self.vertices[0]);
    }

    /// The end of the run of vertices from `start` that pass `test`. It excludes the last vertex.
    fn run_end(&self, start: usize, test: impl Fn(&Vertex) -> bool) -> usize {
        let rest = &self.vertices[start..self.vertices.len() - 1];
        start + rest.iter().take_while(|vertex| test(vertex)).count()
    }

    /// Takes the surface across each group of loose shapes that float together. Drops do
    /// not fit in the crevices between them, but the eye expects water there.
    fn cover_rafts(&mut self, walls: &Walls) {
        /// The most vertices in a crevice.
        const CREVICE: usize = 4;
        let mut start = 1;
        while start < self.vertices.len() - 1 {
            let mut end = self.run_end(start, Vertex::is_on_loose_shape);
            if end == start {
                start += 1;
                continue;
            }
            loop {
                let across = self.run_end(end, Vertex::is_free);
                let next = self.run_end(across, Vertex::is_on_loose_shape);
                if next == across || across - end > CREVICE {
                    break;
                }
                end = next;
            }
            if faces_up(self.vertices[start - 1].point, self.vertices[end].point) {
                self.flood(start, end, walls);
                let count = self.flooded.len();
                self.vertices.splice(start..end, self.flooded.drain(..));
                end = start + count;
            }
            start = end;
        }
    }

    /// Makes a surface to replace a run of vertices. Each rises to the lower of the highest points on
    /// its two sides, so a small change in the water makes a small change in the result.
    fn flood(&mut self, start: usize, end: usize, walls: &Walls) {
        /// At a wall, the water is as high as it is anywhere this near.
        const NEAR_WALL: f32 = 5.0;
        const MIN_STEP: f32 = 0.5;
        let run = &self.vertices[start - 1..=end];
        let [left, right] = [run[0], run[run.len() - 1]];
        let [mut left_top, mut right_top] = [left, right].map(|end| {
            let is_near =
                |it: &&Vertex| !end.is_free() && (it.point.x - end.point.x).abs() < NEAR_WALL;
            run.iter().filter(is_near).fold(end.point.y, |top, it| min(top, it.point.y))
        });
        let up_wall = |end: Vertex, top: f32| {
            let contact = walls.contact(vec2(end.point.x, top)).filter(|_| !end.is_free())?;
            (contact.solid == end.solid).then(|| Vertex::on_wall(contact))
        };
        let on_walls = [up_wall(left, left_top), up_wall(right, right_top)];
        let mut x = left.point.x;
        self.flooded.clear();
        for vertex in &run[1..run.len() - 1] {
            left_top = min(left_top, vertex.point.y);
            if vertex.point.x > x + MIN_STEP && vertex.point.x < right.point.x - MIN_STEP {
                x = vertex.point.x;
                self.flooded.push(Vertex {
                    point: vec2(x, left_top),
                    tangent: None,
                    solid: None,
                    ..*vertex
                });
            }
        }
        let mut originals = run.iter().rev().peekable();
        for vertex in self.flooded.iter_mut().rev() {
            while let Some(original) = originals.next_if(|it| it.point.x >= vertex.point.x) {
                right_top = min(right_top, original.point.y);
            }
            vertex.point.y = max(vertex.point.y, right_top);
        }
        self.flooded.splice(..0, on_walls[0]);
        self.flooded.extend(on_walls[1]);
    }

    /// Takes the outline behind the shapes that lie under water against a wall.
    fn cover_piles(&mut self) {
        /// A smaller dent is the face of a dam, which is not under water.
        const MIN_AREA: f32 = 1.5;
        let mut start = 1;
        while start < self.vertices.len() {
            let end = self.run_end(start, |vertex| vertex.solid.is_some());
            let dent = &self.vertices[start - 1..=end];
            if end > start
                && !dent[0].is_free()
                && !self.vertices[end].is_free()
                && area(dent, |vertex| vertex.point) < -MIN_AREA
            {
                self.vertices.drain(start..end);
                start += 1;
            } else {
                start = end + 1;
            }
        }
    }

    /// Takes the outline straight across each shape that floats, or that water has wrapped round.
    fn cover_solids(&mut self, walls: &Walls) {
        /// Water has wrapped round a shape if its dent is this large, relative to its mouth squared.
        const MIN_DENT: f32 = 0.3;
        let mut start = 1;
        while start < self.vertices.len() - 1 {
            let Some(solid) = self.vertices[start].solid else {
                start += 1;
                continue;
            };
            let end = self.run_end(start, |vertex| vertex.solid == Some(solid));
            let from = self.vertices[start].point;
            let to = self.vertices[end - 1].point;
            let dent = -area(&self.vertices[start..end], |vertex| vertex.point);
            let is_afloat = faces_up(from, to) && dent > 0.0;
            if (is_afloat || dent > MIN_DENT * (to - from).length_squared())
                && walls.contains(solid, (from + to) * 0.5)
            {
                // An end stays if the outline goes on along another wall, but joins the surface.
                for vertex in &mut self.vertices[start..end] {
                    vertex.tangent = vertex.tangent.filter(|_| !is_afloat);
                }
                let first = start + usize::from(!self.vertices[start - 1].is_free());
                let last = end - usize::from(!self.vertices[end].is_free());
                let removed = self.vertices.drain(first..last.max(first)).len();
                start = end - removed;
            } else {
                start = end;
            }
        }
    }

    /// Takes the grid's steps out of the open edge, with one pass of Laplacian smoothing.
    fn smooth(&mut self) {
        const STRENGTH: f32 = 0.2;
        /// A longer side crosses a shape, and would pull too hard.
        const MAX_PULL: f32 = 0.25;
        let mut before = self.vertices[0].point;
        for index in 1..self.vertices.len() - 1 {
            let after = self.vertices[index + 1].point;
            let vertex = &mut self.vertices[index];
            let point = vertex.point;
            if vertex.is_free() {
                vertex.point += ((before + after - point * 2.0) * STRENGTH).capped(MAX_PULL);
            }
            before = point;
        }
    }

    /// Smooths the heights of the upper surface with a recursive filter, run both ways. The slower
    /// the water, the farther the filter reaches, so still water is exactly flat.
    fn level(&mut self) {
        /// Water is level up to the first speed, and is smoothed least from the second, in px/s.
        const SPEEDS: [f32; 2] = [6.0, 130.0];
        const MIN_COUPLING: f32 = 0.45;
        const MAX_SHIFT: f32 = 0.8;
        let coupling = |[before, vertex]: &[Vertex; 2]| {
            if !(before.is_free() && vertex.is_free() && faces_up(before.point, vertex.point)) {
                return 0.0;
            }
            let speed = f32::from(before.speed.max(vertex.speed));
            let fraction = (speed - SPEEDS[0]) * (1.0 / (SPEEDS[1] - SPEEDS[0]));
            1.0 - (1.0 - MIN_COUPLING) * clamp(fraction, 0.0, 1.0)
        };
        let mut sum = Sum::default();
        self.sums.clear();
        self.sums.extend(self.vertices.array_windows().map(|pair| {
            let coupling = coupling(pair);
            sum = sum.scaled(coupling).with(pair[1].point.y);
            (coupling, sum)
        }));
        let mut after = Sum::default();
        for (vertex, (coupling, before)) in self.vertices[1..].iter_mut().zip(&self.sums).rev() {
            let height = vertex.point.y;
            let mean = (before.height + after.height) / (before.weight + after.weight);
            vertex.point.y += limit(mean - height, MAX_SHIFT);
            after = after.with(height).scaled(*coupling);
        }
        self.vertices[0] = self.vertices[self.vertices.len() - 1];
    }

    /// Writes the corners, adding one wherever the outline meets a wall or passes to another.
    fn join_walls(&self, walls: &Walls, corners: &mut Vec<Corner>) {
        corners.push(Corner { point: self.vertices[0].point, is_free: false });
        for [from, to] in self.vertices.array_windows() {
            let (from_is_free, to_is_free) = (from.is_free(), to.is_free());
            if let Some(point) = junction(from, to, walls) {
                corners.push(Corner { point, is_free: from_is_free });
                corners.push(Corner { point: to.point, is_free: to_is_free });
            } else {
                corners.push(Corner { point: to.point, is_free: from_is_free || to_is_free });
            }
        }
    }
}

/// Where two walls meet between two vertices, or where a level surface meets a wall.
fn junction(from: &Vertex, to: &Vertex, walls: &Walls) -> Option<Vec2> {
    /// Lines at a smaller angle count as parallel. This is its sine, squared.
    const MIN_TURN: f32 = 0.06;
    /// The farthest junction, relative to the distance between the vertices.
    const MAX_DISTANCE: f32 = 2.5;
    /// A longer side of the surface crosses a shape, and already ends where it should.
    const MAX_STEP: f32 = 2.5;
    const LEVEL: Vec2 = vec2(1.0, 0.0);
    let step = to.point - from.point;
    let [first, second] = match (from.tangent, to.tangent) {
        (Some(first), Some(second)) if first != second => [first, second],
        (Some(first), None) if step.x > 0.0 => [first, LEVEL],
        (None, Some(second)) if step.x > 0.0 => [LEVEL, second],
        _ => return None,
    };
    let turn = first.cross(second);
    if turn * turn <= MIN_TURN * first.length_squared() * second.length_squared() {
        return None;
    }
    let arm = first * (step.cross(second) / turn);
    let is_likely = match from.is_free() || to.is_free() {
        true => step.length_squared() < MAX_STEP * MAX_STEP,
        false => arm.cross(step) > 0.0,
    };
    if !is_likely || arm.length_squared() > MAX_DISTANCE * MAX_DISTANCE * step.length_squared() {
        return None;
    }
    let contact = walls.contact(from.point + arm)?;
    [from.solid, to.solid].contains(&contact.solid).then_some(contact.point)
}

/// Removes the corners that are within `tolerance` of a straight line (the Reumann-Witkam
/// algorithm).
pub fn simplify(corners: &mut Vec<Corner>, tolerance: f32) {
    let mut kept = 1;
    let mut index = 1;
    while index < corners.len() {
        let anchor = corners[kept - 1].point;
        let mut end = corners[index];
        let heading = end.point - anchor;
        let width = tolerance * heading.length();
        index += 1;
        while let Some(next) = corners.get(index)
            && next.is_free == end.is_free
            && heading.cross(next.point - anchor).abs() < width
            && heading.dot(next.point - end.point) >= 0.0
        {
            end = *next;
            index += 1;
        }
        corners[kept] = end;
        kept += 1;
    }
    corners.truncate(kept);
}
