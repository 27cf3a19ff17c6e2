use crate::rig::{BODY, G, Rig, assert_near, largest, mean, rectangle, rotated, slab};
use wobble_core::math::sin_cos;
use wobble_core::{
    BodyCommand, BodyDef, ColliderCommand, ColliderDef, Droplet, Geometry, Grab, Part, Shape,
    SoftDef, Surface, Vec2, WaterDef, vec2,
};

/// The size of a drop in px, and the angle of gravity in degrees.
const SIZES: [(f32, f32); 3] = [(4.0, 0.0), (8.0, 37.0), (16.0, 200.0)];

/// The depth of the water between two values of x. It is twice the height of the drops' centre.
fn depth(rig: &Rig, range: impl Fn(f32) -> bool) -> f32 {
    2.0 * mean(rig.drops().filter(|it| range(it.x)).map(|it| -it.y))
}

#[test]
fn still_water_keeps_its_volume_and_sleeps() {
    for (size, degrees) in SIZES {
        let mut rig = Rig::wet(degrees, size);
        rig.tank(20.0 * size, 20.0 * size);
        rig.add_water(Vec2::ZERO, 20, 12);
        rig.settle(15);
        assert_near(depth(&rig, |_| true) / (12.0 * size), 1.0, 0.03, size);
    }
}

#[test]
fn water_that_is_too_deep_for_its_drops_is_compressed_and_stays_in_its_tank() {
    for (size, interval, rows, gravity) in [(8.0, 2, 45, G), (2.0, 1, 60, G), (8.0, 2, 20, 4.0 * G)]
    {
        let mut rig = Rig::new(0.0, WaterDef::new().drop_size(size).pressure_interval(interval));
        let height = f32::from(rows) * size;
        rig.set_gravity(vec2(0.0, gravity));
        rig.tank(5.0 * size, 1.5 * height);
        rig.add_water(Vec2::ZERO, 5, rows);
        rig.run(300);
        let sound_speed = 1.25 * size * 360.0 / interval as f32;
        let loss = gravity * height / (2.0 * sound_speed * sound_speed);
        assert_near(depth(&rig, |_| true) / height, 1.0 - loss, 0.05, (size, rows));
    }
}

#[test]
fn joined_vessels_come_level() {
    for (size, degrees) in SIZES {
        let mut rig = Rig::wet(degrees, size);
        rig.tank(20.0 * size, 30.0 * size);
        rig.wall(&[vec2(12.0, -30.0) * size, vec2(12.0, -4.0) * size]);
        rig.add_water(Vec2::ZERO, 12, 20);
        rig.settle(25);
        let [left, right] = [true, false].map(|side| depth(&rig, |x| (x < 12.0 * size) == side));
        assert_near((left - right) / size, 0.0, 1.0, size);
    }
}

/// Drops a body of 10 by 5 drops into a tank 24 wide and 12 deep. Returns the depth that it
/// reaches below the surface, and its height above the floor, as fractions of its own height.
fn float(size: f32, degrees: f32, def: &BodyDef<'_>) -> [f32; 2] {
    let mut rig = Rig::wet(degrees, size);
    rig.tank(24.0 * size, 30.0 * size);
    rig.add_water(Vec2::ZERO, 24, 12);
    rig.run(60);
    let empty_level = depth(&rig, |_| true);
    let body = rig.add(vec2(12.0, -15.0) * size, def);
    rig.run(300);
    let heights = (0..60).map(|_| {
        rig.run(1);
        -rig.centre(body).y
    });
    let bottom = mean(heights) - 2.5 * size;
    // What it displaces raises the surface.
    let draught = (empty_level - bottom) / (1.0 - 10.0 / 24.0);
    [draught, bottom].map(|it| it / (5.0 * size))
}

#[test]
fn a_box_of_half_the_density_floats_half_under() {
    for (size, degrees) in SIZES {
        let [draught, _] = float(size, degrees, &slab(10.0 * size, 5.0 * size).density(0.5));
        assert_near(draught, 0.5, 0.05, size);
    }
}

#[test]
fn a_box_of_twice_the_density_sinks() {
    for (size, degrees) in SIZES {
        let [_, bottom] = float(size, degrees, &slab(10.0 * size, 5.0 * size).density(2.0));
        // At most one layer of drops is left under it.
        assert_near(5.0 * bottom, 0.0, 1.0, size);
    }
}

