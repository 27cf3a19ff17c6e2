//! Applies edits to the scene, and keeps the undo history.
//!
//! A scene stores each shape's start state, but the player edits shapes where they are now. So an
//! edit that depends on a shape's position first makes the current state the start state, for that
//! shape's island only.

use crate::geometry::ShapeGeometry;
use crate::math::{Rounded, turned};
use crate::scene::{
    Hue, Joint, JointKind, LimitExceeded, Material, Motor, Scene, Shape, ShapeId, State,
};
use crate::simulation::Simulation;
use alloc::rc::Rc;
use wobble_contracts::hash_fields;
use wobble_core::Vec2;
use wobble_kit::History;

/// How many edits can be undone.
pub const UNDO_DEPTH: usize = 50;

/// Why an action failed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditError {
    LimitExceeded(LimitExceeded),
    /// A hint that tells the player what to do instead.
    Hint(&'static str),
    /// The engine rejected a command, which is a bug in the Sandbox.
    Engine(wobble_core::Error),
}

impl From<wobble_core::Error> for EditError {
    fn from(error: wobble_core::Error) -> Self {
        Self::Engine(error)
    }
}

pub type EditResult<T = ()> = Result<T, EditError>;

/// Owns the running scene and its undo history.
#[derive(Debug)]
pub struct Editor {
    pub simulation: Simulation,
    history: History<Scene>,
    /// Ids are never reused, because the timeline still refers to deleted shapes.
    next_id: ShapeId,
    /// Whether an undo step is open. Edits join it until [`end_edit`](Self::end_edit).
    is_editing: bool,
    /// Increases with every change to the scene.
    version: u32,
}
hash_fields!(Editor { simulation, history, next_id, is_editing, version });

/// A working copy of the scene, which an edit changes.
pub struct Draft<'a> {
    pub scene: Scene,
    simulation: &'a Simulation,
    next_id: &'a mut ShapeId,
}

impl Editor {
    pub fn new(scene: Scene) -> wobble_core::Result<Self> {
        let next_id = scene.shapes.len() as ShapeId;
        let simulation = Simulation::new(scene)?;
        Ok(Self {
            simulation,
            history: History::new(UNDO_DEPTH),
            next_id,
            is_editing: false,
            version: 0,
        })
    }

    pub fn scene(&self) -> &Scene {
        self.simulation.scene()
    }

    pub fn history(&self) -> &History<Scene> {
        &self.history
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// Applies `change` as an edit. Fails and changes nothing if the scene would exceed a limit.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> EditResult<T> {
        let mut draft = Draft {
            scene: self.scene().clone(),
            simulation: &self.simulation,
            next_id: &mut self.next_id,
        };
        let result = change(&mut draft);
        let scene = draft.scene;
        scene.check_limits().map_err(EditError::LimitExceeded)?;
        if scene != *self.scene() {
            let before = self.set_scene(scene)?;
            if !core::mem::replace(&mut self.is_editing, true) {
                self.history.record(before);
            }
        }
        Ok(result)
    }

    /// Closes the undo step, so that all the edits of one stroke are undone together.
    pub fn end_edit(&mut self) {
        self.is_editing = false;
    }

    /// Replaces the current scene with `scene` and starts it. This can be undone.
    pub fn open(&mut self, scene: Scene) -> EditResult {
        self.next_id = self.next_id.max(scene.shapes.len() as ShapeId);
        self.edit(|draft| draft.scene = scene)?;
        Ok(self.simulation.restart()?)
    }

    /// Clears the undo history.
    pub fn clear_history(&mut self) {
        self.history = History::new(UNDO_DEPTH);
    }

    /// Renames the scene without adding an undo step.
    pub fn rename(&mut self, name: &str) -> EditResult {
        self.set_scene(Scene { name: name.into(), ..self.scene().clone() }).map(drop)
    }

    /// Undoes or redoes, by [`History::undo`] or [`History::redo`].
    pub fn undo_or_redo(
        &mut self,
        operation: fn(&mut History<Scene>, Scene) -> Option<Scene>,
    ) -> EditResult {
        self.end_edit();
        operation(&mut self.history, self.simulation.scene().clone())
            .map_or(Ok(()), |scene| self.set_scene(scene).map(drop))
    }

    fn set_scene(&mut self, scene: Scene) -> EditResult<Scene> {
        self.version = self.version.wrapping_add(1);
        Ok(self.simulation.set(scene)?)
    }
}

impl Draft<'_> {
    /// Makes the current state of a shape's island its start state.
    pub fn capture_start(&mut self, id: ShapeId) {
        for index in self.simulation.island_members(id) {
            self.scene.shapes[index].start = self.simulation.shapes()[index].state.rounded();
        }
    }

    /// Makes the current state of every shape its start state.
    pub fn capture_all_starts(&mut self) {
        for (shape, shape_body) in self.scene.shapes.iter_mut().zip(self.simulation.shapes()) {
            shape.start = shape_body.state.rounded();
        }
    }

    pub fn shape_mut(&mut self, id: ShapeId) -> Option<&mut Shape> {
        self.scene.index_of(id).map(|index| &mut self.scene.shapes[index])
    }

    /// Adds a shape. Any shape whose start overlaps the new one gets its current state as its
    /// start, so that a reset does not put them inside each other.
    pub fn add(
        &mut self,
        geometry: Rc<ShapeGeometry>,
        material: Material,
        hue: Hue,
        start: State,
    ) -> ShapeId {
        for other in &self.simulation.scene().shapes {
            let is_near = (start.position - other.start.position).length()
                < other.geometry.bounding_radius + geometry.inner_radius();
            if is_near
                && other
                    .geometry
                    .contains_point(other.start.to_local(start.position), geometry.inner_radius())
            {
                self.capture_start(other.id);
            }
        }
        let id = *self.next_id;
        *self.next_id += 1;
        self.scene.shapes.push(Shape { id, geometry, material, hue, start: start.rounded() });
        id
    }

    /// Joins two shapes, or one shape to the background. `ends` are world points in the current
    /// state.
    pub fn join(
        &mut self,
        kind: JointKind,
        from: ShapeId,
        to: Option<ShapeId>,
        ends: [Vec2; 2],
        motor: Motor,
    ) {
        to.into_iter().chain([from]).for_each(|id| self.capture_start(id));
        let to = to.and_then(|to| self.scene.shape(to));
        let joint = self
            .scene
            .shape(from)
            .map(|from| Joint { motor, ..Joint::between(kind, from, to, ends) });
        self.scene.joints.extend(joint);
    }

    /// Moves a shape's start to `position` and `angle`, at rest. Its whole island moves with it.
    pub fn move_island(&mut self, id: ShapeId, position: Vec2, angle: f32) {
        let Some(before) = self.simulation.shape_body(id).map(|shape_body| shape_body.state) else {
            return;
        };
        let turn = angle - before.angle;
        let moved = |point: Vec2| position + turned(point - before.position, turn);
        for index in self.simulation.island_members(id) {
            let now = self.simulation.shapes()[index].state;
            let shape = &mut self.scene.shapes[index];
            shape.start =
                State { angle: now.angle + turn, ..State::at(moved(now.position)) }.rounded();
            let is_to_background = |joint: &&mut Joint| {
                joint.from == shape.id && joint.to.is_none() && joint.kind != JointKind::Pin
            };
            self.scene
                .joints
                .iter_mut()
                .filter(is_to_background)
                .for_each(|joint| joint.to_anchor = moved(joint.to_anchor).rounded());
        }
    }
}
