//! Sets each motor's speed, and a torque that suits the mass that it has to move.

use super::{IslandId, Simulation};
use crate::scene::World;
use alloc::vec;
use wobble_core::{JointCommand, Result};

/// A steady motor can lift this many times its island's weight at its shape's bounding radius.
const STEADY_FORCE: f32 = 3.0;
/// The total thrust of a car's wheels as a fraction of its weight: enough to climb a hill, but not
/// to flip it.
const DRIVING_FORCE: f32 = 0.9;
/// The braking force when nobody drives, as a fraction of the car's weight.
const BRAKING_FORCE: f32 = 0.5;

impl Simulation {
    pub(super) fn run_motors(&mut self) -> Result<()> {
        let mut masses = vec![0.0; self.shapes.len()];
        let mut wheels = vec![0.0; self.shapes.len()];
        for shape_body in &self.shapes {
            masses[shape_body.island.0] += self.physics.body(shape_body.body)?.mass();
        }
        for joint in self.scene.joints.iter().filter(|joint| joint.motor.is_driven) {
            if let Some(IslandId(island)) = self.island_of(joint.from) {
                wheels[island] += 1.0;
            }
        }
        for (joint, &id) in
            self.scene.joints.iter().zip(&self.joints).filter(|(joint, _)| joint.kind.is_axle())
        {
            let Some(IslandId(island)) = self.island_of(joint.from) else { continue };
            let (speed, force) = match (joint.motor.is_driven, self.drive) {
                _ if joint.motor.speed == 0.0 => (0.0, 0.0),
                (false, _) => (joint.motor.speed, STEADY_FORCE),
                (true, 0) => (0.0, BRAKING_FORCE / wheels[island]),
                (true, way) => (joint.motor.speed * f32::from(way), DRIVING_FORCE / wheels[island]),
            };
            let bounding_radius =
                self.scene.shape(joint.from).map_or(0.0, |shape| shape.geometry.bounding_radius);
            let torque = force * masses[island] * World::DEFAULT_GRAVITY * bounding_radius;
            self.physics.apply(id, JointCommand::Motor { speed, torque })?;
        }
        Ok(())
    }
}
