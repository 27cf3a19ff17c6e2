//! What a live UI needs of the typed API, beyond the wire.

use wobble_core::{
    AnchorDef, BodyCommand, BodyDef, BodyId, ColliderCommand, ColliderDef, ColliderId, EmitterDef,
    Error, Event, Geometry, JellyDef, Kick, Kind, Physics, Shape, Spring, Storage, Surface, Vec2,
    ViewId, WorldCommand, WorldDef, WorldId, ZoneCommand, ZoneDef, vec2,
};

const BALL: BodyDef = BodyDef::new().shape(Shape::circle(10.0)).position(vec2(0.0, 90.0));

fn floor_at(top: f32) -> Geometry<'static> {
    Geometry::rounded_box(vec2(0.0, top + 50.0), vec2(9000.0, 50.0), 0.0)
}

fn ball_on_floor(physics: &mut Physics) -> (WorldId, BodyId, ColliderId) {
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let floor = physics.create_collider(world, &floor_at(100.0), &ColliderDef::new()).unwrap();
    (world, physics.create_body(world, &BALL).unwrap(), floor)
}

fn run(physics: &mut Physics, ticks: u32) {
    (0..ticks).for_each(|_| physics.tick(&mut ()));
}

#[test]
fn a_refusal_names_its_reason_and_changes_nothing() {
    let mut physics = Storage::<2>::new();
    let (world, ball, floor) = ball_on_floor(&mut physics);
    physics.destroy(floor, &mut ()).unwrap();
    let before = physics.state_hash();

    let soft = JellyDef::new().lean(Spring::new(f32::NAN, 1.0));
    let views = [ViewId(1); 65];
    let spin = BodyCommand::Impulse { velocity: vec2(5.0, 5.0), spin: f32::INFINITY };
    let errors = [
        physics.create_body(world, &BALL.jelly(soft)).unwrap_err(),
        physics.create_emitter(world, &EmitterDef::new().views(&views)).unwrap_err(),
        physics.create_world(&WorldDef::new()).unwrap_err(),
        physics.apply(ball, spin).unwrap_err(),
        physics.apply(floor, ColliderCommand::UserData(1)).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            "`stiffness` is not a finite number",
            "more than 64 views",
            "no room for another world",
            "`spin` is not a finite number",
            "handle 0x30000001 names no live object",
        ]
    );
    assert_eq!(physics.state_hash(), before);
}

#[test]
fn shapes_materials_and_layers_change_under_the_same_handle() {
    let mut physics = Storage::<1>::new();
    let (_, ball, floor) = ball_on_floor(&mut physics);
    let height_after = |physics: &mut Physics, ticks| {
        run(physics, ticks);
        physics.body(ball).unwrap().position().y
    };
    assert_eq!(height_after(&mut physics, 30), 90.0);

    physics.apply(ball, BodyCommand::Shape(Shape::circle(25.0))).unwrap();
    assert_eq!(height_after(&mut physics, 30), 75.0);

    physics.apply(ball, BodyCommand::Material { restitution: 0.0, friction: 0.0 }).unwrap();
    physics.apply(floor, ColliderCommand::Geometry(floor_at(300.0))).unwrap();
    assert_eq!(height_after(&mut physics, 42), 275.0, "it lands without a bounce");

    physics.apply(floor, ColliderCommand::Filter { layer: 2, mask: 1 }).unwrap();
    assert_eq!(height_after(&mut physics, 30), 275.0);
    physics.apply(ball, BodyCommand::Filter { layer: 1, mask: 1 }).unwrap();
    assert!(height_after(&mut physics, 60) > 600.0);
}

#[test]
fn half_of_a_material_or_a_filter_can_be_changed_by_reading_the_other_half() {
    let mut physics = Storage::<1>::new();
    let (_, ball, floor) = ball_on_floor(&mut physics);
    let body = physics.body(ball).unwrap().clone();
    let collider = physics.collider(floor).unwrap().clone();
    physics
        .apply(ball, BodyCommand::Material { restitution: 0.9, friction: body.friction() })
        .unwrap();
    physics.apply(ball, BodyCommand::Filter { layer: 4, mask: body.mask() }).unwrap();
    let restitution = collider.restitution();
    physics.apply(floor, ColliderCommand::Material { restitution, friction: 0.1 }).unwrap();
    physics.apply(floor, ColliderCommand::Filter { layer: collider.layer(), mask: 6 }).unwrap();

    let ball = physics.body(ball).unwrap();
    let floor = physics.collider(floor).unwrap();
    assert_eq!(
        (ball.restitution(), ball.friction(), ball.layer(), ball.mask()),
        (0.9, 0.4, 4, 0xffff)
    );
    assert_eq!(
        (floor.restitution(), floor.friction(), floor.layer(), floor.mask()),
        (1.0, 0.1, 1, 6)
    );
}

