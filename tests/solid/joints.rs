use crate::runner::{Runner, UNDAMPED, assert_near, points};
use crate::{G, ROOM, assert_within};
use std::f32::consts::{PI, TAU};

const BALL: &str = "world=w shape=circle radius=8";

/// A ball that hangs from the origin by a joint of `kind`, 100 px long, let go from `degrees`.
fn pendulum(kind: &str, degrees: f32) -> Runner {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (x, y) = (100.0 * sin, 100.0 * cos);
    let ends = if kind == "pin" { points([(0.0, 0.0)]) } else { points([(x, y), (0.0, 0.0)]) };
    Runner::new(&format!(
        "world w gravityY={G}\nbody b {BALL} x={x} y={y} {UNDAMPED}
        joint j world=w type={kind} bodyA=b{ends}"
    ))
}

/// The mean time between the rising zero crossings of a query, less `middle`, over 10 s.
fn period(runner: &mut Runner, query: &str, middle: f32) -> f32 {
    let values: Vec<f32> =
        (0..600).map(|_| runner.numbers(&format!("tick 1\nprint {query}"))[0] - middle).collect();
    let crossings: Vec<f32> = (values.windows(2).enumerate())
        .filter(|(_, two)| two[0] < 0.0 && two[1] >= 0.0)
        .map(|(tick, two)| (tick as f32 + two[0] / (two[0] - two[1])) / 60.0)
        .collect();
    (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f32
}

#[test]
fn a_pendulum_has_the_period_that_theory_gives() {
    // On a pin the ball turns as it swings, which adds r²/2L to its length.
    for (kind, length) in [("rod", 100.0), ("rope", 100.0), ("pin", 100.32)] {
        // The complete elliptic integral, as a share of its value for a small swing.
        for (degrees, stretch) in [(5.0, 1.000_476), (60.0, 1.073_182)] {
            let want = TAU * (length / G).sqrt() * stretch;
            assert_within(period(&mut pendulum(kind, degrees), "b x", 0.0), want, 0.001);
        }
    }
}

#[test]
fn a_pendulum_let_go_from_sixty_degrees_keeps_its_energy() {
    for kind in ["rod", "rope", "pin"] {
        let mut runner = pendulum(kind, 60.0);
        let [mass] = runner.get("b", ["mass"]);
        for _ in 0..1200 {
            let [y, speed, spin, energy] =
                runner.numbers("tick 1\nprint b y speed spin\nprint w energy")[..]
            else {
                unreachable!()
            };
            let own = G * (100.0 - y) + (speed * speed + 32.0 * spin.to_radians().powi(2)) / 2.0;
            assert_within(own, G * 50.0, 0.02);
            assert_within(energy / mass + G * 100.0, G * 50.0, 0.002);
        }
    }
}

#[test]
fn a_double_pendulum_keeps_its_energy() {
    let mut runner = Runner::new(&format!(
        "world w gravityY={G}\nbody a {BALL} x=60 y=0 {UNDAMPED}\nbody b {BALL} x=120 y=0 {UNDAMPED}
        joint j world=w type=rod bodyA=a pointX=60 pointY=0 pointX=0 pointY=0
        joint k world=w type=rod bodyA=a bodyB=b"
    ));
    let swing = runner.get("a", ["mass"])[0] * G * 180.0;
    for _ in 0..1200 {
        assert_within(runner.numbers("tick 1\nprint w energy")[0] + swing, swing, 0.02);
    }
}

/// Twenty links of 16 px from the origin along `(dx, dy)`, and a load of a hundred links' mass.
fn chain(kind: &str, (dx, dy): (f32, f32)) -> Runner {
    let mut runner = Runner::new(&format!("world w gravityY={G}"));
    let at = |links: f32| (16.0 * links * dx, 16.0 * links * dy);
    for nth in 0..=20 {
        let (is_pin, place) = (kind == "pin", nth as f32);
        let (x, y) = at(if is_pin { (place + 0.5).min(20.0) } else { (place + 1.0).min(20.5) });
        let shape = match nth {
            20 => "shape=circle radius=12 mass=100".into(),
            _ if is_pin => format!("shape=box halfWidth=8 halfHeight=2 mass=1 angle={}", 90.0 * dy),
            _ => "shape=circle radius=3 mass=1".into(),
        };
        let other = if nth == 0 { String::new() } else { format!("bodyB=b{}", nth - 1) };
        let ends = if is_pin { points([at(place)]) } else { points([(x, y), at(place)]) };
        runner.run(&format!(
            "body b{nth} world=w {shape} x={x} y={y} mask=0\njoint j{nth} world=w type={kind} bodyA=b{nth} {other}{ends}"
        ));
    }
    runner
}

#[test]
fn a_chain_of_twenty_links_holds_a_hundred_times_a_links_mass() {
    for kind in ["pin", "rod", "rope"] {
        // Hanging, and let go level with its hook.
        for way in [(0.0, 1.0), (1.0, 0.0)] {
            let mut runner = chain(kind, way);
            let reach = |numbers: Vec<f32>| numbers[0].hypot(numbers[1]);
            let length = reach(runner.numbers("print b20 x y"));
            let longest = (0..600)
                .map(|_| reach(runner.numbers("tick 1\nprint b20 x y")))
                .fold(0.0, f32::max);
            assert!(longest < length * 1.05, "{kind} {way:?}: {longest} of {length}");
            if way.0 == 0.0 {
                assert_within(runner.get("j0", ["strain"])[0], 120.0 * G, 0.01);
                assert_within(reach(runner.numbers("print b20 x y")), length, 0.005);
            }
        }
    }
}

#[test]
fn a_springs_stiffness_means_the_same_at_any_mass() {
    for (mass, other) in [(0.01, ""), (1e6, ""), (1.0, "bodyB=o"), (500.0, "bodyB=o")] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\nbody b {BALL} x=120 y=0 mass={mass} {UNDAMPED}
            body o {BALL} x=0 y=0 mass=3 mask=0 {UNDAMPED}
            joint j world=w type=spring bodyA=b {other} stiffness=100 length=100{}",
            points([(120.0, 0.0), (0.0, 0.0)])
        ));
        let [energy] = runner.get("w", ["springEnergy"]);
        assert_within(period(&mut runner, "j length", 100.0), TAU / 10.0, 0.001);
        assert_within(runner.get("w", ["energy"])[0], energy, 0.002);
    }
}

