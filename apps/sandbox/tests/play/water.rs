//! Pouring, taps and drains, and how water is kept.

use crate::player::{Player, assert_near, world};
use wobble_contracts::input::{Buttons, Input, Tilt, Touch};
use wobble_core::{Vec2, vec2};
use wobble_sandbox::Scene;

/// Two walls, 160 px apart, from the pixel 80 to the pixel 240.
const TANK: &str = "ground 397,370 397,480\nground 563,370 563,480";
/// 120 drops, 48 px deep.
const POOL: &str = "water at=480,456 size=160,48";

fn positions(player: &Player) -> Vec<Vec2> {
    player.app().drops().iter().map(|drop| drop.position).collect()
}

fn count(player: &Player) -> usize {
    player.app().drops().len()
}

fn centre(player: &Player) -> Vec2 {
    positions(player).into_iter().fold(Vec2::ZERO, |sum, it| sum + it)
        * (1.0 / count(player) as f32)
}

#[track_caller]
fn assert_same_water(player: &Player, wanted: &[Vec2]) {
    assert_eq!(count(player), wanted.len());
    for (found, wanted) in positions(player).into_iter().zip(wanted) {
        assert_near((found - *wanted).length(), 0.0, 0.2);
    }
}

#[test]
fn a_stroke_that_puts_everything_back_leaves_nothing_to_undo() {
    let mut player = Player::in_scene("drain at=480,400 size=40");
    player.tap("Water/Drain").drag(&[[160, 110], [190, 110], [180, 110]]);
    assert_eq!(player.scene().water.drains[0].radius, 20.0);
    assert_eq!(player.app().find("Undo", 0.5), None);
}

#[test]
fn poured_water_fills_a_tank_as_deep_as_its_volume_says() {
    let mut player = Player::in_scene(TANK);
    player.tap("Water").wait(12).picture("water-tray").tap("Pour").touch([160, 70], 120);
    player.picture("pouring").wait(240);
    assert!(count(&player) > 100, "{}", count(&player));
    let depth = count(&player) as f32 * 64.0 / 160.0;
    assert_near(480.0 - centre(&player).y, depth / 2.0, 2.5);
}

#[test]
fn light_and_normal_shapes_float_and_a_heavy_one_sinks() {
    for (weight, under) in [("light", 0.125), ("normal", 0.5)] {
        let raft = format!("box at=480,420 size=72,24 weight={weight}");
        let mut player = Player::in_scene(&format!("{TANK}\n{POOL}\n{raft}"));
        let surface = 432.0 - 72.0 * 24.0 * under / 160.0;
        assert_near(player.wait(400).state(0).position.y + 12.0, surface + 24.0 * under, 3.0);
    }
    let stone = "ball at=480,400 size=32,32 weight=heavy";
    let mut player = Player::in_scene(&format!("{TANK}\n{POOL}\n{stone}"));
    assert!(player.wait(300).state(0).position.y > 455.0);
}

#[test]
fn a_stroke_of_water_is_one_edit_that_reset_undo_and_the_next_start_all_keep() {
    let mut player = Player::in_scene(TANK);
    let poured = positions(player.tap("Water/Pour").touch([160, 70], 40).wait(1));
    assert_same_water(player.wait(60).tap("Pause/Reset"), &poured);
    assert_eq!(count(player.tap("Undo")), 0);
    assert_same_water(player.tap("Redo"), &poured);

    let mut next = Player::with_disk(player.leave());
    assert_same_water(next.tap("Pause/Reset"), &poured);
}

#[test]
fn water_that_is_cut_short_by_the_lid_is_kept() {
    let mut player = Player::in_scene(TANK);
    player.tap("Water/Pour").touch([160, 70], 20);
    player.step(Input::default().touch(Touch::stylus(0, 0).cancel()));
    assert!(count(&player) > 0);
    assert_eq!(player.scene().water.drops.len(), count(&player));
}

#[test]
fn rewinding_brings_back_each_drop_and_play_goes_on_from_there() {
    let mut player = Player::in_scene(&format!("{TANK}\ntap at=480,330 rate=30"));
    player.tap("Time");
    let shown: Vec<_> = (0..120).map(|_| positions(player.wait(1))).collect();
    player.slide("Rewind", 0.5);
    let is_shown = |then: &&Vec<Vec2>| {
        let now = positions(&player);
        then.len() == now.len() && then.iter().zip(now).all(|(a, b)| (*a - b).length() < 0.2)
    };
    let then = shown.iter().find(is_shown).expect("a moment that was shown");
    assert_near(then.len() as f32, 31.0, 3.0);
    assert_near(count(player.tap("Pause").wait(60)) as f32, then.len() as f32 + 30.0, 2.0);
}

