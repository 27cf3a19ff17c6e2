//! One puzzle that is being played. The player plans while time stands still, and then runs the
//! plan.

use super::hint::Ghost;
use super::land::Land;
use super::placement::Obstacles;
use super::plan::{Plan, Refusal, Tool};
use super::progress::Score;
use super::run::{Run, Steering};
use crate::camera::CANVAS;
use crate::editor::{EditError, EditResult};
use crate::geometry::Bar;
use crate::preferences::Switch;
use crate::scene::{Rules, Scene};
use crate::workspace::Workspace;
use alloc::vec::Vec;
use core::mem::{replace, take};
use wobble_contracts::frame::{Sound, Voice};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::Vec2;
use wobble_kit::History;
use wobble_kit::time::{Ease, Tween};
use wobble_kit::widgets::{Phase as Touch, PointerEvent};

const UNDO_DEPTH: usize = 50;
/// A stroke takes a new point once the stylus has moved this far, in screen px.
const STROKE_STEP: f32 = 1.5;
/// The most points that a stroke has. Drawing runs out of ink before that.
const STROKE_POINTS: usize = 2000;
/// The distance between the dots of the ball's trail, in px, and the most that it has.
const TRAIL_STEP: f32 = 11.0;
const TRAIL_DOTS: usize = 70;
/// A refused stroke fades for this many seconds.
const REFUSAL_TIME: f32 = 0.7;

#[derive(Debug)]
pub enum Phase {
    Planning,
    Running(Run),
}

/// A stroke that is being made, or has just been refused.
#[derive(Debug, Default)]
pub struct Stroke {
    /// In the world.
    pub points: Vec<Vec2>,
    /// Whether each point is clear of everything.
    pub is_free: Vec<bool>,
    /// The drops that it pours.
    pub drops: Vec<Vec2>,
    /// About what it will cost.
    pub ink: f32,
}

#[derive(Debug)]
pub struct Attempt {
    pub plan: Plan,
    pub phase: Phase,
    /// The plan's simulation. It is built anew for each run, so that a plan always ends the same.
    pub workspace: Workspace,
    pub tool: Tool,
    pub stroke: Option<(Stroke, Obstacles)>,
    /// The last stroke that was refused, and its opacity.
    pub refused: Option<(Stroke, Refusal, Tween)>,
    pub ghost: Option<Ghost>,
    /// Where the ball went in the last run.
    pub trail: Vec<Vec2>,
    pub land: Land,
    blank: Plan,
    history: History<Plan>,
}

impl Attempt {
    pub fn new(puzzle: Scene, land: Land) -> wobble_core::Result<Self> {
        let tool = Tool::all_in(&puzzle).next().unwrap_or(Tool::Draw);
        let plan = Plan::new(puzzle);
        Ok(Self {
            workspace: workspace_for(&plan)?,
            land,
            blank: plan.clone(),
            plan,
            phase: Phase::Planning,
            tool,
            stroke: None,
            refused: None,
            ghost: None,
            trail: Vec::new(),
            history: History::new(UNDO_DEPTH),
        })
    }

    pub fn run(&self) -> Option<&Run> {
        match &self.phase {
            Phase::Running(run) => Some(run),
            Phase::Planning => None,
        }
    }

    /// The score, once the run has been won.
    pub fn score(&self) -> Option<Score> {
        let ink = self.plan.ink;
        let stars = self.plan.scene.puzzle.rules.stars_for(ink);
        self.run().filter(|run| run.is_won()).map(|_| Score { stars, ink })
    }

