//! The engine against answers that are known on paper.

use std::f32::consts::TAU;
use wobble_lab_physics::{Body, BodyId, Bounds, Drag, Stiffness, Vec3, World, WorldParams, vec3};

fn run(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.tick());
}

fn world_of(params: WorldParams, bodies: impl IntoIterator<Item = Body>) -> World {
    let mut world = World::new(params);
    for body in bodies {
        world.add(body);
    }
    world
}

#[track_caller]
fn assert_near(found: f32, expected: f32, fraction: f32) {
    assert!((found - expected).abs() <= expected.abs() * fraction, "{found} is not {expected}");
}

fn on_a_floor() -> WorldParams {
    let bounds = Bounds { low: vec3(-1e5, 0.0, -1e5), high: vec3(1e5, 1e5, 1e5) };
    WorldParams { gravity: 400.0, bounds: Some(bounds), ..WorldParams::EMPTY }
}

#[test]
fn a_thrown_point_follows_its_parabola() {
    let thrown = Body::point(Vec3::ZERO, 1.0).with_velocity(vec3(30.0, 100.0, 0.0));
    let mut world = world_of(WorldParams { gravity: 400.0, ..WorldParams::EMPTY }, [thrown]);
    run(&mut world, 60);
    assert!((world.bodies()[0].position - vec3(30.0, -100.0, 0.0)).length() < 0.01);
}

#[test]
fn an_ellipse_closes_after_keplers_period_and_keeps_its_energy() {
    let axis = 100.0_f32;
    let eccentricity = 0.5;
    let period = 4.0;
    let attraction = TAU * TAU * axis.powi(3) / (period * period);
    let start = vec3(axis * (1.0 + eccentricity), 0.0, 0.0);
    let speed = (attraction * (2.0 / start.x - 1.0 / axis)).sqrt();
    let bodies = [
        Body::point(Vec3::ZERO, 1.0).fixed(),
        Body::point(start, 1.0).with_velocity(Vec3::Z * speed),
    ];
    let mut world =
        world_of(WorldParams { attraction, softening: 0.01, ..WorldParams::EMPTY }, bodies);
    run(&mut world, 240);
    assert!((world.bodies()[1].position - start).length() < 0.2);
    assert_near(world.energy().total(), -attraction / (2.0 * axis), 1e-4);
}

#[test]
fn points_fall_through_each_other_and_come_out_with_the_energy_that_they_had() {
    let bodies = [-40.0, 40.0].map(|x| Body::point(Vec3::X * x, 1.0));
    let mut world =
        world_of(WorldParams { attraction: 1e5, softening: 8.0, ..WorldParams::EMPTY }, bodies);
    let before = world.energy().total();
    run(&mut world, 200);
    assert!(world.bodies()[0].position.x > 20.0);
    assert_near(world.energy().total(), before, 1e-3);
}

fn stretched(masses: [f32; 2], stiffness: Stiffness) -> World {
    let bodies = [Body::point(Vec3::ZERO, masses[0]), Body::point(Vec3::X * 50.0, masses[1])];
    let mut world = world_of(WorldParams::EMPTY, bodies);
    world.join([0, 1].map(BodyId), stiffness);
    world.bodies_mut()[1].position.x = 60.0;
    world
}

#[test]
fn a_spring_rings_at_its_frequency_whatever_the_masses() {
    for masses in [[1.0, 1.0], [0.001, 0.001], [1e5, 1e5], [0.01, 1000.0]] {
        let mut world = stretched(masses, Stiffness { hertz: 2.0, damping: 0.0 });
        let mut strains = Vec::new();
        for _ in 0..300 {
            world.tick();
            strains.push(world.springs()[0].strain(world.bodies()));
        }
        let crossings = strains.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
        assert_eq!(crossings, 20, "{masses:?}");
    }
}

#[test]
fn a_hanging_spring_stretches_by_hookes_law_and_carries_the_weight() {
    let bodies = [Body::point(Vec3::ZERO, 1.0).fixed(), Body::point(Vec3::Y * -50.0, 3.0)];
    let mut world = world_of(WorldParams { gravity: 400.0, ..WorldParams::EMPTY }, bodies);
    world.join([0, 1].map(BodyId), Stiffness { hertz: 1.0, damping: 1.0 });
    run(&mut world, 300);
    let stretch = 400.0 / (TAU * TAU);
    assert_near(world.springs()[0].strain(world.bodies()) * 50.0, stretch, 1e-3);
    assert_near(world.springs()[0].tension(), 1200.0, 1e-3);
    assert_near(world.energy().spring, 0.5 * 1200.0 * stretch, 2e-3);
}

#[test]
fn a_tangle_of_springs_settles_however_stiff() {
    for hertz in [10.0, 100.0, 1e4, 1e9, f32::INFINITY] {
        let corner =
            |index: u16| [1, 2, 4].map(|bit| f32::from((index & bit).min(1)) * 30.0).into();
        let bodies = (0..8).map(|index| Body::point(corner(index), 1.0 + f32::from(index)));
        let mut world = world_of(WorldParams::EMPTY, bodies);
        for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
            world.join([a, b].map(BodyId), Stiffness { hertz, damping: 0.0 });
        }
        world.bodies_mut()[0].velocity = vec3(300.0, 200.0, 0.0);
        let before = world.energy().total();
        run(&mut world, 180);
        let mut strains = world.springs().iter().map(|spring| spring.strain(world.bodies()));
        assert!(strains.all(|strain| strain.abs() < 0.002), "{hertz}");
        assert!(world.energy().total() < before, "{hertz}");
    }
}

