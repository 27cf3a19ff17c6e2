use super::{
    BALL, CRATE, TURNS, position, run_until_asleep, set_velocity, under_gravity, velocity,
};
use crate::ROOM;
use crate::runner::{Runner, assert_near};

#[test]
fn a_kinematic_body_keeps_its_velocity_whatever_acts_on_it() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody k world=w shape=box halfWidth=9 halfHeight=9 kinematic=1 y=-50 vx=30 vy=100 spin=2000
        body other {CRATE} kinematic=1 x=15
        do k force 1e9 0\ndo k torque 1e9\ndo w explode 0 -60 100 900\ntick 60"
    ));
    assert_near(
        runner.get("k", ["x", "y", "vx", "vy", "angle"]),
        [30.0, 50.0, 30.0, 100.0, 2000.0],
        0.01,
    );
    assert_eq!(runner.get("other", ["x", "y", "mass"]), [15.0, 0.0, 0.0]);
}

#[test]
fn a_slow_kinematic_body_does_not_fall_asleep() {
    let mut runner =
        Runner::new(&format!("world w\nbody k {CRATE} kinematic=1 vx=0.005\ntick 600"));
    assert_near(runner.get("k", ["x", "sleeping"]), [0.05, 0.0], 1e-4);
}

#[test]
fn a_kinematic_platform_wakes_and_carries_its_load() {
    for turn in TURNS {
        let mut runner = under_gravity(
            turn,
            &format!(
                "body k world=w shape=box halfWidth=80 halfHeight=5 kinematic=1 {}\nbody b {CRATE} {}",
                turn.pose(0.0, 5.0, 0.0),
                turn.pose(0.0, -10.0, 0.0),
            ),
        );
        for want in [[50.0, 0.0], [-40.0, -30.0], [0.0, 60.0]] {
            run_until_asleep(&mut runner, "b");
            set_velocity(&mut runner, turn, "k", want);
            runner.run("tick 60");
            assert_near(velocity(&mut runner, turn, "b"), want, 0.2);
            let height = position(&mut runner, turn, "k")[1] - position(&mut runner, turn, "b")[1];
            assert_near([height], [15.0], 0.1);
            set_velocity(&mut runner, turn, "k", [0.0; 2]);
        }
        run_until_asleep(&mut runner, "b");
        runner.run("destroy k\ntick 10");
        assert!(velocity(&mut runner, turn, "b")[1] > 200.0);
    }
}

#[test]
fn a_kinematic_body_pushes_a_sleeping_row_of_any_mass() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody a {CRATE} y=-10 mass=1000\nbody b {CRATE} x=20 y=-10 mass=1000
        body k {CRATE} kinematic=1 x=-120 y=-10 vx=100\ntick 50"
    ));
    assert_eq!(runner.get("b", ["sleeping"]), [1.0]);
    runner.run("tick 70");
    assert_near(runner.get("b", ["x", "y", "vx"]), [120.0, -10.0, 100.0], 0.5);
}

#[test]
fn a_ball_leaves_a_kinematic_bat_at_twice_its_speed() {
    for speed in [200.0, 1500.0] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\nbody b {BALL} restitution=1
            body k world=w shape=box halfWidth=1 halfHeight=30 kinematic=1 restitution=1 x=-70 vx={speed}\ntick 30"
        ));
        assert_near(runner.get("b", ["vx", "vy"]), [2.0 * speed, 0.0], 0.01 * speed);
    }
}

#[test]
fn a_kinematic_body_wakes_and_tows_what_is_joined_to_it() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody b {CRATE} y=-10\nbody k {BALL} kinematic=1 x=50 y=-10
        joint j world=w type=rod bodyA=b bodyB=k"
    ));
    run_until_asleep(&mut runner, "b");
    runner.run("do k velocity 80 0 0\ntick 60");
    assert_near(runner.get("b", ["x", "vx"]), [80.0; 2], 0.2);
}
