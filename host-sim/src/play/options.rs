//! What the window remembers between runs.

use crate::{files, terminal};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use std::fmt;
use wobble_contracts::host::{Path, Store};

/// The file's name in the data folder.
pub const OPTIONS_FILE: &str = "simulator.txt";
/// The file's first word.
const MAGIC: &str = "wobble-simulator";
/// The version that is written, and the newest that is read.
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub sound: bool,
    /// Width and height in logical pixels, once the user has resized the window.
    pub window: Option<[u32; 2]>,
}

impl Default for Options {
    fn default() -> Self {
        Self { sound: true, window: None }
    }
}

impl Options {
    fn parse(text: &str) -> Result<Self> {
        let mut options = Self::default();
        let mut has_header = false;
        let text = text.trim_start_matches('\u{feff}').to_ascii_lowercase();
        for (number, line) in (1..).zip(files::lines(text.as_bytes(), OPTIONS_FILE.into())) {
            let line = line?;
            let words: Vec<_> = line.split('#').take(1).flat_map(str::split_whitespace).collect();
            if !words.is_empty() {
                let read = if has_header { options.set(&words) } else { check_header(&words) };
                read.with_context(|| format!("{OPTIONS_FILE}:{number}"))?;
                has_header = true;
            }
        }
        Ok(options)
    }

    fn set(&mut self, words: &[&str]) -> Result<()> {
        let side = |word: &str| word.parse().ok().filter(|side| *side > 0);
        match *words {
            ["sound", state @ ("on" | "off")] => self.sound = state == "on",
            ["window", width, height] => {
                let size = side(width).zip(side(height)).context("expected a size in pixels")?;
                self.window = Some(size.into());
            }
            _ => bail!("expected `sound on`, `sound off` or `window WIDTH HEIGHT`"),
        }
        Ok(())
    }
}

fn check_header(words: &[&str]) -> Result<()> {
    let version = match *words {
        [MAGIC, version] => version.parse::<u32>().ok(),
        _ => None,
    };
    let version = version.with_context(|| format!("expected `{MAGIC} {VERSION}`"))?;
    ensure!(version <= VERSION, "version {version} needs a newer Wobble");
    Ok(())
}

impl fmt::Display for Options {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{MAGIC} {VERSION}")?;
        writeln!(out, "sound {}", if self.sound { "on" } else { "off" })?;
        self.window.map_or(Ok(()), |[width, height]| writeln!(out, "window {width} {height}"))
    }
}

/// The options in a store. A file that cannot be read gives the defaults, and is never overwritten.
pub struct OptionsFile<S> {
    store: S,
    opened_with: Options,
}

impl<S: Store> OptionsFile<S> {
    pub fn open(mut store: S) -> Self {
        let warn = |error: &Error| {
            terminal::print_stderr(format_args!("warning: using the default options: {error:#}"));
        };
        Self { opened_with: load(&mut store).inspect_err(warn).unwrap_or_default(), store }
    }

    /// The options when the file was opened.
    pub fn get(&self) -> Options {
        self.opened_with
    }

    /// Changes the file as it is now, so that what another window has changed stays.
    pub fn update(&mut self, change: impl FnOnce(&mut Options)) -> Result<()> {
        let mut options = load(&mut self.store).context("cannot keep the options")?;
        change(&mut options);
        let saved = self.store.save(&Path::new(OPTIONS_FILE)?, &options.to_string());
        saved.map_err(|cause| anyhow!("cannot keep {OPTIONS_FILE}: {cause}"))
    }
}

fn load(store: &mut impl Store) -> Result<Options> {
    let text = store.load(&Path::new(OPTIONS_FILE)?);
    Options::parse(&text.map_err(|cause| anyhow!("{OPTIONS_FILE}: {cause}"))?.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    const V1: &str = include_str!("../../tests/samples/simulator-v1.txt");

    fn open(text: &str) -> OptionsFile<BTreeMap<Path, String>> {
        OptionsFile::open(BTreeMap::from([(Path::new(OPTIONS_FILE).unwrap(), text.into())]))
    }

    #[test]
    fn version_1_is_read_however_an_editor_saved_it() {
        let expected = Options { sound: false, window: Some([720, 680]) };
        let edited = format!("\u{feff}# mine\r\r{}", V1.to_uppercase().replace('\n', "\t# ok\r"));
        for text in [V1, &V1.replace('\n', "\r\n"), &edited] {
            assert_eq!(open(text).get(), expected);
        }
        assert_eq!(expected.to_string(), V1);
    }

    #[test]
    fn changing_one_option_keeps_the_others_for_the_next_run() {
        let mut file = open(V1);
        file.update(|options| options.sound = true).unwrap();
        let next_run = OptionsFile::open(file.store).get();
        assert_eq!(next_run, Options { sound: true, window: Some([720, 680]) });
    }

    #[test]
    fn a_newer_or_damaged_file_is_explained_and_left_alone() {
        for (text, cause) in [
            ("wobble-simulator 2\nvolume 3", "simulator.txt:1: version 2 needs a newer Wobble"),
            ("wobble-simulator 1\nsound of", "simulator.txt:2: expected `sound on`"),
            ("wobble-simulator 1\n\nwindow 0 5", "simulator.txt:3: expected a size"),
            ("my notes", "simulator.txt:1: expected `wobble-simulator 1`"),
        ] {
            let mut file = open(text);
            assert_eq!(file.get(), Options::default());
            let error = file.update(|options| options.sound = false).unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
            assert_eq!(file.store.into_values().collect::<Vec<_>>(), [text]);
        }
    }
}
