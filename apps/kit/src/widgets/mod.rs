//! Buttons and sliders for a stylus, in the touch screen's own pixels.
//!
//! This is an immediate-mode UI. An app rebuilds its list of [`Widget`]s every frame, each with an
//! action. A [`Panel`] hit-tests the [`Pointer`] against them and reports an [`Interaction`].

mod draw;
mod keyboard;
mod name_field;
mod notice;
mod pointer;
mod scroll_list;

use keyboard::BACKSPACE;
pub use keyboard::keyboard;
pub use name_field::NameField;
pub use notice::Notice;
pub use pointer::{Phase, Pointer, PointerEvent};
pub use scroll_list::ScrollList;

use crate::Area;
use crate::art::AtlasRegion;
use crate::time::{Ease, Tween};
use alloc::{borrow::Cow, string::String, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::Vec2;
use wobble_core::math::clamp;

/// A press that ends within this distance of its button still counts, because a stylus slips as it
/// lifts. In px.
const TOUCH_SLOP: f32 = 8.0;
/// A pressed button's scale, and the seconds it takes to get there and to spring back.
const PRESSED_SCALE: f32 = 0.86;
const PRESS_TIME: f32 = 0.05;
const SPRING_TIME: f32 = 0.2;

/// A control on the touch screen that triggers an action of type `A`.
#[derive(Clone, Debug)]
pub struct Widget<A> {
    /// The hit area. The widget is drawn slightly smaller.
    pub area: Area,
    /// Its name, which is also its label unless that is hidden.
    pub name: Cow<'static, str>,
    /// The action that it triggers. A widget with none only blocks the stylus from what is under
    /// it.
    pub action: Option<A>,
    appearance: Appearance,
    is_on: bool,
    clip: Option<Area>,
}

#[derive(Clone, Debug)]
enum Appearance {
    Button { icon: Icon, shows_name: bool },
    Slider { fraction: f32, readout: String },
    Label,
    Background,
    Custom,
}

#[derive(Clone, Copy, Debug)]
enum Icon {
    None,
    AtlasRegion(&'static AtlasRegion),
    /// The app draws it.
    Custom,
}

impl<A> Widget<A> {
    fn new(
        area: Area,
        name: impl Into<Cow<'static, str>>,
        action: Option<A>,
        appearance: Appearance,
    ) -> Self {
        Self { area, name: name.into(), action, appearance, is_on: false, clip: None }
    }

    /// A button that shows its name.
    pub fn button(area: Area, name: impl Into<Cow<'static, str>>, action: A) -> Self {
        Self::new(
            area,
            name,
            Some(action),
            Appearance::Button { icon: Icon::None, shows_name: true },
        )
    }

    /// A slider whose knob is `fraction` of the way along, with its value in words.
    pub fn slider(
        area: Area,
        name: &'static str,
        action: A,
        fraction: f32,
        readout: String,
    ) -> Self {
        Self::new(
            area,
            name,
            Some(action),
            Appearance::Slider { fraction: clamp(fraction, 0.0, 1.0), readout },
        )
    }

    /// A line of text.
    pub fn label(area: Area, text: impl Into<Cow<'static, str>>) -> Self {
        Self::new(area, text, None, Appearance::Label)
    }

    /// A background for other widgets.
    pub fn background(area: Area) -> Self {
        Self::new(area, "", None, Appearance::Background)
    }

    /// An area that the app draws itself.
    pub fn custom(area: Area, name: &'static str, action: A) -> Self {
        Self::new(area, name, Some(action), Appearance::Custom)
    }

    /// This button with an icon: the app's own drawing, if `region` is `None`.
    #[must_use]
    pub fn icon(mut self, region: impl Into<Option<&'static AtlasRegion>>) -> Self {
        if let Appearance::Button { icon, .. } = &mut self.appearance {
            *icon = region.into().map_or(Icon::Custom, Icon::AtlasRegion);
        }
        self
    }

    /// This button with its name hidden.
    #[must_use]
    pub fn icon_only(mut self) -> Self {
        if let Appearance::Button { shows_name, .. } = &mut self.appearance {
            *shows_name = false;
        }
        self
    }

    /// This button, highlighted if `is_on`.
    #[must_use]
    pub fn highlighted(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    /// This widget, faded and unresponsive unless `is_enabled`.
    #[must_use]
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { action: self.action.filter(|_| is_enabled), ..self }
    }

    /// This widget, drawn and touched only inside `area`, such as a [`ScrollList`]'s viewport.
    #[must_use]
    pub fn clipped(self, area: Area) -> Self {
        Self { clip: Some(area), ..self }
    }

    /// The part of `area` that its clip leaves, if any.
    pub fn visible_part(&self, area: Area) -> Option<Area> {
        let Some(clip) = self.clip else { return Some(area) };
        let part = Area { low: clip.nearest(area.low), high: clip.nearest(area.high) };
        (part.size().x > 0.0 && part.size().y > 0.0).then_some(part)
    }

    /// The two ends of a slider's track.
    pub fn track(&self) -> [Vec2; 2] {
        draw::track(self.area)
    }

    fn fraction_at(&self, point: Vec2) -> f32 {
        let [from, to] = self.track();
        clamp((point.x - from.x) / (to.x - from.x), 0.0, 1.0)
    }
}

/// What the pointer did in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interaction<A> {
    /// The pointer is down on a widget: its action, the pointer's position, and the slider value
    /// from 0 to 1.
    Held(A, Vec2, f32),
    /// A click: the pointer was lifted from the widget that it went down on.
    Chosen(A),
    /// The stroke began outside every widget, so the app handles it.
    Free(PointerEvent),
}

/// The visible widgets, and the one that has captured the pointer.
#[derive(Clone, Debug)]
pub struct Panel<A> {
    /// The widgets from back to front. The app clears and refills this list every frame.
    pub widgets: Vec<Widget<A>>,
    /// The action and area of the widget on which the last stroke began.
    capture: Option<(Option<A>, Area)>,
    scale: Tween,
}

impl<A> Default for Panel<A> {
    fn default() -> Self {
        Self { widgets: Vec::new(), capture: None, scale: Tween::at(1.0) }
    }
}

impl<A: Copy + PartialEq> Panel<A> {
    /// The widget in front at `point`.
    pub fn widget_at(&self, point: Vec2) -> Option<&Widget<A>> {
        let is_inside = |area: Area| area.contains(point);
        self.widgets.iter().rfind(|it| is_inside(it.area) && it.clip.is_none_or(is_inside))
    }

    /// Advances one frame.
    pub fn update(&mut self, pointer_event: Option<PointerEvent>) -> Option<Interaction<A>> {
        self.scale.step();
        let pointer_event = pointer_event?;
        if pointer_event.phase == Phase::Down {
            self.capture =
                self.widget_at(pointer_event.point).map(|widget| (widget.action, widget.area));
        }
        let Some((action, area)) = self.capture else {
            return Some(Interaction::Free(pointer_event));
        };
        let is_over = area.grown(TOUCH_SLOP).contains(pointer_event.point);
        if is_over && pointer_event.phase.is_down() {
            self.scale.animate_to(PRESSED_SCALE, PRESS_TIME, Ease::Out);
        } else {
            self.scale.animate_to(1.0, SPRING_TIME, Ease::Back);
        }
        // A widget that has gone, or been disabled, since the press does nothing more.
        let widget =
            self.widgets.iter().find(|widget| widget.action == action && widget.area == area)?;
        match pointer_event.phase {
            Phase::Down | Phase::Held => Some(Interaction::Held(
                action?,
                pointer_event.point,
                widget.fraction_at(pointer_event.point),
            )),
            Phase::Lifted if is_over => Some(Interaction::Chosen(action?)),
            Phase::Lifted | Phase::Cancelled => None,
        }
    }
}

impl<A> StateHash for Panel<A> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher
            .add(&self.capture.as_ref().map(|(_, area)| area.low))
            .word(self.widgets.len() as u32);
    }
}

// Aliases for programs written against release 0.1.0.
#[doc(hidden)]
pub use self::{Interaction as Use, NameField as NameBox, PointerEvent as Pointing};
