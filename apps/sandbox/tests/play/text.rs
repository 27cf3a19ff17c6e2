//! Scene and settings files, as they are written, edited and damaged.

use crate::player::{Player, disk};
use wobble_core::vec2;
use wobble_kit::Random;
use wobble_sandbox::scene::{Consistency, JointKind, Weight};
use wobble_sandbox::{Choice, Outline, Preferences, Preset, Scene, ShapeGeometry};

const V1: &str = include_str!("../samples/v1.txt");
const V2: &str = include_str!("../samples/v2.txt");
const V3: &str = include_str!("../samples/v3.txt");
const SETTINGS_V1: &str = include_str!("../samples/settings-v1.txt");

#[test]
fn version_1_is_read_and_written_back_to_the_byte() {
    let scene: Scene = V1.parse().unwrap();
    assert_eq!(
        (scene.name.as_str(), scene.terrain[0].points()[1]),
        ("Go-kart", vec2(600.0, 450.5))
    );
    assert_eq!(
        (scene.shapes[1].material.weight, scene.shapes[2].start.spin),
        (Weight::Heavy, 90.0)
    );
    assert_eq!(
        (scene.joints[2].kind, scene.joints[2].to, scene.joints[0].motor.speed),
        (JointKind::Spring, None, 720.0)
    );
    assert_eq!(scene.shapes[2].material.consistency, Consistency::Wobbly);
    assert_eq!(scene.to_string(), V1);
    assert_eq!(SETTINGS_V1.parse::<Preferences>().unwrap().to_string(), SETTINGS_V1);
}

#[test]
fn version_2_is_read_and_written_back_and_only_used_where_it_is_needed() {
    let scene: Scene = V2.parse().unwrap();
    let Outline::Bar(bar) = &scene.shapes[0].geometry.outline else { panic!("no bar") };
    assert_eq!((bar.radius, bar.points.len()), (3.5, 4));
    assert_eq!(scene.shapes[1].respawn, Some(vec2(480.0, 300.0)));
    assert_eq!(scene.shapes[2].geometry.size, vec2(34.0, 38.0));
    assert_eq!(scene.to_string(), V2);
    for shape in &scene.shapes {
        let alone = Scene { shapes: vec![shape.clone()], joints: Vec::new(), ..scene.clone() };
        assert!(alone.to_string().starts_with("wobble-scene 2\n"), "{alone}");
    }
    let none = Scene { shapes: Vec::new(), joints: Vec::new(), ..scene };
    assert!(none.to_string().starts_with("wobble-scene 1\n"));
}

#[test]
fn version_3_is_read_and_written_back() {
    let scene: Scene = V3.parse().unwrap();
    let consistencies = [3, 4, 5].map(|index| scene.shapes[index].material.consistency);
    assert_eq!(consistencies, [Consistency::JELLY, Consistency::Soft(0.2), Consistency::Wobbly]);
    assert_eq!(scene.terrain[1].belt_speed(), Some(-60.0));
    assert_eq!(scene.joints[1].rail(None), [vec2(510.0, 470.0), vec2(510.0, 370.0)]);
    assert_eq!(scene.water.drops[9].velocity, vec2(-20.0, 55.5));
    assert_eq!(scene.water.drop_count(), 10 + 48 + 9);
    assert_eq!(scene.to_string(), V3);
}

#[test]
fn what_version_3_leaves_out_has_a_default() {
    let brief = [" to-at=0,26 travel=0,-10", " to-at=510,470", " rate=25 speed=200"];
    let brief = brief.iter().fold(V3.to_owned(), |text, field| text.replace(field, ""));
    assert_eq!(brief.replace(" size=28\n", "\n").parse::<Scene>(), V3.parse());
}

#[test]
fn each_new_line_alone_needs_version_3() {
    let lines = [
        "ball at=9,9 size=9,9 soft",
        "ball id=1 at=9,9 size=9,9\nslider from=1 travel=9,0",
        "ball id=1 at=9,9 size=9,9\nsuspension from=1",
        "conveyor 0,0 9,9 speed=0",
        "water at=9,9 size=9,9",
        "drops 9,9",
        "tap at=9,9",
        "drain at=9,9",
    ];
    for line in lines {
        let scene: Scene = format!("wobble-scene 3\n{line}\nend").parse().unwrap();
        assert!(scene.to_string().starts_with("wobble-scene 3\n"), "{line}");
        assert_eq!(scene.to_string().parse(), Ok(scene));
    }
}