#[test]
fn a_pool_is_filled_round_what_stands_in_it_and_the_sponge_takes_it_away() {
    let mut player = Player::in_scene(&format!("{TANK}\nbox at=480,464 size=32,32 fixed"));
    player.tap("Pause/Water/Pool").drag(&[[80, 142], [240, 190]]);
    assert_eq!(count(&player), 120 - 16);
    player.tap("Water/Sponge").drag(&[[80, 150], [240, 150], [240, 180], [80, 180]]);
    assert_eq!(count(player.tap("Reset")), 0);
    assert_eq!(count(player.tap("Undo")), 120 - 16);
}

#[test]
fn a_tap_pours_at_its_rate_the_way_that_it_is_aimed_until_it_is_turned_off() {
    for (rate, speed) in [(10, 0), (30, 120), (120, 120), (120, 800)] {
        let mut player = Player::in_scene(&format!("tap at=480,100 rate={rate} speed={speed}"));
        assert_near(
            count(player.tap("Reset").wait(60)) as f32,
            rate as f32,
            0.1 * rate as f32 + 1.0,
        );
    }
    let mut player = Player::in_preset("empty");
    player.tap("Water/Tap").drag(&[[60, 80], [120, 80]]).wait(20).picture("tap");
    assert_near(player.app().drops().last().unwrap().velocity.x, 300.0, 10.0);
    let poured = count(player.tap_at([60, 80]));
    assert_eq!(count(player.wait(30)), poured);
    assert!(count(player.tap_at([60, 80]).wait(30)) > poured);
}

#[test]
fn a_tap_keeps_its_flow_while_it_is_off_even_in_a_file() {
    let mut player = Player::in_scene("tap at=480,350 rate=100 speed=400");
    let mut next = Player::with_disk(player.tap("Water/Tap").wait(20).tap_at([160, 40]).leave());
    assert!(next.file("drawing.txt").unwrap().contains(" rate=100 speed=400 off\n"));
    assert_eq!(count(next.tap("Water/Tap").wait(20)), 0);
    assert_near(count(next.tap_at([160, 40]).wait(60)) as f32, 100.0, 10.0);
}

#[test]
fn taps_and_drains_are_carried_inspected_and_removed() {
    let mut player = Player::in_preset("empty");
    player.tap("Water/Tap").tap_at([60, 80]).tap("Water/Drain").drag(&[[200, 150], [230, 150]]);
    assert_eq!(player.scene().water.drains[0].radius, 30.0);
    player.tap("Hand/Pinch").drag(&[[60, 80], [200, 60]]);
    assert_eq!(player.scene().water.taps[0].position, world([200, 60]));
    player
        .tap("Hand/Inspect")
        .tap_at([200, 60])
        .slide("Flow", 0.5)
        .wait(20)
        .picture("tap-inspector");
    assert_eq!(player.scene().water.taps[0].rate, 60.0);
    player.press(Buttons::B).tap("Water/Sponge").tap_at([200, 60]);
    player.tap("Zap/Delete").tap_at([200, 150]);
    assert!(player.scene().water.taps.is_empty() && player.scene().water.drains.is_empty());
    assert_eq!(player.tap("Undo/Undo").scene().water.taps.len(), 1);
}

#[test]
fn a_tap_says_when_the_water_runs_out_and_runs_again_once_there_is_a_drain() {
    let mut player = Player::in_scene("water at=480,460 size=944,40\ntap at=480,380 rate=60");
    assert_eq!(count(player.wait(20)), Scene::DROPS);
    assert!(player.app().notice().unwrap().starts_with("The taps have run out"));
    player.tap("Water/Pour").touch([60, 60], 3);
    assert!(player.app().notice().unwrap().starts_with("That's all the water"));
    player.wait(1).tap("Water/Drain").tap_at([260, 180]).wait(20);
    assert!(positions(&player).iter().any(|drop| (*drop - vec2(480.0, 385.0)).length() < 10.0));
}

#[test]
fn a_pool_that_is_too_large_is_filled_from_the_bottom() {
    let mut player = Player::in_scene("view at=480,300 zoom=0.5");
    player.tap("Pause/Water/Pool").drag(&[[40, 50], [280, 150]]);
    assert_eq!(count(&player), Scene::DROPS);
    assert!(positions(&player).iter().all(|drop| drop.y > 310.0));
    assert!(player.app().notice().unwrap().starts_with("That's all the water"));
}

#[test]
fn water_leans_with_the_console() {
    let mut player = Player::in_scene(&format!("{TANK}\n{POOL}"));
    player.tap("More/World/Tilt the console/Close");
    player.repeat(&Input::default().tilt(Tilt { x: 300, y: 0 }), 400);
    // Its surface has a slope of 0.3, which moves its centre by slope × width² / (12 × depth).
    assert_near(centre(&player).x - 480.0, 0.3 * 160.0 * 160.0 / (12.0 * 48.0), 2.5);
}

