use crate::runner::{Runner, UNDAMPED, assert_near, points};

#[test]
fn a_lift_carries_a_box_up_and_along() {
    let mut runner = Runner::new(
        "world w\ncollider lift world=w shape=box x=0 y=10 halfWidth=60 halfHeight=10
        body b world=w shape=box halfWidth=10 halfHeight=10 x=0 y=-10\ntick 60",
    );
    for tick in 1..=120 {
        let eased = 50.0 * (1.0 - (tick as f32 * std::f32::consts::PI / 120.0).cos());
        runner.run(&format!("do lift move {eased} {} nan\ntick 1", 10.0 - eased));
    }
    runner.run("tick 60");
    assert_near(runner.get("b", ["x", "y", "sleeping"]), [100.0, -110.0, 1.0], 0.2);
}

#[test]
fn a_bat_sends_a_ball_off_at_twice_its_speed() {
    for step in [3.0, 40.0] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\ncollider bat world=w shape=chain radius=1{}
            body b world=w shape=circle radius=4 x=57 y=0 restitution=1 {UNDAMPED}\ntick 60",
            points([(0.0, -50.0), (0.0, 50.0)])
        ));
        (1..30).for_each(|tick| {
            _ = runner.run(&format!("do bat move {} 0 nan\ntick 1", tick as f32 * step))
        });
        assert_near(runner.get("b", ["vx", "vy"]), [120.0 * step, 0.0], 0.5);
    }
}

#[test]
fn a_turning_drum_keeps_what_it_tumbles() {
    let corners = points([(-80.0, -80.0), (80.0, -80.0), (80.0, 80.0), (-80.0, 80.0)]);
    let mut runner =
        Runner::new(&format!("world w\ncollider drum world=w shape=chain closed=1{corners}"));
    for nth in 0..16 {
        let shape = ["circle radius=6", "box halfWidth=9 halfHeight=5"][nth % 2];
        runner.run(&format!(
            "body b{nth} world=w shape={shape} x={} y={}",
            nth % 4 * 20,
            nth / 4 * 20
        ));
    }
    for tick in 1..900 {
        runner.run(&format!("do drum move 0 0 {}\ntick 1", tick * 4));
        let (sin, cos) = (tick as f32 * 4.0).to_radians().sin_cos();
        for nth in 0..16 {
            let [x, y] = runner.get(&format!("b{nth}"), ["x", "y"]);
            let furthest = (x * cos + y * sin).abs().max((y * cos - x * sin).abs());
            assert!(furthest < 77.0, "b{nth} is {furthest} out at tick {tick}");
        }
    }
}

#[test]
fn a_turning_wheel_drags_a_plank_along() {
    let mut runner =
        Runner::new("world w\nbody b world=w shape=box halfWidth=200 halfHeight=5 x=0 y=-25");
    runner.run("collider l world=w shape=circle radius=20 x=-50\ncollider r world=w shape=circle radius=20 x=50");
    (1..=30).for_each(|tick| {
        _ = runner.run(&format!("do l move -50 0 {0}\ndo r move 50 0 {0}\ntick 1", 3 * tick))
    });
    assert_near(runner.get("b", ["vx", "y"]), [20.0 * std::f32::consts::PI, -25.0], 0.1);
}

#[test]
fn a_collider_that_follows_a_view_pushes_what_it_passes_however_far_it_jumps() {
    for step in [3, 20, 300] {
        let mut runner = Runner::new(
            "world w gravityY=0\nnode n 0 0 0 10 200\ncollider c world=w shape=node node=n
            body b world=w shape=circle radius=8 x=100 y=100 linearDamping=20 restitution=0\ntick 1",
        );
        for left in (step..=300).step_by(step) {
            runner.run(&format!("node n 0 {left} 0 10 200\ntick 1"));
        }
        runner.run("tick 60");
        let [x] = runner.get("b", ["x"]);
        assert!((317.0..400.0).contains(&x), "by {step} px a tick: {x}");
    }
}
