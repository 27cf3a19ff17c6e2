use crate::rig::{BODY, G, Rig, assert_near, largest, rectangle, slab};
use wobble_core::{
    BodyCommand, BodyId, ColliderDef, Geometry, JointDef, Shape, SoftBody, SoftDef, Vec2, vec2,
};

/// The side of a body in px, and the angle of gravity in degrees.
const SIZES: [(f32, f32); 3] = [(20.0, 0.0), (60.0, 37.0), (240.0, 200.0)];

fn has_inverted_triangle(mesh: &SoftBody) -> bool {
    mesh.triangles().iter().any(|triangle| {
        let [a, b, c] = triangle.map(|node| mesh.nodes()[usize::from(node)]);
        (b - a).cross(c - a) <= 0.0
    })
}

/// The largest change of a distance between two nodes, over the body's size.
fn distortion(mesh: &SoftBody) -> f32 {
    let nodes = || mesh.nodes().iter().zip(mesh.rest_nodes());
    let changes = nodes().flat_map(|(&a, &rest_a)| {
        nodes().map(move |(&b, &rest_b)| ((a - b).length() - (rest_a - rest_b).length()).abs())
    });
    largest(changes) / mesh.rest_area().sqrt()
}

fn height(rig: &Rig, id: BodyId) -> f32 {
    largest(rig.outline(id).map(|it| it.y)) + largest(rig.outline(id).map(|it| -it.y))
}

fn letter_u(size: f32) -> [Vec2; 8] {
    let points = [(-3, -3), (-1, -3), (-1, 1), (1, 1), (1, -3), (3, -3), (3, 3), (-3, 3)];
    points.map(|(x, y)| vec2(x as f32, y as f32) * (size / 6.0))
}

#[test]
fn under_ten_times_its_weight_it_keeps_its_area_and_then_regains_its_shape() {
    for (size, degrees) in SIZES {
        for (shape, softness) in [
            (Shape::rounded_box(size / 2.0, size / 2.0, 0.0), 0.04),
            (Shape::rounded_box(size / 2.0, size / 2.0, 0.0), 0.1),
            (Shape::circle(size / 2.0), 0.04),
        ] {
            let case = (size, softness, matches!(shape, Shape::Circle { .. }));
            let mut rig = Rig::with_floor(degrees);
            let def = BODY.shape(shape).soft(SoftDef::new().softness(softness));
            let jelly = rig.add(vec2(0.0, -size / 2.0 - 0.5), &def);
            // The load is a piston, which cannot tip off.
            let load = slab(6.0 * size, size).mass(10.0 * rig.body(jelly).mass());
            let load = rig.add(vec2(0.0, -1.5 * size - 1.0), &load);
            let rail = JointDef::slider(rig.body(load).position(), rig.turned(vec2(0.0, 1.0)));
            rig.physics.create_joint(load, None, &rail).unwrap();

            let mut worst: f32 = 0.0;
            rig.settle_checking(60, |rig| {
                let mesh = rig.mesh(jelly);
                worst = worst.max((mesh.area() / mesh.rest_area() - 1.0).abs());
                assert!(!has_inverted_triangle(mesh), "{case:?}");
            });
            assert_near(worst, 0.0, 0.05, case);
            assert!(height(&rig, jelly) < 0.75 * size, "{case:?} was not squashed");

            rig.physics.destroy(load, &mut ()).unwrap();
            rig.set_gravity(Vec2::ZERO);
            rig.run(180);
            assert_near(distortion(rig.mesh(jelly)), 0.0, 0.02, case);
        }
    }
}

#[test]
fn softness_is_how_far_a_square_of_any_size_sags() {
    for softness in [0.02, 0.08] {
        let sags = SIZES.map(|(size, degrees)| {
            let mut rig = Rig::with_floor(degrees);
            let jelly =
                rig.add_jelly(vec2(0.0, -size / 2.0 - 0.5), &rectangle(size, size), softness);
            rig.settle(10);
            1.0 - height(&rig, jelly) / size
        });
        for sag in sags {
            assert_near(sag / softness, 1.0, 0.3, softness);
            assert_near(sag / sags[1], 1.0, 0.15, softness);
        }
    }
}

#[test]
fn it_falls_and_spins_freely_like_a_rigid_body() {
    let mut rig = Rig::wet(0.0, 8.0);
    let outline = letter_u(60.0);
    let thrown = BODY.velocity(vec2(100.0, -400.0)).spin(90.0);
    let jelly = rig.add(Vec2::ZERO, &thrown.soft(SoftDef::new().outline(&outline).softness(0.005)));
    let start = rig.centre(jelly);
    rig.run(60);
    let travel = rig.centre(jelly) - start;
    assert_near(travel.x, 100.0, 0.5, "x");
    assert_near(travel.y, G / 2.0 - 400.0, 2.0, "y");
    assert_near(rig.body(jelly).angle(), 90.0, 1.0, "angle");
}

#[test]
fn collisions_keep_momentum_and_add_no_energy() {
    let ball = BODY.shape(Shape::circle(20.0));
    for target in [ball, ball.soft(SoftDef::new())] {
        let mut rig = Rig::in_space();
        rig.add(vec2(-80.0, 8.0), &ball.soft(SoftDef::new()).velocity(vec2(400.0, 0.0)));
        let target = rig.add(Vec2::ZERO, &target);
        let totals = |rig: &Rig| (rig.physics.momentum(rig.world), rig.physics.energy(rig.world));
        let (Ok(momentum), Ok(energy)) = totals(&rig) else { unreachable!() };
        rig.run(60);
        let (Ok(momentum_after), Ok(energy_after)) = totals(&rig) else { unreachable!() };
        let lost = (momentum_after.linear - momentum.linear).length() / momentum.linear.length();
        assert_near(lost, 0.0, 0.001, "momentum");
        assert!(energy_after.kinetic < energy.kinetic);
        assert!(rig.body(target).speed() > 150.0);
    }
}

