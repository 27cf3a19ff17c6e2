//! Bakes the drawings in `apps/art/` into the atlas that the apps embed, and makes the console's
//! icon, banner and jingle.

mod atlas;
mod banner;
mod bodies;
mod drawing;
mod fonts;
mod jingle;
mod picture;
mod table;

use anyhow::{Context, Result, bail, ensure};
use atlas::{Atlas, Page};
use drawing::{ArtFolder, DENSITY};
use std::{env, fs, path::Path, process::ExitCode};
use wobble_contracts::frame::{Image, Pixels};

/// The folders of `apps/art/` in which each drawing is one sprite. Each becomes a module.
const SPRITE_FOLDERS: [&str; 8] =
    ["bits", "face", "icons", "marks", "pocket", "scene", "toys", "widgets"];

/// A baked file: its path in the repository, and what it should hold.
type Baked = (String, Vec<u8>);

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => write(&root, &bake(&root)?),
        [flag] if flag == "--check" => check(&root, &bake(&root)?),
        _ => bail!("usage: cargo xtask art [--check]"),
    }
}

fn bake(root: &Path) -> Result<Vec<Baked>> {
    let art = ArtFolder::open(&root.join("apps/art"))?;
    let mut atlas = Atlas::default();
    let mut folders = Vec::new();
    for folder in SPRITE_FOLDERS {
        let mut sprites = Vec::new();
        for name in art.drawings_in(folder)? {
            let picture = art.sprite(&format!("{folder}/{name}"), "")?;
            sprites.push((name, atlas.add(Page::Scene, picture)));
        }
        folders.push((folder, sprites));
    }
    let bodies = bodies::bake(&art, &mut atlas)?;
    let capitals = fonts::capitals(&art, &mut atlas)?;
    let texts = fonts::texts(&art, &mut atlas)?;
    let packed = atlas.pack()?;

    let mut files = vec![
        ("host-3ds/icon.png".into(), art.render("icon", "", 1)?.to_png()?),
        ("host-3ds/cia/banner.png".into(), banner::bake(&art)?.to_png()?),
        ("host-3ds/cia/jingle.wav".into(), jingle::bake()?),
    ];
    let mut digests = Vec::new();
    for (page, picture) in Page::ALL.iter().zip(&packed.pages) {
        let stem = format!("apps/kit/src/art/{}", page.name());
        let file = picture.to_png()?;
        digests.push(Image::new(Pixels::Png(file.clone().leak()), DENSITY as u8).digest());
        files.push((format!("{stem}.png"), file));
        files.push((format!("{stem}-1x.png"), picture.downsampled().to_png()?));
    }
    let table = table::write(&packed, &digests, &folders, &bodies, &capitals, &texts)?;
    files.push(("apps/kit/src/art/baked.rs".into(), table.into_bytes()));
    Ok(files)
}

fn write(root: &Path, files: &[Baked]) -> Result<()> {
    for (path, bytes) in files {
        fs::write(root.join(path), bytes).with_context(|| format!("writing {path}"))?;
        println!("{path}: {} bytes", bytes.len());
    }
    Ok(())
}

fn check(root: &Path, files: &[Baked]) -> Result<()> {
    let is_stale = |(path, bytes): &&Baked| fs::read(root.join(path)).ok().as_ref() != Some(bytes);
    let stale: Vec<_> = files.iter().filter(is_stale).map(|(path, _)| path.as_str()).collect();
    ensure!(
        stale.is_empty(),
        "{} no longer match apps/art/; run `cargo xtask art`",
        stale.join(", ")
    );
    println!("The baked art is fresh.");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_names_a_changed_file_and_a_missing_one_but_not_a_fresh_one() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let fresh = ("Cargo.toml".into(), fs::read(root.join("Cargo.toml")).unwrap());
        let files = [fresh, ("src/main.rs".into(), vec![1]), ("absent.png".into(), vec![])];
        assert!(check(root, &files[..1]).is_ok());
        let message = check(root, &files).unwrap_err().to_string();
        assert!(message.starts_with("src/main.rs, absent.png no longer"), "{message}");
    }
}
