//! What is on the touch screen, apart from the scene.

mod act;
mod dock;
mod inspector;
mod sheets;

pub use dock::TRAY_HEIGHT;
pub use inspector::Change;

use crate::Sandbox;
use crate::choice::choice;
use crate::form::Kind;
use crate::preferences::{Command, Switch};
use crate::presets::Preset;
use crate::scene::{Dial, Edges, Weight};
use crate::tools::{Group, Tool};
use alloc::vec::Vec;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_kit::Area;
use wobble_kit::widgets::NameField;

/// The row of buttons along the bottom.
pub const DOCK: Area = Area::new(0.0, 200.0, 320.0, 40.0);
pub const SCREEN: Area = Area::new(0.0, 0.0, 320.0, 240.0);
/// From a backing's edge to what is on it, in px.
const PADDING: f32 = 4.0;
/// Saved scenes on a page.
pub const CARDS: usize = 6;

type Widget = wobble_kit::widgets::Widget<Action>;
type Widgets = Vec<Widget>;

choice! {
    /// A page of the sheet that covers the touch screen.
    Page {
        Toys = "toys" "Toys",
        Saved = "saved" "Saved",
        World = "world" "World",
        Show = "show" "Show",
        Keys = "keys" "Keys",
    }
}

/// What is open.
#[derive(Clone, Debug, PartialEq)]
pub enum Showing {
    /// Only the dock, and the inspector if a shape is chosen.
    Scene,
    Tray(Group),
    Sheet(Page),
    /// The saved scenes, where a tap removes one.
    Weeding,
    /// The keyboard.
    Naming(NameField),
    /// The hotkeys, and the one that waits for a press.
    Binding(Command),
}

impl Showing {
    /// The page whose tab is lit, if the sheet is open.
    pub fn page(&self) -> Option<Page> {
        match self {
            Self::Scene | Self::Tray(_) => None,
            Self::Sheet(page) => Some(*page),
            Self::Weeding | Self::Naming(_) => Some(Page::Saved),
            Self::Binding(_) => Some(Page::Keys),
        }
    }
}

impl StateHash for Showing {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Scene => hasher.word(0),
            Self::Tray(group) => hasher.word(1).add(group),
            Self::Sheet(page) => hasher.word(2).add(page),
            Self::Weeding => hasher.word(3),
            Self::Naming(name) => hasher.word(4).add(name),
            Self::Binding(command) => hasher.word(5).add(command),
        };
    }
}

/// What a widget stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Do(Command),
    OpenTray(Group),
    OpenPage(Page),
    Close,
    Leave,
    Pick(Tool),
    PickKind(&'static Kind),
    Weigh(Weight),
    Jellify,
    Alter(Change),
    Home,
    Map,
    Scrub,
    StartHere,
    Dial(Dial),
    Widen,
    Edges(Edges),
    Toggle(Switch),
    Rebind(Command),
    UsualKeys,
    Start(Preset),
    /// A saved scene, by its place on the shelf.
    Card(usize),
    /// Goes to the page of saved scenes that begins with this one.
    Leaf(usize),
    Weed,
    Name,
    Type(char),
    Save,
}

impl Sandbox {
    /// Lists the widgets for what is open.
    pub(crate) fn lay_out(&mut self) {
        let mut widgets = core::mem::take(&mut self.panel.widgets);
        widgets.clear();
        match self.showing.page() {
            Some(page) => self.sheet(page, &mut widgets),
            None => self.dock(&mut widgets),
        }
        self.panel.widgets = widgets;
    }
}
