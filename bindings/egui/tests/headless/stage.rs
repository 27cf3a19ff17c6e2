//! What a stage does with one widget.

use crate::{Screen, wants_another_frame};
use egui::epaint::Primitive;
use egui::{Color32, FullOutput, Rect, ScrollArea, Sense, Ui, pos2, vec2};
use wobble_egui::wobble_core::{self as core, BodyCommand, BodyDef, Capacity, Error, WorldDef};
use wobble_egui::{Body, BodyResponse, Stage};

const RED: Color32 = Color32::from_rgb(255, 0, 0);

fn stage() -> Stage {
    Stage::new(&WorldDef::new()).unwrap()
}

/// Shows a red widget of 80 by 20 points, `indent` down the stage. It tells whether it was clicked.
fn show(ui: &mut Ui, stage: &mut Stage, body: Body<'_>, indent: f32) -> BodyResponse<bool> {
    stage.show(ui, |ui, stage| {
        ui.add_space(indent);
        stage.body(ui, body, |ui| {
            let (rect, response) = ui.allocate_exact_size(vec2(80.0, 20.0), Sense::click());
            ui.painter().rect_filled(rect, 0.0, RED);
            response.clicked()
        })
    })
}

/// The box around all that is red on the screen.
fn red_area(screen: &Screen, output: FullOutput) -> Rect {
    let primitives = screen.ctx.tessellate(output.shapes, 1.0).into_iter();
    let areas = primitives.map(|clipped| {
        let Primitive::Mesh(mesh) = clipped.primitive else { return Rect::NOTHING };
        let red = mesh.vertices.iter().filter(|vertex| vertex.color == RED);
        Rect::from_points(&red.map(|it| it.pos).collect::<Vec<_>>()).intersect(clipped.clip_rect)
    });
    areas.filter(Rect::is_positive).fold(Rect::NOTHING, Rect::union)
}

#[track_caller]
fn assert_near(area: Rect, [x, y, width, height]: [f32; 4]) {
    let is_near =
        area.min.distance(pos2(x, y)) < 1.5 && (area.size() - vec2(width, height)).length() < 2.0;
    assert!(is_near, "{area:?}");
}

#[test]
fn a_widget_is_drawn_turned_and_is_clicked_where_its_body_is() {
    let (mut screen, mut stage) = (Screen::new(60.0), stage());
    let body = Body::new("red", BodyDef::new().position(core::vec2(292.0, 192.0)).angle(90.0));
    let output = screen.run(3, |ui| _ = show(ui, &mut stage, body, 0.0));
    assert_near(red_area(&screen, output), [290.0, 160.0, 20.0, 80.0]);
    // Where it is laid out, its centre, its end, and where its end would be if it were upright.
    let points = [pos2(48.0, 18.0), pos2(300.0, 200.0), pos2(300.0, 235.0), pos2(335.0, 200.0)];
    for (at, expected) in points.into_iter().zip([false, true, true, false]) {
        let mut was_clicked = false;
        screen.click(at, |ui| was_clicked |= show(ui, &mut stage, body, 0.0).inner);
        assert_eq!(was_clicked, expected, "{at}");
        let output = screen.run(1, |ui| _ = show(ui, &mut stage, body, 0.0));
        assert_near(red_area(&screen, output), [290.0, 160.0, 20.0, 80.0]);
    }
}

#[test]
fn a_new_layout_is_reached_with_no_jump_and_then_no_more_frames_are_wanted() {
    let (mut screen, mut stage) = (Screen::new(60.0), stage());
    let mut run = |frames, indent| {
        let output =
            screen.run(frames, |ui| _ = show(ui, &mut stage, Body::anchored("red"), indent));
        (wants_another_frame(&output), red_area(&screen, output))
    };
    assert_near(run(1, 0.0).1, [8.0, 8.0, 80.0, 20.0]);
    assert!(!run(60, 0.0).0);
    let (is_moving, area) = run(1, 300.0);
    assert!(is_moving);
    assert_near(area, [8.0, 8.0, 80.0, 20.0]);
    let (is_moving, area) = run(150, 300.0);
    assert!(!is_moving);
    assert_near(area, [8.0, 308.0, 80.0, 20.0]);
}

