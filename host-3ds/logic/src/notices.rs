//! What the host has to tell the owner.

use std::collections::VecDeque;
use wobble_contracts::FRAME_RATE;

/// Frames for the reader to spot a new notice.
const FRAMES_TO_NOTICE: usize = 2 * FRAME_RATE as usize;
/// Frames to read each letter, at a slow 20 a second.
const FRAMES_PER_LETTER: usize = 3;
/// The most that is shown, in letters. An error may quote a file, which can hold anything.
const MAX_CHARS: usize = 240;

/// Shows each notice for as long as it takes to read.
#[derive(Debug, Default)]
pub struct Notices {
    waiting: VecDeque<String>,
    /// Frames for which the first has been shown.
    shown: usize,
}

impl Notices {
    /// Shows `text` after the others.
    pub fn queue(&mut self, text: String) {
        let text = truncate(text);
        if !self.waiting.contains(&text) {
            self.waiting.push_back(text);
        }
    }

    /// Shows `text` in place of the current notice, as feedback on what the owner just did.
    pub fn show_now(&mut self, text: String) {
        self.waiting.pop_front();
        self.waiting.push_front(truncate(text));
        self.shown = 0;
    }

    pub fn tick(&mut self) {
        let Some(text) = self.waiting.front() else { return };
        self.shown += 1;
        if self.shown > FRAMES_TO_NOTICE + FRAMES_PER_LETTER * text.len() {
            self.waiting.pop_front();
            self.shown = 0;
        }
    }

    pub fn current(&self) -> Option<&str> {
        self.waiting.front().map(String::as_str)
    }
}

fn truncate(text: String) -> String {
    text.chars().take(MAX_CHARS).collect()
}
