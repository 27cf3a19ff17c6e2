//! Plays and scrubs a shot, and decides whether the shot or the player has the camera.

use crate::{Camera, Setup, Shot};
use wobble_contracts::FRAME_RATE;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::math::sanitize;

/// Which camera the screen shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum View {
    /// The player's camera, which scrubbing may replace.
    #[default]
    Free,
    /// The player's camera, moved since the last key was set. Scrubbing must not lose it.
    Unkeyed,
    /// The shot's camera while the playhead is dragged. The unkeyed view returns afterwards.
    Preview,
    Playing,
    /// The shot's camera, at the end of a shot that does not loop.
    Ended,
}

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// The position in the shot, from 0 to its [period](Shot::period).
    playhead: f32,
    view: View,
    /// Whether the shot was edited after the playhead was placed, so that it plays from its start.
    rewinds: bool,
}

impl Timeline {
    /// A timeline that is playing from the start.
    pub fn playing() -> Self {
        Self { view: View::Playing, ..Self::default() }
    }

    /// The camera that the player sees through.
    pub fn camera(&self, setup: &Setup) -> Camera {
        match self.view {
            View::Free | View::Unkeyed => setup.camera,
            View::Preview | View::Playing | View::Ended => setup.shot.camera_at(self.playhead),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.view == View::Playing
    }

    pub fn has_unkeyed_view(&self) -> bool {
        self.view == View::Unkeyed
    }

    /// The playhead's place on the track, from 0 to 1. It runs backward while a loop returns.
    pub fn position(&self, shot: &Shot) -> f32 {
        if self.playhead <= 1.0 {
            return self.playhead;
        }
        let period = shot.period();
        if self.playhead < period { (period - self.playhead) / (period - 1.0) } else { 1.0 }
    }

    /// The time since the start of the shot.
    pub fn seconds(&self, shot: &Shot) -> f32 {
        self.playhead / shot.period() * shot.seconds
    }

    /// Advances one frame. Returns true if the shot has just ended.
    pub fn step(&mut self, shot: &Shot) -> bool {
        if !self.is_playing() {
            return false;
        }
        let period = shot.period();
        self.playhead += period / (shot.seconds * FRAME_RATE as f32);
        if self.playhead >= period && shot.loops {
            self.playhead = sanitize(self.playhead % period);
        } else if self.playhead >= period {
            self.playhead = 1.0;
            self.view = View::Ended;
        }
        !self.is_playing()
    }

    /// Plays on from the playhead, or from the start after an edit or if no movement is left.
    pub fn play(&mut self, shot: &Shot) {
        let is_finished = !shot.loops && shot.keys().iter().all(|key| key.when <= self.playhead);
        let playhead = if self.rewinds || is_finished { 0.0 } else { self.playhead };
        *self = Self { playhead, ..Self::playing() };
    }

    /// Stops, and leaves the player's camera at the view on show.
    pub fn stop(&mut self, setup: &mut Setup) {
        setup.camera = self.camera(setup);
        self.playhead = self.position(&setup.shot);
        self.view = View::Free;
        self.rewinds = false;
    }

    /// Stops, and gives the player a `camera` of their own.
    pub fn take_camera(&mut self, setup: &mut Setup, camera: Camera) {
        setup.camera = camera;
        self.playhead = self.position(&setup.shot);
        self.view = View::Unkeyed;
    }

    /// Moves the playhead to `position`, or to a key near it.
    pub fn scrub(&mut self, setup: &mut Setup, position: f32, is_tap: bool) {
        let shot = &setup.shot;
        self.playhead = shot.key_near(position).map_or(position, |key| shot.keys()[key].when);
        self.rewinds = false;
        if !self.has_unkeyed_view() {
            setup.camera = shot.camera_at(self.playhead);
            self.view = View::Free;
        } else if !is_tap {
            self.view = View::Preview;
        }
    }

    /// Returns from a preview to the unkeyed view.
    pub fn end_preview(&mut self) {
        if self.view == View::Preview {
            self.view = View::Unkeyed;
        }
    }

    /// Makes the next play begin at the start.
    pub fn mark_edited(&mut self) {
        self.rewinds = true;
    }
}

impl StateHash for Timeline {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.playhead).word(self.view as u32).add(&self.rewinds);
    }
}
