use crate::rig::{BODY, G, Rig, assert_near, rectangle, slab};
use crate::script::Scripted;
use wobble_core::{BodyCommand, BodyId, Event, Grab, JointDef, Shape, Surface, vec2};

/// A square of 40 px whose top is at y=0.
fn square(rig: &mut Rig) -> BodyId {
    rig.add_jelly(vec2(0.0, 20.0), &rectangle(40.0, 40.0), 0.03)
}

#[test]
fn each_joint_of_a_hanging_chain_carries_the_weight_below_it() {
    for degrees in [0.0, 130.0] {
        let mut rig = Rig::wet(degrees, 8.0);
        let jelly = square(&mut rig);
        let load = rig.add(vec2(0.0, 90.0), &slab(30.0, 30.0));
        let upper = JointDef::rope(rig.turned(vec2(0.0, 5.0)), rig.turned(vec2(0.0, -40.0)));
        let upper = rig.physics.create_joint(jelly, None, &upper).unwrap();
        let lower = JointDef::rod(rig.turned(vec2(0.0, 35.0)), rig.body(load).position());
        let lower = rig.physics.create_joint(jelly, Some(load), &lower).unwrap();
        rig.run(300);
        let [own, below] = [jelly, load].map(|it| rig.body(it).mass() * G);
        let strain = |joint| rig.physics.joint(joint).unwrap().strain();
        assert_near(strain(upper) / (own + below), 1.0, 0.02, degrees);
        assert_near(strain(lower) / below, 1.0, 0.02, degrees);
        assert!((90.5..105.0).contains(&rig.centre(load).y), "{:?}", rig.centre(load));
    }
}

#[test]
fn a_pin_holds_its_own_spot_of_the_jelly() {
    let mut rig = Rig::wet(0.0, 8.0);
    let jelly = square(&mut rig);
    let (spot, nail) = (vec2(-14.0, -14.0), vec2(-14.0, 6.0));
    rig.physics.create_joint(jelly, None, &JointDef::pin(nail)).unwrap();
    for _ in 0..120 {
        rig.run(1);
        assert!((rig.mesh(jelly).deform(spot) - nail).length() < 1.5);
    }
}

#[test]
fn a_joint_that_is_too_weak_breaks() {
    let mut rig = Rig::wet(0.0, 8.0);
    let jelly = square(&mut rig);
    let thread = JointDef::rope(vec2(0.0, 20.0), vec2(0.0, -40.0));
    let thread = thread.break_strain(0.5 * rig.body(jelly).mass() * G);
    rig.physics.create_joint(jelly, None, &thread).unwrap();
    rig.run(30);
    assert!(matches!(rig.physics.take_event(), Some(Event::Break { body, .. }) if body == jelly));
    assert!(rig.centre(jelly).y > 80.0);
}

#[test]
fn a_motor_on_jelly_turns_a_wheel_at_its_speed() {
    let mut rig = Rig::in_space();
    let jelly = square(&mut rig);
    let wheel = rig.add(vec2(0.0, 20.0), &BODY.shape(Shape::circle(10.0)));
    let motor = JointDef::pin(vec2(0.0, 20.0)).motor_speed(200.0).motor_torque(1e9);
    rig.physics.create_joint(wheel, Some(jelly), &motor).unwrap();
    rig.run(120);
    assert_near((rig.body(wheel).spin() - rig.body(jelly).spin()).abs(), 200.0, 4.0, "spin");
}

#[test]
fn grabbed_by_a_corner_it_hangs_from_that_corner() {
    let mut rig = Rig::wet(0.0, 8.0);
    let jelly = square(&mut rig);
    rig.physics.apply(jelly, BodyCommand::Grab(Grab::new().at(vec2(16.0, 4.0)))).unwrap();
    let to = vec2(120.0, -60.0);
    rig.physics.apply(jelly, BodyCommand::Drag { to, surface: Surface::Primary }).unwrap();
    rig.run(360);
    let held = rig.mesh(jelly).deform(vec2(16.0, -16.0));
    assert!((held - to).length() < 6.0, "{held:?}");
    assert!(rig.centre(jelly).y > held.y + 20.0, "{:?}", rig.centre(jelly));
}

#[test]
fn jelly_that_hangs_from_a_light_stick_comes_to_rest() {
    for (kind, density) in [("pin", 1.0), ("pin", 0.3), ("weld", 0.3)] {
        let mut engine = Scripted::default();
        let y = engine.answer(&format!(
            "world w solver=solid
            body ball world=w shape=circle radius=25 softness=0.04
            body stick world=w y=-50 shape=box halfWidth=2 halfHeight=50 density={density}
            joint top world=w type=pin bodyA=stick pointX=0 pointY=-100
            joint end world=w type={kind} bodyA=ball bodyB=stick pointX=0 pointY=0
            tick 900
            print ball y"
        ));
        assert!(y.abs() < 2.0, "{kind} at {density}: {y}");
        assert_eq!(engine.answer("print ball sleeping"), 1.0, "{kind} at {density}");
    }
}

#[test]
fn a_strong_motor_lets_jelly_sleep_at_its_limit() {
    let mut engine = Scripted::default();
    let x = engine.answer(
        "world w solver=solid
        body b world=w shape=box halfWidth=30 halfHeight=30 softness=0.04
        joint j world=w type=slider bodyA=b motorSpeed=60 motorForce=1e8 upperTranslation=100
        tick 600
        print b x",
    );
    assert!((x - 100.0).abs() < 0.5, "{x}");
    assert_eq!(engine.answer("print b sleeping"), 1.0);
}

#[test]
fn a_light_chain_stays_near_its_pins_under_a_crushing_blow() {
    let mut engine = Scripted::default();
    engine.answer(concat!(include_str!("crushed-chain.txt"), "print r4 y"));
    for _ in 0..40 {
        let [x, y] = ["tick 4\nprint r4 x", "print r4 y"].map(|lines| engine.answer(lines));
        // The whole chain is about 200 px long.
        assert!(x.abs().max(y.abs()) < 200.0, "{x}, {y}");
    }
}
