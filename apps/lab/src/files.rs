//! The Lab's files: the autosave of the last setup, and the setups that the player has named.

use crate::{MOVES, Setup, Simulation};
use alloc::{format, string::String, vec::Vec};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::hash_fields;
use wobble_contracts::host::{Message, Request};
use wobble_kit::storage::{
    AutosaveFile, DocumentFolder, FileEvent, ProtectedFile, Recoverable, Recovery,
};
use wobble_kit::widgets::Notice;

const LAST: &str = "lab/last";
const SCENES: &str = "lab/scenes";

/// The autosaved setup, whose shot a second window must not overwrite without a copy.
pub const PROTECTED_FILE: ProtectedFile = ProtectedFile::new(LAST, SCENES, |text| {
    text.parse::<Setup>().ok().is_none_or(|setup| setup.has_user_work())
});

/// The player's work in a setup is its shot. Everything else takes a few taps to set again.
impl Recoverable for Setup {
    fn fingerprint(&self) -> u64 {
        StateHasher::of(&self.shot)
    }

    fn has_user_work(&self) -> bool {
        let is_preset_at =
            |camera| MOVES.iter().any(|preset| preset.shot(camera, self.shot.seconds) == self.shot);
        !is_preset_at(self.camera) && !is_preset_at(self.scene.camera)
    }
}

#[derive(Debug)]
pub struct Files {
    /// The requests for the host in this frame.
    pub requests: Vec<Request>,
    pub folder: DocumentFolder<Setup>,
    last: Option<AutosaveFile>,
    /// Whether to open the last setup once it is loaded.
    resumes: bool,
    /// It only makes requests, and the replies arrive as input, so it is not hashed.
    recovery: Recovery<Setup>,
    /// The setup that the player is saving, until the host confirms it.
    saving: Option<Setup>,
}
hash_fields!(Files { folder, last, resumes } skip { requests, recovery, saving });

impl Files {
    pub fn new(resumes: bool) -> Self {
        Self {
            requests: Vec::new(),
            folder: DocumentFolder::new(SCENES),
            last: None,
            resumes,
            recovery: Recovery::new(SCENES),
            saving: None,
        }
    }

    /// Begins a frame by handling the host's messages. Returns the last setup if it is to be
    /// opened.
    pub fn handle_messages(&mut self, messages: &[Message], notice: &mut Notice) -> Option<Setup> {
        self.requests.clear();
        let requests = &mut self.requests;
        let last = self.last.get_or_insert_with(|| AutosaveFile::open(LAST, requests));
        let mut resumed = None;
        for message in messages {
            match self.recovery.handle_message(message, requests) {
                Some(Ok(name)) => {
                    notice.show(&format!("The shot you had is on the files page, as \"{name}\"."))
                }
                Some(Err(cause)) => notice.show(&format!("Can't keep the shot you had: {cause}.")),
                None => {}
            }
            match last
                .handle_message(message, requests)
                .or(self.folder.handle_message(message, requests))
            {
                Some(FileEvent::Loaded(setup)) if self.resumes => resumed = Some(setup),
                // The autosave is overwritten on closing, when there is no time left to copy it.
                Some(FileEvent::Loaded(setup)) => self.recovery.protect(setup),
                Some(FileEvent::Saved(name)) => {
                    notice.show(&format!("Saved \"{name}\"."));
                    if let Some(setup) = self.saving.take() {
                        self.recovery.mark_saved(&setup);
                    }
                }
                Some(FileEvent::Failed(reason)) => notice.show(&reason),
                None => {}
            }
        }
        self.recovery.update(requests);
        resumed
    }

    /// Starts to save `setup` as `name`. The error is a sentence for the player.
    pub fn save(&mut self, name: &str, setup: Setup) -> Result<(), String> {
        self.folder.save(name, &setup, &mut self.requests)?;
        self.saving = Some(setup);
        Ok(())
    }

    /// Keeps a copy of any unsaved shot in `current` before the saved setup `next` replaces it.
    pub fn protect_before_opening(&mut self, current: &Simulation, next: &Setup) {
        // The autosave covers the few frames until the copy is written.
        self.autosave(current);
        self.recovery.mark_saved(next);
        self.recovery.protect(current.saved());
    }

    /// Saves the setup for the next start, unless the autosave is the only copy of an earlier shot.
    pub fn autosave(&mut self, simulation: &Simulation) {
        if let Some(last) = &mut self.last
            && !self.recovery.is_busy()
        {
            last.mark_dirty();
            last.save(|| simulation.saved(), &mut self.requests);
        }
    }
}
