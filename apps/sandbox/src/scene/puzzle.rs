//! What makes a scene a puzzle: its goals, its rules and its hint.

use super::{ShapeId, Water};
use alloc::vec::Vec;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::hash_fields;
use wobble_core::math::lerp;
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// A scene's goals and rules. A scene with no goal is not a puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Puzzle {
    /// The player wins by meeting all of them.
    pub goals: Vec<Goal>,
    /// What the player may use.
    pub rules: Rules,
    /// The areas in which the player may not draw, pin or pour.
    pub keep_outs: Vec<Area>,
    /// One solution, in order.
    pub hint: Vec<HintStep>,
}

impl Puzzle {
    /// The maximum number of goals.
    pub const GOALS: usize = 4;
    /// The maximum number of keep-out areas.
    pub const KEEP_OUTS: usize = 8;
    /// The maximum number of steps in a hint.
    pub const HINT_STEPS: usize = 16;
    /// The maximum number of points in one step of a hint.
    pub const HINT_POINTS: usize = 64;

    /// Each star's position, and the shape that has to reach it.
    pub fn stars(&self) -> impl Iterator<Item = (Vec2, ShapeId)> {
        self.goals.iter().filter_map(|goal| match *goal {
            Goal::Star { position, shape } => Some((position, shape)),
            Goal::Glass(_) => None,
        })
    }

    /// The glasses to fill.
    pub fn glasses(&self) -> impl Iterator<Item = Glass> {
        self.goals.iter().filter_map(|goal| match *goal {
            Goal::Glass(glass) => Some(glass),
            Goal::Star { .. } => None,
        })
    }

    /// Whether a star is waiting for this shape.
    pub fn has_star_for(&self, id: ShapeId) -> bool {
        self.stars().any(|(_, shape)| shape == id)
    }

    /// How many drops fill all of its glasses.
    pub fn capacity(&self) -> usize {
        self.glasses().map(|glass| glass.capacity()).sum()
    }

    /// Removes the stars that a shape has to reach.
    pub(crate) fn remove_stars_for(&mut self, id: ShapeId) {
        self.goals.retain(|goal| !matches!(goal, Goal::Star { shape, .. } if *shape == id));
    }
}

impl StateHash for Puzzle {
    fn hash_state(&self, hasher: &mut StateHasher) {
        if *self == Self::default() {
            return;
        }
        let Self { goals, rules, keep_outs, hint } = self;
        hasher.add(goals).add(rules).add(hint);
        for area in keep_outs {
            hasher.add(&area.corners());
        }
    }
}

/// Something that the player has to bring about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// A shape has to touch a star.
    Star {
        /// The star's centre.
        position: Vec2,
        /// The shape.
        shape: ShapeId,
    },
    /// Water has to fill a glass.
    Glass(Glass),
}

impl Goal {
    /// A shape touches a star within this distance of its centre, in px.
    pub const STAR_RADIUS: f32 = 11.0;

    /// The area that it takes up.
    pub fn bounds(&self) -> Area {
        match *self {
            Self::Star { position, .. } => {
                Area { low: position, high: position }.grown(Self::STAR_RADIUS)
            }
            Self::Glass(glass) => glass.inside.grown(Glass::WALL),
        }
    }
}

impl StateHash for Goal {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Star { position, shape } => hasher.word(0).add(position).add(shape),
            Self::Glass(glass) => hasher.word(1).add(&glass.inside.corners()),
        };
    }
}

/// An upright glass, which is fixed to the background.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glass {
    /// The area between its walls.
    pub inside: Area,
}

impl Glass {
    /// The range of its inner width and height, in px.
    pub const SIZES: [f32; 2] = [24.0, 160.0];
    /// The thickness of its walls, in px.
    pub const WALL: f32 = 6.0;
    /// The height of its mark, as a fraction of its own.
    const MARK: f32 = 0.7;
    /// The share of the room under the mark that has to be water. Drops pack loosely at walls.
    const PACKING: f32 = 0.9;

    /// The centre line of its walls, from the left rim to the right.
    pub fn walls(&self) -> [Vec2; 4] {
        let [top_left, top_right, bottom_right, bottom_left] =
            self.inside.grown(Self::WALL / 2.0).corners();
        let down = vec2(0.0, Self::WALL);
        [top_left + down, bottom_left, bottom_right, top_right + down]
    }

    /// The y of the mark that the water has to reach.
    pub fn mark(&self) -> f32 {
        lerp(self.inside.high.y, self.inside.low.y, Self::MARK)
    }

    /// How many drops fill it to its mark.
    pub fn capacity(&self) -> usize {
        let room = self.inside.size().x * self.inside.size().y * Self::MARK;
        (room * Self::PACKING / (Water::DROP_SIZE * Water::DROP_SIZE)) as usize
    }
}

/// What the player may use, and what earns stars. Ink is measured in px of line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// All the ink that there is.
    pub ink: u32,
    /// The most ink that earns two stars.
    pub two_stars: u32,
    /// The most ink that earns three stars.
    pub three_stars: u32,
    /// How many pins there are.
    pub pins: u32,
    /// Whether the player may draw shapes.
    pub may_draw: bool,
    /// Whether the player may pour water.
    pub may_pour: bool,
    /// Whether tilting the console turns gravity.
    pub may_tilt: bool,
}
hash_fields!(Rules { ink, two_stars, three_stars, pins, may_draw, may_pour, may_tilt });

impl Rules {
    /// The most ink that a puzzle may give.
    pub const MAX_INK: u32 = 3000;
    /// The most pins that a puzzle may give.
    pub const MAX_PINS: u32 = 9;
    /// The ink that a drop of water costs.
    pub const DROP_INK: u32 = 3;

    /// Lets the player pour this many drops for three stars, with some to spill.
    pub(crate) fn allow_pouring(&mut self, drops: usize) {
        let ink = |percent: u32| (drops as u32 * Self::DROP_INK * percent / 100).min(Self::MAX_INK);
        self.may_pour = true;
        self.three_stars = self.three_stars.max(ink(125));
        self.two_stars = self.two_stars.max(ink(160));
        self.ink = self.ink.max(ink(200));
    }

    /// The stars for a win that took this much ink.
    pub fn stars_for(&self, ink: u32) -> u32 {
        1 + u32::from(ink <= self.two_stars) + u32::from(ink <= self.three_stars)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            ink: 600,
            two_stars: 400,
            three_stars: 200,
            pins: 2,
            may_draw: true,
            may_pour: false,
            may_tilt: false,
        }
    }
}

/// One step of a solution. Points are in the world.
#[derive(Clone, Debug, PartialEq)]
pub enum HintStep {
    /// A stroke of the pencil through these points.
    Draw(Vec<Vec2>),
    /// A pin at this point.
    Pin(Vec2),
    /// A stroke of water through these points.
    Pour(Vec<Vec2>),
    /// Holding an arrow, or none, while the scene runs.
    Steer {
        /// −1 for left, 1 for right, or 0.
        way: i8,
        /// For how long.
        seconds: f32,
    },
}

impl StateHash for HintStep {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Draw(path) => hasher.word(0).add(path),
            Self::Pin(point) => hasher.word(1).add(point),
            Self::Pour(path) => hasher.word(2).add(path),
            Self::Steer { way, seconds } => hasher.word(3).add(way).add(seconds),
        };
    }
}
