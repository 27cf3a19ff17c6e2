//! Keeps two windows from overwriting each other's autosaves.

use super::names::save_as_new;
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use wobble_contracts::host::{Path, Store};

/// An autosave file that a [`SharedStore`] protects.
#[derive(Clone, Copy, Debug)]
pub struct ProtectedFile {
    stem: &'static str,
    folder: &'static str,
    is_worth_keeping: fn(&str) -> bool,
}

impl ProtectedFile {
    /// Protects the [`AutosaveFile`](super::AutosaveFile) at `stem`. Another window's version is
    /// copied into `folder` if `is_worth_keeping` accepts its text.
    pub const fn new(
        stem: &'static str,
        folder: &'static str,
        is_worth_keeping: fn(&str) -> bool,
    ) -> Self {
        Self { stem, folder, is_worth_keeping }
    }
}

/// A [`Store`] that another window may also be using.
///
/// If a protected file has changed since this window last read or wrote it, that version is saved
/// as "Other window" before it is overwritten.
#[derive(Debug)]
pub struct SharedStore<S> {
    store: S,
    protected: &'static [ProtectedFile],
    copy_name: &'static str,
    /// The text of each protected file when this window last read or wrote it.
    last_seen: BTreeMap<Path, Option<String>>,
}

impl<S> SharedStore<S> {
    /// Wraps `store`.
    pub const fn new(store: S, protected: &'static [ProtectedFile]) -> Self {
        Self { store, protected, copy_name: "Other window", last_seen: BTreeMap::new() }
    }

    /// Calls the copies `name` instead of "Other window".
    #[must_use]
    pub fn copy_name(self, name: &'static str) -> Self {
        Self { copy_name: name, ..self }
    }

    fn protection_of(&self, file: &Path) -> Option<&'static ProtectedFile> {
        self.protected.iter().find(|protected| file.as_str().starts_with(protected.stem))
    }
}

impl<S: Store> Store for SharedStore<S> {
    fn load(&mut self, file: &Path) -> Result<Option<String>, String> {
        let text = self.store.load(file)?;
        if self.protection_of(file).is_some() {
            self.last_seen.insert(file.clone(), text.clone());
        }
        Ok(text)
    }

    fn save(&mut self, file: &Path, text: &str) -> Result<(), String> {
        let Some(protected) = self.protection_of(file) else {
            return self.store.save(file, text);
        };
        if let Some(stored) = self.store.load(file)?
            && self.last_seen.get(file).and_then(Option::as_ref) != Some(&stored)
            && stored != text
            && (protected.is_worth_keeping)(&stored)
        {
            save_as_new(&mut self.store, protected.folder, self.copy_name, &stored)?;
        }
        self.store.save(file, text)?;
        self.last_seen.insert(file.clone(), Some(text.into()));
        Ok(())
    }

    fn remove(&mut self, file: &Path) -> Result<(), String> {
        self.store.remove(file)
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<String>, String> {
        self.store.list(folder)
    }
}
