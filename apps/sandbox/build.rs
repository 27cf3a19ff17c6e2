//! Lists the files in `src/form/kinds`, so that adding a shape is adding one file.

use std::{env, error::Error, fmt::Write, fs, path::Path};

const FOLDER: &str = "src/form/kinds";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(FOLDER))? {
        files.extend(Some(entry?.path()).filter(|file| file.extension() == Some("rs".as_ref())));
    }
    files.sort();

    let mut modules = String::new();
    let mut kinds = String::new();
    for file in &files {
        let name = file.file_stem().unwrap_or_default().display();
        writeln!(modules, "#[path = {file:?}]\nmod r#{name};")?;
        write!(kinds, "&r#{name}::KIND, ")?;
    }
    let list = format!("{modules}static KINDS: [&Kind; {}] = [{kinds}];\n", files.len());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("kinds.rs"), list)?)
}
