//! The names from release 0.1.0 that have since been replaced. They keep working, and are hidden
//! from the documentation. Wobble's own code uses only the new names.
//!
//! Renamed types and functions are aliased at the end of their own modules, where their old paths
//! were.

use crate::art::AtlasRegion;
use crate::layout::Layout;
use crate::storage::{AutosaveFile, DocumentFolder, FileEvent};
use crate::time::{Ease, Tween};
use crate::widgets::{Interaction, NameField, Panel, PointerEvent, Widget};
use crate::{Area, Canvas, Paint};
use alloc::{string::String, vec::Vec};
use core::{fmt::Display, ops::Range, str::FromStr};
use keeping::News;
use wobble_contracts::frame::Affine;
use wobble_contracts::host::{Message, Request};
use wobble_core::{Vec2, ViewId};

#[doc(hidden)]
pub mod keeping {
    pub use crate::storage::{
        AutosaveFile as Kept, Content, DocumentFolder as Shelf, Entry, save_as_new as shelve,
    };
    use alloc::string::String;

    #[derive(Clone, Debug, PartialEq)]
    pub enum News<T> {
        Found(T),
        Saved(String),
        Trouble(String),
    }
}

fn to_news<T>(event: FileEvent<T>) -> News<T> {
    match event {
        FileEvent::Loaded(document) => News::Found(document),
        FileEvent::Saved(name) => News::Saved(name),
        FileEvent::Failed(reason) => News::Trouble(reason),
    }
}

impl AutosaveFile {
    #[doc(hidden)]
    pub fn hear<T: FromStr<Err: Display>>(
        &mut self,
        message: &Message,
        requests: &mut Vec<Request>,
    ) -> Option<News<T>> {
        self.handle_message(message, requests).map(to_news)
    }

    #[doc(hidden)]
    pub fn touch(&mut self) {
        self.mark_dirty();
    }
}

impl<T: FromStr<Err: Display> + Display> DocumentFolder<T> {
    #[doc(hidden)]
    pub fn hear(&mut self, message: &Message, requests: &mut Vec<Request>) -> Option<News<T>> {
        self.handle_message(message, requests).map(to_news)
    }

    #[doc(hidden)]
    pub fn show(&mut self, range: Range<usize>, requests: &mut Vec<Request>) {
        self.load_visible(range, requests);
    }
}

impl Area {
    #[doc(hidden)]
    pub fn holds(&self, point: Vec2) -> bool {
        self.contains(point)
    }
}

impl Canvas<'_> {
    #[doc(hidden)]
    pub fn plate(&mut self, region: &AtlasRegion, area: Area, paint: Paint) {
        self.nine_slice(region, area, paint);
    }
}

impl Paint {
    #[doc(hidden)]
    pub const fn glowing(self) -> Self {
        self.additive()
    }
}

impl Layout {
    #[doc(hidden)]
    pub fn place(&self, view: ViewId) -> Affine {
        self.transform(view)
    }
}

impl Tween {
    #[doc(hidden)]
    pub fn go(&mut self, target: f32, seconds: f32, ease: Ease) {
        self.animate_to(target, seconds, ease);
    }
}

impl NameField {
    #[doc(hidden)]
    pub const fn offering(text: String) -> Self {
        Self::with_selected(text)
    }

    #[doc(hidden)]
    pub fn is_offered(&self) -> bool {
        self.is_selected()
    }
}

impl<A> Widget<A> {
    #[doc(hidden)]
    pub fn backing(area: Area) -> Self {
        Self::background(area)
    }

    #[doc(hidden)]
    pub fn bare(area: Area, name: &'static str, action: A) -> Self {
        Self::custom(area, name, action)
    }

    #[doc(hidden)]
    pub fn wordless(self) -> Self {
        self.icon_only()
    }

    #[doc(hidden)]
    pub fn lit(self, is_on: bool) -> Self {
        self.highlighted(is_on)
    }
}

impl<A: Copy + PartialEq> Panel<A> {
    #[doc(hidden)]
    pub fn follow(&mut self, event: Option<PointerEvent>) -> Option<Interaction<A>> {
        self.update(event)
    }
}
