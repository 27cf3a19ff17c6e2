//! Drag rules: an axis, bounds with rubber-banding, and a glide that ends on a snap point.

mod axis;
mod hold;
mod rules;
mod solver;

pub use rules::{DragBounds, DragCommand, DragRules};
pub use solver::DragSolver;

use super::{Body, Motion};
use crate::definition::{NO_MINIMUM, Validate, validate_list};
use crate::math::{Bounds, Vec2, max, min, sanitize};
use crate::snapshot::state;
use crate::step::StepContext;
use crate::{Axes, GrabMode, LayoutBox, Result, Views, World};
use axis::Axis;
use core::array::from_fn;
use hold::Hold;
use wobble_contracts::limits::SNAP_POINTS;

#[derive(Clone, Debug)]
pub(super) struct Drag {
    rules: DragRules,
    snap_points: heapless::Vec<Vec2, SNAP_POINTS>,
    /// x and y.
    axes: [Axis; 2],
    hold: Option<Hold>,
    /// Whether the rules have changed since it chose its target. They can take several commands.
    needs_snap: bool,
}

state!(Drag { rules, snap_points, axes, hold, needs_snap });

/// The vector whose x and y are `part(0)` and `part(1)`.
fn by_axis(part: impl FnMut(usize) -> f32) -> Vec2 {
    Vec2::from(from_fn(part)).sanitized()
}

impl Drag {
    const NEW: Self = Self {
        rules: DragRules::new(),
        snap_points: heapless::Vec::new(),
        axes: [Axis::AT_HOME; 2],
        hold: None,
        needs_snap: false,
    };

    fn is_free(&self, axis: usize) -> bool {
        self.rules.axes.contains([Axes::X, Axes::Y][axis])
    }

    /// The offset that the rules allow for the pointer of `hold`.
    fn held_offset(&self, hold: &Hold, origin: Vec2) -> Vec2 {
        let wanted = hold.pointer + hold.grip - origin;
        by_axis(|axis| match self.is_free(axis) {
            true => self.axes[axis].rubber_band(
                wanted.along(axis),
                hold.offset_at_grab.along(axis),
                &self.rules,
            ),
            false => hold.offset_at_grab.along(axis),
        })
    }

    /// Where a glide that friction alone would end at `stop` must end instead, on each axis that
    /// snaps or is locked.
    fn snapped(&self, stop: Vec2) -> [Option<f32>; 2] {
        let allowed =
            |point: Vec2| {
                by_axis(|axis| {
                    if self.is_free(axis) { self.axes[axis].clamp(point.along(axis)) } else { 0.0 }
                })
            };
        let stop = allowed(stop);
        // A sum of squares is never negative, so its bits are in the same order as its value.
        let distance = |point: &Vec2| (*point - stop).sanitized().length_squared().to_bits();
        if let Some(nearest) = self.snap_points.iter().copied().map(allowed).min_by_key(distance) {
            return [Some(nearest.x), Some(nearest.y)];
        }
        from_fn(|axis| {
            let [stop, spacing] = [stop, self.rules.grid].map(|it| it.along(axis));
            if !self.is_free(axis) {
                return Some(0.0);
            }
            (spacing > 0.0).then(|| {
                // An end of the range that is between two lines counts as a line.
                let below = libm::floorf(stop / spacing) * spacing;
                let [below, above] = [below, below + spacing].map(|it| self.axes[axis].clamp(it));
                if stop - below <= above - stop { below } else { above }
            })
        })
    }

    /// Starts a glide.
    fn fling(&mut self, offset: Vec2, velocity: Vec2) {
        let targets = self.snapped(offset + velocity * (1.0 / self.rules.friction));
        for (index, (axis, target)) in self.axes.iter_mut().zip(targets).enumerate() {
            match target {
                Some(target) => {
                    axis.snap_to(target, offset.along(index), velocity.along(index), &self.rules)
                }
                None => axis.target = None,
            }
        }
        self.needs_snap = false;
    }

    /// Where the glide that is under way will end.
    fn glide_end(&self, offset: Vec2, velocity: Vec2) -> Vec2 {
        let coasted = offset + velocity * (1.0 / self.rules.friction);
        by_axis(|axis| self.axes[axis].clamp(self.axes[axis].target.unwrap_or(coasted.along(axis))))
    }
}

