//! Asks before something that Undo cannot take back.

use super::menu::band;
use super::{Action, DOCK, Page, UiState, Widget, Widgets};
use crate::Sandbox;
use crate::preferences::Preferences;
use alloc::{format, string::String};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_kit::Area;
use wobble_kit::art::{TEXT, icons};
use wobble_kit::elide;
use wobble_kit::widgets::NameField;

/// The widest that a name is shown in a question, in px.
const NAME_WIDTH: f32 = 220.0;
const PREVIEW: Area = Area::new(70.0, 42.0, 180.0, 116.0);

/// A question holds a scene's name, because the list may change while it is open.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Remove(String),
    Replace(NameField),
    ResetKeys,
}

impl Question {
    /// The page that asks it.
    pub fn page(&self) -> Page {
        if *self == Self::ResetKeys { Page::Keys } else { Page::Saved }
    }

    /// What a refusal goes back to.
    pub fn refused(&self) -> UiState {
        match self {
            Self::Replace(name) => UiState::Naming(name.clone()),
            _ => UiState::Menu(self.page()),
        }
    }

    /// The name of the saved scene that it is about.
    fn subject(&self) -> Option<&str> {
        match self {
            Self::Remove(name) => Some(name),
            Self::Replace(name) => Some(name.name()),
            Self::ResetKeys => None,
        }
    }
}

impl StateHash for Question {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Remove(name) => hasher.word(0).add(name),
            Self::Replace(name) => hasher.word(1).add(name),
            Self::ResetKeys => hasher.word(2),
        };
    }
}

impl Sandbox {
    /// The index of the saved scene that the open question is about.
    pub(crate) fn questioned_card(&self) -> Option<usize> {
        let UiState::Asking(question) = &self.ui_state else { return None };
        self.files.folder.position(question.subject()?)
    }

    pub(super) fn question(&self, question: &Question, widgets: &mut Widgets) {
        let (verb, icon, consequence) = match question {
            Question::Remove(_) => ("Remove", &icons::BIN, "Undo can't bring it back."),
            Question::Replace(_) => ("Replace", &icons::SAVE, "Undo can't bring it back."),
            Question::ResetKeys => {
                ("Put back", &icons::UNDO, "The keys that you chose will be lost.")
            }
        };
        match self.questioned_card() {
            Some(index) => {
                let label = &self.files.folder.entries()[index].label;
                let label = elide(label, |line| TEXT.width(line) < NAME_WIDTH);
                widgets.extend([
                    Widget::label(band(10.0, 28.0), format!("{verb} \"{label}\"?")),
                    Widget::custom(PREVIEW, "Preview", Action::Preview(index)),
                    Widget::label(band(162.0, 28.0), consequence),
                ]);
            }
            None => widgets.extend([
                Widget::label(band(72.0, 28.0), "Put all the keys back?"),
                Widget::label(band(100.0, 28.0), consequence),
            ]),
        }
        let buttons = [("Keep", Action::Back, &icons::CROSS), (verb, Action::Confirm, icon)];
        for ((name, action, icon), cell) in buttons.into_iter().zip(DOCK.cells(2, 1)) {
            widgets.push(Widget::button(cell, name, action).icon(icon));
        }
    }

    /// Does what the open question asks.
    pub(super) fn confirm(&mut self) {
        let card = self.questioned_card();
        let UiState::Asking(question) = self.ui_state.clone() else { return };
        self.ui_state = UiState::Menu(question.page());
        match (question, card) {
            (Question::Remove(_), Some(index)) => {
                self.files.folder.remove(index, &mut self.files.requests)
            }
            (Question::Remove(_), None) => {}
            (Question::Replace(name), _) => self.save_as(name),
            (Question::ResetKeys, _) => {
                self.workspace.preferences.hotkeys = Preferences::default().hotkeys;
                self.files.settings_changed();
            }
        }
    }

    /// Drops a question whose scene has gone from the list.
    pub(crate) fn drop_stale_question(&mut self) {
        if let UiState::Asking(question) = &self.ui_state
            && question.subject().is_some()
            && self.questioned_card().is_none()
        {
            self.ui_state = question.refused();
        }
    }
}
