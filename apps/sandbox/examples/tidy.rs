//! Reads a scene, a settings file or a progress file and prints it as its app would save it, or
//! says what is wrong.

use std::{env, error::Error, fs, path::Path, process::ExitCode};
use wobble_sandbox::{Preferences, Scene, puzzles::Progress};

fn tidied(file: &Path) -> Result<String, Box<dyn Error>> {
    let text = fs::read_to_string(file)?;
    let name = file.file_name().unwrap_or_default();
    Ok(match name.to_string_lossy() {
        name if name.starts_with("settings") => text.parse::<Preferences>()?.to_string(),
        name if name.starts_with("progress") => text.parse::<Progress>()?.to_string(),
        _ => text.parse::<Scene>()?.to_string(),
    })
}

fn main() -> ExitCode {
    let file = env::args().nth(1).unwrap_or_default();
    match tidied(Path::new(&file)) {
        Ok(text) => print!("{text}"),
        Err(error) => {
            eprintln!("error: {file}: {error}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
