use alloc::vec::Vec;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{hash_fields, limits};
use wobble_core::{Event, Handle, Physics, WorldCommand, WorldDef, WorldId};

/// What a [`EventDispatcher`] calls with each event of a world.
pub type Handler<State, Error> = fn(&mut State, Event) -> Result<(), Error>;

/// Delivers the physics events of one frame to their handlers at the start of the next.
///
/// `State` is the rest of the app, the engine included. Call [`deliver`](Self::deliver) first in
/// each step, tick last, and [`collect`](Self::collect) right after the tick.
#[derive(Debug)]
pub struct EventDispatcher<State, Error> {
    handlers: Vec<(Subscription, Handler<State, Error>)>,
    subscriptions_made: u32,
    dropped: Vec<(WorldId, u64)>,
    /// Collected, and not yet delivered.
    batch: Vec<(WorldId, Event)>,
}

/// Identifies a handler, so that it can be unsubscribed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription {
    world: WorldId,
    serial: u32,
}
hash_fields!(Subscription { world, serial });

impl<State, Error> Default for EventDispatcher<State, Error> {
    fn default() -> Self {
        let batch = Vec::with_capacity(limits::EVENTS_PER_TICK + 1);
        Self { handlers: Vec::new(), subscriptions_made: 0, dropped: Vec::new(), batch }
    }
}

/// Makes a world that records no events until a [`EventDispatcher`] has a handler for them.
pub fn create_quiet_world(physics: &mut Physics, def: &WorldDef) -> wobble_core::Result<WorldId> {
    let world = physics.create_world(def)?;
    physics.apply(world, WorldCommand::Listen(false))?;
    Ok(world)
}

impl<State, Error> EventDispatcher<State, Error> {
    /// Adds a handler after the world's others, and has the world listen.
    pub fn subscribe(
        &mut self,
        physics: &mut Physics,
        world: WorldId,
        handler: Handler<State, Error>,
    ) -> wobble_core::Result<Subscription> {
        physics.apply(world, WorldCommand::Listen(true))?;
        self.subscriptions_made = self.subscriptions_made.wrapping_add(1);
        let subscription = Subscription { world, serial: self.subscriptions_made };
        self.handlers.push((subscription, handler));
        Ok(subscription)
    }

    /// Removes a handler. A world with no handler left stops recording events.
    pub fn unsubscribe(
        &mut self,
        physics: &mut Physics,
        subscription: Subscription,
    ) -> wobble_core::Result<()> {
        self.handlers.retain(|(other, _)| *other != subscription);
        let world = subscription.world;
        physics.apply(world, WorldCommand::Listen(self.handlers_of(world).next().is_some()))
    }

    /// Gives each collected event to every handler of its world, then reports the first failure.
    ///
    /// An event's body or zone may have been destroyed since the tick.
    pub fn deliver(&mut self, state: &mut State) -> Result<(), Error> {
        let mut outcome = Ok(());
        for &(world, event) in &self.batch {
            for handler in self.handlers_of(world) {
                outcome = outcome.and(handler(state, event));
            }
        }
        self.batch.clear();
        outcome
    }

    /// How many events the world has dropped because its queue was full.
    pub fn dropped(&self, world: WorldId) -> u64 {
        self.dropped.iter().find(|(counted, _)| *counted == world).map_or(0, |(_, total)| *total)
    }

    /// Takes the engine's events, for the next [`deliver`](Self::deliver).
    ///
    /// Call it right after the tick: an event's world is found from the object that it is about,
    /// so that has to be done before anything is destroyed.
    pub fn collect(&mut self, physics: &mut Physics) {
        while let Some(event) = physics.take_event() {
            let subject: Handle = match event {
                Event::Land { body, .. } | Event::Hit { body, .. } => body.into(),
                Event::Clear { body, .. } => body.into(),
                Event::Enter { zone, .. } | Event::Leave { zone, .. } => zone.into(),
                Event::Overflow { world, dropped, .. } => {
                    self.count_dropped(world, dropped.into());
                    world.into()
                }
                _ => continue,
            };
            self.batch.extend(physics.world_of(subject).ok().map(|world| (world, event)));
        }
    }

    fn count_dropped(&mut self, world: WorldId, count: u64) {
        match self.dropped.iter_mut().find(|(counted, _)| *counted == world) {
            Some((_, total)) => *total += count,
            None => self.dropped.push((world, count)),
        }
    }

    fn handlers_of(&self, world: WorldId) -> impl Iterator<Item = Handler<State, Error>> {
        let handlers = self.handlers.iter();
        handlers.filter(move |(its, _)| its.world == world).map(|&(_, handler)| handler)
    }
}

impl<State, Error> StateHash for EventDispatcher<State, Error> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.subscriptions_made).add(&self.dropped).add(&self.batch);
        self.handlers.iter().for_each(|(subscription, _)| subscription.hash_state(hasher));
    }
}