#[test]
fn any_damped_spring_settles_where_hookes_law_says() {
    for (stiffness, damping) in [(100.0, 5.0), (190.0, 250.0), (6e4, 13.0), (1e6, 1e3), (1e9, 0.0)]
    {
        let mut runner = Runner::new(&format!(
            "world w gravityY={G}\nbody b {BALL} x=0 y=148 mass=2
            joint j world=w type=spring bodyA=b stiffness={stiffness} damping={damping} length=100{}
            tick 900",
            points([(0.0, 148.0), (0.0, 0.0)])
        ));
        assert_near(runner.get("b", ["y", "sleeping"]), [100.0 + G / stiffness, 1.0], 0.5);
        assert_within(runner.get("j", ["strain"])[0], 2.0 * G, 0.04);
    }
}

#[test]
fn a_rope_is_slack_until_it_is_taut_and_a_rod_pushes() {
    let hung = |kind: &str| {
        Runner::new(&format!(
            "world w gravityY={G}\nbody b {BALL} x=0 y=-50 mass=1 {UNDAMPED}
            joint j world=w type={kind} bodyA=b{}\ntick 12",
            points([(0.0, -50.0), (0.0, 0.0)])
        ))
    };
    let mut rope = hung("rope");
    assert_near([rope.get("b", ["vy"])[0], rope.get("j", ["strain"])[0]], [G / 5.0, 0.0], 0.01);
    assert_near(
        rope.numbers("tick 60\nprint b y\nprint j strain").try_into().unwrap(),
        [50.0, G],
        0.1,
    );
    assert_near(
        rope.numbers("do j length 80\ntick 60\nprint b y").try_into().unwrap(),
        [80.0],
        0.1,
    );
    assert_near(hung("rod").get("j", ["strain", "length"]), [-G, 50.0], 0.1);
}

