//! The typed API and the wire: what they do, and what they refuse.

use crate::rig::{BODY, Rig, assert_near, mean, rectangle, slab};
use std::f32::consts::TAU;
use wobble_contracts::wire::Query;
use wobble_core::math::sin_cos;
use wobble_core::{
    BodyCommand, Error, Flow, Geometry, Shape, SoftDef, SoftStorage, Solver, Surface, Vec2, ViewId,
    WaterDef, WorldDef, ZoneDef, ops, vec2,
};
use wobble_op_script::Script;

const WET: WorldDef = WorldDef::new().solver(Solver::Solid).water(WaterDef::new());

#[test]
fn any_simple_outline_gets_a_mesh_of_its_area_that_comes_to_rest() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..200 {
        // Corners in order of their angle cannot cross.
        let count = random.u8(3..=64);
        let size = 15.0 + 400.0 * random.f32() * random.f32();
        let [lobes, phase, depth] = [f32::from(random.u8(1..7)), random.f32(), 0.6 * random.f32()];
        let turn = if random.bool() { TAU } else { -TAU };
        let outline: Vec<_> = (0..count)
            .map(|place| {
                let angle = turn * (f32::from(place) + 0.4 * random.f32()) / f32::from(count);
                let radius = size * (1.0 + depth * sin_cos(lobes * angle + TAU * phase).0);
                let (sine, cosine) = sin_cos(angle);
                vec2(cosine, 0.7 * sine) * radius
            })
            .collect();
        let next = outline.iter().cycle().skip(1);
        let area = outline.iter().zip(next).map(|(a, &b)| a.cross(b) / 2.0).sum::<f32>().abs();

        let mut rig = Rig::with_floor(0.0);
        let jelly = rig.add_jelly(vec2(0.0, -1.2 * size), &outline, 0.04);
        assert!((rig.mesh(jelly).rest_area() / area - 1.0).abs() < 0.06, "case {case}");
        if case % 8 == 0 {
            rig.settle(60);
        }
    }
}

#[test]
fn a_bad_soft_body_is_refused_with_the_reason_and_changes_nothing() {
    let mut physics = SoftStorage::<4, 16, 1, 0>::new();
    let world = physics.create_world(&WET).unwrap();
    let before = physics.state_hash();
    let bow = [vec2(0.0, 0.0), vec2(90.0, 60.0), vec2(90.0, 0.0), vec2(0.0, 20.0)];
    let line = [Vec2::ZERO, vec2(10.0, 0.0), vec2(20.0, 0.0)];
    let nan = [Vec2::ZERO, vec2(10.0, 0.0), vec2(f32::NAN, 9.0)];
    let mut refusal = |outline: &[Vec2]| {
        physics.create_body(world, &BODY.soft(SoftDef::new().outline(outline))).unwrap_err()
    };
    assert_eq!([&bow[..], &line, &line[..1]].map(&mut refusal), [Error::NotSimple; 3]);
    assert_eq!(refusal(&nan), Error::NotFinite("points"));
    assert_eq!(refusal(&[Vec2::ZERO; 65]), Error::over_limit("points", 64));
    assert_eq!(refusal(&[]), Error::Missing("a soft body's outline"));
    assert_eq!(physics.state_hash(), before);

    let ball = BODY.shape(Shape::circle(20.0)).soft(SoftDef::new());
    let first = physics.create_body(world, &ball).unwrap();
    assert_eq!(physics.create_body(world, &ball), Err(Error::over_limit("soft bodies", 1)));
    physics.destroy(first, &mut ()).unwrap();
    physics.create_body(world, &ball).unwrap();
}

#[test]
fn rays_and_picks_meet_the_deformed_shape_until_a_teleport_restores_it() {
    let mut rig = Rig::with_floor(0.0);
    let outline = rectangle(80.0, 80.0);
    let def = BODY.pickable(true).soft(SoftDef::new().outline(&outline).softness(0.25));
    let jelly = rig.add(vec2(0.0, -40.5), &def);
    rig.settle(30);
    let ray = |rig: &Rig| rig.physics.cast_ray(rig.world, vec2(1.0, -200.0), Vec2::ZERO, u32::MAX);
    let pick = |rig: &Rig, at| rig.physics.pick(rig.world, Surface::Primary, at, 0.0);
    let top = ray(&rig).unwrap().point;
    assert!(top.y > -72.0, "{top:?}");
    assert_eq!([-1.0, 1.0].map(|it| pick(&rig, top + vec2(0.0, it))), [None, Some(jelly)]);

    let teleport = BodyCommand::Teleport { position: vec2(0.0, -100.0), angle: Some(0.0) };
    rig.physics.apply(jelly, teleport).unwrap();
    assert_near(ray(&rig).unwrap().point.y, -140.0, 0.01, "top");
}

