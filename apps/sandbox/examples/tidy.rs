//! Reads a scene file and prints it as the Sandbox would save it, or says what is wrong with it.

use std::{env, error::Error, fs, process::ExitCode};
use wobble_sandbox::Scene;

fn main() -> ExitCode {
    let file = env::args().nth(1).unwrap_or_default();
    let read = || Ok::<Scene, Box<dyn Error>>(fs::read_to_string(&file)?.parse()?);
    match read() {
        Ok(scene) => print!("{scene}"),
        Err(error) => {
            eprintln!("error: {file}: {error}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
