//! The list of saved scenes.

use crate::player::{Disk, Player};
use wobble_contracts::host::{Path, Request};
use wobble_contracts::input::Buttons;
use wobble_sandbox::{Choice, Preset};

/// On the Saved page, with scenes called 000, 001 and so on.
fn with_scenes(count: usize) -> Player {
    let texts: Vec<_> = Preset::ALL[1..].iter().map(|preset| preset.scene().to_string()).collect();
    let paths =
        (0..count).map(|index| Path::new(format!("sandbox/scenes/{index:03}.txt")).unwrap());
    let mut player = Player::with_disk(paths.zip(texts.into_iter().cycle()).collect::<Disk>());
    player.tap("More/Saved").wait(8);
    player
}

#[test]
fn a_drag_opens_nothing_and_the_last_scene_can_be_reached() {
    for count in [0, 1, 7, 1000] {
        let mut player = with_scenes(count);
        let before = player.scene().clone();
        player.trace(&[[50, 20], [50, 150]], 4).picture(&format!("list-{count}-pulled")).wait(40);
        player.drag(&[[50, 150], [50, 100]]).wait(30).picture(&format!("list-{count}-gliding"));
        assert_eq!(player.drag(&[[312, 20], [312, 190]]).wait(40).scene(), &before);
        if let Some(last) = count.checked_sub(1).map(|last| format!("{last:03}")) {
            assert_eq!(player.tap(&last).scene().name, last);
        }
    }
}

#[test]
fn scenes_that_race_past_are_not_loaded() {
    let mut player = with_scenes(1000);
    player.drag(&[[50, 150], [50, 10]]);
    for _ in 0..20 {
        assert!(!player.wait(1).frame().requests.iter().any(|it| matches!(it, Request::Load(_))));
    }
    assert!(player.app().find("000", 0.5).is_none());
}

#[test]
fn the_list_glides_to_a_scene_that_was_just_saved_and_follows_the_cursor() {
    let mut player = with_scenes(20);
    player.tap("Save this").type_in("zoo\n").wait(50);
    assert!(player.app().find("Zoo", 0.5).is_some());
    assert!(player.hold(Buttons::UP, 130).app().find("000", 0.5).is_some());
}