#[test]
fn wrong_water_jelly_and_machines_are_refused_with_their_line_and_cause() {
    let wrongs = [
        ("330,400 430,400", "330,400", "line 6: conveyor needs two points"),
        ("soft=0.2", "soft=2", "line 11: soft is \"2\", but should be a number from 0.02"),
        ("soft=0.2", "soft jelly", "line 11: a shape is soft or jelly, but not both"),
        ("shape=5", "shape=6", "line 12: only a soft shape"),
        (" travel=0,-100", "", "line 15: travel= is missing"),
        ("travel=0,-100", "travel=0,0", "line 15: its travel is under 1 px"),
        ("rate=25", "rate=900", "line 16: rate is \"900\""),
        ("size=96,32", "size=960,320", "line 18: a scene holds 600 drops of water"),
        (" 590,430", "", "line 19: water needs 3 to 8 points"),
        (" 590,430", " 590,405 590,430", "line 19: water needs 3 to 8 points"),
        ("-20,55.5", "-20", "line 21: \"648,380,-20\" has no place here"),
        ("drain", &format!("{}drain", "tap at=0,0\n".repeat(8)), "line 24: a scene holds 8 taps"),
        (
            "drain",
            &format!("{}drain", "ball at=0,0 size=9,9 soft\n".repeat(11)),
            "line 27: a scene holds 12 jellies",
        ),
    ];
    for (right, wrong, reason) in wrongs {
        let error = V3.replacen(right, wrong, 1).parse::<Scene>().unwrap_err().to_string();
        assert!(error.starts_with(reason), "{error}");
    }
}

#[test]
fn the_manuals_scenes_open() {
    let manual = include_str!("../../../../docs/file-formats.md");
    let blocks = manual.split("```").filter_map(|block| block.strip_prefix("text\n"));
    let scenes: Vec<_> = blocks.filter(|block| block.starts_with("wobble-scene")).collect();
    assert!(scenes.len() >= 2);
    scenes.iter().for_each(|scene| _ = scene.parse::<Scene>().unwrap());
}

#[test]
fn a_wrong_bar_is_refused_with_its_line_and_cause() {
    let too_many: String = (0..34).map(|x| format!(" {x},{}", x % 2)).collect();
    let wrongs = [
        (" 0,0", "it needs 2 to 33 points"),
        (&too_many, "it needs 2 to 33 points"),
        (" 5,5 5,5", "its points are all in one place"),
        (" 0,0 700,0", "it is over 600 across"),
        (" thickness=1 0,0 9,9", "thickness is \"1\", but should be a number from 3 to 24"),
    ];
    for (fields, reason) in wrongs {
        let error =
            format!("wobble-scene 2\nbar at=9,9{fields}\nend").parse::<Scene>().unwrap_err();
        assert!(error.line == 2 && error.cause.starts_with(reason), "{error}");
    }
}

#[test]
fn every_preset_reads_back_as_itself() {
    for preset in Preset::ALL {
        let text = preset.scene().to_string();
        assert_eq!(text.parse::<Scene>().unwrap().to_string(), text);
    }
}

#[test]
fn a_file_as_people_type_and_save_it_is_the_same_scene() {
    let pin = "pin from=2 to=1 motor=720 driven\n";
    let variants = [
        format!("\u{feff}{}", V1.replace('\n', "\r\n")),
        V1.replace('\n', "  \n\n\t# a note\n"),
        V1.replace('=', " = ").replace(',', ", ").replace(" color", "\tcolor"),
        V1.replace('\n', "\r"),
        V1.to_uppercase().replace("GO-KART", "Go-kart"),
        V1.replace(pin, "").replace("ground", &format!("{pin}ground")).trim_end().into(),
        V1.replace("=900", "=+9e2").replace("fixed", "fixed # for now"),
    ];
    for variant in variants {
        assert_eq!(
            variant.parse::<Scene>().map(|scene| scene.to_string()),
            Ok(V1.into()),
            "{variant}"
        );
    }
}

