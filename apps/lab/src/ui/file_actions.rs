//! What the controls on the pages of files do.

use super::{FileAction, Page};
use crate::Lab;
use alloc::string::String;
use wobble_contracts::input::Buttons;
use wobble_kit::storage::Content;
use wobble_kit::widgets::{NameField, PointerEvent};

impl Lab {
    pub(super) fn handle_file_action(&mut self, action: FileAction) {
        let folder = &mut self.files.folder;
        match (action, &mut self.page) {
            (FileAction::Open(index), _) => self.open_file(index),
            (FileAction::Remove(index), Page::Files { to_remove }) => {
                let label = folder.entries().get(index).map(|entry| entry.label.clone());
                if to_remove.take() == label {
                    folder.remove(index, &mut self.files.requests);
                } else {
                    *to_remove = label;
                }
            }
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

    /// Scrolls the list of files, if it is open. Returns the event for the controls.
    pub(super) fn scroll_files(
        &mut self,
        held: Buttons,
        event: Option<PointerEvent>,
    ) -> Option<PointerEvent> {
        if !matches!(self.page, Page::Files { .. }) {
            self.file_list.settle();
            self.file_to_reveal = None;
            return event;
        }
        let folder = &self.files.folder;
        let before = self.file_list.cells().next();
        self.file_list.follow_cursor(&mut self.pointer, held);
        let event = self.file_list.update(folder.entries().len(), event);
        if let Some(index) = self.file_to_reveal.as_ref().and_then(|name| folder.position(name)) {
            self.file_list.reveal(index);
            self.file_to_reveal = None;
        }
        self.is_layout_stale |= self.file_list.cells().next() != before;
        event
    }

    pub(super) fn load_visible_files(&mut self) {
        if matches!(self.page, Page::Files { .. }) && !self.file_list.is_racing() {
            self.files.folder.load_visible(self.file_list.visible(), &mut self.files.requests);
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
                self.file_to_reveal = Some(name.clone());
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
