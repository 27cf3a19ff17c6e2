//! What a user of the engine says about dragging a body.

use crate::definition::{NO_MINIMUM, Validate, definition};
use crate::math::{Vec2, max, vec2};
use crate::snapshot::{hash_as_state, state_enum};
use crate::{Axes, Result, Spring, ViewId};

definition! {
    /// Where a pointer may take a body, and where the body goes when it is let go.
    ///
    /// An *offset* is a position measured from the body's home.
    DragRules {
        /// The axes that it moves along.
        axes: Axes = Axes::X.union(Axes::Y),
        /// How far it may go.
        bounds: DragBounds = DragBounds::None,
        /// The share of the pointer's motion that it follows just past its bounds, up to 1. At
        /// zero it stops dead there.
        elastic: f32 = 0.5; at least 0.0,
        /// The distance past its bounds that a drag approaches and never reaches, in px.
        overscroll: f32 = 300.0; at least 1.0,
        /// Whether it glides to a stop and stays there, in place of following gravity and its
        /// anchor's position spring. A body with no anchor gets a home where it is.
        glide: bool = true,
        /// How fast a glide slows, in 1/s. A fling travels its speed divided by this.
        friction: f32 = 4.0; at least 0.01,
        /// Takes it to a snap point, and back inside its bounds.
        spring: Spring = Spring::SMOOTH,
        /// A glide ends at an offset that is a multiple of this. Zero is no grid on that axis.
        grid: Vec2 = Vec2::ZERO; at least 0.0,
    }
}

/// How far a body may be dragged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum DragBounds {
    /// Any distance.
    #[default]
    None,
    /// A box of offsets. For a body with no home, they are positions in the world.
    Box {
        /// The least offsets.
        min: Vec2,
        /// The greatest. One that is below the least counts as equal to it.
        max: Vec2,
    },
    /// The body's first view stays inside this one. On an axis where it is the larger of the two,
    /// it keeps this one covered instead, as the content of a scrolling list does.
    View(ViewId),
}

/// A change to how a [`Body`](crate::Body) is dragged. All but `Clear` give a body with no rules
/// the default ones.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DragCommand<'a> {
    /// Replaces the rules, and keeps the snap points.
    Rules(DragRules),
    /// Replaces the snap points, which are up to 16 offsets. They take the place of a grid.
    Snap(&'a [Vec2]),
    /// Sends the body to an offset within its bounds, on the rules' spring. It ends any grab.
    GlideTo(Vec2),
    /// Removes the rules and the snap points.
    Clear,
}

impl Validate for DragBounds {
    fn validate(self, name: &'static str, _: f32) -> Result<Self> {
        let Self::Box { min: low, max: high } = self else { return Ok(self) };
        let low = low.validate(name, NO_MINIMUM)?;
        let high = high.validate(name, NO_MINIMUM)?;
        Ok(Self::Box { min: low, max: vec2(max(low.x, high.x), max(low.y, high.y)) })
    }
}

state_enum!(DragBounds { 0: None, 1: Box { min, max }, 2: View(view) });
hash_as_state!(DragBounds);
