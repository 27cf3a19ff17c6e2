//! The drawing, the settings and the named scenes.

use crate::building::full_scene;
use crate::player::{Player, disk};
use wobble_contracts::Settings;
use wobble_contracts::host::{Message, Path, Request, Store};
use wobble_contracts::input::{Buttons, Input};
use wobble_kit::{App, storage::SharedStore};
use wobble_sandbox::{Choice, PROTECTED_FILE, Preset};

const NEWER: &str = "wobble-scene 9\nend";

#[test]
fn a_scene_is_saved_under_its_name_and_opened_from_its_thumbnail() {
    let [car, bridge] = [Preset::Car, Preset::Bridge].map(|preset| preset.scene().to_string());
    let mut player = Player::with_disk(disk(&[
        ("scenes/Road trip.txt", &car),
        ("scenes/Old.TXT", &bridge),
        ("scenes/Next.txt", NEWER),
        ("scenes/notes.md", ""),
    ]));
    player.tap("More/Empty/Pause").tap_at([100, 100]).tap("More/Saved/Save this");
    assert!(player.frame().wants_text);
    player.tap("m/y/space").type_in("ballx\u{8}").picture("naming").tap("Save").wait(10);
    assert_eq!(player.app().notice(), Some("Saved \"My ball\"."));
    assert!(player.file("scenes/My ball.txt").unwrap().contains("\nball id=1 at=420,390 "));

    player.tap("Next");
    assert_eq!(
        player.app().notice(),
        Some("Can't read Next.txt: line 1: version 9 needs a newer Wobble. It is left as it is.")
    );
    player.tap("Save this").type_in("next\n").tap("Replace").wait(4);
    assert!(player.app().notice().unwrap().ends_with("Pick another name."));
    assert_eq!(player.file("scenes/Next.txt"), Some(NEWER));

    player.wait(4).tap("Remove/Old").picture("question").tap("Remove").wait(8).tap("Road trip");
    assert_eq!(
        (player.file("scenes/Old.TXT"), &player.scene().shapes),
        (None, &Preset::Car.scene().shapes)
    );
    assert_eq!(player.tap("Undo").scene().name, "My ball");
    player.assert_matches_tape("keeping");
    player.wait(400).tap("More").wait(20).picture("saved");
}

#[test]
fn the_suggested_name_can_be_kept_extended_or_replaced() {
    let mut player = Player::in_preset("bridge");
    player.tap("More/Saved/Save this/Save").wait(6);
    player.tap("Save this/Bridge/space/2/Save").wait(6).tap("Save this/del/x/Save").wait(6);
    let files: Vec<_> = player.disk.keys().map(|file| file.as_str()).collect();
    assert_eq!(files, ["Bridge 2", "Bridge", "X"].map(|name| format!("sandbox/scenes/{name}.txt")));
}

#[test]
fn leaving_keeps_the_drawing_and_the_settings_and_the_next_start_resumes_them() {
    let mut player = Player::with_disk(disk(&[]));
    assert!(player.leave().is_empty(), "nothing was made");
    player.tap_at([160, 60]).tap("More/Show/Grid/Close");
    let mut again = Player::with_disk(player.leave());
    assert_eq!(again.scene(), player.scene());
    assert!(again.app().find("Undo", 0.5).is_none());
    assert_eq!(again.tap("More/Empty").app().notice(), Some("Undo brings back what you had."));
    again.tap("More/Show/Sleep").leave();
    assert!(again.file("settings.txt").unwrap().contains("\non grid plot sleep\n"));
}

fn saved_scenes(player: &Player) -> Vec<&str> {
    player.disk.keys().filter_map(|file| file.as_str().strip_prefix("sandbox/scenes/")).collect()
}

