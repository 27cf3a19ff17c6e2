//! Lifts shapes out of the land and the floor, with all that is joined to them or rests on them.

use super::{Glass, Joint, JointKind, Scene, Shape, ShapeId};
use crate::geometry::{Hull, sides};
use crate::math::{bounds, overlap};
use alloc::{vec, vec::Vec};
use wobble_core::math::max;
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// A shape that is deeper than this is buried, in px. The solver lets a resting one sink less.
const BURIED_DEPTH: f32 = 1.0;
/// A lifted shape may stay this deep, in px, so that touching does not count as overlapping.
const SLOP: f32 = 0.05;
const UP: Vec2 = vec2(0.0, -1.0);
/// The ways out of the land, each with its cost for a px. A shape goes up unless it only grazes a
/// wall or a roof.
const WAYS_OUT: [(Vec2, f32); 4] =
    [(UP, 1.0), (vec2(-1.0, 0.0), 8.0), (vec2(1.0, 0.0), 8.0), (vec2(0.0, 1.0), 8.0)];
/// The largest cost that is considered. It is more than it takes to cross any world.
const MAX_COST: f32 = 40_000.0;

/// A shape fits nowhere between the land and the world's edges.
#[derive(Clone, Copy, Debug)]
pub struct NoRoom;

/// An island in its start state.
struct Island {
    members: Vec<usize>,
    hulls: Vec<Hull>,
    bounds: Area,
}

impl Shape {
    /// The y of its lowest point, unless it is fixed.
    pub(crate) fn bottom(&self) -> Option<f32> {
        self.hulls().iter().map(|hull| hull.bounds.high.y).reduce(max)
    }

    /// Its convex parts in the world, or the sides of its deformed outline. A fixed shape has
    /// none, because it may stand in the land.
    fn hulls(&self) -> Vec<Hull> {
        if self.deformed.is_some() {
            return sides(&self.start_outline()).map(|side| Hull::new(side.into(), 0.0)).collect();
        }
        if self.material.is_fixed { Vec::new() } else { self.all_hulls() }
    }

    /// The convex parts of its rest shape in the world, even if it is fixed.
    pub(crate) fn all_hulls(&self) -> Vec<Hull> {
        let parts = self.geometry.parts();
        let place = |points: &[Vec2]| points.iter().map(|it| self.start.to_world(*it)).collect();
        parts.iter().map(|part| Hull::new(place(part.points()), part.radius())).collect()
    }
}

impl Scene {
    /// Whether a shape starts inside the land, the floor or a wall.
    pub(crate) fn is_buried(&self, shape: &Shape) -> bool {
        let reach = match shape.deformed {
            Some(_) => bounds(&shape.start_outline()),
            None => bounds(&[shape.start.position]).grown(shape.geometry.bounding_radius),
        };
        let is_inside = |area: Area| {
            let inside = self.world.area().grown(BURIED_DEPTH);
            !self.world.is_walled() || inside.contains(area.low) && inside.contains(area.high)
        };
        let land = self.land_within(reach);
        if land.is_empty() && is_inside(reach) {
            return false;
        }
        let hulls = shape.hulls();
        !hulls.iter().all(|hull| is_inside(hull.bounds))
            || clearing_distance(&hulls, Vec2::ZERO, UP, &land, BURIED_DEPTH) > 0.0
    }

    /// How far one shape would have to rise to be clear of the land and the floor.
    pub(crate) fn depth_of(&self, index: usize) -> f32 {
        let shift = self
            .is_buried(&self.shapes[index])
            .then(|| self.way_out(&self.survey(vec![index]), 0.0));
        shift.flatten().map_or(0.0, |shift| max(-shift.y, 0.0))
    }

    /// Moves each buried island clear. One that rises carries what is on it, unless it has just
    /// been put under that, as the shapes in `placed` have. A shape with no room stays if it was
    /// buried in the scene `before`, as a file may have it.
    pub(crate) fn lift_buried(&mut self, placed: &[ShapeId], before: &Self) -> Result<(), NoRoom> {
        let is_buried: Vec<_> = self.shapes.iter().map(|shape| self.is_buried(shape)).collect();
        if !is_buried.contains(&true) {
            return Ok(());
        }
        let mut risen: Vec<(Island, f32)> = Vec::new();
        for island in self.islands_from_the_bottom() {
            let pushes = risen.iter().map(|(below, rise)| below.push_on(&island, *rise));
            let push = if self.is_anchored(&island.members) { 0.0 } else { pushes.fold(0.0, max) };
            if push == 0.0 && !island.members.iter().any(|index| is_buried[*index]) {
                continue;
            }
            let is_placed = |index: &usize| placed.contains(&self.shapes[*index].id);
            let was_buried = |id| before.shape(id).is_some_and(|shape| before.is_buried(shape));
            let is_newly_buried =
                |index: &usize| is_buried[*index] && !was_buried(self.shapes[*index].id);
            let is_carrier = !island.members.iter().all(is_placed);
            match self.way_out(&island, push) {
                Some(shift) => {
                    self.move_shapes(&island.members, Vec2::ZERO, 0.0, shift);
                    risen.extend(is_carrier.then_some((island, -shift.y)));
                }
                None if island.members.iter().any(is_newly_buried) => return Err(NoRoom),
                None => {}
            }
        }
        Ok(())
    }

