use super::mesh::{Mesh, MeshSettings, Mesher};
use super::walls::Walls;
use crate::geometry::segment::distance_to;
use crate::math::turned;
use crate::scene::Droplet;
use alloc::vec::Vec;
use wobble_contracts::frame::Affine;
use wobble_core::{Vec2, vec2};
use wobble_kit::{AffineExt, Area, Random, at};

/// The inside of a tank, in its own space.
const TANK: Area = Area::new(0.0, 0.0, 160.0, 120.0);
/// The tank's water is this deep, with a part of a layer on top.
const DEPTH: f32 = 64.0;

/// A tank of still water, turned by `angle` together with gravity.
struct Tank {
    place: Affine,
    mesher: Mesher,
}

impl Tank {
    fn new(angle: f32, is_free: impl Fn(Vec2) -> bool, add: impl Fn(&mut Walls, Affine)) -> Self {
        let place = at([301.3 + angle, 207.9]).turned(angle);
        let mut random = Random::new(3);
        let cells = Area::new(0.0, TANK.high.y - DEPTH - 8.0, 160.0, DEPTH + 8.0).cells(20, 9);
        let points = cells.enumerate().filter(|(index, _)| *index >= 20 || index % 7 < 2);
        let points =
            points.map(|(_, cell)| cell.middle() + vec2(random.unit(), random.unit()) * 0.8);
        let drops: Vec<_> = points
            .filter(|point| is_free(*point))
            .map(|point| Droplet {
                position: place.apply(point.into()).into(),
                velocity: Vec2::ZERO,
            })
            .collect();
        let mut mesher = Mesher::default();
        mesher.build(&drops, settings(turned(vec2(0.0, 980.0), angle)), |walls| {
            let [a, b, c, d] = TANK.grown(3.0).corners();
            walls.add_bar(&[a, d, c, b], place, 3.0);
            add(walls, place);
        });
        Self { place, mesher }
    }

    fn is_wet(&self, x: f32, y: f32) -> bool {
        layers(&self.mesher.mesh, self.place.apply([x, y]).into()) == 1
    }

    /// The height of the water at `x`, to a tenth of a px.
    fn level(&self, x: f32) -> f32 {
        (0..1200).map(|step| step as f32 / 10.0).find(|y| self.is_wet(x, *y)).unwrap()
    }
}

fn settings(gravity: Vec2) -> MeshSettings {
    MeshSettings { drop_size: 8.0, gravity, tolerance: 0.3 }
}

/// How many trapezoids cover a point of the world.
fn layers(mesh: &Mesh, point: Vec2) -> usize {
    let [right, down] = [mesh.to_world.x_axis, mesh.to_world.y_axis].map(Vec2::from);
    let arm = point - mesh.to_world.origin.into();
    let point = vec2(arm.dot(right), arm.dot(down)) * (1.0 / right.length_squared());
    let is_under = |[from, to]: [Vec2; 2]| (to - from).cross(point - from) > 0.0;
    let across = mesh.trapezoids.iter().filter(|it| (it.top[0].x..it.top[1].x).contains(&point.x));
    across.filter(|it| is_under(it.top) && !is_under(it.bottom)).count()
}

const ANGLES: [f32; 5] = [0.0, 7.0, -45.0, 90.0, 163.0];

#[test]
fn still_water_is_flat_and_fills_its_tank_to_the_corners_whichever_way_is_down() {
    for angle in ANGLES {
        let tank = Tank::new(angle, |_| true, |_, _| {});
        let level = tank.level(80.0);
        assert!((level - (TANK.high.y - DEPTH - 2.4)).abs() < 3.0, "{angle}: {level}");
        for x in [0.2, 3.0, 20.0, 51.0, 133.0, 157.0, 159.8] {
            assert!((tank.level(x) - level).abs() < 0.25, "{angle}: at {x}");
            assert!((0..60).all(|up| tank.is_wet(x, 119.8 - up as f32)), "{angle}: at {x}");
        }
        for (x, y) in [(-6.0, 100.0), (166.0, 100.0), (80.0, 126.0)] {
            assert!(!tank.is_wet(x, y), "{angle}: it shows outside the tank");
        }
        assert_eq!(tank.mesher.mesh.spray.count(), 0);
        assert!(tank.mesher.mesh.trapezoids.len() <= 12, "{angle}");
    }
}

#[test]
fn a_box_is_under_water_up_to_the_level_round_it() {
    for angle in ANGLES {
        // It floats, hangs in the middle, and lies on the floor.
        for top in [40.0, 72.0, 96.0] {
            let area = Area::new(64.0, top, 32.0, if top == 40.0 { 32.0 } else { 24.0 });
            let tank = Tank::new(
                angle,
                |point| !area.contains(point),
                |walls, place| walls.add_solid(&area.corners(), place, 0.0, true),
            );
            assert!((tank.level(80.0) - tank.level(20.0)).abs() < 0.5, "{angle} {top}");
            assert!((60..119).all(|y| tank.is_wet(80.0, y as f32)), "{angle} {top}");
        }
    }
}