impl Body {
    /// Its drag rules, if it has been given any.
    pub fn drag_rules(&self) -> Option<DragRules> {
        self.extensions.drag.as_ref().map(|drag| drag.rules)
    }

    /// The snap points of its drag rules.
    pub fn snap_points(&self) -> &[Vec2] {
        self.extensions.drag.as_ref().map_or(&[], |drag| &drag.snap_points)
    }

    /// The least and the greatest offsets that its drag rules allowed in the last tick.
    pub fn drag_range(&self) -> Option<[Vec2; 2]> {
        let drag = self.extensions.drag.as_ref()?;
        Some([0, 1].map(|end| by_axis(|axis| drag.axes[axis].range[end])))
    }

    /// The offset at which its glide will end, if it has drag rules. While it is held, this is
    /// where it would end if it were let go now.
    pub fn glide_target(&self) -> Option<Vec2> {
        let mut drag = self.extensions.drag.clone()?;
        let velocity = drag.hold.map_or(self.velocity, |hold| hold.velocity);
        if drag.hold.is_some() {
            drag.fling(self.offset(), velocity);
        }
        Some(drag.glide_end(self.offset(), velocity))
    }

    fn drag_origin(&self) -> Vec2 {
        self.anchor.home.unwrap_or(Vec2::ZERO)
    }

    fn offset(&self) -> Vec2 {
        (self.position - self.drag_origin()).sanitized()
    }

    /// Each arm checks all of its numbers before it changes anything.
    pub(crate) fn apply_drag(&mut self, command: DragCommand<'_>) -> Result<()> {
        let mut drag = self.extensions.drag.clone().unwrap_or(Drag::NEW);
        drag.needs_snap = true;
        match command {
            DragCommand::Rules(rules) => drag.rules = rules.validated()?,
            DragCommand::Snap(points) => drag.snap_points = validate_list(points, "snap points")?,
            DragCommand::GlideTo(offset) => {
                let offset = offset.validate("offset", NO_MINIMUM)?.sanitized();
                for axis in 0..2 {
                    let target = if drag.is_free(axis) { offset.along(axis) } else { 0.0 };
                    drag.axes[axis] =
                        Axis { target: Some(target), frequency_scale: 1.0, ..drag.axes[axis] };
                }
                drag.hold = None;
                drag.needs_snap = false;
                self.motion = Motion::Free;
                self.extensions.expect_rest();
            }
            DragCommand::Clear => {
                self.extensions.drag = None;
                return Ok(());
            }
        }
        if drag.rules.glide {
            self.ensure_home();
        }
        self.extensions.enable().drag = Some(drag);
        Ok(())
    }

    /// Whether its drag rules move it, in place of gravity and its anchor's position spring.
    #[inline]
    pub(super) fn has_glide_enabled(&self) -> bool {
        self.extensions.drag.as_ref().is_some_and(|drag| drag.rules.glide)
    }

    /// Changes its velocity by `step.h` seconds under its drag rules.
    fn glide(&mut self, step: &StepContext) {
        let offset = self.offset();
        let before = self.velocity;
        if let Motion::Held(state) = self.motion {
            if self.mass.is_movable() {
                self.apply_tether(&state, step);
            }
            return;
        }
        let Some(drag) = self.extensions.drag.as_mut().filter(|_| self.anchor.home.is_some())
        else {
            return;
        };
        self.velocity = by_axis(|axis| {
            drag.axes[axis].next_speed(offset.along(axis), before.along(axis), &drag.rules, step.h)
        });
        if self.is_airborne() {
            self.velocity.y = before.y + self.anchor.def.air_gravity * step.h;
        }
    }

    /// From its home to where it rests.
    fn rest_offset(&self) -> Vec2 {
        let drag = self.extensions.drag.as_ref().filter(|drag| drag.rules.glide);
        drag.map_or(Vec2::ZERO, |drag| drag.glide_end(self.offset(), Vec2::ZERO))
    }

    /// Chooses where to glide to, after something has given it a new position or velocity.
    fn restart_glide(&mut self) {
        let offset = self.offset();
        if let Some(drag) = self.extensions.drag.as_mut().filter(|_| self.anchor.home.is_some()) {
            drag.fling(offset, self.velocity);
        }
    }

