//! The toy box in a window: `cargo run --features window --example toy_box`.

mod app;

impl eframe::App for app::ToyBox {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        egui::CentralPanel::default().show(ui, |ui| {
            if let Err(error) = app::ToyBox::ui(self, ui) {
                ui.label(error.to_string());
            }
        });
    }
}

fn main() -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_inner_size([480.0, 400.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Toy box", options, Box::new(|_| Ok(Box::new(app::ToyBox::new()?))))
}
