//! The scenes that the engine runs, at their full counts.

use crate::player::{MIDDLE, Player};
use crate::{assert_near, run, simulation};
use wobble_contracts::input::{Buttons, Input};
use wobble_core::vec2;
use wobble_lab::{Camera, Simulation};
use wobble_lab_physics::{Body, Vec3, World};

fn world(simulation: &Simulation) -> &World {
    simulation.world().unwrap()
}

fn middle(bodies: &[Body]) -> Vec3 {
    bodies.iter().map(|body| body.position).sum::<Vec3>() * (1.0 / bodies.len() as f32)
}

#[test]
fn all_25_planets_are_kept_for_30_s_and_the_energy_drifts_under_a_thousandth() {
    for seed in 1..=5 {
        let mut simulation = simulation(&format!("scene=orbit seed={seed}"));
        let start = world(&simulation).energy().total();
        let mut drift = 0.0_f32;
        run(&mut simulation, 30.0, |simulation| {
            let [star, planets @ ..] = world(simulation).bodies() else { panic!() };
            assert_eq!(planets.len(), 25);
            assert!(
                planets.iter().all(|planet| (planet.position - star.position).length() < 300.0)
            );
            drift = drift.max((world(simulation).energy().total() / start - 1.0).abs());
        });
        println!("energy drifts by {drift}");
        assert!(drift < 0.001, "{drift}");
    }
}

#[test]
fn poked_jelly_is_back_at_its_resting_strain_within_2_s_with_small_spheres_or_large() {
    let strains = |world: &World| -> Vec<f32> {
        world.springs().iter().map(|spring| spring.strain(world.bodies())).collect()
    };
    for radius in [2, 5, 12] {
        let mut player = Player::new(&format!("scene=jelly radius={radius}"));
        player.wait(5.0);
        let resting = strains(player.world());
        let change = |player: &Player| {
            let changes =
                strains(player.world()).into_iter().zip(&resting).map(|(a, b)| (a - b).abs());
            changes.fold(0.0, f32::max)
        };
        player.tap(MIDDLE - vec2(0.0, 10.0));
        let mut poked = change(&player);
        for _ in 1..120 {
            player.step(Input::default());
            poked = poked.max(change(&player));
        }
        println!("strain {poked}, then {}", change(&player));
        assert!(
            poked > 0.05 && change(&player) < 0.001,
            "{radius}: {poked}, then {}",
            change(&player)
        );
    }
}

#[test]
fn no_two_of_300_spheres_ever_overlap_by_a_hundredth_of_their_radius() {
    let mut player = Player::new("scene=pile spheres=300");
    let mut worst = 0.0_f32;
    for frame in 0..600 {
        // They fall, and are shaken up to fall again.
        player.step(Input::default().buttons(if frame == 150 {
            Buttons::Y
        } else {
            Buttons::empty()
        }));
        let bodies = player.world().bodies();
        let bounds = player.world().params().bounds.unwrap();
        for (index, a) in bodies.iter().enumerate() {
            let nearest =
                bodies[..index].iter().map(|b| (a.position - b.position).length_squared());
            let nearest = nearest.fold(f32::MAX, f32::min).sqrt() - a.radius;
            let walls = [a.position - bounds.low, bounds.high - a.position].map(<[f32; 3]>::from);
            let clearance = walls.as_flattened().iter().copied().fold(nearest, f32::min);
            worst = worst.max(1.0 - clearance / a.radius);
        }
    }
    println!("worst overlap {worst}, at rest {}", player.world().overlap());
    assert!(worst < 0.01, "{worst}");
    assert!(player.world().bodies().len() == 300 && player.world().is_asleep());
}

#[test]
fn a_sphere_that_slides_at_200_rolls_at_142_857_and_stays() {
    let mut simulation = simulation("scene=rolling");
    assert_eq!(world(&simulation).bodies()[0].velocity.x, 200.0);
    run(&mut simulation, 1.0, |simulation| assert!(simulation.readout().starts_with("sliding")));
    run(&mut simulation, 1.0, |_| {});
    run(&mut simulation, 60.0, |simulation| {
        let ball = world(simulation).bodies()[0];
        assert_near(ball.velocity.x, 142.857, 0.001);
        assert_near(-ball.spin.z * ball.radius, 142.857, 0.001);
    });
    println!("{}", simulation.readout());
}

#[test]
fn rough_collisions_lose_energy_and_keep_both_momenta() {
    let mut player = Player::new("scene=conservation");
    player.tap(player.body_on_pad(0));
    let start = player.world().momentum();
    let energy = player.world().energy().total();
    let spins: Vec<_> = player.world().bodies().iter().map(|body| body.spin).collect();
    assert!(start.linear.length() > 10.0);
    let mut worst = [0.0_f32; 2];
    for _ in 0..30 {
        player.wait(1.0);
        let now = player.world().momentum();
        worst[0] = worst[0].max((now.linear - start.linear).length());
        worst[1] = worst[1].max((now.angular - start.angular).length() / start.angular.length());
    }
    // Each of 7,200 substeps rounds every velocity a few times, and those errors walk at random.
    let scale: f32 = player.world().bodies().iter().map(|body| body.mass() * 50.0).sum();
    println!("momentum {} of {scale}, angular {}", worst[0], worst[1]);
    assert!(worst[0] < scale * f32::EPSILON * 7200_f32.sqrt() && worst[1] < 0.01, "{worst:?}");
    let bodies = player.world().bodies();
    assert!(bodies.iter().zip(spins).all(|(body, spin)| (body.spin - spin).length() > 0.1));
    assert!(player.world().energy().total() < energy - 1000.0);
}

