use crate::rig::{Rig, Row, key, keys, stylus};
use std::time::Duration;
use wobble_3ds_logic::{Mesh, Reading, RenderTimes, Textures, crash_advice, crash_report};
use wobble_contracts::{Surface, frame::Frame};

/// A stack on the console has no guard page, so an overflow there would go unseen.
const SMALL_STACK: usize = 64 << 10;
/// About what an Old 3DS has been measured to draw at 60 Hz, both eyes counted.
const SMOOTH_QUADS: usize = 750;

/// Taps the middle of the bottom screen, where the launcher's first app and the pocket are.
fn drumming(frame: u32) -> Reading {
    if frame % 12 < 3 { stylus(160, 180) } else { keys(key::A * (frame / 60 % 2)) }
}

#[test]
fn every_app_runs_600_frames_on_a_small_stack_and_its_busiest_frame_fits() {
    for entry in wobble_launcher::APPS {
        let play = move || {
            let mut rig = Rig::running(wobble_launcher::start);
            rig.put("a.tape.json", &format!(r#"{{"v":1,"app":"{}","masks":[]}}"#, entry.name));
            rig.choose(Row::Replay);
            let mut mesh = Mesh::default();
            let mut textures = Textures::default();
            let mut busiest = 0;
            for frame in 0..600 {
                rig.hold(drumming(frame), 1);
                mesh.build(rig.host.scene(), &Frame::default());
                assert!(textures.load(&mesh.images, |_| Ok(())).is_empty());

                let [top, bottom] = rig.host.scene().screens.each_ref().map(|it| it.draws.len());
                assert_eq!(mesh.quads.len(), top + bottom);
                busiest = busiest.max(2 * top + bottom);
            }
            assert!(busiest <= SMOOTH_QUADS, "{busiest} quads");
        };
        let thread = std::thread::Builder::new().name(entry.name.into()).stack_size(SMALL_STACK);
        thread.spawn(play).unwrap().join().unwrap();
    }
}

#[test]
fn frame_times_show_when_asked_for_and_change_once_a_second() {
    let mut rig = Rig::new();
    rig.idle(600);
    assert!(rig.host.overlay().screens.iter().all(|screen| screen.draws.is_empty()));
    rig.choose(Row::FrameTimes);
    rig.press(key::B);

    let mut tables = vec![];
    for _ in 0..60 {
        rig.host.time(RenderTimes { gpu: Duration::from_millis(7), ..RenderTimes::default() });
        rig.idle(1);
        tables.push(rig.host.overlay().clone());
    }
    assert!(tables[0] == tables[58] && tables[58] != tables[59]);
}

#[test]
fn long_names_and_notices_stay_on_the_screens() {
    let mut rig = Rig::new();
    let app = "W".repeat(9000);
    rig.put(
        &format!("{}.tape.json", "é W".repeat(50)),
        &format!(r#"{{"v":1,"app":"{app}","masks":[]}}"#),
    );
    rig.choose(Row::Replay);
    let mut mesh = Mesh::default();
    mesh.build(&Frame::default(), rig.host.overlay());
    for (pass, surface) in mesh.passes.iter().zip(Surface::ALL) {
        let [width, height] = surface.screen_size().map(f32::from);
        let quads = pass.batches.iter().flat_map(|batch| &mesh.quads[batch.quads.clone()]);
        let corners: Vec<_> = quads.flatten().map(|corner| corner.position).collect();
        assert!(corners.len() > 400);
        assert!(
            corners.iter().all(|&[x, y]| (0.0..=width).contains(&x) && (0.0..=height).contains(&y))
        );
    }
}

#[test]
fn a_crash_is_told_in_lines_that_fit_the_text_console() {
    let cause = "panicked at apps/nexus/src/toys.rs:120:9:\nthe index is 14, but there are only 14 toys in the pocket";
    let report = crash_report(cause, Some("Saved nexus-001.tape.json"));
    let lines: Vec<_> = report.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let expected = [
        "panicked at apps/nexus/src/toys.rs:120:9:",
        "the index is 14, but there are only 14 toys in",
        "the pocket",
        "Saved nexus-001.tape.json",
    ];
    assert_eq!(lines[1..], expected);

    let flood = "é\x1b[2J".repeat(1000);
    for (page, columns) in [(crash_report(&flood, Some(&flood)), 50), (crash_advice(), 40)] {
        assert!(page.lines().count() < 30 && page.lines().all(|line| line.len() < columns));
        assert!(page.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')));
    }
}
