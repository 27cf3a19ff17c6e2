use crate::assert_within;
use crate::runner::assert_near;
use wobble_core::{
    BodyCommand, BodyDef, ColliderCommand, ColliderDef, ColliderId, Error, Event, Geometry,
    JointCommand, JointDef, Obstacle, Part, Physics, Shape, SolidStorage, Solver, Spring, Vec2,
    WorldDef, WorldId, vec2,
};

const DISC: BodyDef<'_> =
    BodyDef::new().shape(Shape::circle(10.0)).mass(2.0).linear_damping(0.0).angular_damping(0.0);
const FLOOR: Geometry<'_> = Geometry::rounded_box(vec2(0.0, 20.0), vec2(900.0, 10.0), 0.0);

type Engine = SolidStorage<8, 32, 4, 4>;

/// A disc at the origin rests on its floor.
fn room(physics: &mut Physics, solver: Solver, floor: &ColliderDef) -> (WorldId, ColliderId) {
    let def = WorldDef::new().solver(solver).gravity(vec2(0.0, 1000.0));
    let world = physics.create_world(&def).unwrap();
    (world, physics.create_collider(world, &FLOOR, floor).unwrap())
}

fn tick(physics: &mut Physics, count: u32) {
    (0..count).for_each(|_| physics.tick(&mut ()));
}

#[test]
fn a_slider_and_a_wheel_report_their_translation() {
    let mut physics = Engine::new();
    let (world, _) = room(&mut physics, Solver::Solid, &ColliderDef::new());
    let points = [0.0, 100.0, 200.0].map(|x| vec2(x, -100.0));
    let defs = [
        JointDef::slider(points[0], vec2(0.0, -5.0)).limits([30.0, -20.0]),
        JointDef::wheel(points[1], vec2(0.0, 1.0), Spring::new(100.0, 20.0)),
        JointDef::pin(points[2]),
    ];
    let joints = defs.map(|def| {
        let body = physics.create_body(world, &DISC.position(def.point_a)).unwrap();
        physics.create_joint(body, None, &def).unwrap()
    });
    tick(&mut physics, 120);
    assert_near(joints.map(|it| physics.joint_translation(it).unwrap()), [-20.0, 10.0, 0.0], 0.05);
    physics.apply(joints[0], JointCommand::Motor { speed: 90.0, torque: 1e4 }).unwrap();
    physics.apply(joints[1], JointCommand::Spring(Spring::new(200.0, 30.0))).unwrap();
    tick(&mut physics, 120);
    assert_near(joints.map(|it| physics.joint_translation(it).unwrap()), [30.0, 5.0, 0.0], 0.05);
    physics.destroy(joints[0], &mut ()).unwrap();
    assert!(matches!(physics.joint_translation(joints[0]), Err(Error::Stale(_))));
}

#[test]
fn a_one_way_belt_catches_a_disc_and_carries_it_until_its_layers_change() {
    let mut physics = Engine::new();
    let belt = ColliderDef::new().one_way(true).surface_speed(30.0);
    let (world, floor) = room(&mut physics, Solver::Solid, &belt);
    let def = DISC.position(vec2(0.0, 60.0)).velocity(vec2(0.0, -400.0)).restitution(0.0);
    let disc =
        physics.create_body(world, &def.contact_events(true).rolling_resistance(0.2)).unwrap();
    tick(&mut physics, 90);
    assert_within(physics.body(disc).unwrap().velocity().x, 30.0, 0.01);
    physics.apply(floor, ColliderCommand::SurfaceSpeed(-40.0)).unwrap();
    tick(&mut physics, 90);
    assert_within(physics.body(disc).unwrap().velocity().x, -40.0, 0.01);

    physics.apply(disc, BodyCommand::Filter { layer: 0, mask: 0 }).unwrap();
    tick(&mut physics, 1);
    let events: Vec<_> = std::iter::from_fn(|| physics.take_event()).collect();
    let [Event::ContactBegin { body, other, normal, .. }, Event::ContactEnd { other: left, .. }] =
        events[..]
    else {
        panic!("{events:?}");
    };
    assert_eq!((body, normal), (disc, vec2(0.0, -1.0)));
    assert_eq!([other, left], [Obstacle::Collider(floor); 2]);
}

#[test]
fn a_snapshot_keeps_a_force_that_has_yet_to_act() {
    let mut physics = Engine::new();
    let mut copy = Engine::new();
    let (world, _) = room(&mut physics, Solver::Solid, &ColliderDef::new());
    let disc = physics.create_body(world, &DISC.position(vec2(0.0, -99.0))).unwrap();
    let before = physics.state_hash();
    physics.apply(disc, BodyCommand::Force { force: vec2(1200.0, 0.0), point: None }).unwrap();
    physics.apply(disc, BodyCommand::Torque(6000.0)).unwrap();
    assert_ne!(physics.state_hash(), before);
    copy.copy_from(&physics).unwrap();
    tick(&mut copy, 2);
    let body = copy.body(disc).unwrap();
    assert_near([body.velocity().x, body.spin().to_radians()], [10.0, 1.0], 1e-3);
}

