//! Motors, each as strong as what it has to move needs.

use super::Stage;
use crate::scene::{Link, World};
use alloc::vec;
use wobble_core::{JointCommand, Result};

/// A steady motor can hold this many times its island's weight, at its shape's reach.
const STEADY_PULL: f32 = 3.0;
/// A car's wheels share this much of its weight as thrust: enough for a hill, too little to flip it.
const DRIVING_PULL: f32 = 0.9;
/// They brake with this much when nobody drives.
const BRAKING_PULL: f32 = 0.5;

impl Stage {
    pub(super) fn run_motors(&mut self) -> Result<()> {
        let mut masses = vec![0.0; self.shapes.len()];
        let mut wheels = vec![0.0; self.shapes.len()];
        for live in &self.shapes {
            masses[live.island] += self.physics.body(live.body)?.mass();
        }
        for joint in self.scene.joints.iter().filter(|joint| joint.motor.is_driven) {
            wheels[self.island_of(joint.from)] += 1.0;
        }
        for (joint, &id) in
            self.scene.joints.iter().zip(&self.joints).filter(|(joint, _)| joint.link == Link::Pin)
        {
            let island = self.island_of(joint.from);
            let (speed, pull) = match (joint.motor.is_driven, self.drive) {
                _ if joint.motor.speed == 0.0 => (0.0, 0.0),
                (false, _) => (joint.motor.speed, STEADY_PULL),
                (true, 0) => (0.0, BRAKING_PULL / wheels[island]),
                (true, way) => (joint.motor.speed * f32::from(way), DRIVING_PULL / wheels[island]),
            };
            let reach = self.scene.shape(joint.from).map_or(0.0, |shape| shape.form.reach);
            let torque = pull * masses[island] * World::DEFAULT_GRAVITY * reach;
            self.physics.apply(id, JointCommand::Motor { speed, torque })?;
        }
        Ok(())
    }
}
