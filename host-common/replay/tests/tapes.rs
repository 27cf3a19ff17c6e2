//! The tape format, against PocketJS's description of it.

use wobble_contracts::host::{Message, Path};
use wobble_contracts::input::{Buttons, Input, Stick, Tilt, Touch};
use wobble_contracts::tape::{RecordError, Tape, Warning};
use wobble_contracts::{Settings, Surface};

const V1: &str = include_str!("samples/v1.tape.json");
const V2: &str = include_str!("samples/v2.tape.json");
const V3: &str = include_str!("samples/v3.tape.json");
const V4: &str = include_str!("samples/v4.tape.json");
const V5: &str = include_str!("samples/v5.tape.json");
const WOBBLE_V1: &str = include_str!("samples/wobble-v1.tape.json");
const WOBBLE_V2: &str = include_str!("samples/wobble-v2.tape.json");

fn read(file: &str) -> (Tape, Vec<Warning>) {
    Tape::parse(file.as_bytes()).unwrap()
}

fn inputs(file: &str) -> Vec<Input> {
    read(file).0.inputs().collect()
}

fn touches(file: &str) -> Vec<Vec<Touch>> {
    inputs(file).into_iter().map(|input| input.touches).collect()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    Tape::parse(file.as_ref()).unwrap_err().to_string()
}

#[test]
fn version_1_has_buttons_and_two_sticks() {
    let inputs = inputs(V1);
    let up_right = Input::default().stick(Stick { x: 255, y: 0 });
    assert_eq!(inputs.len(), 6);
    assert_eq!(inputs[0], Input::default().right_stick(Stick { x: 0, y: 255 }));
    assert_eq!(inputs[2], up_right.clone().buttons(Buttons::A));
    assert_eq!(inputs[5], up_right.buttons(Buttons::DOWN));
    assert_eq!(read(V1).0.app(), Some("nexus"));
}

#[test]
fn version_2_has_normal_wide_and_cancelled_contacts_even_as_negative_words() {
    let wide = Touch::new(3, Surface::Primary, 600, 700);
    let expected =
        [vec![Touch::new(0, Surface::Primary, 160, 180), wide], vec![wide.cancel()], vec![]];
    assert_eq!(touches(V2), expected);
    assert_eq!(touches(&V2.replace("2151346776", "-2143620520")), expected);
}

#[test]
fn version_3_says_which_screen_was_touched() {
    assert_eq!(touches(V3)[1], [Touch::stylus(160, 180), Touch::new(1, Surface::Primary, 10, 20)]);
}

#[test]
fn versions_4_and_5_play_without_their_own_tracks_and_say_so() {
    assert_eq!(read(V4).1, [Warning::SkippedTrack("axes")]);
    assert_eq!(read(V5).1, [Warning::LostBeginning(90), Warning::SkippedTrack("motion")]);
    assert_eq!(inputs(V5), vec![Input::default(); 2]);
}

#[test]
fn the_wobble_field_has_settings_and_tilt() {
    let tape = read(WOBBLE_V1).0;
    assert_eq!(tape.settings().get("title"), Some("SAY \"HI\""));
    assert_eq!(tape.input(2).unwrap().tilt, Tilt { x: -700, y: 35 });
    assert_eq!(tape.input(3), None);
}

