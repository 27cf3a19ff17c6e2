//! Recordings as files.

use crate::Recording;
use std::path::{Path, PathBuf};
use std::{env, fs, io, panic};

/// The environment variable that makes a test write its golden files.
const UPDATE: &str = "WOBBLE_UPDATE";

impl Recording {
    /// Writes the tape to `path`, such as `bug.ops`, and the hashes beside it, as `bug.hashes`.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or `path` is itself the name of the hashes.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let [tape, hashes] = paths(path.as_ref());
        if tape == hashes {
            return Err(io::Error::other("give the path of the tape, not of its hashes"));
        }
        tape.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(tape, &self.tape)?;
        fs::write(hashes, &self.hashes)
    }

    /// Asserts that this is the recording that was [saved](Self::save) at `path`. With
    /// `WOBBLE_UPDATE=1` in the environment, it saves this one there instead.
    ///
    /// # Panics
    ///
    /// With [the first difference](Self::first_difference), or if the files cannot be read.
    #[track_caller]
    pub fn assert_matches(&self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        let name = path.display();
        if env::var_os(UPDATE).is_some_and(|value| value == "1") {
            return self.save(path).unwrap_or_else(|error| panic!("cannot write {name}: {error}"));
        }
        let hint = std::format!("To accept this run, run the test again with {UPDATE}=1.");
        match paths(path).map(|path| fs::read_to_string(&path).map_err(|error| (path, error))) {
            [Ok(tape), Ok(hashes)] => {
                if let Some(difference) = self.first_difference(&tape, &hashes) {
                    panic!("the run differs from {name} at {difference}\n{hint}");
                }
            }
            [Err((path, error)), _] | [_, Err((path, error))] => {
                panic!("cannot read {}: {error}\n{hint}", path.display());
            }
        }
    }
}

fn paths(tape: &Path) -> [PathBuf; 2] {
    [tape.into(), tape.with_extension("hashes")]
}
