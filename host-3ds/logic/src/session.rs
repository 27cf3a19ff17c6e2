//! One run of an app: live, recorded or replayed.

use crate::card::{Card, hashes_name};
use crate::timing::Timed;
use std::collections::BTreeMap;
use std::fmt::Write;
use wobble_contracts::host::{Message, Path, Store};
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
    /// For the next frame.
    messages: Vec<Message>,
    /// Stands in for the card once a tape has been replayed, so that the owner's files are safe.
    scratch: Option<BTreeMap<Path, String>>,
}

impl Session {
    pub fn live(app: Box<dyn App>) -> Self {
        Self {
            run: Run::new(Timed::new(app)),
            mode: Mode::Live,
            messages: Vec::new(),
            scratch: None,
        }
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
        let (mode, scratch) = (Mode::Replaying { take, file }, Some(BTreeMap::new()));
        Ok(Self { mode, scratch, ..Self::live(app) })
    }

    /// Plays one frame, on the tape's input if there is one. When that ends a recording or a
    /// replay, says what became of it.
    pub fn step(&mut self, mut live: Input, card: &Card) -> Option<String> {
        live.messages.append(&mut self.messages);
        let frame = self.frames();
        let (take, input, last) = match &mut self.mode {
            Mode::Live | Mode::Unsaved(_) => {
                self.run.step_unseen(&live);
                self.serve(card);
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
            self.serve(card);
        }
        if self.frames() < last {
            return None;
        }
        self.stop(card).unwrap_or_else(Some)
    }

    fn serve(&mut self, card: &Card) {
        for request in &self.run.frame().requests {
            self.messages.push(match &mut self.scratch {
                Some(scratch) => scratch.serve(request),
                None => card.store().serve(request),
            });
        }
    }

    /// Leads to the menu of apps, in the next frame.
    pub fn ask_for_menu(&mut self) {
        self.messages.push(Message::Menu);
    }

    /// Whether it began as a replay, and so keeps nothing.
    pub fn is_detached(&self) -> bool {
        self.scratch.is_some()
    }

    /// Gives the app a frame, which is on no tape, to save what it keeps. Stop the tape first.
    pub fn close_app(&mut self, card: &Card) -> Result<(), String> {
        let mut input = Input::default();
        input.messages.append(&mut self.messages);
        self.run.step_unseen(&input.message(Message::Closing));
        self.serve(card);
        self.messages.iter().try_for_each(|message| match message {
            Message::Failed(file, cause) => Err(format!("Can't keep {file}: {cause}")),
            _ => Ok(()),
        })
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

    /// Frames recorded or replayed so far.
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
