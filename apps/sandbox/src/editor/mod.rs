//! Applies edits to the scene, and keeps the undo history.
//!
//! A scene stores each shape's start state, but the player edits shapes where they are now. So an
//! edit that depends on where shapes are first captures the start: the present state of every shape
//! becomes its start state. The start is therefore always one moment that the player saw.

mod draft;
mod solids;

pub use draft::Draft;

use crate::math::Rounded;
use crate::scene::{LimitExceeded, Scene, ShapeId};
use crate::simulation::{Moment, Simulation};
use core::mem::{replace, take};
use solids::NewSolids;
use wobble_contracts::hash_fields;
use wobble_kit::History;

/// How many edits can be undone.
const UNDO_DEPTH: usize = 50;
/// How many shapes of earlier scenes the history holds. Unlike edits, scenes share no outlines.
const UNDO_SHAPES: u32 = 2 * Scene::SHAPES as u32 + 50;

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

/// A way to step through the undo history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    Undo,
    Redo,
}

/// What an edit did to the start, which the player has yet to see.
#[derive(Clone, Copy, Debug, Default)]
pub struct StartChange {
    /// Whether an undo step captured it for the first time.
    pub is_captured: bool,
    /// Whether a shape that was already there starts differently, and in which direction of time.
    pub moved_by: Option<Travel>,
}

/// An entry of the undo history.
#[derive(Debug)]
pub struct Snapshot {
    scene: Scene,
    moment: Moment,
    document: u32,
}

/// Owns the running scene and its undo history.
#[derive(Debug)]
pub struct Editor {
    pub simulation: Simulation,
    history: History<Snapshot>,
    /// Ids are never reused, because the timeline still refers to deleted shapes.
    next_id: ShapeId,
    /// Whether an undo step is open. Edits join it until [`end_edit`](Self::end_edit).
    is_editing: bool,
    /// Whether the open undo step has captured the start.
    has_captured: bool,
    start_change: StartChange,
    /// Increases with every change to the scene.
    version: u32,
    /// Identifies the open scene. Leaving one adds its number of shapes, and one more.
    document: u32,
}
hash_fields!(Editor { simulation, history, next_id, is_editing, has_captured, version, document } skip { start_change });

impl Editor {
    pub fn new(scene: Scene) -> wobble_core::Result<Self> {
        let next_id = scene.shapes.len() as ShapeId;
        let simulation = Simulation::new(scene)?;
        Ok(Self {
            simulation,
            history: History::new(UNDO_DEPTH),
            next_id,
            is_editing: false,
            has_captured: false,
            start_change: StartChange::default(),
            version: 0,
            document: 0,
        })
    }

    pub fn scene(&self) -> &Scene {
        self.simulation.scene()
    }

    pub fn history(&self) -> &History<Snapshot> {
        &self.history
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// Tells one opened scene from another.
    pub fn document(&self) -> u32 {
        self.document
    }

    /// What has happened to the start since this was last called.
    pub fn take_start_change(&mut self) -> StartChange {
        take(&mut self.start_change)
    }

    /// Applies `change` as an edit. Fails and changes nothing if the scene would exceed a limit, or
    /// has no room for a shape. The water that it covers is removed.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> EditResult<T> {
        let mut draft = Draft::new(&self.simulation, &mut self.next_id);
        let result = change(&mut draft);
        let Draft { mut scene, is_captured, placed, .. } = draft;
        scene.check_limits().map_err(EditError::LimitExceeded)?;
        if is_captured {
            let no_room = |_| EditError::Hint("There is no room for it.");
            scene.lift_buried(&placed, self.scene()).map_err(no_room)?;
        }
        let solids = NewSolids::of(&scene, is_captured, &self.simulation);
        if !solids.is_empty() {
            let drops = scene.water.drops.iter().filter(|drop| !solids.cover(drop.position));
            scene.water.drops = drops.copied().collect();
        }
        if is_captured {
            self.start_change.is_captured |= !replace(&mut self.has_captured, true);
            if scene.starts_unlike(self.scene()) {
                self.start_change.moved_by = Some(Travel::Redo);
            }
        }
        if scene != *self.scene() {
            if !replace(&mut self.is_editing, true) {
                self.history.record(self.snapshot());
            }
            self.set_scene(scene)?;
        }
        if is_captured {
            self.simulation.adopt_start()?;
        }
        if !solids.is_empty() {
            // The start has rounded positions, and must lose the same drops.
            self.simulation.displace_drops(|position| solids.cover(position.rounded()))?;
        }
        Ok(result)
    }

