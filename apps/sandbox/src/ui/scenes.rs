//! Opens, names and saves scenes.

use super::{Page, Question, UiState};
use crate::Sandbox;
use crate::editor::EditResult;
use crate::scene::Scene;
use crate::tools::Tool;
use alloc::{borrow::Cow, string::String};
use wobble_contracts::{host::key, input::Buttons};
use wobble_kit::storage::Content;
use wobble_kit::transliterate;
use wobble_kit::widgets::{NameField, Notice, PointerEvent};

impl Sandbox {
    pub(super) fn open(&mut self, scene: Scene) -> EditResult {
        let was_edited = self.workspace.editor.version() != self.opened_version;
        let document = self.workspace.editor.document();
        self.files.protect_before_opening(&self.workspace);
        self.workspace.open(scene)?;
        self.start_notice = Notice::default();
        if was_edited && document != self.workspace.editor.document() {
            self.notice.show("Undo brings back what you had.");
        }
        // Every tip assumes this tool, which both draws and picks things up.
        self.pick(Tool::Draw)?;
        self.tip = self.driving_tip();
        self.opened_version = self.workspace.editor.version();
        Ok(())
    }

    pub(crate) fn driving_tip(&self) -> Option<&'static str> {
        self.workspace.wheel().map(|_| "Hold a yellow arrow, L or R to drive")
    }

    /// Opens a saved scene, or asks whether to remove it.
    pub(super) fn choose_card(&mut self, index: usize) -> EditResult {
        let Some(entry) = self.files.folder.entries().get(index) else { return Ok(()) };
        match &entry.content {
            _ if self.ui_state == UiState::Deleting => {
                self.ui_state = UiState::Asking(Question::Remove(entry.name.clone()))
            }
            Content::Read(scene) => {
                self.open(Scene { name: Scene::shortened(&entry.name), ..scene.clone() })?
            }
            Content::Unreadable(reason) => self.notice.show(reason),
            Content::Unread | Content::Awaited => {}
        }
        Ok(())
    }

    /// A scene's name in letters that the fonts have.
    pub(crate) fn label_of<'a>(&'a self, name: &'a str) -> Cow<'a, str> {
        if name.is_ascii() {
            return name.into();
        }
        let entry = self.files.folder.find(name);
        entry.map_or_else(|| transliterate(name).into(), |entry| entry.label.as_str().into())
    }

    /// The scene's name, or an unused one if it has none.
    pub(super) fn suggested_name(&self) -> String {
        let name = &self.workspace.scene().name;
        if name.is_empty() { self.files.folder.free_name("Scene") } else { name.clone() }
    }

    pub(crate) fn type_in(&mut self, key: char) {
        let UiState::Naming(name) = &mut self.ui_state else { return };
        match key {
            key::ENTER => self.save(),
            _ if name.is_selected() || name.name().is_empty() => {
                name.type_in(key.to_ascii_uppercase())
            }
            _ => name.type_in(key),
        }
    }

    /// Saves under the typed name, or asks first if a scene has it.
    pub(super) fn save(&mut self) {
        let UiState::Naming(name) = self.ui_state.clone() else { return };
        if name.name().is_empty() {
            self.notice.show("Type a name first.");
        } else if self.files.folder.find(name.name()).is_some() {
            self.ui_state = UiState::Asking(Question::Replace(name));
        } else {
            self.save_as(name);
        }
    }

    pub(super) fn save_as(&mut self, name: NameField) {
        let scene = Scene { name: name.name().into(), ..self.workspace.document() };
        self.ui_state = match self.files.folder.save(&scene.name, &scene, &mut self.files.requests)
        {
            Ok(()) => {
                self.card_to_reveal = Some(scene.name);
                UiState::Menu(Page::Saved)
            }
            Err(reason) => {
                self.notice.show(&reason);
                UiState::Naming(name)
            }
        };
    }

    /// Scrolls the saved scenes, if they are on show. Returns the event for the widgets.
    pub(crate) fn scroll_cards(
        &mut self,
        held: Buttons,
        event: Option<PointerEvent>,
    ) -> Option<PointerEvent> {
        if !self.ui_state.shows_cards() {
            self.cards.settle();
            self.card_to_reveal = None;
            return event;
        }
        let entries = self.files.folder.entries();
        self.cards.follow_cursor(&mut self.pointer, held);
        let event = self.cards.update(entries.len(), event);
        if let Some(index) =
            self.card_to_reveal.as_ref().and_then(|it| self.files.folder.position(it))
        {
            self.cards.reveal(index);
            self.card_to_reveal = None;
        }
        event
    }

    /// Loads the visible thumbnails, one each frame.
    pub(crate) fn load_thumbnails(&mut self) {
        let page = self.ui_state.page();
        if page == Some(Page::Saved) {
            self.drop_stale_question();
        } else if page == Some(Page::Toys) {
            self.art.build_next_preset();
        }
        let visible = match self.questioned_card() {
            Some(card) if !self.cards.visible().contains(&card) => card..card + 1,
            _ if page != Some(Page::Saved) => 0..0,
            _ if self.cards.is_racing() => return,
            _ => self.cards.visible(),
        };
        self.files.folder.load_visible(visible, &mut self.files.requests);
    }
}
