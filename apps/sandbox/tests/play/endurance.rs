//! Long runs of random play.

use crate::player::{Pixel, Player, disk};
use std::{env, thread};
use wobble_contracts::FRAME_RATE;
use wobble_contracts::input::{Buttons, Input, Stick, Tilt, Touch};
use wobble_kit::Random;
use wobble_sandbox::Scene;

pub fn pixel(random: &mut Random, [top, bottom]: [f32; 2]) -> Pixel {
    [random.between([0.0, 320.0]), random.between([top, bottom])].map(|part| part as u16)
}

pub fn scribble(player: &mut Player, random: &mut Random) {
    let path: Vec<_> = (0..1 + random.index(6)).map(|_| pixel(random, [40.0, 195.0])).collect();
    player.drag(&path);
}

#[test]
fn undoing_50_random_edits_gives_back_the_first_scene_and_redoing_them_the_last() {
    let rigid = [
        "Shape/Draw",
        "Shape/Oval",
        "Shape/Box",
        "Land/Line",
        "Land/Freehand",
        "Land/Eraser",
        "Land/Conveyor",
        "Joint/Pin",
        "Joint/Wheel",
        "Joint/Rope",
        "Joint/Spring",
        "Joint/Slider",
        "Joint/Suspension",
        "Zap/Delete",
    ];
    // Each step advances the paused scene by a frame, as water and jelly are slow to run for long.
    let soft = [
        "Time/Step/Shape/Jelly/Draw",
        "Time/Step/Water/Pour",
        "Time/Step/Water/Pool",
        "Time/Step/Water/Tap",
        "Time/Step/Water/Drain",
        "Time/Step/Water/Sponge",
        "Time/Step/Joint/Rope",
        "Time/Step/Zap/Delete",
    ];
    for (seed, tools) in [(0, &rigid[..]), (1, &rigid), (2, &soft)] {
        let mut player = Player::in_preset("bridge");
        let mut random = Random::new(seed);
        let mut versions = vec![player.scene().clone()];
        while versions.len() <= 50 {
            match tools.get(random.index(tools.len() + 1)) {
                Some(tool) => scribble(player.tap(tool), &mut random),
                None => _ = player.tap("More/World").slide("Gravity", random.unit()).tap("Close"),
            }
            versions.push(player.wait(5).scene().clone());
            versions.dedup();
        }
        versions
            .iter()
            .rev()
            .skip(1)
            .for_each(|version| assert_eq!(player.tap("Undo").scene(), version));
        versions.iter().skip(1).for_each(|version| assert_eq!(player.tap("Redo").scene(), version));
    }
}

/// Picks a tool that random taps would seldom get to, if the dock is showing, and uses it.
fn use_rare_tool(player: &mut Player, random: &mut Random) {
    const TOOLS: [&str; 9] = [
        "Water/Pour",
        "Water/Pool",
        "Water/Tap",
        "Water/Drain",
        "Water/Sponge",
        "Shape/Jelly",
        "Joint/Slider",
        "Joint/Suspension",
        "Land/Conveyor",
    ];
    let tool = TOOLS[random.index(TOOLS.len())];
    let pick = |player: &mut Player| {
        for name in tool.split('/') {
            if player.app().find(name, 0.5).is_some() {
                player.tap(name);
            }
        }
    };
    pick(player);
    scribble(player, random);
    // This turns Jelly off again.
    pick(player);
}

fn random_action(player: &mut Player, random: &mut Random) {
    match random.index(13) {
        12 => use_rare_tool(player, random),
        0 | 1 => _ = player.tap_at(pixel(random, [200.0, 240.0])),
        2..=4 => _ = player.tap_at(pixel(random, [0.0, 200.0])),
        5..=7 => scribble(player, random),
        8 => _ = player.type_in(&char::from(random.index(128) as u8).to_string()),
        9 => {
            _ = player
                .touch(pixel(random, [0.0, 240.0]), 2)
                .step(Input::default().touch(Touch::stylus(0, 0).cancel()))
        }
        10 => {
            let [x, y, buttons] = [(); 3].map(|()| random.bits());
            let input = Input::default().buttons(Buttons::from_bits_truncate((buttons & x) as u16));
            let input = input
                .stick(Stick { x: x as u8, y: y as u8 })
                .tilt(Tilt { x: (x >> 16) as i16, y: (y >> 16) as i16 });
            let [x, y] = pixel(random, [0.0, 240.0]);
            player.repeat(&input, 3).repeat(&input.touch(Touch::stylus(x, y)), 3);
        }
        _ => _ = player.wait(random.index(40) as u32),
    }
}

#[test]
fn two_minutes_of_random_input_lose_nothing_and_never_panic() {
    play_randomly(2, 2);
}

#[test]
#[ignore = "takes a while"]
fn an_hour_of_random_input_loses_nothing_and_never_panics() {
    let seed: u32 = env::var("SANDBOX_SEED").map_or(1, |seed| seed.parse().unwrap());
    thread::scope(|scope| {
        for half in 0..2 {
            scope.spawn(move || play_randomly(30, 2 * seed + half));
        }
    });
}

fn play_randomly(minutes: u32, seed: u32) {
    let mut player = Player::with_disk(disk(&[]));
    let mut random = Random::new(seed);
    while player.frames() < minutes * 60 * FRAME_RATE {
        random_action(&mut player, &mut random);
        let scene = player.scene();
        let states = player.app().states();
        assert_eq!(states.len(), scene.shapes.len());
        // What is joined to something inside may hang outside, but nothing falls for ever.
        let far = scene.world.area().grown(4000.0);
        let lost = states.iter().enumerate().find(|(_, state)| !far.contains(state.position));
        assert_eq!(lost, None, "in frame {} of\n{scene}", player.frames());
        assert!(player.app().drops().iter().all(|drop| far.contains(drop.position)));
    }
    let disk = player.leave();
    for (name, text) in disk.iter().filter(|(name, _)| !name.as_str().contains("settings")) {
        assert_eq!(
            text.parse::<Scene>().map(|scene| scene.to_string()).as_ref(),
            Ok(text),
            "{name}"
        );
    }
    let without_view = |player: &Player| {
        Scene { view: Scene::default().view, ..player.scene().clone() }.to_string()
    };
    assert_eq!(without_view(&Player::with_disk(disk)), without_view(&player));
}
