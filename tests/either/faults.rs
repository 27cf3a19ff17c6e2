//! Small scenes that other engines get wrong.

use crate::runner::{Runner, UNDAMPED, assert_near, points};
use wobble_contracts::wire::{Key, Query};

const FLOOR: &str = "collider floor world=w shape=box x=0 y=250 halfWidth=9000 halfHeight=50";

#[test]
fn only_a_fast_enough_impact_bounces() {
    for (arrives, leaves) in [(100.0, 0.0), (120.0, -120.0)] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\n{FLOOR} friction=0
            body b world=w shape=circle radius=10 x=0 y=180 vx=400 vy={arrives} \
                restitution=1 friction=0 {UNDAMPED}\ntick 20"
        ));
        assert_near(runner.get("b", ["vx", "vy"]), [400.0, leaves], 1e-3);
    }
}

#[test]
fn bodies_born_overlapping_part_and_stop() {
    let circle = "shape=circle radius=20";
    let square = "shape=box halfWidth=20 halfHeight=20";
    for (first, second) in [(circle, circle), (circle, square), (square, circle), (square, square)]
    {
        for x in [105, 100, 101, 117, 90] {
            let scene = format!(
                "world w gravityY=0
                body a world=w {first} x=100 y=100 {UNDAMPED}
                body b world=w {second} x={x} y=100 {UNDAMPED}\ntick 60"
            );
            let mut runner = Runner::new(&scene);
            let [ax, ay, a_speed] = runner.get("a", ["x", "y", "speed"]);
            let [bx, by, b_speed] = runner.get("b", ["x", "y", "speed"]);
            let apart = (ax - bx).hypot(ay - by);
            assert!((39.99..60.0).contains(&apart), "{apart} apart after {scene}");
            assert_eq!([a_speed, b_speed], [0.0; 2], "{scene}");
            assert_eq!(Runner::new(&scene).hash(), runner.hash());
        }
    }
}

#[test]
fn a_body_born_on_a_collider_is_put_beside_it() {
    let vertex = points([(0.0, 150.0), (100.0, 100.0), (200.0, 150.0)]);
    for collider in [
        format!("shape=chain radius=4{vertex}"),
        format!("shape=chain radius=4{}", points([(100.0, 100.0); 2])),
        "shape=circle radius=4 x=100 y=100".into(),
        "shape=box halfWidth=4 halfHeight=4 x=100 y=100".into(),
    ] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\ncollider c world=w {collider}
            body b world=w shape=circle radius=20 x=100 y=100 {UNDAMPED}\ntick 60"
        ));
        let [x, y, speed] = runner.get("b", ["x", "y", "speed"]);
        let moved = (x - 100.0).hypot(y - 100.0);
        assert!((23.99..40.0).contains(&moved) && speed == 0.0, "{x} {y} {speed}: {collider}");
    }
}

/// Ticks, and checks that everything that can be read is finite.
fn assert_all_finite(runner: &mut Runner, what: &str) {
    let queries = Query::ALL[1..].iter().map(|query| query.name());
    let queries = queries.filter(|name| !name.starts_with("anchor")).collect::<Vec<_>>().join(" ");
    for _ in 0..6 {
        let observe =
            format!("tick 5\nprint b {queries}\nprint bystander {queries}\npose v\npose p\nevents");
        let numbers = runner.numbers(&observe);
        assert!(numbers.iter().all(|number| number.is_finite()), "{what}: {numbers:?}");
    }
}

/// A scene with one of everything, all touching, and `extra` keys on each kind in turn.
fn one_of_everything(extra: [&str; 5]) -> Runner {
    let [world, body, collider, zone, emitter] = extra;
    let mut runner = Runner::new("node v 0 0 0 40 40\nnode p 0 0 0 16 16");
    runner.run(&format!(
        "world w {world}
        body b world=w view=v shape=box halfWidth=20 halfHeight=20 x=0 y=170 vy=300 spin=90 \
            hitSpeed=1 anchor=layout stiffness=50 damping=2 spinStiffness=50 squashStiffness=500 \
            squashImpact=0.1 dent=0.001 leanStiffness=300 leanGain=0.04 leanImpact=1 \
            pulseStiffness=300 landGain=0.02 landMax=6 landSpin=9 stretchGain=0.001 pivot=9 {body}
        body bystander world=w shape=circle radius=15 x=20 y=150 vx=-200 hitSpeed=1
        {FLOOR} owner=b ownerSquash=0.01 ownerSpin=0.1 {collider}
        zone z world=w shape=circle radius=300 {zone}
        emitter e world=w view=p scaleCurve=pop {emitter}
        do e stream 60 0 0 10 10\ndo e burst 0 0 1 0 90\ndo b kick 3 40 40 1\ntick 2\ndo b hop 90 3 40"
    ));
    runner
}

