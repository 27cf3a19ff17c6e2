//! The Lab's files: the autosave of the last setup, and the setups that the player has named.

use crate::{MOVES, Setup, Shot};
use alloc::{format, string::String, vec::Vec};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::hash_fields;
use wobble_contracts::host::{Message, Request};
use wobble_kit::storage::{
    AutosaveFile, DocumentFolder, FileEvent, ProtectedFile, Recoverable, Recovery,
};
use wobble_kit::time::Timer;
use wobble_kit::widgets::Notice;

const LAST: &str = "lab/last";
const SCENES: &str = "lab/scenes";
/// The seconds from the last edit of a shot to its autosave. Other changes wait until the Lab
/// closes, because a save to an SD card can stall several frames.
const SAVE_AFTER: f32 = 5.0;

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

/// What must happen before the autosave may be overwritten.
#[derive(Debug)]
enum Guard {
    Nothing,
    /// It holds this setup, which was not opened. Its shot needs a copy before another replaces it.
    Copy(Setup),
    /// That copy is being written.
    Wait,
    /// The copy failed, so the autosave stays as it is.
    Forbid,
}

#[derive(Debug)]
pub struct Files {
    /// The requests for the host in this frame.
    pub requests: Vec<Request>,
    pub folder: DocumentFolder<Setup>,
    last: Option<AutosaveFile>,
    /// Whether the player has changed anything since the last autosave. An idle Lab writes nothing.
    is_changed: bool,
    timer: Timer,
    /// Whether an autosave is waiting for a copy to be written.
    is_due: bool,
    /// These two only make requests, and the replies arrive as input, so they are not hashed.
    guard: Guard,
    recovery: Recovery<Setup>,
    /// The setup that the player is saving, until the host confirms it.
    saving: Option<Setup>,
}
hash_fields!(Files { folder, last, is_changed, timer, is_due } skip { requests, guard, recovery, saving });

impl Files {
    pub fn new() -> Self {
        Self {
            requests: Vec::new(),
            folder: DocumentFolder::new(SCENES),
            last: None,
            is_changed: false,
            timer: Timer::default(),
            is_due: false,
            guard: Guard::Nothing,
            recovery: Recovery::new(SCENES),
            saving: None,
        }
    }

    /// Begins a frame by handling the host's messages. Returns the autosaved setup when it loads.
    pub fn handle_messages(&mut self, messages: &[Message], notice: &mut Notice) -> Option<Setup> {
        self.requests.clear();
        let requests = &mut self.requests;
        let last = self.last.get_or_insert_with(|| AutosaveFile::open(LAST, requests));
        let mut loaded = None;
        for message in messages {
            match self.recovery.handle_message(message, requests) {
                Some(Ok(name)) => {
                    notice.show(&format!("The shot you had is on the files page, as \"{name}\"."))
                }
                Some(Err(cause)) if matches!(self.guard, Guard::Wait) => {
                    self.guard = Guard::Forbid;
                    notice.show(&format!("Can't copy the shot you had: {cause}. Autosave is off."));
                }
                Some(Err(cause)) => notice
                    .show(&format!("Can't copy the shot you had: {cause}. Undo brings it back.")),
                None => {}
            }
            match last
                .handle_message(message, requests)
                .or(self.folder.handle_message(message, requests))
            {
                Some(FileEvent::Loaded(setup)) => loaded = Some(setup),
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
        loaded
    }

    /// Starts to save `setup` as `name`. The error is a sentence for the player.
    pub fn save(&mut self, name: &str, setup: Setup) -> Result<(), String> {
        self.folder.save(name, &setup, &mut self.requests)?;
        self.saving = Some(setup);
        Ok(())
    }

    /// Has the autosaved setup, `last`, copied before a different shot overwrites it.
    pub fn protect_autosave(&mut self, last: Setup) {
        self.guard = Guard::Copy(last);
    }

    /// Keeps a copy of any unsaved shot in `current` before the saved setup `next` replaces it.
    pub fn protect_before_opening(&mut self, current: Setup, next: &Setup) {
        // The autosave covers the few frames until the copy is written.
        self.autosave(&current);
        self.recovery.mark_saved(next);
        // If the guard holds the same shot, it makes the copy.
        if !matches!(&self.guard, Guard::Copy(last) if last.shot == current.shot) {
            self.recovery.protect(current);
        }
    }

    /// Records that the player has changed the setup.
    pub fn mark_changed(&mut self) {
        self.is_changed = true;
    }

    pub fn schedule_autosave(&mut self) {
        self.timer = Timer::new(SAVE_AFTER);
    }

    /// Ends a frame in which the setup has this `shot`. Returns true if it is time to autosave.
    pub fn update(&mut self, shot: &Shot, is_closing: bool) -> bool {
        match &self.guard {
            Guard::Copy(last) if self.is_changed && last.shot != *shot => {
                self.recovery.protect(last.clone());
                self.guard = Guard::Wait;
            }
            Guard::Wait if !self.recovery.is_busy() => self.guard = Guard::Nothing,
            _ => {}
        }
        self.recovery.update(&mut self.requests);
        self.is_due |= self.timer.step() || is_closing;
        !self.recovery.is_busy() && core::mem::take(&mut self.is_due)
    }

    /// Saves a changed `setup` for the next start, unless that would destroy an earlier shot.
    pub fn autosave(&mut self, setup: &Setup) {
        let is_safe = !self.recovery.is_busy() && !matches!(self.guard, Guard::Forbid);
        if let Some(last) = self.last.as_mut().filter(|_| is_safe) {
            if core::mem::take(&mut self.is_changed) {
                last.mark_dirty();
            }
            last.save(|| setup, &mut self.requests);
        }
    }
}
