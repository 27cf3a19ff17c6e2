use super::{BALL, CRATE, run_until_asleep};
use crate::ROOM;
use crate::runner::{Runner, assert_near, points};
use fastrand::Rng;
use std::collections::BTreeSet;

/// Runs `script`, and takes each event as its type and its two names.
fn events(runner: &mut Runner, script: &str) -> Vec<String> {
    runner.run(script);
    let head = |line: &str| line.split(' ').take(3).collect::<Vec<_>>().join(" ");
    runner.run("events").lines().skip(1).map(head).collect()
}

fn resting_crate() -> Runner {
    let mut runner = Runner::new(&format!("{ROOM}\nbody b {CRATE} y=-10 contactEvents=1"));
    run_until_asleep(&mut runner, "b");
    assert_eq!(events(&mut runner, ""), ["contactBegin b floor"]);
    runner
}

#[test]
fn a_landing_begins_one_contact_at_its_point() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody b {BALL} x=7 y=-60 restitution=0 contactEvents=1\nbody silent {BALL} x=90 y=-60"
    ));
    // It takes 15.8 ticks to fall 50 px.
    assert!(events(&mut runner, "tick 15").is_empty());
    assert_near(
        runner.numbers("tick 2\nevents").try_into().unwrap(),
        [7.0, 0.0, 0.0, -1.0, 0.0],
        0.2,
    );
    assert!(events(&mut runner, "tick 120\ndo b wake\ntick 60").is_empty());
}

#[test]
fn every_way_of_parting_ends_the_contact_once() {
    for script in [
        "do b velocity 0 -300 0",
        "do b teleport 0 -200 nan",
        "do b launch 0 -10 0 -300 0.5",
        "do floor teleport 0 500 nan",
        "do floor move 0 500 nan",
        "destroy floor",
        "destroy b",
    ] {
        let ended = events(&mut resting_crate(), &format!("{script}\ntick 5"));
        assert_eq!(ended, ["contactEnd b floor"], "{script}");
    }
}

#[test]
fn a_bounce_within_a_tick_begins_and_ends_for_both_bodies() {
    let mut runner = Runner::new(&format!(
        "world w gravityY=0\nbody a {BALL} x=-45 vx=900 restitution=1 contactEvents=1
        body b {BALL} restitution=1 contactEvents=1\ntick 10"
    ));
    let printed = runner.run("events");
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(lines.len(), 5, "{printed}");
    for (pair, lines, normal) in [("a b", &lines[1..3], "nx=-1"), ("b a", &lines[3..], "nx=1")] {
        assert!(lines[0].starts_with(&format!("contactBegin {pair} ")), "{printed}");
        assert!(lines[0].contains(normal), "{printed}");
        assert!(lines[1].starts_with(&format!("contactEnd {pair} ")), "{printed}");
    }
}

#[test]
fn a_body_of_parts_that_slides_over_seams_has_one_contact() {
    let line = points((0..20_u8).map(|nth| (f32::from(nth) * 20.0 - 40.0, 0.0)));
    let mut runner = Runner::new(&format!(
        "world w\ncollider ground world=w shape=chain radius=0 friction=0{line}
        body b world=w y=-5 vx=200 friction=0 contactEvents=1 \
        part=circle radius=5 partX=-12 part=box halfWidth=5 halfHeight=5 partX=12"
    ));
    assert_eq!(events(&mut runner, "tick 60"), ["contactBegin b ground"]);
    assert_eq!(events(&mut runner, "destroy ground\ntick 1"), ["contactEnd b ground"]);
}

#[test]
fn a_body_that_takes_a_destroyed_ones_slot_begins_afresh() {
    let mut runner = resting_crate();
    let on_top = |name: &str| format!("body {name} {CRATE} y=-30\ntick 60");
    assert_eq!(events(&mut runner, &on_top("old")), ["contactBegin b old"]);
    let replaced = events(&mut runner, &format!("destroy old\n{}", on_top("new")));
    assert_eq!(replaced, ["contactEnd b old", "contactBegin b new"]);
}

fn random_body(rng: &mut Rng, name: usize) -> String {
    let shape = [CRATE, BALL, "world=w part=circle radius=8 partX=-9 part=circle radius=8 partX=9"];
    format!(
        "body b{name} {} x={} y={} vx={} restitution={} kinematic={} contactEvents={}\n",
        rng.choice(shape).unwrap(),
        rng.i32(-70..70),
        rng.i32(-150..-10),
        rng.i32(-300..300),
        rng.f32(),
        u8::from(rng.u8(..10) == 0),
        u8::from(rng.u8(..4) > 0),
    )
}

#[test]
fn begin_and_end_alternate_whatever_is_done_to_the_bodies() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let walls = points([(-90.0, -200.0), (90.0, -200.0), (90.0, 0.0), (-90.0, 0.0)]);
        let mut runner = Runner::new(&format!(
            "world w\ncollider room world=w shape=chain closed=1 radius=2{walls}
            collider platform world=w shape=box y=-70 halfWidth=40 halfHeight=2 oneWay=1 surfaceSpeed=50"
        ));
        let mut names: Vec<usize> = (0..10).collect();
        names.iter().for_each(|&name| _ = runner.run(&random_body(&mut rng, name)));
        let mut touching = BTreeSet::new();
        let mut begun = 0;
        let mut check = |runner: &mut Runner, script: &str| {
            for event in events(runner, script) {
                let is_paired = match event.split_once(' ').unwrap() {
                    ("contactBegin", pair) => {
                        begun += 1;
                        touching.insert(pair.to_owned())
                    }
                    ("contactEnd", pair) => touching.remove(pair),
                    (kind, _) => kind == "land",
                };
                assert!(is_paired, "seed {seed}: {event} after {script}");
            }
        };
        for tick in 10..250 {
            let place = rng.usize(..names.len());
            let name = names[place];
            let point = format!("{} {}", rng.i32(-70..70), rng.i32(-150..-10));
            let script = match rng.u8(..30) {
                0 => {
                    names[place] = tick;
                    format!("destroy b{name}\n{}", random_body(&mut rng, tick))
                }
                1 => format!("do b{name} teleport {point} nan"),
                2 => format!("do b{name} grab {point} 0 {} 1", rng.u8(..2)),
                3..8 => format!("do b{name} release"),
                8 => format!("do b{name} launch {point} 0 -20 0.2 0 0 0 0 1 {}", rng.u8(..2)),
                9 => format!("do w explode {point} 100 900"),
                10 => format!("do platform move {point} nan"),
                11 => format!("joint j world=w type=weld bodyA=b{name} bodyB=b{}", names[0]),
                _ => String::new(),
            };
            check(&mut runner, &format!("{script}\ntick 1"));
        }
        names.iter().for_each(|name| check(&mut runner, &format!("destroy b{name}")));
        assert!(touching.is_empty() && begun > 10, "seed {seed}: {begun} began, {touching:?} last");
    }
}
