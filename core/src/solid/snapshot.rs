//! The solid solver's tables in a snapshot: parts after their body, and joints and contacts after
//! the rest of their world.

use super::contact::Other;
use super::state::StateIndex;
use super::{Contact, Joint, OwnedPart};
use crate::snapshot::{Directories, Loader, Optional, Sink, State, write_objects};
use crate::storage::Slot;
use crate::{Body, BodyId, Error, Handle, Physics, Result, Shape, World};
use wobble_contracts::limits;

/// How many entries a snapshot has needed so far, in the tables that worlds share.
#[derive(Default)]
pub(crate) struct Totals {
    contacts: usize,
    parts: usize,
    #[cfg(feature = "soft")]
    pub(super) soft_bodies: usize,
    #[cfg(feature = "soft")]
    pub(super) drops: usize,
}

impl Physics {
    pub(crate) fn write_solid_body<S: Sink>(&self, handle: Handle, body: &Body, sink: &mut S) {
        if let Shape::Parts(_) = body.shape {
            let parts = self.memory.solid().parts.of(Slot::of(handle));
            (parts.len() as u8).write(sink);
            parts.iter().for_each(|owned| owned.part.write(sink));
            // A soft body is one with no parts.
            #[cfg(feature = "soft")]
            self.memory.solid().soft.state().write_mesh(handle, sink);
        }
    }

    pub(crate) fn write_solid_contents<S: Sink>(&self, slot: Slot, sink: &mut S) {
        let world = self.memory.worlds().in_slot(slot);
        let Some((_, _world)) = world.filter(|(_, world)| world.solid.is_solid) else { return };
        let solid = self.memory.solid();
        write_objects(solid.joints.in_world(Some(slot)), sink, |_, _, _| {});
        let contacts = solid.contacts.of(slot).iter().filter(|contact| !contact.is_removed());
        (contacts.clone().count() as u32).write(sink);
        contacts.for_each(|contact| contact.write(sink));
        #[cfg(feature = "soft")]
        if _world.water.is_some() {
            solid.soft.state().write_drops(slot, sink);
        }
    }
}

impl Loader<'_, '_> {
    pub(crate) fn clear_solid_tables(&mut self) {
        if self.is_storing() {
            self.tables.solid.contacts.clear();
            self.tables.solid.parts.clear();
            #[cfg(feature = "soft")]
            {
                let mut soft = self.tables.solid.soft.tables();
                soft.bodies.clear();
                soft.drops.clear();
            }
        }
    }

    pub(crate) fn load_solid_body(
        &mut self,
        (slot, world): (Slot, &World),
        handle: Handle,
        body: &Body,
    ) -> Result<()> {
        let has_parts = matches!(body.shape, Shape::Parts(_));
        let is_allowed = world.solid.is_solid || !(has_parts || body.solid.is_used());
        self.reader.require(is_allowed, &"needs a solid world")?;
        self.reader.require(
            !(body.is_kinematic() && body.mass.is_movable()),
            &"is kinematic, but has a mass",
        )?;
        if !has_parts {
            return Ok(());
        }
        match self.reader.read::<u8>()? {
            0 => self.load_mesh(slot, handle, body),
            count => self.load_parts(Slot::of(handle), count.into()),
        }
    }

    #[cfg(not(feature = "soft"))]
    fn load_mesh(&mut self, _: Slot, _: Handle, _: &Body) -> Result<()> {
        Err(self.reader.refuse(crate::snapshot::state!(@lacks "soft")))
    }

    fn load_parts(&mut self, body: Slot, count: usize) -> Result<()> {
        self.reader.require(count <= limits::BODY_PARTS, &"has too many parts")?;
        self.totals.parts += count;
        let capacity = self.tables.solid.parts.read().capacity;
        if self.totals.parts > capacity {
            return Err(Error::over_limit("parts in the engine", capacity));
        }
        for _ in 0..count {
            let part = self.reader.field(&"a part")?;
            if self.is_storing() {
                self.tables.solid.parts.push(OwnedPart { body, part });
            }
        }
        Ok(())
    }

    pub(crate) fn load_solid_contents(
        &mut self,
        all: &Directories<'_>,
        slot: Slot,
        world: &World,
    ) -> Result<()> {
        #[cfg(feature = "soft")]
        self.reader
            .require(world.solid.is_solid || world.water.is_none(), &"needs a solid world")?;
        if !world.solid.is_solid {
            return Ok(());
        }
        self.load_objects(
            &all.joints,
            Some(slot),
            |it| &mut it.solid.joints,
            |loader, _, joint| {
                let is_joined = joins_two_bodies(joint, all, slot);
                loader.reader.require(is_joined, &"does not join two bodies of its world")
            },
        )?;
        self.load_contacts(all, slot)?;
        #[cfg(feature = "soft")]
        if world.water.is_some() {
            self.load_drops(slot)?;
        }
        Ok(())
    }

    fn load_contacts(&mut self, all: &Directories<'_>, world: Slot) -> Result<()> {
        let count = self.reader.field::<u32>(&"the number of contacts")?;
        self.totals.contacts = self.totals.contacts.saturating_add(count as usize);
        let capacity = self.tables.solid.contacts.read().capacity;
        if self.totals.contacts.max(1) > capacity {
            return Err(Error::over_limit("contacts", capacity));
        }
        for _ in 0..count {
            self.reader.begin(&"a contact");
            let contact = Contact { world, ..self.reader.read()? };
            let is_linked = links_two_objects(&contact, all);
            self.reader.require(is_linked, &"is not between two objects of its world")?;
            if self.is_storing() {
                self.tables.solid.contacts.push(contact);
            }
        }
        Ok(())
    }
}

fn joins_two_bodies(joint: &Joint, all: &Directories<'_>, world: Slot) -> bool {
    let is_live = |BodyId(handle)| all.bodies.handle_in(world, Slot::of(handle)) == Some(handle);
    let (first, second) = joint.bodies();
    is_live(first) && second.is_none_or(|second| second != first && is_live(second))
}

fn links_two_objects(contact: &Contact, all: &Directories<'_>) -> bool {
    let Contact { pair, states: [own, other], world, .. } = *contact;
    let is_other_live = match pair.other {
        Other::Body(slot) => slot != pair.body && all.bodies.handle_in(world, slot).is_some(),
        Other::Collider(slot) => all.colliders.handle_in(world, slot).is_some(),
    };
    is_other_live
        && all.bodies.handle_in(world, pair.body).is_some()
        && own == pair.body.into()
        && (other == StateIndex::GROUND || other.slot() == pair.other.body())
}
