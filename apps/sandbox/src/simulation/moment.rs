//! Reads and sets where everything is, for resets, undo and rewinding.

use super::Simulation;
use super::packed::Particles;
use super::timeline::Snapshot;
use crate::math::Rounded;
use crate::scene::{Shape, State};
use alloc::{vec, vec::Vec};
use wobble_core::{BodyCommand, Result, Vec2};

/// A shape's state, with its outline in the world if it is soft.
#[derive(Clone, Debug)]
pub struct Pose {
    pub state: State,
    /// If it is empty, the shape is undeformed.
    pub outline: Vec<Vec2>,
}

impl Pose {
    pub fn start_of(shape: &Shape) -> Self {
        Self { state: shape.start, outline: shape.start_outline() }
    }

    pub fn shift(&mut self, step: Vec2) {
        self.state.position += step;
        self.outline.iter_mut().for_each(|point| *point += step);
    }
}

impl From<State> for Pose {
    fn from(state: State) -> Self {
        Self { state, outline: Vec::new() }
    }
}

/// Where every shape and drop was at one time.
#[derive(Debug)]
pub struct Moment {
    states: Vec<State>,
    particles: Particles,
}

impl Simulation {
    pub fn moment(&self) -> Moment {
        Moment { states: self.states(), particles: Particles::of(self) }
    }

    /// Returns to a moment at which the scene had the same shapes.
    pub fn restore(&mut self, Moment { states, particles }: &Moment) -> Result<()> {
        let pose = |shape: &Shape, index: usize| {
            let state = states[index];
            Pose { state, outline: particles.outline(shape.id, state.position) }
        };
        self.move_islands(pose, &vec![true; self.shapes.len()])?;
        self.set_drops(&particles.drops())
    }

    /// Puts every shape, and the water, back at its start.
    pub fn restart(&mut self) -> Result<()> {
        self.move_islands(|shape, _| Pose::start_of(shape), &vec![true; self.shapes.len()])?;
        self.restart_water()
    }

    /// Follows an edit that captured the start. Only the islands that it then moved are disturbed.
    pub fn adopt_start(&mut self) -> Result<()> {
        let mut has_moved = vec![false; self.shapes.len()];
        for (shape, shape_body) in self.scene.shapes.iter().zip(&self.shapes) {
            has_moved[shape_body.island.0] |= shape_body.state.rounded() != shape.start;
        }
        if has_moved.contains(&true) {
            self.move_islands(|shape, _| Pose::start_of(shape), &has_moved)?;
        }
        Ok(())
    }

    /// Teleports the chosen islands. Their joints are recreated, to move those that are on the
    /// background and to discard their warm-start impulses.
    fn move_islands(
        &mut self,
        pose_of: impl Fn(&Shape, usize) -> Pose,
        is_chosen: &[bool],
    ) -> Result<()> {
        self.timeline.clear();
        for index in 0..self.shapes.len() {
            if is_chosen[self.shapes[index].island.0] {
                self.set_pose(index, &pose_of(&self.scene.shapes[index], index))?;
            }
        }
        for index in 0..self.joints.len() {
            let joint = self.scene.joints[index];
            if self.island_of(joint.from).is_some_and(|island| is_chosen[island.0]) {
                self.physics.destroy(self.joints[index], &mut ())?;
                self.joints[index] = self.create_joint(joint)?;
            }
        }
        self.run_motors()
    }

    /// Rewinds to `frames` before the latest snapshot. The next tick continues from there.
    pub fn scrub(&mut self, frames: usize) -> Result<()> {
        if !self.timeline.seek(frames) {
            return Ok(());
        }
        for index in 0..self.shapes.len() {
            self.set_pose(index, &self.timeline.current().pose_of(&self.scene.shapes[index]))?;
        }
        self.set_drops(&self.timeline.current().particles.drops())?;
        self.run_motors()
    }

    /// Makes the present the timeline's latest moment, after a change that no tick has recorded.
    pub fn record_change(&mut self) {
        self.timeline.forget_future();
        self.record();
    }

    /// Adds the present moment to the timeline.
    pub(super) fn record(&mut self) {
        self.timeline.push(Snapshot::of(self));
    }

    pub(super) fn pose(&self, index: usize) -> Pose {
        let shape_body = &self.shapes[index];
        Pose { state: shape_body.state, outline: self.outline(shape_body).to_vec() }
    }

    pub(super) fn set_pose(&mut self, index: usize, pose: &Pose) -> Result<()> {
        let State { position, angle, velocity, spin } = pose.state;
        let body = self.shapes[index].body;
        self.physics.apply(body, BodyCommand::Teleport { position, angle: Some(angle) })?;
        if self.shapes[index].is_soft {
            self.set_outline(body, &pose.outline)?;
        }
        if !self.scene.shapes[index].material.is_fixed {
            self.physics.apply(body, BodyCommand::Velocity { velocity, spin })?;
        }
        self.shapes[index].read_body(self.physics.body(body)?, false);
        if self.shapes[index].is_soft {
            // The inner nodes were estimated, so the engine's fit to them is a little off.
            self.shapes[index].state = pose.state;
        }
        Ok(())
    }
}
