//! Nothing passes through anything.

use super::{Orientation, between, ensure, for_seeds, log_between, roomy};
use crate::runner::{UNDAMPED, points};

#[test]
fn a_body_that_is_struck_does_not_pass_through_the_next() {
    for_seeds(100, |rng| {
        let turn = Orientation::random(rng);
        let size = between(rng, 2.0, 10.0);
        let restitution = [0.0, 0.5, 1.0][rng.usize(..3)];
        let speed = between(rng, 1000.0, 5900.0);
        let shape = match turn.degrees == 0.0 {
            true => format!("circle radius={size}"),
            false => format!("box halfWidth={size} halfHeight=20"),
        };
        let keys = format!("world=w shape={shape} restitution={restitution} friction=0 {UNDAMPED}");
        let mut script = format!("{}\n", turn.world(0.0));
        let mut x = 0.0;
        for nth in 0..5 {
            script += &format!("body b{nth} {keys} {}\n", turn.pose(x, 0.0, 0.0));
            x += 2.0 * size + between(rng, 1.0, 30.0);
        }
        let velocity = turn.apply(speed, 0.0);
        // In half of the scenes they have fallen asleep.
        let wait = 60 * rng.u8(..2);
        let mut runner =
            roomy(&format!("{script}tick {wait}\ndo b0 velocity {} {} 0", velocity.x, velocity.y));
        for tick in 0..6 {
            runner.run("tick 1");
            let places =
                [0, 1, 2, 3, 4].map(|nth| turn.undo(runner.get(&format!("b{nth}"), ["x", "y"])).x);
            ensure!(
                places.is_sorted(),
                "{shape}, {restitution}, {speed} px/s, {wait}: {places:?} at tick {tick}"
            );
        }
        let last = turn.undo(runner.get("b4", ["vx", "vy"])).x;
        ensure!(
            restitution < 1.0 || (last / speed - 1.0).abs() < 0.02,
            "{shape}, {wait}: the last has {last} of {speed} px/s"
        );
        Ok(())
    });
}

#[test]
fn a_thin_shape_is_not_pressed_through_a_floor() {
    for_seeds(60, |rng| {
        let turn = Orientation::random(rng);
        let [long, thick] = [between(rng, 8.0, 25.0), between(rng, 0.4, 2.0)];
        let shape = match rng.u8(..3) {
            0 => format!("polygon{}", points([(-long, thick), (long, thick), (0.0, -thick)])),
            1 => format!("box halfWidth={long} halfHeight={thick}"),
            _ => format!("capsule halfWidth={long} radius={thick}"),
        };
        let floor = [-2000.0, 0.0, 2000.0].map(|x| turn.point(x, 0.0)).join(" ");
        let [from, to] = [turn.apply(0.0, -140.0), turn.apply(0.0, 100.0)];
        let mut runner = roomy(&format!(
            "{}\ncollider floor world=w shape=chain radius=0 {floor}
            body thin world=w shape={shape} mass=1 {}
            body ram world=w shape=box halfWidth=30 halfHeight=20 mass={} restitution=0 {}
            tick 1\ndo ram grab {} {} 0 0 1\ndo ram drag {} {} 0\ntick 90\ndo ram release\ntick 60",
            turn.world(980.0),
            turn.pose(between(rng, -9.0, 9.0), -30.0, 360.0 * rng.f32()),
            log_between(rng, 1.0, 100.0),
            turn.pose(0.0, -140.0, 0.0),
            from.x,
            from.y,
            to.x,
            to.y,
        ));
        let [thin, ram] = ["thin", "ram"].map(|name| turn.undo(runner.get(name, ["x", "y"])));
        ensure!(thin.y < 0.0 && ram.y < 0.0, "{shape}: {thin:?} under {ram:?}");
        Ok(())
    });
}

#[test]
fn a_thin_plank_is_not_pressed_through_another() {
    for_seeds(30, |rng| {
        let turn = Orientation::random(rng);
        let thick = between(rng, 0.5, 2.0);
        let plank = |y: f32| {
            format!(
                "world=w shape=box halfWidth=40 halfHeight={thick} mass=1 {}",
                turn.pose(0.0, y, 0.0)
            )
        };
        let mut runner = roomy(&format!(
            "{}\n{}\nbody lower {}\nbody upper {}
            body weight world=w shape=box halfWidth=20 halfHeight=20 mass={} restitution=0 {}\ntick 150",
            turn.world(980.0),
            turn.floor(),
            plank(-thick),
            plank(-3.0 * thick),
            log_between(rng, 10.0, 100.0),
            turn.pose(between(rng, -9.0, 9.0), -between(rng, 50.0, 260.0), 0.0),
        ));
        let heights =
            ["weight", "upper", "lower"].map(|name| turn.undo(runner.get(name, ["x", "y"])).y);
        ensure!(heights.is_sorted() && heights[2] < 0.0, "{thick} px: {heights:?}");
        Ok(())
    });
}

#[test]
fn a_turning_paddle_strikes_what_is_in_its_way() {
    for_seeds(100, |rng| {
        let step = between(rng, 10.0, 60.0);
        let arm = between(rng, 25.0, 70.0);
        let speed = between(rng, 0.0, 1500.0);
        let ticks = rng.u8(1..4);
        // It reaches the paddle's middle position at any time while the paddle sweeps up through
        // it.
        let y = -speed * (f32::from(ticks) + between(rng, 0.5, 1.0)) / 60.0;
        let paddle = match rng.u8(..2) {
            0 => "collider bat world=w",
            _ => "body bat world=w kinematic=1",
        };
        let mut runner = roomy(&format!(
            "world w gravityY=0\n{paddle} shape=box halfWidth=80 halfHeight=2 angle={step} friction=0
            body ball world=w shape=circle radius=4 x={arm} y={y} vy={speed} restitution={} friction=0 {UNDAMPED}
            tick {ticks}",
            [0.0, 0.5][rng.usize(..2)]
        ));
        for angle in [0.0, -step] {
            runner.run(&format!(
                "do bat move 0 0 {angle}\ndo bat velocity 0 0 {}\ntick 1",
                -60.0 * step
            ));
            let [x, y] = runner.get("ball", ["x", "y"]);
            let is_ahead = y.atan2(x).to_degrees() < angle || x.hypot(y) > 80.0;
            ensure!(
                is_ahead,
                "{paddle}, {step}° a tick, {speed} px/s: the ball is at ({x}, {y}) at {angle}°"
            );
        }
        Ok(())
    });
}
