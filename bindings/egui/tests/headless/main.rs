//! egui with no window: the example by recording, and what a user of a stage would expect.

#[path = "../../examples/toy_box/app.rs"]
mod app;
mod stage;
mod toy_box;

use egui::{Context, Event, FullOutput, PointerButton, Pos2, RawInput, Rect, Ui, ViewportId, vec2};

/// A screen, a clock and a mouse.
struct Screen {
    ctx: Context,
    /// Frames in a second.
    rate: f64,
    frames: u32,
    events: Vec<Event>,
}

impl Screen {
    fn new(rate: f64) -> Self {
        Self { ctx: Context::default(), rate, frames: 0, events: Vec::new() }
    }

    /// Runs some frames, and returns the last one's output.
    fn run(&mut self, frames: u32, mut app: impl FnMut(&mut Ui)) -> FullOutput {
        let outputs = (0..frames).map(|_| {
            self.frames += 1;
            let input = RawInput {
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(480.0, 400.0))),
                time: Some(f64::from(self.frames) / self.rate),
                predicted_dt: 1.0 / self.rate as f32,
                events: std::mem::take(&mut self.events),
                ..RawInput::default()
            };
            let mut output =
                self.ctx.run_ui(input, |ui| _ = egui::CentralPanel::default().show(ui, &mut app));
            output.textures_delta.clear();
            output
        });
        outputs.last().expect("there is a frame")
    }

    fn set_button(&mut self, pos: Pos2, pressed: bool) {
        let button = PointerButton::Primary;
        self.events.push(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Default::default(),
        });
    }

    /// Presses at one point, moves to another over `frames`, and lets go.
    fn drag(&mut self, from: Pos2, to: Pos2, frames: u8, mut app: impl FnMut(&mut Ui)) {
        self.events.push(Event::PointerMoved(from));
        self.run(1, &mut app);
        self.set_button(from, true);
        self.run(1, &mut app);
        for frame in 1..=frames {
            self.events
                .push(Event::PointerMoved(from.lerp(to, f32::from(frame) / f32::from(frames))));
            self.run(1, &mut app);
        }
        self.set_button(to, false);
        self.run(1, &mut app);
    }

    fn click(&mut self, at: Pos2, app: impl FnMut(&mut Ui)) {
        self.drag(at, at, 0, app);
    }
}

fn wants_another_frame(output: &FullOutput) -> bool {
    output.viewport_output[&ViewportId::ROOT].repaint_delay.is_zero()
}
