//! Files that the first release saved still mean the same to the apps.
//!
//! Each format's own crate checks that its sample parses and is written back unchanged. That would
//! still pass if a field changed its meaning, so these tests give the samples to the running apps.

use wobble_contracts::host::{Message, Path};
use wobble_contracts::{Settings, input::Input};
use wobble_kit::App;

const LAB: &str = include_str!("../../apps/lab/tests/samples/v1.txt");
const SCENE: &str = include_str!("../../apps/sandbox/tests/samples/v1.txt");
const SETTINGS: &str = include_str!("../../apps/sandbox/tests/samples/settings-v1.txt");

/// Starts an app, and answers its first requests with `files`, each a path and a text.
fn resume(name: &str, files: &[(&str, &str)]) -> Box<dyn App> {
    let mut app = wobble_launcher::start(name, &Settings::new()).unwrap();
    app.step(&Input::default());
    let mut input = Input::default();
    for &(path, text) in files {
        input = input.message(Message::Loaded(Path::new(path).unwrap(), text.into()));
    }
    app.step(&input);
    app
}

#[test]
fn a_lab_file_restores_the_positions_and_speeds_of_its_bodies() {
    let bodies = resume("lab", &[("lab/last.txt", LAB)]).bodies();
    let expected = [([0.0, 0.0], 0.0), ([60.0, 0.0], 83.5), ([-120.0, 10.0], 59.0)];
    assert_eq!(bodies.len(), expected.len());
    for (body, ([x, y], speed)) in bodies.iter().zip(expected) {
        // The scene has run for one frame since it was loaded.
        let errors = [body.position[0] - x, body.position[1] - y, body.speed - speed];
        assert!(errors.iter().all(|error| error.abs() < 0.5), "{body:?}");
    }
}

#[test]
fn sandbox_settings_restore_the_hotkeys() {
    let files = [("sandbox/drawing.txt", SCENE), ("sandbox/settings.txt", SETTINGS)];
    let mut app = resume("sandbox", &files);
    let mut moves_after = |key| {
        let before = app.bodies();
        app.step(&Input::default().message(Message::Typed(key)));
        app.bodies() != before
    };
    assert!(moves_after('.'), "the scene runs");
    assert!(!moves_after('k'), "k pauses");
    assert!(!moves_after('.'), "the default key for one step has been replaced");
    assert!(moves_after('#'), "the sample's key steps");
}
