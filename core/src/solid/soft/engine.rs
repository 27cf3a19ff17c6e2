//! Making, changing and destroying soft bodies, and keeping them and the water in step with the
//! rest of their world.

use super::{NODE_RADIUS, SoftBody, SoftDef, Water};
use crate::definition::{NO_MINIMUM, Validate};
use crate::invalidation::Change;
use crate::math::{Bounds, Vec2, clamp};
use crate::solid::Explosion;
use crate::storage::{PoolSlice, Slot, SoftMemory, Tables};
use crate::{
    Body, BodyCommand, BodyDef, BodyId, Collider, Error, Handle, Kind, Physics, Result, World,
    WorldId,
};
use core::array::from_fn;

/// How far inside an enclosure's walls a drop is put back, in drop sizes. One that merely presses
/// on a wall is further in, and is left alone.
const ENCLOSURE_INSET: f32 = 0.125;

impl Physics {
    // Out of line, because a mesh takes several KB of stack.
    #[inline(never)]
    pub(crate) fn create_soft_body(
        &mut self,
        world: WorldId,
        def: &BodyDef<'_>,
        soft: &SoftDef<'_>,
    ) -> Result<BodyId> {
        self.check_solid(world, "a soft body")?;
        let table = self.memory.solid().soft.state().bodies;
        if table.room() == 0 {
            return Err(Error::over_limit("soft bodies", table.capacity));
        }
        if !def.parts.is_empty() || def.view_shape.is_some() {
            return Err(Error::NotSoft);
        }
        let mut mesh = SoftBody::new(def, soft)?;
        let id = self.create_body(world, &BodyDef { soft: None, ..*def })?;
        let mut tables = self.memory.tables();
        let (body, world) = tables.bodies.get(id.0)?;
        body.set_shape(mesh.shape());
        mesh.attach(Slot::of(id.0), world, body);
        mesh.reset(body);
        tables.solid.soft.tables().bodies.edit(mesh.body, |room, _| {
            room[0] = mesh;
            1
        });
        Ok(id)
    }

    /// The mesh of a body that was made with [`BodyDef::soft`].
    pub fn soft_body(&self, id: BodyId) -> Result<&SoftBody> {
        self.body(id)?;
        let meshes = self.memory.solid().soft.state().bodies.of(Slot::of(id.0));
        meshes.first().ok_or(Error::Missing("the body's soft mesh"))
    }

    /// Gives a soft body a shape that [`SoftBody::nodes`] once had. The body's position and angle
    /// follow, and its wobble stops.
    pub fn set_soft_nodes(&mut self, id: BodyId, nodes: &[Vec2]) -> Result<()> {
        let count = self.soft_body(id)?.nodes().len() as u32;
        if nodes.len() != count as usize {
            return Err(Error::OutOfRange {
                what: "the number of nodes",
                least: count,
                most: count,
            });
        }
        nodes.iter().try_for_each(|node| node.validate("nodes", NO_MINIMUM).map(drop))?;
        self.move_mesh(id, |mesh, body| {
            mesh.nodes.iter_mut().zip(nodes).for_each(|(own, node)| *own = node.sanitized());
            mesh.velocities = [Vec2::ZERO; _];
            mesh.move_body(body);
        });
        let Tables { mut worlds, mut bodies, .. } = self.memory.tables();
        let (body, world) = bodies.get(id.0)?;
        worlds.in_slot(world).invalidate(Change::Body(body));
        Ok(())
    }

    /// Brings a body's mesh, if it has one, into line with a command that has just run.
    pub(crate) fn follow_command(&mut self, id: BodyId, command: &BodyCommand) {
        match command {
            BodyCommand::Teleport { .. } => self.move_mesh(id, SoftBody::reset),
            BodyCommand::Shift(_) | BodyCommand::Launch(_) => self.move_mesh(id, SoftBody::follow),
            BodyCommand::Grab(_) => {
                self.change_mesh(id, |mesh, body| body.tie_tether(|at| mesh.material_point(at)));
            }
            BodyCommand::Shape(_) if self.soft_body(id).is_ok() => self.detach_soft(id.0),
            // The body may no longer hold up what rests on it.
            BodyCommand::Filter { .. } => self.wake_soft(id.0),
            _ => {}
        }
    }

    fn change_mesh(&mut self, id: BodyId, change: impl FnOnce(&mut SoftBody, &mut Body)) {
        let Tables { mut bodies, solid, .. } = self.memory.tables();
        let meshes = solid.soft.tables().bodies;
        if let (Ok((body, _)), [mesh]) = (bodies.get(id.0), meshes.into_group(Slot::of(id.0))) {
            change(mesh, body);
        }
    }

