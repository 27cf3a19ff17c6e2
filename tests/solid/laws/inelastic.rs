//! A restitution of zero means no bounce.

use super::{Orientation, between, ensure, for_seeds, log_between, roomy};
use crate::runner::UNDAMPED;

const SHAPES: [&str; 2] = ["shape=box halfWidth=10 halfHeight=10", "shape=circle radius=10"];

#[test]
fn a_row_that_is_struck_moves_on_as_one() {
    for_seeds(60, |rng| {
        let turn = Orientation::random(rng);
        // A row of circles buckles unless it is exactly straight.
        let shape = SHAPES[if turn.degrees == 0.0 { rng.usize(..2) } else { 0 }];
        let count = rng.u8(2..=30);
        let mass = log_between(rng, 1.0, 1000.0);
        let speed = between(rng, 60.0, 900.0);
        let keys = format!("world=w restitution=0 {UNDAMPED}");
        let body = |nth: u8| {
            format!(
                "body b{nth} {keys} {shape} mass=1 {}\n",
                turn.pose(20.0 * f32::from(nth), 0.0, 0.0)
            )
        };
        let mut lines: Vec<_> = (0..count).map(body).collect();
        lines.push(format!(
            "body hammer {keys} shape=box halfWidth=40 halfHeight=40 mass={mass} {} {}\n",
            turn.pose(-between(rng, 55.0, 75.0), 0.0, 0.0),
            turn.keys(["vx", "vy"], speed, 0.0)
        ));
        rng.shuffle(&mut lines);
        let mut runner = roomy(&format!("{}\n{}tick 60", turn.world(0.0), lines.concat()));
        let want = speed * mass / (mass + f32::from(count));
        for name in ["hammer".into(), "b0".into(), format!("b{}", count - 1)] {
            let got = turn.undo(runner.get(&name, ["vx", "vy"])).x;
            ensure!(
                (got - want).abs() < 0.02 * speed,
                "{name} of {count}, mass {mass}, {speed} px/s: {got}, not {want}"
            );
        }
        Ok(())
    });
}

#[test]
fn a_heavy_box_stays_on_the_light_ones_that_it_lands_on() {
    for_seeds(60, |rng| {
        let turn = Orientation::random(rng);
        let count = rng.u8(1..=4);
        let mass = log_between(rng, 3.0, 100.0);
        let rest = -10.0 - 20.0 * f32::from(count);
        let keys = format!("world=w restitution=0 {}", SHAPES[0]);
        let body = |nth: u8| {
            format!(
                "body b{nth} {keys} mass=1 {}\n",
                turn.pose(0.0, -10.0 - 20.0 * f32::from(nth), 0.0)
            )
        };
        let mut lines: Vec<_> = (0..count).map(body).collect();
        let height = between(rng, 20.0, 240.0);
        lines.push(format!(
            "body heavy {keys} mass={mass} {}\n",
            turn.pose(between(rng, -3.0, 3.0), rest - height, 0.0)
        ));
        rng.shuffle(&mut lines);
        let mut runner =
            roomy(&format!("{}\n{}\n{}", turn.world(980.0), turn.floor(), lines.concat()));
        // Each contact under it may be compressed by 0.75 px.
        let deepest = 0.75 * f32::from(count + 1);
        let mut has_landed = false;
        for tick in 0..90 {
            runner.run("tick 1");
            let off = turn.undo(runner.get("heavy", ["x", "y"])).y - rest;
            has_landed |= off > -1.0;
            ensure!(
                !has_landed || (-1.0..deepest + 0.1).contains(&off),
                "{mass} on {count} from {height} px is {off} px off at tick {tick}"
            );
        }
        Ok(())
    });
}