#[test]
fn water_and_jelly_need_a_solid_world() {
    let mut physics = SoftStorage::<4, 16, 1, 8>::new();
    let error = physics.create_world(&WET.solver(Solver::Contract)).unwrap_err();
    assert_eq!(error.to_string(), "water needs the solid solver");
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let ball = BODY.shape(Shape::circle(20.0)).soft(SoftDef::new());
    let error = physics.create_body(world, &ball).unwrap_err();
    assert_eq!(error.to_string(), "a soft body needs the solid solver");
    let error = physics.add_drop(world, Vec2::ZERO, Vec2::ZERO).unwrap_err();
    assert_eq!(error.to_string(), "the world's water is missing");
}

#[test]
fn a_fill_leaves_out_what_is_taken_and_is_refused_whole_if_it_does_not_fit() {
    let mut physics = SoftStorage::<4, 16, 0, 100>::new();
    let world = physics.create_world(&WET).unwrap();
    let square = |half: f32| Geometry::rounded_box(Vec2::ZERO, vec2(half, half), 0.0);
    physics.create_body(world, &BODY.shape(Shape::rounded_box(16.0, 16.0, 0.0))).unwrap();
    assert_eq!(physics.fill(world, &square(48.0)), Err(Error::over_limit("drops", 100)));
    assert_eq!(physics.drops(world).len(), 0);
    assert_eq!(physics.fill(world, &square(32.0)), Ok(8 * 8 - 4 * 4));
    assert_eq!(physics.fill(world, &square(40.0)), Ok(10 * 10 - 8 * 8));
    assert_eq!(physics.count_drops(world, &square(24.0)), Ok(6 * 6 - 4 * 4));
    assert_eq!(physics.drain(world, &square(24.0)), Ok(6 * 6 - 4 * 4));
    assert_eq!(physics.drops(world).len(), 10 * 10 - 6 * 6);
    assert!(physics.fill(world, &square(1e6)).is_err());
}

#[test]
fn a_source_keeps_its_rate_and_a_drain_takes_it_all() {
    let mut rig = Rig::wet(0.0, 8.0);
    let mut port = |y: f32, half_size: Vec2, flow: Flow| {
        let area = Geometry::rounded_box(vec2(0.0, y), half_size, 0.0);
        rig.physics.create_zone(rig.world, &area, &ZoneDef::new().flow(flow)).unwrap()
    };
    let tap = port(0.0, vec2(12.0, 4.0), Flow::Source { rate: 45.0, velocity: vec2(0.0, 150.0) });
    let drain = port(100.0, vec2(60.0, 20.0), Flow::Drain);
    rig.run(240);
    let [poured, drained] = [tap, drain].map(|it| rig.physics.zone(it).unwrap().drops_passed());
    assert_eq!(poured, 4 * 45);
    assert_eq!((poured - drained) as usize, rig.drops().count());
    assert!(rig.drops().all(|it| it.y < 80.0));
}

#[test]
fn drops_at_one_point_burst_inside_a_closed_box_and_settle() {
    let mut rig = Rig::wet(0.0, 8.0);
    let corners = rectangle(160.0, 400.0);
    rig.wall(&[&corners[..], &corners[..1]].concat());
    (0..200).for_each(|_| rig.physics.add_drop(rig.world, Vec2::ZERO, Vec2::ZERO).unwrap());
    rig.settle(30);
    assert_near(mean(rig.drops().map(|it| it.y)), 160.0, 1.5, "centre");
}

#[test]
fn the_wire_gives_the_same_bits_as_the_typed_api() {
    let mut script = Script::new();
    let printed = script.run(
        "world w solver=solid dropSize=8 gravityY=980
        collider floor world=w shape=box x=0 y=50 halfWidth=200 halfHeight=10
        body jelly world=w y=-20 softness=0.1 linearDamping=0 angularDamping=0 pointX=-20 pointY=-10 pointX=20 pointY=-10 pointX=20 pointY=10 pointX=-20 pointY=10
        zone pool world=w shape=box x=0 y=24 halfWidth=40 halfHeight=16
        do pool fill
        do w addDrop 0 -80 10 0
        tick 40
        print w drops
        print jelly area",
    );
    let wire = &script.engine().physics;
    let (wire_world, _) = wire.worlds().next().unwrap();

    let mut physics = SoftStorage::<4, 16, 1, 64>::new();
    let world = physics.create_world(&WET).unwrap();
    let floor = Geometry::rounded_box(vec2(0.0, 50.0), vec2(200.0, 10.0), 0.0);
    physics.create_collider(world, &floor, &wobble_core::ColliderDef::new()).unwrap();
    let outline = rectangle(40.0, 20.0);
    let jelly =
        BODY.position(vec2(0.0, -20.0)).soft(SoftDef::new().outline(&outline).softness(0.1));
    let jelly = physics.create_body(world, &jelly).unwrap();
    physics.fill(world, &Geometry::rounded_box(vec2(0.0, 24.0), vec2(40.0, 16.0), 0.0)).unwrap();
    physics.add_drop(world, vec2(0.0, -80.0), vec2(10.0, 0.0)).unwrap();
    (0..40).for_each(|_| physics.tick(&mut ()));

    assert_eq!(physics.drops(world), wire.drops(wire_world));
    let area = physics.soft_body(jelly).unwrap().area();
    assert_eq!(printed.unwrap(), format!("w drops=41\njelly area={area}\n"));
}

