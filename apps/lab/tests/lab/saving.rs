//! Saving, loading, and files that people have edited.

use crate::player::{Disk, MIDDLE, Player};
use crate::{every_scene, run, settings, simulation};
use wobble_contracts::host::{Message, Path, Request, Store, key};
use wobble_contracts::input::Input;
use wobble_core::vec2;
use wobble_lab::{SCENES, Setup, Simulation};

pub const SAMPLE: &str = include_str!("../samples/v1.txt");

pub fn disk_with(file: &str, text: &str) -> Disk {
    [(Path::new(file).unwrap(), text.into())].into()
}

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
    assert!(player.files.keys().all(|file| !file.as_str().contains("scenes")));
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
    player.press("save this");
    player.type_in("orbit");
    player.press_all(&["replace", "yes, replace"]);
    player.wait(0.1);
    assert!(player.lab.notice().unwrap().ends_with("Pick another name."));
    player.press("reset");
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

/// Saves the scene on show as `name`.
fn save_as(player: &mut Player, name: &str) {
    player.press_all(&["files", "save this"]);
    player.type_in(format!("{name}\n"));
    player.wait(0.2);
}

#[test]
fn every_setting_of_every_scene_survives_two_rounds_of_saving_and_opening() {
    const SLIDERS: &str = "bodies gravity radius stiffness spheres friction speed spin width light \
        rate scale";
    for words in every_scene() {
        let mut player = Player::new(&words);
        for name in SLIDERS.split_whitespace() {
            if player.has(name) {
                player.slide(name, 0.13);
            }
        }
        player.press_all(&["scenes", "new seed (now 1)", "glow and trails"]);
        player.make_shot(0.77);
        player.press_all(&["loop", "+", "pause"]);
        player.slide("length", 0.3);
        let made = player.setup();
        save_as(&mut player, "mine");
        let text = &player.files[&Path::new("lab/scenes/mine.txt").unwrap()];
        let opened = Simulation::new(text.parse().unwrap());
        assert_eq!(opened.saved(), made, "{words}");
        assert_eq!(opened.saved().to_string(), *text, "{words}");
    }
}

#[test]
fn uncertainty_opens_with_as_many_pairs_as_were_saved() {
    for (presses, pairs) in [(0, 200), (2, 600)] {
        let mut player = Player::new("scene=uncertainty");
        (0..presses).for_each(|_| player.press("measure"));
        player.wait(2.5);
        let readout = player.lab.simulation().readout();
        assert!(readout.ends_with(&format!("from {pairs} pairs")), "{readout}");
        for name in ["one", "two"] {
            save_as(&mut player, name);
            player.press(name);
            player.wait(1.0);
            assert_eq!(player.lab.simulation().readout(), readout);
        }
    }
}

#[test]
fn replacing_a_file_asks_first_and_a_new_scene_is_offered_a_free_name() {
    let mut player = Player::with_files("", disk_with("lab/scenes/Orbit.txt", SAMPLE));
    save_as(&mut player, "");
    assert_eq!(player.lab.notice(), Some("Saved \"orbit 1\"."));
    player.type_in(key::ESCAPE);
    save_as(&mut player, "ORBIT");
    player.press("no, keep it");
    player.wait(0.2);
    let is_kept = |player: &Player| player.files.values().any(|text| text == SAMPLE);
    assert!(is_kept(&player));
    player.press_all(&["replace", "yes, replace"]);
    player.wait(0.2);
    assert!(!is_kept(&player) && player.files.len() == 2);
}

#[test]
fn a_save_that_fails_is_never_called_saved() {
    let mut player = Player::new("");
    player.is_full = true;
    player.press_all(&["files", "save this", "save"]);
    for _ in 0..10 {
        assert!(!player.lab.notice().unwrap_or_default().contains("Saved"));
        player.step(Input::default());
    }
    assert_eq!(player.lab.notice(), Some("Can't save orbit.txt: full."));
}

#[test]
fn the_list_follows_the_store_and_a_removal_keeps_to_its_file() {
    let mut player = Player::with_files("", disk_with("lab/scenes/Zoë.txt", SAMPLE));
    player.press("files");
    player.wait(0.1);
    assert!(player.has("Zoe"));
    player.press("remove");

    player.files.extend(disk_with("lab/scenes/物理.txt", SAMPLE));
    let listing = player.files.serve(&Request::List(Path::new("lab/scenes").unwrap()));
    player.send(listing);
    player.wait(0.1);
    assert!(player.has("Wu Li"));
    player.press("sure?");
    assert_eq!(player.files, disk_with("lab/scenes/物理.txt", SAMPLE));
}

#[test]
fn the_list_of_files_scrolls_to_its_last_one_and_a_drag_opens_none() {
    let text = Player::new("scene=orbit").setup().to_string();
    for count in [0, 1, 1000] {
        let files =
            (0..count).flat_map(|index| disk_with(&format!("lab/scenes/{index:03}.txt"), &text));
        let mut player = Player::with_files("scene=pile", files.collect());
        player.press("files");
        player.wait(0.2);
        for [from, to] in [99.0, 314.0].map(|x| [vec2(x, 40.0), vec2(x, 200.0)]) {
            player.drag(from, to, 6);
            player.wait(0.8);
        }
        assert!(player.has("save this"));
        if count > 0 {
            player.press(&format!("{:03}", count - 1));
            assert_eq!(player.setup().scene.word, "orbit");
        }
    }
}
