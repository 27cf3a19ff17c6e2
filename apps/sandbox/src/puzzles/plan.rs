//! The scene as the player has added to it, and the rules that each addition has to obey.

use super::placement::Obstacles;
use crate::choice::{Choice, choice};
use crate::geometry::stroke::{Figure, recognise};
use crate::geometry::{Outline, ShapeGeometry, path, segment, sides};
use crate::math::{Rounded, bounds, snapped};
use crate::scene::{Droplet, Hue, Joint, JointKind, Material, Rules, Scene, Shape, State, Water};
use crate::simulation::Simulation;
use alloc::{rc::Rc, vec::Vec};
use core::f32::consts::TAU;
use wobble_core::{Vec2, vec2};

/// The ink that a pin costs, and the least that a shape does.
pub const PIN_INK: u32 = 20;
const MIN_SHAPE_INK: u32 = 20;
/// A stroke of water fills everything within this distance of it, in px.
const POUR_RADIUS: f32 = 12.5;
/// A pin catches a shape within this distance, in screen px.
const PIN_REACH: f32 = 8.0;
/// The colours of the player's shapes. Pink is left for the ball, and blue for water.
const HUES: [Hue; 2] = [Hue::Yellow, Hue::Orange];

choice! {
    /// What a stroke adds.
    Tool {
        Draw = "draw" "Draw",
        Pin = "pin" "Pin",
        Pour = "pour" "Pour",
    }
}

/// Why a stroke added nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoInk,
    NoPins,
    NoRoom,
    KeepOut,
    NothingToPin,
    /// Any other cause, as advice for the player.
    Other(&'static str),
}

impl Refusal {
    pub fn advice(self) -> &'static str {
        match self {
            Self::NoInk => "Not enough ink. Undo gives some back.",
            Self::NoPins => "No pins left. Undo gives one back.",
            Self::NoRoom => "Something is in the way.",
            Self::KeepOut => "Not on the stripes!",
            Self::NothingToPin => "A pin goes through a loose shape, but not the ball.",
            Self::Other(advice) => advice,
        }
    }
}

/// A puzzle's start, with what the player has drawn, pinned and poured.
#[derive(Clone, Debug)]
pub struct Plan {
    pub scene: Scene,
    /// The ink that has been used.
    pub ink: u32,
    /// The pins that have been used.
    pub pins: u32,
}

impl Plan {
    /// A puzzle with nothing added.
    pub fn new(scene: Scene) -> Self {
        Self { scene, ink: 0, pins: 0 }
    }

    pub fn ink_left(&self) -> u32 {
        self.scene.puzzle.rules.ink - self.ink
    }

    /// This plan with a stroke added, and the point where that is. `start` is its simulation, before
    /// the first tick.
    pub fn with_stroke(
        &self,
        tool: Tool,
        stroke: &[Vec2],
        start: &Simulation,
        obstacles: &Obstacles,
    ) -> Result<(Self, Vec2), Refusal> {
        let mut plan = self.clone();
        let point = match tool {
            Tool::Draw => plan.draw(stroke, obstacles)?,
            Tool::Pin => plan.pin(*stroke.last().ok_or(Refusal::NothingToPin)?, start)?,
            Tool::Pour => plan.pour(stroke, obstacles)?,
        };
        plan.scene.check_limits().map_err(|_| Refusal::Other("The scene is full."))?;
        Ok((plan, point))
    }

    fn spend(&mut self, ink: u32) -> Result<(), Refusal> {
        if ink > self.ink_left() {
            return Err(Refusal::NoInk);
        }
        self.ink += ink;
        Ok(())
    }

    /// A shape that grazes something moves clear. Failing that, the stroke ends where it is blocked.
    fn draw(&mut self, stroke: &[Vec2], obstacles: &Obstacles) -> Result<Vec2, Refusal> {
        let place = |stroke: &[Vec2]| {
            let Figure { geometry, position, angle } =
                recognise(stroke, 1.0 / self.scene.view.zoom).map_err(Refusal::Other)?;
            let start = State { angle, ..State::at(position) };
            let mut shape = new_shape(&self.scene, geometry, start.rounded());
            shape.start.position = (position + obstacles.way_clear(&shape)?).rounded();
            Ok(shape)
        };
        let shape = place(stroke).or_else(|refusal: Refusal| {
            let part = obstacles.free_part(stroke).ok_or(refusal)?;
            place(&part).map_err(|_| refusal)
        })?;
        self.spend(ink_of(&shape.geometry))?;
        let position = shape.start.position;
        self.scene.shapes.push(shape);
        Ok(position)
    }

