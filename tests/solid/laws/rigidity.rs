//! Joints do not give.

use super::{Orientation, between, ensure, for_seeds, log_between, roomy};
use crate::G;

/// The keys that join `b{nth}` to the body before it, or the first body to the world.
fn link(nth: u8) -> String {
    nth.checked_sub(1).map_or("bodyA=b0".into(), |before| format!("bodyA=b{nth} bodyB=b{before}"))
}

#[test]
fn a_welded_beam_of_twenty_hardly_sags_and_sleeps() {
    for_seeds(20, |rng| {
        let turn = Orientation::random(rng);
        let mut script = format!("{}\n", turn.world(G));
        for nth in 0..20_u8 {
            let pose = turn.pose(10.0 + 20.0 * f32::from(nth), 0.0, 0.0);
            let mass = log_between(rng, 1.0, 100.0);
            script += &format!(
                "body b{nth} world=w shape=box halfWidth=10 halfHeight=4 mass={mass} {pose}\n"
            );
        }
        let weld = |nth: u8| {
            format!(
                "joint j world=w type=weld {} {}\n",
                link(nth),
                turn.point(20.0 * f32::from(nth), 0.0)
            )
        };
        let mut welds: Vec<_> = (0..20).map(weld).collect();
        rng.shuffle(&mut welds);
        let mut runner = roomy(&format!("{script}{}tick 120", welds.concat()));
        let sag = turn.undo(runner.get("b19", ["x", "y"])).y;
        ensure!(sag.abs() < 0.3 && runner.get("b19", ["sleeping"]) == [1.0], "it sags {sag} px");
        Ok(())
    });
}

#[test]
fn a_chain_holds_a_thousand_times_a_links_mass() {
    for_seeds(30, |rng| {
        let kind = ["pin", "rod", "rope"][rng.usize(..3)];
        let count = rng.u8(5..=30);
        // It is let go at any angle from hanging to level.
        let along = Orientation { degrees: between(rng, 0.0, 180.0), mirror: 1.0 };
        let mut script = format!("world w gravityY={G}\n");
        for nth in 0..=count {
            let start = 16.0 * f32::from(nth);
            let (x, ends) = match kind {
                "pin" => (start + 8.0, along.point(start, 0.0)),
                _ => (
                    start + 16.0,
                    format!("{} {}", along.point(start + 16.0, 0.0), along.point(start, 0.0)),
                ),
            };
            let shape = if nth == count {
                "circle radius=12 mass=1000"
            } else {
                "box halfWidth=8 halfHeight=2 mass=1"
            };
            script +=
                &format!("body b{nth} world=w shape={shape} mask=0 {}\n", along.pose(x, 0.0, 0.0));
            script += &format!("joint j world=w type={kind} {} {ends}\n", link(nth));
        }
        let mut runner = roomy(&script);
        let mut reach = || {
            let numbers = runner.numbers(&format!("print b{count} x y\ntick 1"));
            numbers[0].hypot(numbers[1])
        };
        let length = reach();
        let longest = (0..300).map(|_| reach()).fold(0.0, f32::max);
        ensure!(
            longest < 1.02 * length,
            "{count} of {kind} from {along:?}: {longest} px, not {length}"
        );
        Ok(())
    });
}

#[test]
fn a_motor_leaves_its_limit_at_once() {
    for_seeds(30, |rng| {
        let speed = between(rng, 60.0, 900.0);
        let torque = log_between(rng, 1e7, 1e12);
        let [way, limit] = if rng.bool() { [1.0, 135.0] } else { [-1.0, -30.0] };
        let mut runner = roomy(&format!(
            "world w\nbody arm world=w shape=box halfWidth=30 halfHeight=3 x=30 mass=1
            joint j world=w type=pin bodyA=arm pointX=0 pointY=0 lowerAngle=-30 upperAngle=135 \
                motorSpeed={} motorTorque={torque}\ntick 180",
            way * speed
        ));
        let [at_limit] = runner.get("arm", ["angle"]);
        let after = runner
            .numbers(&format!("do j motor {} {torque}\ntick 5\nprint arm angle", -way * speed))[0];
        let moved = (limit - after) * way;
        ensure!(
            (at_limit - limit).abs() < 0.05 && (moved / (speed / 12.0) - 1.0).abs() < 0.02,
            "{at_limit}, then {after} at {speed}"
        );
        Ok(())
    });
}

#[test]
fn a_light_plank_on_joints_carries_a_heavy_load() {
    for_seeds(60, |rng| {
        let turn = Orientation::random(rng);
        let joint = |kind: &str, points: &[[f32; 2]]| {
            let points = points.iter().map(|&[x, y]| turn.point(x, y) + " ");
            format!("joint j world=w bodyA=plank type={kind} {}\n", points.collect::<String>())
        };
        let support = ["weld", "pin", "rod", "rope"][rng.usize(..4)];
        let joints = match support {
            "weld" => joint(support, &[[-50.0, 0.0]]),
            "pin" => [-50.0, 50.0].map(|x| joint(support, &[[x, 0.0]])).concat(),
            _ => [-50.0, 50.0].map(|x| joint(support, &[[x, 0.0], [1.5 * x, -100.0]])).concat(),
        };
        let mass = log_between(rng, 1.0, 100.0);
        let restitution = [0.0, 0.3][rng.usize(..2)];
        let height = between(rng, 0.0, 60.0);
        let mut runner = roomy(&format!(
            "{}\nbody plank world=w shape=box halfWidth=60 halfHeight=4 mass=1 {}
            body load world=w shape=box halfWidth=12 halfHeight=12 mass={mass} restitution={restitution} {}
            {joints}tick 300",
            turn.world(980.0),
            turn.pose(0.0, 0.0, 0.0),
            turn.pose(between(rng, -15.0, 15.0), -16.0 - height, 0.0),
        ));
        let [plank, load] = ["plank", "load"].map(|name| turn.undo(runner.get(name, ["x", "y"])));
        let [speed] = runner.get("load", ["speed"]);
        ensure!(
            ((plank - load).y - 16.0).abs() < 2.0 && plank.y.abs() < 3.0,
            "{mass} on a {support} from {height} px, {restitution}: {load:?} on {plank:?} at {speed}"
        );
        Ok(())
    });
}
