//! Making, changing and destroying what only solid worlds have.

use super::{Joint, JointCommand, JointDef, OwnedPart, Part};
use crate::definition::Validate;
use crate::math::{Rotation, Vec2};
use crate::physics::create;
use crate::storage::{PoolMut, PoolSlice, SolidState, SolidTables, Tables, retain};
use crate::{Body, BodyId, Error, Handle, JointId, Kind, Physics, Result, WorldId};
use wobble_contracts::hash::{StateHash, StateHasher};

impl Physics {
    /// Joins `a` to `b`, or to the world, as they are now. The joint goes when either body does.
    pub fn create_joint(
        &mut self,
        a: BodyId,
        b: Option<BodyId>,
        def: &JointDef,
    ) -> Result<JointId> {
        let world = self.world_of(a)?;
        self.check_solid(world, "a joint")?;
        if b.map_or(Ok(false), |b| Ok(b == a || self.world_of(b)? != world))? {
            return Err(Error::Unjoinable);
        }
        let second = b.map(|id| Ok((id, self.body(id)?))).transpose()?;
        let joint = Joint::new((a, self.body(a)?), second, def)?;
        let Tables { mut worlds, mut bodies, mut solid, .. } = self.memory.tables();
        create(&mut worlds, &mut solid.joints, world, crate::invalidation::Change::Other, |_, _| {
            disturb(&mut bodies.in_world(crate::storage::Slot::of(world.0)), joint.slots());
            Ok(joint)
        })
        .map(JointId)
    }

    /// The joint that `id` names, unless it is stale.
    pub fn joint(&self, id: JointId) -> Result<&Joint> {
        self.memory.solid().joints.get(id.0)
    }

    /// A world's joints, in slot order.
    pub fn joints(&self, world: WorldId) -> impl Iterator<Item = (JointId, &Joint)> {
        let slot = self.world_slot(world);
        self.memory.solid().joints.in_world(slot).map(|(handle, joint)| (JointId(handle), joint))
    }

    /// Where a joint's two points are now, in the world.
    pub fn joint_ends(&self, id: JointId) -> Result<[Vec2; 2]> {
        let joint = self.joint(id)?;
        let ((a, b), def) = (joint.bodies(), joint.def());
        let on = |id, point| {
            self.body(id)
                .map(|body| (body.position + Rotation::new(body.angle).apply(point)).sanitized())
        };
        Ok([on(a, def.point_a)?, b.map_or(Ok(def.point_b), |b| on(b, def.point_b))?])
    }

    /// The parts that a body was made of. There are none if it was given a plain shape.
    pub fn parts(&self, body: BodyId) -> impl Iterator<Item = &Part> {
        let slot = self.body(body).map_or(0, |_| body.0.slot());
        self.memory.solid().parts.of(slot).iter().map(|owned| &owned.part)
    }

    pub(crate) fn check_solid(&self, world: WorldId, what: &'static str) -> Result<()> {
        self.world(world)?.solid.is_solid.then_some(()).ok_or(Error::NeedsSolid(what))
    }

    /// Refuses parts that a new body of `world` cannot have.
    pub(crate) fn check_parts(&self, world: WorldId, parts: &[Part]) -> Result<()> {
        if parts.is_empty() {
            return Ok(());
        }
        self.check_solid(world, "a body made of parts")?;
        let shelf = self.memory.solid().parts;
        let fits = parts.len() <= shelf.room();
        fits.then_some(()).ok_or(Error::over_limit("parts in the engine", shelf.capacity))
    }

    /// Replaces a body's parts with ones that have been checked.
    pub(crate) fn set_parts(&mut self, body: BodyId, parts: &[Part]) {
        let body = body.0.slot();
        self.memory.tables().solid.parts.edit(body, |room, _| {
            let validated = parts.iter().filter_map(|part| part.validate("parts", 0.0).ok());
            room.iter_mut()
                .zip(validated)
                .map(|(place, part)| *place = OwnedPart { body, part })
                .count()
        });
    }

