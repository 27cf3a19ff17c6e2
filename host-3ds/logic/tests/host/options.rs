use crate::rig::{Rig, Row};

const SAMPLE: &str = include_str!("../samples/options-1.txt");

fn started_with(options: &str) -> Rig {
    let mut rig = Rig::new();
    rig.put("options.txt", options);
    rig.restart();
    rig
}

#[test]
fn each_switch_is_remembered_without_leaving_by_start() {
    let mut rig = Rig::new();
    for (row, expected) in
        [(Row::Sound, [false, true]), (Row::Tilt, [false, false]), (Row::Sound, [true, false])]
    {
        rig.choose(row);
        rig.restart();
        assert_eq!([rig.has_sound(), rig.has_tilt()], expected);
    }
}

#[test]
fn a_file_of_version_1_opens_however_an_editor_saved_it() {
    let with_mark = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    for text in [SAMPLE, &with_mark, &SAMPLE.replace('\n', "\r"), &SAMPLE.to_uppercase()] {
        let mut rig = started_with(text);
        assert!(rig.notice().starts_with("SELECT"), "{}", rig.notice());
        assert_eq!([rig.has_sound(), rig.has_tilt()], [false; 2]);
    }
}

#[test]
fn a_bad_file_is_explained_gives_the_defaults_and_is_backed_up_before_it_is_replaced() {
    for (text, cause) in [
        (SAMPLE.replace('1', "2"), "line 1: version 2 needs a newer Wobble"),
        (SAMPLE.replace("tilt off", "tilt no"), "line 3: it should end with on or off"),
        (
            SAMPLE.replace("sound", "music"),
            "line 2: it should start with sound, tilt or frame-times",
        ),
        (String::new(), "line 1: it is empty"),
    ] {
        let mut rig = started_with(&text);
        assert_eq!(rig.notice(), format!("Can't read options.txt: {cause}"));
        assert!(rig.has_sound());
        rig.choose(Row::Sound);
        assert_eq!(rig.read("options.txt.bak"), text);
    }
}
