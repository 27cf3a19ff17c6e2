use wobble_core::{
    BodyCommand, BodyDef, BodyId, Capacity, Event, Launch, Physics, WorldDef, WorldId,
};
use wobble_kit::{EventDispatcher, boxed_physics, create_quiet_world};

struct Game {
    physics: Box<Physics>,
    received: Vec<Event>,
}

impl Game {
    fn new() -> (Self, EventDispatcher<Self, usize>, [WorldId; 2]) {
        let mut physics = boxed_physics(Capacity::new().bodies(400).worlds(2));
        let worlds = [(); 2].map(|()| create_quiet_world(&mut physics, &WorldDef::new()).unwrap());
        (Self { physics, received: Vec::new() }, EventDispatcher::default(), worlds)
    }

    /// Makes a body that lands in the next tick.
    fn launch(&mut self, world: WorldId) -> BodyId {
        let body = self.physics.create_body(world, &BodyDef::new()).unwrap();
        self.physics.apply(body, BodyCommand::Launch(Launch::new().duration(0.0))).unwrap();
        body
    }

    fn tick(&mut self, dispatcher: &mut EventDispatcher<Self, usize>) {
        self.physics.tick(&mut ());
        dispatcher.collect(&mut self.physics);
    }

    fn handle_message(&mut self, event: Event) -> Result<(), usize> {
        self.received.push(event);
        Ok(())
    }

    /// Fails with the number of events heard so far.
    fn fail(&mut self, _: Event) -> Result<(), usize> {
        Err(self.received.len())
    }

    fn landed(&self) -> Vec<BodyId> {
        let landed = |event: &Event| match event {
            Event::Land { body, .. } => Some(*body),
            _ => None,
        };
        self.received.iter().filter_map(landed).collect()
    }
}

#[test]
fn a_ticks_events_reach_their_own_worlds_handlers_at_the_next_delivery_and_only_once() {
    let (mut game, mut dispatcher, [ours, theirs]) = Game::new();
    dispatcher.subscribe(&mut game.physics, ours, Game::handle_message).unwrap();
    dispatcher.subscribe(&mut game.physics, theirs, |_, _| Ok(())).unwrap();
    let bodies = [ours, theirs, ours].map(|world| game.launch(world));
    game.tick(&mut dispatcher);
    assert_eq!(game.received, []);
    for _ in 0..2 {
        assert_eq!(dispatcher.deliver(&mut game), Ok(()));
        assert_eq!(game.landed(), [bodies[0], bodies[2]]);
    }
}

#[test]
fn a_world_listens_only_while_it_has_a_handler() {
    let (mut game, mut dispatcher, [world, _]) = Game::new();
    let listens = |game: &Game| game.physics.world(world).unwrap().is_listening();
    assert!(!listens(&game));
    let [first, second] = [(); 2]
        .map(|()| dispatcher.subscribe(&mut game.physics, world, Game::handle_message).unwrap());
    dispatcher.unsubscribe(&mut game.physics, first).unwrap();
    assert!(listens(&game));
    dispatcher.unsubscribe(&mut game.physics, second).unwrap();
    assert!(!listens(&game));
}

#[test]
fn a_failing_handler_costs_no_event_and_its_first_error_is_reported() {
    let (mut game, mut dispatcher, [world, _]) = Game::new();
    dispatcher.subscribe(&mut game.physics, world, Game::fail).unwrap();
    dispatcher.subscribe(&mut game.physics, world, Game::handle_message).unwrap();
    let bodies = [(); 3].map(|()| game.launch(world));
    game.tick(&mut dispatcher);
    assert_eq!(dispatcher.deliver(&mut game), Err(0));
    assert_eq!(game.landed(), bodies);
}

#[test]
fn a_handler_that_destroys_a_body_costs_no_event_about_it() {
    let (mut game, mut dispatcher, [world, _]) = Game::new();
    let destroy_all = |game: &mut Game, event| {
        let world = game.physics.worlds().next().unwrap().0;
        let bodies: Vec<_> = game.physics.bodies(world).map(|(body, _)| body).collect();
        bodies.into_iter().for_each(|body| game.physics.destroy(body, &mut ()).unwrap());
        game.handle_message(event)
    };
    dispatcher.subscribe(&mut game.physics, world, destroy_all).unwrap();
    let bodies = [(); 2].map(|()| game.launch(world));
    game.tick(&mut dispatcher);
    dispatcher.deliver(&mut game).unwrap();
    assert_eq!(game.landed(), bodies);
}

#[test]
fn an_event_arrives_though_its_body_or_its_world_was_destroyed_after_the_tick() {
    let (mut game, mut dispatcher, worlds) = Game::new();
    let bodies = worlds.map(|world| {
        dispatcher.subscribe(&mut game.physics, world, Game::handle_message).unwrap();
        game.launch(world)
    });
    game.tick(&mut dispatcher);
    game.physics.destroy(bodies[0], &mut ()).unwrap();
    game.physics.destroy(worlds[1], &mut ()).unwrap();
    dispatcher.deliver(&mut game).unwrap();
    assert_eq!(game.landed(), bodies);
}

#[test]
fn dropped_counts_add_up_on_the_world() {
    let (mut game, mut dispatcher, [busy, calm]) = Game::new();
    dispatcher.subscribe(&mut game.physics, busy, Game::handle_message).unwrap();
    for landings in [130, 135] {
        (0..landings).for_each(|_| _ = game.launch(busy));
        game.tick(&mut dispatcher);
        dispatcher.deliver(&mut game).unwrap();
    }
    assert_eq!(game.landed().len(), 2 * 128);
    assert_eq!((dispatcher.dropped(busy), dispatcher.dropped(calm)), (2 + 7, 0));
}
