use super::{BALL, CRATE, run_until_asleep};
use crate::runner::{Runner, assert_near};
use crate::{G, ROOM, assert_within};

#[test]
fn forces_add_up_and_last_for_one_tick() {
    for rate in [30.0, 60.0, 240.0] {
        let mut runner = Runner::new(&format!(
            "rate {rate}\nworld w gravityY=0\nbody b {BALL} mass=2
            do b force 600 0\ndo b force 600 -2400\ndo b torque 3000\ntick 5"
        ));
        let want = [600.0, -1200.0, 30.0_f32.to_degrees()].map(|it| it / rate);
        assert_near(runner.get("b", ["vx", "vy", "spin"]), want, 0.01);
    }
}

#[test]
fn a_force_at_a_point_turns_a_body_about_its_centre_of_mass() {
    let mut runner = Runner::new(
        "world w gravityY=0
        body b world=w part=circle radius=10 partX=30 x=100 angle=90 mass=2 linearDamping=0 angularDamping=0
        do b force 1200 0 100 25\ntick 1",
    );
    assert_near(runner.get("w", ["momentumX", "momentumY"]), [20.0, 0.0], 0.01);
    assert_near(runner.get("b", ["spin"]), [1.0_f32.to_degrees()], 0.01);
}

#[test]
fn a_force_equal_to_its_weight_holds_a_body_up() {
    let mut runner = Runner::new(&format!("{ROOM}\nbody b {BALL} mass=3e6 y=-100"));
    runner.run(&format!("do b force 0 {}\ntick 1\n", -3e6 * G).repeat(90));
    assert_near(runner.get("b", ["y", "vy"]), [-100.0, 0.0], 0.01);
    runner.run("tick 6");
    assert_within(runner.get("b", ["vy"])[0], 0.1 * G, 0.001);
}

#[test]
fn a_force_wakes_a_crate_and_moves_it_once_it_beats_friction() {
    for (push, want) in [(0.3, 0.0), (0.6, 0.2 * G * 0.5)] {
        let mut runner = Runner::new(&format!("{ROOM} friction=0.4\nbody b {CRATE} mass=5 y=-10"));
        run_until_asleep(&mut runner, "b");
        runner.run(&format!("do b force {} 0\ntick 1\n", push * 5.0 * G).repeat(30));
        assert_near(runner.get("b", ["vx"]), [want], 1.0);
    }
}

#[test]
fn a_torque_rolls_a_sleeping_disc() {
    let mut runner = Runner::new(&format!("{ROOM}\nbody b {BALL} mass=2 y=-10"));
    run_until_asleep(&mut runner, "b");
    runner.run(&"do b torque 3000\ntick 1\n".repeat(60));
    assert_within(runner.get("b", ["vx"])[0], 3000.0 / (1.5 * 2.0 * 10.0), 0.01);
}

#[test]
fn a_force_stretches_an_anchor_by_hookes_law() {
    let mut runner = Runner::new(&format!(
        "world w gravityY=0\nbody b {BALL} mass=2 stiffness=100 damping=20\ndo b anchor 0 0 nan"
    ));
    runner.run(&"do b force 2000 0\ntick 1\n".repeat(120));
    assert_near(runner.get("b", ["x"]), [10.0], 0.6);
}

#[test]
fn a_force_on_a_parked_body_is_not_kept_for_later() {
    let mut runner = Runner::new(&format!(
        "world w gravityY=0\nbody b {BALL} mass=1 asleep=1\ntick 60
        do b force 6000 0\ntick 1\ndo b wake\ntick 1"
    ));
    assert_eq!(runner.get("b", ["vx"]), [0.0]);
}

#[test]
fn a_huge_force_is_held_to_the_speed_limits_and_a_bad_one_is_skipped() {
    let mut runner = Runner::new(&format!(
        "world w gravityY=0 maxSpeed=500\nbody b {BALL} mass=1e-6
        do b force nan 1\ndo b force 1 1 inf 0\ndo b torque -inf\ntick 1"
    ));
    assert_eq!(runner.get("b", ["speed", "spin"]), [0.0; 2]);
    runner.run("do b force 3e38 0 0 -3e38\ndo b torque 3e38\ntick 1");
    assert_near(runner.get("b", ["vx", "spin"]), [500.0, 1600.0], 0.1);
    let [x] = runner.get("b", ["x"]);
    assert!(x <= 500.0 / 60.0 + 0.1, "{x}");
}
