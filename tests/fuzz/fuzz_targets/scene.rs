//! Any text, as the scene that the Sandbox or the Lab resumes.

#![no_main]

use wobble_contracts::host::{Message, Path};
use wobble_contracts::{Settings, frame::Frame, input::Input};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (app, file) = if text.parse::<wobble_sandbox::Scene>().is_ok() {
        ("sandbox", "sandbox/drawing.txt")
    } else if text.parse::<wobble_lab::Setup>().is_ok() {
        ("lab", "lab/last.txt")
    } else {
        return;
    };
    let mut app = wobble_launcher::start(app, &Settings::new()).unwrap();
    let loaded = Input::default().message(Message::Loaded(Path::new(file).unwrap(), text.into()));
    for input in [Input::default(), loaded].into_iter().chain(vec![Input::default(); 8]) {
        app.step(&input);
    }
    app.draw(&mut Frame::default());
    assert!(app.bodies().iter().flat_map(|body| body.position).all(f32::is_finite));
});
