//! The stored recordings, which the cross-target check also plays on every target.

use crate::{Boxes, replay};
use std::fs;
use wobble_core::*;
use wobble_op_script::Playback;
use wobble_recorder::Recorder;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/recordings/samples");

/// `v1.ops` has every statement of version 1, and is never edited.
#[test]
fn version_1_still_plays() {
    let tape = include_str!("samples/v1.ops");
    let mut playback = Playback::new(tape).unwrap();
    while playback.step().unwrap().is_some() {}
    let [page, toys] = playback.player().instances() else { panic!("there are two engines") };

    let (world, _) = page.engine().physics.worlds().next().unwrap();
    let (_, card) = page.engine().physics.bodies(world).next().unwrap();
    assert!((card.position() - vec2(240.25, 70.5)).length() < 0.01, "it is at its new home");
    assert_eq!((card.user_data(), card.friction()), (u64::MAX, 0.25));
    assert_eq!(page.label_of(card.views()[0].view), Some("li#card"));

    let (world, _) = toys.engine().physics.worlds().next().unwrap();
    let (ball, body) = toys.engine().physics.bodies(world).next().unwrap();
    assert_eq!(toys.name_of(ball), "ball");
    assert!((body.position().y - 180.0).abs() < 0.5, "the ball from the snapshot is on the floor");
}

#[test]
fn each_sample_with_hashes_replays_to_them() {
    let paths = fs::read_dir(SAMPLES).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "hashes")).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let tape = fs::read_to_string(path.with_extension("ops")).unwrap();
        let replayed = replay(&tape, &fs::read_to_string(&path).unwrap()).map(drop);
        assert_eq!(replayed, Ok(()), "{}", path.display());
    }
}

/// A wide desktop window: tabs on springs, and tags that fall into a footer with a sign in it.
#[test]
fn a_rust_interface_records_what_is_stored() -> Result<()> {
    const FOOTER: ViewId = ViewId(0);
    let capacity = Capacity::new().worlds(2).bodies(16).contacts(96).joints(2);
    let mut physics = Recorder::new(Physics::boxed(capacity));
    let mut views = Boxes::default();
    let area =
        |x, y, width, height| LayoutBox::new(Surface::Primary, vec2(x, y), vec2(width, height));
    physics.set_viewport(area(3000.0, 0.0, 720.0, 420.0));

    let bar = physics.create_world(&WorldDef::new())?;
    let tab_box = |place: u32| area(3024.3 + place as f32 * 133.3, 24.0, 121.7, 40.0);
    let mut tabs = Vec::new();
    for (place, label) in (0..).zip(["Inbox", "Drafts", "Sent"]) {
        let view = ViewId(place + 1);
        physics.name_view(view, label);
        views.0.insert(view, tab_box(place));
        let anchor = AnchorDef::layout().spring(Spring::BOUNCY).spin_spring(Spring::BOUNCY);
        let def = BodyDef::new().anchor(anchor).jelly(JellyDef::new().squash(Spring::WOBBLY));
        tabs.push(physics.create_body(bar, &def.views(&[BodyView::new(view)]))?);
    }

    let world = physics.create_world(&WorldDef::new().solver(Solver::Solid))?;
    views.0.insert(FOOTER, area(3024.0, 110.0, 672.0, 270.0));
    physics.create_collider(world, &Geometry::enclosure(FOOTER, 0.0), &ColliderDef::new())?;
    let bin = Geometry::rounded_box(vec2(3625.0, 330.0), vec2(60.0, 40.0), 0.0);
    physics.create_zone(world, &bin, &ZoneDef::new())?;
    let mut tags = Vec::new();
    for (place, label) in (0_u8..).zip(["rust", "physics", "no_std", "replay", "springs"]) {
        let view = ViewId(u32::from(place) + 10);
        physics.name_view(view, label);
        let place = f32::from(place);
        views.0.insert(view, area(3060.0 + place * 43.1, 320.0 - place * 47.0, 92.5, 34.0));
        let def = BodyDef::new().view_shape(ViewShape::new().corner(12.0));
        tags.push(physics.create_body(world, &def.views(&[BodyView::new(view)]))?);
    }
    let sign = BodyDef::new().shape(Shape::circle(24.0)).position(vec2(3600.0, 170.0));
    let sign = physics.create_body(world, &sign)?;
    let spring = JointDef::spring(vec2(3600.0, 170.0), vec2(3520.0, 120.0), Spring::new(30.0, 0.5));
    physics.create_joint(sign, None, &spring)?;

    for tick in 0_u8..150 {
        let pointer = vec2(3235.0, 340.0) + vec2(4.1, -3.3) * (f32::from(tick) - 100.0);
        match tick {
            40 => {
                physics.apply(tabs[1], BodyCommand::Hop { up: 200.0, stretch: 2.0, spin: 0.0 })?
            }
            100 => {
                let at = physics.body(tags[4])?.position();
                physics.apply(tags[4], BodyCommand::Grab(Grab::new().at(at)))?;
            }
            101.. => physics
                .apply(tags[4], BodyCommand::Drag { to: pointer, surface: Surface::Primary })?,
            _ => {}
        }
        if tick == 141 {
            views.0.insert(ViewId(3), tab_box(4));
        }
        physics.tick(&mut views);
        while physics.take_event().is_some() {}
    }
    physics.stop().assert_matches(format!("{SAMPLES}/rust-window.ops"));
    Ok(())
}