#[test]
fn a_body_of_only_a_few_drops_sinks_most_of_the_way() {
    let ball = |width: f32| BODY.shape(Shape::circle(width / 2.0));
    for (case, def) in [
        ball(18.0).density(2.0),
        ball(32.0).density(1.3),
        slab(10.0, 10.0).density(2.0),
        slab(18.0, 18.0).density(2.0),
        slab(32.0, 32.0).density(2.0),
    ]
    .iter()
    .enumerate()
    {
        let mut rig = Rig::wet(0.0, 8.0);
        rig.tank(112.0, 300.0);
        rig.add_water(Vec2::ZERO, 14, 12);
        rig.run(90);
        let body = rig.add(vec2(53.0, -120.0), def);
        rig.run(480);
        assert_near(-rig.centre(body).y, 0.0, 96.0 / 2.0, case);
    }
}

#[test]
fn jelly_floats_and_sinks_too() {
    let outline = rectangle(80.0, 40.0);
    let jelly = BODY.soft(SoftDef::new().outline(&outline).softness(0.02));
    assert_near(float(8.0, 0.0, &jelly.density(0.5))[0], 0.5, 0.05, "light");
    assert_near(float(8.0, 0.0, &jelly.density(2.0))[1], 0.0, 0.4, "heavy");
}

#[test]
fn a_hull_that_is_denser_than_water_floats_while_it_is_dry() {
    let parts = [
        Part::rounded_box(vec2(0.0, 20.0), vec2(50.0, 3.0), 0.0),
        Part::rounded_box(vec2(-47.0, -5.0), vec2(3.0, 22.0), 0.0),
        Part::rounded_box(vec2(47.0, -5.0), vec2(3.0, 22.0), 0.0),
    ];
    let mut rig = Rig::wet(0.0, 8.0);
    rig.tank(192.0, 240.0);
    rig.add_water(Vec2::ZERO, 24, 10);
    let boat = rig.add(vec2(96.0, -106.0), &BODY.parts(&parts).density(2.0));
    rig.run(360);
    let draught = rig.body(boat).mass() / 100.0;
    let surface = 80.0 + draught * 100.0 / 192.0;
    assert_near(-rig.body(boat).position().y - 23.0, surface - draught, 4.0, "keel");
}

#[test]
fn a_collapsing_column_follows_martin_and_moyce() {
    // From Phil. Trans. R. Soc. A 244 (1952), for a column of width a and height 2a: the time
    // t √(2g/a), and the front's distance from the back wall over a.
    const FRONT: [(f32, f32); 15] = [
        (0.41, 1.11),
        (0.84, 1.22),
        (1.19, 1.44),
        (1.43, 1.67),
        (1.63, 1.89),
        (1.83, 2.11),
        (1.98, 2.33),
        (2.20, 2.56),
        (2.32, 2.78),
        (2.51, 3.00),
        (2.65, 3.22),
        (2.83, 3.44),
        (2.98, 3.67),
        (3.11, 3.89),
        (3.33, 4.11),
    ];
    for (size, degrees) in SIZES {
        let width = 12.0 * size;
        let mut rig = Rig::wet(degrees, size);
        rig.tank(8.0 * width, 3.0 * width);
        rig.add_water(Vec2::ZERO, 12, 24);
        let fronts: Vec<_> = (0..80)
            .map(|_| {
                let front = (largest(rig.drops().map(|it| it.x)) + size / 2.0) / width;
                rig.run(1);
                front
            })
            .collect();
        for (time, measured) in FRONT {
            let tick = 60.0 * time / (2.0 * G / width).sqrt();
            let [before, after] = [0, 1].map(|step| fronts[tick as usize + step]);
            let front = before + (after - before) * tick.fract();
            assert_near(front / measured, 1.0, 0.15, (size, time));
        }
    }
}