    fn pin(&mut self, point: Vec2, start: &Simulation) -> Result<Vec2, Refusal> {
        let scene = &self.scene;
        if self.pins == scene.puzzle.rules.pins {
            return Err(Refusal::NoPins);
        }
        let shape = start
            .shapes_at(point, PIN_REACH / scene.view.zoom)
            .filter_map(|id| scene.shape(id))
            .find(|shape| !shape.material.is_fixed && !scene.puzzle.has_star_for(shape.id))
            .ok_or(Refusal::NothingToPin)?;
        let point = shape.start.to_world(pinhole(&shape.geometry, shape.start.to_local(point)));
        if scene.puzzle.keep_outs.iter().any(|area| area.contains(point)) {
            return Err(Refusal::KeepOut);
        }
        let joint = Joint::between(JointKind::Pin, shape, None, [point; 2]);
        self.spend(PIN_INK)?;
        self.pins += 1;
        self.scene.joints.push(joint);
        Ok(point)
    }

    fn pour(&mut self, stroke: &[Vec2], obstacles: &Obstacles) -> Result<Vec2, Refusal> {
        let mut poured = Vec::new();
        for side in stroke.first().map(|first| [*first; 2]).iter().chain(stroke.array_windows()) {
            self.pour_along(*side, obstacles, &mut poured);
        }
        let &last = poured.last().ok_or_else(|| match self.ink_left() < Rules::DROP_INK {
            true => Refusal::NoInk,
            false if self.room_for_drops() == 0 => {
                Refusal::Other("That's all the water there is room for.")
            }
            false => obstacles.refusal_at(bounds(stroke)),
        })?;
        self.spend(poured.len() as u32 * Rules::DROP_INK)?;
        let new = poured.into_iter().map(|position| Droplet { position, velocity: Vec2::ZERO });
        self.scene.water.drops = self.scene.water.drops.iter().copied().chain(new).collect();
        Ok(last)
    }

    /// Adds the free points of a lattice that are near `side` to `poured`, while the ink and the
    /// scene's room for drops last.
    pub fn pour_along(&self, side: [Vec2; 2], obstacles: &Obstacles, poured: &mut Vec<Vec2>) {
        let most = self.room_for_drops().min((self.ink_left() / Rules::DROP_INK) as usize);
        let reach = bounds(&side).grown(POUR_RADIUS);
        let lattice = |from: f32, to: f32| {
            let first = snapped(from, Water::DROP_SIZE);
            let all = (0..).map(move |index: u16| first + f32::from(index) * Water::DROP_SIZE);
            all.take_while(move |at| *at <= to)
        };
        for y in lattice(reach.low.y, reach.high.y) {
            for point in lattice(reach.low.x, reach.high.x).map(|x| vec2(x, y)) {
                if poured.len() < most
                    && segment::distance_to(side, point) < POUR_RADIUS
                    && !poured.contains(&point)
                    && obstacles.is_free(point, Water::DROP_SIZE / 2.0)
                {
                    poured.push(point);
                }
            }
        }
    }

    fn room_for_drops(&self) -> usize {
        Scene::DROPS.saturating_sub(self.scene.water.drop_count())
    }

    /// The colour of the next shape.
    pub fn next_hue(&self) -> Hue {
        next_hue(&self.scene)
    }
}

impl Tool {
    /// The tools that a puzzle gives.
    pub fn all_in(scene: &Scene) -> impl Iterator<Item = Self> {
        let rules = scene.puzzle.rules;
        Self::ALL.iter().copied().filter(move |tool| match tool {
            Self::Draw => rules.may_draw && rules.ink > 0,
            Self::Pin => rules.pins > 0,
            Self::Pour => rules.may_pour,
        })
    }
}

fn next_hue(scene: &Scene) -> Hue {
    HUES[scene.shapes.len() % HUES.len()]
}

fn new_shape(scene: &Scene, geometry: ShapeGeometry, start: State) -> Shape {
    let id = scene.shapes.last().map_or(0, |last| last.id + 1);
    let hue = next_hue(scene);
    let material = Material::PLAIN;
    Shape { id, geometry: Rc::new(geometry), material, hue, start, respawn: None, deformed: None }
}

/// The length of the line that draws a shape neatly. A dot so costs as much as its ball, and a shaky
/// hand costs nothing.
fn ink_of(geometry: &ShapeGeometry) -> u32 {
    let length = match &geometry.outline {
        Outline::Ball(radius) => TAU * radius,
        Outline::Box(half) => 2.0 * half.x,
        Outline::Polygon(polygon) => sides(&polygon.corners).map(|side| path::length(&side)).sum(),
        Outline::Bar(bar) => path::length(&bar.points),
    };
    (length as u32).max(MIN_SHAPE_INK)
}

/// Where a pin that aims at a local point goes in: on the centre line of anything thin.
fn pinhole(geometry: &ShapeGeometry, point: Vec2) -> Vec2 {
    let near = geometry.nearest(point);
    match &geometry.outline {
        Outline::Bar(bar) => bar.nearest_on_centre_line(point),
        Outline::Box(half) if half.y < PIN_REACH => vec2(near.x, 0.0),
        Outline::Ball(_) if near.length() < PIN_REACH => Vec2::ZERO,
        _ => near,
    }
}
