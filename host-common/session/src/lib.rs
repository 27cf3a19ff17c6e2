//! The loop that every host runs. Internal to Wobble.
//!
//! Once a frame, a host reads its devices into an [`Input`], calls [`Session::step`] and draws
//! [`Session::frame`]. The session steps the app, serves its requests from a [`Store`], delivers the
//! answers with the next input, and records or replays a tape.

#![no_std]

extern crate alloc;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};
use core::fmt::Write;
use wobble_contracts::host::{Message, Path, Request, Store};
use wobble_contracts::tape::{RecordError, Tape};
use wobble_contracts::{Settings, frame::Frame, input::Input};
use wobble_kit::App;
use wobble_replay::{FrameHashes, Header, Recorder, Summary};

/// The length of a line of a hash file in bytes, for the first million frames.
const HASH_LINE_BYTES: usize = 41;
/// The most frames that an app gets to finish its file operations. Each reply takes one frame.
const MAX_FLUSH_FRAMES: u32 = 16;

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

impl CloseError {
    fn of(message: &Message) -> Option<Self> {
        let Message::Failed(file, cause) = message else { return None };
        Some(Self { file: file.clone(), cause: cause.clone() })
    }
}

/// One run of an app: live, recorded or replayed.
///
/// Only frames that are on a tape are hashed, since hashing takes time that a 3DS cannot spare.
#[derive(Debug)]
pub struct Session<A, S> {
    recorder: Recorder<A>,
    mode: Mode,
    /// The user's files.
    store: S,
    /// Whether the app's state is still a tape's, so that its requests must not reach `store`.
    is_isolated: bool,
    /// The folders that the app has listed.
    listed: BTreeSet<Path>,
    /// The messages for the next frame's input.
    messages: Vec<Message>,
    /// The text of the hash file, if the host asked for one.
    hashes: Option<String>,
    frames: u32,
}

impl<A: App, S: Store> Session<A, S> {
    /// Runs `app` on the user's files, without recording.
    pub fn live(app: A, store: S) -> Self {
        Self::new(Recorder::new(app, Settings::new()), Mode::Live, store)
    }

    /// Runs and records an `app` that was newly started with `settings`.
    pub fn record(app: A, settings: Settings, store: S) -> Self {
        Self::new(Recorder::new(app, settings), Mode::Recording, store)
    }

    /// Plays `tape` on an `app` that was newly started for it.
    ///
    /// Nothing that the tape does reaches `store`. It is for what the user does after
    /// [`Self::discard_tape`].
    pub fn replay(app: A, tape: Tape, store: S) -> Self {
        Self::new(Recorder::new(app, Settings::new()), Mode::Replaying(tape), store)
    }

    fn new(recorder: Recorder<A>, mode: Mode, store: S) -> Self {
        Self {
            recorder,
            is_isolated: matches!(mode, Mode::Replaying(_)),
            mode,
            store,
            listed: BTreeSet::new(),
            messages: Vec::new(),
            hashes: None,
            frames: 0,
        }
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

    /// The messages that the next frame's input will get.
    pub fn pending_messages(&self) -> &[Message] {
        &self.messages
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
    ///
    /// After a replay, the app first saves the tape's work to nowhere. From then on it uses the
    /// user's files, so what it saves there is the user's own doing.
    pub fn discard_tape(&mut self) {
        self.mode = Mode::Live;
        self.recorder.clear_tape();
        self.hashes = None;
        if self.is_isolated {
            self.flush();
            self.is_isolated = false;
            self.refresh_listings();
        }
    }

    /// Lists again each folder that the app has listed. A host calls it when something else may
    /// have changed the user's files.
    pub fn refresh_listings(&mut self) {
        if !self.is_isolated {
            let requests = self.listed.iter().cloned().map(Request::List);
            self.messages.extend(requests.map(|request| self.store.serve(&request)));
        }
    }

    /// Lets the app finish its file operations and save its work, with [`Message::Closing`].
    ///
    /// Those frames are on no tape, so a recording stops before them and a replay is discarded.
    ///
    /// # Errors
    ///
    /// The first request that failed. The other requests are still served.
    pub fn close_app(&mut self) -> Result<(), CloseError> {
        if self.is_isolated {
            self.discard_tape();
            return Ok(());
        }
        self.stop_recording();
        self.flush().map_or(Ok(()), Err)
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

    /// Plays frames until the app has saved everything. Returns the first failure.
    fn flush(&mut self) -> Option<CloseError> {
        let before = self.deliver_replies();
        self.send(Message::Closing);
        before.or(self.deliver_replies())
    }

    /// Plays frames with no input until no message is waiting. Returns the first failure.
    fn deliver_replies(&mut self) -> Option<CloseError> {
        let mut first_failure = None;
        for _ in 0..MAX_FLUSH_FRAMES {
            if self.messages.is_empty() {
                break;
            }
            first_failure = first_failure.or_else(|| self.messages.iter().find_map(CloseError::of));
            self.step(Input::default());
        }
        first_failure
    }

    fn serve_requests(&mut self) {
        let mut nowhere = BTreeMap::new();
        let store: &mut dyn Store = if self.is_isolated { &mut nowhere } else { &mut self.store };
        for request in &self.recorder.run().frame().requests {
            if let Request::List(folder) = request {
                self.listed.insert(folder.clone());
            }
            self.messages.push(store.serve(request));
        }
    }
}
