//! A row of buttons on springs, and a box of widgets that can be thrown about.

use egui::{Color32, Frame, RichText, Sense, Ui};
use wobble_egui::wobble_core::{BodyCommand, Result, Solver, WorldDef, vec2};
use wobble_egui::{Body, Stage};

const TAGS: [(&str, Color32); 5] = [
    ("springs", Color32::from_rgb(0xff, 0x8f, 0xb8)),
    ("jelly", Color32::from_rgb(0xff, 0xd1, 0x66)),
    ("replay", Color32::from_rgb(0x7f, 0xdb, 0xf0)),
    ("no_std", Color32::from_rgb(0xb9, 0xa8, 0xff)),
    ("physics", Color32::from_rgb(0xff, 0xa5, 0x6b)),
];

pub struct ToyBox {
    pub stage: Stage,
    pub volume: f32,
    buttons: [&'static str; 3],
}

impl ToyBox {
    pub fn new() -> Result<Self> {
        Ok(Self {
            // The solid solver lets a pile fall asleep.
            stage: Stage::new(&WorldDef::new().solver(Solver::Solid))?,
            volume: 0.2,
            buttons: ["Hop", "Shuffle", "Toss"],
        })
    }

    pub fn ui(&mut self, ui: &mut Ui) -> Result<()> {
        ui.spacing_mut().button_padding = egui::vec2(14.0, 8.0);
        self.stage.show(ui, |ui, stage| {
            ui.heading("Drag anything");
            ui.add_space(24.0);
            let mut clicked = None;
            ui.horizontal(|ui| {
                for name in self.buttons {
                    let text = RichText::new(name).size(16.0);
                    let button =
                        stage.body(ui, Body::anchored(name).draggable(), |ui| ui.button(text));
                    if button.inner.clicked() {
                        clicked = Some((name, button.body));
                    }
                }
            });
            ui.add_space(8.0);

            let floor = ui.available_rect_before_wrap();
            ui.painter().rect_filled(floor, 6.0, ui.visuals().extreme_bg_color);
            stage.walls("box", floor)?;
            let mut toys = Vec::new();
            for (place, (name, color)) in (0_u8..).zip(TAGS) {
                ui.horizontal(|ui| {
                    ui.add_space(30.0 + 47.0 * f32::from(place));
                    toys.push(
                        stage
                            .body(ui, Body::loose(name).draggable(), |ui| tag(ui, name, color))
                            .body,
                    );
                });
            }
            let slider = stage.body(ui, Body::loose("volume").draggable(), |ui| {
                let frame = Frame::group(ui.style()).fill(ui.visuals().panel_fill);
                frame.show(ui, |ui| ui.add(egui::Slider::new(&mut self.volume, 0.0..=1.0)))
            });
            toys.push(slider.body);
            ui.allocate_rect(ui.available_rect_before_wrap(), Sense::hover());

            match clicked {
                Some(("Hop", body)) => {
                    stage
                        .physics
                        .apply(body?, BodyCommand::Hop { up: 260.0, stretch: 2.5, spin: 0.0 })?;
                }
                // Only the layout changes. The springs do the rest.
                Some(("Shuffle", _)) => self.buttons.rotate_left(1),
                Some(_) => {
                    for (toy, side) in toys.into_iter().zip([1.0, -1.0].into_iter().cycle()) {
                        let toss = BodyCommand::Impulse {
                            velocity: vec2(120.0 * side, -620.0),
                            spin: 200.0 * side,
                        };
                        stage.physics.apply(toy?, toss)?;
                    }
                }
                None => {}
            }
            Ok(())
        })
    }
}

fn tag(ui: &mut Ui, name: &str, color: Color32) {
    let frame = Frame::new().fill(color).corner_radius(6).inner_margin(egui::vec2(12.0, 7.0));
    frame.show(ui, |ui| ui.label(RichText::new(name).size(16.0).color(Color32::BLACK)));
}
