//! What the Sandbox keeps: the drawing, the settings and the named scenes.

use crate::editor::Outcome;
use crate::play::Play;

use crate::scene::Scene;
use alloc::{format, vec::Vec};
use wobble_contracts::hash_fields;
use wobble_contracts::host::{Message, Request};
use wobble_kit::storage::{AutosaveFile, DocumentFolder, FileEvent, ProtectedFile, Recovery};
use wobble_kit::time::Timer;
use wobble_kit::widgets::Notice;

const DRAWING: &str = "sandbox/drawing";
const SETTINGS: &str = "sandbox/settings";
const SCENES: &str = "sandbox/scenes";

/// The autosaved drawing, which a second window must not overwrite without a copy.
pub const PROTECTED_FILE: ProtectedFile = ProtectedFile::new(DRAWING, SCENES, |_| true);

/// Seconds with no change before a save. A card can take several frames over one.
const SAVE_AFTER: f32 = 8.0;

#[derive(Debug)]
pub struct Files {
    /// Those of this frame.
    pub requests: Vec<Request>,
    pub folder: DocumentFolder<Scene>,
    /// The drawing and the settings, once they have been asked for.
    kept: Option<[AutosaveFile; 2]>,
    /// Whether the last drawing is to be opened, if nothing has been made by the time it comes.
    resumes: bool,
    /// The last drawing, if it was not opened, until the first change would save over it.
    passed_over: Option<Scene>,
    recovery: Recovery<Scene>,
    /// The version of the scene that was seen last.
    version: u32,
    autosave: Timer,
}
hash_fields!(Files { folder, kept, resumes, passed_over, recovery, version, autosave } skip { requests });

impl Files {
    pub fn new(resumes: bool) -> Self {
        Self {
            requests: Vec::new(),
            folder: DocumentFolder::new(SCENES),
            kept: None,
            resumes,
            passed_over: None,
            recovery: Recovery::new(SCENES),
            version: 0,
            autosave: Timer::default(),
        }
    }

    /// Begins a frame.
    pub fn handle_message(
        &mut self,
        messages: &[Message],
        play: &mut Play,
        notice: &mut Notice,
    ) -> Outcome {
        self.requests.clear();
        let requests = &mut self.requests;
        let [drawing, settings] = self.kept.get_or_insert_with(|| {
            [DRAWING, SETTINGS].map(|stem| AutosaveFile::open(stem, requests))
        });
        for message in messages {
            match settings.handle_message(message, requests) {
                Some(FileEvent::Loaded(preferences)) => play.preferences = preferences,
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
                Some(FileEvent::Loaded(scene)) if self.resumes && play.editor.version() == 0 => {
                    play.open(scene)?;
                    play.editor.forget();
                    self.version = play.editor.version();
                }
                Some(FileEvent::Loaded(scene)) => self.passed_over = Some(scene),
                Some(FileEvent::Saved(name)) => {
                    notice.show(&format!("Saved \"{name}\"."));
                    play.editor.rename(&name)?;
                }
                Some(FileEvent::Failed(reason)) => notice.show(&reason),
                _ => {}
            }
        }
        Ok(())
    }

    /// Sees that nothing is lost when `next`, a preset or a saved scene, replaces what is in play.
    pub fn make_way(&mut self, play: &Play, next: &Scene) {
        if let Some([drawing, _]) = self.kept.as_mut().filter(|_| !self.recovery.is_busy()) {
            // In case the player leaves before the rescue is done.
            drawing.save(|| play.document(), &mut self.requests);
        }
        self.recovery.protect(play.document());
        self.recovery.mark_saved(next);
    }

    pub fn touch_settings(&mut self) {
        self.kept.iter_mut().for_each(|[_, settings]| settings.mark_dirty());
        self.autosave = Timer::new(SAVE_AFTER);
    }

    /// Ends a frame: saves what has changed, once the player pauses for breath or leaves.
    pub fn keep(&mut self, play: &Play, is_busy: bool, is_closing: bool) {
        let Some([drawing, settings]) = &mut self.kept else { return };
        if core::mem::replace(&mut self.version, play.editor.version()) != self.version {
            drawing.mark_dirty();
            self.autosave = Timer::new(SAVE_AFTER);
            self.passed_over.take().into_iter().for_each(|scene| self.recovery.protect(scene));
        }
        self.recovery.update(&mut self.requests);
        if is_closing || !is_busy && !self.recovery.is_busy() && self.autosave.step() {
            if !self.recovery.is_busy() {
                drawing.save(|| play.document(), &mut self.requests);
            }
            settings.save(|| &play.preferences, &mut self.requests);
        }
    }
}