#[test]
fn its_second_version_has_the_hosts_messages() {
    let inputs = inputs(WOBBLE_V2);
    let path = |text| Path::new(text).unwrap();
    let loaded = Message::Loaded(path("a/b.txt"), "one\n\"two\"".into());
    assert_eq!(inputs[0].messages, [loaded, Message::Missing(path("c"))]);
    assert_eq!(inputs[2].messages, [Message::Typed('z'), Message::Closing, Message::Menu]);
    let refusal = refusal(WOBBLE_V2.replace("a/b.txt", "../b"));
    assert!(refusal.contains(r#""../b" cannot be the name of a file"#), "{refusal}");
}

#[test]
fn recording_a_samples_inputs_gives_its_very_bytes_in_the_lowest_version() {
    for file in [V1, V2, V3, WOBBLE_V1, WOBBLE_V2] {
        let (tape, warnings) = read(file);
        let mut again = Tape::new("nexus", tape.settings().clone());
        tape.inputs().for_each(|input| again.push(&input).unwrap());
        assert_eq!(again.to_string(), file);
        assert_eq!(warnings, []);
    }
}

#[test]
fn a_tape_that_an_editor_saved_is_the_same_tape() {
    let edited = "\u{feff}{\r\n\t\"touchSurfaces\": [ [1, [1]] ],\r\n\t\"note\": {\"by\": [\"é\"]},\r\n\
        \t\"masks\": [[0, 1], [16, 0], [0, 2.0]],\r\n\t\"analog\": null,\r\n\
        \t\"touch\": [[1, [92320, 272394]]], \"app\": \"nexus\", \"v\": 3\r\n}\r\n";
    assert_eq!(read(edited), read(V3));
}

#[test]
fn a_short_stick_track_is_padded_and_a_long_one_cut() {
    let inputs =
        inputs(r#"{"v":1,"masks":[[0,2]],"analog":[[0,1]],"rightAnalog":[[0,1e30],[1,1]]}"#);
    let corner = Stick { x: 0, y: 0 };
    let sticks: Vec<_> = inputs.iter().map(|input| [input.stick, input.right_stick]).collect();
    assert_eq!(sticks, [[corner, corner], [Stick::CENTRE, corner]]);
}

#[test]
fn the_later_entry_wins_and_those_outside_the_tape_are_skipped() {
    let file =
        r#"{"v":2,"frames":9,"masks":[[0,2]],"touch":[[1,[1]],[-1,[2]],[0,[3]],[1,[4]],[2,[5]]]}"#;
    assert_eq!(touches(file), [3, 4].map(|x| [Touch::new(0, Surface::Primary, x, 0)]));
    let warnings = read(file).1;
    assert!(matches!(
        warnings[..],
        [Warning::FrameCount { stated: 9, played: 2, .. }, Warning::TouchesOutOfRange(2)]
    ));
}

#[test]
fn a_tape_cut_off_anywhere_is_refused_at_its_end() {
    for file in [V2, WOBBLE_V1] {
        for length in 1..file.trim_end().len() {
            let refusal = refusal(&file[..length]);
            assert!(
                refusal.starts_with(&format!("1:{length}: the file ends too soon")),
                "{refusal}"
            );
        }
    }
}

#[test]
fn a_wrong_tape_is_refused_with_its_place_and_cause() {
    for (file, expected) in [
        ("", "1:1: the file ends too soon"),
        ("7", "expected a tape, which is a JSON object"),
        ("[1]", "expected a tape, which is a JSON object"),
        ("{\"v\":1}", "1:7: missing field `masks`"),
        ("{\"v\":1,\n\"masks\":[[0,1],]}", "2:16: not valid JSON: trailing comma"),
        ("{\"v\":1,\"masks\":[]} {}", "1:20: not valid JSON: trailing characters"),
        (
            "{\"v\":1,\n\"masks\":[[65536,1]]}",
            "2:15: in `masks[0][0]`: invalid value: integer `65536`",
        ),
        (r#"{"v":1,"masks":[[0,-1]]}"#, "expected a whole number from 0 up"),
        (r#"{"v":1,"masks":[[0,1.5]]}"#, "expected a whole number from 0 up"),
        (r#"{"v":1,"masks":[[0,1,2]]}"#, "in `masks[0]`: too many items"),
        (r#"{"v":3,"masks":[],"touchSurfaces":[[0,[2]]]}"#, "from 0 to 1"),
        (r#"{"v":2,"masks":[],"touch":[[0,[1,2,3,4,5,6,7,8,9]]]}"#, "limit of 8 live"),
        (r#"{"masks":{},"v":6}"#, "in `v`: version 6 needs a newer Wobble"),
        (
            r#"{"v":1,"masks":[],"wobble":{"tilt":0,"v":3}}"#,
            "in `wobble.v`: version 3 needs a newer",
        ),
    ] {
        assert!(refusal(file).contains(expected), "{file}: {}", refusal(file));
    }
    assert_eq!(refusal(b"{\n\"app\":\"\xe9\"}"), "2:8: not UTF-8 text; save it as UTF-8");
}

#[test]
fn a_tape_holds_24_hours_and_not_a_frame_more() {
    let (mut day, _) = read(r#"{"v":1,"masks":[[0,5184000]]}"#);
    assert_eq!(day.inputs().len(), 24 * 60 * 60 * 60);
    assert_eq!(day.push(&Input::default()), Err(RecordError::Full));
    for runs in
        ["[0,5184000],[0,1]", "[0,4294967296]", "[0,18446744073709551615],[0,2]", "[0,1e300]"]
    {
        let refusal = refusal(format!(r#"{{"v":1,"masks":[{runs}]}}"#));
        assert!(refusal.ends_with("over a tape's limit of 5184000 frames (24 hours)"), "{refusal}");
    }
}

#[test]
fn an_input_that_would_not_come_back_is_not_recorded() {
    let mut tape = Tape::new("nexus", Settings::new());
    let crowd = (0..9).fold(Input::default(), |input, x| input.touch(Touch::stylus(x, 0)));
    assert_eq!(tape.push(&crowd), Err(RecordError::TooManyTouches));
    let far = Input::default().touch(Touch::stylus(1024, 0));
    assert_eq!(tape.push(&far), Err(RecordError::TouchOutOfRange));
    assert_eq!(tape, Tape::new("nexus", Settings::new()));
}
