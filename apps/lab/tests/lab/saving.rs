//! Saving, loading, and files that people have edited.

use crate::player::{MIDDLE, Player};
use crate::{run, settings, simulation};
use std::collections::BTreeMap;
use wobble_contracts::frame::Frame;
use wobble_contracts::host::{Message, Path, Store};
use wobble_contracts::input::Input;
use wobble_kit::{App, storage::SharedStore};
use wobble_lab::{Lab, PROTECTED_FILE, SCENES, Setup, Shot, Simulation};

const SAMPLE: &str = include_str!("../samples/v1.txt");

fn error(text: &str) -> String {
    text.parse::<Setup>().unwrap_err().to_string()
}

#[test]
fn every_scene_reads_back_as_it_was_saved_and_goes_on_from_there() {
    for scene in SCENES {
        let mut simulation =
            simulation(&format!("scene={} seed=9 shot=flyby effect=off", scene.word));
        run(&mut simulation, 0.5, |_| {});
        let text = simulation.saved().to_string();
        let mut loaded = Simulation::new(text.parse().unwrap());
        assert_eq!(loaded.saved().to_string(), text);
        for _ in 0..20 {
            if loaded.points() != simulation.points() {
                loaded.step();
            }
        }
        assert_eq!(loaded.points(), simulation.points(), "{}", scene.word);
    }
}

#[test]
fn a_scene_is_saved_under_a_typed_name_opened_again_and_removed() {
    let mut player = Player::new("scene=jelly radius=9");
    player.tap(MIDDLE);
    for control in ["pause", "files", "save this", "jelly", "del", "space", "2"] {
        player.press(control);
    }
    assert!(player.frame.wants_text);
    player.step(Input::default().message(Message::Typed('X')).message(Message::Typed('\n')));
    player.wait(0.2);
    assert_eq!(player.lab.notice(), Some("Saved \"jell 2X\"."));
    let saved = player.lab.simulation().saved();

    for control in ["scenes", "slits", "files"] {
        player.press(control);
    }
    player.wait(0.2);
    player.press("jell 2X");
    let mut expected = Simulation::new(saved);
    expected.step();
    assert_eq!(player.lab.simulation().saved(), expected.saved());

    for control in ["files", "remove", "sure?"] {
        player.press(control);
    }
    assert!(saved_setups(&player.files).is_empty());
}

#[test]
fn typing_replaces_the_suggested_name() {
    let mut player = Player::new("scene=rolling");
    player.press("files");
    player.press("save this");
    let keys = "a/b?\n".chars().map(Message::Typed);
    player.step(keys.fold(Input::default(), Input::message));
    player.wait(0.2);
    assert_eq!(player.lab.notice(), Some("Saved \"ab\"."));
}

#[test]
fn the_lab_opens_as_it_was_left_unless_it_is_told_a_scene() {
    let mut first = Player::new("scene=pile spheres=12");
    first.step(Input::default().message(Message::Closing));
    first.step(Input::default().message(Message::Closing));
    for (words, bodies) in [("", 12), ("scene=rolling", 1)] {
        let mut next = Player::new(words);
        next.files = first.files.clone();
        next.wait(0.1);
        assert_eq!(next.world().bodies().len(), bodies);
    }
}

#[test]
fn a_damaged_file_is_named_and_never_written_over() {
    let mut player = Player::new("");
    for path in ["lab/last.txt", "lab/scenes/orbit.txt"] {
        player.files.insert(Path::new(path).unwrap(), "wobble-lab 1\nscene name=orbit".into());
    }
    player.wait(0.1);
    assert!(
        player
            .lab
            .notice()
            .unwrap()
            .starts_with("Can't read last.txt: line 2: there is no \"end\"")
    );
    player.press("files");
    player.wait(0.1);
    for control in ["save this", "replace"] {
        player.press(control);
    }
    player.wait(0.1);
    assert!(player.lab.notice().unwrap().ends_with("Pick another name."));
    player.step(Input::default().message(Message::Closing));
    assert_eq!(player.files.values().filter(|text| text.ends_with("name=orbit")).count(), 2);
}

#[test]
fn the_first_version_reads_the_same_however_it_is_typed() {
    let clean: Setup = SAMPLE.parse().unwrap();
    assert_eq!(clean.to_string(), SAMPLE);
    let loose = SAMPLE
        .to_uppercase()
        .replace('=', " = ")
        .replace(',', ", ")
        .replace('\n', " # note\r\n\r\n\t");
    assert_eq!(format!("\u{feff}{loose}").parse(), Ok(clean));
}

