//! Where the reference gives a wrong result and Wobble must not. Tunnelling has its own file.

use crate::runner::{Runner, UNDAMPED, assert_near};
use wobble_core::Capacity;

#[test]
fn a_stiff_spring_of_any_kind_settles_and_never_grows() {
    for (stiffness, damping) in [(190.0, 250.0), (60_000.0, 13.0), (1e6, 1000.0), (3e38, 1.0)] {
        for (rate, substeps) in [(60, 2), (30, 1), (20, 1), (144, 3), (240, 8)] {
            let springs: String = ["", "spin", "squash", "lean", "pulse"]
                .map(|of| match of {
                    "" => format!(" stiffness={stiffness} damping={damping}"),
                    _ => format!(" {of}Stiffness={stiffness} {of}Damping={damping}"),
                })
                .concat();
            let scene = format!(
                "rate {rate}\nnode v 0 -10 -10 20 20\nworld w gravityY=0 substeps={substeps}
                body b world=w view=v x=48 y=0 angle=40 anchor=layout {UNDAMPED}{springs}
                do b kick 5 200 0 3"
            );
            let mut runner = Runner::new(&scene);
            for _ in 0..rate {
                let [x, angle] = runner.numbers("tick 1\nprint b x angle")[..] else { panic!() };
                assert!(x.abs() <= 48.0 * 1.5 && angle.abs() <= 60.0, "{x} {angle}: {scene}");
            }
            let pose = runner.numbers(&format!("tick {}\npose v", 20 * rate));
            assert_near(pose.try_into().unwrap(), [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0], 0.01);
        }
    }
}

#[test]
fn an_overdamped_spring_creeps_home_at_the_rate_theory_gives() {
    let mut runner = Runner::new(&format!(
        "world w\nbody b world=w x=48 y=0 anchor=point stiffness=190 damping=250 {UNDAMPED}\ntick 120"
    ));
    let slow_root = (-250.0 + f32::sqrt(250.0 * 250.0 - 4.0 * 190.0)) / 2.0;
    assert_near(runner.get("b", ["x"]), [48.0 * (slow_root * 2.0).exp()], 0.2);
}

#[test]
fn a_spring_under_half_the_bound_is_plain_euler() {
    let stiffness = 20_000.0_f32;
    let damping = 30.0_f32;
    let h = 1.0_f32 / 120.0;
    assert!((1.8..2.0).contains(&(stiffness * h * h + 2.0 * damping * h)));
    let mut runner = Runner::new(&format!(
        "world w\nbody b world=w x=10 y=0 anchor=point stiffness={stiffness} damping={damping} {UNDAMPED}"
    ));
    let mut x = 10.0;
    let mut vx = 0.0;
    for _ in 0..5 {
        for _ in 0..2 {
            vx += (stiffness * -x - damping * vx) * h;
            x += vx * h;
        }
        assert_eq!(runner.numbers("tick 1\nprint b x vx"), [x, vx]);
    }
}

#[test]
fn a_number_too_big_for_f32_counts_as_not_given() {
    let scene = |extra: &str| {
        format!(
            "world w\nbody a world=w shape=circle radius=9 x=0 y=0 {extra}
            body b world=w shape=circle radius=9 x=5 y=0\ntick 5"
        )
    };
    assert_eq!(Runner::new(&scene("vx=1e39 radius=1e39")).hash(), Runner::new(&scene("")).hash());
}

#[test]
fn resting_springs_reach_exactly_zero_and_never_go_subnormal() {
    let mut runner = Runner::new(
        "node v 0 -20 -20 40 40\nworld w
        body b world=w view=v x=30 y=-20 angle=20 anchor=layout stiffness=190 damping=13 \
            spinStiffness=230 spinDamping=13 squashStiffness=540 squashDamping=12 \
            leanStiffness=320 leanDamping=11 leanGain=0.04 pulseStiffness=340 pulseDamping=20
        body loose world=w mass=1 gravityScale=0 vx=100 spin=100 linearDamping=9 angularDamping=9
        do b kick 4 50 50 2",
    );
    for _ in 0..1200 {
        let numbers =
            runner.numbers("tick 1\nprint b x y angle vx vy spin\nprint loose vx spin\npose v");
        assert!(numbers.iter().all(|n| *n == 0.0 || n.abs() > 1e-12), "{numbers:?}");
    }
    assert_eq!(runner.get("b", ["vx", "vy", "spin"]), [0.0; 3]);
    assert_eq!(runner.get("loose", ["vx", "spin"]), [0.0; 2]);
}

#[test]
fn an_undrained_queue_stays_bounded_and_its_counts_add_up() {
    let mut runner = Runner::sized(Capacity::new().bodies(200), "world w gravityY=0");
    (0..200).for_each(|nth| drop(runner.run(&format!("body b{nth} world=w"))));
    // Each round makes 200 bodies enter a new zone.
    for _ in 0..500 {
        runner.run("zone z world=w shape=circle radius=9\ntick 1\ndestroy z");
    }
    let events = runner.run("events");
    let dropped = |line: &str| line.rsplit('=').next().unwrap().parse::<usize>().unwrap();
    let dropped: usize =
        events.lines().filter(|line| line.starts_with("overflow")).map(dropped).sum();
    assert!(events.starts_with("events 1025\n"));
    assert_eq!(events.matches("enter").count() + dropped, 200 * 500);
    assert_eq!(runner.run("tick 1\nevents"), "events 0\n");
}
