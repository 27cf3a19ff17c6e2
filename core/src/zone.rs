//! Sensor areas that report bodies entering and leaving.

use crate::definition::definition;
use crate::events::EventWriter;
use crate::filter::DEFAULT_MASK;
use crate::geometry::Outline;
use crate::snapshot::{hash_as_state, state};
use crate::storage::PoolSlice;
use crate::{Body, BodyId, Event, Geometry, Result, ZoneId};
use wobble_contracts::wire::Handle;

definition! {
    /// The options of a new [`Zone`].
    ZoneDef {
        /// The layers that it watches, a bit for each.
        mask: u32 = DEFAULT_MASK,
        /// A number of your own, kept with the zone.
        user_data: u64 = 0,
    }
    soft {
        /// Makes it a source or a drain. Its world must have water.
        flow: crate::Flow,
    }
}

/// A change to a [`Zone`]. The next tick reports the bodies that it puts inside or outside.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ZoneCommand<'a> {
    /// Replaces the outline.
    Geometry(Geometry<'a>),
    /// Replaces the layers that it watches.
    Mask(u32),
    /// Replaces the user data.
    UserData(u64),
    /// Replaces what it does to the water.
    #[cfg(feature = "soft")]
    Flow(Option<crate::Flow>),
}

/// An area that reports the bodies whose positions enter and leave it.
#[derive(Clone, Debug)]
pub struct Zone {
    def: ZoneDef,
    pub(crate) outline: Outline,
    /// How much of the zone's row of occupants is in use.
    occupancy: u16,
    #[cfg(feature = "soft")]
    pub(crate) port: Option<crate::solid::Port>,
}
state!(Zone { def, outline, occupancy } optional { 0: port if "soft" });
hash_as_state!(Zone);

impl Zone {
    pub(crate) fn new(geometry: &Geometry<'_>, def: &ZoneDef) -> Result<Self> {
        Ok(Self {
            def: def.validated()?,
            outline: Outline::new(geometry)?,
            occupancy: 0,
            #[cfg(feature = "soft")]
            port: crate::solid::Port::new(def.flow, None)?,
        })
    }

    /// Its outline.
    pub fn geometry(&self) -> Geometry<'_> {
        self.outline.geometry()
    }

    /// How many bodies were inside at the last tick.
    pub fn occupancy(&self) -> usize {
        self.occupancy.into()
    }

    /// The number of your own that is kept with the zone.
    pub fn user_data(&self) -> u64 {
        self.def.user_data
    }

    pub(crate) fn apply(&mut self, command: ZoneCommand<'_>) -> Result<()> {
        match command {
            ZoneCommand::Geometry(geometry) => self.outline = Outline::new(&geometry)?,
            ZoneCommand::Mask(mask) => self.def.mask = mask,
            ZoneCommand::UserData(user_data) => self.def.user_data = user_data,
            #[cfg(feature = "soft")]
            ZoneCommand::Flow(flow) => self.port = crate::solid::Port::new(flow, self.port)?,
        }
        Ok(())
    }

    #[inline]
    fn contains(&self, body: &Body) -> bool {
        body.filter.layer & self.def.mask != 0
            && !body.is_parked()
            && self.outline.contains(body.position)
    }

    /// Reports the leaves, in the order those bodies entered, and then the enters.
    pub(crate) fn update_occupants(
        &mut self,
        zone: ZoneId,
        occupants: &mut [Handle],
        bodies: &mut PoolSlice<'_, Body>,
        events: &mut EventWriter<'_>,
    ) {
        let mut occupancy = 0;
        for index in 0..self.occupancy() {
            let handle = occupants[index];
            match bodies.index_of(handle).map(|index| bodies.at_mut(index).1) {
                Some(body) if self.contains(body) => {
                    body.stayed_in_zone = true;
                    occupants[occupancy] = handle;
                    occupancy += 1;
                }
                _ => events.record(Event::Leave { zone, body: BodyId(handle) }),
            }
        }
        bodies.for_each(|handle, body| {
            if !core::mem::take(&mut body.stayed_in_zone) && self.contains(body) {
                occupants[occupancy] = handle;
                occupancy += 1;
                let position = body.position;
                let velocity = body.velocity;
                events.record(Event::Enter { zone, body: BodyId(handle), position, velocity });
            }
        });
        self.occupancy = occupancy as u16;
    }
}
