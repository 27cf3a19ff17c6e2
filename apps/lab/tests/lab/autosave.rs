//! What the Lab keeps without being asked.

use crate::player::{Disk, Player};
use crate::saving::{SAMPLE, disk_with};
use wobble_contracts::host::{Path, Store};
use wobble_kit::storage::SharedStore;
use wobble_lab::{PROTECTED_FILE, SCENES, Setup, Shot};

const LAST: &str = "lab/last.txt";

/// The file name and the shot of each named setup.
fn saved_setups(disk: &Disk) -> Vec<(&str, Shot)> {
    let named = disk
        .iter()
        .filter_map(|(path, text)| Some((path.as_str().strip_prefix("lab/scenes/")?, text)));
    named.map(|(name, text)| (name, shot_in(text))).collect()
}

fn shot_in(text: &str) -> Shot {
    text.parse::<Setup>().unwrap().shot
}

#[test]
fn the_lab_opens_as_it_was_left_unless_it_is_told_a_scene() {
    let mut first = Player::with_files("scene=pile spheres=12", Disk::new());
    first.press_all(&["scenes", "glow and trails"]);
    let disk = first.close();
    for (words, bodies, has_effect) in
        [("", 12, false), ("scene=rolling", 1, false), ("scene=rolling effect=on", 1, true)]
    {
        let next = Player::with_files(words, disk.clone());
        assert_eq!((next.world().bodies().len(), next.setup().has_effect), (bodies, has_effect));
    }
}

#[test]
fn a_lab_that_is_only_looked_at_writes_nothing() {
    let starts = SCENES.iter().map(|scene| format!("scene={}", scene.word));
    for words in starts.chain(["".into(), "shot=flyby".into()]) {
        for disk in [Disk::new(), disk_with(LAST, SAMPLE)] {
            let mut player = Player::with_files(&words, disk.clone());
            player.press_all(&["scenes", "files", "shot", "play", "pause"]);
            assert_eq!(player.close(), disk, "{words}");
        }
    }
}

#[test]
fn a_start_in_any_scene_brings_the_players_shot_along() {
    let mut disk = disk_with(LAST, SAMPLE);
    for scene in SCENES {
        let mut player = Player::with_files(&format!("scene={}", scene.word), disk);
        assert_eq!((player.setup().scene, player.setup().shot), (scene, shot_in(SAMPLE)));
        player.turn();
        disk = player.close();
        assert_eq!((disk.len(), shot_in(&disk[&Path::new(LAST).unwrap()])), (1, shot_in(SAMPLE)));
    }
}

#[test]
fn a_shot_that_was_not_resumed_is_copied_once_before_another_replaces_it() {
    for (words, controls) in [("shot=flyby", &["reset"][..]), ("scene=jelly", &["shot", "push"])] {
        let mut disk = disk_with(LAST, SAMPLE);
        for _ in 0..2 {
            let mut player = Player::with_files(words, disk);
            player.press_all(controls);
            disk = player.close();
            assert_eq!(saved_setups(&disk), [("Unsaved 1.txt", shot_in(SAMPLE))]);
            assert_ne!(shot_in(&disk[&Path::new(LAST).unwrap()]), shot_in(SAMPLE));
        }
    }
}

#[test]
fn a_shot_that_cannot_be_copied_is_not_overwritten() {
    let mut player = Player::with_files("shot=flyby", disk_with(LAST, SAMPLE));
    player.is_full = true;
    player.press("reset");
    player.wait(0.1);
    assert!(player.lab.notice().unwrap().ends_with("full. Autosave is off."));
    player.is_full = false;
    assert_eq!(player.close(), disk_with(LAST, SAMPLE));
}

#[test]
fn a_new_shot_is_saved_within_seconds_in_case_the_power_fails() {
    let mut player = Player::with_files("scene=rolling", Disk::new());
    let shot = player.make_shot(0.5);
    player.wait(6.0);
    assert_eq!(Player::with_files("", player.files).setup().shot, shot);
}

#[test]
fn opening_a_file_copies_the_current_shot_unless_it_has_been_saved() {
    for (is_saved, copy) in [(false, "Unsaved 1.txt"), (true, "orbit.txt")] {
        let mut player = Player::new("");
        player.files = disk_with("lab/last.txt", SAMPLE);
        let other = Setup::default().to_string();
        player.files.extend(disk_with(&format!("lab/scenes/{} end.txt", "z".repeat(44)), &other));
        player.wait(0.1);
        player.press("files");
        if is_saved {
            player.press("save this");
            player.press("save");
        }
        player.wait(0.2);
        // The list shortens a long name in the middle.
        player.press(&format!("{}... end", "z".repeat(35)));
        player.wait(0.2);
        let saved = saved_setups(&player.files);
        assert_eq!(saved.len(), 2);
        assert_eq!(saved[0], (copy, shot_in(SAMPLE)));
    }
}

#[test]
fn a_window_that_closes_later_keeps_the_other_windows_shot() {
    let default = Setup::default().to_string();
    let last = Path::new(LAST).unwrap();
    for (theirs, copy) in [(SAMPLE, Some(SAMPLE.into())), (default.as_str(), None)] {
        // This window starts before there is any autosave.
        let mut player = Player::with_files("", Disk::new());
        player.turn();
        let mine = player.close().remove(&last).unwrap();

        // The other window has saved by the time that this one closes.
        let mut store = SharedStore::new(disk_with(LAST, theirs), &[PROTECTED_FILE]);
        store.save(&last, &mine).unwrap();
        assert_eq!(store.load(&Path::new("lab/scenes/Other window.txt").unwrap()), Ok(copy));
    }
}
