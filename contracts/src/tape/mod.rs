//! A run's inputs, frame by frame, in PocketJS's tape format.
//!
//! ```
//! use wobble_contracts::{Settings, input::{Input, Touch}, tape::Tape};
//!
//! let mut tape = Tape::new("nexus", Settings::new());
//! tape.push(&Input::default())?;
//! tape.push(&Input::default().touch(Touch::stylus(160, 180)))?;
//!
//! let file = tape.to_string();
//! let (again, _warnings) = Tape::parse(file.as_bytes())?;
//! assert_eq!(again, tape);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod frame_lists;
mod json;
mod limits;
mod read;
mod runs;
mod schema;
mod touch;
mod write;

pub use error::{ParseError, RecordError, Warning};

use crate::input::{Buttons, Input, Stick, Tilt, Touch};
use crate::{Settings, host::Message};
use alloc::{string::String, vec::Vec};
use runs::RunLengthTrack;

/// The settings that a run started with, and the input of every frame. `Display` writes the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tape {
    app: Option<String>,
    settings: Settings,
    /// This track and the next three are run-length encoded, and each is as long as the tape.
    buttons: RunLengthTrack<Buttons>,
    stick: RunLengthTrack<Stick>,
    right_stick: RunLengthTrack<Stick>,
    tilt: RunLengthTrack<Tilt>,
    /// Each contact with its frame, in order of frame.
    touches: Vec<(u32, Touch)>,
    /// Each message with its frame, in order of frame.
    messages: Vec<(u32, Message)>,
}

impl Tape {
    /// The most frames that a tape holds: 24 hours.
    pub const MAX_FRAMES: u32 = limits::MAX_FRAMES;

    /// The largest file that is read. It has room for 24 hours in which the stylus, the buttons,
    /// both sticks and the tilt change on every frame.
    pub const MAX_BYTES: usize = 512 << 20;

    /// An empty tape for the app of that name, started with `settings`.
    pub fn new(app: &str, settings: Settings) -> Self {
        Self {
            app: Some(app.into()),
            settings,
            buttons: RunLengthTrack::default(),
            stick: RunLengthTrack::default(),
            right_stick: RunLengthTrack::default(),
            tilt: RunLengthTrack::default(),
            touches: Vec::new(),
            messages: Vec::new(),
        }
    }

    /// The app that it was recorded on, if it says: `nexus` for the bundle `nexus-main`.
    pub fn app(&self) -> Option<&str> {
        self.app.as_deref()
    }

    /// What the app was started with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many frames it lasts.
    pub fn frames(&self) -> u32 {
        self.buttons.frames()
    }

    /// The input of one frame, counted from 0, or `None` past the end.
    pub fn input(&self, frame: u32) -> Option<Input> {
        (frame < self.frames()).then(|| self.input_within(frame))
    }

    /// Every frame's input, decoded lazily.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = Input> {
        (0..self.frames()).map(|frame| self.input_within(frame))
    }

    /// Adds a frame.
    ///
    /// # Errors
    ///
    /// If the tape is full, or cannot store this input exactly. The tape is then unchanged.
    pub fn push(&mut self, input: &Input) -> Result<(), RecordError> {
        let Input { buttons, stick, right_stick, touches, tilt, messages } = input;
        let frame = self.frames();
        if frame == Self::MAX_FRAMES {
            return Err(RecordError::Full);
        }
        touch::check(touches)?;
        self.buttons.push(*buttons, 1);
        self.stick.push(*stick, 1);
        self.right_stick.push(*right_stick, 1);
        self.tilt.push(*tilt, 1);
        self.touches.extend(touches.iter().map(|touch| (frame, *touch)));
        self.messages.extend(messages.iter().map(|message| (frame, message.clone())));
        Ok(())
    }

    fn input_within(&self, frame: u32) -> Input {
        Input {
            buttons: self.buttons.at(frame),
            stick: self.stick.at(frame),
            right_stick: self.right_stick.at(frame),
            touches: of_frame(&self.touches, frame),
            tilt: self.tilt.at(frame),
            messages: of_frame(&self.messages, frame),
        }
    }
}

fn of_frame<T: Clone>(track: &[(u32, T)], frame: u32) -> Vec<T> {
    let from_here = &track[track.partition_point(|(at, _)| *at < frame)..];
    from_here.iter().take_while(|(at, _)| *at == frame).map(|(_, item)| item.clone()).collect()
}
