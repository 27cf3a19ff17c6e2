//! Starting apps by name, as a host does.

use wobble_contracts::Settings;
use wobble_launcher::start;

fn error(name: &str, settings: &Settings) -> String {
    start(name, settings).err().expect("a refusal").to_string()
}

#[test]
fn each_app_starts_by_its_name_and_its_bundle_name() {
    for name in ["nexus", "sandbox", "lab", "puzzles", "launcher"] {
        for given in [name, &format!("{name}-main")] {
            assert_eq!(start(given, &Settings::new()).unwrap().name(), name);
        }
    }
}

#[test]
fn an_unknown_app_is_refused_with_the_known_ones() {
    assert_eq!(
        error("hero-main", &Settings::new()),
        r#"there is no app called "hero-main"; try nexus, sandbox, lab, puzzles, launcher"#
    );
}

#[test]
fn an_unknown_setting_is_refused_with_the_known_ones() {
    assert_eq!(
        error("nexus", &Settings::new().with("titel", "HI")),
        r#"setting "titel": there is no such setting; try title, tagline, reduced-motion, solver"#
    );
}