    /// Adds or removes running water, as part of the open undo step. The stroke that does so must
    /// end with [`keep_water`](Self::keep_water), which would cost too much in every frame. Returns
    /// whether the amount changed.
    pub fn edit_water(
        &mut self,
        change: impl FnOnce(&mut Simulation) -> wobble_core::Result<()>,
    ) -> EditResult<bool> {
        let before = (!self.is_editing).then(|| self.snapshot());
        let count = self.simulation.drops().len();
        change(&mut self.simulation)?;
        let has_changed = self.simulation.drops().len() != count;
        if let Some(before) = before.filter(|_| has_changed) {
            self.history.record(before);
            self.is_editing = true;
        }
        Ok(has_changed)
    }

    /// Puts the water that a stroke has changed into the start and the timeline.
    pub fn keep_water(&mut self) -> EditResult {
        self.simulation.record_change();
        self.edit(|draft| draft.capture_start())
    }

    /// Closes the undo step, so that all the edits of one stroke are undone together. A stroke that
    /// put everything back as it was leaves no step.
    pub fn end_edit(&mut self) {
        let has_captured = take(&mut self.has_captured);
        if take(&mut self.is_editing) && !has_captured {
            self.history.forget_last_if(|before| before.scene == *self.simulation.scene());
        }
    }

    /// Replaces the current scene with `scene` and starts it. This can be undone.
    pub fn open(&mut self, scene: Scene) -> EditResult {
        self.next_id = self.next_id.max(scene.shapes.len() as ShapeId);
        if scene != *self.scene() {
            self.history.record(self.snapshot());
            self.document += self.scene().shapes.len() as u32 + 1;
            self.history.retain(|earlier| earlier.document + UNDO_SHAPES >= self.document);
            self.set_scene(scene)?;
        }
        Ok(self.simulation.restart()?)
    }

    /// Clears the undo history.
    pub fn clear_history(&mut self) {
        self.history = History::new(UNDO_DEPTH);
    }

    /// Renames the scene. That is not an edit, so no undo takes it back.
    pub fn rename(&mut self, name: &str) -> EditResult {
        self.set_scene(Scene { name: name.into(), ..self.scene().clone() })
    }

    /// Undoes or redoes. Unless only materials or parameters differ, the shapes also go back to
    /// where they were at the time, so that what comes back fits among the rest.
    pub fn travel(&mut self, way: Travel) -> EditResult {
        self.end_edit();
        let present = self.snapshot();
        let found = match way {
            Travel::Undo => self.history.undo(present),
            Travel::Redo => self.history.redo(present),
        };
        let Some(Snapshot { mut scene, moment, document }) = found else { return Ok(()) };
        let is_same_document = replace(&mut self.document, document) == document;
        if is_same_document {
            scene.name.clone_from(&self.scene().name);
            self.start_change.moved_by = scene.starts_unlike(self.scene()).then_some(way);
        }
        // A step that left the scene as it was changed only the water that taps had poured.
        let keeps_running =
            is_same_document && scene.has_layout_of(self.scene()) && scene != *self.scene();
        self.set_scene(scene)?;
        if !keeps_running {
            self.simulation.restore(&moment)?;
        }
        Ok(())
    }

    fn snapshot(&self) -> Snapshot {
        let moment = self.simulation.moment();
        Snapshot { scene: self.scene().clone(), moment, document: self.document }
    }

    fn set_scene(&mut self, scene: Scene) -> EditResult {
        self.version = self.version.wrapping_add(1);
        Ok(self.simulation.set(scene)?)
    }
}
