//! Refuses an output that would replace an input, another output or one of the apps' files.

use super::location::{default_data_folder, is_same_file, is_stream, is_within};
use super::{lines, open};
use anyhow::{Result, bail, ensure};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use wobble_launcher::APPS;
use wobble_op_script::is_recording;

/// How the first line of every format of Wobble's own starts.
const FORMAT_PREFIX: &str = "wobble-";
/// The one such format that a command writes.
const HASH_FILE: &str = "wobble-hashes";

/// The paths that a command uses, each with its role: the name that a message gives it.
pub struct Claims<'a> {
    paths: Vec<(&'static str, &'a Path)>,
    /// What the apps and the window own.
    reserved: Vec<PathBuf>,
}

impl<'a> Claims<'a> {
    /// Protects the user's data folder, and `data` too if that is given.
    pub fn new(data: Option<&Path>) -> Self {
        let folders = default_data_folder().into_iter().chain(data.map(Into::into));
        let names = || APPS.iter().map(|app| app.name).chain([crate::play::OPTIONS_FILE]);
        let reserved = folders.flat_map(|folder| names().map(move |name| folder.join(name)));
        Self { paths: Vec::new(), reserved: reserved.collect() }
    }

    pub fn input(&mut self, role: &'static str, path: Option<&'a Path>) -> &mut Self {
        self.paths.extend(path.map(|path| (role, path)));
        self
    }

    /// Adds an output, unless it conflicts with a path that was added before.
    pub fn output(&mut self, role: &'static str, path: Option<&'a Path>) -> Result<&mut Self> {
        let Some(path) = path else { return Ok(self) };
        let name = path.display();
        for (other_role, other) in &self.paths {
            if is_same_file(path, other) {
                bail!("{name} is both {other_role} and {role}; give each its own file");
            }
            if !is_stream(path) && is_within(path, other) {
                bail!(
                    "{name} is inside {}, which is {other_role}; put it elsewhere",
                    other.display()
                );
            }
        }
        if !is_stream(path) {
            let is_reserved = self.reserved.iter().any(|reserved| is_within(path, reserved));
            ensure!(!is_reserved, "{name} is among the apps' own files; give {role} another path");
            if let Some(what) = precious_format(path) {
                bail!("{name} {what}; give {role} another path");
            }
        }
        self.paths.push((role, path));
        Ok(self)
    }
}

/// Says what a file is, if it is a recording or one of the apps' files. It goes by the first line,
/// since any folder may have been `--data`.
fn precious_format(path: &Path) -> Option<&'static str> {
    let file = open(path).ok()?;
    let mut lines = lines(BufReader::new(file), String::new())
        .map_while(Result::ok)
        .map(|line| line.trim_start_matches('\u{feff}').trim().to_ascii_lowercase());
    let header = lines.find(|line| !line.is_empty() && !line.starts_with('#'))?;
    let what = if is_recording(&header) { "is a recording" } else { "was saved by an app" };
    (header.starts_with(FORMAT_PREFIX) && !header.starts_with(HASH_FILE)).then_some(what)
}