#[test]
fn a_fall_takes_as_long_at_any_frame_rate() {
    for rate in [30, 60, 144] {
        let (mut screen, mut stage) = (Screen::new(rate.into()), stage());
        let output =
            screen.run(1 + rate / 2, |ui| _ = show(ui, &mut stage, Body::loose("red"), 0.0));
        let fallen = red_area(&screen, output).top() - 8.0;
        // Drawing runs up to a tick behind, to have two poses to go between.
        let seconds = (2.0 * fallen / 980.0).sqrt();
        assert!((0.5 - 1.0 / 60.0..0.5).contains(&seconds), "{fallen} at {rate} frames a second");
    }
}

#[test]
fn scrolling_carries_a_body_along_and_clips_it() {
    let (mut screen, mut stage) = (Screen::new(60.0), stage());
    let mut run = |frames, offset| {
        let output = screen.run(frames, |ui| {
            ScrollArea::vertical().max_height(100.0).vertical_scroll_offset(offset).show(
                ui,
                |ui| {
                    show(ui, &mut stage, Body::anchored("red"), 200.0);
                    ui.add_space(500.0);
                },
            );
        });
        red_area(&screen, output)
    };
    assert!(!run(60, 0.0).is_positive());
    assert_near(run(1, 150.0), [8.0, 58.0, 80.0, 20.0]);
    assert_near(run(10, 150.0), [8.0, 58.0, 80.0, 20.0]);
}

#[test]
fn a_body_lasts_as_long_as_its_widget_and_a_full_stage_still_shows_widgets() {
    let mut screen = Screen::new(60.0);
    let mut stage = Stage::with_capacity(&WorldDef::new(), Capacity::new().bodies(1)).unwrap();
    screen.run(2, |ui| _ = show(ui, &mut stage, Body::anchored("first"), 0.0));
    let first = stage.find("first").unwrap();
    let output = screen.run(1, |ui| {
        let shown = show(ui, &mut stage, Body::anchored("second"), 0.0);
        assert!(matches!(shown.body, Err(Error::Full(_))));
    });
    assert_near(red_area(&screen, output), [8.0, 8.0, 80.0, 20.0]);
    assert!(stage.physics.apply(first, BodyCommand::Wake).is_err());
    screen.run(1, |ui| assert!(show(ui, &mut stage, Body::anchored("second"), 0.0).body.is_ok()));
}

#[test]
fn a_hidden_widget_takes_no_clicks_until_it_is_shown() {
    let (mut screen, mut stage) = (Screen::new(60.0), stage());
    let body = Body::anchored("red");
    screen.run(3, |ui| _ = show(ui, &mut stage, body, 0.0));
    let commands = [BodyCommand::Hide, BodyCommand::Show].map(|it| it(core::Transition::new()));
    let clicks = commands.map(|command| {
        stage.physics.apply(stage.find("red").unwrap(), command).unwrap();
        screen.run(120, |ui| _ = show(ui, &mut stage, body, 0.0));
        let mut was_clicked = false;
        screen.click(pos2(48.0, 18.0), |ui| was_clicked |= show(ui, &mut stage, body, 0.0).inner);
        was_clicked
    });
    assert_eq!(clicks, [false, true]);
}

#[test]
fn a_body_that_stops_being_draggable_in_a_drag_is_let_go() {
    let (mut screen, mut stage) = (Screen::new(60.0), stage());
    let body = Body::anchored("red");
    screen.run(3, |ui| _ = show(ui, &mut stage, body.draggable(), 0.0));
    let mut furthest: f32 = 0.0;
    screen.drag(pos2(48.0, 18.0), pos2(348.0, 18.0), 30, |ui| {
        let body = if furthest < 150.0 { body.draggable() } else { body };
        let id = show(ui, &mut stage, body, 0.0).body.unwrap();
        furthest = furthest.max(stage.physics.body(id).unwrap().position().x);
    });
    assert!(furthest >= 150.0);
    let output = screen.run(240, |ui| _ = show(ui, &mut stage, body, 0.0));
    assert_near(red_area(&screen, output), [8.0, 8.0, 80.0, 20.0]);
}
