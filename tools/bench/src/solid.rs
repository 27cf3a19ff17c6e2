//! The solid solver, beside Box2D and Rapier.

use crate::peers::{PEERS, Peers};
use crate::{best_times, overlap};
use anyhow::Result;
use wobble_bench_scenes::*;
use wobble_core::{
    BodyDef, Capacity, ColliderDef, Geometry, Physics, Solver, WorldDef, WorldId, vec2,
};
use wobble_op_script::Wobble;

/// Timed when no scene is named.
pub const USUAL: [&str; 8] = [
    "circles-100",
    "circles-300",
    "circles-1000",
    "boxes-100",
    "boxes-300",
    "sparse-1000",
    "pyramid",
    "asleep-300",
];

/// What the manual asks for.
const CONTACTS_PER_BODY: u32 = 6;

/// Wobble, and then its [`PEERS`].
pub const ENGINES: [&str; 4] = ["wobble", PEERS[0].name, PEERS[1].name, PEERS[2].name];

/// One run on each of the [`ENGINES`].
pub fn play_all(name: &str, ticks: u32, peers: &mut Peers) -> Result<[Outcome; 4]> {
    let [box2d, rapier, stock] = PEERS.map(|peer| peers.play(peer, name, ticks));
    Ok([play(&crate::scene(name)?, ticks)?, box2d?, rapier?, stock?])
}

/// The ratios to the faster firm peer and to the fastest of all, and each engine's time and worst
/// overlap at the end.
pub fn compare(name: &str, peers: &mut Peers) -> Result<String> {
    let (scene, mut overlaps) = (crate::scene(name)?, [0.0; _]);
    let times @ [ours, box2d, rapier, stock] = best_times(|| {
        let outcomes = play_all(name, TIMED_TICKS, peers)?;
        overlaps = outcomes.each_ref().map(|(_, states)| overlap::worst(&scene, states));
        Ok(outcomes.map(|(micros, _)| micros))
    })?;
    let firm = box2d.min(rapier);
    let mut line = format!("ratio={:.2} to_fastest={:.2}", firm / ours, firm.min(stock) / ours);
    for ((engine, micros), overlap) in ENGINES.iter().zip(times).zip(overlaps) {
        line += &format!(" {engine}_us={micros:.2} {engine}_overlap={overlap:.1}%");
    }
    Ok(line)
}

/// One run on Wobble.
pub fn play(scene: &Scene, ticks: u32) -> Result<Outcome> {
    Ok(scene.play(World::new(scene)?, ticks))
}

struct World {
    physics: Box<Physics>,
    id: WorldId,
}

impl World {
    fn new(scene: &Scene) -> Result<Self> {
        let count = scene.bodies.len() as u32;
        let mut physics =
            Wobble::new(Capacity::new().bodies(count).contacts(CONTACTS_PER_BODY * count)).physics;
        let def = WorldDef::new().solver(Solver::Solid).sleep(scene.sleeps);
        let id = physics.create_world(&def.gravity(vec2(0.0, scene.gravity)))?;
        let material = ColliderDef::new().friction(WALL_FRICTION).restitution(WALL_RESTITUTION);
        for wall in &scene.walls {
            let geometry = Geometry::rounded_box(wall.centre.into(), wall.half_size.into(), 0.0);
            physics.create_collider(id, &geometry, &material)?;
        }
        let material = BodyDef::new()
            .friction(BODY_FRICTION)
            .restitution(scene.restitution)
            .bounce_speed(BOUNCE_SPEED)
            .linear_damping(scene.linear_damping)
            .angular_damping(scene.angular_damping);
        for &(shape, (position, _, velocity)) in &scene.bodies {
            let shape = match shape {
                Shape::Circle => wobble_core::Shape::circle(RADIUS),
                Shape::Box => wobble_core::Shape::rounded_box(RADIUS, RADIUS, 0.0),
            };
            let def = material.shape(shape).position(position.into()).velocity(velocity.into());
            physics.create_body(id, &def)?;
        }
        Ok(Self { physics, id })
    }
}

impl Simulation for World {
    fn tick(&mut self) {
        self.physics.tick(&mut ());
        let missed = self.physics.world(self.id).map(|world| world.missed_contacts());
        assert_eq!(missed, Ok(0), "a time with contacts left out would flatter Wobble");
    }

    fn states(&self) -> Vec<State> {
        let bodies = self.physics.bodies(self.id).map(|(_, body)| body);
        bodies
            .map(|it| (it.position().into(), it.angle().to_radians(), it.velocity().into()))
            .collect()
    }
}