#[test]
fn a_motor_turns_a_wheel_with_no_more_than_its_torque() {
    let mut runner = Runner::new(&format!(
        "world w\nbody b {BALL} x=0 y=0 mass=1 {UNDAMPED}
        joint j world=w type=pin bodyA=b motorSpeed=720 motorTorque=64\ntick 60"
    ));
    // Its moment of inertia is 32.
    assert_near(
        [runner.get("b", ["spin"])[0], runner.get("j", ["torque"])[0]],
        [360.0 / PI, 64.0],
        0.05,
    );
    assert_near(
        runner.numbers("tick 400\nprint b spin x y").try_into().unwrap(),
        [720.0, 0.0, 0.0],
        0.02,
    );
    assert_near(
        runner.numbers("do j motor -90 1e6\ntick 2\nprint b spin").try_into().unwrap(),
        [-90.0],
        0.01,
    );
}

#[test]
fn limits_and_welds_hold_an_arm_up() {
    for (keys, angle) in [
        ("type=pin lowerAngle=-10 upperAngle=30", 30.0_f32),
        ("type=pin upperAngle=0", 0.0),
        ("type=weld", 0.0),
    ] {
        let mut runner = Runner::new(&format!(
            "world w gravityY={G}\nbody b world=w shape=box halfWidth=50 halfHeight=4 x=50 y=0 mass=1
            joint j world=w {keys} bodyA=b pointX=0 pointY=0\ntick 120"
        ));
        let (sin, cos) = angle.to_radians().sin_cos();
        assert_near(runner.get("b", ["x", "y", "angle"]), [50.0 * cos, 50.0 * sin, angle], 0.05);
        let [strain, torque] = runner.get("j", ["strain", "torque"]);
        assert_within(strain, G, 0.005);
        assert_within(torque, -G * 50.0 * cos, 0.005);
    }
}

#[test]
fn welded_bodies_tumble_as_one() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody a world=w shape=box halfWidth=30 halfHeight=5 x=0 y=-200 spin=500
        body b world=w shape=box halfWidth=5 halfHeight=30 x=25 y=-225
        joint j world=w type=weld bodyA=a bodyB=b pointX=25 pointY=-200"
    ));
    for _ in 0..300 {
        let [a, b, apart] =
            runner.numbers("tick 1\nprint a angle\nprint b angle\nprint j length")[..]
        else {
            unreachable!()
        };
        assert!((a - b).abs() < 0.5 && apart < 0.2, "{a} {b} {apart}");
    }
    assert_eq!(runner.get("a", ["sleeping"]), [1.0]);
}

#[test]
fn a_slow_motor_stays_awake_and_a_stalled_one_sleeps() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody hand world=w shape=box halfWidth=2 halfHeight=40 y=-140 mass=1
        joint j world=w type=pin bodyA=hand pointX=0 pointY=-100 motorSpeed=0.1 motorTorque=1e8
        body lever world=w shape=box halfWidth=40 halfHeight=2 x=200 y=-2 mass=1
        joint j world=w type=pin bodyA=lever pointX=160 pointY=-2 motorSpeed=90 motorTorque=1e5
        tick 3600"
    ));
    assert_near(runner.get("hand", ["angle", "sleeping"]), [6.0, 0.0], 0.05);
    assert_eq!(runner.get("lever", ["sleeping"]), [1.0]);
}

#[test]
fn a_motor_and_a_joint_can_be_strong_enough_for_a_large_card() {
    let mut runner = Runner::new(&format!(
        "world w gravityY={G}\nbody card world=w shape=box halfWidth=150 halfHeight=100 density=20
        joint j world=w type=pin bodyA=card pointX=-150 pointY=0 motorTorque=1e12 breakStrain=1e10
        tick 60"
    ));
    assert_near(runner.get("card", ["angle"]), [0.0], 0.1);
    assert_within(runner.get("j", ["torque"])[0], -20.0 * 60_000.0 * G * 150.0, 0.01);
}