#[test]
fn what_is_wrong_with_a_file_is_said_with_its_line() {
    for (from, to, message) in [
        ("wobble-lab 1", "wobble-lab 2", "line 1: version 2 needs a newer Wobble"),
        ("wobble-lab", "wobble-scene", "line 1: it should start with \"wobble-lab 1\""),
        (
            "name=orbit",
            "name=orbits",
            "line 2: name is \"orbits\", but should be one of orbit, jelly",
        ),
        (
            "bodies=2",
            "bodies=2.5",
            "line 2: bodies is \"2.5\", but should be a number from 1 to 60",
        ),
        ("bodies=2", "bodies=3", "line 9: the scene has 4 bodies, not 3"),
        ("seed=7", "sead=7", "line 2: \"sead=7\" has no place here"),
        ("zoom=1.5", "zoom=1,5", "line 3: zoom is \"1,5\", but should be a number from 0.2 to 6"),
        ("when=1", "when=0", "line 6: another key is within"),
        ("at=60,0,0", "at=nan,0,0", "line 8: at is \"nan,0,0\", but should be 3 numbers"),
        ("shot ", "camera\nshot ", "line 4: there is a camera already"),
        ("shot ", "shoot ", "line 4: \"shoot\" should be one of scene, camera"),
    ] {
        let found = error(&SAMPLE.replacen(from, to, 1));
        assert!(found.starts_with(message), "{found}");
    }
    let refused = Setup::default().with(&settings("scene=pile radius=3")).unwrap_err();
    assert!(
        refused.to_string().ends_with("try scene, seed, shot, seconds, effect, spheres, friction")
    );
}

#[test]
fn bodies_that_a_file_heaps_on_one_point_or_flings_apart_stay_finite() {
    for scene in SCENES {
        let text = simulation(&format!("scene={}", scene.word)).saved().to_string();
        for lines in
            [["at=0,1e-40,0"; 2], ["at=1e6,-1e6,0 spin=4000,0,4000", "at=0,9,0 velocity=0,-4000,0"]]
        {
            let mut bodies = lines.iter().cycle().map(|fields| format!("body {fields}\n"));
            let edited = text.split_inclusive('\n').map(|line| {
                if line.starts_with("body") { bodies.next().unwrap() } else { line.into() }
            });
            let mut simulation = Simulation::new(edited.collect::<String>().parse().unwrap());
            run(&mut simulation, 0.2, |_| {});
            assert!(
                simulation.points().iter().all(|point| point.length().is_finite()),
                "{}",
                scene.word
            );
            assert!(simulation.saved().to_string().parse::<Setup>().is_ok());
        }
    }
}

type Disk = BTreeMap<Path, String>;

fn disk_with(file: &str, text: &str) -> Disk {
    [(Path::new(file).unwrap(), text.into())].into()
}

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

fn closing() -> Input {
    Input::default().message(Message::Closing)
}

#[test]
fn starting_in_a_scene_loses_no_shot_however_soon_the_lab_closes() {
    for frames in 0..6 {
        let mut player = Player::new("scene=rolling");
        player.files = disk_with("lab/last.txt", SAMPLE);
        (0..frames).for_each(|_| player.step(Input::default()));
        player.step(closing());
        assert!(player.files.values().any(|text| text == SAMPLE), "after {frames} frames");
    }
}

#[test]
fn a_shot_that_is_not_resumed_is_copied_once_and_a_preset_move_is_not_copied() {
    let mut disk = disk_with("lab/last.txt", SAMPLE);
    for words in ["scene=rolling shot=flyby", "scene=jelly", "scene=pile spheres=10"] {
        let mut player = Player::new(words);
        player.files = disk;
        player.wait(0.1);
        player.step(closing());
        disk = player.files;
        assert_eq!(saved_setups(&disk), [("Unsaved 1.txt", shot_in(SAMPLE))]);
    }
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
fn an_idle_window_that_closes_later_keeps_the_other_windows_shot() {
    let default = Setup::default().to_string();
    let last = Path::new("lab/last.txt").unwrap();
    for (theirs, copy) in [(SAMPLE, Some(SAMPLE.into())), (default.as_str(), None)] {
        // This window starts before there is any autosave.
        let mut lab = Lab::new(&settings("")).unwrap();
        lab.step(&Input::default());
        lab.step(&Input::default().message(Message::Missing(last.clone())));

        // The other window has saved by the time that this one closes.
        let mut store = SharedStore::new(disk_with("lab/last.txt", theirs), &[PROTECTED_FILE]);
        let mut frame = Frame::default();
        lab.step(&closing());
        lab.draw(&mut frame);
        let replies: Vec<_> = frame.requests.iter().map(|request| store.serve(request)).collect();
        assert_eq!(replies, [Message::Done(last.clone())]);
        assert_eq!(store.load(&Path::new("lab/scenes/Other window.txt").unwrap()), Ok(copy));
    }
}
