//! The document: what a player has made, as it is at the start. Its text is the scene file.

mod joint;
mod shape;
mod terrain;
mod text;
mod world;

pub use joint::{Joint, Link, Motor};
pub use shape::{Hue, Shape, ShapeId, State, Stuff, Weight};
pub use terrain::Ground;
pub use world::{Dial, Edges, World};

use crate::camera::Camera;
use alloc::{string::String, vec::Vec};
use core::fmt;
use wobble_contracts::hash_fields;
use wobble_core::math::max;
use wobble_core::{Vec2, vec2};
use wobble_kit::widgets::NameField;

/// Everything that is saved, undone and reset to. A copy shares its outlines, so it is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// What it was last saved or opened as.
    pub name: String,
    /// Its size and its laws.
    pub world: World,
    /// Where the view starts.
    pub view: Camera,
    /// Back to front, which is in order of id.
    pub shapes: Vec<Shape>,
    /// What holds them together.
    pub joints: Vec<Joint>,
    /// What they land on.
    pub terrain: Vec<Ground>,
}
hash_fields!(Scene { name, world, view, shapes, joints, terrain });

/// What a scene has no room for more of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Full {
    /// It has [`Scene::SHAPES`].
    Shapes,
    /// It has [`Scene::JOINTS`].
    Joints,
    /// It has [`Scene::GROUNDS`], or [`Scene::GROUND_POINTS`].
    Terrain,
}

impl fmt::Display for Full {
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
        }
    }
}

impl Scene {
    /// The most shapes.
    pub const SHAPES: usize = 250;
    /// The most joints.
    pub const JOINTS: usize = 200;
    /// The most pieces of ground.
    pub const GROUNDS: usize = 120;
    /// The most points in all of them.
    pub const GROUND_POINTS: usize = 600;

    /// An empty world of this size, seen from the middle of its floor.
    pub fn new(name: &str, size: Vec2) -> Self {
        let view = Camera::over(vec2(size.x / 2.0, size.y), 1.0);
        let (shapes, joints, terrain) = Default::default();
        Self { name: name.into(), world: World::new(size), view, shapes, joints, terrain }
    }

    /// As much of `name` as a scene can be called.
    pub fn shortened(name: &str) -> String {
        name.chars().take(NameField::LENGTH).collect::<String>().trim().into()
    }

    /// The least width of a world that holds all that has been made.
    pub fn least_width(&self) -> f32 {
        let shapes = self.shapes.iter().map(|shape| shape.start.position.x);
        let land = self.terrain.iter().flat_map(Ground::points).map(|point| point.x);
        shapes.chain(land).fold(0.0, max)
    }

    /// Where a shape is among the others.
    pub fn index_of(&self, id: ShapeId) -> Option<usize> {
        self.shapes.binary_search_by_key(&id, |shape| shape.id).ok()
    }

    /// The shape with this id.
    pub fn shape(&self, id: ShapeId) -> Option<&Shape> {
        Some(&self.shapes[self.index_of(id)?])
    }

    /// Takes away a shape, and its joints.
    pub fn remove(&mut self, id: ShapeId) {
        self.shapes.retain(|shape| shape.id != id);
        self.joints.retain(|joint| !joint.contains(id));
    }

    /// Refuses a scene that is over a limit.
    pub fn check_room(&self) -> Result<(), Full> {
        let points: usize = self.terrain.iter().map(|ground| ground.points().len()).sum();
        let limits = [
            (self.shapes.len() > Self::SHAPES, Full::Shapes),
            (self.joints.len() > Self::JOINTS, Full::Joints),
            (self.terrain.len() > Self::GROUNDS || points > Self::GROUND_POINTS, Full::Terrain),
        ];
        limits.into_iter().try_for_each(|(is_over, full)| if is_over { Err(full) } else { Ok(()) })
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new("", World::DEFAULT_SIZE)
    }
}
