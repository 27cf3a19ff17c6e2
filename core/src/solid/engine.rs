//! Making, changing and destroying what only solid worlds have.

use super::contact::Other;
use super::solver::end_contacts;
use super::twist::Twist;
use super::{Contact, Joint, JointCommand, JointDef, OwnedPart, Part};
use crate::definition::Validate;
use crate::events::EventWriter;
use crate::invalidation::Change;
use crate::math::Vec2;
use crate::physics::create;
use crate::storage::{PoolMut, PoolSlice, Slot, SolidState, SolidTables, Tables, retain};
use crate::{
    Body, BodyDef, BodyId, ColliderDef, Error, Handle, JointId, Kind, Physics, Result, WorldId,
};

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
        let frame_b = b.map(|id| self.frame_at(id, def.point_b)).transpose()?;
        let joint = Joint::new((a, b), self.frame_at(a, def.point_a)?, frame_b, def)?;
        let Tables { mut worlds, mut bodies, mut solid, .. } = self.memory.tables();
        create(&mut worlds, &mut solid.joints, world, Change::Other, |_, _| {
            invalidate(&mut bodies.in_world(Slot::of(world.0)), joint.slots());
            Ok(joint)
        })
        .map(JointId)
    }

    /// A body's position and angle, as a joint at a point of the world sees them.
    fn frame_at(&self, id: BodyId, _point: Vec2) -> Result<Twist> {
        let body = self.body(id)?;
        #[cfg(feature = "soft")]
        if let Ok(mesh) = self.soft_body(id) {
            return Ok(mesh.frame_at(_point.sanitized(), body.angle));
        }
        Ok(Twist::new(body.position, body.angle))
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

    /// The parts that a body was made of. There are none if it was given a plain shape.
    pub fn parts(&self, body: BodyId) -> impl Iterator<Item = &Part> {
        let parts =
            self.body(body).map_or(&[][..], |_| self.memory.solid().parts.of(Slot::of(body.0)));
        parts.iter().map(|owned| &owned.part)
    }

    pub(crate) fn check_solid(&self, world: WorldId, what: &'static str) -> Result<()> {
        self.world(world)?.solid.is_solid.then_some(()).ok_or(Error::NeedsSolid(what))
    }

    /// Refuses the first of the options that is used, unless the world is solid.
    fn check_options(&self, world: WorldId, options: &[(bool, &'static str)]) -> Result<()> {
        let used = options.iter().find(|(is_used, _)| *is_used);
        used.map_or(Ok(()), |(_, what)| self.check_solid(world, what))
    }

    /// Refuses what a new body of `world` cannot have.
    pub(crate) fn check_body(&self, world: WorldId, def: &BodyDef<'_>) -> Result<()> {
        let options = [
            (!def.parts.is_empty(), "a body made of parts"),
            (def.kinematic, "a kinematic body"),
            (def.contact_events, "a body with contact events"),
            (def.rolling_resistance != 0.0, "rolling resistance"),
        ];
        self.check_options(world, &options)?;
        let table = self.memory.solid().parts;
        let fits = def.parts.len() <= table.room();
        fits.then_some(()).ok_or(Error::over_limit("parts in the engine", table.capacity))
    }

    /// Refuses what a new collider of `world` cannot have.
    pub(crate) fn check_collider(&self, world: WorldId, def: &ColliderDef) -> Result<()> {
        let options = [
            (def.angle != 0.0, "a collider at an angle"),
            (def.surface_speed != 0.0, "a surface speed"),
            (def.one_way, "a one-way collider"),
        ];
        self.check_options(world, &options)
    }

    /// Replaces a body's parts with ones that have been checked.
    pub(crate) fn set_parts(&mut self, body: BodyId, parts: &[Part]) {
        let body = Slot::of(body.0);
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
            invalidate(&mut bodies.in_world(world), joint.slots());
            worlds.in_slot(world).invalidate(Change::Other);
        }
        Ok(())
    }

    /// Removes the contacts, joints and parts of an object that is about to be destroyed, and wakes
    /// what it held.
    pub(crate) fn detach(&mut self, handle: Handle) -> Result<()> {
        let id = self.world_of(handle)?;
        if !self.world(id)?.solid.is_solid {
            return Ok(());
        }
        #[cfg(feature = "soft")]
        self.detach_soft(handle);
        let [world, slot] = [id.0, handle].map(Slot::of);
        let Tables { mut worlds, mut bodies, mut colliders, mut solid, events, .. } =
            self.memory.tables();
        let mut bodies = bodies.in_world(world);
        let leaving = match handle.kind() {
            Some(Kind::Body) => {
                remove_joints(&mut solid.joints, world, &mut bodies, |it| {
                    it.slots().contains(&Some(slot))
                });
                solid.parts.edit(slot, |_, _| 0);
                Other::Body(slot)
            }
            Some(Kind::Collider) => Other::Collider(slot),
            Some(Kind::Joint) => {
                invalidate(&mut bodies, solid.joints.get(handle)?.0.slots());
                return Ok(());
            }
            Some(Kind::World) => {
                solid.contacts.edit(world, |_, _| 0);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let quota = &mut worlds.in_slot(world).quota;
        let mut writer = EventWriter::new(&mut self.events, events, *quota);
        end_contacts(
            leaving,
            solid.contacts.read().of(world),
            &bodies,
            &colliders.in_world(world),
            &mut writer,
        );
        *quota = writer.quota();
        solid.contacts.edit(world, |contacts, count| {
            retain(&mut contacts[..count], |contact| {
                let pair = contact.pair;
                let goes = [Other::Body(pair.body), pair.other].contains(&leaving);
                if goes && !contact.is_removed() {
                    invalidate(&mut bodies, [Some(pair.body), pair.other.body()]);
                }
                !goes
            })
        });
        Ok(())
    }
}

fn invalidate(bodies: &mut PoolSlice<'_, Body>, slots: [Option<Slot>; 2]) {
    slots.into_iter().flatten().for_each(|slot| bodies.in_slot_mut(slot).1.solid.invalidate());
}

/// Removes the joints of a world that `goes` picks, and wakes their bodies.
pub(super) fn remove_joints(
    joints: &mut PoolMut<'_, Joint>,
    world: Slot,
    bodies: &mut PoolSlice<'_, Body>,
    goes: impl Fn(&Joint) -> bool,
) {
    for index in (0..joints.in_world(world).len()).rev() {
        let live = joints.in_world(world);
        let (handle, joint) = live.at(index);
        if goes(joint) {
            invalidate(bodies, joint.slots());
            // It was listed a moment ago.
            let _ = joints.remove(handle);
        }
    }
}

impl SolidState<'_> {
    fn live_contacts(&self) -> impl Iterator<Item = &Contact> {
        self.contacts.items.iter().filter(|contact| !contact.is_removed())
    }

    /// Refuses unless `other` has room for all of this.
    pub(crate) fn check_fits(&self, other: &Self, any_solid_world: bool) -> Result<()> {
        self.joints.check_fits(&other.joints)?;
        #[cfg(feature = "soft")]
        self.soft.state().check_fits(&other.soft.state())?;
        if self.live_contacts().count().max(any_solid_world.into()) > other.contacts.capacity {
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
        #[cfg(feature = "soft")]
        self.soft.tables().copy_from(&source.soft.state());
        self.contacts.fill_from(source.live_contacts());
        self.parts.fill_from(source.parts.items.iter());
    }
}
