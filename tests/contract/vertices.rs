//! A box is held by what is narrow enough to fit between its samples.

use crate::runner::{Runner, points};

/// Supports at `x` whose tops are at y=200.
fn supports(x: f32) -> [String; 5] {
    [
        format!("shape=circle radius=8 x={x} y=208"),
        format!("shape=circle radius=1 x={x} y=201"),
        format!("shape=box halfWidth=3 halfHeight=50 x={x} y=250"),
        format!("shape=chain radius=2{}", points([(x, 202.0), (x, 300.0)])),
        format!("shape=chain radius=1{}", points([(x - 4.0, 300.0), (x, 201.0), (x + 4.0, 300.0)])),
    ]
}

#[test]
fn a_box_dropped_on_two_supports_comes_to_rest_on_them() {
    for (half_width, half_height) in [(60.0, 6.0), (60.0, 30.0), (80.0, 40.0)] {
        for share in [0.35, 0.5, 0.6] {
            let [left, right] = [-share, share].map(|share| supports(100.0 + share * half_width));
            for (left, right) in left.iter().zip(&right) {
                let scene = format!(
                    "world w gravityY=1450\ncollider l world=w {left}\ncollider r world=w {right}
                    body b world=w shape=box halfWidth={half_width} halfHeight={half_height} \
                        x=100 y={}\ntick 120",
                    180.0 - half_height
                );
                let [x, y, angle] = Runner::new(&scene).get("b", ["x", "y", "angle"]);
                // They may go in as far as a sample's radius.
                let sunk = y + half_height - 200.0;
                let rests = (-0.5..0.2 * half_height + 0.5).contains(&sunk) && angle.abs() < 5.0;
                assert!(rests, "x={x} sunk={sunk} angle={angle} after\n{scene}");
            }
        }
    }
}

#[test]
fn a_thin_box_thrown_flat_at_two_supports_does_not_pass_them() {
    for (half_height, speed) in [(2, 900), (3, 2436), (6, 6000), (2, 6000)] {
        for (left, right) in supports(70.0).iter().zip(&supports(130.0)) {
            for start in (100..150).step_by(3) {
                let scene = format!(
                    "world w gravityY=0\ncollider l world=w {left}\ncollider r world=w {right}
                    body b world=w shape=box halfWidth=60 halfHeight={half_height} \
                        x=100 y={start} vy={speed} inertia=1000\ntick 12"
                );
                let [y] = Runner::new(&scene).get("b", ["y"]);
                assert!(y < 201.0, "y={y} after\n{scene}");
            }
        }
    }
}

#[test]
fn a_thin_box_at_top_spin_does_not_turn_through_a_peg() {
    for start in 0..14 {
        let scene = format!(
            "world w gravityY=0\ncollider peg world=w shape=circle radius=1 x=100 y=160
            body b world=w shape=box halfWidth=80 halfHeight=2 x=100 y=100 angle={start} spin=1600 \
                hitSpeed=100\ntick 6\nevents"
        );
        let events = Runner::new("").run(&scene);
        assert!(events.contains("hit"), "{events} after\n{scene}");
    }
}

#[test]
fn a_thin_box_that_skims_a_floor_does_not_catch_on_its_points() {
    let line = points((0..32).map(|nth| (40.0 * nth as f32, 200.0)));
    let floor = "collider c world=w friction=0";
    let tile = |nth| format!("{floor} shape=box x={} y=210 halfWidth=20 halfHeight=10\n", 40 * nth);
    for floor in [format!("{floor} shape=chain{line}"), (0..32).map(tile).collect()] {
        for vy in [0, 100, 200] {
            let scene = format!(
                "world w gravityY=1450\n{floor}
                body b world=w shape=box halfWidth=30 halfHeight=3 x=50 y=197 vx=4000 vy={vy} \
                    friction=0\ntick 10"
            );
            let [vx] = Runner::new(&scene).get("b", ["vx"]);
            assert!(vx > 3900.0, "vx={vx} after\n{scene}");
        }
    }
}

#[test]
fn a_shot_that_would_end_in_the_neck_of_two_pegs_stays_on_its_side() {
    for shape in ["circle radius=16", "box halfWidth=16 halfHeight=19"] {
        for (start, y) in (45..60).flat_map(|start| [109.7, 110.0, 110.3].map(|y| (start, y))) {
            let peg = |y| format!("collider c world=w shape=circle radius=10 x=200 y={y}\n");
            let scene = format!(
                "world w gravityY=0\n{}body b world=w shape={shape} x={start} y={y} vx=6000\ntick 9",
                [60, 80, 100, 120, 140, 160].map(peg).concat()
            );
            let [x] = Runner::new(&scene).get("b", ["x"]);
            assert!(x < 200.0, "x={x} after\n{scene}");
        }
    }
}
