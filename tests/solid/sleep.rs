use crate::ROOM;
use crate::runner::{Runner, assert_near};

const BOX: &str = "world=w shape=box halfWidth=10 halfHeight=10";

/// Asleep: `top` on `bottom` on a shelf, `bob` hung from `top`, and `far` on its own.
fn asleep() -> Runner {
    let mut runner = Runner::new(&format!(
        "{ROOM}\ncollider shelf world=w shape=box x=0 y=-95 halfWidth=30 halfHeight=5
        body bottom {BOX} x=0 y=-110\nbody top {BOX} x=0 y=-130\nbody far {BOX} x=300 y=-10
        body bob {BOX} x=0 y=-40\njoint j world=w type=rope bodyA=bob bodyB=top\ntick 120"
    ));
    assert_eq!(sleeping(&mut runner), [1.0; 4]);
    runner
}

fn sleeping(runner: &mut Runner) -> [f32; 4] {
    ["bottom", "top", "bob", "far"].map(|body| runner.get(body, ["sleeping"])[0])
}

#[test]
fn an_island_wakes_as_one_when_anything_that_it_depends_on_changes() {
    for change in [
        "destroy shelf",
        "do shelf move 0 -90 nan",
        "do shelf teleport 500 -95 nan",
        "do bottom impulse 30 0 0",
        "do bottom teleport 100 -10 nan",
        "do bottom grab 0 -110 0 0",
        "do bottom launch 0 -110 99 -300 1",
        "do bob kick 1 0 0 0",
        "do j length 50",
        "do w explode 20 -130 30 100",
        "collider post world=w shape=circle radius=5 x=12 y=-130",
        "body new world=w shape=circle radius=5 x=0 y=-150 vy=400",
        "joint k world=w type=pin bodyA=top",
        "destroy j",
    ] {
        let mut runner = asleep();
        runner.run(&format!("{change}\ntick 1"));
        assert_eq!(sleeping(&mut runner), [0.0, 0.0, 0.0, 1.0], "{change}");
    }
}

#[test]
fn what_a_destroyed_body_held_up_falls_on_the_next_tick() {
    let mut runner = asleep();
    runner.run("destroy bottom\ntick 1");
    assert!(runner.get("top", ["vy"])[0] > 20.0 && runner.get("bob", ["vy"])[0] > 20.0);
}

#[test]
fn what_it_does_not_depend_on_leaves_it_asleep() {
    for change in
        ["destroy far", "do w gravity 0 1450", "do j length 90", "body new world=w x=900 mass=1"]
    {
        let mut runner = asleep();
        runner.run(&format!("{change}\ntick 5"));
        assert_eq!(sleeping(&mut runner)[..3], [1.0; 3], "{change}");
    }
}

#[test]
fn a_layout_change_wakes_the_bodies_on_it() {
    let mut runner = Runner::new(&format!(
        "node shelf 0 0 100 100 20\nnode slot 0 200 0 20 20\nworld w
        collider c world=w shape=node node=shelf\nbody on {BOX} x=50 y=90
        body letter {BOX} view=slot anchor=layout stiffness=190 damping=13\ntick 200"
    ));
    assert_eq!([runner.get("on", ["sleeping"]), runner.get("letter", ["sleeping"])], [[1.0]; 2]);
    runner.run("node shelf 0 0 150 100 20\nnode slot 0 260 0 20 20\ntick 200");
    assert_near([runner.get("on", ["y"])[0], runner.get("letter", ["x"])[0]], [140.0, 270.0], 0.01);
}

#[test]
fn a_new_zone_sees_a_sleeping_body() {
    let events =
        asleep().run("tick 60\nzone z world=w shape=circle radius=20 x=300 y=0\ntick 1\nevents");
    assert!(events.starts_with("events 1\nenter z far"), "{events}");
}

#[test]
fn nothing_sleeps_while_it_is_held_wobbling_drifting_or_told_not_to() {
    for (world, body, then) in [
        ("sleep=0", "", ""),
        ("", "", "do b grab 0 0 0 0"),
        ("", "vx=0.05 linearDamping=0", ""),
        ("", "squashStiffness=500", "do b kick 2 0 0 0"),
    ] {
        let mut runner = Runner::new(&format!(
            "world w gravityY=0 {world}\nbody b {BOX} x=0 y=0 {body}\n{then}\ntick 300"
        ));
        assert_eq!(runner.get("b", ["sleeping"]), [0.0], "{world}{body}{then}");
    }
}

#[test]
fn a_fixed_body_does_not_join_the_islands_on_it() {
    let mut runner = Runner::new(&format!(
        "world w\nbody table world=w shape=box halfWidth=200 halfHeight=10 x=0 y=10 mass=0
        body a {BOX} x=-100 y=-10\nbody b {BOX} x=100 y=-10\ntick 60\ndo a impulse 0 -300 0\ntick 45"
    ));
    assert_eq!([runner.get("a", ["sleeping"]), runner.get("b", ["sleeping"])], [[0.0], [1.0]]);
    runner.run("do table teleport 0 60 nan\ntick 90");
    assert_near(runner.get("b", ["y"]), [40.0], 0.01);
}
