//! Joints in numbers, and under strains that nobody designed them for.

use crate::runner::{Runner, UNDAMPED, assert_near, points};
use crate::{G, assert_within};
use fastrand::Rng;

#[test]
fn a_bridge_that_a_great_weight_falls_on_gains_no_energy() {
    for (mass, height) in [(50, 300), (350, 300), (350, 900), (5000, 100)] {
        let mut runner = Runner::new(&format!("world w gravityY={G}"));
        let pin = |nth: u8| (24.0 * f32::from(nth), f32::from(nth * (10 - nth)));
        for nth in 0..10 {
            let ((x0, y0), (x1, y1)) = (pin(nth), pin(nth + 1));
            let (x, y, angle) = (x0 + 12.0, (y0 + y1) / 2.0, (y1 - y0).atan2(x1 - x0).to_degrees());
            let other = if nth == 0 { String::new() } else { format!("bodyB=p{}", nth - 1) };
            runner.run(&format!(
                "body p{nth} world=w shape=box halfWidth=13 halfHeight=4 mass=1 x={x} y={y} angle={angle} linearDamping=1
                joint j world=w type=pin bodyA=p{nth} {other} pointX={x0} pointY={y0}"
            ));
        }
        runner.run(&format!(
            "joint j world=w type=pin bodyA=p9 pointX=240 pointY=0
            body weight world=w shape=circle radius=60 mass={mass} x=120 y=-{height}"
        ));
        let start = runner.get("w", ["energy"])[0];
        for _ in 0..180 {
            assert!(runner.numbers("tick 1\nprint w energy")[0] <= start, "{mass} from {height}");
        }
        runner.run("destroy weight\ntick 1800");
        assert_near(runner.get("p4", ["x", "y", "sleeping"]), [108.0, 24.5, 1.0], 0.9);
    }
}

/// Forty bodies of any size and weight fall into a room, joined at random to their neighbours. So
/// there are loops, joints that say the same thing twice, and small bodies on long arms.
fn random_machine(rng: &mut Rng) -> Runner {
    let room = points([(0.0, -1000.0), (400.0, -1000.0), (400.0, 0.0), (0.0, 0.0)]);
    let mut runner =
        Runner::new(&format!("world w\ncollider room world=w shape=chain closed=1 radius=4{room}"));
    for nth in 0..40 {
        let (x, y, long, wide) =
            (45 + 78 * (nth % 5), -70 - 85 * (nth / 5), rng.u8(3..28), rng.u8(3..25));
        let (shape, density) =
            (["circle", "box"][rng.usize(..2)], [0.25, 1.0, 4.0][rng.usize(..3)]);
        runner.run(&format!(
            "body b{nth} world=w shape={shape} radius={long} halfWidth={long} halfHeight={wide} x={x} y={y} angle={} density={density}",
            rng.u16(..360)
        ));
    }
    for _ in 0..30 {
        let kind = ["pin", "weld", "rod", "rope", "spring stiffness=100 damping=3"][rng.usize(..5)];
        let first = rng.u8(..35);
        let second = first + [1, 5][rng.usize(..2)];
        runner.run(&format!("joint j world=w type={kind} bodyA=b{first} bodyB=b{second}"));
    }
    runner
}

#[test]
fn no_machine_runs_away() {
    for seed in 0..24 {
        let mut runner = random_machine(&mut Rng::with_seed(seed));
        let start = runner.get("w", ["energy"])[0];
        for _ in 0..30 {
            assert!(runner.numbers("tick 5\nprint w energy")[0] <= start, "seed {seed}");
        }
    }
}

#[test]
fn a_small_bob_on_a_long_pin_keeps_its_energy() {
    let mut runner = Runner::new(&format!(
        "world w gravityY={G}\nbody bob world=w shape=circle radius=2 mass=1 x=260 y=150 {UNDAMPED}
        joint j world=w type=pin bodyA=bob pointX=0 pointY=0\ntick 1200"
    ));
    let bottom = 260_f32.hypot(150.0);
    assert_within(runner.get("w", ["energy"])[0] + G * bottom, G * (bottom - 150.0), 0.02);
}
