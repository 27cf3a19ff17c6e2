//! What the two solvers share, against the contract's own cases.

use crate::ROOM;
use crate::runner::{Runner, assert_near};
use std::{fs, path::Path};
use wobble_core::Capacity;
use wobble_tests::compare::first_difference;

#[test]
fn the_cases_with_no_contact_and_no_free_fall_come_out_the_same() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    let families = ["anchor", "burst", "carry", "hop", "kick", "layout", "pick", "stream"];
    let names = families.iter().flat_map(|family| [1, 2].map(|nth| format!("{family}-{nth}")));
    for name in names.chain(["flood-1", "handles-1", "launch-home-1"].map(String::from)) {
        let read = |ending| fs::read_to_string(folder.join(&name).with_extension(ending)).unwrap();
        let got = Runner::sized(Capacity::new().bodies(400).worlds(4), "").run(&read("ops"));
        assert_eq!(first_difference(&read("out"), &got, 1.0), None, "{name}");
    }
}

#[test]
fn a_landing_is_reported_dents_the_jelly_settles_and_rocks_the_owner() {
    let mut runner = Runner::new(
        "node v 0 0 0 20 20\nnode o 0 0 0 20 20\nworld w gravityY=0
        body owner world=w view=o x=50 y=0 squashStiffness=500 angularDamping=0\ntick 60
        collider floor world=w shape=box y=50 halfWidth=900 halfHeight=50 friction=0 owner=owner ownerSquash=0.01 ownerSpin=0.1
        body b world=w view=v shape=circle radius=10 x=0 y=-17 vx=100 vy=300 restitution=0.5 friction=0 linearDamping=0 \
            hitSpeed=50 squashStiffness=500 dent=0.001\ndo b settle 0.5 0\ntick 2",
    );
    let events = runner.run("events");
    assert!(
        events.starts_with("events 1\nhit b floor x=2.3")
            && events.ends_with("nx=0 ny=-1 speed=300\n"),
        "{events}"
    );
    assert_near(runner.get("b", ["vx", "vy", "grounded"]), [50.0, -150.0, 0.0], 0.01);
    // Jelly changes the pose, and not the shape: the ball bounced at its full radius.
    assert_near([runner.numbers("pose v")[5], runner.get("b", ["y"])[0]], [0.7, -11.5], 0.01);
    assert_near(runner.get("owner", ["spin"]), [30.0], 0.01);
    assert!(runner.numbers("tick 2\npose o")[5] < 0.95);
}

#[test]
fn an_anchored_letter_carries_a_ball_and_comes_home() {
    let mut runner = Runner::new(
        "world w gravityY=1000
        body letter world=w shape=box halfWidth=20 halfHeight=20 mass=4 anchor=point stiffness=200 damping=14 spinStiffness=300 spinDamping=14
        body ball world=w shape=circle radius=10 x=0 y=-60 mass=2\ntick 300",
    );
    assert_near(runner.get("letter", ["x", "y", "sleeping"]), [0.0, 2.5, 1.0], 0.02);
    let events = runner.run("do letter hop 400 0 0\ntick 8\ndestroy ball\ntick 300\nevents");
    assert!(events.starts_with("events 1\nland letter"), "{events}");
    assert_near(runner.get("letter", ["x", "y", "sleeping"]), [0.0, 0.0, 1.0], 0.01);
}

#[test]
fn carried_tethered_and_flying_bodies_shove_others() {
    for (start, is_dragged) in [
        ("do b grab 0 -20 0 1", true),
        ("do b grab 0 -20 0 0", true),
        ("do b launch 0 -20 200 -20 1.67 0 0 0 0 1 1", false),
    ] {
        let mut runner = Runner::new(&format!(
            "{ROOM}\nbody crate world=w shape=box halfWidth=30 halfHeight=30 x=80 y=-30 density=0.2 restitution=0
            body b world=w shape=circle radius=15 x=0 y=-20 friction=0\n{start}"
        ));
        for tick in 1..=100 {
            runner.run(&if is_dragged {
                format!("do b drag {} -20 0\ntick 1", 2 * tick)
            } else {
                "tick 1".into()
            });
        }
        let ([x], [pushed]) = (runner.get("b", ["x"]), runner.get("crate", ["x"]));
        assert!(x > 190.0 && (pushed - x - 45.0).abs() < 0.3, "{start}: {x} {pushed}");
    }
}