#[test]
fn a_spinning_rod_does_not_slow() {
    let bodies = [-1.0, 1.0].map(|side| {
        Body::point(Vec3::X * (30.0 * side), 1.0).with_velocity(Vec3::Z * (300.0 * side))
    });
    let mut world = world_of(WorldParams::EMPTY, bodies);
    world.join([0, 1].map(BodyId), Stiffness::RIGID);
    run(&mut world, 600);
    assert_near(world.bodies()[0].velocity.length(), 300.0, 1e-3);
    assert_near(world.springs()[0].tension(), 300.0 * 300.0 / 30.0, 0.01);
}

#[test]
fn unequal_spheres_follow_the_law_of_restitution() {
    for restitution in [0.0, 0.5, 1.0] {
        let light = Body::sphere(Vec3::X * -50.0, 10.0).with_velocity(Vec3::X * 90.0);
        let heavy = Body::sphere(Vec3::ZERO, 20.0);
        let mut world = world_of(WorldParams { restitution, ..WorldParams::EMPTY }, [light, heavy]);
        run(&mut world, 60);
        assert_near(world.bodies()[0].velocity.x, 10.0 - 80.0 * restitution, 1e-4);
        assert_near(world.bodies()[1].velocity.x, 10.0 + 10.0 * restitution, 1e-4);
    }
}

#[test]
fn a_sliding_sphere_ends_up_rolling_at_five_sevenths_at_any_size_and_friction() {
    for (radius, friction) in [(2.0, 0.1), (15.0, 0.3), (80.0, 1.0)] {
        let ball = Body::sphere(Vec3::Y * radius, radius).with_velocity(vec3(120.0, 0.0, -160.0));
        let mut world = world_of(WorldParams { friction, ..on_a_floor() }, [ball]);
        run(&mut world, 120);
        let Body { velocity, spin, .. } = world.bodies()[0];
        assert_near(velocity.x.hypot(velocity.z), 200.0 * 5.0 / 7.0, 1e-4);
        assert_near(spin.length() * radius, 200.0 * 5.0 / 7.0, 1e-4);
    }
}

#[test]
fn a_sphere_turns_through_the_angle_that_its_spin_gives() {
    let mut world =
        world_of(WorldParams::EMPTY, [Body::sphere(Vec3::ZERO, 5.0).with_spin(Vec3::Z * TAU)]);
    run(&mut world, 75);
    assert!((world.bodies()[0].axes[1] - Vec3::Y).length() < 1e-3);
}

#[test]
fn spheres_at_top_speed_pass_through_neither_each_other_nor_the_walls() {
    for offset in 0..20 {
        let fast = |x: f32| Body::sphere(Vec3::X * x, 3.0).with_velocity(Vec3::X * -x * 1e3);
        let params = WorldParams {
            bounds: Some(Bounds::cube(100.0)),
            restitution: 1.0,
            ..WorldParams::EMPTY
        };
        let mut world = world_of(params, [fast(-50.0), fast(40.0 + offset as f32)]);
        for _ in 0..30 {
            world.tick();
            let [left, right] = [0, 1].map(|index| world.bodies()[index].position.x);
            assert!(-97.1 < left && left + 5.9 < right && right < 97.1, "{left}, {right}");
        }
    }
}

#[test]
fn spheres_created_at_one_point_separate_slowly() {
    let mut world = world_of(WorldParams::EMPTY, [Body::sphere(Vec3::ZERO, 10.0); 2]);
    run(&mut world, 60);
    let a = world.bodies()[0];
    let b = world.bodies()[1];
    assert!((a.position - b.position).length() > 19.9 && a.velocity.length() < 25.0);
}

#[test]
fn the_grid_misses_no_pair_on_either_side_of_the_origin() {
    let spot = |index: u16| [1, 6, 36].map(|step| f32::from(index / step % 6) * 31.0 - 80.0);
    let gas = (0..216).map(|index| {
        let velocity = spot(index * 7 % 216).map(|part| part * 3.0);
        Body::sphere(spot(index).into(), 4.0 + f32::from(index % 5)).with_velocity(velocity.into())
    });
    let params =
        WorldParams { bounds: Some(Bounds::cube(100.0)), restitution: 1.0, ..WorldParams::EMPTY };
    let mut world = world_of(params, gas);
    for _ in 0..60 {
        world.tick();
        for (index, a) in world.bodies().iter().enumerate() {
            let gap = |b: &Body| (a.position - b.position).length() - a.radius - b.radius;
            assert!(world.bodies()[..index].iter().all(|b| gap(b) > -0.04));
        }
    }
}

#[test]
fn a_flat_face_falls_at_its_terminal_speed() {
    let corners = [Vec3::ZERO, Vec3::X * 40.0, Vec3::Z * 30.0].map(|at| Body::point(at, 1.0));
    let mut world =
        world_of(WorldParams { gravity: 400.0, air: 0.001, ..WorldParams::EMPTY }, corners);
    world.add_face([0, 1, 2].map(BodyId));
    run(&mut world, 120);
    assert_near(-world.bodies()[0].velocity.y, (3.0_f32 * 400.0 / (0.001 * 600.0)).sqrt(), 0.01);
}

#[test]
fn a_sleeping_world_wakes_for_a_drag_and_for_new_parameters() {
    let params = WorldParams { sleeps: true, ..on_a_floor() };
    let mut world = world_of(params, [Body::sphere(Vec3::Y * 20.0, 10.0)]);
    run(&mut world, 60);
    assert!(world.is_asleep());

    let mut lifted = world.clone();
    lifted.set_drag(Some(Drag { body: BodyId(0), target: Vec3::Y * 60.0 }));
    run(&mut lifted, 60);
    assert_near(lifted.bodies()[0].position.y, 60.0, 0.01);

    world.set_params(WorldParams { gravity: -400.0, ..params });
    world.tick();
    assert!(world.bodies()[0].velocity.y > 1.0);
}