    /// Wakes what a mesh may have held up, before `change` takes it elsewhere.
    fn move_mesh(&mut self, id: BodyId, change: impl FnOnce(&mut SoftBody, &mut Body)) {
        if self.soft_body(id).is_ok() {
            self.wake_soft(id.0);
            self.change_mesh(id, change);
        }
    }

    /// Wakes what an object may have held up, and removes its mesh or its water.
    pub(crate) fn detach_soft(&mut self, handle: Handle) {
        if let Some(Kind::Body | Kind::Collider) = handle.kind() {
            self.wake_soft(handle);
        }
        let mut soft = self.memory.tables().solid.soft.tables();
        match handle.kind() {
            Some(Kind::Body) => soft.bodies.edit(Slot::of(handle), |_, _| 0),
            Some(Kind::World) => soft.drops.edit(Slot::of(handle), |_, _| 0),
            _ => {}
        }
    }

    /// Wakes the particles of an object's world, and the bodies that lie on its own mesh.
    pub(crate) fn wake_soft(&mut self, object: Handle) {
        let Ok(world) = self.world_of(object) else { return };
        let own = self.soft_body(BodyId(object)).map(|mesh| mesh.swept_bounds(0.0));
        let slot = Slot::of(world.0);
        let Tables { mut worlds, mut bodies, solid, .. } = self.memory.tables();
        let bodies = &mut bodies.in_world(slot);
        wake_particles(worlds.in_slot(slot), slot, bodies, solid.soft);
        own.into_iter().for_each(|area| wake_bodies_near(bodies, area));
    }

    /// Throws drops as [`Explosion`] throws bodies.
    pub(crate) fn explode_water(&mut self, world: WorldId, explosion: &Explosion) -> Result<()> {
        let &Explosion { at, radius, speed, mask } = explosion;
        if self.world(world)?.water().is_none_or(|water| water.def.layer & mask == 0) {
            return Ok(());
        }
        self.retain_drops(world, |drop| {
            let away = drop.position - at;
            let distance = away.length();
            if distance > 0.0 && distance < radius {
                let scale = crate::math::sanitize(speed * (1.0 - distance / radius) / distance);
                drop.set_velocity(drop.velocity + away * scale);
            }
            true
        })
    }
}

/// Wakes a world's soft bodies and its water. They keep no contacts, so they cannot tell whether
/// they rested on something that has gone.
pub(crate) fn wake_particles(
    world: &mut World,
    slot: Slot,
    bodies: &mut PoolSlice<'_, Body>,
    memory: &dyn SoftMemory,
) {
    world.water.iter_mut().for_each(Water::wake);
    for mesh in memory.state().bodies.items.iter().filter(|mesh| mesh.world == slot) {
        bodies.in_slot_mut(mesh.body).1.solid.invalidate();
    }
}

/// Keeps the drops that were in an enclosure inside it, when its walls have jumped there from `old`.
/// They move together, and are squeezed only if they do not fit.
pub(crate) fn enclose_drops(
    world: &World,
    slot: Slot,
    memory: &mut dyn SoftMemory,
    enclosure: &Collider,
    old: Bounds,
) {
    let Some(water) = world.water().filter(|it| it.filter().touches(enclosure.filter())) else {
        return;
    };
    let Some(inside) = enclosure.outline.inside() else { return };
    let room = inside.grown(-ENCLOSURE_INSET * water.drop_size());
    let drops = memory.tables().drops.into_group(slot);
    let held = drops.iter().map(|drop| drop.position).filter(|&it| old.contains(it));
    let extent = held.fold(Bounds::EMPTY, |all, it| all.union(Bounds::square(it, 0.0)));
    for drop in drops.iter_mut().filter(|drop| old.contains(drop.position)) {
        let position = from_fn(|axis| {
            let [low, high, least, most] =
                [extent.low, extent.high, room.low, room.high].map(|it| it.along(axis));
            let length = clamp(most - least, 0.0, high - low);
            let start = clamp(low, least, most - length);
            let scale = if length < high - low { length / (high - low) } else { 1.0 };
            let at = drop.position.along(axis);
            at + (start - low) + (at - low) * (scale - 1.0)
        });
        drop.position = Vec2::from(position).sanitized();
    }
}

/// Wakes the bodies that may have rested on particles in `area`.
pub(super) fn wake_bodies_near(bodies: &mut PoolSlice<'_, Body>, area: Bounds) {
    let area = area.grown(2.0 * NODE_RADIUS);
    bodies.for_each(|_, body| {
        if body.solid.is_asleep && body.bounding_square().overlaps(&area) {
            body.solid.invalidate();
        }
    });
}
