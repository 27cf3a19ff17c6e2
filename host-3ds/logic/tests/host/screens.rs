use crate::rig::{Rig, Row, key, keys, stylus};
use std::time::Duration;
use wobble_3ds_logic::{Mesh, Reading, RenderTimes, Textures, crash_advice, crash_report};
use wobble_contracts::Surface;
use wobble_contracts::frame::{Frame, Primitive};
use wobble_raster::{Picture, Renderer};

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
                rig.host.draw();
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

/// What the owner sees of `scene` under `overlay`.
fn picture(scene: &Frame, overlay: &Frame, renderer: &mut Renderer) -> Picture {
    let mut frame = scene.clone();
    for surface in Surface::ALL {
        for mut draw in overlay.screen(surface).draws.clone() {
            if let Primitive::Sprite(sprite) = &mut draw.primitive {
                sprite.image = frame.add_image(overlay.image(sprite.image).unwrap());
            }
            frame.screen_mut(surface).draws.push(draw);
        }
    }
    renderer.face(&frame)
}

#[test]
fn a_notice_leaves_all_of_each_app_in_view_and_the_mark_of_a_tape_only_its_edge() {
    let mut renderer = Renderer::new(1.0);
    for entry in wobble_launcher::APPS {
        let mut rig = Rig::running(wobble_launcher::start);
        rig.put("a.tape.json", &format!(r#"{{"v":1,"app":"{}","masks":[[0,900]]}}"#, entry.name));
        rig.choose(Row::Replay);
        rig.idle(200);
        rig.host.draw();
        let scene = rig.host.scene().clone();
        let mut mesh = Mesh::default();
        mesh.build(&Frame::default(), rig.host.overlay());
        assert!(!mesh.quads.is_empty());
        for quad in &mesh.quads {
            let all =
                |is_at_edge: fn([f32; 2]) -> bool| quad.iter().all(|it| is_at_edge(it.position));
            assert!(all(|[x, y]| x.min(y) <= 2.0) || all(|[x, y]| x >= 398.0 || y >= 238.0));
        }

        // The menu holds the app still, and three lines leave it a little over three quarters.
        rig.press(key::SELECT);
        rig.host.notify("One\nTwo\nThree");
        rig.idle(30);
        rig.host.draw();
        let scale = 185.0 / 240.0;
        let shown = picture(rig.host.scene(), rig.host.overlay(), &mut renderer);
        let whole = picture(&scene, &Frame::default(), &mut renderer);
        let pixel = |picture: &Picture, x: usize, y: usize| {
            picture.pixels()[y * picture.size()[0] + x].to_le_bytes().map(i32::from)
        };
        // Each block of the app's picture has about the same mean colour where it has moved to.
        for [left, top] in (0..60).map(|block| [block % 10 * 39 + 5, block / 10 * 38 + 6]) {
            let mut difference = [0; 4];
            for [x, y] in (0..38 * 38).map(|index| [left + index % 38, top + index / 38]) {
                let moved_x = 200.0 + (x as f32 + 0.5 - 200.0) * scale;
                let moved = pixel(&shown, moved_x as usize, ((y as f32 + 0.5) * scale) as usize);
                for (channel, sum) in difference.iter_mut().enumerate() {
                    *sum += moved[channel] - pixel(&whole, x, y)[channel];
                }
            }
            assert!(difference.iter().all(|sum| sum.abs() < 6 * 38 * 38), "{left}, {top}");
        }
    }
}

#[test]
fn frame_times_show_when_asked_for_and_change_once_a_second() {
    let mut rig = Rig::new();
    rig.idle(600);
    rig.host.draw();
    assert!(rig.host.overlay().screens.iter().all(|screen| screen.draws.is_empty()));
    rig.choose(Row::FrameTimes);
    rig.close_menu();

    let mut tables = vec![];
    for _ in 0..60 {
        rig.host.time(RenderTimes { gpu: Duration::from_millis(7), ..RenderTimes::default() });
        rig.host.draw();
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
    rig.idle(30);
    rig.host.draw();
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
