//! No body ends on the far side of a collider, whether thrown, tethered or pushed.

use crate::runner::{Runner, UNDAMPED, assert_near, points};
use fastrand::Rng;

const SHAPES: [&str; 4] = [
    "shape=circle radius=12",
    "shape=box halfWidth=12 halfHeight=12",
    "shape=circle radius=4",
    "shape=box halfWidth=22 halfHeight=5 corner=1 angle=30 spin=900",
];

/// Walls along x=200, long enough that nothing goes round them.
fn walls() -> Vec<String> {
    let chain = |radius| {
        let ends = points([(200.0, -9000.0), (200.0, 9000.0)]);
        format!("collider wall world=w shape=chain radius={radius}{ends}")
    };
    let tile = |nth: i32| {
        let (y, half) = match nth {
            -20 => (120 - 195 - 4000, 4000),
            20 => (120 + 195 + 4000, 4000),
            _ => (120 + nth * 10, 5),
        };
        format!("collider t{nth} world=w shape=box x=200 y={y} halfWidth=2 halfHeight={half}\n")
    };
    vec![
        chain(4),
        chain(1),
        chain(0),
        "collider wall world=w shape=box x=200 y=120 halfWidth=2 halfHeight=9000".into(),
        (-20..=20).map(tile).collect(),
    ]
}

/// Runs `then` on a body `b` of each shape before each wall, and checks it every tick.
fn stays_left(body: &str, then: &str, ticks: u32) {
    for wall in walls() {
        for shape in SHAPES {
            let scene = format!(
                "world w gravityY=0\n{wall}\nbody b world=w {shape} {UNDAMPED} {body}\n{then}"
            );
            let mut runner = Runner::new(&scene);
            for tick in 0..ticks {
                let [x] = runner.numbers("tick 1\nprint b x")[..] else { unreachable!() };
                assert!(x < 200.0, "x={x} after tick {tick} of\n{scene}");
            }
        }
    }
}

#[test]
fn a_body_at_top_speed_stays_on_its_side_of_a_thin_wall() {
    for vx in [2436, 6000] {
        for start in 100..=120 {
            stays_left(&format!("x={start} y=120 vx={vx}"), "", 30);
        }
    }
}

#[test]
fn none_of_a_thousand_shots_crosses() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..1000 {
        let speed = 500.0 + 5500.0 * rng.f32();
        let heading = (rng.f32() - 0.5) * 2.4;
        let vx = speed * heading.cos();
        let vy = speed * heading.sin();
        stays_left(&format!("x={} y=120 vx={vx} vy={vy}", 120.0 + 50.0 * rng.f32()), "", 12);
    }
}

#[test]
fn a_tether_cannot_drag_a_body_through() {
    for strength in [1, 30, 10_000] {
        for (x, y) in [(150, 120), (158, 112)] {
            stays_left(
                "x=150 y=120",
                &format!("do b grab {x} {y} 0 0 {strength}\ndo b drag 900 200 0"),
                120,
            );
        }
    }
}

#[test]
fn another_body_cannot_push_it_through() {
    for ram in ["shape=circle radius=30", "shape=box halfWidth=30 halfHeight=80"] {
        let ram = format!("body ram world=w {ram} x=60 y=121 density=1000");
        stays_left("x=170 y=120", &format!("{ram} vx=5000"), 60);
        // A carried body has infinite mass, and goes through the wall itself.
        let drags: String =
            (0..40).map(|step| format!("do ram drag {} 121 0\ntick 1\n", 60 + 5 * step)).collect();
        stays_left("x=170 y=120", &format!("{ram}\ndo ram grab 60 121 0 1\n{drags}"), 10);
    }
}

#[test]
fn a_stiff_anchor_cannot_pull_it_through() {
    stays_left("x=150 y=120 anchor=point anchorX=600 anchorY=120 stiffness=1e5 damping=9", "", 60);
}

#[test]
fn a_stopped_shot_bounces_as_a_slow_one_does() {
    let mut runner = Runner::new(&format!(
        "world w gravityY=0\n{}
        body b world=w shape=circle radius=4 x=110 y=120 vx=4000 vy=300 {UNDAMPED} \
            restitution=0.5 friction=0 hitSpeed=1",
        walls()[1].replace("shape=", "friction=0 shape=")
    ));
    let events = runner.run("tick 5\nevents");
    assert_near(runner.get("b", ["vx", "vy"]), [-2000.0, 300.0], 0.01);
    assert!(
        events.starts_with("events 1\nhit b wall") && events.contains("speed=4000"),
        "{events}"
    );
}

#[test]
fn a_body_pulled_hard_against_a_wall_slides_along_it() {
    let mut runner = Runner::new(&format!(
        "world w gravityY=0\n{}
        body b world=w shape=circle radius=12 x=150 y=120 friction=0
        do b grab 150 120 0 0 1000\ndo b drag 600 400 0\ntick 240",
        walls()[1].replace("shape=", "friction=0 shape=")
    ));
    assert_near(runner.get("b", ["x", "y"]), [187.0, 400.0], 1.0);
}

#[test]
fn a_crowd_thrown_about_stays_in_its_room() {
    let corners =
        [(0.0, 0.0), (0.0, 240.0), (40.0, 296.0), (150.0, 510.0), (400.0, 240.0), (400.0, 0.0)];
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let outline = format!("world=w shape=chain closed=1 radius=1{}", points(corners));
        let mut runner = Runner::new(&format!(
            "world w gravityY=1450\ncollider room {outline}\nzone inside {outline}"
        ));
        for nth in 0..24 {
            let x = 60 + 50 * (nth % 6);
            let y = 40 + 50 * (nth / 6);
            let shape = SHAPES[nth % 4];
            let density = [0.01, 1.0, 100.0][nth % 3];
            runner.run(&format!("body b{nth} world=w {shape} x={x} y={y} density={density}"));
        }
        for _ in 0..200 {
            let nth = rng.u8(0..24);
            let vx = rng.i32(-6000..6000);
            let vy = rng.i32(-6000..6000);
            let events = runner.run(&format!("do b{nth} velocity {vx} {vy} 1500\ntick 3\nevents"));
            assert!(!events.contains("leave"), "seed {seed}: {events}");
        }
    }
}

#[test]
fn flights_carried_bodies_and_ghosts_pass_as_the_contract_says() {
    for (keys, commands) in [
        ("x=150", "do b launch 150 120 300 120 0.1"),
        ("x=150", "do b grab 150 120 0 1\ndo b drag 300 120 0"),
        ("x=190 vx=3000 ghost=wall", ""),
    ] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\n{}\nbody b world=w {} y=120 {keys}\n{commands}\ntick 10",
            walls()[0],
            SHAPES[0]
        ));
        assert!(runner.get("b", ["x"])[0] >= 300.0, "{keys} {commands}");
    }
}
