//! What the controls on the pages of files do.

use super::{FILE_ROWS, FileAction, Page};
use crate::Lab;
use alloc::string::String;
use wobble_kit::storage::Content;
use wobble_kit::widgets::NameField;

impl Lab {
    pub(super) fn handle_file_action(&mut self, action: FileAction) {
        let folder = &mut self.files.folder;
        match (action, &mut self.page) {
            (FileAction::Open(index), _) => self.open_file(index),
            (FileAction::Remove(index), Page::Files { to_remove, .. }) => {
                let label = folder.entries().get(index).map(|entry| entry.label.clone());
                if to_remove.take() == label {
                    folder.remove(index, &mut self.files.requests);
                } else {
                    *to_remove = label;
                }
            }
            (FileAction::TurnPage(first), page) => *page = Page::Files { first, to_remove: None },
            (FileAction::Name, Page::Naming(name)) => name.tap(),
            (FileAction::Name, _) => {
                self.page = Page::Naming(NameField::with_selected(self.suggested_name()));
            }
            (FileAction::Type(key), Page::Naming(name)) => name.type_in(key),
            (FileAction::Save, Page::Naming(name)) if name.name().is_empty() => {}
            (FileAction::Save, Page::Naming(name)) if folder.find(name.name()).is_some() => {
                self.page = Page::Replacing(name.clone());
            }
            (FileAction::Save, Page::Naming(name) | Page::Replacing(name)) => {
                let name = name.name().into();
                self.save_file(name);
            }
            _ => {}
        }
    }

    /// Keeps the page of files within the list, which may have changed, and loads its entries.
    pub(super) fn load_visible_files(&mut self) {
        if let Page::Files { first, .. } = &mut self.page {
            let last = self.files.folder.entries().len().saturating_sub(1);
            *first = (*first).min(last - last % FILE_ROWS);
            self.files.folder.load_visible(*first..*first + FILE_ROWS, &mut self.files.requests);
        }
    }

    fn open_file(&mut self, index: usize) {
        let Some(entry) = self.files.folder.entries().get(index).cloned() else { return };
        match entry.content {
            Content::Read(setup) => {
                self.files.protect_before_opening(self.document(), &setup);
                self.edit(|lab| lab.open(setup));
                // The name field cannot show a name in another script.
                self.file_name = (entry.name == entry.label).then_some(entry.name);
            }
            Content::Unreadable(reason) => self.notice.show(&reason),
            Content::Unread | Content::Awaited => {}
        }
    }

    fn save_file(&mut self, name: String) {
        match self.files.save(&name, self.document()) {
            Ok(()) => {
                self.file_name = Some(name);
                self.page = Page::FILES;
            }
            Err(reason) => self.notice.show(&reason),
        }
    }

    /// The name of the file that is open, or else one that no file has.
    fn suggested_name(&self) -> String {
        let word = self.simulation.setup.scene.word;
        match (&self.file_name, self.files.folder.find(word)) {
            (Some(name), _) => name.clone(),
            (None, Some(_)) => self.files.folder.free_name(word),
            (None, None) => word.into(),
        }
    }
}