#[test]
fn a_part_can_be_cast_and_tested_for_overlap_with_either_solver() {
    for solver in [Solver::Solid, Solver::Contract] {
        let mut physics = Engine::new();
        let (world, floor) = room(&mut physics, solver, &ColliderDef::new().layer(1));
        let disc = physics.create_body(world, &DISC.position(vec2(50.0, 0.0)).layer(2)).unwrap();
        let capsule = Part::capsule(vec2(30.0, -52.0), vec2(70.0, -52.0), 2.0);
        for (mask, target, y) in
            [(3, Obstacle::Body(disc), -10.0), (1, Obstacle::Collider(floor), 10.0)]
        {
            let hit = physics.cast_shape(world, &capsule, vec2(0.0, 100.0), mask).unwrap();
            assert_eq!(hit.target, target);
            assert_near([hit.point.y, hit.normal.y, hit.share * 100.0], [y, -1.0, y + 50.0], 0.01);
        }
        let square = Part::rounded_box(vec2(50.0, 10.0), vec2(2.0, 2.0), 0.0);
        let overlaps = |mask| physics.overlaps(world, &square, mask).collect::<Vec<_>>();
        assert_eq!(overlaps(3), [Obstacle::Collider(floor), Obstacle::Body(disc)]);
        assert_eq!(overlaps(2), [Obstacle::Body(disc)]);

        let nan = vec2(f32::NAN, 0.0);
        assert_eq!(physics.cast_shape(world, &capsule, nan, 3), None);
        assert_eq!(physics.overlaps(world, &Part::circle(nan, 99.0), 3).count(), 0);
    }
}

#[test]
fn bad_numbers_are_refused_by_name_and_change_nothing() {
    let mut physics = Engine::new();
    let (world, floor) = room(&mut physics, Solver::Solid, &ColliderDef::new());
    let disc = physics.create_body(world, &DISC).unwrap();
    let before = physics.state_hash();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let vector = vec2(1.0, bad);
        let slider = JointDef::slider(Vec2::ZERO, Vec2::UP);
        let belt = ColliderDef::new().surface_speed(bad);
        for (error, name) in [
            (physics.create_joint(disc, None, &slider.axis(vector)).err(), "axis"),
            (physics.create_joint(disc, None, &slider.limits([0.0, bad])).err(), "limits"),
            (physics.create_body(world, &DISC.rolling_resistance(bad)).err(), "rolling_resistance"),
            (physics.create_collider(world, &FLOOR, &belt).err(), "surface_speed"),
            (physics.apply(floor, ColliderCommand::SurfaceSpeed(bad)).err(), "surface_speed"),
            (physics.apply(disc, BodyCommand::Force { force: vector, point: None }).err(), "force"),
            (
                physics
                    .apply(disc, BodyCommand::Force { force: Vec2::UP, point: Some(vector) })
                    .err(),
                "point",
            ),
            (physics.apply(disc, BodyCommand::Torque(bad)).err(), "torque"),
        ] {
            assert_eq!(error, Some(Error::NotFinite(name)));
        }
    }
    let error = physics.create_joint(disc, None, &JointDef::slider(Vec2::ZERO, Vec2::ZERO));
    assert_eq!(error.unwrap_err().to_string(), "the direction of the axis is missing");
    assert_eq!(physics.state_hash(), before);
}

#[test]
fn a_contract_world_names_the_option_that_it_refuses() {
    let mut physics = Engine::new();
    let (world, floor) = room(&mut physics, Solver::Contract, &ColliderDef::new());
    let disc = physics.create_body(world, &DISC).unwrap();
    let plain = ColliderDef::new();
    for (error, what) in [
        (physics.create_body(world, &DISC.kinematic(true)).err(), "a kinematic body"),
        (
            physics.create_body(world, &DISC.contact_events(true)).err(),
            "a body with contact events",
        ),
        (physics.create_body(world, &DISC.rolling_resistance(0.1)).err(), "rolling resistance"),
        (physics.create_collider(world, &FLOOR, &plain.one_way(true)).err(), "a one-way collider"),
        (
            physics.create_collider(world, &FLOOR, &plain.surface_speed(1.0)).err(),
            "a surface speed",
        ),
        (physics.apply(floor, ColliderCommand::SurfaceSpeed(1.0)).err(), "a surface speed"),
        (physics.apply(disc, BodyCommand::Torque(1.0)).err(), "a force"),
    ] {
        assert_eq!(error, Some(Error::NeedsSolid(what)));
    }
}
