//! Sets each motor's speed, and a torque or force that suits the mass that it has to move.

use super::{IslandId, Simulation};
use crate::math::direction;
use crate::scene::{Joint, JointKind, World};
use alloc::vec;
use wobble_core::{JointCommand, JointId, Result, Vec2};

/// A steady motor can lift this many times its island's weight at its shape's bounding radius.
const STEADY_FORCE: f32 = 3.0;
/// The total thrust of a car's wheels as a fraction of its weight: enough to climb a hill, but not
/// to flip it.
const DRIVING_FORCE: f32 = 0.9;
/// The braking force when nobody drives, as a fraction of the car's weight.
const BRAKING_FORCE: f32 = 0.5;
/// A slider is sized for its island and this much more mass, so that a thin lift can carry things.
const PAYLOAD: f32 = 4.0;
/// A shuttle turns back this close to an end of its rail, in px.
const TURNING_DISTANCE: f32 = 0.5;
/// A slower shuttle is taken to be at rest, in px/s.
const AT_REST: f32 = 1.0;

/// A slider whose motor runs to and fro.
#[derive(Debug)]
pub struct Shuttle {
    joint: JointId,
    length: f32,
    /// Its present speed along the rail, in px/s.
    speed: f32,
    force: f32,
}

impl Simulation {
    pub(super) fn run_motors(&mut self) -> Result<()> {
        let mut masses = vec![0.0; self.shapes.len()];
        let mut wheels = vec![0.0; self.shapes.len()];
        for shape_body in &self.shapes {
            masses[shape_body.island.0] += self.physics.body(shape_body.body)?.mass();
        }
        let is_wheel = |joint: &&Joint| joint.kind.is_axle() && joint.motor.is_driven;
        for joint in self.scene.joints.iter().filter(is_wheel) {
            if let Some(IslandId(island)) = self.island_of(joint.from) {
                wheels[island] += 1.0;
            }
        }
        self.shuttles.clear();
        for index in 0..self.joints.len() {
            let joint = &self.scene.joints[index];
            let id = self.joints[index];
            let Some(IslandId(island)) = self.island_of(joint.from) else { continue };
            let (speed, torque) = match joint.kind {
                JointKind::Rod | JointKind::Rope | JointKind::Spring => continue,
                _ if joint.motor.speed == 0.0 => (0.0, 0.0),
                JointKind::Slider => {
                    let speed = self.sliding_speed(joint);
                    let force = STEADY_FORCE * (masses[island] + PAYLOAD) * World::DEFAULT_GRAVITY;
                    if !joint.motor.is_driven {
                        let length = joint.travel.length();
                        self.shuttles.push(Shuttle { joint: id, length, speed, force });
                    }
                    (speed, force)
                }
                JointKind::Pin | JointKind::Suspension => {
                    self.axle_motor(joint, masses[island], wheels[island])
                }
            };
            self.physics.apply(id, JointCommand::Motor { speed, torque })?;
        }
        Ok(())
    }

    /// The speed and torque of an axle, in an island of this mass and this many driven wheels.
    fn axle_motor(&self, joint: &Joint, mass: f32, wheels: f32) -> (f32, f32) {
        let (speed, force) = match (joint.motor.is_driven, self.drive) {
            (false, _) => (joint.motor.speed, STEADY_FORCE),
            (true, 0) => (0.0, BRAKING_FORCE / wheels),
            (true, way) => (joint.motor.speed * f32::from(way), DRIVING_FORCE / wheels),
        };
        let radius =
            self.scene.shape(joint.from).map_or(0.0, |shape| shape.geometry.bounding_radius);
        (speed, force * mass * World::DEFAULT_GRAVITY * radius)
    }

    /// A shuttle goes on the way that it is moving, so its direction needs no saving or rewinding.
    fn sliding_speed(&self, joint: &Joint) -> f32 {
        if joint.motor.is_driven {
            return joint.motor.speed * f32::from(self.drive);
        }
        let [slider, base] =
            [Some(joint.from), joint.to].map(|id| Some(&self.shape_body(id?)?.state));
        let [first, last] = joint.rail(base);
        let relative = slider.map_or(Vec2::ZERO, |slider| {
            slider.velocity - base.map_or(Vec2::ZERO, |base| base.velocity_at(slider.position))
        });
        let along = relative.dot(direction(last - first));
        if along.abs() < AT_REST { joint.motor.speed } else { joint.motor.speed.copysign(along) }
    }

    /// Reverses each shuttle that has reached the end of its rail.
    pub(super) fn turn_shuttles(&mut self) -> Result<()> {
        for Shuttle { joint, length, speed, force } in &mut self.shuttles {
            let gone = self.physics.joint_translation(*joint)?;
            let ahead = if *speed > 0.0 { *length - gone } else { gone };
            if ahead < TURNING_DISTANCE {
                *speed = -*speed;
                self.physics
                    .apply(*joint, JointCommand::Motor { speed: *speed, torque: *force })?;
            }
        }
        Ok(())
    }
}
