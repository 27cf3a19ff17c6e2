//! The commands and queries of drag rules.

use crate::math::{Vec2, vec2};
use crate::{
    Axes, Body, BodyId, DragBounds, DragCommand, DragRules, Error, Physics, Result, ViewId,
};
use wobble_contracts::limits::SNAP_POINTS;
use wobble_contracts::wire::{Command, Query};

pub(super) fn run(
    physics: &mut Physics,
    id: BodyId,
    command: Command,
    given: &[f32],
) -> Result<()> {
    let body = physics.body(id)?;
    let rules = body.drag_rules().unwrap_or_default();
    let number = |index: usize| given.get(index).copied().unwrap_or(0.0);
    let point = |index: usize| vec2(number(index), number(index + 1));
    let mut points = heapless::Vec::<Vec2, SNAP_POINTS>::new();
    let command = match command {
        Command::DragRules => DragCommand::Rules(with_arguments(rules.bounds, given)),
        Command::DragBounds => DragCommand::Rules(rules.bounds(match given {
            [] => DragBounds::None,
            &[view] => DragBounds::View(ViewId(view as u32)),
            _ => DragBounds::Box { min: point(0), max: point(2) },
        })),
        Command::Snap | Command::AddSnap => {
            let kept = if command == Command::AddSnap { body.snap_points() } else { &[] };
            for point in kept.iter().copied().chain((0..given.len()).step_by(2).map(point)) {
                points
                    .push(point)
                    .map_err(|_| Error::OverLimit { what: "snap points", limit: SNAP_POINTS })?;
            }
            DragCommand::Snap(&points)
        }
        Command::GlideTo => DragCommand::GlideTo(point(0)),
        _ => DragCommand::Clear,
    };
    physics.apply(id, command)
}

/// An argument that is left out keeps its default.
fn with_arguments(bounds: DragBounds, given: &[f32]) -> DragRules {
    let mut rules = DragRules::new().bounds(bounds);
    let mut axes = f32::from(rules.axes.bits());
    let mut glide = 1.0;
    let DragRules { elastic, friction, grid, spring, overscroll, .. } = &mut rules;
    let fields = [
        &mut axes,
        elastic,
        friction,
        &mut grid.x,
        &mut grid.y,
        &mut spring.stiffness,
        &mut spring.damping,
        overscroll,
        &mut glide,
    ];
    fields.into_iter().zip(given).for_each(|(field, &value)| *field = value);
    rules.axes(Axes::from_bits_truncate(axes as u8)).glide(glide != 0.0)
}

/// Zero for a body with no drag rules.
pub(super) fn query(body: &Body, query: Query) -> f32 {
    let point = match query {
        Query::TargetX | Query::TargetY => body.glide_target(),
        Query::DragMinX | Query::DragMinY => body.drag_range().map(|[least, _]| least),
        _ => body.drag_range().map(|[_, greatest]| greatest),
    };
    let is_x = matches!(query, Query::TargetX | Query::DragMinX | Query::DragMaxX);
    point.map_or(0.0, |point| if is_x { point.x } else { point.y })
}