    fn islands_from_the_bottom(&self) -> Vec<Island> {
        let mut groups = vec![Vec::new(); self.shapes.len()];
        for (index, root) in self.island_roots().into_iter().enumerate() {
            groups[root].push(index);
        }
        let mut islands: Vec<_> = groups.into_iter().map(|group| self.survey(group)).collect();
        islands.retain(|island| !island.hulls.is_empty());
        islands.sort_by(|a, b| b.bounds.high.y.total_cmp(&a.bounds.high.y));
        islands
    }

    /// Rods and springs between the members count as solid, so that land does not end up between a
    /// car and its wheels.
    fn survey(&self, members: Vec<usize>) -> Island {
        let is_member = |id| self.index_of(id).is_some_and(|index| members.contains(&index));
        let is_strut = |joint: &&Joint| {
            matches!(joint.kind, JointKind::Rod | JointKind::Spring | JointKind::Suspension)
                && is_member(joint.from)
                && joint.to.is_some_and(is_member)
        };
        let joints = if members.len() > 1 { &self.joints[..] } else { &[] };
        let struts = joints.iter().filter(is_strut);
        let struts = struts.map(|joint| Hull::new(joint.ends(self).into(), 0.0));
        let shapes = members.iter().flat_map(|index| self.shapes[*index].hulls());
        let hulls: Vec<_> = shapes.chain(struts).collect();
        let corners: Vec<_> = hulls.iter().flat_map(|it| [it.bounds.low, it.bounds.high]).collect();
        Island { members, hulls, bounds: bounds(&corners) }
    }

    /// The cheapest shift that leaves an island clear, once it has been pushed up by `push`.
    fn way_out(&self, island: &Island, push: f32) -> Option<Vec2> {
        let world = self.world.area().grown(if self.world.is_walled() { 0.0 } else { MAX_COST });
        let room =
            Area { low: world.low - island.bounds.low, high: world.high - island.bounds.high };
        let start = room.nearest(UP * push);
        let mut best = (MAX_COST, None);
        for (way, cost) in WAYS_OUT {
            let swept = swept(island.bounds, start, way * (best.0 / cost));
            let land = self.land_within(swept);
            let distance = clearing_distance(&island.hulls, start, way, &land, SLOP);
            let shift = start + way * distance;
            if distance * cost < best.0 && room.grown(SLOP).contains(shift) {
                best = (distance * cost, Some(shift));
            }
        }
        best.1
    }

    /// The sides of the terrain and of the glasses that are near an area.
    pub(crate) fn land_within(&self, area: Area) -> Vec<Hull> {
        let mut hulls = Vec::new();
        let mut add = |line: &[Vec2], radius: f32| {
            let sides = line.array_windows::<2>();
            let near = sides.filter(|side| overlap(bounds(*side).grown(radius), area));
            hulls.extend(near.map(|side| Hull::new(side.into(), radius)));
        };
        for ground in self.terrain.iter().filter(|ground| overlap(ground.bounds(), area)) {
            add(ground.points(), ground.radius());
        }
        self.puzzle.glasses().for_each(|glass| add(&glass.walls(), Glass::WALL / 2.0));
        hulls
    }
}

impl Island {
    /// How far this island pushes another up as it rises. It does not push one that it is inside.
    fn push_on(&self, other: &Self, rise: f32) -> f32 {
        if rise <= 0.0 || !overlap(swept(self.bounds, Vec2::ZERO, UP * rise), other.bounds) {
            return 0.0;
        }
        let ranges = overlap_ranges(&self.hulls, Vec2::ZERO, UP, &other.hulls, SLOP);
        let gaps = ranges.into_iter().map(|[gap, _]| gap).filter(|gap| *gap > -BURIED_DEPTH);
        gaps.map(|gap| rise - max(gap, 0.0)).fold(0.0, max)
    }
}

/// The area that `area` covers as it moves from `offset` by `travel`.
fn swept(area: Area, offset: Vec2, travel: Vec2) -> Area {
    let path = bounds(&[offset, offset + travel]);
    Area { low: area.low + path.low, high: area.high + path.high }
}

fn overlap_ranges(
    hulls: &[Hull],
    offset: Vec2,
    way: Vec2,
    obstacles: &[Hull],
    depth: f32,
) -> Vec<[f32; 2]> {
    let mut ranges = Vec::new();
    for hull in hulls {
        let ahead = swept(hull.bounds, offset, way * MAX_COST);
        let met = obstacles.iter().filter(|obstacle| overlap(ahead, obstacle.bounds));
        ranges.extend(met.filter_map(|obstacle| hull.overlap_range(offset, way, obstacle, depth)));
    }
    ranges
}

/// The shortest distance along `way` at which no hull is deeper than `depth` in the land.
pub fn clearing_distance(
    hulls: &[Hull],
    offset: Vec2,
    way: Vec2,
    land: &[Hull],
    depth: f32,
) -> f32 {
    let mut ranges = overlap_ranges(hulls, offset, way, land, depth);
    ranges.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let pass = |distance: f32, [enters, leaves]: [f32; 2]| {
        if enters < distance { max(distance, leaves) } else { distance }
    };
    ranges.into_iter().fold(0.0, pass)
}
