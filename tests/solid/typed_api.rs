use wobble_core::{
    BodyCommand, BodyDef, Capacity, ColliderCommand, ColliderDef, Error, Event, Geometry, JointDef,
    Kind, Part, Physics, Shape, SolidStorage, Solver, Storage, Vec2, WorldDef, WorldId, vec2,
};

const SOLID: WorldDef = WorldDef::new().solver(Solver::Solid);
const BALL: BodyDef<'_> = BodyDef::new().shape(Shape::circle(8.0));

/// A row of touching balls on a floor, which takes two contacts for each but the first.
fn row(physics: &mut Physics, balls: u16) -> WorldId {
    let world = physics.create_world(&SOLID).unwrap();
    let floor = Geometry::rounded_box(vec2(0.0, 10.0), vec2(900.0, 10.0), 0.0);
    physics.create_collider(world, &floor, &ColliderDef::new()).unwrap();
    for nth in 0..balls {
        physics.create_body(world, &BALL.position(vec2(16.0 * f32::from(nth), -8.0))).unwrap();
    }
    world
}

#[test]
fn running_out_of_contacts_is_reported_until_there_is_room() {
    let mut physics = SolidStorage::<8, 10>::new();
    let world = row(&mut physics, 8);
    (0..90).for_each(|_| physics.tick(&mut ()));
    assert!(matches!(physics.take_event(), Some(Event::ContactsFull { missed: 5, .. })));
    assert_eq!((physics.take_event(), physics.world(world).unwrap().missed_contacts()), (None, 5));
    assert!(physics.bodies(world).all(|(_, body)| (body.position().y + 8.0).abs() < 0.01));

    for _ in 0..3 {
        let (body, _) = physics.bodies(world).next().unwrap();
        physics.destroy(body, &mut ()).unwrap();
    }
    physics.tick(&mut ());
    assert_eq!(physics.world(world).unwrap().missed_contacts(), 0);
    assert_eq!(physics.contacts(world).count(), 9);
}

