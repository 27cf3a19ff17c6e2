//! An SD card as libctru presents it, which can fail at any operation.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use wobble_file_store::FileSystem;

/// The system's results that libctru's `archive_dev.c` has no errno for, and passes on as they are.
const ALREADY_EXISTS: u32 = 0xC820_44BE;
const FULL: u32 = 0xC860_44D2;
/// Any other result.
const OTHER: u32 = 0xC8A0_44DC;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// A write stops half way, and nothing works after it.
    PowerLoss,
    /// A write stops half way, and no file can grow after it.
    Full,
    /// As `Full`, and there is no room for a new name either.
    FullFolder,
    /// One operation fails.
    Glitch,
}

#[derive(Debug, Default)]
pub struct FakeCard(Mutex<State>);

#[derive(Debug, Default)]
pub struct State {
    /// Each file's name as it was spelled and its contents, by its path in lower case.
    files: BTreeMap<String, (String, Vec<u8>)>,
    folders: BTreeSet<String>,
    /// A fault, and the operation at which it starts.
    fault: Option<(Fault, usize)>,
    pub operations: usize,
    pub finished_appends: usize,
}

/// What an operation needs of the card.
#[derive(PartialEq)]
enum Needs {
    Power,
    Name,
    Space,
}

fn key(path: &Path) -> String {
    path.to_str().unwrap().replace('\\', "/").to_lowercase()
}

fn result(code: u32) -> io::Error {
    io::Error::from_raw_os_error(code.cast_signed())
}

/// Hides `action` from the counting allocator, since a real card's contents take no memory.
pub fn off_the_heap<T>(action: impl FnOnce() -> T) -> T {
    let mut outcome = None;
    allocation_counter::opt_out(|| outcome = Some(action()));
    outcome.unwrap()
}

impl State {
    fn begin(&mut self, needs: Needs) -> io::Result<()> {
        let operation = self.operations;
        self.operations += 1;
        match self.fault.filter(|(_, start)| operation >= *start) {
            Some((Fault::PowerLoss, _)) => Err(result(OTHER)),
            Some((Fault::Glitch, start)) if operation == start => Err(result(OTHER)),
            Some((Fault::Full, _)) if needs == Needs::Space => Err(result(FULL)),
            Some((Fault::FullFolder, _)) if needs != Needs::Power => Err(result(FULL)),
            _ => Ok(()),
        }
    }

    fn write(&mut self, path: &Path, text: &str, truncate: bool) -> io::Result<()> {
        let is_first_failure = self.fault.is_some_and(|(_, start)| start == self.operations);
        let outcome = self.begin(Needs::Space);
        if outcome.is_err() && !is_first_failure {
            return outcome;
        }
        if !self.folders.contains(&key(path.parent().unwrap())) {
            return Err(ErrorKind::NotFound.into());
        }
        let (_, bytes) = self.files.entry(key(path)).or_insert((name(path), Vec::new()));
        if truncate {
            bytes.clear();
        }
        bytes.extend(&text.as_bytes()[..if outcome.is_ok() { text.len() } else { text.len() / 2 }]);
        outcome
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap().to_str().unwrap().into()
}

impl FakeCard {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    /// Starts `fault` after that many more operations.
    pub fn fail_after(&self, operations: usize, fault: Fault) {
        let mut state = self.state();
        state.fault = Some((fault, state.operations + operations));
    }

    pub fn repair(&self) {
        self.state().fault = None;
    }

    fn begin(&self, needs: Needs) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.state();
        state.begin(needs).map(|()| state)
    }
}

impl FileSystem for FakeCard {
    fn exists(&self, path: &Path) -> io::Result<bool> {
        let state = self.begin(Needs::Power)?;
        Ok(state.files.contains_key(&key(path)) || state.folders.contains(&key(path)))
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let state = self.begin(Needs::Power)?;
        let (_, bytes) = state.files.get(&key(path)).ok_or(ErrorKind::NotFound)?;
        if bytes.len() > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes.clone()) }
    }

    fn write(&self, path: &Path, text: &dyn Display) -> io::Result<()> {
        off_the_heap(|| self.state().write(path, &text.to_string(), true))
    }

    fn append(&self, path: &Path, text: &str) -> io::Result<()> {
        let mut state = self.state();
        off_the_heap(|| state.write(path, text, false)).map(|()| state.finished_appends += 1)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.begin(Needs::Name)?;
        if state.files.contains_key(&key(to)) {
            return Err(result(ALREADY_EXISTS));
        }
        let (_, bytes) = state.files.remove(&key(from)).ok_or(ErrorKind::NotFound)?;
        state.files.insert(key(to), (name(to), bytes));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.begin(Needs::Power)?;
        off_the_heap(|| state.files.remove(&key(path)).map(drop)).ok_or(ErrorKind::NotFound.into())
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        let exists = self.state().folders.contains(&key(path));
        let mut state = self.begin(if exists { Needs::Power } else { Needs::Space })?;
        state.folders.extend(path.ancestors().map(key));
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let state = self.begin(Needs::Power)?;
        let folder = state.folders.get(&key(folder)).ok_or(ErrorKind::NotFound)?;
        let is_inside = |path: &str| path.rsplit_once('/').is_some_and(|(own, _)| own == folder);
        let files = state.files.iter().filter(|(path, _)| is_inside(path));
        Ok(files.map(|(_, (name, _))| name.clone()).collect())
    }
}