#[test]
fn a_closed_cup_that_is_shaken_for_a_minute_loses_no_drop() {
    for (size, degrees) in SIZES {
        let mut rig = Rig::wet(degrees, size);
        let corners = rectangle(10.0 * size, 12.0 * size);
        let cup = Geometry::closed_chain(&corners, 0.0);
        let cup = rig.physics.create_collider(rig.world, &cup, &ColliderDef::new().angle(degrees));
        let cup = cup.unwrap();
        rig.add_water(vec2(-5.0, 6.0) * size, 10, 6);
        for tick in 1..=3600_u16 {
            let time = f32::from(tick) / 60.0;
            let position = vec2(sin_cos(19.0 * time).0, sin_cos(27.0 * time).0) * 60.0;
            let angle = degrees + 100.0 * sin_cos(4.0 * time).0;
            rig.physics.apply(cup, ColliderCommand::Move { position, angle: Some(angle) }).unwrap();
            rig.run(1);
            for drop in rig.physics.drops(rig.world) {
                let local = rotated(drop.position() - position, -angle) * (1.0 / size);
                assert!(local.x.abs() < 5.0 && local.y.abs() < 6.0, "{size} px, tick {tick}");
            }
        }
    }
}

#[test]
fn a_thin_can_that_is_thrown_about_by_hand_loses_no_drop() {
    for (size, degrees) in SIZES {
        let mut rig = Rig::wet(degrees, size);
        let corners = rectangle(8.0 * size, 10.0 * size);
        let walls = [0, 1, 2, 3].map(|it| Part::capsule(corners[it], corners[(it + 1) % 4], 1.0));
        let can = rig.add(Vec2::ZERO, &BODY.parts(&walls).mass(20.0 * size * size));
        rig.add_water(vec2(-3.5, 4.5) * size, 7, 5);
        rig.physics.apply(can, BodyCommand::Grab(Grab::new().at(corners[0]))).unwrap();
        for tick in 1..=600_u16 {
            let time = f32::from(tick) / 60.0;
            let to = corners[0] + vec2(sin_cos(9.0 * time).0, sin_cos(13.0 * time).0) * 90.0;
            rig.physics.apply(can, BodyCommand::Drag { to, surface: Surface::Primary }).unwrap();
            rig.run(1);
            let (position, angle) = (rig.body(can).position(), rig.body(can).angle());
            for drop in rig.physics.drops(rig.world) {
                let local = rotated(drop.position() - position, -angle) * (1.0 / size);
                assert!(local.x.abs() < 4.0 && local.y.abs() < 5.0, "{size} px, tick {tick}");
            }
        }
    }
}

#[test]
fn sleeping_water_follows_a_tilt() {
    let mut rig = Rig::wet(0.0, 8.0);
    rig.tank(160.0, 240.0);
    rig.add_water(Vec2::ZERO, 20, 10);
    rig.settle(15);
    rig.set_gravity(vec2(0.4 * G, G));
    rig.settle(20);
    // The centre of a trapezoid of width w and mean depth d moves by slope × w² / 12d.
    let shift = mean(rig.drops().map(|it| it.x)) - 80.0;
    assert_near(shift, 0.4 * 160.0 * 160.0 / (12.0 * 80.0), 1.0, "centre");
}

#[test]
fn a_splash_hands_its_momentum_to_what_it_hits() {
    let outline = rectangle(30.0, 90.0);
    for target in [slab(30.0, 90.0), BODY.soft(SoftDef::new().outline(&outline))] {
        let mut rig = Rig::in_space();
        let target = rig.add(vec2(90.0, -24.0), &target);
        rig.add_water(Vec2::ZERO, 6, 6);
        let throw = |drop: &mut Droplet| {
            drop.set_velocity(vec2(300.0, 0.0));
            true
        };
        rig.physics.retain_drops(rig.world, throw).unwrap();
        rig.run(60);
        let momentum = rig.physics.momentum(rig.world).unwrap().linear;
        assert_near(momentum.x / (48.0 * 48.0 * 300.0), 1.0, 0.005, "momentum");
        assert!(rig.body(target).speed() > 80.0);
    }
}

#[test]
fn water_that_is_updated_less_often_is_softer() {
    let [fine, coarse] = [1, 2].map(|interval| {
        let mut rig = Rig::new(0.0, WaterDef::new().pressure_interval(interval));
        rig.tank(128.0, 240.0);
        rig.add_water(Vec2::ZERO, 16, 16);
        rig.settle(20);
        depth(&rig, |_| true) / 128.0
    });
    assert!(0.94 < coarse && coarse < fine, "{coarse} and {fine}");
}
