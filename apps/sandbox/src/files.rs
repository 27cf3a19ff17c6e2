//! The Sandbox's files: the autosaved drawing, the settings and the named scenes.

use crate::editor::EditResult;
use crate::scene::Scene;
use crate::workspace::Workspace;
use alloc::{format, vec::Vec};
use wobble_contracts::hash_fields;
use wobble_contracts::host::{Message, Request};
use wobble_kit::storage::{AutosaveFile, DocumentFolder, FileEvent, ProtectedFile, Recovery};
use wobble_kit::time::Timer;
use wobble_kit::widgets::Notice;

const DRAWING: &str = "sandbox/drawing";
const SETTINGS: &str = "sandbox/settings";
pub const SCENES: &str = "sandbox/scenes";

/// The autosaved drawing, which a second window must not overwrite without a copy.
pub const PROTECTED_FILE: ProtectedFile = ProtectedFile::new(DRAWING, SCENES, |_| true);

/// The idle seconds before an autosave. A save to an SD card can stall several frames.
const SAVE_AFTER: f32 = 8.0;

#[derive(Debug)]
pub struct Files {
    /// The requests for the host in this frame.
    pub requests: Vec<Request>,
    pub folder: DocumentFolder<Scene>,
    /// The autosaves of the drawing and the settings. They are opened in the first frame.
    autosaves: Option<[AutosaveFile; 2]>,
    /// Whether to open the autosaved drawing when it loads, provided that nothing has been edited
    /// yet.
    resumes: bool,
    /// The autosaved drawing, if it was not opened. It is passed to the recovery at the first edit.
    unopened: Option<Scene>,
    recovery: Recovery<Scene>,
    /// The editor's version in the last frame, to detect edits.
    version: u32,
    autosave: Timer,
}
hash_fields!(Files { folder, autosaves, resumes, unopened, recovery, version, autosave } skip { requests });

impl Files {
    pub fn new(resumes: bool) -> Self {
        Self {
            requests: Vec::new(),
            folder: DocumentFolder::new(SCENES),
            autosaves: None,
            resumes,
            unopened: None,
            recovery: Recovery::new(SCENES),
            version: 0,
            autosave: Timer::default(),
        }
    }

    /// Begins a frame by handling the host's messages.
    pub fn handle_messages(
        &mut self,
        messages: &[Message],
        workspace: &mut Workspace,
        notice: &mut Notice,
    ) -> EditResult {
        self.requests.clear();
        let requests = &mut self.requests;
        let [drawing, settings] = self.autosaves.get_or_insert_with(|| {
            [DRAWING, SETTINGS].map(|stem| AutosaveFile::open(stem, requests))
        });
        for message in messages {
            match settings.handle_message(message, requests) {
                Some(FileEvent::Loaded(preferences)) => workspace.preferences = preferences,
                Some(FileEvent::Failed(reason)) => notice.show(&reason),
                _ => {}
            }
            match self.recovery.handle_message(message, requests) {
                Some(Ok(name)) => {
                    notice.show(&format!("What you had is on the Saved page, as \"{name}\"."))
                }
                Some(Err(cause)) => {
                    notice.show(&format!("Can't keep what you had: {cause}. Undo brings it back."))
                }
                None => {}
            }
            match drawing
                .handle_message(message, requests)
                .or(self.folder.handle_message(message, requests))
            {
                Some(FileEvent::Loaded(scene))
                    if self.resumes && workspace.editor.version() == 0 =>
                {
                    workspace.open(scene)?;
                    workspace.editor.clear_history();
                    self.version = workspace.editor.version();
                }
                Some(FileEvent::Loaded(scene)) => self.unopened = Some(scene),
                Some(FileEvent::Saved(name)) => {
                    notice.show(&format!("Saved \"{name}\"."));
                    workspace.editor.rename(&name)?;
                }
                Some(FileEvent::Failed(reason)) => notice.show(&reason),
                _ => {}
            }
        }
        Ok(())
    }

    /// Keeps a copy of any unsaved work before a preset or a saved scene replaces it.
    pub fn protect_before_opening(&mut self, workspace: &Workspace) {
        if let Some([drawing, _]) = self.autosaves.as_mut().filter(|_| !self.recovery.is_busy()) {
            // The autosave covers the few frames until the copy is written.
            drawing.save(|| workspace.document(), &mut self.requests);
        }
        self.recovery.protect(workspace.document());
    }

    /// Lists the saved scenes. An autosaved drawing that was not opened joins them.
    pub fn list_scenes(&mut self) {
        self.protect_unopened();
        self.folder.refresh(&mut self.requests);
    }

    fn protect_unopened(&mut self) {
        self.unopened.take().into_iter().for_each(|scene| self.recovery.protect(scene));
    }

    pub fn settings_changed(&mut self) {
        self.autosaves.iter_mut().for_each(|[_, settings]| settings.mark_dirty());
        self.autosave = Timer::new(SAVE_AFTER);
    }

    /// Ends a frame. Saves what has changed once the player has been idle for a while, or is
    /// leaving.
    pub fn autosave(&mut self, workspace: &Workspace, is_busy: bool, is_closing: bool) {
        if core::mem::replace(&mut self.version, workspace.editor.version()) != self.version {
            self.autosaves.iter_mut().for_each(|[drawing, _]| drawing.mark_dirty());
            self.autosave = Timer::new(SAVE_AFTER);
            self.protect_unopened();
        }
        self.recovery.update(&mut self.requests);
        let Some([drawing, settings]) = &mut self.autosaves else { return };
        if is_closing || !is_busy && !self.recovery.is_busy() && self.autosave.step() {
            if self.recovery.is_busy() {
                // The old drawing must be copied first, so this one follows as soon as it is.
                self.autosave = Timer::new(0.0);
            } else {
                drawing.save(|| workspace.document(), &mut self.requests);
            }
            settings.save(|| &workspace.preferences, &mut self.requests);
        }
    }
}