#[test]
fn a_drawing_that_a_preset_replaces_joins_the_saved_scenes() {
    let mut first = Player::with_disk(disk(&[("scenes/unsaved 1.TXT", NEWER)]));
    first.tap_at([160, 60]);
    let mut player = Player::with_disk(first.leave());
    player.tap("More/Pyramid").wait(5);
    assert_eq!(player.app().notice(), Some("What you had is on the Saved page, as \"Unsaved 2\"."));
    player.wait(9 * 60).tap("Undo/More/Tower").wait(5).tap("More/Bridge").wait(5).leave();
    assert_eq!(saved_scenes(&player), ["Unsaved 2.txt", "unsaved 1.TXT"]);
    assert_eq!(
        player.tap("More/Saved").wait(4).tap("Unsaved 2").scene().shapes,
        first.scene().shapes
    );
}

#[test]
fn leaving_as_a_preset_opens_keeps_the_drawing() {
    let mut player = Player::with_disk(disk(&[]));
    let drawn = player.tap_at([160, 60]).scene().clone();
    let pyramid = player.tap("More").find("Pyramid", 0.5);
    assert_eq!(Player::with_disk(player.tap_at(pyramid).leave()).scene().shapes, drawn.shapes);
}

#[test]
fn starting_in_a_preset_loses_no_drawing() {
    let drawing = "wobble-scene 1\nball at=300,200 size=20,20\nend";
    let mut player =
        Player::start(Settings::new().with("preset", "empty"), disk(&[("drawing.txt", drawing)]));
    assert_eq!(player.leave(), disk(&[("drawing.txt", drawing)]));
    player.tap_at([160, 60]).wait(9 * 60);
    assert!(player.file("scenes/Unsaved 1.txt").unwrap().contains(" at=300,200 "));
    assert_eq!(player.file("drawing.txt").unwrap().parse().as_ref(), Ok(player.scene()));
}

#[test]
fn starting_in_a_shared_scene_loses_no_drawing_even_if_that_is_only_water() {
    let drawing = "wobble-scene 3\nwater at=300,400 size=40,40\nend";
    let shared = Player::in_preset("car");
    let (name, text) = shared.app().scene_setting().unwrap();
    let mut player =
        Player::start(Settings::new().with(name, text), disk(&[("drawing.txt", drawing)]));
    assert_eq!(player.scene().joints, shared.scene().joints);
    assert_eq!(player.leave(), disk(&[("drawing.txt", drawing)]));
    player.tap_at([160, 60]).wait(9 * 60);
    assert!(player.file("scenes/Unsaved 1.txt").unwrap().contains("\nwater "));
}

#[test]
fn a_resumed_preset_or_saved_scene_is_not_saved_again() {
    for preset in Preset::ALL {
        let mut player = Player::with_disk(disk(&[("drawing.txt", &preset.scene().to_string())]));
        assert!(saved_scenes(player.tap("More/Tower").wait(5)).is_empty(), "{preset:?}");
    }
    let mut player = Player::with_disk(disk(&[]));
    player.tap_at([160, 60]).tap("Undo").tap_at([160, 60]);
    player.tap("More/Saved/Save this").type_in("mine\n").wait(6);
    let mut again = Player::with_disk(player.leave());
    assert_eq!(saved_scenes(player.tap("Toys/Tower").wait(5)), ["Mine.txt"]);
    assert_eq!(saved_scenes(again.tap("More/Tower").wait(5)), ["Mine.txt"]);
}

#[test]
fn a_long_name_keeps_its_end() {
    let scene = "wobble-scene 1\nend";
    let files =
        [("scenes/My marble machine 1.txt", scene), ("scenes/My marble machine 2.txt", scene)];
    let mut player = Player::with_disk(disk(&files));
    player.tap("More/Saved").wait(4).tap("My marble m...ne 2");
    assert_eq!(player.scene().name, "My marble machine 2");
}

#[test]
fn a_drawing_from_another_window_joins_the_saved_scenes() {
    let [drawing, kept] = ["drawing", "scenes/Other window"]
        .map(|it| Path::new(format!("sandbox/{it}.txt")).unwrap());
    // It has not read this drawing, so another window must have left it.
    let mut window = SharedStore::new(disk(&[("drawing.txt", "theirs")]), &[PROTECTED_FILE]);
    for text in ["mine", "mine again"] {
        window.save(&drawing, text).unwrap();
    }
    assert_eq!(window.list(&Path::new("sandbox/scenes").unwrap()).unwrap(), ["Other window.txt"]);
    assert_eq!(window.load(&kept), Ok(Some("theirs".into())));
    assert_eq!(window.load(&drawing), Ok(Some("mine again".into())));
}

