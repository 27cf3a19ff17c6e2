//! What the host has to tell the owner.

use std::collections::VecDeque;
use wobble_contracts::FRAME_RATE;
use wobble_kit::{art::TEXT, transliterate, wrap};

/// Frames for the reader to spot a new notice.
const FRAMES_TO_NOTICE: usize = 2 * FRAME_RATE as usize;
/// Frames to read each letter, at a slow 20 a second.
const FRAMES_PER_LETTER: usize = 3;
/// The most that is shown. An error may quote a file, which can hold anything.
const MAX_CHARS: usize = 240;
const MAX_LINES: usize = 6;
/// The widest line, in px.
const LINE_WIDTH: f32 = 376.0;
/// From one baseline to the next, in px.
pub const LINE_HEIGHT: f32 = 15.0;
/// Above the first line and below the last, in px.
pub const PADDING: f32 = 5.0;
/// How fast the bar that holds a notice slides in and out, in px a frame.
const SLIDE_SPEED: f32 = 5.0;

#[derive(Debug, PartialEq)]
struct Notice {
    text: String,
    lines: Vec<String>,
}

impl Notice {
    fn new(text: &str) -> Self {
        let text: String = text.chars().take(MAX_CHARS).collect();
        let mut lines = Vec::new();
        for paragraph in text.lines().map(transliterate) {
            lines.extend(wrap(&paragraph, |line| TEXT.width(line) <= LINE_WIDTH).map(String::from));
        }
        lines.truncate(MAX_LINES);
        Self { text, lines }
    }
}

/// Shows each notice for as long as it takes to read.
#[derive(Debug, Default)]
pub struct Notices {
    waiting: VecDeque<Notice>,
    /// Frames for which the first has been shown.
    shown: usize,
    bar_height: f32,
}

impl Notices {
    /// Shows `text` after the others.
    pub fn queue(&mut self, text: &str) {
        let notice = Notice::new(text);
        if !self.waiting.contains(&notice) {
            self.waiting.push_back(notice);
        }
    }

    /// Shows `text` in place of the current notice, as feedback on what the owner just did.
    pub fn show_now(&mut self, text: &str) {
        self.replace_current(Notice::new(text));
    }

    /// Shows `problem` at once, with a last line of `advice` that is never cut off.
    pub fn warn(&mut self, problem: &str, advice: &str) {
        let mut notice = Notice::new(problem);
        notice.text = format!("{}\n{advice}", notice.text);
        notice.lines.push(advice.into());
        self.replace_current(notice);
    }

    fn replace_current(&mut self, notice: Notice) {
        self.waiting.pop_front();
        self.waiting.push_front(notice);
        self.shown = 0;
    }

    pub fn tick(&mut self) {
        let target = match self.lines().len() {
            0 => 0.0,
            lines => lines as f32 * LINE_HEIGHT + 2.0 * PADDING,
        };
        self.bar_height += (target - self.bar_height).clamp(-SLIDE_SPEED, SLIDE_SPEED);

        let Some(notice) = self.waiting.front() else { return };
        self.shown += 1;
        if self.shown > FRAMES_TO_NOTICE + FRAMES_PER_LETTER * notice.text.len() {
            self.waiting.pop_front();
            self.shown = 0;
        }
    }

    pub fn current(&self) -> Option<&str> {
        self.waiting.front().map(|notice| notice.text.as_str())
    }

    /// The current notice, wrapped to the top screen.
    pub fn lines(&self) -> &[String] {
        self.waiting.front().map_or(&[], |notice| &notice.lines)
    }

    /// How much of the top screen's foot the notices take, in px.
    pub fn bar_height(&self) -> f32 {
        self.bar_height
    }
}
