//! Making, changing and destroying soft bodies, and keeping them and the water in step with the
//! rest of their world.

use super::{SoftBody, SoftDef};
use crate::definition::{NO_MINIMUM, Validate};
use crate::invalidation::Change;
use crate::math::Vec2;
use crate::solid::Explosion;
use crate::storage::{Slot, Tables};
use crate::{Body, BodyCommand, BodyDef, BodyId, Error, Handle, Kind, Physics, Result, WorldId};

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
        let mut mesh = SoftBody::new(def, soft)?;
        let id =
            self.create_body(world, &BodyDef { soft: None, parts: &[], view_shape: None, ..*def })?;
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
        self.change_mesh(id, |mesh, body| {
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
            BodyCommand::Teleport { .. } => self.change_mesh(id, SoftBody::reset),
            BodyCommand::Shift(_) | BodyCommand::Launch(_) => {
                self.change_mesh(id, SoftBody::follow)
            }
            BodyCommand::Grab(_) => {
                self.change_mesh(id, |mesh, body| body.tie_tether(|at| mesh.material_point(at)));
            }
            BodyCommand::Shape(_) => self.remove_mesh(id.0),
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

    fn remove_mesh(&mut self, body: Handle) {
        self.memory.tables().solid.soft.tables().bodies.edit(Slot::of(body), |_, _| 0);
    }

    /// Removes the mesh or the water of an object that is about to be destroyed, and wakes what it
    /// may have held up.
    pub(crate) fn detach_soft(&mut self, handle: Handle) {
        match handle.kind() {
            Some(Kind::Body) => self.remove_mesh(handle),
            Some(Kind::World) => {
                self.memory.tables().solid.soft.tables().drops.edit(Slot::of(handle), |_, _| 0);
            }
            Some(Kind::Collider) => {}
            _ => return,
        }
        self.wake_soft(handle);
    }

    /// Wakes the soft bodies and the water of an object's world. They keep no contacts, so they
    /// cannot tell whether they rested on it.
    pub(crate) fn wake_soft(&mut self, object: Handle) {
        let Ok(world) = self.world_of(object) else { return };
        let slot = Slot::of(world.0);
        let Tables { mut worlds, mut bodies, solid, .. } = self.memory.tables();
        let state = solid.soft.state();
        if let Some(water) = worlds.in_slot(slot).water.as_mut() {
            water.wake();
        }
        for mesh in state.bodies.items.iter().filter(|mesh| mesh.world == slot) {
            bodies.in_slot(mesh.body).solid.invalidate();
        }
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
