//! A scene that is turned, mirrored or made in another order behaves as well.

use super::{Orientation, between, ensure, for_seeds, roomy};
use crate::G;
use crate::runner::Runner;
use fastrand::Rng;

/// Makes `bodies`, each a position and its other keys, in a random order.
fn build(rng: &mut Rng, turn: Orientation, start: &str, bodies: &[(f32, f32, &str)]) -> Runner {
    let body = |(nth, (x, y, keys)): (usize, &(f32, f32, &str))| {
        format!("body b{nth} world=w {keys} {}\n", turn.pose(*x, *y, 0.0))
    };
    let mut lines: Vec<_> = bodies.iter().enumerate().map(body).collect();
    rng.shuffle(&mut lines);
    roomy(&format!("{start}\n{}\n{}", turn.floor(), lines.concat()))
}

const BOX: &str = "shape=box halfWidth=8 halfHeight=8";

fn pyramid(rows: u8) -> Vec<(f32, f32, &'static str)> {
    let row = |row: u8| {
        let y = -8.0 - 16.0 * f32::from(row);
        (0..rows - row).map(move |column| (16.0 * f32::from(column) + 8.0 * f32::from(row), y, BOX))
    };
    (0..rows).flat_map(row).collect()
}

fn worst_drift(runner: &mut Runner, turn: Orientation, bodies: &[(f32, f32, &str)]) -> f32 {
    let drift = |(nth, &(x, y, _)): (usize, &(f32, f32, &str))| {
        (turn.undo(runner.get(&format!("b{nth}"), ["x", "y"])) - [x, y].into()).length()
    };
    bodies.iter().enumerate().map(drift).fold(0.0, f32::max)
}

#[test]
fn a_pyramid_stands_and_sleeps_any_way_up() {
    for_seeds(24, |rng| {
        let turn = Orientation::random(rng);
        let rows = [6, 10, 10, 14, 20][rng.usize(..5)];
        let bodies = pyramid(rows);
        let mut runner = build(rng, turn, &turn.world(G), &bodies);
        let [sleeping] = runner.numbers("tick 240\nprint b0 sleeping")[..] else { unreachable!() };
        let drift = worst_drift(&mut runner, turn, &bodies);
        // A pyramid's sag grows as the square of its height.
        let most = (f32::from(rows) / 10.0).powi(2);
        ensure!(sleeping == 1.0 && drift < most, "{rows} rows, {turn:?}: {sleeping}, {drift} px");
        Ok(())
    });
}

#[test]
fn a_stack_that_may_not_sleep_comes_to_rest_any_way_up() {
    for_seeds(12, |rng| {
        let turn = Orientation::random(rng);
        let tower = (0..10).map(|nth| (0.0, -8.0 - 16.0 * nth as f32, BOX)).collect();
        let bodies = if rng.bool() { tower } else { pyramid(10) };
        let mut runner = build(rng, turn, &format!("{} sleep=0", turn.world(G)), &bodies);
        runner.run("tick 900");
        let [speed] = runner.get(&format!("b{}", bodies.len() - 1), ["speed"]);
        let drift = worst_drift(&mut runner, turn, &bodies);
        ensure!(
            speed < 0.1 && drift < 1.0,
            "{} boxes, {turn:?}: {speed} px/s, {drift} px",
            bodies.len()
        );
        Ok(())
    });
}

#[test]
fn a_pile_falls_asleep_any_way_up() {
    for_seeds(10, |rng| {
        let turn = Orientation::random(rng);
        let wall = |x| {
            format!(
                "collider wall world=w shape=box halfWidth=50 halfHeight=900 {}",
                turn.pose(x, 0.0, 0.0)
            )
        };
        let shapes = [BOX, "shape=circle radius=8", "shape=capsule halfWidth=4 radius=4"];
        let kinds = rng.usize(1..=3);
        let body = |nth: u8| {
            let x =
                18.0 * f32::from(nth % 12) + 9.0 * f32::from(nth / 12 % 2) + between(rng, 8.1, 9.9);
            (x, -30.0 - 18.0 * f32::from(nth / 12), shapes[rng.usize(..kinds)])
        };
        let bodies: Vec<_> = (0..120).map(body).collect();
        let mut runner =
            build(rng, turn, &[turn.world(G), wall(-50.0), wall(275.0)].join("\n"), &bodies);
        let sleeping = runner.numbers("tick 900\nprint b0 sleeping");
        ensure!(sleeping == [1.0], "{kinds} kinds, {turn:?}");
        Ok(())
    });
}