#[test]
fn a_mass_is_as_given_or_the_density_times_the_area() {
    let mut physics = Storage::<4>::new();
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let defs = [BALL.density(2.0), BALL.mass(49.0), BALL.mass(0.0), BALL.mass(1e-9)];
    let bodies = defs.map(|def| physics.create_body(world, &def).unwrap());
    let [dense, given @ ..] = bodies.map(|body| physics.body(body).unwrap().mass());
    assert!((dense - 200.0 * std::f32::consts::PI).abs() < 1e-3, "{dense}");
    assert_eq!(given, [49.0, 0.0, 1e-6]);
}

#[test]
fn a_tick_rate_past_either_end_is_refused_with_the_range() {
    let mut physics = Storage::<1>::new();
    for (last, past) in [(1, 0), (1000, 1001)] {
        physics.set_tick_rate(last).unwrap();
        let refusal = physics.set_tick_rate(past).unwrap_err();
        assert_eq!(refusal.to_string(), "the tick rate must be from 1 to 1000");
        assert_eq!(physics.tick_rate(), last);
    }
}

#[test]
fn a_zone_that_moves_or_stops_watching_reports_it() {
    let mut physics = Storage::<1>::new();
    let (world, ball, _) = ball_on_floor(&mut physics);
    let around = |centre| Geometry::circle(centre, 30.0);
    let zone = physics.create_zone(world, &around(vec2(500.0, 0.0)), &ZoneDef::new()).unwrap();

    physics.apply(zone, ZoneCommand::Geometry(around(vec2(0.0, 90.0)))).unwrap();
    run(&mut physics, 2);
    assert!(matches!(physics.take_event(), Some(Event::Enter { body, .. }) if body == ball));
    physics.apply(zone, ZoneCommand::Mask(2)).unwrap();
    run(&mut physics, 2);
    assert!(matches!(physics.take_event(), Some(Event::Leave { body, .. }) if body == ball));
    assert_eq!(physics.take_event(), None);
}

#[test]
fn picking_follows_a_screen_that_moved() {
    let mut physics = Storage::<1>::new();
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let ball = physics.create_body(world, &BALL.pickable(true)).unwrap();
    assert_eq!(physics.pick(world, Surface::Auxiliary, Vec2::ZERO, 0.0), None);
    physics.apply(world, WorldCommand::Origin(Surface::Auxiliary, vec2(0.0, 90.0))).unwrap();
    assert_eq!(physics.pick(world, Surface::Auxiliary, Vec2::ZERO, 0.0), Some(ball));
}

#[test]
fn bodies_are_listed_by_world_in_slot_order_with_their_user_data() {
    let mut physics = Storage::<8, 0, 0, 0, 2>::new();
    let worlds = [(); 2].map(|()| physics.create_world(&WorldDef::new()).unwrap());
    let bodies: Vec<_> = (0..6)
        .map(|nth| physics.create_body(worlds[nth % 2], &BALL.user_data(nth as u64)).unwrap())
        .collect();
    physics.destroy(bodies[1], &mut ()).unwrap();
    physics.create_body(worlds[0], &BALL.user_data(9)).unwrap();

    let listed =
        |world| physics.bodies(world).map(|(_, body)| body.user_data()).collect::<Vec<_>>();
    assert_eq!(worlds.map(listed), [vec![0, 9, 2, 4], vec![3, 5]]);
}

