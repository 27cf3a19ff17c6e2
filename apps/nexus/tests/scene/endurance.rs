use crate::player::{POCKET, Player};
use std::thread;
use wobble_contracts::Settings;
use wobble_contracts::frame::Primitive;
use wobble_contracts::input::{Buttons, Input, Stick, Tilt, Touch};
use wobble_kit::Random;

/// One flurry of whatever a child might do.
fn random_action(player: &mut Player, random: &mut Random) {
    let anywhere = |random: &mut Random| [random.index(340) as u16, random.index(260) as u16];
    let frames = 1 + random.index(20) as u16;
    let toys = player.toys().len();
    match random.index(8) {
        0 => player.tap(POCKET),
        1 => player.tap(anywhere(random)),
        2..=4 if toys > 0 => {
            let [from, by, to] =
                [player.point_of(random.index(toys)), anywhere(random), anywhere(random)];
            player.slide(from, by, frames).slide(by, to, frames);
            if random.chance(0.2) { player.cancel() } else { player.wait(1) }
        }
        5 => player.wait(frames.into()),
        _ => {
            let [x, y] = anywhere(random);
            let input = Input::default()
                .buttons(Buttons::from_bits_retain(random.bits() as u16))
                .stick(Stick { x: random.bits() as u8, y: random.bits() as u8 })
                .tilt(Tilt { x: random.bits() as i16 / 16, y: random.bits() as i16 / 16 });
            player.hold(&input.touch(Touch::stylus(x, y)), frames.into())
        }
    };
}

#[test]
fn long_random_play_loses_no_toy_and_keeps_every_frame_small_and_finite() {
    for (seed, solver) in (0..).zip(["contract", "contract", "contract", "contract", "solid"]) {
        let mut player = Player::with(&Settings::new().with("solver", solver));
        let mut random = Random::new(seed);
        for _ in 0..500 {
            random_action(&mut player, &mut random);
            for [x, y] in player.toys().iter().map(|toy| toy.position) {
                let reach = if y < 296.0 { 200.0 } else { 160.0 };
                assert!(
                    (x - 200.0).abs() <= reach && (0.0..=510.0).contains(&y),
                    "seed {seed}: {x}, {y}"
                );
            }
            let draws: Vec<_> =
                player.frame().screens.into_iter().flat_map(|screen| screen.draws).collect();
            assert!(draws.len() <= 450, "seed {seed}: {} draws", draws.len());
            for draw in draws {
                if let Primitive::Sprite(sprite) = draw.primitive {
                    assert!(sprite.transform.apply([1.0; 2]).iter().all(|n| n.abs() < 1000.0));
                }
            }
        }
        // Left alone, every toy comes to where the stylus can get it, and the title recovers.
        let toys = player.wait(600).toys();
        assert!(toys.len() <= 10, "seed {seed}");
        for [x, y] in toys.iter().map(|toy| toy.position) {
            let is_hidden = (x - 200.0).abs() < 35.0 && y > 433.0;
            assert!(y > 296.0 && !is_hidden, "seed {seed}: a toy is left at {x}, {y}");
        }
        assert!(player.max_displacement() < 8.0, "seed {seed}");
    }
}

#[test]
fn the_same_inputs_give_the_same_state_and_frame_and_one_more_pixel_does_not() {
    let play = |last_tap| {
        let mut player = Player::asleep();
        let mut random = Random::new(9);
        (0..40).for_each(|_| random_action(&mut player, &mut random));
        (player.wait(1).touch(last_tap, 1).hash(), player.frame())
    };
    assert_eq!(play([10, 10]), play([10, 10]));
    assert_ne!(play([10, 10]).0, play([11, 10]).0);
}

#[test]
fn it_starts_and_plays_600_frames_on_a_64_kib_stack() {
    let play = || {
        let mut player = Player::with(&Settings::new());
        player.tap(POCKET).wait(196);
        (0..40).for_each(|_| _ = player.press(Buttons::X | Buttons::A).wait(8).hash());
        player.wait(40).toys().len()
    };
    assert_eq!(
        thread::Builder::new().stack_size(64 << 10).spawn(play).unwrap().join().unwrap(),
        10
    );
}