    /// The ink that has been used, with that of the stroke in progress.
    pub fn ink(&self) -> u32 {
        // Inlined, this would convert the bits of a `None`, which the ARM11 flags as subnormal.
        #[inline(never)]
        fn whole(ink: f32) -> u32 {
            ink as u32
        }
        self.plan.ink + self.stroke.as_ref().map_or(0, |(stroke, _)| whole(stroke.ink))
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn start(&mut self) {
        if self.run().is_none() {
            self.stroke = None;
            self.trail.clear();
            self.ghost.iter_mut().for_each(Ghost::finish);
            self.phase = Phase::Running(Run::new(&self.plan.scene.puzzle));
            self.workspace.effects.sounds.push(Sound::new(Voice::Boing, 440.0, 0.4));
        }
    }

    /// Goes back to planning.
    pub fn stop(&mut self) -> EditResult {
        self.stroke = None;
        if self.run().is_some() { self.rebuild() } else { Ok(()) }
    }

    pub fn undo(&mut self) -> EditResult {
        self.history.undo(self.plan.clone()).map_or(Ok(()), |plan| self.set_plan(plan))
    }

    pub fn redo(&mut self) -> EditResult {
        self.history.redo(self.plan.clone()).map_or(Ok(()), |plan| self.set_plan(plan))
    }

    /// Removes everything that the player has added. That can be undone.
    pub fn clear(&mut self) -> EditResult {
        self.history.record(self.plan.clone());
        self.trail.clear();
        self.set_plan(self.blank.clone())
    }

    /// Plays the hint, or takes its strokes away.
    pub fn toggle_hint(&mut self) -> EditResult {
        self.ghost = self.ghost.is_none().then(|| Ghost::new(&self.plan.scene));
        self.stop()
    }

    fn set_plan(&mut self, plan: Plan) -> EditResult {
        self.plan = plan;
        self.rebuild()
    }

    fn rebuild(&mut self) -> EditResult {
        self.stroke = None;
        self.phase = Phase::Planning;
        let mut old = replace(&mut self.workspace, workspace_for(&self.plan)?);
        self.workspace.effects.sounds = take(&mut old.effects.sounds);
        Ok(())
    }

    /// Handles a stroke on the scene. One that begins during a run only ends that.
    pub fn handle_pointer(&mut self, event: PointerEvent) -> EditResult {
        let point = self.plan.scene.view.to_world(CANVAS.nearest(event.point));
        match event.phase {
            Touch::Down if !CANVAS.contains(event.point) => {}
            Touch::Down if self.run().is_some() => return self.stop(),
            Touch::Down if Tool::all_in(&self.plan.scene).next().is_some() => {
                self.ghost.iter_mut().for_each(Ghost::finish);
                let obstacles = Obstacles::new(self.workspace.simulation(), &self.land);
                self.stroke = Some((Stroke::default(), obstacles));
                self.extend_stroke(point);
            }
            Touch::Down | Touch::Cancelled => self.stroke = None,
            Touch::Held => self.extend_stroke(point),
            Touch::Lifted => return self.end_stroke(),
        }
        Ok(())
    }

    fn extend_stroke(&mut self, point: Vec2) {
        let Some((stroke, obstacles)) = &mut self.stroke else { return };
        let last = stroke.points.last().copied();
        let mut step = (point - last.unwrap_or(point)).sanitized();
        let least = STROKE_STEP / self.plan.scene.view.zoom;
        if self.tool == Tool::Draw {
            // The line ends where the ink does.
            step =
                step.capped(wobble_core::math::max(self.plan.ink_left() as f32 - stroke.ink, 0.0));
        }
        if last.is_some() && step.length() < least || stroke.points.len() == STROKE_POINTS {
            return;
        }
        let from = last.unwrap_or(point);
        match self.tool {
            Tool::Draw => stroke.ink += step.length(),
            Tool::Pin => *stroke = Stroke::default(),
            Tool::Pour => {
                self.plan.pour_along([from, from + step], obstacles, &mut stroke.drops);
                stroke.ink = (stroke.drops.len() as u32 * Rules::DROP_INK) as f32;
            }
        }
        stroke.points.push(from + step);
        stroke.is_free.push(obstacles.is_free(from + step, Bar::THICKNESS / 4.0));
    }

    fn end_stroke(&mut self) -> EditResult {
        let Some((stroke, obstacles)) = self.stroke.take() else { return Ok(()) };
        let start = self.workspace.simulation();
        match self.plan.with_stroke(self.tool, &stroke.points, start, &obstacles) {
            Ok((plan, point)) => {
                self.history.record(self.plan.clone());
                self.set_plan(plan)?;
                self.workspace.effects.pop(point, 12.0);
                Ok(())
            }
            Err(refusal) => {
                let mut opacity = Tween::at(1.0);
                opacity.animate_to(0.0, REFUSAL_TIME, Ease::Smooth);
                self.refused = Some((stroke, refusal, opacity));
                self.workspace.effects.sounds.push(Sound::new(Voice::Boing, 110.0, 0.5));
                Err(EditError::Hint(refusal.advice()))
            }
        }
    }

    /// Advances one frame. A run that can no longer be won ends by itself.
    pub fn step(&mut self, steering: Steering) -> EditResult {
        self.ghost.iter_mut().for_each(Ghost::step);
        self.refused.take_if(|(_, _, opacity)| opacity.step());
        let Phase::Running(run) = &mut self.phase else { return Ok(()) };
        let outcome = run.step(&mut self.workspace, steering);
        for (goal, status) in self.plan.scene.puzzle.goals.iter().zip(&run.statuses) {
            if status.is_met && status.frames == 0 {
                self.workspace.effects.pop(goal.bounds().middle(), 0.0);
                self.workspace.effects.pop(goal.bounds().middle(), 24.0);
            }
        }
        if run.is_lost() {
            self.workspace.effects.sounds.push(Sound::new(Voice::Boing, 165.0, 0.4));
            return self.stop();
        }
        self.extend_trail();
        outcome
    }

    fn extend_trail(&mut self) {
        let ball = self.plan.scene.puzzle.stars().next().map(|(_, ball)| ball);
        let Some(body) = ball.and_then(|ball| self.workspace.simulation().shape_body(ball)) else {
            return;
        };
        let position = body.state.position;
        let is_apart = |last: &Vec2| (position - *last).sanitized().length() > TRAIL_STEP;
        if self.trail.len() < TRAIL_DOTS && self.trail.last().is_none_or(is_apart) {
            self.trail.push(position);
        }
    }
}

fn workspace_for(plan: &Plan) -> wobble_core::Result<Workspace> {
    let mut workspace = Workspace::new(plan.scene.clone())?;
    workspace.preferences[Switch::Tilt] = true;
    Ok(workspace)
}

impl StateHash for Attempt {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let stroke = self.stroke.as_ref().map(|(stroke, _)| (&stroke.points, stroke.ink));
        hasher.add(&self.workspace).add(&self.plan.ink).add(&self.plan.pins).add(&self.history);
        hasher.add(&self.run()).add(&self.tool).add(&stroke).add(&self.ghost);
    }
}