#[test]
fn a_box_that_jitters_on_a_floor_is_at_rest_and_one_that_drifts_is_not() {
    let mut physics = Storage::<2>::new();
    let world = physics.create_world(&WorldDef::new().gravity(vec2(0.0, 2000.0))).unwrap();
    physics.create_collider(world, &floor_at(100.0), &ColliderDef::new()).unwrap();
    let block = BALL.shape(Shape::rounded_box(20.0, 20.0, 4.0)).position(Vec2::ZERO);
    physics.create_body(world, &block.angle(5.0)).unwrap();
    run(&mut physics, 240);
    assert!(physics.world(world).unwrap().is_at_rest());

    let drifter = BodyDef::new().mass(1.0).gravity_scale(0.0).linear_damping(0.0);
    physics.create_body(world, &drifter.velocity(vec2(0.6, 0.0))).unwrap();
    for _ in 0..240 {
        run(&mut physics, 1);
        assert!(!physics.world(world).unwrap().is_at_rest());
    }
}

#[test]
fn a_world_rests_only_once_its_jelly_is_still() {
    let mut physics = Storage::<1>::new();
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let def = BodyDef::new()
        .anchor(AnchorDef::point(Vec2::ZERO).spring(Spring::new(190.0, 13.0)))
        .jelly(JellyDef::new().squash(Spring::new(540.0, 12.0)));
    let letter = physics.create_body(world, &def).unwrap();
    let at_rest = |physics: &Physics| physics.world(world).unwrap().is_at_rest();
    run(&mut physics, 20);
    assert!(at_rest(&physics));

    physics.apply(letter, BodyCommand::Kick(Kick::new().squash(5.0))).unwrap();
    let mut ticks = 0;
    while !at_rest(&physics) {
        run(&mut physics, 1);
        ticks += 1;
    }
    // The wobble dies away as e^(−6t).
    assert!((60..120).contains(&ticks), "{ticks}");
    assert!((physics.body(letter).unwrap().pose().scale.y - 1.0).abs() < 1e-3);
}

#[test]
fn drawing_between_ticks_blends_the_last_two_poses_but_not_across_a_teleport() {
    let mut physics = Storage::<1>::new();
    let world = physics.create_world(&WorldDef::new().gravity(Vec2::ZERO)).unwrap();
    let ball = BALL.velocity(vec2(60.0, 0.0)).linear_damping(0.0);
    let ball = physics.create_body(world, &ball).unwrap();
    let halfway = |physics: &Physics| {
        let body = physics.body(ball).unwrap();
        body.previous_pose().lerp(&body.pose(), 0.5).translation.x
    };
    run(&mut physics, 3);
    assert!((halfway(&physics) - 2.5).abs() < 1e-4);

    physics.apply(ball, BodyCommand::Teleport { position: vec2(500.0, 0.0), angle: None }).unwrap();
    run(&mut physics, 1);
    assert_eq!(halfway(&physics), 500.0);
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused_whole() {
    let mut physics = Storage::<2>::new();
    let mut small = Storage::<1>::new();
    let (world, ..) = ball_on_floor(&mut physics);
    physics.create_body(world, &BALL).unwrap();
    let before = small.state_hash();
    assert_eq!(small.copy_from(&physics), Err(Error::Full(Kind::Body)));
    assert_eq!(small.state_hash(), before);
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    let mut physics = Storage::<2>::new();
    let (world, ball, _) = ball_on_floor(&mut physics);
    physics.destroy(ball, &mut ()).unwrap();
    let disc = BALL.velocity(vec2(300.0, 0.0)).linear_damping(0.0).angular_damping(0.0);
    let disc = physics.create_body(world, &disc).unwrap();
    run(&mut physics, 120);
    assert!((physics.body(disc).unwrap().velocity().x - 200.0).abs() < 0.01);
}

#[test]
fn a_large_engine_in_a_static_runs_on_a_small_stack() {
    static PHYSICS: std::sync::Mutex<Storage<4096, 64>> = std::sync::Mutex::new(Storage::new());
    let thread = std::thread::Builder::new().stack_size(32 * 1024).spawn(|| {
        let mut physics = PHYSICS.lock().unwrap();
        let (world, ball, _) = ball_on_floor(&mut physics);
        physics.create_emitter(world, &EmitterDef::new()).unwrap();
        run(&mut physics, 10);
        physics.body(ball).unwrap().position()
    });
    assert_eq!(thread.unwrap().join().unwrap(), vec2(0.0, 90.0));
}
