//! Buttons and sliders for a stylus, in the touch screen's own pixels.
//!
//! An app lists its [`Widget`]s afresh every frame, each with the action that it stands for. A
//! [`Panel`] follows the [`Pointer`] over them, and says which action is meant.

mod keyboard;
mod look;
mod name_box;
mod notice;
mod pointer;

use keyboard::BACKSPACE;
pub use keyboard::keyboard;
pub use name_box::NameBox;
pub use notice::Notice;
pub use pointer::{Phase, Pointer, Pointing};

use crate::Area;
use crate::art::Cut;
use crate::time::{Ease, Tween};
use alloc::{borrow::Cow, string::String, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::Vec2;
use wobble_core::math::clamp;

/// A press that ends this near its button still counts, in px: a stylus skids as it lifts.
const SKID: f32 = 8.0;
/// A pressed button's scale, and the seconds it takes to get there and to spring back.
const PRESSED_SCALE: f32 = 0.86;
const PRESS_TIME: f32 = 0.05;
const SPRING_TIME: f32 = 0.2;

/// Something on the touch screen that stands for an action of type `A`.
#[derive(Clone, Debug)]
pub struct Widget<A> {
    /// All of it feels the stylus, though it is drawn a little smaller.
    pub area: Area,
    /// What it is called, whether or not that is shown.
    pub name: Cow<'static, str>,
    /// What it stands for. One with none only keeps the stylus from what is under it.
    pub action: Option<A>,
    look: Look,
    is_on: bool,
}

#[derive(Clone, Debug)]
enum Look {
    Button { icon: Icon, shows_name: bool },
    Slider { share: f32, readout: String },
    Label,
    Backing,
    Bare,
}

#[derive(Clone, Copy, Debug)]
enum Icon {
    None,
    Cut(&'static Cut),
    /// The app draws it.
    Custom,
}

impl<A> Widget<A> {
    fn new(area: Area, name: impl Into<Cow<'static, str>>, action: Option<A>, look: Look) -> Self {
        Self { area, name: name.into(), action, look, is_on: false }
    }

    /// A button that shows its name.
    pub fn button(area: Area, name: impl Into<Cow<'static, str>>, action: A) -> Self {
        Self::new(area, name, Some(action), Look::Button { icon: Icon::None, shows_name: true })
    }

    /// A slider whose knob is `share` of the way along, with its value in words.
    pub fn slider(area: Area, name: &'static str, action: A, share: f32, readout: String) -> Self {
        Self::new(area, name, Some(action), Look::Slider { share: clamp(share, 0.0, 1.0), readout })
    }

    /// A line of text.
    pub fn label(area: Area, text: impl Into<Cow<'static, str>>) -> Self {
        Self::new(area, text, None, Look::Label)
    }

    /// A plate for other widgets to sit on.
    pub fn backing(area: Area) -> Self {
        Self::new(area, "", None, Look::Backing)
    }

    /// An area that the app draws itself.
    pub fn bare(area: Area, name: &'static str, action: A) -> Self {
        Self::new(area, name, Some(action), Look::Bare)
    }

    /// This button with an icon: the app's own drawing, if `cut` is `None`.
    #[must_use]
    pub fn icon(mut self, cut: impl Into<Option<&'static Cut>>) -> Self {
        if let Look::Button { icon, .. } = &mut self.look {
            *icon = cut.into().map_or(Icon::Custom, Icon::Cut);
        }
        self
    }

    /// This button without its name on it.
    #[must_use]
    pub fn wordless(mut self) -> Self {
        if let Look::Button { shows_name, .. } = &mut self.look {
            *shows_name = false;
        }
        self
    }

    /// This button, lit if `is_on`.
    #[must_use]
    pub fn lit(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    /// This widget, faded and deaf unless `is_enabled`.
    #[must_use]
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { action: self.action.filter(|_| is_enabled), ..self }
    }

    /// The two ends of a slider's track.
    pub fn track(&self) -> [Vec2; 2] {
        look::track(self.area)
    }

    fn share_at(&self, point: Vec2) -> f32 {
        let [from, to] = self.track();
        clamp((point.x - from.x) / (to.x - from.x), 0.0, 1.0)
    }
}

/// What the pointer did in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use<A> {
    /// It is down on this widget: at this point, and this share of the way along a slider.
    Held(A, Vec2, f32),
    /// It was lifted from the widget that it went down on.
    Chosen(A),
    /// Its stroke began on no widget, and is the app's.
    Free(Pointing),
}

/// The widgets on show, back to front, and the one that is held.
#[derive(Clone, Debug)]
pub struct Panel<A> {
    /// For the app to clear and fill.
    pub widgets: Vec<Widget<A>>,
    /// What the last stroke went down on, and where that was.
    grip: Option<(Option<A>, Area)>,
    scale: Tween,
}

impl<A> Default for Panel<A> {
    fn default() -> Self {
        Self { widgets: Vec::new(), grip: None, scale: Tween::at(1.0) }
    }
}

impl<A: Copy + PartialEq> Panel<A> {
    /// The widget in front at `point`.
    pub fn widget_at(&self, point: Vec2) -> Option<&Widget<A>> {
        self.widgets.iter().rev().find(|widget| widget.area.holds(point))
    }

    /// Moves on a frame.
    pub fn follow(&mut self, pointing: Option<Pointing>) -> Option<Use<A>> {
        self.scale.step();
        let pointing = pointing?;
        if pointing.phase == Phase::Down {
            self.grip = self.widget_at(pointing.point).map(|widget| (widget.action, widget.area));
        }
        let Some((action, area)) = self.grip else { return Some(Use::Free(pointing)) };
        let is_over = area.grown(SKID).holds(pointing.point);
        if is_over && pointing.phase.is_down() {
            self.scale.go(PRESSED_SCALE, PRESS_TIME, Ease::Out);
        } else {
            self.scale.go(1.0, SPRING_TIME, Ease::Back);
        }
        // A widget that has gone, or been disabled, since the press does nothing more.
        let widget =
            self.widgets.iter().find(|widget| widget.action == action && widget.area == area)?;
        match pointing.phase {
            Phase::Down | Phase::Held => {
                Some(Use::Held(action?, pointing.point, widget.share_at(pointing.point)))
            }
            Phase::Lifted if is_over => Some(Use::Chosen(action?)),
            Phase::Lifted | Phase::Cancelled => None,
        }
    }
}

impl<A> StateHash for Panel<A> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.grip.as_ref().map(|(_, area)| area.low)).word(self.widgets.len() as u32);
    }
}