    pub(crate) fn change_joint(&mut self, id: JointId, command: JointCommand) -> Result<()> {
        let Tables { mut worlds, mut bodies, mut solid, .. } = self.memory.tables();
        let (joint, world) = solid.joints.get(id.0)?;
        let before = joint.def().user_data(0);
        joint.apply(command)?;
        // An app may set its motors in every frame.
        if joint.def().user_data(0) != before {
            disturb(&mut bodies.in_world(world), joint.slots());
            worlds.in_slot(world).invalidate(crate::invalidation::Change::Other);
        }
        Ok(())
    }

    /// Takes away what hangs on an object that is about to go, and wakes what it held.
    pub(crate) fn cut_loose(&mut self, handle: Handle) -> Result<()> {
        let (world, slot) = (self.world_of(handle)?, handle.slot());
        if !self.world(world)?.solid.is_solid {
            return Ok(());
        }
        let Tables { mut bodies, mut solid, .. } = self.memory.tables();
        let (kind, mut bodies) =
            (handle.kind(), bodies.in_world(crate::storage::Slot::of(world.0)));
        match kind {
            Some(Kind::Joint) => disturb(&mut bodies, solid.joints.get(handle)?.0.slots()),
            Some(Kind::Body) => {
                remove_joints(
                    &mut solid.joints,
                    crate::storage::Slot::of(world.0),
                    &mut bodies,
                    |it| it.slots().contains(&slot),
                );
                solid.parts.edit(slot, |_, _| 0);
            }
            _ => {}
        }
        solid.contacts.edit(world.0.slot(), |contacts, count| {
            retain(&mut contacts[..count], |contact| {
                let goes = match kind {
                    Some(Kind::World) => true,
                    Some(Kind::Body) => contact.pairing.bodies.contains(&slot),
                    Some(Kind::Collider) => contact.pairing.collider == slot,
                    _ => false,
                };
                if goes {
                    disturb(&mut bodies, contact.pairing.bodies);
                }
                !goes
            })
        });
        Ok(())
    }
}

/// A slot of 0 is the ground.
fn disturb(bodies: &mut PoolSlice<'_, Body>, slots: [u16; 2]) {
    for slot in slots.into_iter().filter(|&slot| slot != 0) {
        bodies.in_slot_mut(crate::solid::slot_from_number(slot)).1.solid.invalidate();
    }
}

/// Removes the joints of a world that `goes` picks, and wakes their bodies.
pub(super) fn remove_joints(
    joints: &mut PoolMut<'_, Joint>,
    world: crate::storage::Slot,
    bodies: &mut PoolSlice<'_, Body>,
    goes: impl Fn(&Joint) -> bool,
) {
    for rank in (0..joints.in_world(world).len()).rev() {
        let members = joints.in_world(world);
        let (handle, joint) = members.at(rank);
        if goes(joint) {
            disturb(bodies, joint.slots());
            // It was listed a moment ago.
            let _ = joints.remove(handle);
        }
    }
}

impl SolidState<'_> {
    /// Refuses unless `other` has room for all of this.
    pub(crate) fn check_fits(&self, other: &Self, any_solid_world: bool) -> Result<()> {
        self.joints.check_fits(&other.joints)?;
        if self.contacts.items.len().max(any_solid_world.into()) > other.contacts.capacity {
            return Err(Error::over_limit("contacts", other.contacts.capacity));
        }
        if self.parts.items.len() > other.parts.capacity {
            return Err(Error::over_limit("parts in the engine", other.parts.capacity));
        }
        Ok(())
    }
}

impl SolidTables<'_> {
    pub(crate) fn copy_from(&mut self, source: &SolidState<'_>) {
        self.joints.copy_from(&source.joints);
        self.contacts.copy_from(source.contacts);
        self.parts.copy_from(source.parts);
    }
}

/// Nothing for an engine that has made no use of it, so that its hash is the same in every build.
impl StateHash for SolidState<'_> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        if self.joints.was_used() {
            hasher.add(&self.joints);
        }
        self.contacts.items.iter().for_each(|contact| contact.hash_state(hasher));
        self.parts.items.iter().for_each(|part| part.hash_state(hasher));
    }
}
