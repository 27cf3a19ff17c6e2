//! The Sandbox's document: everything that the player has made, in its start state.

mod clearance;
mod islands;
mod joint;
mod puzzle;
mod shape;
mod terrain;
mod text;
mod water;
mod world;

pub(crate) use clearance::clearing_distance;
pub use joint::{Joint, JointKind, Motor};
pub use puzzle::{Glass, Goal, HintStep, Puzzle, Rules};
pub use shape::{Consistency, Hue, Material, Shape, ShapeId, State, Weight};
pub use terrain::Ground;
pub use water::{Drain, Droplet, Pool, Tap, Water};
pub use world::{Edges, Parameter, World};

use crate::camera::Camera;
use alloc::{string::String, vec::Vec};
use core::fmt;
use wobble_contracts::hash_fields;
use wobble_core::math::max;
use wobble_core::{Vec2, vec2};

/// The grid spacing, in px.
pub(crate) const GRID: f32 = 16.0;

/// The state that is saved, undone and restored by a reset. Clones share their geometry, so they
/// are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The name under which it was last saved or opened.
    pub name: String,
    /// The world's size and physical parameters.
    pub world: World,
    /// The starting camera.
    pub view: Camera,
    /// The shapes in drawing order, which is also the order of their ids.
    pub shapes: Vec<Shape>,
    /// The joints.
    pub joints: Vec<Joint>,
    /// The pieces of static terrain, and the conveyors.
    pub terrain: Vec<Ground>,
    /// The water, taps and drains.
    pub water: Water,
    /// The goals and rules, if it is a puzzle.
    pub puzzle: Puzzle,
}
hash_fields!(Scene { name, world, view, shapes, joints, terrain, water, puzzle });

/// The limit that a scene has exceeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitExceeded {
    /// It has [`Scene::SHAPES`].
    Shapes,
    /// It has [`Scene::JOINTS`].
    Joints,
    /// It has [`Scene::GROUNDS`], or [`Scene::GROUND_POINTS`].
    Terrain,
    /// It has [`Scene::SOFT_SHAPES`].
    SoftShapes,
    /// It has [`Scene::DROPS`], or [`Scene::POOLS`].
    Water,
    /// It has [`Scene::TAPS`], or [`Scene::DRAINS`].
    Plumbing,
}

impl fmt::Display for LimitExceeded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shapes => write!(out, "a scene holds {} shapes", Scene::SHAPES),
            Self::Joints => write!(out, "a scene holds {} joints", Scene::JOINTS),
            Self::Terrain => write!(
                out,
                "a scene holds {} pieces of ground, of {} points in all",
                Scene::GROUNDS,
                Scene::GROUND_POINTS
            ),
            Self::SoftShapes => write!(out, "a scene holds {} jellies", Scene::SOFT_SHAPES),
            Self::Water => write!(
                out,
                "a scene holds {} drops of water, each {} px wide, in up to {} pools",
                Scene::DROPS,
                Water::DROP_SIZE,
                Scene::POOLS
            ),
            Self::Plumbing => {
                write!(out, "a scene holds {} taps and {} drains", Scene::TAPS, Scene::DRAINS)
            }
        }
    }
}

impl Scene {
    /// The maximum number of shapes.
    pub const SHAPES: usize = 250;
    /// The maximum number of joints.
    pub const JOINTS: usize = 200;
    /// The maximum number of terrain pieces.
    pub const GROUNDS: usize = 120;
    /// The maximum number of points in all terrain pieces together.
    pub const GROUND_POINTS: usize = 600;
    /// The maximum number of shapes that are soft.
    pub const SOFT_SHAPES: usize = 12;
    /// The maximum number of drops of water.
    pub const DROPS: usize = 600;
    /// The maximum number of pools.
    pub const POOLS: usize = 32;
    /// The maximum number of taps.
    pub const TAPS: usize = 8;
    /// The maximum number of drains.
    pub const DRAINS: usize = 8;

    /// An empty world of this size, seen from the middle of its floor.
    pub fn new(name: &str, size: Vec2) -> Self {
        let view = Camera::over(vec2(size.x / 2.0, size.y), 1.0);

        Self {
            name: name.into(),
            world: World::new(size),
            view,
            shapes: Vec::new(),
            joints: Vec::new(),
            terrain: Vec::new(),
            water: Water::default(),
            puzzle: Puzzle::default(),
        }
    }

    /// Truncates `name` to the maximum length of a scene's name.
    pub fn shortened(name: &str) -> String {
        /// No file has a longer name.
        const LONGEST: usize = 200;
        name.chars().take(LONGEST).collect::<String>().trim().into()
    }

