use wobble_core::{
    BodyCommand, BodyDef, BodyId, Capacity, Event, Launch, Physics, WorldDef, WorldId,
};
use wobble_kit::{Pump, boxed_physics, create_quiet_world};

struct Game {
    physics: Box<Physics>,
    heard: Vec<Event>,
}

impl Game {
    fn new() -> (Self, Pump<Self, usize>, [WorldId; 2]) {
        let mut physics = boxed_physics(Capacity::new().bodies(400).worlds(2));
        let worlds = [(); 2].map(|()| create_quiet_world(&mut physics, &WorldDef::new()).unwrap());
        (Self { physics, heard: Vec::new() }, Pump::default(), worlds)
    }

    /// Makes a body that lands in the next tick.
    fn launch(&mut self, world: WorldId) -> BodyId {
        let body = self.physics.create_body(world, &BodyDef::new()).unwrap();
        self.physics.apply(body, BodyCommand::Launch(Launch::new().duration(0.0))).unwrap();
        body
    }

    fn tick(&mut self, pump: &mut Pump<Self, usize>) {
        self.physics.tick(&mut ());
        pump.collect(&mut self.physics);
    }

    fn hear(&mut self, event: Event) -> Result<(), usize> {
        self.heard.push(event);
        Ok(())
    }

    /// Fails with the number of events heard so far.
    fn fail(&mut self, _: Event) -> Result<(), usize> {
        Err(self.heard.len())
    }

    fn landed(&self) -> Vec<BodyId> {
        let landed = |event: &Event| match event {
            Event::Land { body, .. } => Some(*body),
            _ => None,
        };
        self.heard.iter().filter_map(landed).collect()
    }
}

#[test]
fn a_ticks_events_reach_their_own_worlds_handlers_at_the_next_delivery_and_only_once() {
    let (mut game, mut pump, [ours, theirs]) = Game::new();
    pump.subscribe(&mut game.physics, ours, Game::hear).unwrap();
    pump.subscribe(&mut game.physics, theirs, |_, _| Ok(())).unwrap();
    let bodies = [ours, theirs, ours].map(|world| game.launch(world));
    game.tick(&mut pump);
    assert_eq!(game.heard, []);
    for _ in 0..2 {
        assert_eq!(pump.deliver(&mut game), Ok(()));
        assert_eq!(game.landed(), [bodies[0], bodies[2]]);
    }
}

#[test]
fn a_world_listens_only_while_it_has_a_handler() {
    let (mut game, mut pump, [world, _]) = Game::new();
    let listens = |game: &Game| game.physics.world(world).unwrap().is_listening();
    assert!(!listens(&game));
    let [first, second] =
        [(); 2].map(|()| pump.subscribe(&mut game.physics, world, Game::hear).unwrap());
    pump.unsubscribe(&mut game.physics, first).unwrap();
    assert!(listens(&game));
    pump.unsubscribe(&mut game.physics, second).unwrap();
    assert!(!listens(&game));
}

#[test]
fn a_failing_handler_costs_no_event_and_its_first_error_is_reported() {
    let (mut game, mut pump, [world, _]) = Game::new();
    pump.subscribe(&mut game.physics, world, Game::fail).unwrap();
    pump.subscribe(&mut game.physics, world, Game::hear).unwrap();
    let bodies = [(); 3].map(|()| game.launch(world));
    game.tick(&mut pump);
    assert_eq!(pump.deliver(&mut game), Err(0));
    assert_eq!(game.landed(), bodies);
}

#[test]
fn a_handler_that_destroys_a_body_costs_no_event_about_it() {
    let (mut game, mut pump, [world, _]) = Game::new();
    let destroy_all = |game: &mut Game, event| {
        let world = game.physics.worlds().next().unwrap().0;
        let bodies: Vec<_> = game.physics.bodies(world).map(|(body, _)| body).collect();
        bodies.into_iter().for_each(|body| game.physics.destroy(body, &mut ()).unwrap());
        game.hear(event)
    };
    pump.subscribe(&mut game.physics, world, destroy_all).unwrap();
    let bodies = [(); 2].map(|()| game.launch(world));
    game.tick(&mut pump);
    pump.deliver(&mut game).unwrap();
    assert_eq!(game.landed(), bodies);
}

#[test]
fn an_event_arrives_though_its_body_or_its_world_was_destroyed_after_the_tick() {
    let (mut game, mut pump, worlds) = Game::new();
    let bodies = worlds.map(|world| {
        pump.subscribe(&mut game.physics, world, Game::hear).unwrap();
        game.launch(world)
    });
    game.tick(&mut pump);
    game.physics.destroy(bodies[0], &mut ()).unwrap();
    game.physics.destroy(worlds[1], &mut ()).unwrap();
    pump.deliver(&mut game).unwrap();
    assert_eq!(game.landed(), bodies);
}

#[test]
fn dropped_counts_add_up_on_the_world() {
    let (mut game, mut pump, [busy, calm]) = Game::new();
    pump.subscribe(&mut game.physics, busy, Game::hear).unwrap();
    for landings in [130, 135] {
        (0..landings).for_each(|_| _ = game.launch(busy));
        game.tick(&mut pump);
        pump.deliver(&mut game).unwrap();
    }
    assert_eq!(game.landed().len(), 2 * 128);
    assert_eq!((pump.dropped(busy), pump.dropped(calm)), (2 + 7, 0));
}
