//! One run of a plan: it steers the scene, and judges whether the goals are met.

use crate::camera::{CANVAS, Viewport};
use crate::editor::EditResult;
use crate::scene::{Goal, Puzzle};
use crate::simulation::Simulation;
use crate::workspace::Workspace;
use alloc::{vec, vec::Vec};
use wobble_contracts::hash_fields;
use wobble_contracts::input::Tilt;
use wobble_core::math::max;
use wobble_kit::time::frames;

/// The most that gravity leans, and its change in a frame, in thousandths of a g. A console that
/// is tipped further does no more than the arrows, so every host plays the same puzzle.
pub const FULL_TILT: i16 = 400;
const TILT_RATE: i16 = 25;
/// A glass has to stay full for this many frames, so that a splash does not count.
const FULL_FRAMES: u32 = frames(0.4);
/// A run is over once it has been hopeless for this many frames.
const HOPELESS_FRAMES: u32 = frames(1.0);

/// How the player steers in a frame.
#[derive(Clone, Copy, Debug)]
pub struct Steering {
    /// The arrow that is held: −1, 0 or 1.
    pub way: i8,
    /// The console's tilt toward its right edge, in thousandths of a g.
    pub tilt: i16,
}

/// How far a goal has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Status {
    /// For how many frames its condition has held, or since it was met.
    pub frames: u32,
    pub is_met: bool,
    /// How near a glass's water is to its mark, from 0 to 1.
    pub fullness: f32,
}
hash_fields!(Status { frames, is_met, fullness });

#[derive(Debug)]
pub struct Run {
    /// The status of each goal.
    pub statuses: Vec<Status>,
    /// In thousandths of a g.
    pub tilt: i16,
    hopeless_frames: u32,
}
hash_fields!(Run { statuses, tilt, hopeless_frames });

impl Run {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { statuses: vec![Status::default(); puzzle.goals.len()], tilt: 0, hopeless_frames: 0 }
    }

    pub fn is_won(&self) -> bool {
        self.statuses.iter().all(|status| status.is_met)
    }

    pub fn is_lost(&self) -> bool {
        self.hopeless_frames > HOPELESS_FRAMES && !self.is_won()
    }

    /// Advances the scene by one frame.
    pub fn step(&mut self, workspace: &mut Workspace, steering: Steering) -> EditResult {
        if workspace.scene().puzzle.rules.may_tilt {
            let wanted = steering.tilt.saturating_add(i16::from(steering.way) * 2 * FULL_TILT);
            let change = wanted.clamp(-FULL_TILT, FULL_TILT) - self.tilt;
            self.tilt += change.clamp(-TILT_RATE, TILT_RATE);
        }
        let outcome = workspace.tick(Tilt { x: self.tilt, y: 0 }, steering.way);

        let simulation = workspace.simulation();
        for (goal, status) in simulation.scene().puzzle.goals.iter().zip(&mut self.statuses) {
            status.update(goal, simulation);
        }
        let is_hopeless = self.has_lost_a_ball(simulation) || is_over(simulation);
        self.hopeless_frames = if is_hopeless { self.hopeless_frames + 1 } else { 0 };
        outcome
    }

    /// Whether a shape has fallen out of sight, and below the star that it has yet to reach.
    fn has_lost_a_ball(&self, simulation: &Simulation) -> bool {
        let scene = simulation.scene();
        let bottom = Viewport::new(scene.view, CANVAS).visible.high.y;
        for (goal, status) in scene.puzzle.goals.iter().zip(&self.statuses) {
            if let Goal::Star { position, shape } = goal
                && !status.is_met
                && let Some(index) = scene.index_of(*shape)
            {
                let reach = scene.shapes[index].geometry.bounding_radius + Goal::STAR_RADIUS;
                if simulation.shapes()[index].state.position.y > max(bottom, position.y + reach) {
                    return true;
                }
            }
        }
        false
    }
}

/// Whether everything has come to rest, and nothing can start it again.
fn is_over(simulation: &Simulation) -> bool {
    let scene = simulation.scene();
    !scene.is_steered()
        && !scene.water.has_running_tap()
        && simulation.shapes().iter().all(|body| body.is_asleep)
        && !simulation.is_water_moving()
}

impl Status {
    fn update(&mut self, goal: &Goal, simulation: &Simulation) {
        let (holds, needed) = match *goal {
            _ if self.is_met => (true, 0),
            Goal::Star { position, shape } => {
                (simulation.shapes_at(position, Goal::STAR_RADIUS).any(|id| id == shape), 0)
            }
            Goal::Glass(glass) => {
                self.fullness = simulation.fullness(glass);
                (self.fullness >= 1.0, FULL_FRAMES)
            }
        };
        self.frames = if holds { self.frames.saturating_add(1) } else { 0 };
        if !self.is_met && self.frames > needed {
            *self = Self { frames: 0, is_met: true, ..*self };
        }
    }
}
