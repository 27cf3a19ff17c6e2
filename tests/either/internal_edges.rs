//! A frictionless body slides over the joins of a floor as if there were none.

use crate::runner::{Runner, UNDAMPED, points};

/// Floors whose top is at y=196, from x=0 to x=310.
fn floors() -> Vec<String> {
    let row = |piece: &dyn Fn(f32) -> String| -> String {
        (0..31)
            .map(|nth| format!("collider c{nth} world=w friction=0 {}\n", piece(nth as f32 * 10.0)))
            .collect()
    };
    let chain = points((0..32).map(|nth| (nth as f32 * 10.0, 200.0)));
    vec![
        format!("collider floor world=w friction=0 shape=chain radius=4{chain}"),
        row(&|x| format!("shape=box x={} y=200 halfWidth=5 halfHeight=4", x + 5.0)),
        row(&|x| format!("shape=box x={} y=246 halfWidth=5 halfHeight=50", x + 5.0)),
        row(&|x| format!("shape=chain radius=4{}", points([(x, 200.0), (x + 10.0, 200.0)]))),
    ]
}

const SHAPES: [&str; 3] = [
    "shape=circle radius=10",
    "shape=box halfWidth=10 halfHeight=10",
    "shape=box halfWidth=16 halfHeight=10 corner=4",
];

#[test]
fn sliding_either_way_keeps_height_and_speed_and_hits_nothing() {
    for floor in floors() {
        for shape in SHAPES {
            for (x, vx) in [(20.0, 300.0), (290.0, -300.0), (23.3, 137.0), (281.7, -251.0)] {
                let scene = format!(
                    "world w gravityY=1450\n{floor}
                    body b world=w {shape} x={x} y=186 vx={vx} friction=0 hitSpeed=50 {UNDAMPED}"
                );
                let mut runner = Runner::new(&scene);
                for tick in 0..48 {
                    assert_eq!(
                        runner.run("tick 1\nevents"),
                        "events 0\n",
                        "tick {tick} of {scene}"
                    );
                    let [y, speed] = runner.get("b", ["y", "vx"]);
                    let smooth = (y - 186.0).abs() < 0.5 && (speed - vx).abs() < 1.0;
                    assert!(smooth, "y={y} vx={speed} at tick {tick} of {scene}");
                }
            }
        }
    }
}

#[test]
fn landing_hard_on_a_join_gives_no_sideways_impulse() {
    for floor in floors() {
        for shape in SHAPES {
            for step in 0..40 {
                let x = 150.0 + step as f32 * 0.26;
                let vy = 200 + 30 * step;
                let scene = format!(
                    "world w gravityY=1450\n{floor}
                    body b world=w {shape} x={x} y=170 vy={vy} friction=0 inertia=0\ntick 60"
                );
                let [vx, y] = Runner::new(&scene).get("b", ["vx", "y"]);
                assert!(vx.abs() < 1.0 && y < 186.5, "vx={vx} y={y} after {scene}");
            }
        }
    }
}

#[test]
fn a_real_step_still_stops_a_body() {
    let mut runner = Runner::new(
        "world w gravityY=1450
        collider low world=w shape=box x=50 y=216 halfWidth=50 halfHeight=20
        collider high world=w shape=box x=150 y=206 halfWidth=50 halfHeight=22
        body b world=w shape=circle radius=10 x=40 y=186 vx=200 friction=0\ntick 60",
    );
    assert!(runner.get("b", ["x"])[0] <= 90.01);
}
