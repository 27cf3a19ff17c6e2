//! What sleeps on a soft body or in water falls when that goes, and the other way round.

use crate::script::Scripted;

/// The floor's top is at y=200.
const ROOM: &str = "world w solver=solid dropSize=8 gravityY=980
    collider room world=w shape=chain pointX=-400 pointY=-99 pointX=-400 pointY=200 pointX=400 pointY=200 pointX=400 pointY=-99
";
const BLOCK: &str = "shape=box halfWidth=40 halfHeight=30 y=169";
const LOAD: &str = "shape=box halfWidth=16 halfHeight=10";

/// Lets `scene` fall asleep, runs `change`, and returns how far the point that `query` names falls.
fn fall(scene: &str, change: &str, query: &str) -> f32 {
    let mut engine = Scripted::default();
    let mut answer = |lines: String| engine.answer(&lines);
    answer(format!("{ROOM}{scene}\ntick 900\nprint w drops"));
    let (object, _) = query.split_once(' ').unwrap();
    assert_eq!(answer(format!("print {object} sleeping")), 1.0, "{scene}");
    let before = answer(format!("print {query}"));
    answer(format!("{change}\ntick 120\nprint {query}")) - before
}

#[test]
fn a_load_falls_whatever_takes_its_support_away() {
    let changes = [
        "destroy block",
        "do block teleport 200 169 0",
        "do block shift 200 0",
        "do block setFilter 0 0",
        "do block setShape none",
    ];
    let soft = "softness=0.01";
    for (block, load) in [(soft, ""), ("", soft), (soft, soft)] {
        let scene =
            format!("body block world=w {BLOCK} {block}\nbody load world=w y=128 {LOAD} {load}");
        for change in changes {
            let distance = fall(&scene, change, "load y");
            assert!((distance - 60.0).abs() < 3.0, "{distance} after `{change}` in {scene}");
        }
    }
}

#[test]
fn a_boat_falls_when_its_pond_is_drained() {
    let scene = format!(
        "collider tank world=w shape=chain pointX=-48 pointY=60 pointX=-48 pointY=200 pointX=48 pointY=200 pointX=48 pointY=60
        zone pond world=w shape=box y=168 halfWidth=48 halfHeight=32
        do pond fill
        body boat world=w y=124 density=0.5 {LOAD}"
    );
    for change in ["do w drain", "do pond drain\ntick 1\ndo w drain", "do pond flow 129"] {
        let distance = fall(&scene, change, "boat y");
        assert!(distance > 40.0, "{distance} after `{change}`");
    }
}

#[test]
fn jelly_falls_when_the_view_under_it_leaves_the_layout() {
    for shelf in [
        "collider shelf world=w shape=node node=box",
        "body shelf world=w shape=view view=box mass=0",
    ] {
        let scene = format!(
            "node box 0 -40 100 80 20\n{shelf}\nbody jelly world=w y=89 softness=0.01 {LOAD}"
        );
        let distance = fall(&scene, "remove box", "jelly y");
        assert!((distance - 100.0).abs() < 3.0, "{distance} from {shelf}");
    }
}