#[test]
fn the_edges_hold_water_wrap_it_or_let_it_go() {
    for (edges, left) in [("bounce", 16), ("clamp", 16), ("wrap", 16), ("reset", 0)] {
        let mut player =
            Player::in_scene(&format!("world edges={edges} tilt=30\nwater at=900,400 size=32,32"));
        let inside = player.wait(200).scene().world.area();
        assert_eq!(count(&player), left, "{edges}");
        assert!(positions(&player).iter().all(|drop| inside.contains(*drop)), "{edges}");
    }
}

#[test]
fn water_and_jelly_play_together() {
    let mut player = Player::in_scene(&format!("{TANK}\n{POOL}"));
    player.tap("Shape/Jelly/Ball").drag(&[[130, 60], [150, 60]]).wait(30);
    player.tap("Shape/Draw").drag(&[
        [180, 50],
        [220, 55],
        [205, 75],
        [225, 95],
        [180, 90],
        [180, 52],
    ]);
    player.tap("Water/Tap").drag(&[[40, 60], [70, 50]]).tap("Water/Drain").tap_at([270, 180]);
    player.tap("Water/Pour").touch([160, 50], 30).wait(60).picture("water-and-jelly");
    player.tap("Joint/Rope").drag(&[[130, 120], [130, 50]]).tap("Zap/Explode").tap_at([160, 185]);
    player
        .wait(30)
        .tap("Time")
        .slide("Rewind", 0.6)
        .tap("Pause/Undo")
        .wait(20)
        .tap("Reset")
        .wait(20);
    assert!(!player.app().outline(1).is_empty() && count(&player) > 120);
    player.assert_matches_tape("water");
}

#[test]
fn water_that_is_painted_while_paused_is_there_after_rewinding_and_coming_back() {
    for tool in ["Pour", "Pool", "Sponge"] {
        let mut player =
            Player::in_scene("ball at=350,320 size=24,24\nwater at=480,472 size=80,16");
        player.wait(30).tap("Pause/Water").tap(tool).wait(20).drag(&[[140, 100], [180, 186]]);
        let painted = positions(&player);
        assert_ne!(painted.len(), 20, "{tool}");
        assert_eq!(count(player.tap("Time").slide("Rewind", 0.3)), 20, "{tool}");
        assert_same_water(player.slide("Rewind", 1.0), &painted);
    }
}

#[test]
fn a_shape_land_or_a_glass_that_is_put_in_water_takes_the_place_of_what_it_covers() {
    // Each drop takes 64 px², and is covered up to 3 px outside the solid. They lie in rows, so
    // the count may be out by one row of 10.
    for (tool, path, covered) in [
        ("Shape/Box", [[120, 156], [200, 184]], 86.0 * 34.0),
        ("Land/Line", [[100, 170], [220, 170]], 132.0 * 12.0),
        ("Water/Glass", [[136, 150], [184, 176]], 112.0 * 12.0),
    ] {
        let mut player = Player::in_scene(&format!("{TANK}\n{POOL}"));
        player.wait(200).tap("Pause/Time/Set start").tap(tool).wait(20).drag(&path);
        let left = count(&player);
        assert_near(left as f32, 120.0 - covered / 64.0, 10.0);
        assert_eq!(player.scene().water.drops.len(), left, "{tool}");
        player.tap("Pause");
        for _ in 0..30 {
            let top = positions(player.wait(1)).iter().map(|it| it.y).fold(f32::MAX, f32::min);
            assert!(top > 420.0, "{tool} throws water up to {top}");
        }
        assert_eq!(count(player.tap("Undo")), 120, "{tool}");
    }
}

#[test]
fn a_narrower_world_keeps_its_water_and_the_view() {
    for water in ["water at=850,440 size=200,80", "drops 850,470"] {
        let mut player = Player::in_scene(water);
        assert_eq!(player.tap("More/World").slide("Width", 0.0).scene().world.size.x, 960.0);
    }
    let mut player = Player::in_scene("view at=800,390\nwater at=100,460 size=80,40");
    assert_eq!(player.tap("More/World").slide("Width", 0.0).scene().world.size.x, 640.0);
    // Half the screen, less the 10 px that it may show past the wall.
    assert_eq!([player.app().camera(), player.scene().view].map(|it| it.centre.x), [490.0; 2]);
}

#[test]
fn erasing_part_of_a_wall_keeps_the_water_that_leans_on_the_rest() {
    let mut player = Player::in_scene(&format!("{TANK}\nwater at=480,440 size=160,80"));
    player.wait(200).tap("Pause/Land/Eraser").wait(20).tap_at([77, 82]);
    assert!(player.scene().terrain[0].points()[0].y > 375.0);
    assert_eq!(count(&player), 200);
}
