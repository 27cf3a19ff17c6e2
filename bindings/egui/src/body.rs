//! What a widget's body is like, and what showing it gives back.

use egui::Response;
use wobble_core::{AnchorDef, BodyDef, BodyId, JellyDef, Result, Spring, ViewShape};

/// The jelly of both presets.
const JELLY: JellyDef = JellyDef::new().squash(Spring::WOBBLY).pulse(Spring::BOUNCY);

/// Describes the body of a widget, for [`Stage::body`](crate::Stage::body).
///
/// Its name must be unique on its stage. The name is how the widget finds its body in the next
/// frame, and what a recording calls it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Body<'a> {
    pub(crate) name: &'a str,
    pub(crate) def: BodyDef<'a>,
    pub(crate) is_draggable: bool,
}

impl<'a> Body<'a> {
    /// A body with a definition of your own. The definition is read when the body is created, and
    /// the widget takes the place of its views.
    pub const fn new(name: &'a str, def: BodyDef<'a>) -> Self {
        Self { name, def, is_draggable: false }
    }

    /// A body that springs to wherever egui lays its widget out, and touches nothing.
    pub const fn anchored(name: &'a str) -> Self {
        let anchor = AnchorDef::layout().spring(Spring::BOUNCY).spin_spring(Spring::BOUNCY);
        let jelly = JELLY.land_gain(0.01).land_max(4.0).lean(Spring::WOBBLY).lean_gain(0.02);
        Self::new(name, BodyDef::new().anchor(anchor).jelly(jelly))
    }

    /// A body with its widget's size, which starts where that is laid out, falls and collides.
    pub const fn loose(name: &'a str) -> Self {
        let jelly = JELLY.squash_impact(0.004).min_speed(150.0);
        Self::new(name, BodyDef::new().view_shape(ViewShape::new().corner(4.0)).jelly(jelly))
    }

    /// Lets the pointer drag and throw it, by any part of the widget that does not drag itself.
    pub const fn draggable(self) -> Self {
        Self { is_draggable: true, ..self }
    }
}

/// What [`Stage::body`](crate::Stage::body) returns.
#[derive(Debug)]
#[non_exhaustive]
pub struct BodyResponse<R> {
    /// What the closure returned.
    pub inner: R,
    /// The response of the whole widget. Its `rect` is where egui laid it out.
    pub response: Response,
    /// The body, or why the engine refused it. A widget with no body stays in its place.
    pub body: Result<BodyId>,
}
