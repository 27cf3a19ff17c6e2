//! The state of Wobble's additions to a body: drag rules, a view shape, a transition and rest
//! events. A body that uses none hashes as it would without them, and a world that uses none spends
//! no time on them.

use super::drag::Drag;
use super::presence::Presence;
use super::{Body, DragSolver, Motion, ViewShape};
use crate::events::EventWriter;
use crate::math::sanitize;
use crate::snapshot::{NOT_NEGATIVE, Optional, state};
use crate::{BodyId, Event, Views, World};

/// A body has come to rest after this many seconds without visible motion. It is less than a world
/// takes, so that the event comes before a UI stops ticking.
const TIME_TO_REST: f32 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct Extensions {
    /// Whether any of the others has ever been set.
    pub is_enabled: bool,
    pub drag: Option<Drag>,
    pub view_shape: Option<ViewShape>,
    pub presence: Option<Presence>,
    pub rest_watch: Option<RestWatch>,
}

/// Decides when to send a body's rest event.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RestWatch {
    /// How long it has been still, if it has an event to send.
    still_for: Option<f32>,
}
state!(RestWatch { still_for in NOT_NEGATIVE });

impl Extensions {
    pub fn new(view_shape: Option<ViewShape>) -> Self {
        Self {
            is_enabled: view_shape.is_some(),
            drag: None,
            view_shape,
            presence: None,
            rest_watch: None,
        }
    }

    pub fn enable(&mut self) -> &mut Self {
        self.is_enabled = true;
        self
    }

    pub fn watch_rest(&mut self, is_on: bool) {
        self.enable().rest_watch = is_on.then(|| self.rest_watch.unwrap_or_default());
    }

    /// Makes sure of a rest event, even if the motion that was asked for is too small to see.
    pub fn expect_rest(&mut self) {
        if let Some(watch) = &mut self.rest_watch {
            watch.still_for = Some(0.0);
        }
    }
}

state!(Extensions { drag, view_shape, presence, rest_watch } derived { is_enabled: true });

impl Optional for Extensions {
    fn unused() -> Self {
        Self::new(None)
    }

    fn is_used(&self) -> bool {
        self.is_enabled
    }
}

impl Body {
    #[inline]
    pub(crate) fn has_extensions(&self) -> bool {
        self.extensions.is_enabled
    }

    /// Starts a tick. Returns whether the layout has changed anything.
    #[inline(never)]
    pub(crate) fn read_extensions_layout(
        &mut self,
        world: &World,
        views: &dyn Views,
        drag: DragSolver,
    ) -> bool {
        self.fit_view(world, views) | drag.follow_layout(self, world, views)
    }

    /// Ends a tick of `seconds` in a world that uses extensions. Returns whether the world must
    /// keep ticking.
    #[inline(never)]
    pub(crate) fn finish_extended_tick(
        &mut self,
        id: BodyId,
        seconds: f32,
        world: &World,
        views: &mut dyn Views,
        events: &mut EventWriter<'_>,
        drag: DragSolver,
    ) -> bool {
        self.smooth_pointer(seconds);
        drag.sample_hold(self, seconds);
        let substeps = world.def.substeps;
        if let Some(event) = self.advance_presence(id, seconds / substeps as f32, substeps) {
            events.record(event);
        }
        self.write_poses(self.transitioned_pose(), world, views);
        let is_moving = self.prevents_rest(seconds)
            || self.extensions.presence.is_some_and(|it| it.is_changing());
        let is_held = matches!(self.motion, Motion::Held(_));
        let Some(RestWatch { still_for }) = &mut self.extensions.rest_watch else {
            return is_moving;
        };
        *still_for = match *still_for {
            _ if is_moving || is_held => Some(0.0),
            Some(time) if time + seconds >= TIME_TO_REST => {
                events.record(Event::Rest { body: id, position: self.position });
                None
            }
            time => time.map(|time| sanitize(time + seconds)),
        };
        is_moving
    }
}