#[test]
fn the_surface_is_level_across_a_raft_of_loose_shapes_but_not_across_a_hull_of_planks() {
    let planks = [[48.0, 32.0, 16.0, 48.0], [64.0, 64.0, 32.0, 16.0], [96.0, 32.0, 16.0, 48.0]]
        .map(|[left, top, width, height]| Area::new(left, top, width, height));
    for (angle, is_loose) in ANGLES.into_iter().flat_map(|angle| [(angle, true), (angle, false)]) {
        let tank = Tank::new(
            angle,
            |point| !Area::new(48.0, 0.0, 64.0, 80.0).contains(point),
            |walls, place| {
                planks.iter().for_each(|it| walls.add_solid(&it.corners(), place, 0.0, is_loose))
            },
        );
        assert_eq!(tank.is_wet(80.0, 60.0), is_loose, "{angle}");
        assert!(tank.is_wet(80.0, 80.5), "{angle}");
    }
}

#[test]
fn a_floating_cup_is_dry_inside() {
    let hull = Area::new(51.0, 30.0, 58.0, 55.0);
    let [a, b, c, d] = hull.corners();
    for angle in ANGLES {
        let tank = Tank::new(
            angle,
            |point| !hull.grown(3.0).contains(point),
            |walls, place| walls.add_bar(&[a, d, c, b], place, 3.0),
        );
        assert!(!tank.is_wet(80.0, 70.0) && !tank.is_wet(55.0, 81.0), "{angle}");
        assert!(tank.is_wet(47.8, 70.0) && tank.is_wet(80.0, 88.2), "{angle}");
    }
}

#[test]
fn a_falling_stream_is_one_thread_and_drops_far_apart_are_not() {
    // From rest, under a gravity of 980 px/s².
    let stream = |rate: f32| {
        let falling = |time: f32| Droplet {
            position: vec2(100.0, 120.0 * time + 490.0 * time * time),
            velocity: vec2(0.0, 120.0 + 980.0 * time),
        };
        let drops: Vec<_> =
            (0..(rate * 0.7) as u8).map(|it| falling(f32::from(it) / rate)).collect();
        let mut mesher = Mesher::default();
        mesher.build(&drops, settings(vec2(0.0, 980.0)), |_| {});
        let is_wet = |y: &u16| {
            let point = vec2(100.0, f32::from(*y));
            layers(&mesher.mesh, point) > 0
                || mesher.mesh.spray.centre_lines().any(|line| distance_to(line, point) < 0.5)
        };
        (0..240).filter(is_wet).count()
    };
    for rate in [20.0, 30.0, 60.0, 120.0] {
        assert_eq!(stream(rate), 240, "{rate}");
    }
    assert!(stream(5.0) < 100);
}

#[test]
fn a_drop_on_a_slope_is_a_puddle_that_lies_along_it() {
    for angle in ANGLES {
        let place = at([301.3, 207.9]).turned(angle);
        let [slope, position] = [[-40.0, -10.0], [0.0, -7.5]].map(|it| Vec2::from(place.apply(it)));
        let slope = [slope, Vec2::from(place.origin) * 2.0 - slope];
        let mut mesher = Mesher::default();
        let drops = [Droplet { position, velocity: Vec2::ZERO }];
        mesher.build(&drops, settings(turned(vec2(0.0, 980.0), angle)), |walls| {
            walls.add_land(&slope, 3.0)
        });
        let [left, right] = mesher.mesh.spray.centre_lines().next().unwrap();
        assert!((right - left).length() > 16.0, "{angle}");
        assert!([left, right].iter().all(|end| (3.0..5.0).contains(&distance_to(slope, *end))));
    }
}

#[test]
fn any_cloud_of_drops_gives_a_bounded_mesh_with_no_overlap() {
    let mut random = Random::new(11);
    let mut mesher = Mesher::default();
    for size in [1.0, 60.0, 250.0, 400.0, 900.0, 3800.0, 100_000.0] {
        let mut point = || vec2(random.between([-size, size]), random.between([-size, size])) * 0.5;
        let drops: Vec<_> =
            (0..600).map(|_| Droplet { position: point(), velocity: point() * 0.3 }).collect();
        let land: Vec<_> = (0..20).map(|_| point()).collect();
        mesher.build(&drops, settings(point()), |walls| walls.add_land(&land, 3.0));
        let mesh = &mesher.mesh;
        let draws = 6 * mesh.trapezoids.len() + mesh.surface.len();
        assert!(draws < 1500, "{size}: {draws}");
        assert!(drops.iter().all(|drop| layers(mesh, drop.position) <= 1), "{size}");
    }
}