#[test]
fn settings_as_people_type_and_save_them_are_the_same_settings() {
    let variants = [
        format!("\u{feff}{}", SETTINGS_V1.replace('\n', " # a note\r\n\r\n")),
        SETTINGS_V1.replace(' ', "\t "),
        SETTINGS_V1.to_uppercase(),
        SETTINGS_V1.to_lowercase(),
    ];
    for variant in variants {
        assert_eq!(variant.parse::<Preferences>(), SETTINGS_V1.parse(), "{variant}");
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_line_and_cause() {
    let wrongs = [
        ("wobble-scene 1", "dear diary", "line 1: it should start with \"wobble-scene 3\""),
        (
            "friction=0.7",
            "friction=0,7",
            "line 3: friction is \"0,7\", but should be a number from 0 to 1.5, with a dot",
        ),
        ("gravity=900", "gravity=NaN", "line 3: gravity is \"nan\""),
        ("at=400,450", "at=1e39,450", "line 6: at is \"1e39,450\""),
        ("at=400,450", "", "line 6: at= is missing"),
        ("color=pink", "colour=pink", "line 6: \"colour=pink\" has no place here"),
        ("color=pink", "color=red", "line 6: color is \"red\", but should be one of pink, yellow"),
        ("size=32,32", "size=32,20", "line 7: a ball is as high as it is wide"),
        ("id=2", "id=1", "line 7: another shape has id=1"),
        ("0,-20 15,10", "15,-20 15,10 -15,-20", "line 8: its outline crosses itself"),
        ("l-block", "moon", "line 9: there is no such thing as \"moon\""),
        ("pin from=2", "pin from=9", "line 10: no shape has id=9"),
        ("pin from=2", "pin from=1", "line 10: a joint cannot hold a shape to itself"),
        ("end", "end\nball", "line 14: it comes after \"end\""),
        (
            "box",
            &format!("{}box", "ball at=0,0 size=9,9\n".repeat(250)),
            "line 256: a scene holds 250 shapes",
        ),
    ];
    for (right, wrong, reason) in wrongs {
        let error = V1.replacen(right, wrong, 1).parse::<Scene>().unwrap_err().to_string();
        assert!(error.starts_with(reason), "{error}");
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    assert!((0..V1.len() - 1).all(|length| V1[..length].parse::<Scene>().is_err()));
}

#[test]
fn any_numbers_that_a_file_is_allowed_make_a_scene_that_runs() {
    let mut random = Random::new(5);
    let mut played = 0;
    for sample in [V1, V2, V3].repeat(80) {
        let runs = sample.split(|next: char| !next.is_ascii_digit());
        let numbers: Vec<_> = runs.filter(|run| run.len() > 1).collect();
        let extreme = ["0", "6", "600", "19999", "1e-40", "0.004"][random.index(6)];
        let text = sample.replace(numbers[random.index(numbers.len())], extreme);
        if let Ok(scene) = text.parse::<Scene>() {
            let mut player = Player::with_disk(disk(&[("drawing.txt", &text)]));
            assert_eq!(*player.wait(10).scene(), scene);
            played += 1;
        }
    }
    assert!(played > 100);
}

#[test]
fn the_convex_parts_of_any_outline_cover_just_its_area() {
    let area = |corners: &[wobble_core::Vec2]| {
        (0..corners.len())
            .map(|at| corners[at].cross(corners[(at + 1) % corners.len()]))
            .sum::<f32>()
            / 2.0
    };
    let mut random = Random::new(3);
    for _ in 0..500 {
        let count = 5 + random.index(28);
        let star = (0..count).map(|corner| {
            let (sin, cos) = (corner as f32 * std::f32::consts::TAU / count as f32).sin_cos();
            vec2(cos, sin) * random.between([8.0, 80.0])
        });
        let Outline::Polygon(polygon) = ShapeGeometry::freehand(star).unwrap().outline else {
            panic!("no polygon")
        };
        let parts: Vec<Vec<_>> = polygon
            .parts
            .iter()
            .map(|part| part.indexes().iter().map(|&at| polygon.corners[usize::from(at)]).collect())
            .collect();
        assert!(
            parts.iter().all(|part| wobble_core::Part::polygon(part, 0.0).is_ok()),
            "{parts:?}"
        );
        assert!(
            (parts.iter().map(|part| area(part)).sum::<f32>() - area(&polygon.corners)).abs() < 1.0
        );
    }
}