#[test]
fn a_strip_drapes_over_a_peg() {
    for (size, degrees) in SIZES {
        let mut rig = Rig::wet(degrees, 8.0);
        let peg = Geometry::circle(Vec2::ZERO, 0.3 * size);
        rig.physics.create_collider(rig.world, &peg, &ColliderDef::new().friction(1.0)).unwrap();
        let strip = rectangle(4.0 * size, 0.4 * size);
        let strip = rig.add_jelly(vec2(0.0, -0.5 * size - 1.0), &strip, 0.1);
        rig.settle(60);
        for side in [-1.0, 1.0] {
            let end = largest(rig.outline(strip).filter(|it| it.x * side > 0.0).map(|it| it.y));
            assert!((size..2.5 * size).contains(&end), "{size}: an end hangs at {end}");
        }
    }
}

#[test]
fn only_a_soft_one_squeezes_through_a_gap() {
    for (size, degrees) in SIZES {
        for (softness, passes) in [(0.005, false), (0.25, true)] {
            let mut rig = Rig::wet(degrees, 8.0);
            for side in [-size, size] {
                let points = [vec2(side, -2.0 * size), vec2(0.35 * side, 0.0)];
                let points = points.map(|point| rig.turned(point));
                let def = ColliderDef::new().friction(0.0);
                rig.physics
                    .create_collider(rig.world, &Geometry::chain(&points, 0.0), &def)
                    .unwrap();
            }
            let ball = BODY.shape(Shape::circle(size / 2.0)).friction(0.0);
            let ball = rig.add(vec2(0.0, -size), &ball.soft(SoftDef::new().softness(softness)));
            rig.run(180);
            assert_eq!(rig.centre(ball).y > size, passes, "{size} px, softness {softness}");
        }
    }
}

#[test]
fn they_stack_and_sleep_until_their_support_goes() {
    for (size, degrees) in SIZES {
        let mut rig = Rig::with_floor(degrees);
        let brick = rectangle(2.0 * size, size);
        let at = |place: f32| vec2(0.05 * size * place, -(place + 0.5) * (size + 2.0));
        let stack = [0.0, 1.0, 2.0].map(|place| rig.add_jelly(at(place), &brick, 0.02));
        rig.settle(60);
        assert_near(-rig.centre(stack[2]).y / size, 2.4, 0.2, size);

        rig.physics.destroy(stack[0], &mut ()).unwrap();
        rig.settle(60);
        assert_near(-rig.centre(stack[2]).y / size, 1.45, 0.15, size);
    }
}

#[test]
fn a_hollow_holds_a_ball() {
    for (size, degrees) in SIZES {
        let mut rig = Rig::with_floor(degrees);
        rig.add_jelly(vec2(0.0, -size - 0.5), &letter_u(2.0 * size), 0.02);
        let ball = BODY.shape(Shape::circle(0.2 * size)).rolling_resistance(0.1);
        let ball = rig.add(vec2(0.0, -2.5 * size), &ball);
        rig.run(180);
        assert_near(-rig.centre(ball).y / size, 2.0 / 3.0 + 0.2, 0.1, size);
    }
}

#[test]
fn friction_holds_it_on_a_slope_as_far_as_coulomb_says() {
    for (slope, slides) in [(0.3, false), (0.5, true)] {
        let mut rig = Rig::wet(0.0, 8.0);
        let floor = Geometry::rounded_box(vec2(0.0, 10.0), vec2(2000.0, 10.0), 0.0);
        rig.physics.create_collider(rig.world, &floor, &ColliderDef::new().friction(0.4)).unwrap();
        let jelly = rig.add_jelly(vec2(0.0, -15.5), &rectangle(90.0, 30.0), 0.02);
        rig.set_gravity(vec2(slope * G, G));
        rig.run(120);
        let distance = if slides { (slope - 0.4) * G * 2.0 } else { 0.0 };
        assert_near(rig.centre(jelly).x, distance, 2.0 + 0.1 * distance, slope);
    }
}

#[test]
fn thrown_at_a_thin_line_it_neither_passes_nor_stays_tangled() {
    for (size, degrees) in SIZES {
        for speed in [1000.0, 3000.0, 6000.0] {
            let mut rig = Rig::with_floor(degrees);
            let outline = letter_u(size);
            let def = BODY.angle(20.0).velocity(vec2(0.0, speed));
            let jelly =
                rig.add(vec2(0.0, -2.0 * size), &def.soft(SoftDef::new().outline(&outline)));
            for _ in 0..30 {
                rig.run(1);
                assert!(largest(rig.outline(jelly).map(|it| it.y)) < 0.0, "{size} px at {speed}");
            }
            let stop = BodyCommand::Velocity { velocity: rig.turned(vec2(0.0, -50.0)), spin: 0.0 };
            rig.physics.apply(jelly, stop).unwrap();
            rig.set_gravity(Vec2::ZERO);
            rig.run(40 * size.sqrt() as u32);
            assert_near(distortion(rig.mesh(jelly)), 0.0, 0.02, (size, speed));
        }
    }
}
