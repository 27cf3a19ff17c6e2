//! Takes each kind of command to its object.

use crate::contract_solver::Known;
use crate::storage::{Object, PoolMut, Tables};
use crate::{
    BodyCommand, BodyId, ColliderCommand, ColliderId, EmitterCommand, EmitterId, Handle, Physics,
    Result, World, WorldCommand, WorldId, ZoneCommand, ZoneId,
};

/// What [`Physics::apply`] takes: a [`WorldCommand`], [`BodyCommand`], [`ColliderCommand`],
/// [`ZoneCommand`], [`EmitterCommand`] or `JointCommand`.
pub trait Command: sealed::Run<Self::Target> {
    /// The id of the kind of object that the command is for.
    type Target;
}

mod sealed {
    pub trait Run<Target> {
        fn run(self, target: Target, physics: &mut super::Physics) -> super::Result<()>;
    }
}

/// Runs a command on one object of a world, and ends that world's rest.
fn change<T: Object>(
    worlds: &mut PoolMut<'_, World>,
    pool: &mut PoolMut<'_, T>,
    target: Handle,
    run: impl FnOnce(&mut T, &mut World) -> Result<()>,
) -> Result<()> {
    let (object, slot) = pool.get(target)?;
    let world = worlds.in_slot(slot);
    run(object, world).inspect(|()| world.stir())
}

impl Command for BodyCommand {
    type Target = BodyId;
}

impl sealed::Run<BodyId> for BodyCommand {
    fn run(self, target: BodyId, physics: &mut Physics) -> Result<()> {
        let Tables { mut worlds, mut bodies, .. } = physics.memory.tables();
        change(&mut worlds, &mut bodies, target.0, |body, world| body.apply(self, world))?;
        #[cfg(feature = "solid")]
        if let Self::Shape(_) = self {
            physics.set_parts(target, &[]);
        }
        Ok(())
    }
}

impl Command for ColliderCommand<'_> {
    type Target = ColliderId;
}

impl sealed::Run<ColliderId> for ColliderCommand<'_> {
    fn run(self, target: ColliderId, physics: &mut Physics) -> Result<()> {
        #[cfg(feature = "solid")]
        if let Self::Move { .. } | Self::Teleport { .. } = self {
            physics.check_solid(physics.world_of(target)?, "moving a collider")?;
        }
        if matches!(self, Self::Geometry(_) | Self::Filter { .. }) {
            physics.know_at_most(Known::Nothing);
        }
        let Tables { mut worlds, mut colliders, .. } = physics.memory.tables();
        change(&mut worlds, &mut colliders, target.0, |collider, _| collider.apply(self))
    }
}

impl Command for ZoneCommand<'_> {
    type Target = ZoneId;
}

impl sealed::Run<ZoneId> for ZoneCommand<'_> {
    fn run(self, target: ZoneId, physics: &mut Physics) -> Result<()> {
        let Tables { mut worlds, mut zones, .. } = physics.memory.tables();
        change(&mut worlds, &mut zones, target.0, |zone, _| zone.apply(self))
    }
}

impl Command for EmitterCommand {
    type Target = EmitterId;
}

impl sealed::Run<EmitterId> for EmitterCommand {
    fn run(self, target: EmitterId, physics: &mut Physics) -> Result<()> {
        let Tables { mut worlds, mut emitters, .. } = physics.memory.tables();
        change(&mut worlds, &mut emitters, target.0, |emitter, _| emitter.apply(self))
    }
}

impl Command for WorldCommand {
    type Target = WorldId;
}

impl sealed::Run<WorldId> for WorldCommand {
    fn run(self, target: WorldId, physics: &mut Physics) -> Result<()> {
        #[cfg(feature = "solid")]
        if let Self::Explode(explosion) = self {
            return physics.explode(target, explosion);
        }
        let mut worlds = physics.memory.tables().worlds;
        let (world, _) = worlds.get(target.0)?;
        world.apply(self)?;
        world.stir();
        Ok(())
    }
}

#[cfg(feature = "solid")]
impl Command for crate::JointCommand {
    type Target = crate::JointId;
}

#[cfg(feature = "solid")]
impl sealed::Run<crate::JointId> for crate::JointCommand {
    fn run(self, target: crate::JointId, physics: &mut Physics) -> Result<()> {
        physics.change_joint(target, self)
    }
}