#[test]
fn the_drawing_is_saved_soon_after_an_edit_in_case_the_power_goes() {
    let mut player = Player::with_disk(disk(&[]));
    player.tap_at([160, 60]).wait(8 * 60);
    assert_eq!(player.file("drawing.txt").unwrap().parse().as_ref(), Ok(player.scene()));
}

#[test]
fn a_damaged_drawing_gets_a_message_and_is_left_as_it_is_while_another_is_kept() {
    let cut_off = "wobble-scene 1\nball at=1,2 size=20,20\nbox at=";
    let mut player = Player::with_disk(disk(&[("drawing.txt", cut_off)]));
    assert!(
        player
            .app()
            .notice()
            .unwrap()
            .starts_with("Can't read drawing.txt: line 3: there is no \"end\"")
    );
    let mut again = Player::with_disk(player.tap_at([160, 60]).leave());
    assert_eq!(
        (again.wait(1).scene(), player.file("drawing.txt")),
        (player.scene(), Some(cut_off))
    );
}

const BALL: &str = "wobble-scene 1\nball at=400,400 size=20,20\nend";

#[test]
fn undo_never_takes_back_a_name() {
    let mut player = Player::in_preset("empty");
    for (name, x) in [("one\n", 100), ("two\n", 200)] {
        player.tap_at([x, 60]).tap("More/Saved/Save this").type_in(name).wait(6).tap("Close");
    }
    assert_eq!(player.tap("Undo").scene().name, "Two");
    assert_eq!(player.tap("More/Toys/Tower/Undo/Undo").scene().name, "Two");
    player.tap("Redo/More/Saved/Save this/Replace/Replace").wait(6);
    assert_eq!(player.app().notice(), Some("Saved \"Two\"."));
    assert_eq!(player.file("scenes/Two.txt").unwrap().matches("ball").count(), 1);
}

#[test]
fn replacing_and_removing_ask_first() {
    let mut player = Player::with_disk(disk(&[("scenes/Mine.txt", BALL)]));
    player.tap("More/Saved/Save this").type_in("mine\n\n").wait(6).tap("Keep/Cancel");
    player.tap("Remove/Mine").wait(6).tap("Keep").wait(6);
    assert_eq!((player.file("scenes/Mine.txt"), player.app().notice()), (Some(BALL), None));
    player.tap("Save this").type_in("mine\n").tap("Replace").wait(6);
    assert!(player.file("scenes/Mine.txt").unwrap().contains("triangle"));
    assert!(saved_scenes(player.tap("Remove/Mine/Remove").wait(4)).is_empty());
}

#[test]
fn an_open_scene_whose_file_is_gone_or_replaced_is_copied_before_a_preset_opens() {
    let losses: [fn(&mut Player); 3] = [
        |player| _ = player.tap("More/Remove/Mine/Remove").wait(4).tap("Close"),
        |player| player.disk.clear(),
        |player| player.disk.extend(disk(&[("scenes/Mine.txt", "wobble-scene 1\nend")])),
    ];
    for lose in losses {
        let mut player = Player::with_disk(disk(&[("scenes/Mine.txt", BALL)]));
        lose(player.tap("More/Saved").wait(4).tap("Mine").wait(6));
        player.tap("More/Toys/Tower").wait(6);
        assert!(player.file("scenes/Unsaved 1.txt").unwrap().contains(" at=400,400 "));
    }
}

#[test]
fn a_copy_that_another_program_removed_is_made_again() {
    let mut player = Player::with_disk(disk(&[("drawing.txt", BALL)]));
    player.tap("More/Tower").wait(8).tap("Undo").disk.clear();
    assert_eq!(saved_scenes(player.relist().tap("More/Tower").wait(8)), ["Unsaved 1.txt"]);
}

