//! What a stroke on the scene does.

mod create;
mod drag;
mod goals;
mod joints;
mod remove;
mod sliders;
mod tool;
mod water;
mod wheels;

pub use drag::Drag;
pub use goals::NewGoal;
pub use joints::Anchor;
pub use remove::ERASER_RADIUS;
pub use sliders::Rail;
pub use tool::{Group, Tool};
pub use water::{SPONGE_RADIUS, Watering};
pub use wheels::Wheel;

use crate::camera::CANVAS;
use crate::choice::Choice;
use crate::editor::EditResult;
use crate::geometry::{Kind, ShapeGeometry};
use crate::math::{snapped, straightened, wrapped};
use crate::preferences::Switch;
use crate::scene::{Hue, JointKind, Material, Motor};
use crate::workspace::{Selection, Workspace};
use alloc::{vec, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::math::{atan2, degrees};
use wobble_core::{Vec2, vec2};
use wobble_kit::widgets::{Phase, PointerEvent};

/// A stroke gains a point each time the stylus has gone this far, in screen px.
const STROKE_STEP: f32 = 2.5;
/// It stops growing at this many, which is enough to cross the widest world.
const STROKE_POINTS: usize = 1600;
/// A stroke within this distance of a screen edge scrolls the view, in screen px.
const EDGE: f32 = 10.0;
/// The speed of that scrolling, in screen px a frame.
const EDGE_SPEED: f32 = 3.0;
/// The camera's angle snaps to a right angle within this many degrees.
const ANGLE_SNAP: f32 = 5.0;

/// The gesture in progress. Its points are in world space unless noted.
#[derive(Clone, Debug)]
pub enum Gesture {
    Dragging(Drag),
    /// A shape that is being dragged out from a point: what it is so far, and where.
    Sizing {
        from: Vec2,
        to: Vec2,
        geometry: ShapeGeometry,
        position: Vec2,
    },
    /// A freehand shape or piece of terrain.
    Drawing(Vec<Vec2>),
    /// A straight piece of terrain, or a conveyor.
    DrawingLine([Vec2; 2]),
    /// A rod, a rope or a spring, from one end to the stylus.
    Joining(Anchor, Vec2),
    AddingWheel(Wheel),
    Railing(Rail),
    Watering(Watering),
    AddingGoal(NewGoal),
    /// A tap or a drain that is being carried, and the step from the stylus to it.
    Moving(Selection, Vec2),
    /// The Eraser or Delete tool, with the stylus's last position.
    Erasing(Vec2),
    /// The point of the world that stays under the stylus.
    Panning(Vec2),
    /// The camera's angle minus the stylus's angle about the screen's centre.
    Turning(f32),
}

#[derive(Debug)]
pub struct Toolbox {
    pub tool: Tool,
    /// What [`Tool::Sized`] makes.
    pub kind: &'static Kind,
    /// What the next shape is made of, and its colour.
    pub material: Material,
    pub hue: Hue,
    pub gesture: Option<Gesture>,
    /// The last point placed with the Points tool.
    pub last_point: Option<Vec2>,
    /// Where on the screen the stroke began.
    origin: Vec2,
    /// The tool of each group that was used last.
    last_used: Vec<Tool>,
}

impl Toolbox {
    pub fn new() -> Self {
        let mut last_used = Tool::ALL.to_vec();
        last_used.dedup_by_key(|tool| tool.info().group);
        Self {
            tool: Tool::Draw,
            kind: Kind::BOX,
            material: Material::PLAIN,
            hue: Hue::Pink,
            gesture: None,
            last_point: None,
            origin: Vec2::ZERO,
            last_used,
        }
    }

    pub fn last_used_in(&self, group: Group) -> Option<Tool> {
        self.last_used.get(group as usize).copied()
    }

    pub fn pick(&mut self, tool: Tool, workspace: &mut Workspace) -> EditResult {
        self.last_used[tool.info().group as usize] = tool;
        self.tool = tool;
        workspace.selected = None;
        self.cancel_gesture(workspace)
    }

    /// Cancels the gesture in progress.
    pub fn cancel_gesture(&mut self, workspace: &mut Workspace) -> EditResult {
        self.last_point = None;
        match self.gesture.take() {
            Some(Gesture::Dragging(hold)) => hold.release(false, workspace),
            Some(Gesture::Watering(watering)) => watering.cancel(workspace),
            _ => Ok(()),
        }
    }

    /// Handles a pointer event of a stroke that began on the scene.
    pub fn handle_pointer(
        &mut self,
        pointer_event: PointerEvent,
        workspace: &mut Workspace,
    ) -> EditResult {
        let point = workspace.camera.to_world(pointer_event.point);
        match pointer_event.phase {
            Phase::Down => {
                self.origin = pointer_event.point;
                self.gesture = self.begin(pointer_event.point, point, workspace)?;
                self.update_gesture(pointer_event.point, point, workspace)
            }
            Phase::Held => {
                let push = self.edge_push(pointer_event.point);
                if self.tool == Tool::Hills && push.x > 0.0 {
                    create::widen_world(point, workspace)?;
                }
                workspace.scroll(push);
                self.update_gesture(
                    pointer_event.point,
                    workspace.camera.to_world(pointer_event.point),
                    workspace,
                )
            }
            Phase::Lifted => {
                self.gesture.take().map_or(Ok(()), |gesture| self.finish(gesture, workspace))
            }
            Phase::Cancelled => self.cancel_gesture(workspace),
        }
    }

    /// The scroll for a stroke at a screen edge. Only terrain, joints and dragged shapes scroll the
    /// view.
    fn edge_push(&self, on_screen: Vec2) -> Vec2 {
        let may_leave = match &self.gesture {
            Some(Gesture::Dragging(hold)) => hold.style != Tool::Sling,
            Some(Gesture::Drawing(_)) => self.tool == Tool::Hills,
            Some(
                Gesture::Joining(..)
                | Gesture::DrawingLine(_)
                | Gesture::Railing(_)
                | Gesture::Moving(..),
            ) => true,
            _ => false,
        };
        let past = on_screen - CANVAS.grown(-EDGE).nearest(on_screen);
        let gone = on_screen - self.origin;
        // A stroke that only starts at an edge is not pushing at it.
        let push = |past: f32, gone: f32| {
            let pushes = may_leave && past * gone > 0.0 && gone.abs() > EDGE;
            if pushes { EDGE_SPEED.copysign(past) } else { 0.0 }
        };
        vec2(push(past.x, gone.x), push(past.y, gone.y))
    }

    fn begin(
        &mut self,
        on_screen: Vec2,
        point: Vec2,
        workspace: &mut Workspace,
    ) -> EditResult<Option<Gesture>> {
        let hold = |style| Drag::begin(style, point, workspace).map(Gesture::Dragging);
        let makes_shapes = self.tool.info().group == Group::Shapes;
        // Shape tools drag an existing shape, so that the player can play without changing tools.
        if makes_shapes
            && !workspace.is_paused
            && workspace.simulation().shapes_at(point, 0.0).next().is_some()
        {
            return Ok(hold(Tool::Pinch));
        }
        let on_terrain = workspace.snap(point, Switch::SnapGround);
        Ok(Some(match self.tool {
            Tool::Pinch | Tool::Direct | Tool::Elastic | Tool::Sling => {
                let water = &workspace.scene().water;
                let moving = |thing, position: Vec2| Gesture::Moving(thing, position - point);
                match workspace.thing_at(point) {
                    Some(it @ Selection::Tap(index)) => moving(it, water.taps[index].position),
                    Some(it @ Selection::Drain(index)) => moving(it, water.drains[index].position),
                    _ => hold(self.tool).unwrap_or(Gesture::Panning(point)),
                }
            }
            Tool::Inspect => {
                let under = workspace.thing_at(point);
                workspace.selected = under;
                return Ok(under.is_none().then_some(Gesture::Panning(point)));
            }
            Tool::Draw | Tool::Hills => Gesture::Drawing(vec![]),
            Tool::Sized => self.sizing([workspace.snap(point, Switch::SnapPlacing); 2], workspace),
            Tool::Line | Tool::Conveyor => Gesture::DrawingLine([on_terrain; 2]),
            Tool::Points => {
                Gesture::DrawingLine([self.last_point.unwrap_or(on_terrain), on_terrain])
            }
            Tool::Pin => return joints::pin(point, Motor::default(), workspace).map(|()| None),
            Tool::Motor => {
                match sliders::slider_at(point, workspace) {
                    Some(index) => sliders::power(index, point, workspace)?,
                    None => joints::pin(point, Motor::STEADY, workspace)?,
                }
                return Ok(None);
            }
            Tool::Wheel => return wheels::begin(JointKind::Pin, point, workspace),
            Tool::Suspension => return wheels::begin(JointKind::Suspension, point, workspace),
            Tool::Slider => Rail::begin(point, workspace)?,
            Tool::Rod | Tool::Rope | Tool::Spring => {
                Gesture::Joining(Anchor::at(point, None, workspace), point)
            }
            Tool::Pour | Tool::Pool | Tool::Tap | Tool::Drain | Tool::Sponge => {
                return Ok(Watering::begin(self.tool, point, workspace)?.map(Gesture::Watering));
            }
            Tool::Star | Tool::Glass => {
                Gesture::AddingGoal(NewGoal::begin(self.tool, point, workspace)?)
            }
            Tool::Delete | Tool::Eraser => {
                return self.sweep([point; 2], workspace).map(|()| Some(Gesture::Erasing(point)));
            }
            Tool::Explode => return remove::explode(point, workspace).map(|()| None),
            Tool::Pan => Gesture::Panning(point),
            Tool::Turn => Gesture::Turning(workspace.camera.angle - bearing(on_screen)),
        }))
    }

    fn update_gesture(
        &mut self,
        on_screen: Vec2,
        point: Vec2,
        workspace: &mut Workspace,
    ) -> EditResult {
        let is_far = |last: &Vec2, point: Vec2| {
            (point - *last).length() * workspace.camera.zoom >= STROKE_STEP
        };
        match &mut self.gesture {
            Some(Gesture::Dragging(hold)) => hold.pull(point, workspace)?,
            &mut Some(Gesture::Sizing { from, to, .. }) => {
                let point = workspace.snap(point, Switch::SnapPlacing);
                if point != to {
                    self.gesture = Some(self.sizing([from, point], workspace));
                }
            }
            Some(Gesture::Drawing(path)) => {
                // A shape keeps its outline where it is drawn past the floor, and is then lifted.
                let point = match self.tool {
                    Tool::Hills => workspace.snap(point, Switch::SnapGround),
                    _ => workspace.on_grid(point, Switch::SnapPlacing),
                };
                if path.len() < STROKE_POINTS && path.last().is_none_or(|last| is_far(last, point))
                {
                    path.push(point);
                }
            }
            Some(Gesture::DrawingLine([from, to])) if self.tool == Tool::Conveyor => {
                *to = *from + straightened(workspace.snap(point, Switch::SnapGround) - *from)
            }
            Some(Gesture::AddingGoal(goal)) => goal.to = workspace.snap(point, Switch::SnapPlacing),
            Some(Gesture::Railing(rail)) => rail.point = point,
            Some(Gesture::Watering(watering)) => watering.update(point, workspace)?,
            &mut Some(Gesture::Moving(thing, offset)) => {
                let place = workspace.snap(point + offset, Switch::SnapDragging);
                workspace.editor.edit(|draft| draft.move_fixture(thing, place))?;
            }
            Some(Gesture::DrawingLine([_, to])) => *to = workspace.snap(point, Switch::SnapGround),
            Some(Gesture::Joining(_, to) | Gesture::AddingWheel(Wheel { drag: [_, to], .. })) => {
                *to = point
            }
            &mut Some(Gesture::Erasing(last))
                if (point - last).length() > workspace.pick_radius() =>
            {
                self.gesture = Some(Gesture::Erasing(point));
                self.sweep([last, point], workspace)?;
            }
            Some(Gesture::Panning(anchor)) => {
                workspace.look_at(workspace.camera.centre + *anchor - point)
            }
            Some(Gesture::Turning(offset)) => {
                let angle = wrapped(*offset + bearing(on_screen));
                let square = snapped(angle, 90.0);
                workspace.camera.angle =
                    if (angle - square).abs() < ANGLE_SNAP { square } else { angle };
            }
            Some(Gesture::Erasing(_)) | None => {}
        }
        Ok(())
    }

    fn finish(&mut self, gesture: Gesture, workspace: &mut Workspace) -> EditResult {
        match gesture {
            Gesture::Dragging(hold) => hold.release(true, workspace),
            Gesture::Sizing { geometry, position, .. } => {
                self.make_shape(geometry, position, workspace)
            }
            Gesture::Drawing(path) if self.tool == Tool::Draw => {
                self.make_freehand(&path, workspace)
            }
            Gesture::Drawing(path) => create::make_hills(&path, workspace),
            Gesture::DrawingLine(ends) => self.make_line(ends, workspace),
            Gesture::Joining(end, point) => self.make_joint(end, point, workspace),
            Gesture::AddingWheel(wheel) => wheel.make(workspace),
            Gesture::AddingGoal(goal) => goal.make(workspace),
            Gesture::Railing(rail) => rail.make(workspace),
            Gesture::Watering(watering) => watering.finish(workspace),
            Gesture::Moving(..)
            | Gesture::Erasing(_)
            | Gesture::Panning(_)
            | Gesture::Turning(_) => Ok(()),
        }
    }
}

/// The angle of a point of the screen about its middle.
fn bearing(point: Vec2) -> f32 {
    let arm = point - CANVAS.middle();
    degrees(atan2(arm.y, arm.x))
}

impl StateHash for Toolbox {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { tool, kind, material, hue, gesture, last_point, origin, last_used } = self;
        hasher.add(tool).add(kind.word).add(material).add(hue).add(last_point);
        hasher.add(origin).add(last_used);
        match gesture {
            None => hasher.word(0),
            Some(Gesture::Dragging(hold)) => hasher.word(1).add(hold),
            Some(Gesture::Sizing { from, to, .. }) => hasher.word(2).add(from).add(to),
            Some(Gesture::Drawing(path)) => hasher.word(3).add(&path.last()),
            Some(Gesture::DrawingLine(ends)) => hasher.word(4).add(ends),
            Some(Gesture::Joining(end, point)) => hasher.word(5).add(end).add(point),
            Some(Gesture::Erasing(point) | Gesture::Panning(point)) => hasher.word(6).add(point),
            Some(Gesture::Turning(offset)) => hasher.word(7).add(offset),
            Some(Gesture::AddingWheel(wheel)) => hasher.word(8).add(wheel),
            Some(Gesture::Railing(rail)) => hasher.word(9).add(rail),
            Some(Gesture::Watering(watering)) => hasher.word(10).add(watering),
            Some(Gesture::Moving(thing, offset)) => hasher.word(11).add(thing).add(offset),
            Some(Gesture::AddingGoal(goal)) => hasher.word(12).add(goal),
        };
    }
}