#[test]
fn a_gyroscope_precesses_at_its_torque_over_its_angular_momentum() {
    for spin in [12, 18, 40] {
        let mut simulation = simulation(&format!("scene=conservation show=gyroscope spin={spin}"));
        let bodies = &world(&simulation).bodies()[1..];
        let gravity = world(&simulation).params().gravity;
        let torque: f32 = bodies.iter().map(|body| body.mass() * gravity * body.position.x).sum();
        let theory = torque / world(&simulation).momentum().angular.x;
        let mut swept = 0.0;
        let mut last = Vec3::X;
        run(&mut simulation, 20.0, |simulation| {
            let tip = Vec3 { y: 0.0, ..world(simulation).bodies()[1].position };
            swept += last.cross(tip).y.atan2(last.dot(tip));
            last = tip;
        });
        println!("{}", simulation.readout());
        assert_near(swept / 20.0, theory, 0.05);
    }
}

#[test]
fn the_pencil_stands_on_its_point_until_it_is_touched() {
    let mut player = Player::new("scene=atoms show=pencil");
    let top = |player: &Player| player.world().bodies()[1].position;
    let start = top(&player);
    player.wait(20.0);
    assert!((top(&player) - start).length() < 0.5, "{:?}", top(&player));
    let lowest = player.world().springs()[0].tension();
    assert!(lowest < 0.0, "a rod from the point carries {lowest}");
    player.tap(MIDDLE - vec2(0.0, 25.0));
    player.wait(4.0);
    assert!(top(&player).y < 15.0, "{:?}", top(&player));
}

#[test]
fn two_dodecahedra_collide_bounce_and_keep_their_shape() {
    let mut simulation = simulation("scene=atoms show=dodecahedra");
    let mut middles = Vec::new();
    let mut forces = [0.0_f32; 2];
    run(&mut simulation, 10.0, |simulation| {
        let (first, second) = world(simulation).bodies().split_at(21);
        middles.push([middle(first), middle(second)]);
        for rod in world(simulation).springs() {
            assert!(rod.strain(world(simulation).bodies()).abs() < 0.25);
            forces = [forces[0].min(rod.tension()), forces[1].max(rod.tension())];
        }
    });
    let apart: Vec<_> = middles.iter().map(|[a, b]| (*a - *b).length()).collect();
    let nearest = apart.iter().copied().fold(f32::MAX, f32::min);
    // The corners are 35 from the middle, and the faces 28.
    assert!(
        (55.0..70.0).contains(&nearest) && apart[120] > nearest + 10.0,
        "{nearest}, {}",
        apart[120]
    );
    let heights: Vec<_> = middles.iter().map(|[a, _]| a.y).collect();
    let landing = heights.windows(2).position(|pair| pair[1] > pair[0]).unwrap();
    let rebound = heights[landing..].iter().copied().fold(0.0, f32::max) - heights[landing];
    assert!(rebound > 10.0 && forces[0] < 0.0 && forces[1] > 0.0, "{rebound}");
}

#[test]
fn the_glider_glides_and_with_open_faces_it_falls() {
    let flight = |faces: &str| {
        let mut simulation = simulation(&format!("scene=atoms show=glider faces={faces}"));
        let start = middle(world(&simulation).bodies());
        let mut frames = 0;
        while world(&simulation).bodies().iter().all(|atom| atom.position.y > 3.0) {
            simulation.step();
            frames += 1;
            assert!(frames < 1200);
        }
        let way = middle(world(&simulation).bodies()) - start;
        (way.x / -way.y, frames)
    };
    let (glide, aloft) = flight("filled");
    let (throw, falling) = flight("open");
    println!("glides {glide} in {aloft} frames; thrown {throw} in {falling}");
    assert!(glide > 3.5 && throw < 1.3 && aloft > 3 * falling);
}

#[test]
fn the_scale_opens_a_slab_into_a_cube_and_neither_that_nor_the_camera_ever_jumps() {
    let mut player = Player::new("scene=scale");
    let look = |player: &Player| {
        let Camera { yaw, pitch, zoom, .. } =
            player.lab.simulation().adjusted_camera(player.lab.camera());
        let Vec3 { x, y, .. } = player.world().params().bounds.unwrap().high;
        [yaw, pitch, 100.0 * zoom, x, y]
    };
    let [_, pitch, _, width, height] = look(&player);
    assert!(pitch > 89.9 && height < width / 10.0);

    let mut names = vec![];
    let mut looks = vec![look(&player)];
    // The slider is thrown from end to end, turned back in flight, and then left in the middle.
    for (fraction, frames) in [(1.0, 480), (0.0, 150), (1.0, 20), (0.0, 400), (0.5, 400)] {
        let knob = player.lab.find("scale", fraction).unwrap();
        for _ in 0..frames {
            player.touch(knob);
            looks.push(look(&player));
            names.push(player.lab.simulation().readout().split(' ').next().unwrap().to_owned());
            let bounds = player.world().params().bounds.unwrap();
            assert!(
                player
                    .world()
                    .bodies()
                    .iter()
                    .all(|body| body.position.y.abs() < bounds.high.y + 1.0)
            );
        }
    }
    for three in looks.windows(3) {
        for ((before, now), next) in three[0].into_iter().zip(three[1]).zip(three[2]) {
            assert!(
                (next - now).abs() < 3.0 && (next - 2.0 * now + before).abs() < 0.3,
                "{three:?}"
            );
        }
    }
    names.dedup();
    assert_eq!(names[..7], ["molecules", "cells", "sand", "objects", "planets", "stars", "galaxy"]);
    let [yaw, pitch, _, width, height] = look(&player);
    assert_eq!([yaw, pitch, width], [Camera::ISOMETRIC.yaw, Camera::ISOMETRIC.pitch, height]);
}
