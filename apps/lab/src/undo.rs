//! Undo and redo, for every change to the setup except a move of the player's camera.

use crate::visibility::Visibility;
use crate::{Lab, Setup, Timeline};
use wobble_kit::History;

/// The number of edits that can be undone.
pub const DEPTH: usize = 40;

/// The Lab as it was before an edit.
#[derive(Clone, Debug)]
pub struct Version {
    setup: Setup,
    /// Which run of a scene it belongs to. Undoing an edit within a run does not rewind time.
    run: u32,
}

impl Lab {
    /// Applies `change`, and makes it undoable if it changed anything. Returns whether it did.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Self)) -> bool {
        let before = self.version();
        change(self);
        let Setup { shot, has_effect, parameters, .. } = &self.simulation.setup;
        let is_changed = before.run != self.simulation.run()
            || before.setup.shot != *shot
            || before.setup.has_effect != *has_effect
            || before.setup.parameters != *parameters;
        if is_changed {
            self.finish_edit(&before);
            // A whole stroke on a slider is one edit.
            if !self.is_sliding {
                self.history.record(before);
            }
        }
        is_changed
    }

    /// Goes to the version that `step` takes from the history, if there is one.
    pub(crate) fn revert(&mut self, step: fn(&mut History<Version>, Version) -> Option<Version>) {
        let before = self.version();
        let Some(Version { setup, run }) = step(&mut self.history, before.clone()) else { return };
        if run == before.run {
            self.simulation.apply(setup);
        } else {
            self.simulation.replace(setup, run);
            self.timeline = Timeline::default();
            self.file_name = None;
        }
        self.is_sliding = false;
        self.finish_edit(&before);
    }

    fn version(&self) -> Version {
        Version { setup: self.document(), run: self.simulation.run() }
    }

    fn finish_edit(&mut self, before: &Version) {
        self.files.mark_changed();
        if before.setup.shot != self.simulation.setup.shot {
            self.timeline.mark_edited();
            self.files.schedule_autosave();
        }
        if before.run != self.simulation.run() {
            self.visibility = Visibility::default();
        }
        self.has_dropped_keys = false;
        self.is_layout_stale = true;
    }
}
