//! What the Sandbox keeps: the drawing, the settings and the named scenes.

use crate::editor::Outcome;
use crate::play::Play;
use crate::rescue::Rescue;
use crate::scene::Scene;
use alloc::{format, vec::Vec};
use wobble_contracts::hash_fields;
use wobble_contracts::host::{Message, Request};
use wobble_kit::keeping::{Kept, News, Shelf};
use wobble_kit::time::Timer;
use wobble_kit::widgets::Notice;

pub const DRAWING: &str = "sandbox/drawing";
const SETTINGS: &str = "sandbox/settings";
pub const SCENES: &str = "sandbox/scenes";
/// Seconds with no change before a save. A card can take several frames over one.
const SAVE_AFTER: f32 = 8.0;

#[derive(Debug)]
pub struct Files {
    /// Those of this frame.
    pub requests: Vec<Request>,
    pub shelf: Shelf<Scene>,
    /// The drawing and the settings, once they have been asked for.
    kept: Option<[Kept; 2]>,
    /// Whether the last drawing is to be opened, if nothing has been made by the time it comes.
    resumes: bool,
    /// The last drawing, if it was not opened, until the first change would save over it.
    passed_over: Option<Scene>,
    rescue: Rescue,
    /// The version of the scene that was seen last.
    version: u32,
    autosave: Timer,
}
hash_fields!(Files { shelf, kept, resumes, passed_over, rescue, version, autosave } skip { requests });

impl Files {
    pub fn new(resumes: bool) -> Self {
        Self {
            requests: Vec::new(),
            shelf: Shelf::new(SCENES),
            kept: None,
            resumes,
            passed_over: None,
            rescue: Rescue::new(SCENES),
            version: 0,
            autosave: Timer::default(),
        }
    }

    /// Begins a frame.
    pub fn hear(&mut self, messages: &[Message], play: &mut Play, notice: &mut Notice) -> Outcome {
        self.requests.clear();
        let requests = &mut self.requests;
        let [drawing, settings] = self
            .kept
            .get_or_insert_with(|| [DRAWING, SETTINGS].map(|stem| Kept::open(stem, requests)));
        for message in messages {
            match settings.hear(message, requests) {
                Some(News::Found(preferences)) => play.preferences = preferences,
                Some(News::Trouble(trouble)) => notice.show(&trouble),
                _ => {}
            }
            if let Some(news) = self.rescue.hear(message, requests) {
                notice.show(&news);
            }
            match drawing.hear(message, requests).or(self.shelf.hear(message, requests)) {
                Some(News::Found(scene)) if self.resumes && play.editor.version() == 0 => {
                    play.open(scene)?;
                    play.editor.forget();
                    self.version = play.editor.version();
                }
                Some(News::Found(scene)) => self.passed_over = Some(scene),
                Some(News::Saved(name)) => {
                    notice.show(&format!("Saved \"{name}\"."));
                    play.editor.rename(&name)?;
                }
                Some(News::Trouble(trouble)) => notice.show(&trouble),
                _ => {}
            }
        }
        Ok(())
    }

    /// Sees that nothing is lost when `next`, a preset or a saved scene, replaces what is in play.
    pub fn make_way(&mut self, play: &Play, next: &Scene) {
        if let Some([drawing, _]) = self.kept.as_mut().filter(|_| !self.rescue.is_busy()) {
            // In case the player leaves before the rescue is done.
            drawing.save(|| play.document(), &mut self.requests);
        }
        self.rescue.take(play.document());
        self.rescue.note_safe(next);
    }

    pub fn touch_settings(&mut self) {
        self.kept.iter_mut().for_each(|[_, settings]| settings.touch());
        self.autosave = Timer::new(SAVE_AFTER);
    }

    /// Ends a frame: saves what has changed, once the player pauses for breath or leaves.
    pub fn keep(&mut self, play: &Play, is_busy: bool, is_closing: bool) {
        let Some([drawing, settings]) = &mut self.kept else { return };
        if core::mem::replace(&mut self.version, play.editor.version()) != self.version {
            drawing.touch();
            self.autosave = Timer::new(SAVE_AFTER);
            self.passed_over.take().into_iter().for_each(|scene| self.rescue.take(scene));
        }
        self.rescue.go_on(&mut self.requests);
        if is_closing || !is_busy && !self.rescue.is_busy() && self.autosave.step() {
            if !self.rescue.is_busy() {
                drawing.save(|| play.document(), &mut self.requests);
            }
            settings.save(|| &play.preferences, &mut self.requests);
        }
    }
}
