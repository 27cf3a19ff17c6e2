//! The touch screen's user interface.

mod actions;
mod dock;
mod fixtures;
mod inspector;
mod menu;
mod question;
mod scenes;
mod tray;

pub use fixtures::Dial;
pub use inspector::Change;
pub use menu::card_list;
pub use question::Question;
pub use tray::tray_height;

use crate::Sandbox;
use crate::choice::choice;
use crate::geometry::Kind;
use crate::preferences::{Command, Switch};
use crate::presets::Preset;
use crate::scene::{Edges, Parameter, Weight};
use crate::tools::{Group, Tool};
use alloc::vec::Vec;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_kit::Area;
use wobble_kit::widgets::NameField;

/// The row of buttons along the bottom.
pub const DOCK: Area = Area::new(0.0, 200.0, 320.0, 40.0);
pub const SCREEN: Area = Area::new(0.0, 0.0, 320.0, 240.0);
/// The padding inside a panel, in px.
const PADDING: f32 = 4.0;

type Widget = wobble_kit::widgets::Widget<Action>;
type Widgets = Vec<Widget>;

choice! {
    /// A page of the menu, which covers the touch screen.
    Page {
        Toys = "toys" "Toys",
        Saved = "saved" "Saved",
        World = "world" "World",
        Show = "show" "Show",
        Keys = "keys" "Keys",
    }
}

/// The part of the interface that is open.
#[derive(Clone, Debug, PartialEq)]
pub enum UiState {
    /// Only the dock, and the inspector if a shape is selected.
    Scene,
    Tray(Group),
    Menu(Page),
    /// The saved scenes, where a tap offers to remove one.
    Deleting,
    /// The keyboard for naming a scene.
    Naming(NameField),
    /// The hotkeys page, waiting for a new binding for this command.
    Binding(Command),
    Asking(Question),
}

impl UiState {
    /// The current page, if the menu is open.
    pub fn page(&self) -> Option<Page> {
        match self {
            Self::Scene | Self::Tray(_) => None,
            Self::Menu(page) => Some(*page),
            Self::Deleting | Self::Naming(_) => Some(Page::Saved),
            Self::Binding(_) => Some(Page::Keys),
            Self::Asking(question) => Some(question.page()),
        }
    }

    /// Whether it shows the list of saved scenes.
    pub fn shows_cards(&self) -> bool {
        matches!(self, Self::Menu(Page::Saved) | Self::Deleting)
    }

    /// What closing it goes back to.
    pub fn parent(&self) -> Self {
        match (self, self.page()) {
            (Self::Asking(question), _) => question.refused(),
            (Self::Menu(_), _) | (_, None) => Self::Scene,
            (_, Some(page)) => Self::Menu(page),
        }
    }
}

impl StateHash for UiState {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Scene => hasher.word(0),
            Self::Tray(group) => hasher.word(1).add(group),
            Self::Menu(page) => hasher.word(2).add(page),
            Self::Deleting => hasher.word(3),
            Self::Naming(name) => hasher.word(4).add(name),
            Self::Binding(command) => hasher.word(5).add(command),
            Self::Asking(question) => hasher.word(6).add(question),
        };
    }
}

/// The action that a widget triggers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Command(Command),
    OpenTray(Group),
    OpenPage(Page),
    Close,
    Leave,
    Pick(Tool),
    PickKind(&'static Kind),
    SetWeight(Weight),
    ToggleJelly,
    Inspect(Change),
    Adjust(Dial),
    DeleteSelected,
    Home,
    Map,
    Scrub,
    SetStart,
    Parameter(Parameter),
    SetWidth,
    Edges(Edges),
    Toggle(Switch),
    Rebind(Command),
    ResetKeys,
    Start(Preset),
    /// A saved scene, by its index in the folder.
    Card(usize),
    ToggleDeleting,
    Name,
    Type(char),
    Save,
    /// The picture of the saved scene that a question is about.
    Preview(usize),
    Confirm,
    Back,
}

impl Sandbox {
    /// Whether [`go_back`](Self::go_back) would close or cancel anything.
    pub(crate) fn can_go_back(&self) -> bool {
        !matches!(self.ui_state, UiState::Scene)
            || self.tools.gesture.is_some()
            || self.tools.last_point.is_some()
            || self.workspace.selected_position().is_some()
    }

    /// Rebuilds the list of widgets.
    pub(crate) fn lay_out(&mut self) {
        let mut widgets = core::mem::take(&mut self.panel.widgets);
        widgets.clear();
        match self.ui_state.page() {
            Some(page) => self.menu(page, &mut widgets),
            None => self.dock(&mut widgets),
        }
        self.panel.widgets = widgets;
    }
}