    /// The minimum world width that contains every shape, tap, drain and goal, and all water and
    /// terrain.
    pub fn min_width(&self) -> f32 {
        let shapes =
            self.shapes.iter().map(|shape| shape.start.position.x + shape.geometry.inner_radius());
        let terrain = self.terrain.iter().flat_map(Ground::points).map(|point| point.x);
        let taps = self.water.taps.iter().map(|tap| tap.position.x);
        let drains = self.water.drains.iter().map(|drain| drain.position.x);
        let stars = self.puzzle.stars().map(|(position, _)| position.x);
        let glasses = self.puzzle.glasses().map(|glass| glass.inside.high.x);
        let pools = self.water.pools.iter().flat_map(Pool::corners).map(|corner| corner.x);
        let drops = self.water.drops.iter().map(|drop| drop.position.x);
        let water = taps.chain(drains).chain(pools).chain(drops);
        shapes.chain(terrain).chain(water).chain(stars).chain(glasses).fold(0.0, max)
    }

    /// The index of a shape in `shapes`.
    pub fn index_of(&self, id: ShapeId) -> Option<usize> {
        self.shapes.binary_search_by_key(&id, |shape| shape.id).ok()
    }

    /// The shape with this id.
    pub fn shape(&self, id: ShapeId) -> Option<&Shape> {
        Some(&self.shapes[self.index_of(id)?])
    }

    /// The start state of each shape.
    pub fn starts(&self) -> Vec<State> {
        self.shapes.iter().map(|shape| shape.start).collect()
    }

    /// Removes a shape, its joints and its stars.
    pub fn remove(&mut self, id: ShapeId) {
        self.shapes.retain(|shape| shape.id != id);
        self.joints.retain(|joint| !joint.is_attached_to(id));
        self.puzzle.remove_stars_for(id);
    }

    /// Whether the arrows do something while it runs as a puzzle: tilt it, or drive a motor.
    pub(crate) fn is_steered(&self) -> bool {
        self.puzzle.rules.may_tilt || self.joints.iter().any(|joint| joint.motor.is_driven)
    }

    /// Whether both have the same outlines in the same places, joined in the same way.
    pub(crate) fn has_layout_of(&self, other: &Self) -> bool {
        let is_alike = |(one, other): (&Shape, &Shape)| {
            one.id == other.id && one.start == other.start && one.geometry == other.geometry
        };
        self.shapes.len() == other.shapes.len()
            && self.joints.len() == other.joints.len()
            && self.terrain == other.terrain
            && self.puzzle.glasses().eq(other.puzzle.glasses())
            && self.water.pools == other.water.pools
            && self.water.drops == other.water.drops
            && self.shapes.iter().zip(&other.shapes).all(is_alike)
    }

    /// Whether the water, or a shape that both have, starts noticeably differently.
    pub(crate) fn starts_unlike(&self, other: &Self) -> bool {
        let differs = |shape: &Shape| {
            other.shape(shape.id).is_some_and(|twin| !twin.start.is_like(&shape.start))
        };
        self.shapes.iter().any(differs) || self.water.starts_unlike(&other.water)
    }

    /// Fails if the scene exceeds a limit.
    pub fn check_limits(&self) -> Result<(), LimitExceeded> {
        let points: usize = self.terrain.iter().map(|ground| ground.points().len()).sum();
        let is_soft = |shape: &&Shape| matches!(shape.material.consistency, Consistency::Soft(_));
        let Water { pools, taps, drains, .. } = &self.water;
        let limits = [
            (self.shapes.len() > Self::SHAPES, LimitExceeded::Shapes),
            (self.joints.len() > Self::JOINTS, LimitExceeded::Joints),
            (
                self.terrain.len() > Self::GROUNDS || points > Self::GROUND_POINTS,
                LimitExceeded::Terrain,
            ),
            (
                self.shapes.iter().filter(is_soft).count() > Self::SOFT_SHAPES,
                LimitExceeded::SoftShapes,
            ),
            (
                pools.len() > Self::POOLS || self.water.drop_count() > Self::DROPS,
                LimitExceeded::Water,
            ),
            (taps.len() > Self::TAPS || drains.len() > Self::DRAINS, LimitExceeded::Plumbing),
        ];
        limits
            .into_iter()
            .try_for_each(|(is_over, limit)| if is_over { Err(limit) } else { Ok(()) })
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new("", World::DEFAULT_SIZE)
    }
}
