//! Keeps two windows from saving over each other's drawing.

use crate::files::{DRAWING, SCENES};
use alloc::{string::String, vec::Vec};
use wobble_contracts::host::{Path, Store};
use wobble_kit::keeping::shelve;

/// A [`Store`] that another window may be using too. A drawing which that one has left joins the
/// saved scenes, before this one's takes its place.
#[derive(Debug)]
pub struct SharedStore<S> {
    store: S,
    /// The drawing, as this window last read or wrote it.
    drawing: Option<String>,
}

impl<S> SharedStore<S> {
    /// The files of `store`.
    pub const fn new(store: S) -> Self {
        Self { store, drawing: None }
    }
}

fn is_drawing(file: &Path) -> bool {
    file.as_str().starts_with(DRAWING)
}

impl<S: Store> Store for SharedStore<S> {
    fn load(&mut self, file: &Path) -> Result<Option<String>, String> {
        let text = self.store.load(file)?;
        if is_drawing(file) {
            self.drawing.clone_from(&text);
        }
        Ok(text)
    }

    fn save(&mut self, file: &Path, text: &str) -> Result<(), String> {
        if !is_drawing(file) {
            return self.store.save(file, text);
        }
        if let Some(there) = self.store.load(file)?
            && self.drawing.as_ref() != Some(&there)
            && there != text
        {
            shelve(&mut self.store, SCENES, "Other window", &there)?;
        }
        self.store.save(file, text)?;
        self.drawing = Some(text.into());
        Ok(())
    }

    fn remove(&mut self, file: &Path) -> Result<(), String> {
        self.store.remove(file)
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<String>, String> {
        self.store.list(folder)
    }
}
