//! The touch screen: its pages, and what their controls stand for.

mod file_actions;
mod icons;
mod input;
mod pad;
mod pages;
mod paint;
mod shot_actions;

pub use pad::Ripple;

use alloc::{borrow::Cow, string::String};
use icons::Icon;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;
use wobble_kit::widgets::NameField;

pub const TOP_SCREEN: Vec2 = vec2(400.0, 240.0);
/// The pad: a scaled preview of the top screen, through which the stylus acts on the scene.
const PAD: Area = Area::new(2.0, 26.0, 200.0, 120.0);
const PAD_SCALE: f32 = 0.5;
/// The area beside the pad, for the chart or the preset shots.
const SIDE: Area = Area::new(204.0, 26.0, 114.0, 120.0);
/// The list of files. It ends in the middle of a row, which shows that there are more.
pub const FILE_LIST: Area = Area::new(1.0, 29.0, 318.0, 175.0);
pub const FILE_ROW_HEIGHT: f32 = 27.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Scenes,
    Shot,
    /// The list of files, and the label of one that is about to be removed.
    Files {
        to_remove: Option<String>,
    },
    Naming(NameField),
    /// The question whether to replace the file of this name.
    Replacing(NameField),
}

impl Page {
    const FILES: Self = Self::Files { to_remove: None };

    fn has_pad(&self) -> bool {
        matches!(self, Self::Main | Self::Shot)
    }

    pub fn wants_text(&self) -> bool {
        matches!(self, Self::Naming(_) | Self::Replacing(_))
    }

    /// The page that closing this one returns to.
    fn parent(&self) -> Self {
        match self {
            Self::Replacing(name) => Self::Naming(name.clone()),
            Self::Naming(_) => Self::FILES,
            Self::Files { to_remove: Some(_) } => Self::FILES,
            _ => Self::Main,
        }
    }

    /// Opens `page`, or closes it if it is open.
    fn toggle(&mut self, page: Self) {
        let is_open = core::mem::discriminant(self) == core::mem::discriminant(&page);
        *self = if is_open { Self::Main } else { page };
    }
}

impl StateHash for Page {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Main => hasher.word(0),
            Self::Scenes => hasher.word(1),
            Self::Shot => hasher.word(2),
            Self::Files { to_remove } => hasher.word(3).add(to_remove),
            Self::Naming(name) => hasher.word(4).add(name),
            Self::Replacing(name) => hasher.word(5).add(name),
        };
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    ShowScenes,
    ShowShot,
    ShowFiles,
    /// Closes the page or the question that is open.
    Back,
    Pause,
    Undo,
    Redo,
    Restart,
    /// Points the camera at the scene again.
    ResetView,
    Scene(usize),
    Reseed,
    Effect,
    Menu,
    /// Whether a drag on the pad throws a body, or else turns the camera.
    Throwing(bool),
    /// Zooms by this factor each frame.
    Zoom(f32),
    Press,
    Slide(usize),
    Pick(usize, u8),
    Scrub,
    Length,
    Shot(ShotAction),
    File(FileAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotAction {
    Move(usize),
    Play,
    SetKey,
    RemoveKey,
    /// Starts a shot afresh, from where the camera is.
    ClearKeys,
    Loop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileAction {
    Open(usize),
    Remove(usize),
    Name,
    Type(char),
    Save,
}

/// Something on the touch screen. One with no action is shown faintly, and does nothing.
#[derive(Clone, Debug)]
pub struct Control {
    pub area: Area,
    pub name: Cow<'static, str>,
    pub action: Option<Action>,
    appearance: Appearance,
    is_highlighted: bool,
    /// Whether it scrolls with the list of files, which clips it.
    is_listed: bool,
}

#[derive(Clone, Debug)]
enum Appearance {
    Button {
        icon: Option<&'static Icon>,
    },
    /// A slider, with `stops` tick marks.
    Slider {
        fraction: f32,
        readout: String,
        stops: usize,
    },
    Timeline,
    Label,
    /// The name of the row of choices that follows it.
    Heading,
}

impl Control {
    fn button(area: Area, name: impl Into<Cow<'static, str>>, action: Action) -> Self {
        Self {
            action: Some(action),
            appearance: Appearance::Button { icon: None },
            ..Self::label(area, name)
        }
    }

    fn label(area: Area, text: impl Into<Cow<'static, str>>) -> Self {
        Self {
            area,
            name: text.into(),
            action: None,
            appearance: Appearance::Label,
            is_highlighted: false,
            is_listed: false,
        }
    }

    fn with(self, appearance: Appearance) -> Self {
        Self { appearance, ..self }
    }

    fn highlighted(self, is_highlighted: bool) -> Self {
        Self { is_highlighted, ..self }
    }

    fn listed(self) -> Self {
        Self { is_listed: true, ..self }
    }

    fn enabled(self, is_enabled: bool) -> Self {
        Self { action: self.action.filter(|_| is_enabled), ..self }
    }

    /// The point that is `fraction` of the way along it, as the kit's panel measures a slider.
    pub fn along(&self, fraction: f32) -> Vec2 {
        let [from, to] = wobble_kit::widgets::Widget::custom(self.area, "", ()).track();
        vec2(from.x + (to.x - from.x) * fraction, self.area.middle().y)
    }
}
