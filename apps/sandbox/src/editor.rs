//! Every change to the scene, each of which can be undone.
//!
//! A scene holds where shapes start, and edits are made where they are now. So an edit that goes by
//! where a shape is first makes that the start of its island, and of nothing else.

use crate::form::Form;
use crate::numbers::{Rounded, turned};
use crate::scene::{Full, Hue, Joint, Link, Motor, Scene, Shape, ShapeId, State, Stuff};
use crate::stage::Stage;
use alloc::rc::Rc;
use wobble_contracts::hash_fields;
use wobble_core::Vec2;
use wobble_kit::History;

/// How many edits can be undone.
pub const UNDO_DEPTH: usize = 50;

/// Why something that the player tried did not happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Full(Full),
    /// What to do instead.
    Advice(&'static str),
    /// A bug in the Sandbox.
    Engine(wobble_core::Error),
}

impl From<wobble_core::Error> for Refusal {
    fn from(error: wobble_core::Error) -> Self {
        Self::Engine(error)
    }
}

pub type Outcome<T = ()> = Result<T, Refusal>;

#[derive(Debug)]
pub struct Editor {
    pub stage: Stage,
    history: History<Scene>,
    /// No id is used twice, as the timeline remembers the dead.
    next_id: ShapeId,
    /// An edit has been made since [`end_edit`](Self::end_edit), and the next is part of it.
    is_editing: bool,
    /// Rises with every change.
    version: u32,
}
hash_fields!(Editor { stage, history, next_id, is_editing, version });

/// A scene that is being edited.
pub struct Draft<'a> {
    pub scene: Scene,
    stage: &'a Stage,
    next_id: &'a mut ShapeId,
}

impl Editor {
    pub fn new(scene: Scene) -> wobble_core::Result<Self> {
        let next_id = scene.shapes.len() as ShapeId;
        let stage = Stage::new(scene)?;
        Ok(Self {
            stage,
            history: History::new(UNDO_DEPTH),
            next_id,
            is_editing: false,
            version: 0,
        })
    }

    pub fn scene(&self) -> &Scene {
        self.stage.scene()
    }

    pub fn history(&self) -> &History<Scene> {
        &self.history
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// Makes whatever change `change` does, unless the scene has no room for it.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> Outcome<T> {
        let mut draft =
            Draft { scene: self.scene().clone(), stage: &self.stage, next_id: &mut self.next_id };
        let made = change(&mut draft);
        let scene = draft.scene;
        scene.check_room().map_err(Refusal::Full)?;
        if scene != *self.scene() {
            let before = self.show(scene)?;
            if !core::mem::replace(&mut self.is_editing, true) {
                self.history.record(before);
            }
        }
        Ok(made)
    }

    /// Ends a stroke, all of whose changes are undone together.
    pub fn end_edit(&mut self) {
        self.is_editing = false;
    }

    /// Starts `scene`, in place of the present one.
    pub fn open(&mut self, scene: Scene) -> Outcome {
        self.next_id = self.next_id.max(scene.shapes.len() as ShapeId);
        self.edit(|draft| draft.scene = scene)?;
        Ok(self.stage.restart()?)
    }

    /// Leaves nothing to undo.
    pub fn forget(&mut self) {
        self.history = History::new(UNDO_DEPTH);
    }

    /// Gives the scene a name, which is no edit.
    pub fn rename(&mut self, name: &str) -> Outcome {
        self.show(Scene { name: name.into(), ..self.scene().clone() }).map(drop)
    }

    /// Undoes or redoes, by [`History::undo`] or [`History::redo`].
    pub fn travel(&mut self, way: fn(&mut History<Scene>, Scene) -> Option<Scene>) -> Outcome {
        self.end_edit();
        way(&mut self.history, self.stage.scene().clone())
            .map_or(Ok(()), |scene| self.show(scene).map(drop))
    }

    fn show(&mut self, scene: Scene) -> Outcome<Scene> {
        self.version = self.version.wrapping_add(1);
        Ok(self.stage.set(scene)?)
    }
}

impl Draft<'_> {
    /// Makes a shape and all that it is joined to start as they are now.
    pub fn settle(&mut self, id: ShapeId) {
        for index in self.stage.joined(id) {
            self.scene.shapes[index].start = self.stage.shapes()[index].state.rounded();
        }
    }

    /// Makes every shape start as it is now.
    pub fn settle_all(&mut self) {
        for (shape, live) in self.scene.shapes.iter_mut().zip(self.stage.shapes()) {
            shape.start = live.state.rounded();
        }
    }

    pub fn shape_mut(&mut self, id: ShapeId) -> Option<&mut Shape> {
        self.scene.index_of(id).map(|index| &mut self.scene.shapes[index])
    }

    /// Adds a shape. Any that started in its place and has since left now starts where it is.
    pub fn add(&mut self, form: Rc<Form>, stuff: Stuff, hue: Hue, start: State) -> ShapeId {
        for other in &self.stage.scene().shapes {
            let is_near =
                (start.position - other.start.position).length() < other.form.reach + form.girth();
            if is_near && other.form.contains(other.start.to_own(start.position), form.girth()) {
                self.settle(other.id);
            }
        }
        let id = *self.next_id;
        *self.next_id += 1;
        self.scene.shapes.push(Shape { id, form, stuff, hue, start: start.rounded() });
        id
    }

    /// Joins two shapes, or one to the background, at points of the world as it is now.
    pub fn join(
        &mut self,
        link: Link,
        from: ShapeId,
        to: Option<ShapeId>,
        ends: [Vec2; 2],
        motor: Motor,
    ) {
        to.into_iter().chain([from]).for_each(|id| self.settle(id));
        let to = to.and_then(|to| self.scene.shape(to));
        let joint = self
            .scene
            .shape(from)
            .map(|from| Joint { motor, ..Joint::between(link, from, to, ends) });
        self.scene.joints.extend(joint);
    }

    /// Sets a shape down, still, at `position` and `angle`. All that it is joined to comes along.
    pub fn carry(&mut self, id: ShapeId, position: Vec2, angle: f32) {
        let Some(was) = self.stage.live(id).map(|live| live.state) else { return };
        let turn = angle - was.angle;
        let moved = |point: Vec2| position + turned(point - was.position, turn);
        for index in self.stage.joined(id) {
            let now = self.stage.shapes()[index].state;
            let shape = &mut self.scene.shapes[index];
            shape.start =
                State { angle: now.angle + turn, ..State::at(moved(now.position)) }.rounded();
            let is_tie = |joint: &&mut Joint| {
                joint.from == shape.id && joint.to.is_none() && joint.link != Link::Pin
            };
            self.scene
                .joints
                .iter_mut()
                .filter(is_tie)
                .for_each(|tie| tie.to_at = moved(tie.to_at).rounded());
        }
    }
}
