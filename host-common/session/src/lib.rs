//! The loop that every host runs. Internal to Wobble.
//!
//! Once a frame, a host reads its devices into an [`Input`], calls [`Session::step`] and draws
//! [`Session::frame`]. The session steps the app, serves its requests from a [`Store`], delivers the
//! answers with the next input, and records or replays a tape.

#![no_std]

extern crate alloc;

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::fmt::Write;
use wobble_contracts::host::{Message, Path, Store};
use wobble_contracts::tape::{RecordError, Tape};
use wobble_contracts::{Settings, frame::Frame, input::Input};
use wobble_kit::App;
use wobble_replay::{FrameHashes, Header, Recorder, Summary};

/// The length of a line of a hash file in bytes, for the first million frames.
const HASH_LINE_BYTES: usize = 41;

/// Where a session's input comes from, and whether it is recorded.
#[derive(Debug)]
pub enum Mode {
    /// The input is the host's, and is not recorded.
    Live,
    /// The input is the host's, and every frame since the app started is on the tape.
    Recording,
    /// As `Live`, but the session still holds a recording that has stopped.
    RecordingStopped,
    /// The input is this tape's, and the host's is ignored.
    Replaying(Tape),
}

/// What a call of [`Session::step`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepOutcome {
    /// A frame was played.
    Played,
    /// A frame was played, but the tape could not hold it, so the recording stopped before it.
    RecordingFailed(RecordError),
    /// No frame was played, because the replay has reached the end of its tape.
    EndOfTape,
}

/// A request that failed while the app was closing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CloseError {
    /// The file that the request was about.
    pub file: Path,
    /// Why it failed, in words for the player.
    pub cause: String,
}

/// One run of an app: live, recorded or replayed.
///
/// Only frames that are on a tape are hashed, since hashing takes time that a 3DS cannot spare.
#[derive(Debug)]
pub struct Session<A, S> {
    recorder: Recorder<A>,
    mode: Mode,
    files: Files<S>,
    /// The messages for the next frame's input.
    messages: Vec<Message>,
    /// The text of the hash file, if the host asked for one.
    hashes: Option<String>,
    frames: u32,
}

/// What serves the app's requests.
#[derive(Debug)]
enum Files<S> {
    User(S),
    InMemory(BTreeMap<Path, String>),
}

impl<A: App, S: Store> Session<A, S> {
    /// Runs `app` on the user's files, without recording.
    pub fn live(app: A, store: S) -> Self {
        Self::new(Recorder::new(app, Settings::new()), Mode::Live, Files::User(store))
    }

    /// Runs and records an `app` that was newly started with `settings`.
    pub fn record(app: A, settings: Settings, store: S) -> Self {
        Self::new(Recorder::new(app, settings), Mode::Recording, Files::User(store))
    }

    /// Plays `tape` on an `app` that was newly started for it.
    ///
    /// It takes no store, so it cannot touch the user's files. What the app saves is kept in
    /// memory, even if the user plays on after the tape.
    pub fn replay(app: A, tape: Tape) -> Self {
        let files = Files::InMemory(BTreeMap::new());
        Self::new(Recorder::new(app, Settings::new()), Mode::Replaying(tape), files)
    }

    fn new(recorder: Recorder<A>, mode: Mode, files: Files<S>) -> Self {
        Self { recorder, mode, files, messages: Vec::new(), hashes: None, frames: 0 }
    }

    /// Makes a new session keep the text of its hash file. Memory for `reserved_frames` is allocated
    /// now, because growing a large buffer would drop a frame on a 3DS.
    #[must_use]
    pub fn with_hashes(mut self, reserved_frames: u32) -> Self {
        let mut hashes = format!("{}\n", Header::of(self.app()));
        hashes.reserve_exact(reserved_frames as usize * HASH_LINE_BYTES);
        self.hashes = Some(hashes);
        self
    }

    /// Queues `message` for the next frame's input. A replay ignores it.
    pub fn send(&mut self, message: Message) {
        self.messages.push(message);
    }

