//! Soft bodies and water with one-way platforms, enclosures, layers and anchors.

use crate::rig::assert_near;
use crate::script::Scripted;

const WET: &str = "world w solver=solid dropSize=8";
const PLATFORM: &str = "collider p world=w shape=box y=100 halfWidth=100 halfHeight=5 oneWay=1";

#[test]
fn jelly_lands_on_a_one_way_platform_only_if_it_has_cleared_it() {
    // It takes 510 px/s to lift its base from the floor to the platform's top.
    for (speed, base) in [(250, 200.0), (350, 200.0), (420, 200.0), (600, 95.0)] {
        let y = Scripted::default().answer(&format!(
            "{WET}\n{PLATFORM}
            collider floor world=w shape=box y=220 halfWidth=2000 halfHeight=20
            body b world=w y=169 vy=-{speed} shape=box halfWidth=30 halfHeight=30 softness=0.04
            tick 300
            print b y"
        ));
        assert_near(y, base - 29.0, 1.5, speed);
    }
}

#[test]
fn a_one_way_platform_holds_water_above_it_and_does_not_pump_what_is_below() {
    let tank = "collider tank world=w shape=chain pointX=-80 pointY=-200 pointX=-80 pointY=140 pointX=80 pointY=140 pointX=80 pointY=-200";
    let mut engine = Scripted::default();
    let below = engine.answer(&format!(
        "{WET}\n{PLATFORM}\n{tank}
        zone above world=w shape=box y=40 halfWidth=80 halfHeight=24
        zone below world=w shape=box y=124 halfWidth=80 halfHeight=16
        do above fill
        tick 600
        print below drops"
    ));
    assert_eq!(below, 0.0);
    let shelf = PLATFORM.replace("halfWidth=100", "halfWidth=30");
    let is_asleep = Scripted::default().answer(&format!(
        "{WET}\n{shelf}\n{tank}
        zone pond world=w shape=box y=100 halfWidth=80 halfHeight=40
        do pond fill
        tick 1200
        print w sleeping"
    ));
    assert_eq!(is_asleep, 1.0);
}

#[test]
fn an_enclosure_keeps_its_water_when_it_shrinks_or_scrolls() {
    let steps =
        |layout: fn(i32) -> String| (1..30).map(layout).collect::<Vec<_>>().join("\ntick 1\n");
    for change in [
        String::from("node v 0 0 0 300 200"),
        String::from("node v 0 500 -700 200 300"),
        steps(|step| format!("node v 0 0 {} 300 300", -10 * step)),
        steps(|step| format!("node v 0 0 0 {} 300", 300 - 5 * step)),
    ] {
        let mut engine = Scripted::default();
        let poured = engine.answer(&format!(
            "{WET}
            node v 0 0 0 300 300
            collider walls world=w shape=enclosure node=v
            zone inside world=w shape=node node=v
            zone pond world=w shape=box x=150 y=276 halfWidth=148 halfHeight=24
            tick 1
            do pond fill
            tick 60
            print w drops"
        ));
        assert!(poured > 200.0);
        assert_eq!(engine.answer(&format!("{change}\ntick 120\nprint inside drops")), poured);
    }
}

#[test]
fn only_what_the_water_touches_is_in_the_way_of_a_fill() {
    for (mask, drops) in [(1, 100.0), (2, 0.0)] {
        let filled = Scripted::default().answer(&format!(
            "{WET} layer=2
            collider block world=w shape=box halfWidth=90 halfHeight=90 mask={mask}
            zone pond world=w shape=box halfWidth=40 halfHeight=40
            do pond fill
            print w drops"
        ));
        assert_eq!(filled, drops);
    }
}

#[test]
fn a_fast_source_puts_no_drop_behind_a_thin_wall() {
    let mut engine = Scripted::default();
    let behind = engine.answer(&format!(
        "{WET}
        collider wall world=w shape=box y=10 halfWidth=2000 halfHeight=1
        zone behind world=w shape=box y=5000 halfWidth=5000 halfHeight=4989
        zone tap world=w shape=box halfWidth=4 halfHeight=4 flow=source flowRate=47 vy=1200
        tick 20
        print behind drops"
    ));
    assert_eq!(behind, 0.0);
    assert!(engine.answer("print w drops") > 0.0);
}

#[test]
fn an_anchored_jelly_stays_at_home_under_a_still_pointer() {
    let mut engine = Scripted::default();
    let y = engine.answer(&format!(
        "{WET}
        body b world=w shape=box halfWidth=60 halfHeight=20 softness=0.04 anchor=point stiffness=200 damping=12 spinStiffness=200 spinDamping=12
        do b grab 50 0 0 0 1
        tick 120
        print b y"
    ));
    assert_near(y, 0.0, 0.5, "height");
    assert_near(engine.answer("print b angle"), 0.0, 0.5, "angle");
}
