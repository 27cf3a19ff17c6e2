//! `wobble replay` of a recording.

use crate::TestDir;
use std::fs::File;
use std::io::BufReader;
use wobble_core::{
    AnchorDef, BodyDef, BodyView, LayoutBox, Pose, REVISION, Spring, Storage, Surface, ViewId,
    Views, WorldDef, vec2,
};

const CARD: &str = r#"viewport 0 320 200
world w
view card 4000000000 "li#card"
body b world=w view=card anchor=layout stiffness=200 damping=12
layout card 0 100.3 50.7 40.25 40
tick 2
input {"type":"click","target":"li#card"}
layout card 0 200.1 50.7 40.25 40
tick 118
end 120
"#;

fn dir_with(statements: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("a.ops", format!("wobble-recording 1 core={REVISION}\n{statements}"));
    dir
}

/// A picture's size, and its pixels as red, green and blue.
fn read_png(dir: &TestDir, name: &str) -> ([u32; 2], Vec<[u8; 3]>) {
    let file = BufReader::new(File::open(dir.path(name)).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    ([info.width, info.height], bytes.as_chunks().0.to_vec())
}

/// A view at a given x.
struct Card(f32);

impl Views for Card {
    fn layout(&self, _: ViewId) -> Option<LayoutBox> {
        Some(LayoutBox::new(Surface::Primary, vec2(self.0, 50.7), vec2(40.25, 40.0)))
    }

    fn set_pose(&mut self, _: ViewId, _: &Pose) {}

    fn release(&mut self, _: ViewId) {}
}

#[test]
fn it_gives_the_hashes_of_the_same_calls_made_directly() {
    let mut physics = Storage::<1>::new();
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let views = [BodyView::new(ViewId(4_000_000_000))];
    let anchor = AnchorDef::layout().spring(Spring::new(200.0, 12.0));
    physics.create_body(world, &BodyDef::new().views(&views).anchor(anchor)).unwrap();
    let mut hashes = format!("wobble-hashes v1 core={REVISION} revision=1 app=recording\n");
    for tick in 0..120 {
        physics.tick(&mut Card(if tick < 2 { 100.3 } else { 200.1 }));
        hashes += &format!("{tick} {:016x} 0000000000000000\n", physics.state_hash());
    }

    let dir = dir_with(CARD);
    assert!(dir.run("replay a.ops --hashes a.hashes").success().starts_with("frames=120 hash="));
    assert_eq!(dir.read("a.hashes"), hashes);
    dir.run("replay a.ops --check a.hashes").success();
    dir.write("b.ops", dir.read("a.ops").replace("200.1", "200.1001"));
    dir.run("replay b.ops --check a.hashes").expect(1, "frame 2 differs");
    dir.run("replay spill.json --check a.hashes").expect(1, "\"recording\"");
}

#[test]
fn a_dump_shows_the_frame_that_was_asked_for_even_inside_a_run_of_ticks() {
    let dir = dir_with(CARD);
    let first = dir.run("replay a.ops --dump --frames 1").success();
    assert!(first.starts_with("body x=120.425 y=70.7 speed=0 mode=1 "), "{first}");
    assert!(first.contains(" name=b\nframes=1 hash="), "{first}");
    dir.run("replay a.ops --frames 500").expect(0, "ends after 120 frames");
}

#[test]
fn a_picture_is_the_viewport_with_the_body_where_it_is() {
    let dir = dir_with(CARD);
    dir.run("replay a.ops --png a.png --gif a.gif").success();
    let (size, pixels) = read_png(&dir, "a.png");
    assert_eq!(size, [320, 200]);
    let at = |x: usize, y: usize| pixels[y * 320 + x];
    assert_eq!(at(120, 60), at(10, 10), "it has left its first home");
    assert!(at(220, 56)[2] > at(10, 10)[2] && at(200, 60)[2] > at(220, 56)[2]);

    let mut gif = gif::Decoder::new(File::open(dir.path("a.gif")).unwrap()).unwrap();
    let delays: Vec<_> =
        std::iter::from_fn(|| Some(gif.read_next_frame().unwrap()?.delay)).collect();
    assert_eq!((delays.len(), delays.iter().sum::<u16>()), (60, 200));

    dir.run("replay a.ops --png a.png --scale 2 --frames 0").success();
    assert_eq!(read_png(&dir, "a.png").0, [640, 400]);
}

#[test]
fn a_gif_lasts_as_long_as_the_run_at_any_tick_rates() {
    let dir = dir_with("viewport 0 9 9\nrate 10\ntick 5\nrate 240\ntick 120\nend 125");
    dir.run("replay a.ops --gif a.gif --fps 20").success();
    let mut gif = gif::Decoder::new(File::open(dir.path("a.gif")).unwrap()).unwrap();
    let delays: Vec<_> =
        std::iter::from_fn(|| Some(gif.read_next_frame().unwrap()?.delay)).collect();
    assert_eq!(delays, [5; 20]);
}

#[test]
fn any_coordinates_can_be_drawn() {
    let body = "world w\nbody b world=w view=1 shape=view\nbody c world=w shape=circle radius=1e9";
    for (viewport, layout) in [
        ("", "-1e9 1e-30 nan inf"),
        ("", "1e8 1e8 5 5"),
        ("viewport 0 3e38 1 -3e38 3e38", "0 0 5 5"),
        ("viewport 0 0 0\nviewport 1 20 20", "-9 -9 -50 -50"),
    ] {
        let dir = dir_with(&format!("{viewport}\n{body}\nlayout 1 0 {layout}\ntick 2\nend 2"));
        dir.run("replay a.ops --png a.png").success();
        assert!(read_png(&dir, "a.png").0.iter().all(|side| (1..=4096).contains(side)));
    }
}

#[test]
fn a_plain_op_script_plays_too_and_a_recording_answers_questions() {
    let dir = dir_with("world w\nbody b world=w x=7\nprint b x\nend 0");
    assert_eq!(dir.run("ops a.ops").success(), "b x=7\n");
    dir.write("plain.ops", "world w\nbody b world=w x=7\ntick 3");
    assert!(dir.run("replay plain.ops --dump --png a.png").success().starts_with("body x=7 "));
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_leaves_no_output() {
    for (statements, message) in [
        ("world w\ntick 3\n", "a.ops:3: the recording is cut off"),
        ("tick 3\nend 30", "a.ops:3: `end` says 30 ticks, but the recording has 3"),
        ("tick 3\nend 3\ntick 1", "a.ops:4: the recording goes on after its `end`"),
        ("tick 1\ndo ghost hop\nend 1", "a.ops:3: no object is named `ghost`"),
        ("layout 1 0 1,5 0 9 9\nend 0", "a.ops:2: `1,5` is not a number"),
        ("layout 1 0 1\nend 0", "a.ops:2: expected `layout VIEW SURFACE"),
        ("world w\ncapacity bodies=1\nend 0", "a.ops:3: `capacity` goes before"),
        ("capacity bodies=65535 zones=65535\nend 0", "a.ops:2: zones times bodies is over"),
        ("bytes !\nend 0", "a.ops:2: `!` is not base64"),
        ("bytes AAAA\nload\nend 0", "a.ops:3: "),
        ("bytes AAAA\nend 0", "a.ops:3: `bytes` has no `load`"),
        ("tick 5000000\ntick 5000000\nend 10000000", "a.ops:3: over a replay's limit"),
    ] {
        let dir = dir_with(statements);
        dir.run("replay a.ops --hashes a.hashes").expect(2, message);
        assert_eq!(dir.files(), ["a.ops", "spill.json"]);
    }
    let dir = dir_with(CARD);
    dir.run("replay a.ops --app nexus").expect(2, "are for tapes");
    dir.run("replay spill.json --hashes a.ops").expect(2, "a.ops is a recording");
    dir.write("new.txt", "wobble-recording 2 core=9\nwhatever");
    dir.run("replay new.txt").expect(2, "new.txt:1: version 2 needs a newer Wobble");
    dir.write("empty.ops", "");
    dir.run("replay empty.ops").expect(2, "empty.ops:1: the file has no statements");
    dir.write("cut.ops", "wobble-recording 1 core=1\ntick 1");
    dir.run("ops cut.ops").expect(2, "cut.ops:2: the recording is cut off");
}

#[test]
fn a_hash_file_in_place_of_a_recording_is_told_where_to_go() {
    let dir = dir_with(CARD);
    dir.run("replay a.ops --hashes a.hashes").success();
    dir.write("b.ops", format!("\u{feff}{}", dir.read("a.hashes")));
    for name in ["a.hashes", "b.ops"] {
        let message = "is a hash file; replay its tape or its recording, and give this to --check";
        dir.run(&format!("replay {name}")).expect(2, &format!("{name} {message}"));
    }
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let dir = dir_with(CARD);
    let clean = dir.run("replay a.ops").success();
    for ending in ["\r\n", "\r", " \n\n"] {
        dir.write("b.txt", format!("\u{feff}# A bug\n{}", dir.read("a.ops")).replace('\n', ending));
        assert_eq!(dir.run("replay b.txt").success(), clean);
    }
}

#[test]
fn each_engine_has_its_own_objects_and_ticks() {
    let fall = |x| format!("world w\nbody b world=w x={x} mass=1\ntick 1\n");
    let dir = dir_with(&format!("{}engine other\n{}engine main\ntick 1\nend 3", fall(1), fall(2)));
    let dump = dir.run("replay a.ops --dump --hashes both").success();
    assert!(dump.starts_with("body x=1 y=0.6") && dump.contains("\nbody x=2 y=0.2"), "{dump}");
    let alone = dir_with(&format!("{}end 1", fall(2))).run("replay a.ops --hashes -").success();
    assert!(dir.read("both").contains(&alone.lines().nth(1).unwrap().replacen('0', "1", 1)));
}
