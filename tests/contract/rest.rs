//! A body at rest is skipped, which must change no bit.

use crate::runner::Runner;

const SCENE: &str = "world w gravityY=0 substeps=1
    body first world=w shape=circle radius=5 x=-300
    node slot 0 80 80 40 40
    node shelf 0 400 0 20 20
    collider wall world=w shape=node node=shelf
    body letter world=w view=slot shape=box halfWidth=20 halfHeight=20 anchor=layout anchorAxes=5 \
        stiffness=200 damping=20 squashStiffness=500 squashDamping=30 hitSpeed=1
    collider rim world=w shape=circle radius=10 x=100 y=-200 owner=letter ownerSquash=0.01 ownerSpeed=1
    tick 5";

#[test]
fn whatever_comes_to_a_body_at_rest_moves_it_as_if_it_had_never_been_skipped() {
    for change in [
        "do letter impulse 50 0 0",
        "do letter press 0.3 1",
        "do w gravity 0 100",
        "node slot 0 90 80 40 40",
        "node shelf 0 110 110 20 20",
        "collider peg world=w shape=circle radius=5 x=120 y=100",
        "body ball world=w shape=circle radius=5 x=0 y=100 vx=300",
        "body ball world=w shape=circle radius=5 x=0 y=-200 vx=300",
        "destroy first\ntick 3\nbody ball world=w shape=circle radius=5 x=0 y=100 vx=300",
    ] {
        let [mut skipping, mut invalidating] = [(); 2].map(|()| Runner::new(SCENE));
        let at_rest = skipping.run("pose slot");
        for runner in [&mut skipping, &mut invalidating] {
            runner.run(change);
        }
        let mut has_moved = false;
        for tick in 0..60 {
            // This call invalidates the cache of resting bodies.
            invalidating.0.engine().physics.set_tick_rate(60).unwrap();
            let [pose, _] =
                [&mut skipping, &mut invalidating].map(|it| it.run("tick 1\npose slot"));
            has_moved |= pose != at_rest;
            assert_eq!(skipping.hash(), invalidating.hash(), "tick {tick} after {change}");
        }
        assert!(has_moved, "{change}");
    }
}
