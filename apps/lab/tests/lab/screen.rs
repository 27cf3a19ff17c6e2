//! What the screens show, and what a console can draw.

use crate::player::Player;
use crate::{every_scene, setup};
use wobble_contracts::frame::{Blend, Draw, Frame, Primitive, Priority, Sprite};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_lab::{SCENES, ShotPlayer};

/// citro2d's objects in a frame, over both eyes and both screens.
const MAX_QUADS: usize = 4096;

fn sprite(draw: &Draw) -> Sprite {
    let Primitive::Sprite(sprite) = draw.primitive else { panic!("{draw:?}") };
    sprite
}

/// The letters on a screen, with no spaces. Their sprites are in rows of 32, in ASCII's order.
fn letters(frame: &Frame, screen: usize) -> String {
    let cells = frame.screens[screen].draws.iter().map(|draw| sprite(draw).source);
    let letters = cells.filter(|cell| (cell.width, cell.height) == (16, 24));
    letters.map(|cell| char::from((32 + cell.y / 24 * 32 + cell.x / 16) as u8)).collect()
}

#[test]
fn the_quantum_scenes_say_that_they_sample_on_screen_and_on_film() {
    for scene in SCENES {
        let words = format!("scene={}", scene.word);
        let mut film = Frame::default();
        ShotPlayer::new(setup(&words), 1.0, 0.0).draw(&mut film, 0.0, [400.0, 240.0]);
        let mut player = Player::new(&words);
        player.step(Input::default());
        let is_quantum = ["orbitals", "uncertainty", "slits"].contains(&scene.word);
        for frame in [&player.frame, &film] {
            assert_eq!(letters(frame, 0).contains("sampledfromaknowndistribution"), is_quantum);
        }
    }
}

#[test]
fn each_scene_says_what_it_shows() {
    let subjects = "planets springs spheres ball momentum rods hydrogen wavepacket photon attractors \
        molecules gyroscope pencil glider attractors objects galaxy";
    for (words, subject) in every_scene().zip(subjects.split_whitespace()) {
        let mut player = Player::new(&words);
        player.step(Input::default());
        assert!(letters(&player.frame, 0).contains(subject), "{words}");
    }
}

#[test]
fn a_change_during_a_pause_shows_at_once() {
    let changes = [
        ("orbit", "bodies"),
        ("jelly", "radius"),
        ("jelly", "toss"),
        ("pile", "spheres"),
        ("pile", "shake"),
        ("rolling", "speed"),
        ("rolling", "stop spin"),
        ("conservation", "gyroscope"),
        ("atoms", "open"),
        ("orbitals", "2p"),
        ("orbitals", "folded"),
        ("uncertainty", "width"),
        ("uncertainty", "measure"),
        ("slits", "one"),
        ("slits", "light"),
        ("attractors", "Thomas"),
        ("attractors", "gather"),
        ("scale", "planets"),
    ];
    for (scene, control) in changes {
        let mut player = Player::new(&format!("scene={scene}"));
        player.wait(0.8);
        player.press("pause");
        let before = player.frame.screens[0].draws.clone();
        let count = player.lab.simulation().points().len();
        player.press(control);
        let after = player.frame.screens[0].draws.clone();
        assert!(after != before, "{scene}: {control}");
        if player.lab.simulation().world().is_none() {
            assert!(
                player.lab.simulation().points().len() >= count.min(1000),
                "{scene}: {control}"
            );
        }
        player.wait(0.1);
        assert!(player.frame.screens[0].draws == after, "{scene} moves after {control}");
    }
}

#[test]
fn a_paused_reading_is_that_of_the_new_setting() {
    let readout_after = |scene: &str, control: &str| {
        let mut player = Player::new(&format!("scene={scene}"));
        player.wait(0.5);
        player.press_all(&["pause", control]);
        player.lab.simulation().readout()
    };
    let radius = readout_after("orbitals", "2p").split(' ').nth(2).unwrap().parse().unwrap();
    crate::assert_near(radius, 5.0, 0.05);
    assert!(readout_after("scale", "stars").starts_with("stars"));
    assert_ne!(readout_after("orbit", "gravity"), readout_after("orbit", "turn"));
}

#[test]
fn each_scene_plots_the_kinds_of_energy_that_it_has() {
    for scene in SCENES {
        let mut player = Player::new(&format!("scene={}", scene.word));
        player.step(Input::default());
        let legend = letters(&player.frame, 1);
        let world = player.lab.simulation().world();
        assert_eq!(legend.contains("kineticpotential"), world.is_some());
        let has_springs = ["jelly", "atoms"].contains(&scene.word);
        assert_eq!(legend.contains("spring"), has_springs);
    }
}

#[test]
fn a_rod_is_red_in_compression_and_green_in_tension() {
    const EDGES: usize = 60;
    const FLOOR_SIDES: usize = 4;
    let mut player = Player::new("scene=atoms");
    let mut seen = [0; 2];
    for _ in 0..90 {
        player.step(Input::default());
        let is_beam =
            |draw: &&Draw| draw.blend == Blend::Additive && draw.priority == Priority::Essential;
        let beams = player.frame.screens[0].draws.iter().filter(is_beam).skip(FLOOR_SIDES);
        for (rod, beam) in player.world().springs()[..EDGES].iter().zip(beams) {
            let strain = rod.strain(player.world().bodies());
            let tint = sprite(beam).tint;
            if strain.abs() > 0.01 {
                assert_eq!(tint.r > tint.g, strain < 0.0, "{tint:?} at {strain}");
                seen[usize::from(strain > 0.0)] += 1;
            }
        }
    }
    assert!(seen[0] > 10 && seen[1] > 10, "{seen:?}");
}

#[test]
fn every_scene_has_depth_and_fits_a_console_in_stereo_at_its_fullest() {
    let fullest = [
        "pile spheres=300",
        "orbit bodies=60",
        "conservation show=gyroscope",
        "atoms show=pencil",
        "atoms show=glider",
        "slits rate=600",
        "scale scale=2.5",
        "scale scale=5.5",
    ];
    for words in SCENES.iter().map(|scene| scene.word).chain(fullest) {
        let mut player = Player::new(&format!("scene={words}"));
        let frames = if words == "slits" { 510 } else { 210 };
        let mut most = 0;
        for frame in 1..=frames {
            // The scene's own button, and at the end the page of scenes, which has the most to
            // draw.
            let mut buttons = Buttons::empty();
            buttons.set(Buttons::Y, frame % 70 == 10);
            buttons.set(Buttons::B, frame == frames);
            let input = Input::default().buttons(buttons);
            // A poke adds a flash of dots.
            player.step(if frame == frames - 9 {
                input.touch(Touch::stylus(102, 86))
            } else {
                input
            });
            let [top, bottom] = player.frame.screens.each_ref().map(|screen| screen.draws.len());
            most = most.max(2 * top + bottom);
        }
        println!("{words}: {most} quads");
        assert!(most <= MAX_QUADS, "{words}: {most}");
        let depths = player.frame.screens[0].draws.iter().map(|draw| draw.depth);
        let (far, near) =
            depths.fold((0.0_f32, 0.0_f32), |(far, near), own| (far.min(own), near.max(own)));
        assert!(near - far > 0.2 && far > -1.1 && near < 1.1, "{words}: {far} to {near}");
    }
}
