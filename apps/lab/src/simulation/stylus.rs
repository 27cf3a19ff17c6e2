//! Pokes and drags a running scene.

use super::Simulation;
use crate::camera::Projection;
use alloc::vec::Vec;
use wobble_contracts::hash_fields;
use wobble_core::math::{clamp, max};
use wobble_core::{Vec2, vec2};
use wobble_lab_physics::{Body, BodyId, Bounds, Drag, Vec3, World, vec3};

/// A touch picks a body within this distance on the top screen, in pixels.
const PICK_RADIUS: f32 = 36.0;
/// A poke fades to nothing this far from the body that it lands on, in px.
const POKE_SPREAD: f32 = 42.0;
/// The sine of the lowest pitch from which a body can be dragged across the floor.
const MIN_FLOOR_PITCH: f32 = 0.15;

/// A body that the stylus is holding.
#[derive(Clone, Copy, Debug)]
pub struct Hold {
    body: BodyId,
    /// Where the body was picked up. It is dragged at that depth.
    start: Vec3,
    /// The camera stays here. If it followed the body, the body could never reach the stylus.
    pub focus: Vec3,
}
hash_fields!(Hold { body, start, focus });

impl Simulation {
    /// Handles the scene's own button.
    pub(crate) fn press(&mut self) {
        self.remember_velocities();
        self.experiment.press();
        self.is_stale = true;
    }

    /// Pokes the scene at `pixel`. Returns false if there is nothing there.
    pub(crate) fn poke(&mut self, projection: &Projection, pixel: Vec2) -> bool {
        self.is_stale = true;
        let Some(world) = self.world() else { return self.experiment.poke_dots(projection, pixel) };
        let Some((_, centre)) = body_at(world, projection, pixel) else { return false };
        let pushed = |body: &Body| {
            let nearness = 1.0 - (body.position - centre).length() / POKE_SPREAD;
            if body.is_fixed() || nearness <= 0.0 {
                return body.velocity;
            }
            let away = projection.offset_from(pixel, body.position).unit();
            (body.velocity + self.experiment.push(projection.forward(), away) * nearness).snapped()
        };
        let velocities: Vec<Vec3> = world.bodies().iter().map(pushed).collect();
        self.remember_velocities();
        let bodies = self.experiment.world_mut().into_iter().flat_map(World::bodies_mut);
        bodies.zip(velocities).for_each(|(body, velocity)| body.velocity = velocity);
        true
    }

    /// Starts to drag the body at `pixel`. Returns false if there is none.
    pub(crate) fn grab(&mut self, projection: &Projection, pixel: Vec2) -> bool {
        let focus = self.focus();
        let Some(world) = self.experiment.world_mut() else { return false };
        let picked = body_at(world, projection, pixel);
        world.set_drag(picked.map(|(body, target)| Drag { body, target }));
        self.hold = picked.map(|(body, start)| Hold { body, start, focus });
        picked.is_some()
    }

    pub(crate) fn is_holding(&self) -> bool {
        self.hold.is_some()
    }

    /// Pulls the held body toward `pixel`. While the scene is paused, it is put there.
    pub(crate) fn move_drag(&mut self, projection: &Projection, pixel: Vec2, is_paused: bool) {
        let Some((hold, world)) = self.hold.zip(self.experiment.world_mut()) else { return };
        let mut target = projection.unproject(pixel, hold.start);
        if let Some(bounds) = world.params().bounds {
            let radius = world.bodies()[hold.body.index()].radius;
            target = keep_inside(target, radius, bounds, projection.forward());
        }
        world.set_drag(Some(Drag { body: hold.body, target }));
        if is_paused {
            world.bodies_mut()[hold.body.index()].position = target;
        }
    }

    /// Ends the drag. The body keeps its velocity if `throws`, and stops otherwise.
    pub(crate) fn release(&mut self, throws: bool) {
        let Some((hold, world)) = self.hold.take().zip(self.experiment.world_mut()) else { return };
        world.set_drag(None);
        if !throws {
            world.bodies_mut()[hold.body.index()].velocity = Vec3::ZERO;
        }
        self.camera_lag = (hold.focus - self.experiment.focus()).snapped();
    }

    fn remember_velocities(&mut self) {
        if let Some(world) = self.experiment.world().filter(|_| self.before_push.is_empty()) {
            self.before_push.extend(world.bodies().iter().map(|body| body.velocity));
        }
    }
}

/// Picks the dynamic body nearest to `pixel`. Of several under it, the front one wins.
fn body_at(world: &World, projection: &Projection, pixel: Vec2) -> Option<(BodyId, Vec3)> {
    let bodies = (0..).map(BodyId).zip(world.bodies()).filter(|(_, body)| !body.is_fixed());
    let misses = bodies.map(|(index, body)| {
        let seen = projection.project(body.position);
        let miss =
            max((vec2(seen.x, seen.y) - pixel).length() - body.radius * projection.zoom, 0.0);
        (miss - seen.z, index, body.position)
    });
    let (miss, index, position) = misses.min_by(|a, b| (a.0 + 0.0).total_cmp(&(b.0 + 0.0)))?;
    (miss < PICK_RADIUS).then_some((index, position))
}

/// Moves a sphere's centre inside `bounds`. It leaves the floor along the line of sight, `ahead`,
/// so that it stays under the stylus.
fn keep_inside(mut centre: Vec3, radius: f32, Bounds { low, high }: Bounds, ahead: Vec3) -> Vec3 {
    let depth = low.y + radius - centre.y;
    if depth > 0.0 && ahead.y.abs() > MIN_FLOOR_PITCH {
        centre += ahead * (depth / ahead.y);
    }
    let inside = |part: f32, low: f32, high: f32| clamp(part, low + radius, high - radius);
    let Vec3 { x, y, z } = centre;
    vec3(inside(x, low.x, high.x), inside(y, low.y, high.y), inside(z, low.z, high.z)).snapped()
}
