//! Keeps what the player adds out of everything else. A shape that started inside the ball would
//! fire it across the screen.

use super::land::Land;
use super::plan::Refusal;
use crate::geometry::{Bar, Hull, path};
use crate::math::{bounds, overlap};
use crate::scene::{Goal, Shape, Water, clearing_distance};
use crate::simulation::Simulation;
use alloc::{vec, vec::Vec};
use core::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// The farthest that a shape is moved to be clear, in px.
const MAX_SHIFT: f32 = 10.0;
/// The ways in which it may move. The first of two that are as good is taken.
const WAYS: [Vec2; 8] = [
    vec2(0.0, -1.0),
    vec2(-1.0, 0.0),
    vec2(1.0, 0.0),
    vec2(0.0, 1.0),
    vec2(-DIAGONAL, -DIAGONAL),
    vec2(DIAGONAL, -DIAGONAL),
    vec2(-DIAGONAL, DIAGONAL),
    vec2(DIAGONAL, DIAGONAL),
];
/// Things that are no deeper in each other only touch, in px.
const SLOP: f32 = 0.05;
/// A stroke is tested at points this far apart, in px.
const STEP: f32 = 3.0;
/// A shorter remnant of a stroke is not what the player meant, in px.
const SHORTEST_PART: f32 = 16.0;
const WALL_THICKNESS: f32 = 1000.0;
const TAP_RADIUS: f32 = 8.0;

/// Everything that is in the way at a puzzle's start.
#[derive(Debug)]
pub struct Obstacles {
    hulls: Vec<Hull>,
    keep_outs: Vec<Area>,
}

impl Obstacles {
    pub fn new(start: &Simulation, land: &Land) -> Self {
        let scene = start.scene();
        let keep_outs = scene.puzzle.keep_outs.clone();
        let Area { low, high } = scene.world.area();
        let outer = scene.world.area().grown(WALL_THICKNESS);
        let walls = [
            Area { high: vec2(low.x, outer.high.y), ..outer },
            Area { high: vec2(outer.high.x, low.y), ..outer },
            Area { low: vec2(high.x, outer.low.y), ..outer },
            Area { low: vec2(outer.low.x, high.y), ..outer },
        ];
        let glasses = scene.puzzle.glasses().map(|glass| Goal::Glass(glass).bounds());
        let areas = keep_outs.iter().copied().chain(walls).chain(glasses);

        let mut hulls = scene.land_within(outer);
        hulls.extend(land.hulls());
        hulls.extend(scene.shapes.iter().flat_map(Shape::all_hulls));
        hulls.extend(areas.map(|area| Hull::new(area.corners().into(), 0.0)));
        hulls.extend(scene.water.taps.iter().map(|tap| disc(tap.position, TAP_RADIUS)));
        // A little less than a drop, so that another fits at the next point of the lattice.
        let radius = Water::DROP_SIZE / 2.0 - 0.5;
        hulls.extend(start.drops().iter().map(|drop| disc(drop.position(), radius)));
        Self { hulls, keep_outs }
    }

    /// The shortest move that leaves a shape clear.
    pub fn way_clear(&self, shape: &Shape) -> Result<Vec2, Refusal> {
        let own = shape.all_hulls();
        let corners: Vec<_> = own.iter().flat_map(|it| [it.bounds.low, it.bounds.high]).collect();
        let reach = bounds(&corners).grown(MAX_SHIFT);
        let near: Vec<_> = self.within(reach).cloned().collect();
        let mut best = Err(self.refusal_at(bounds(&corners)));
        let mut shortest = MAX_SHIFT;
        for way in WAYS {
            let distance = clearing_distance(&own, Vec2::ZERO, way, &near, SLOP);
            if distance < shortest {
                best = Ok(way * distance);
                shortest = distance;
            }
            if shortest == 0.0 {
                break;
            }
        }
        best
    }

    /// Whether a disc overlaps nothing.
    pub fn is_free(&self, centre: Vec2, radius: f32) -> bool {
        let own = disc(centre, radius);
        let ranges = self.within(own.bounds);
        let mut ranges = ranges.filter_map(|it| own.overlap_range(Vec2::ZERO, WAYS[0], it, SLOP));
        !ranges.any(|[enters, leaves]| enters < 0.0 && leaves > 0.0)
    }

    /// The longest part of a stroke that crosses nothing.
    pub fn free_part(&self, stroke: &[Vec2]) -> Option<Vec<Vec2>> {
        let points = path::subdivided(stroke, STEP);
        let parts = points.split(|point| !self.is_free(*point, Bar::THICKNESS / 2.0));
        let longest = parts.max_by_key(|part| part.len())?;
        (path::length(longest) > SHORTEST_PART).then(|| longest.into())
    }

    /// Why there is no room in an area.
    pub fn refusal_at(&self, area: Area) -> Refusal {
        let is_striped = self.keep_outs.iter().any(|it| overlap(*it, area));
        if is_striped { Refusal::KeepOut } else { Refusal::NoRoom }
    }

    fn within(&self, area: Area) -> impl Iterator<Item = &Hull> {
        self.hulls.iter().filter(move |hull| overlap(hull.bounds, area))
    }
}

fn disc(centre: Vec2, radius: f32) -> Hull {
    Hull::new(vec![centre], radius)
}
