//! Where the rest of a body's code calls its drag rules. See [`crate::stages`].

use crate::math::Vec2;
use crate::step::StepContext;
use crate::{Body, Views, World};

#[derive(Debug)]
struct Functions {
    follow_layout: fn(&mut Body, &World, &dyn Views) -> bool,
    glide: fn(&mut Body, &StepContext),
    rest_offset: fn(&Body) -> Vec2,
    restart_glide: fn(&mut Body),
    limit_pointer: fn(&mut Body, Vec2),
    sample_hold: fn(&mut Body, f32),
    end_hold: fn(&mut Body, Vec2, f32) -> Option<Vec2>,
}

static FUNCTIONS: Functions = Functions {
    follow_layout: Body::update_drag,
    glide: Body::glide,
    rest_offset: Body::rest_offset,
    restart_glide: Body::restart_glide,
    limit_pointer: Body::limit_pointer,
    sample_hold: Body::sample_hold,
    end_hold: Body::end_hold,
};

/// The code of the drag rules, unless no body of the engine has ever had any. Each method calls the
/// body's function of the same purpose, and does nothing for a body with no rules.
#[derive(Clone, Copy, Debug)]
pub struct DragSolver(Option<&'static Functions>);

impl DragSolver {
    pub(crate) const NONE: Self = Self(None);
    pub(crate) const LINKED: Self = Self(Some(&FUNCTIONS));

    #[inline]
    fn of(self, body: &Body) -> Option<&'static Functions> {
        self.0.filter(|_| body.extensions.drag.is_some())
    }

    pub(crate) fn follow_layout(self, body: &mut Body, world: &World, views: &dyn Views) -> bool {
        self.of(body).is_some_and(|it| (it.follow_layout)(body, world, views))
    }

    #[inline(never)]
    pub(crate) fn glide(self, body: &mut Body, step: &StepContext) {
        if let Some(it) = self.of(body) {
            (it.glide)(body, step);
        }
    }

    #[inline(never)]
    pub(crate) fn rest_offset(self, body: &Body) -> Vec2 {
        self.of(body).map_or(Vec2::ZERO, |it| (it.rest_offset)(body))
    }

    pub(crate) fn restart_glide(self, body: &mut Body) {
        if let Some(it) = self.of(body) {
            (it.restart_glide)(body);
        }
    }

    pub(crate) fn limit_pointer(self, body: &mut Body, pointer: Vec2) {
        if let Some(it) = self.of(body) {
            (it.limit_pointer)(body, pointer);
        }
    }

    pub(crate) fn sample_hold(self, body: &mut Body, seconds: f32) {
        if let Some(it) = self.of(body) {
            (it.sample_hold)(body, seconds);
        }
    }

    pub(crate) fn end_hold(self, body: &mut Body, pointer: Vec2, seconds: f32) -> Option<Vec2> {
        (self.of(body)?.end_hold)(body, pointer, seconds)
    }
}
