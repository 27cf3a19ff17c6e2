//! Sliders, wheels, kinematic bodies, conveyors, one-way colliders, rolling resistance, forces,
//! contact events and shape queries, and the range of coordinates that they work in.

mod contact_events;
mod forces;
mod kinematic;
mod one_way;
mod range;
mod shape_queries;
mod sliders;
mod surfaces;
mod typed_api;

use crate::G;
use crate::laws::Orientation;
use crate::runner::Runner;

/// Upright, on its side, and at no special angle.
const TURNS: [Orientation; 3] = [turned(0.0), turned(90.0), turned(217.0)];

const CRATE: &str =
    "world=w shape=box halfWidth=10 halfHeight=10 restitution=0 linearDamping=0 angularDamping=0";
const BALL: &str = "world=w shape=circle radius=10 linearDamping=0 angularDamping=0";

const fn turned(degrees: f32) -> Orientation {
    Orientation { degrees, mirror: 1.0 }
}

/// A world whose gravity is turned with the scene.
fn under_gravity(turn: Orientation, scene: &str) -> Runner {
    Runner::new(&format!("{}\n{scene}", turn.world(G)))
}

/// In the scene's own axes.
fn position(runner: &mut Runner, turn: Orientation, body: &str) -> [f32; 2] {
    let position = turn.undo(runner.get(body, ["x", "y"]));
    [position.x, position.y]
}

/// In the scene's own axes.
fn velocity(runner: &mut Runner, turn: Orientation, body: &str) -> [f32; 2] {
    let velocity = turn.undo(runner.get(body, ["vx", "vy"]));
    [velocity.x, velocity.y]
}

/// Gives a body a velocity in the scene's own axes.
fn set_velocity(runner: &mut Runner, turn: Orientation, body: &str, [x, y]: [f32; 2]) {
    let velocity = turn.apply(x, y);
    runner.run(&format!("do {body} velocity {} {} 0", velocity.x, velocity.y));
}

#[track_caller]
fn run_until_asleep(runner: &mut Runner, body: &str) {
    let sleeps =
        (0..20).any(|_| runner.numbers(&format!("tick 30\nprint {body} sleeping")) == [1.0]);
    assert!(sleeps, "{}", runner.run(&format!("print {body} x y speed spin")));
}
