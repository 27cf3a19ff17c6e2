//! The scenes that come with it.

use crate::player::{Player, assert_near};
use wobble_contracts::input::Buttons;
use wobble_sandbox::scene::State;
use wobble_sandbox::{Choice, Preset};

#[test]
fn every_preset_opens_from_its_thumbnail_and_moves() {
    let mut player = Player::with_disk(Default::default());
    player.wait(60).picture("start").tap("More").wait(18).picture("toys").tap("Close");
    for &preset in &Preset::ALL[2..] {
        player.tap("More").tap(preset.title());
        assert_eq!(*player.scene(), preset.scene());
        let start = player.app().states();
        player.tap("Zap/Explode").tap_at([190, 175]).hold(Buttons::R, 50);
        let has_moved = |(now, start): (&State, &State)| {
            (now.position - start.position).length() > 10.0
                || (now.angle - start.angle).abs() > 10.0
        };
        assert!(player.app().states().iter().zip(&start).any(has_moved), "{preset:?}");
    }
    player.assert_matches_tape("presets");
}

#[test]
fn the_cradle_and_the_pendulums_keep_their_energy_within_2_percent_for_20_seconds() {
    for word in ["cradle", "pendulum", "double-pendulum"] {
        let mut player = Player::in_preset(word);
        // The plot holds six seconds, and counts height from the bottom of the first swing.
        let mut totals = Vec::new();
        for _ in 0..4 {
            totals.extend(player.wait(300).app().energy().samples().map(|sample| sample[3]));
        }
        player.wait(30).picture(word);
        totals.iter().for_each(|total| assert_near(total / totals[0], 1.0, 0.02));
    }
}

#[test]
fn the_cradle_passes_its_momentum_to_the_far_ball() {
    let mut player = Player::in_preset("cradle");
    let heights: Vec<_> =
        player.wait(68).app().states().iter().map(|state| 440.0 - state.position.y).collect();
    heights[..4].iter().for_each(|height| assert_near(*height, 0.0, 0.5));
    assert_near(heights[4], 110.0 * (1.0 - 0.5_f32.sqrt()), 1.5);
}

fn stands_and_falls_asleep(word: &str) {
    let mut player = Player::in_preset(word);
    assert_eq!(player.wait(180).picture(word).app().awake(), 0);
    for (now, shape) in player.app().states().iter().zip(&player.scene().shapes) {
        assert_near((now.position - shape.start.position).length(), 0.0, 2.0);
    }
}

#[test]
fn the_pyramid_stands_and_falls_asleep() {
    stands_and_falls_asleep("pyramid");
}

#[test]
fn the_tower_stands_and_falls_asleep() {
    stands_and_falls_asleep("tower");
}

#[test]
fn every_domino_falls() {
    let mut player = Player::in_preset("dominoes");
    let dominoes = player.wait(120).picture("dominoes").wait(240).app().states().split_off(1);
    assert!(dominoes.iter().all(|domino| domino.angle > 45.0), "{dominoes:?}");
}

#[test]
fn the_bridge_bears_its_load_and_the_jelly_stays_in_its_bowl() {
    for (word, floor) in [("bridge", 450.0), ("jelly", 480.0)] {
        let states = Player::in_preset(word).wait(240).picture(word).app().states();
        assert!(
            states
                .iter()
                .all(|state| state.position.y < floor && (state.position.x - 480.0).abs() < 160.0),
            "{word}"
        );
    }
}

#[test]
fn a_bridge_survives_an_impact_that_overloads_it() {
    let bridge = Preset::Bridge.scene().to_string().replace("wobble-scene 3", "");
    let mut player = Player::in_scene(
        &bridge.replace("\nend", "\nball at=470,250 size=200,200 weight=heavy velocity=0,2000"),
    );
    for _ in 0..240 {
        let planks = &player.wait(1).app().states()[..10];
        assert!(planks.iter().all(|plank| (plank.position.x - 480.0).abs() < 300.0), "{planks:?}");
    }
}

#[test]
fn a_reset_plays_the_same_swing_again() {
    let mut player = Player::in_preset("double-pendulum");
    let [first, second] = [(); 2].map(|()| player.tap("Reset").wait(200).app().states());
    assert_eq!(first, second);
}

#[test]
fn the_motor_car_crosses_all_its_hills_on_its_wheels() {
    let mut player = Player::in_preset("car");
    let car = player.hold(Buttons::R, 200).picture("hills").hold(Buttons::R, 1000).state(0);
    assert!(car.position.x > 2600.0 && car.angle.abs() < 45.0, "{car:?}");
}

#[test]
fn the_windmill_keeps_turning_and_its_balls_keep_coming() {
    let mut player = Player::in_preset("windmill");
    let mut was = player.wait(200).picture("windmill").wait(400).app().states();
    let mut returns = 0;
    for _ in 0..30 {
        let now = player.wait(10).app().states();
        returns += now
            .iter()
            .zip(&was)
            .filter(|(now, was)| was.position.y - now.position.y > 100.0)
            .count();
        was = now;
    }
    assert!(returns >= 5, "{returns}");
    assert_near(was[0].spin, 120.0, 1.0);
}

#[test]
fn the_water_wheel_keeps_turning_and_its_tap_never_runs_out() {
    let mut player = Player::in_preset("water-wheel");
    player.wait(300).picture("water-wheel");
    for _ in 0..5 {
        let angle = player.state(0).angle;
        assert!(player.wait(120).state(0).angle > angle + 60.0, "{:?}", player.state(0));
    }
    assert!(player.app().drops().len() < 300);
}

#[test]
fn the_boat_floats_level_and_paddles_both_ways() {
    let mut player = Player::in_preset("boat");
    let moored = player.wait(200).picture("boat").state(0);
    assert!(moored.position.y < 430.0 && moored.angle.abs() < 8.0, "{moored:?}");
    let ahead = player.hold(Buttons::R, 150).state(0).position.x;
    assert!(ahead > moored.position.x + 40.0, "{ahead}");
    assert!(player.hold(Buttons::L, 260).state(0).position.x < ahead - 40.0);
}

#[test]
fn the_jelly_car_drives_to_the_end_of_its_road_on_its_wheels() {
    let mut player = Player::in_preset("jelly-car");
    assert!(!player.app().outline(0).is_empty());
    player.hold(Buttons::R, 100).picture("jelly-car");
    while player.state(0).position.x < 1600.0 {
        let car = player.hold(Buttons::R, 1).state(0);
        assert!(car.angle.abs() < 45.0 && player.frames() < 600, "{car:?}");
    }
}

#[test]
fn everything_in_the_factory_goes_round_and_comes_back() {
    let mut player = Player::in_preset("factory");
    let mut was = player.wait(200).picture("factory").app().states();
    let mut returns = vec![0; was.len()];
    for _ in 0..180 {
        let now = player.wait(10).app().states();
        for (count, (now, was)) in returns.iter_mut().zip(now.iter().zip(&was)) {
            *count += usize::from(was.position.y - now.position.y > 100.0);
        }
        was = now;
    }
    assert!(returns[1..].iter().all(|count| *count >= 2), "{returns:?}");
}