#[test]
fn every_key_at_an_extreme_is_refused_or_harmless() {
    for key in Key::ALL {
        for value in ["3e38", "-3e38", "1e-40", "1e39", "1e9", "1e-8"] {
            for kind in 0..5 {
                for variant in ["", "shape=circle radius=20 squashAxis=impact"] {
                    let param = format!("{variant} {}={value}", key.name());
                    let mut extra = [""; 5];
                    extra[kind] = &param;
                    assert_all_finite(
                        &mut one_of_everything(extra),
                        &format!("{param} on kind {kind}"),
                    );
                }
            }
        }
    }
}

#[test]
fn every_command_at_an_extreme_is_harmless() {
    for value in ["3e38", "-3e38", "1e-40", "0"] {
        for command in wobble_contracts::wire::Command::ALL {
            for target in ["w", "b", "e"] {
                let line = format!("do {target} {} {}", command.name(), [value; 11].join(" "));
                let mut runner = one_of_everything([""; 5]);
                runner.run(&format!("do b grab 5 170 0 0\n{line}"));
                assert_all_finite(&mut runner, &line);
            }
        }
    }
}

#[test]
fn degenerate_shapes_and_flights_are_harmless() {
    for chain in [0, 1, 2] {
        let keys = format!("shape=chain closed=1{}", points(vec![(0.0, 180.0); chain]));
        assert_all_finite(&mut one_of_everything(["", "", &keys, &keys, ""]), &keys);
    }
    let flat = "shape=box halfWidth=0 halfHeight=0";
    assert_all_finite(&mut one_of_everything(["", flat, flat, flat, ""]), flat);

    let mut runner = Runner::new("world w\nbody b world=w\ndo b launch 0 0 50 60 0\ntick 1");
    assert_near(runner.get("b", ["x", "y", "mode"]), [50.0, 60.0, 0.0], 0.0);
}

#[test]
fn one_bad_number_changes_nothing() {
    let scene = format!(
        "world w\n{FLOOR}\nbody b world=w shape=circle radius=10 x=0 y=190 squashStiffness=500
        do b grab 0 190 0 0\ntick 60"
    );
    let mut twin = Runner::new(&scene);
    let mut runner = Runner::new(&scene);
    runner.run("do b impulse nan 5 5\ndo b kick inf 1 1 1\ndo b drag 9 nan 0\ndo b impulse 5 1e39");
    assert_eq!(runner.hash(), twin.hash());
    assert_eq!([&mut runner, &mut twin].map(|it| it.run("tick 9").len()), [0, 0]);
    assert_eq!(runner.hash(), twin.hash());
}

#[test]
fn a_resting_body_moves_on_the_tick_after_its_world_changes() {
    for change in ["destroy floor", "do w gravity 0 -980", "do w gravity 980 0"] {
        let mut runner = Runner::new(&format!(
            "world w\n{FLOOR}\nbody b world=w shape=circle radius=10 x=0 y=190\ntick 600"
        ));
        let rest = runner.get("b", ["x", "y"]);
        assert_near(rest, [0.0, 190.0], 0.01);
        runner.run(&format!("{change}\ntick 1"));
        assert_ne!(runner.get("b", ["x", "y"]), rest, "{change}");
    }
}

#[test]
fn a_body_taken_out_of_a_zone_leaves_it_exactly_once() {
    for change in ["destroy b", "do b teleport 900 0", "destroy b\nbody other world=w x=900"] {
        let mut runner = Runner::new(
            "world w gravityY=0\nzone z world=w shape=circle radius=50\nbody b world=w\ntick 3\nevents",
        );
        let events = runner.run(&format!("{change}\ntick 5\nevents"));
        assert_eq!(events, "events 1\nleave z b x=0 y=0 nx=0 ny=0 speed=0\n", "{change}");
    }
}