    /// Plays one frame on `input`, or during a replay on the tape's input.
    ///
    /// The input is recorded before the app sees it, so the tape of a crash includes its cause.
    pub fn step(&mut self, mut input: Input) -> StepOutcome {
        input.messages.append(&mut self.messages);
        let mut outcome = StepOutcome::Played;
        match &self.mode {
            Mode::Live | Mode::RecordingStopped => self.recorder.run_mut().step_unhashed(&input),
            Mode::Recording => match self.recorder.step(&input) {
                Ok(hashes) => self.log_hashes(hashes),
                Err(error) => {
                    outcome = StepOutcome::RecordingFailed(error);
                    self.stop_recording();
                    self.recorder.run_mut().step_unhashed(&input);
                }
            },
            Mode::Replaying(tape) => {
                let Some(input) = tape.input(self.frames) else { return StepOutcome::EndOfTape };
                let hashes = self.recorder.run_mut().step(&input);
                self.log_hashes(hashes);
            }
        }
        self.frames = self.frames.saturating_add(1);
        self.serve_requests();
        outcome
    }

    /// Stops recording, if it is. The tape and its hashes stay, for the host to save.
    pub fn stop_recording(&mut self) {
        if matches!(self.mode, Mode::Recording) {
            self.mode = Mode::RecordingStopped;
        }
    }

    /// Ends any recording or replay, frees the tape and its hashes, and goes on live.
    pub fn discard_tape(&mut self) {
        self.mode = Mode::Live;
        self.recorder.clear_tape();
        self.hashes = None;
    }

    /// Gives the app a [`Message::Closing`] frame, in which it saves its work.
    ///
    /// That frame is on no tape, so a recording stops before it and a replay is discarded.
    ///
    /// # Errors
    ///
    /// The first request that failed. The other requests are still served.
    pub fn close_app(&mut self) -> Result<(), CloseError> {
        match self.mode {
            Mode::Replaying(_) => self.discard_tape(),
            _ => self.stop_recording(),
        }
        self.send(Message::Closing);
        self.step(Input::default());
        self.messages.iter().try_for_each(|message| match message {
            Message::Failed(file, cause) => {
                Err(CloseError { file: file.clone(), cause: cause.clone() })
            }
            _ => Ok(()),
        })
    }

    /// The app, as the last step left it.
    pub fn app(&self) -> &A {
        self.recorder.run().app()
    }

    /// What the last step drew.
    pub fn frame(&self) -> &Frame {
        self.recorder.run().frame()
    }

    /// How many frames have been played, whether or not they are on a tape.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// Where the input comes from, and whether it is recorded.
    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// Whether the app's requests reach the user's files. They do unless it began as a replay.
    pub fn has_user_files(&self) -> bool {
        matches!(self.files, Files::User(_))
    }

    /// The tape that is being replayed, or that was recorded. In [`Mode::Live`] it is empty.
    pub fn tape(&self) -> &Tape {
        match &self.mode {
            Mode::Replaying(tape) => tape,
            _ => self.recorder.tape(),
        }
    }

    /// The hash file of the frames recorded or replayed so far, after [`Self::with_hashes`].
    pub fn hashes(&self) -> Option<&str> {
        self.hashes.as_deref()
    }

    /// The count and the combined hash of the frames recorded or replayed so far.
    pub fn summary(&self) -> Summary {
        self.recorder.run().summary()
    }

    fn log_hashes(&mut self, hashes: FrameHashes) {
        if let Some(text) = &mut self.hashes {
            writeln!(text, "{hashes}").expect("writing to a String cannot fail");
        }
    }

    fn serve_requests(&mut self) {
        let store: &mut dyn Store = match &mut self.files {
            Files::User(store) => store,
            Files::InMemory(store) => store,
        };
        let requests = &self.recorder.run().frame().requests;
        self.messages.extend(requests.iter().map(|request| store.serve(request)));
    }
}
