//! A 3DS's limits: its stack, its draws, its lid, and the tapes that its instructions are counted
//! on.

use crate::building::full_scene;
use crate::player::{Player, disk};
use std::thread;
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_sandbox::{Choice, Preset, Scene};

/// Where `cargo xtask bench --arm11` finds its tapes.
pub const COUNTED: &str = "tools/bench/tapes";

#[test]
fn every_preset_is_counted_as_it_starts_and_as_it_is_blown_up() {
    for preset in Preset::ALL {
        let mut player = Player::in_preset(preset.word());
        player.hold(Buttons::R, 90).tap("Zap/Explode").tap_at([190, 175]).wait(110);
        player.assert_tape_is_stored(COUNTED, preset.word());
    }
}

#[test]
fn a_heap_of_250_shapes_is_counted_awake() {
    let shapes: Vec<_> = full_scene().lines().take(Scene::SHAPES).map(String::from).collect();
    let mut player = Player::in_scene(&format!("view at=480,340 zoom=0.6\n{}", shapes.join("\n")));
    assert_eq!(player.wait(60).app().awake(), Scene::SHAPES);
    player.assert_tape_is_stored(COUNTED, "250-awake");
}

#[test]
fn a_wall_of_250_shapes_is_counted_at_rest() {
    let brick =
        |index| format!("box size=14,14 at={},{}\n", 112 + index % 50 * 15, 473 - index / 50 * 14);
    let bricks: String = (0..Scene::SHAPES).map(brick).collect();
    let mut player = Player::in_scene(&format!("view at=480,280 zoom=0.4\n{bricks}"));
    assert_eq!(player.wait(150).app().awake(), 0);
    player.assert_tape_is_stored(COUNTED, "250-at-rest");
}

#[test]
fn it_starts_and_plays_600_frames_on_a_64_kib_stack() {
    let play = || {
        let mut player = Player::in_scene(&full_scene());
        player.wait(10).tap("More/Saved/Save this").type_in("\n").wait(9).tap("Toys/Close");
        for preset in Preset::ALL {
            player
                .tap("More")
                .tap(preset.title())
                .drag(&[[150, 50], [190, 50], [170, 80]])
                .wait(35);
        }
        player.leave();
        player.frames()
    };
    assert!(thread::Builder::new().stack_size(64 << 10).spawn(play).unwrap().join().unwrap() > 600);
}

/// All the terrain and ropes that a scene holds, and `count` of `shape`, in one view.
pub fn crowded(shape: &str, count: usize) -> String {
    let shapes = (0..count).map(|index| {
        format!("{shape} id={index} at={},{}\n", 250 + 18 * (index % 25), 473 - 14 * (index / 25))
    });
    let ropes = (0..Scene::JOINTS)
        .map(|index| format!("rope from={} to-at=480,300 length=400\n", index % count));
    let land = (0..Scene::GROUNDS).map(|index| {
        let point = |step| format!(" {},{}", 250 + 4 * index, 200 + 9 * step);
        format!("ground{}\n", (0..5).map(point).collect::<String>())
    });
    let lines: String = shapes.chain(ropes).chain(land).collect();
    format!("wobble-scene 1\nview at=480,340 zoom=0.6\n{lines}end")
}

/// The player checks every frame against the console's limit.
#[test]
fn the_fullest_frames_fit_the_consoles_draws() {
    let settings = "wobble-sandbox-settings 1\non grid plot contacts normals bounds sleep\nend";
    let names: Vec<_> = (1..=6).map(|number| format!("scenes/{number}.txt")).collect();
    let mut most = 0;
    for (shape, count) in [
        ("oval size=18,14", 250),
        ("oval size=18,14", 11),
        ("box size=18,14", 250),
        ("bar 0,0 4,9 8,0 12,9 16,0", 250),
        ("bar 0,0 4,9 8,0 12,9 16,0", 50),
    ] {
        let scene = crowded(shape, count);
        let mut files = vec![("drawing.txt", &*scene), ("settings.txt", settings)];
        files.extend(names.iter().map(|name| (&**name, &*scene)));
        let mut player = Player::with_disk(disk(&files));
        assert_eq!(player.scene().shapes.len(), count);
        player.wait(6).tap("Pause/Land").drag(&[[20, 60], [20, 120]]);
        assert!(player.app().notice().unwrap().contains("120 pieces of ground"));
        most = most.max(player.tap("View").picture("crowded").draws());
        most = most.max(player.tap("More/Show/Toys").wait(12).tap("Saved").wait(8).draws());
    }
    assert!(most > 3000, "{most} draws is no test of the limit");
}

#[test]
fn closing_the_lid_drops_a_held_shape_and_makes_nothing_of_a_stroke() {
    let lid = Input::default().touch(Touch::stylus(0, 0).cancel());
    let mut player = Player::in_scene("world gravity=0\nbox at=480,390 size=40,40");
    player.trace(&[[40, 60], [90, 60], [60, 100]], 4).step(lid.clone()).wait(2);
    assert_eq!(player.scene().shapes.len(), 1);
    player.tap("Hand/Sling").trace(&[[160, 100], [100, 100]], 4).step(lid).wait(2);
    assert_eq!(player.state(0).velocity.x, 0.0);
}
