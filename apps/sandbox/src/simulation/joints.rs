//! Keeps the engine's joints in step with the scene's.

use super::Simulation;
use super::moment::Pose;
use super::sync::reuse;
use crate::math::{Rounded, direction, turned};
use crate::scene::{Joint, JointKind, Motor, Parameter, Scene, State, World};
use alloc::vec::Vec;
use core::f32::consts::TAU;
use core::mem::take;
use wobble_core::{JointCommand, JointDef, JointId, Result, Spring, Vec2};

impl Simulation {
    pub(super) fn sync_joints(&mut self, old: &Scene) -> Result<()> {
        let unpowered = |joint: &Joint| Joint { motor: Motor::default(), ..*joint };
        let is_match = |old: &Joint, new: &Joint| unpowered(old) == unpowered(new);
        let (kept, unused) =
            reuse(take(&mut self.joints), [&old.joints, &self.scene.joints], is_match);
        if kept.contains(&None) {
            // Rewinding to before a joint existed would violate it.
            self.timeline.clear();
        }
        for joint in unused {
            // A joint whose body was destroyed no longer exists, so an error is expected.
            self.physics.destroy(joint, &mut ()).ok();
        }
        for (index, kept) in kept.into_iter().enumerate() {
            let kept = kept.filter(|joint| self.physics.joint(*joint).is_ok());
            let joint = kept.map_or_else(|| self.create_joint(self.scene.joints[index]), Ok)?;
            self.joints.push(joint);
        }
        Ok(())
    }

    /// The engine takes anchors in world space, so the bodies are moved to their start states while
    /// the joint is created. It measures a rail from where the first body is, so that body is also
    /// slid to the rail's anchor.
    pub(super) fn create_joint(&mut self, joint: Joint) -> Result<JointId> {
        let [from, to] = [Some(joint.from), joint.to].map(|id| self.scene.index_of(id?));
        let [here, there] = joint.ends(&self.scene);
        let mut away = Vec::new();
        for index in [from, to].into_iter().flatten() {
            let mut start = Pose::start_of(&self.scene.shapes[index]);
            if joint.kind.has_rail() && Some(index) == from {
                start.shift(there - here);
            }
            if !self.is_in_pose(index, &start) {
                away.push((index, self.pose(index)));
                self.set_pose(index, &start)?;
            }
        }
        let base = to.map(|index| &self.scene.shapes[index].start);
        let def = joint_def(&joint, [here, there], base, &self.scene.world);
        let body = |index: usize| self.shapes[index].body;
        let id = self.physics.create_joint(body(from.unwrap_or_default()), to.map(body), &def)?;
        away.into_iter().try_for_each(|(index, pose)| self.set_pose(index, &pose))?;
        Ok(id)
    }

    /// Setting a pose stops a soft body's wobble, so one that only rounding sets apart will do.
    fn is_in_pose(&self, index: usize, pose: &Pose) -> bool {
        let shape_body = &self.shapes[index];
        match shape_body.is_soft {
            true => {
                shape_body.state.rounded() == pose.state
                    && self.deformation(shape_body) == self.scene.shapes[index].deformed
            }
            false => shape_body.state == pose.state,
        }
    }

    /// The line along which a joint is drawn: a slider's rail, a suspension's strut from the hub
    /// up, or else between its anchors.
    pub fn joint_line(&self, index: usize) -> Option<[Vec2; 2]> {
        /// A strut reaches this far past the end of its travel, so that it never closes up, in px.
        const STRUT_MARGIN: f32 = 16.0;
        let joint = self.scene.joints.get(index)?;
        let [here, there] = self.physics.joint_ends(self.joints[index]).ok()?;
        if !joint.kind.has_rail() {
            return Some([here, there]);
        }
        let base = joint.to.and_then(|id| self.shape_body(id));
        let travel = turned(joint.travel, base.map_or(0.0, |base| base.state.angle));
        Some(match joint.kind {
            JointKind::Slider => [there, there + travel],
            _ => [here, there + travel + direction(travel) * STRUT_MARGIN],
        })
    }

    /// Gives every spring and suspension the world's stiffness and damping.
    pub(super) fn tune_springs(&mut self) -> Result<()> {
        for (joint, &id) in self.scene.joints.iter().zip(&self.joints) {
            if matches!(joint.kind, JointKind::Spring | JointKind::Suspension) {
                self.physics.apply(id, JointCommand::Spring(spring(&self.scene.world)))?;
            }
        }
        Ok(())
    }
}

fn joint_def(
    joint: &Joint,
    [here, there]: [Vec2; 2],
    base: Option<&State>,
    world: &World,
) -> JointDef {
    let [first, last] = joint.rail(base);
    let axis = direction(last - first);
    let travel = joint.travel.length();
    match joint.kind {
        JointKind::Pin => JointDef::pin(here),
        JointKind::Rod => JointDef::rod(here, there).length(joint.length),
        JointKind::Rope => JointDef::rope(here, there).length(joint.length).collide(true),
        JointKind::Spring => {
            JointDef::spring(here, there, spring(world)).length(joint.length).collide(true)
        }
        JointKind::Slider => JointDef::slider(there, axis).limits([0.0, travel]),
        JointKind::Suspension => {
            JointDef::wheel(there, axis, spring(world)).limits([-travel, travel])
        }
    }
}

fn spring(world: &World) -> Spring {
    let rate = TAU * world[Parameter::Stiffness];
    Spring::new(rate * rate, 2.0 * world[Parameter::Damping] * rate)
}