#[test]
fn a_ball_bounces_off_a_body_that_a_joint_holds_as_off_a_wall() {
    let rod = format!("rod{}", points([(0.0, 0.0), (50.0, 0.0)]));
    for (kind, mass) in
        ["pin", "weld", &rod].into_iter().flat_map(|it| [0.1, 1.0, 5.0].map(|mass| (it, mass)))
    {
        let lively = format!("world=w shape=circle radius=8 restitution=0.9 {UNDAMPED}");
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\nbody bumper {lively} mass=1\njoint j world=w type={kind} bodyA=bumper
            body ball {lively} mass={mass} x=-100 vx=500\ntick 30"
        ));
        assert_within(runner.get("ball", ["vx"])[0], -450.0, 0.01);
        assert_near(runner.get("bumper", ["x", "speed"]), [0.0; 2], 0.02);
    }
}

#[test]
fn a_car_drives_at_its_wheels_speed() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody car world=w shape=box halfWidth=40 halfHeight=8 x=0 y=-18 {UNDAMPED}"
    ));
    for x in [-30, 30] {
        runner.run(&format!(
            "body w{x} world=w shape=circle radius=12 x={x} y=-12 friction=1
            joint j{x} world=w type=pin bodyA=w{x} bodyB=car motorSpeed=720 motorTorque=5e6"
        ));
    }
    runner.run("tick 120");
    assert_near(runner.get("car", ["vx", "y", "angle"]), [2.0 * TAU * 12.0, -18.0, 0.0], 0.1);
}

#[test]
fn a_joint_breaks_past_its_strain_and_says_so_once() {
    for kind in ["pin", "rod", "rope", "weld", "spring stiffness=400 damping=60"] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=1000\nbody b {BALL} x=0 y=50 mass=1
            joint j world=w type={kind} bodyA=b breakStrain=1500{}",
            if kind.starts_with(['p', 'w']) {
                points([(0.0, 50.0)])
            } else {
                points([(0.0, 50.0), (0.0, 0.0)])
            }
        ));
        assert_eq!(runner.run("tick 120\nevents"), "events 0\n");
        let events = runner.run("do w gravity 0 2000\ntick 60\nevents");
        assert!(events.starts_with("events 1\nbreak j b x=0 y=5"), "{kind}: {events}");
        assert!(runner.get("b", ["y"])[0] > 500.0 && runner.get("j", ["length"]) == [0.0]);
    }
}

#[test]
fn joined_bodies_touch_only_if_the_joint_lets_them() {
    for (keys, apart) in [
        ("type=pin", false),
        ("type=rope length=99", true),
        ("type=rope length=99 collide=0", false),
    ] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0\nbody a {BALL} x=0 y=0\nbody b {BALL} x=5 y=0
            joint j world=w {keys} bodyA=a bodyB=b\ntick 30"
        ));
        let gap = |runner: &mut Runner| runner.get("b", ["x"])[0] - runner.get("a", ["x"])[0];
        assert_near([gap(&mut runner)], [if apart { 16.0 } else { 5.0 }], 0.01);
        runner.run("tick 60\ndestroy j\ntick 30");
        assert_near([gap(&mut runner)], [16.0], 0.01);
    }
}

#[test]
fn a_joint_that_makes_no_sense_is_refused() {
    let mut runner = Runner::new(
        "world w\nworld v\nbody a world=w\nbody b world=w\nbody c world=v\nbody gone world=w\ndestroy gone",
    );
    runner.run("body refused");
    for keys in [
        "world=w bodyA=a",
        "world=w type=pin",
        "type=pin bodyA=a",
        "world=v type=pin bodyA=a",
        "world=w type=pin bodyA=a bodyB=a",
        "world=w type=pin bodyA=a bodyB=c",
        "world=w type=pin bodyA=a bodyB=gone",
        "world=w type=pin bodyA=a bodyB=refused",
        "world=w type=pin bodyA=w",
        "world=w type=rod bodyA=a",
        "world=w type=rod bodyA=a pointX=0 pointX=1 pointX=2",
    ] {
        assert_eq!(runner.run(&format!("joint j {keys}")), "j refused\n", "{keys}");
    }
}