    /// Puts a new grab under the drag rules, if there are any.
    pub(super) fn begin_hold(&mut self, pointer: Vec2) {
        let hold = Hold::new(pointer, self.position, self.offset());
        if let Some(drag) = &mut self.extensions.drag {
            drag.hold = Some(hold);
        }
    }

    /// Makes the grab follow a pointer only as far as the drag rules allow.
    fn limit_pointer(&mut self, pointer: Vec2) {
        let origin = self.drag_origin();
        let Motion::Held(state) = &mut self.motion else { return };
        if let Some(drag) = &mut self.extensions.drag
            && let Some(mut hold) = drag.hold
        {
            hold.pointer = pointer;
            drag.hold = Some(hold);
            state.pointer = (origin + drag.held_offset(&hold, origin) - hold.grip).sanitized();
        }
    }

    pub(super) fn shift_hold(&mut self, by: Vec2) {
        if let Some(Drag { hold: Some(hold), .. }) = &mut self.extensions.drag {
            hold.shift(by);
        }
    }

    /// Measures the velocity of a grab under drag rules. Call it once a tick.
    fn sample_hold(&mut self, seconds: f32) {
        let Some(drag) = &mut self.extensions.drag else { return };
        match (&self.motion, &mut drag.hold) {
            (Motion::Held(state), Some(hold)) => {
                hold.sample(state.pointer + hold.grip, seconds);
                if state.mode == GrabMode::Carry {
                    self.velocity = hold.velocity;
                }
            }
            _ => drag.hold = None,
        }
    }

    /// Ends a grab under drag rules. Returns the velocity that it had.
    fn end_hold(&mut self, pointer: Vec2, seconds: f32) -> Option<Vec2> {
        let mut hold = self.extensions.drag.as_mut()?.hold.take()?;
        // A flick can be so quick that no tick has seen its last move.
        if hold.has_moved_to(pointer + hold.grip) {
            hold.sample(pointer + hold.grip, seconds);
        }
        Some(hold.velocity)
    }

    /// Follows the layout with its drag rules. Returns whether that has changed anything.
    fn update_drag(&mut self, world: &World, views: &dyn Views) -> bool {
        let Some(rules) = self.drag_rules() else { return false };
        let ranges = self.measure_ranges(rules.bounds, world, views);
        let offset = self.offset();
        let Some(drag) = &mut self.extensions.drag else { return false };
        let before = drag.axes;
        for (axis, range) in ranges.into_iter().enumerate() {
            drag.axes[axis].range = if drag.is_free(axis) { range } else { [0.0; 2] };
        }
        if core::mem::take(&mut drag.needs_snap) {
            let targets = drag.snapped(drag.glide_end(offset, self.velocity));
            for (axis, target) in drag.axes.iter_mut().zip(targets) {
                axis.target = target.or(axis.target);
            }
        }
        let has_changed = drag.axes != before;
        if let Some(hold) = drag.hold {
            self.limit_pointer(hold.pointer);
        }
        has_changed
    }

    fn measure_ranges(
        &self,
        bounds: DragBounds,
        world: &World,
        views: &dyn Views,
    ) -> [[f32; 2]; 2] {
        let [low, high] = match bounds {
            DragBounds::Box { min, max } => [min, max],
            DragBounds::View(view) if let Some(layout) = LayoutBox::of(view, views) => {
                let own = self.view_box(views).unwrap_or_else(|| self.extent());
                let outer = Bounds::centred(
                    world.centre_of(&layout) - self.drag_origin(),
                    layout.size * 0.5,
                );
                [outer.low - own.low, outer.high - own.high]
            }
            _ => return [Axis::UNBOUNDED; 2],
        };
        from_fn(|axis| {
            let [low, high] = [low, high].map(|end| sanitize(end.along(axis)));
            [min(low, high), max(low, high)]
        })
    }

    /// The box of its first view, measured from its position.
    fn view_box(&self, views: &dyn Views) -> Option<Bounds> {
        let first = self.views.0.first()?;
        let size = LayoutBox::of(first.view, views)?.size;
        Some(Bounds::centred(first.offset, size * 0.5))
    }
}
