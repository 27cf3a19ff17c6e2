//! Bodies and walls that follow the layout, homes, rest events and transitions.

use super::runner::Runner;
use fastrand::Rng;

#[test]
fn a_shape_follows_its_view_and_starts_where_that_is() {
    let mut runner = Runner::new(
        "world w\nnode n 0 100 0 60 20\nbody b world=w view=n shape=view corner=4 restitution=0
        collider floor world=w shape=box x=0 y=250 halfWidth=900 halfHeight=50\ntick 120",
    );
    let [x, y] = runner.get("b", ["x", "y"]);
    assert!((x - 130.0).abs() < 1.0 && (y - 190.0).abs() < 0.5, "{x} {y}");
    runner.run("node n 0 100 0 90 36\ntick 120");
    assert!((runner.get("b", ["y"])[0] - 182.0).abs() < 0.5);
}

#[test]
fn an_enclosure_keeps_every_body_inside_through_any_resize() {
    let mut rng = Rng::with_seed(3);
    let mut script =
        "world w\nnode room 0 0 0 900 400\ncollider c world=w shape=enclosure node=room\n"
            .to_owned();
    for nth in 0..20 {
        let shape = ["circle radius=12", "box halfWidth=20 halfHeight=10 corner=10"][nth % 2];
        // Some start outside.
        script +=
            &format!("body b{nth} world=w shape={shape} x={} y={}\n", 60 * nth, rng.i16(-100..300));
    }
    let mut runner = Runner::new(&script);
    for _ in 0..25 {
        let [left, top] = [0, 1].map(|_| f32::from(rng.i16(-300..300)));
        let [width, height] = [0, 1].map(|_| f32::from(rng.i16(160..900)));
        runner.run(&format!("node room 0 {left} {top} {width} {height}"));
        let ticks = rng.u8(1..60);
        for tick in 0..ticks {
            runner.run("tick 1");
            // While overlaps are being pushed apart, only the centres are certain to be inside.
            let margin = if tick > 40 { 8.0 } else { 0.0 };
            for nth in 0..20 {
                let [x, y] = runner.get(&format!("b{nth}"), ["x", "y"]);
                let inside = |at: f32, size: f32| (margin..=size - margin).contains(&at);
                assert!(
                    inside(x - left, width) && inside(y - top, height),
                    "b{nth} at {x} {y}, tick {tick}"
                );
            }
        }
    }
}

#[test]
fn an_enclosure_holds_a_carried_body_and_lets_its_world_rest() {
    let mut runner = Runner::new(
        "world w\nnode room 0 0 0 300 200\ncollider c world=w shape=enclosure node=room
        body b world=w shape=circle radius=10 x=50 y=50\ntick 1\ndo b grab 50 50 0 1\ndo b drag 900 -70 0\ntick 5",
    );
    assert_eq!(runner.get("b", ["x", "y"]), [290.0, 10.0]);
    runner.run("tick 60\ndo b release\ntick 400");
    assert!((runner.get("b", ["y"])[0] - 190.0).abs() < 0.1);
    assert!(runner.0.engine().physics.worlds().all(|(_, world)| world.is_at_rest()));
}

const SPRUNG: &str = "world w\nnode n 0 80 80 40 40
    body b world=w view=n shape=view anchor=layout stiffness=200 damping=28 spinStiffness=200 spinDamping=28\ntick 1";

#[test]
fn a_body_goes_back_to_the_layout_and_turns_to_a_new_rest_angle() {
    let mut runner = Runner::new(&format!(
        "{SPRUNG}\ndo b anchor 300 0 0\ntick 90\ndo b restAngle 30\ndo b anchorToLayout"
    ));
    runner.run("node n 0 180 80 40 40\ntick 120");
    let [x, y, angle] = runner.get("b", ["x", "y", "angle"]);
    assert!((x - 200.0).abs() + (y - 100.0).abs() + (angle - 30.0).abs() < 0.1, "{x} {y} {angle}");
}

#[test]
fn a_body_reports_rest_once_for_each_motion_and_not_while_it_is_held() {
    let mut runner =
        Runner::new(&format!("{SPRUNG}\ndo b restEvents 1\nbody falling world=w mass=1"));
    let mut rests = |script: &str| runner.run(&format!("{script}\nevents")).matches("rest").count();
    assert_eq!(rests("tick 60"), 0);
    assert_eq!(rests("do b impulse 500 0 0\ntick 15"), 0);
    assert_eq!(rests("tick 200"), 1);
    assert_eq!(rests("do b grab 0 0 0 1\ndo b drag 50 0 0\ntick 60"), 0);
    assert_eq!(rests("do b release\ntick 200"), 1);
    assert_eq!(rests("do b glideTo 0 0\ntick 30"), 1);
}

/// The scale and the opacity of the view `n`.
fn look(runner: &mut Runner) -> [f32; 2] {
    let pose = runner.numbers("pose n");
    [pose[4], pose[7]]
}

#[test]
fn a_transition_follows_its_spring_and_reports_when_it_is_hidden() {
    let mut runner = Runner::new(&format!("{SPRUNG}\ndo b show 0.5 0 100 20\ntick 12"));
    // Critically damped at 10/s, after 0.2 s.
    let progress = 1.0 - 3.0 * (-2.0_f32).exp();
    let [scale, opacity] = look(&mut runner);
    assert!(
        (opacity - progress).abs() < 0.03 && (scale - (1.0 + opacity) / 2.0).abs() < 1e-3,
        "{scale} {opacity}"
    );
    assert!(!runner.run("do b hide 0.5 0 100 20\ntick 1\nevents").contains("hidden"));
    assert!((look(&mut runner)[1] - opacity).abs() < 0.06, "it turns back with no jump");
    assert_eq!(runner.run("tick 90\nevents").matches("hidden").count(), 1);
    assert_eq!(look(&mut runner), [0.5, 0.0]);
    assert_eq!(runner.run("do b show\ntick 60\nevents").matches("shown").count(), 1);
    assert_eq!(look(&mut runner), [1.0, 1.0]);
}
