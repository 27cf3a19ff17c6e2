//! What happens at the edges of the world.

use super::Simulation;
use super::moment::Pose;
use crate::scene::{Edges, Parameter, State};
use alloc::vec::Vec;
use wobble_core::{ColliderDef, Geometry, Result, Vec2, vec2};

/// Half a wall's thickness, in px. It is too thick for anything to be pushed through.
const WALL_HALF_THICKNESS: f32 = 200.0;
/// A shape is reset once it is this far out, in px, so that it is seen to go.
const RESET_BEYOND: f32 = 60.0;

impl Simulation {
    pub(super) fn build_walls(&mut self) -> Result<()> {
        self.walls.drain(..).try_for_each(|wall| self.physics.destroy(wall, &mut ()))?;
        let world = &self.scene.world;
        let restitution = match world.edges {
            Edges::Bounce => 1.0,
            Edges::Clamp => 0.0,
            Edges::Wrap | Edges::Reset => return Ok(()),
        };
        let def = ColliderDef::new().restitution(restitution).friction(world[Parameter::Friction]);
        let middle = world.size * 0.5;
        let out = world.size * 0.5 + vec2(WALL_HALF_THICKNESS, WALL_HALF_THICKNESS);
        for side in [-1.0, 1.0] {
            for (offset, half) in [
                (vec2(out.x, 0.0), vec2(WALL_HALF_THICKNESS, out.y)),
                (vec2(0.0, out.y), vec2(out.x, WALL_HALF_THICKNESS)),
            ] {
                let wall = Geometry::rounded_box(middle + offset * side, half, 0.0);
                self.walls.push(self.physics.create_collider(self.world, &wall, &def)?);
            }
        }
        Ok(())
    }

    pub(super) fn apply_edges(&mut self) -> Result<()> {
        let world = self.scene.world;
        let inside =
            world.area().grown(if world.edges == Edges::Reset { RESET_BEYOND } else { 0.0 });
        for index in 0..self.shapes.len() {
            let id = self.scene.shapes[index].id;
            if inside.contains(self.shapes[index].state.position) {
                continue;
            }
            // An island counts as outside when its average position is.
            let members: Vec<_> = self.island_members(id).collect();
            let sum = members
                .iter()
                .fold(Vec2::ZERO, |sum, member| sum + self.shapes[*member].state.position);
            let middle = sum * (1.0 / members.len() as f32);
            if inside.contains(middle) || self.scene.is_anchored(&members) {
                continue;
            }
            for &member in &members {
                let mut pose = self.pose(member);
                match world.edges {
                    Edges::Wrap => pose.shift(world.wrapping(middle)),
                    Edges::Reset => {
                        let shape = &self.scene.shapes[member];
                        let respawn = shape.respawn.filter(|_| members.len() == 1);
                        pose = respawn.map_or(Pose::start_of(shape), |at| State::at(at).into());
                    }
                    Edges::Bounce | Edges::Clamp => {
                        pose.shift(inside.nearest(middle) - middle);
                        pose.state.velocity = Vec2::ZERO;
                    }
                }
                self.set_pose(member, &pose)?;
            }
        }
        Ok(())
    }
}