#[test]
fn the_list_and_its_questions_follow_the_store() {
    let mut player = Player::with_disk(disk(&[("scenes/B.txt", BALL)]));
    player.tap("More/Saved").wait(2).tap("Remove/B").disk.extend(disk(&[("scenes/A.txt", BALL)]));
    assert_eq!(saved_scenes(player.relist().tap("Remove").wait(4)), ["A.txt"]);

    player.tap("Save this").type_in("c").disk.extend(disk(&[("scenes/C.txt", BALL)]));
    player.relist().tap("Replace").disk.clear();
    assert_eq!(saved_scenes(player.relist().tap("Save").wait(6)), ["C.txt"]);
}

#[test]
fn names_in_any_alphabet_are_told_apart_and_saved_back_to_their_files() {
    let long = "A name that is a good deal longer than can be typed";
    let files = ["Zoë", "Zoe", "物理", long].map(|name| format!("scenes/{name}.txt"));
    let mut player = Player::with_disk(disk(&files.each_ref().map(|file| (&**file, BALL))));
    player.tap("More/Saved").wait(8).picture("labels");
    for (label, name) in [("Zoe", "Zoe"), ("Zoe (2)", "Zoë"), ("Wu Li", "物理")] {
        assert_eq!(player.tap(label).scene().name, name);
        assert!(player.tap("More/Save this").app().find(label, 0.5).is_some());
        player.tap("Replace/Replace").wait(14);
    }
    player
        .tap_at([50, 40])
        .tap("More/Save this")
        .picture("long-name")
        .tap("Replace/Replace")
        .wait(6);
    assert_eq!(saved_scenes(&player).len(), 4);
    assert!(files.iter().all(|file| player.file(file) != Some(BALL)));
}

#[test]
fn a_save_that_fails_says_why_and_is_not_called_saved() {
    let mut player = Player::in_preset("tower");
    player.tap("More/Saved/Save this").type_in("mine\n").wait(1);
    let file = Path::new("sandbox/scenes/Mine.txt").unwrap();
    player.answer_instead(Message::Failed(file, "the card is full".into())).wait(4);
    assert_eq!(player.app().notice(), Some("Can't save Mine.txt: the card is full."));
    assert_eq!(player.scene().name, "Tower");
}

#[test]
fn a_drawing_that_a_starting_preset_hides_is_on_the_saved_page() {
    let settings = Settings::new().with("preset", "tower");
    let mut player = Player::start(settings.clone(), disk(&[("drawing.txt", BALL)]));
    assert_eq!(player.tap("More/Saved").wait(9).tap("Unsaved 1").scene().shapes.len(), 1);

    // Leaving at once after an edit keeps both drawings.
    let mut player = Player::start(settings, disk(&[("drawing.txt", BALL)]));
    player.tap_at([60, 60]).step(Input::default().message(Message::Closing)).wait(4);
    assert!(player.file("scenes/Unsaved 1.txt").unwrap().contains(" at=400,400 "));
    assert_eq!(player.file("drawing.txt").unwrap().parse().as_ref(), Ok(player.scene()));
}

#[test]
fn undo_reaches_back_through_every_preset_but_only_two_full_scenes() {
    let mut player = Player::in_preset("empty");
    for preset in &Preset::ALL[1..] {
        player.tap("More").tap(preset.title());
    }
    (1..Preset::ALL.len()).for_each(|_| _ = player.press(Buttons::Y));
    assert_eq!(*player.scene(), Preset::Empty.scene());

    let full = format!("wobble-scene 1\n{}end", full_scene());
    let names = ["A", "B", "C", "D"];
    for name in names {
        player.disk.extend(disk(&[(&format!("scenes/{name}.txt"), &full)]));
        player.tap("Pause/More/Saved").wait(6).tap(name);
    }
    assert_eq!(player.type_in("zzzz").scene().name, "B");
}

#[test]
fn the_apps_button_asks_for_the_menu() {
    assert_eq!(Player::in_preset("empty").tap("More/Apps").frame().requests, [Request::Menu]);
}
