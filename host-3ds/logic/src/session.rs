//! One run of an app: live, recorded or replayed.

use crate::card::{Card, hashes_name};
use crate::timing::Timed;
use std::fmt::Write;
use wobble_contracts::{FRAME_RATE, Settings, frame::Frame, input::Input, tape::Tape};
use wobble_kit::App;
use wobble_replay::{Header, Run};

/// The longest recording, in minutes. It is PocketJS's limit too, and it keeps closing quick.
const RECORDING_MINUTES: u32 = 10;
/// The longest replay, in minutes: an Old 3DS has the memory for its 4 MB of hashes.
const REPLAY_MINUTES: u32 = 30;
const FRAMES_PER_MINUTE: u32 = 60 * FRAME_RATE;
/// The longest line of a file of hashes. Room is made at the start, as growing would drop a frame.
const HASH_LINE_BYTES: usize = 41;

/// A tape, and the text of the hashes of the frames played so far.
#[derive(Debug)]
pub struct Take {
    tape: Tape,
    hashes: String,
}

impl Take {
    fn new(app: &dyn App, tape: Tape, frames: u32) -> Self {
        let mut hashes = format!("{}\n", Header::of(app));
        hashes.reserve_exact(frames as usize * HASH_LINE_BYTES);
        Self { tape, hashes }
    }

    pub fn frames(&self) -> u32 {
        self.tape.frames()
    }
}

/// Where the input comes from, and where it goes.
#[derive(Debug)]
pub enum Mode {
    Live,
    Recording(Take),
    /// Live, after a recording that the card refused. It is kept for another try.
    Unsaved(Take),
    Replaying {
        take: Take,
        file: String,
    },
}

#[derive(Debug)]
pub struct Session {
    run: Run<Timed>,
    mode: Mode,
}

impl Session {
    pub fn live(app: Box<dyn App>) -> Self {
        Self { run: Run::new(Timed::new(app)), mode: Mode::Live }
    }

    /// Records an app that was newly started with no settings.
    pub fn record(app: Box<dyn App>) -> Self {
        let tape = Tape::new(app.name(), Settings::new());
        let take = Take::new(&*app, tape, RECORDING_MINUTES * FRAMES_PER_MINUTE);
        Self { mode: Mode::Recording(take), ..Self::live(app) }
    }

    /// Plays `tape`, from `file`, on an app that was newly started for it.
    pub fn replay(app: Box<dyn App>, tape: Tape, file: String) -> Result<Self, String> {
        let frames = tape.frames();
        if frames > REPLAY_MINUTES * FRAMES_PER_MINUTE {
            return Err(format!(
                "{file} is over {REPLAY_MINUTES} minutes, the most a console plays"
            ));
        }
        let take = Take::new(&*app, tape, frames);
        Ok(Self { mode: Mode::Replaying { take, file }, ..Self::live(app) })
    }

    /// Plays one frame, on the tape's input if there is one. When that ends a recording or a
    /// replay, says what became of it.
    pub fn step(&mut self, live: Input, card: &Card) -> Option<String> {
        let frame = self.frames();
        let (take, input, last) = match &mut self.mode {
            Mode::Live | Mode::Unsaved(_) => {
                self.run.step(&live);
                return None;
            }
            Mode::Recording(take) => {
                // Before the step, so that the tape of a crash holds the frame that caused it.
                let input = take.tape.push(&live).ok().map(|()| live);
                (take, input, RECORDING_MINUTES * FRAMES_PER_MINUTE)
            }
            Mode::Replaying { take, .. } => {
                let (input, last) = (take.tape.input(frame), take.frames());
                (take, input, last)
            }
        };
        if let Some(input) = input {
            writeln!(take.hashes, "{}", self.run.step(&input)).expect("a String takes any text");
        }
        if self.frames() < last {
            return None;
        }
        self.stop(card).unwrap_or_else(Some)
    }

    /// Goes on live, and saves what there is to save. Both outcomes are sentences for the owner.
    pub fn stop(&mut self, card: &Card) -> Result<Option<String>, String> {
        let summary = self.run.summary();
        match std::mem::replace(&mut self.mode, Mode::Live) {
            Mode::Recording(take) | Mode::Unsaved(take) => {
                let file = card.new_tape_name(self.run.app().name());
                if let Err(error) = card.write(&file, &take.tape.to_string()) {
                    self.mode = Mode::Unsaved(take);
                    return Err(error);
                }
                // Replaying the tape writes these again, so they are not worth keeping back for.
                let hashes = card.write(&hashes_name(&file), &take.hashes);
                let trouble = hashes.err().map(|error| format!("\n{error}")).unwrap_or_default();
                Ok(Some(format!("Saved {file}{trouble}")))
            }
            Mode::Replaying { take, file } if summary.frames == take.frames() => {
                let file = hashes_name(&file);
                let outcome = card.write(&file, &take.hashes).map(|()| format!("Saved {file}"));
                Ok(Some(format!("{}\n{summary}", outcome.unwrap_or_else(|error| error))))
            }
            // The hashes of part of a tape would fail a check, and replace ones that pass.
            Mode::Replaying { .. } | Mode::Live => Ok(None),
        }
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// Frames played so far.
    pub fn frames(&self) -> u32 {
        self.run.summary().frames
    }

    pub fn frame(&self) -> &Frame {
        self.run.frame()
    }

    pub fn app(&self) -> &Timed {
        self.run.app()
    }
}
