//! A body entering and leaving the screen, by scale and opacity.

use super::{Body, Pose};
use crate::definition::definition;
use crate::math::{clamp, lerp, max, sanitize};
use crate::snapshot::{state, state_enum};
use crate::spring::SpringState;
use crate::{BodyId, Event, Spring};

/// A transition is over when this share of it is left.
const END_DISTANCE: f32 = 0.005;
/// One that shows a body must also be slower than this, in 1/s, so that it can bounce first.
const END_SPEED: f32 = 0.1;

definition! {
    /// How a body's views appear and disappear. It does not change how the body collides.
    Transition {
        /// The scale of a hidden body.
        scale: f32 = 0.0; at least 0.0,
        /// The opacity of a hidden body.
        opacity: f32 = 0.0; at least 0.0,
        /// Moves it between hidden and shown. With no stiffness, the change is immediate.
        spring: Spring = Spring::SNAPPY,
    }
}

/// The state of a body that is not simply shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Presence {
    transition: Transition,
    /// 0 is hidden, and 1 is shown.
    progress: SpringState,
    phase: Phase,
}
state!(Presence { transition, progress, phase });

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Showing,
    Hiding,
    Hidden,
}

state_enum!(Phase { 0: Showing, 1: Hiding, 2: Hidden });

impl Presence {
    pub fn is_changing(&self) -> bool {
        self.phase != Phase::Hidden
    }
}

impl Body {
    /// Its pose, with the scale and the opacity of any transition.
    #[inline(never)]
    pub(super) fn transitioned_pose(&self) -> Pose {
        let mut pose = self.compute_pose();
        if let Some(Presence { transition, progress, .. }) = &self.extensions.presence {
            let toward_one = |hidden: f32| sanitize(lerp(hidden, 1.0, progress.value));
            pose.scale = (pose.scale * max(toward_one(transition.scale), 0.0)).sanitized();
            pose.opacity = clamp(toward_one(transition.opacity), 0.0, 1.0);
        }
        pose
    }

    /// Starts to show it. A body that is already shown starts again from hidden.
    pub(super) fn show(&mut self, transition: Transition) {
        let was_shown = self.extensions.presence.is_none();
        self.start_transition(transition, Phase::Showing, 0.0);
        if was_shown {
            self.pose = self.transitioned_pose();
            self.previous_pose = self.pose;
        }
    }

    pub(super) fn hide(&mut self, transition: Transition) {
        self.start_transition(transition, Phase::Hiding, 1.0);
    }

    /// A transition that is under way keeps its progress and its speed.
    fn start_transition(&mut self, transition: Transition, phase: Phase, from: f32) {
        let progress = self.extensions.presence.map_or(SpringState::at(from), |it| it.progress);
        self.extensions.enable().presence = Some(Presence { transition, progress, phase });
        self.extensions.expect_rest();
    }

    /// Advances its transition by `substeps` of `h` seconds. Returns the event of its end.
    pub(super) fn advance_presence(
        &mut self,
        body: BodyId,
        h: f32,
        substeps: u32,
    ) -> Option<Event> {
        let presence = self.extensions.presence.as_mut().filter(|it| it.is_changing())?;
        let spring = presence.transition.spring;
        let target = if presence.phase == Phase::Showing { 1.0 } else { 0.0 };
        (0..substeps).for_each(|_| presence.progress.step(spring, target, h));
        let SpringState { value, speed } = presence.progress;
        let is_settled = (value - 1.0).abs() < END_DISTANCE && speed.abs() < END_SPEED;
        match presence.phase {
            Phase::Showing if is_settled || !spring.is_on() => {
                self.extensions.presence = None;
                Some(Event::Shown { body })
            }
            Phase::Hiding if value < END_DISTANCE || !spring.is_on() => {
                presence.progress = SpringState::at(0.0);
                presence.phase = Phase::Hidden;
                Some(Event::Hidden { body })
            }
            _ => None,
        }
    }
}