/// With no room to spare, contacts cannot be packed into vector lanes.
#[test]
fn contacts_solved_singly_and_in_lanes_give_the_same_bits() {
    let hashes = [9, 900].map(|contacts| {
        let mut physics = Physics::boxed(Capacity::new().contacts(contacts));
        let world = row(&mut physics, 4);
        let lid =
            BodyDef::new().shape(Shape::rounded_box(9.0, 4.0, 0.0)).position(vec2(-30.0, -3.0));
        physics.create_body(world, &lid.velocity(vec2(300.0, 0.0))).unwrap();
        (0..120).for_each(|_| physics.tick(&mut ()));
        assert_eq!(physics.take_event(), None);
        physics.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn what_needs_a_solid_world_is_refused_elsewhere_with_the_reason() {
    let error = Storage::<8>::new().create_world(&SOLID).unwrap_err();
    assert_eq!(error.to_string(), "room for a solid world's contacts is missing");

    let mut physics = SolidStorage::<8, 8, 8, 8>::new();
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let (post, parts) = (Geometry::circle(Vec2::ZERO, 5.0), [Part::circle(Vec2::ZERO, 5.0)]);
    let body = physics.create_body(world, &BALL).unwrap();
    let collider = physics.create_collider(world, &post, &ColliderDef::new()).unwrap();
    let before = physics.state_hash();
    for error in [
        physics.create_joint(body, None, &JointDef::pin(Vec2::ZERO)).unwrap_err(),
        physics.create_body(world, &BodyDef::new().parts(&parts)).unwrap_err(),
        physics.create_collider(world, &post, &ColliderDef::new().angle(9.0)).unwrap_err(),
        physics
            .apply(collider, ColliderCommand::Move { position: Vec2::ZERO, angle: None })
            .unwrap_err(),
    ] {
        assert!(error.to_string().ends_with(" needs the solid solver"), "{error}");
    }
    assert_eq!(physics.state_hash(), before);
}

#[test]
fn bad_parts_are_refused_and_change_nothing() {
    let dart = [vec2(0.0, 0.0), vec2(9.0, 5.0), vec2(0.0, 10.0), vec2(4.0, 5.0)];
    let bow = [vec2(0.0, 0.0), vec2(9.0, 9.0), vec2(9.0, 0.0), vec2(0.0, 9.0)];
    assert_eq!([Part::polygon(&dart, 0.0), Part::polygon(&bow, 0.0)], [Err(Error::NotConvex); 2]);
    assert_eq!(Part::polygon(&[Vec2::ZERO; 9], 0.0), Err(Error::over_limit("points", 8)));
    let padded = [vec2(0.0, 0.0), vec2(0.0, 0.0), vec2(0.0, 5.0), vec2(0.0, 9.0), vec2(9.0, 0.0)];
    assert_eq!(Part::polygon(&padded, 0.0).unwrap().points().len(), 3);

    let mut physics = SolidStorage::<8, 8, 0, 40>::new();
    let world = physics.create_world(&SOLID).unwrap();
    let (dot, nan) = (Part::circle(Vec2::ZERO, 1.0), vec2(f32::NAN, 0.0));
    physics.create_body(world, &BodyDef::new().parts(&[dot; 5])).unwrap();
    let before = physics.state_hash();
    let mut refusal =
        |parts: &[Part]| physics.create_body(world, &BodyDef::new().parts(parts)).unwrap_err();
    for bad in [
        Part::circle(nan, 1.0),
        Part::capsule(Vec2::ZERO, nan, 1.0),
        Part::rounded_box(Vec2::ZERO, nan, 0.0),
        dot.turned(f32::INFINITY),
    ] {
        assert_eq!(refusal(&[dot, bad]), Error::NotFinite("parts"));
    }
    assert_eq!(refusal(&[dot; 33]), Error::over_limit("parts", 32));
    assert_eq!(refusal(&[dot; 36]), Error::over_limit("parts in the engine", 40));
    assert_eq!(physics.state_hash(), before);
}

#[test]
fn a_body_takes_its_parts_and_joints_with_it() {
    let mut physics = SolidStorage::<4, 8, 1, 3>::new();
    let world = physics.create_world(&SOLID).unwrap();
    let parts = [Part::circle(vec2(9.0, 0.0), 4.0), Part::circle(vec2(21.0, 0.0), 4.0)];
    let kept = physics.create_body(world, &BodyDef::new().parts(&parts[..1])).unwrap();
    for _ in 0..5 {
        let body = physics.create_body(world, &BodyDef::new().parts(&parts)).unwrap();
        assert_eq!(physics.body(body).unwrap().centre_of_mass(), vec2(15.0, 0.0));
        let joint = physics.create_joint(body, Some(kept), &JointDef::pin(vec2(1.0, 2.0))).unwrap();
        assert_eq!(physics.joint_ends(joint), Ok([vec2(1.0, 2.0); 2]));
        assert_eq!(
            physics.create_joint(body, None, &JointDef::new()),
            Err(Error::Full(Kind::Joint))
        );
        physics.destroy(body, &mut ()).unwrap();
        assert!(physics.joint(joint).is_err());
    }
    assert!(physics.parts(kept).eq(&parts[..1]));
    physics.apply(kept, BodyCommand::Shape(Shape::circle(3.0))).unwrap();
    assert_eq!(physics.parts(kept).count(), 0);
}

#[test]
fn a_snapshot_keeps_contacts_joints_and_parts_or_is_refused() {
    let capacity = Capacity::new().contacts(64).joints(4).parts(4);
    let (mut physics, mut copy) = (Physics::boxed(capacity), Physics::boxed(capacity.contacts(99)));
    let world = row(&mut physics, 5);
    let parts = [Part::capsule(vec2(0.0, 0.0), vec2(40.0, 0.0), 4.0)];
    let flail = physics
        .create_body(world, &BodyDef::new().parts(&parts).position(vec2(20.0, -40.0)))
        .unwrap();
    physics.create_joint(flail, None, &JointDef::pin(vec2(20.0, -40.0))).unwrap();
    for _ in 0..200 {
        copy.copy_from(&physics).unwrap();
        physics.tick(&mut ());
        copy.tick(&mut ());
        assert_eq!(copy.state_hash(), physics.state_hash());
    }
    for small in [capacity.contacts(2), capacity.joints(0), capacity.parts(0)] {
        assert!(Physics::boxed(small).copy_from(&physics).is_err());
    }
}

#[test]
fn a_change_of_tick_rate_does_not_jolt_a_stack() {
    let mut physics = SolidStorage::<8, 32>::new();
    let world = row(&mut physics, 0);
    let square = BodyDef::new().shape(Shape::rounded_box(8.0, 8.0, 0.0));
    let stack = [0.0, 1.0, 2.0, 3.0, 4.0].map(|nth| {
        physics.create_body(world, &square.position(vec2(0.0, -8.0 - 16.0 * nth))).unwrap()
    });
    (0..120).for_each(|_| physics.tick(&mut ()));
    for rate in [240, 30] {
        physics.set_tick_rate(rate).unwrap();
        physics.apply(stack[0], BodyCommand::Wake).unwrap();
        for _ in 0..60 {
            physics.tick(&mut ());
            let top = physics.body(stack[4]).unwrap();
            assert!(
                top.speed() < 0.1 && (top.position().y + 72.0).abs() < 0.8,
                "{rate} {}",
                top.speed()
            );
        }
    }
}
