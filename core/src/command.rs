//! Dispatches each kind of command to its object.

use crate::body::DragSolver;
use crate::invalidation::Change;
use crate::storage::Tables;
use crate::{
    BodyCommand, BodyId, ColliderCommand, ColliderId, DragCommand, EmitterCommand, EmitterId,
    Physics, Result, Shape, WorldCommand, WorldId, ZoneCommand, ZoneId,
};

/// What [`Physics::apply`] takes: a [`WorldCommand`], [`BodyCommand`], [`DragCommand`], [`ColliderCommand`],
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

impl Command for BodyCommand {
    type Target = BodyId;
}

impl sealed::Run<BodyId> for BodyCommand {
    fn run(self, target: BodyId, physics: &mut Physics) -> Result<()> {
        #[cfg(feature = "solid")]
        if let Self::Force { .. } | Self::Torque(_) = self {
            physics.check_solid(physics.world_of(target)?, "a force")?;
        }
        match self {
            Self::Shape(shape) => {
                let mask = physics.body(target)?.mask();
                physics.memory.stages().check_collision(shape != Shape::None, mask)?;
            }
            Self::Filter { mask, .. } => {
                let has_shape = physics.body(target)?.may_have_shape();
                physics.memory.stages().check_collision(has_shape, mask)?;
            }
            _ => {}
        }
        let tick_rate = physics.tick_rate();
        let drag = physics.memory.drag_solver();
        let Tables { mut worlds, mut bodies, .. } = physics.memory.tables();
        let (body, world) = bodies.get(target.0)?;
        let world = worlds.in_slot(world);
        body.apply(self, world, tick_rate, drag)?;
        world.invalidate(match self {
            Self::UserData(_) => Change::Other,
            _ => Change::Body(body),
        });
        #[cfg(feature = "solid")]
        if let Self::Shape(_) = self {
            physics.set_parts(target, &[]);
        }
        #[cfg(feature = "soft")]
        physics.follow_command(target, &self);
        Ok(())
    }
}

impl Command for DragCommand<'_> {
    type Target = BodyId;
}

impl sealed::Run<BodyId> for DragCommand<'_> {
    fn run(self, target: BodyId, physics: &mut Physics) -> Result<()> {
        physics.memory.set_drag_solver(DragSolver::LINKED);
        let Tables { mut worlds, mut bodies, .. } = physics.memory.tables();
        let (body, world) = bodies.get(target.0)?;
        body.apply_drag(self)?;
        worlds.in_slot(world).invalidate(Change::Body(body));
        Ok(())
    }
}

impl Command for ColliderCommand<'_> {
    type Target = ColliderId;
}

impl sealed::Run<ColliderId> for ColliderCommand<'_> {
    fn run(self, target: ColliderId, physics: &mut Physics) -> Result<()> {
        #[cfg(feature = "solid")]
        match self {
            Self::Move { .. } | Self::Teleport { .. } => {
                physics.check_solid(physics.world_of(target)?, "moving a collider")?;
            }
            Self::SurfaceSpeed(_) => {
                physics.check_solid(physics.world_of(target)?, "a surface speed")?;
            }
            _ => {}
        }
        let Tables { mut worlds, mut colliders, .. } = physics.memory.tables();
        let (collider, world) = colliders.get(target.0)?;
        collider.apply(self)?;
        worlds.in_slot(world).invalidate(match self {
            Self::UserData(_) => Change::Other,
            // The solver itself moves the collider, during the next tick.
            #[cfg(feature = "solid")]
            Self::Move { .. } => Change::Other,
            _ => Change::Collider(collider),
        });
        #[cfg(feature = "soft")]
        if let Self::Geometry(_) | Self::Teleport { .. } | Self::Filter { .. } = self {
            physics.wake_soft(target.0);
        }
        Ok(())
    }
}

impl Command for ZoneCommand<'_> {
    type Target = ZoneId;
}

impl sealed::Run<ZoneId> for ZoneCommand<'_> {
    fn run(self, target: ZoneId, physics: &mut Physics) -> Result<()> {
        #[cfg(feature = "soft")]
        if let Self::Flow(Some(_)) = self {
            physics.water(physics.world_of(target)?)?;
        }
        let Tables { mut worlds, mut zones, .. } = physics.memory.tables();
        let (zone, world) = zones.get(target.0)?;
        zone.apply(self)?;
        worlds.in_slot(world).invalidate(Change::Other);
        Ok(())
    }
}

impl Command for EmitterCommand {
    type Target = EmitterId;
}

impl sealed::Run<EmitterId> for EmitterCommand {
    fn run(self, target: EmitterId, physics: &mut Physics) -> Result<()> {
        let Tables { mut worlds, mut emitters, .. } = physics.memory.tables();
        let (emitter, world) = emitters.get(target.0)?;
        emitter.apply(self)?;
        worlds.in_slot(world).invalidate(Change::Other);
        Ok(())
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
        let gravity = world.gravity();
        world.apply(self)?;
        world.invalidate(if world.gravity() == gravity { Change::Other } else { Change::Gravity });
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
