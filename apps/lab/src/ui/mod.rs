//! The touch screen: its pages, and what their controls stand for.

mod act;
mod icons;
mod pages;
mod paint;

use alloc::{borrow::Cow, string::String};
use icons::Icon;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;
use wobble_kit::widgets::NameField;

const TOP_SCREEN: Vec2 = vec2(400.0, 240.0);
/// The top screen again, for the stylus to reach into, and how much smaller it is.
const PAD: Area = Area::new(2.0, 26.0, 200.0, 120.0);
const PAD_SCALE: f32 = 0.5;
/// Beside it: the chart, or the ready-made moves.
const SIDE: Area = Area::new(204.0, 26.0, 114.0, 120.0);
/// Saved setups on a page.
const SHELF_ROWS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Bench,
    Scenes,
    Shot,
    /// From this saved setup on; and one that the next tap on its cross removes.
    Files {
        first: usize,
        doomed: Option<usize>,
    },
    Naming(NameField),
}

impl Page {
    const FILES: Self = Self::Files { first: 0, doomed: None };

    fn has_pad(&self) -> bool {
        matches!(self, Self::Bench | Self::Shot)
    }
}

impl StateHash for Page {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Bench => hasher.word(0),
            Self::Scenes => hasher.word(1),
            Self::Shot => hasher.word(2),
            Self::Files { first, doomed } => {
                hasher.word(3).word(*first as u32).add(&doomed.map(|at| at as u32))
            }
            Self::Naming(name) => hasher.word(4).add(name),
        };
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    ShowScenes,
    ShowShot,
    ShowFiles,
    Pause,
    Restart,
    Scene(usize),
    Reseed,
    Effect,
    Menu,
    /// Whether a drag on the pad throws a body, or else turns the camera.
    Throwing(bool),
    /// By this factor a frame.
    Zoom(f32),
    Press,
    Slide(usize),
    Pick(usize, u8),
    Move(usize),
    Scrub,
    Play,
    SetKey,
    RemoveKey,
    /// Starts a shot afresh, from where the camera is.
    ClearKeys,
    Loop,
    Length,
    Open(usize),
    Remove(usize),
    Leaf(usize),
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
    look: Look,
    is_lit: bool,
}

#[derive(Clone, Debug)]
enum Look {
    Button {
        icon: Option<&'static Icon>,
    },
    /// With so many named stops.
    Slider {
        fraction: f32,
        reading: String,
        stops: usize,
    },
    Timeline,
    Label,
    /// The name of the row of choices that follows it.
    Heading,
}

impl Control {
    fn button(area: Area, name: impl Into<Cow<'static, str>>, action: Action) -> Self {
        Self { action: Some(action), look: Look::Button { icon: None }, ..Self::label(area, name) }
    }

    fn label(area: Area, text: impl Into<Cow<'static, str>>) -> Self {
        Self { area, name: text.into(), action: None, look: Look::Label, is_lit: false }
    }

    fn with(self, look: Look) -> Self {
        Self { look, ..self }
    }

    fn highlighted(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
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