#[test]
fn water_that_is_gone_makes_no_splash() {
    let mut rig = Rig::with_floor(0.0);
    rig.physics.add_drop(rig.world, vec2(0.0, -6.0), vec2(0.0, 600.0)).unwrap();
    let splash = |rig: &Rig| rig.physics.world(rig.world).unwrap().water().unwrap().splash();
    rig.run(1);
    assert!(splash(&rig) > 0.0);
    rig.physics.retain_drops(rig.world, |_| false).unwrap();
    rig.run(1);
    assert_eq!(splash(&rig), 0.0);
}

#[test]
fn a_source_is_plugged_by_a_rigid_or_a_soft_body() {
    for plug in [slab(40.0, 40.0), slab(40.0, 40.0).soft(SoftDef::new())] {
        let mut rig = Rig::in_space();
        let plug = rig.add(Vec2::ZERO, &plug);
        let tap = ZoneDef::new().flow(Flow::Source { rate: 15.0, velocity: vec2(0.0, 150.0) });
        rig.physics.create_zone(rig.world, &Geometry::circle(Vec2::ZERO, 4.0), &tap).unwrap();
        rig.run(60);
        assert_eq!(rig.drops().count(), 0);
        rig.physics.destroy(plug, &mut ()).unwrap();
        rig.run(60);
        assert_eq!(rig.drops().count(), 15);
    }
}

#[test]
fn an_area_that_has_no_layout_is_refused() {
    let Rig { mut physics, world, .. } = Rig::in_space();
    let area = Geometry::view(ViewId(1), 0.0, 0.0);
    let answers = [
        physics.fill(world, &area),
        physics.drain(world, &area),
        physics.count_drops(world, &area),
    ];
    assert_eq!(answers, [Err(Error::Missing("the area's layout")); 3]);
}

#[test]
fn a_shape_that_cannot_be_soft_is_refused() {
    for shape in [
        "shape=box halfWidth=20 halfHeight=20 part=circle radius=10 partX=60",
        "shape=capsule radius=5 pointX=0 pointY=0 pointX=30 pointY=0",
        "shape=polygon radius=5 pointX=0 pointY=0 pointX=30 pointY=0 pointX=0 pointY=30",
        "shape=view view=box",
    ] {
        let lines = format!("node box 0 0 0 9 9\nworld w solver=solid\nbody b world=w {shape}");
        assert_eq!(Script::new().run(&lines).unwrap(), "");
        assert_eq!(Script::new().run(&(lines + " softness=0.1")).unwrap(), "b refused\n");
    }
}

#[test]
fn a_soft_body_is_cast_and_blown_away_by_its_shape() {
    let mut script = Script::new();
    let scene = "world w solver=solid gravityY=0
        collider wall world=w shape=box x=400 halfWidth=10 halfHeight=200
        body b world=w shape=box halfWidth=100 halfHeight=20 softness=0.04
        overlaps b 300 0 0
        overlaps b 300 0 90";
    assert_eq!(script.run(scene).unwrap(), "overlaps 1\noverlap wall\noverlaps 0\n");
    let physics = &script.engine().physics;
    let (body, _) = physics.bodies(physics.worlds().next().unwrap().0).next().unwrap();
    let path = [0.0, 0.0, 400.0, 0.0];
    let fraction = ops::query(physics, Query::CastFraction.number(), body.into(), path);
    assert_near(fraction as f32, 290.0 / 400.0, 1e-3, "cast");

    // Its end is a tenth of the way out.
    let printed = script.run("do w explode -110 0 100 600\nprint b vx").unwrap();
    let speed = printed.trim().strip_prefix("b vx=").unwrap().parse().unwrap();
    assert_near(speed, 540.0, 0.1, "explosion");
}
