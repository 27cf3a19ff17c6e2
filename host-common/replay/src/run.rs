use crate::FrameHashes;
use core::fmt;
use wobble_contracts::tape::{RecordError, Tape};
use wobble_contracts::{Settings, frame::Frame, hash::StateHasher, input::Input};
use wobble_kit::App;

/// An app being played, one hashed frame at a time. Its memory does not grow.
#[derive(Debug)]
pub struct Run<A> {
    app: A,
    frame: Frame,
    frames: u32,
    history: StateHasher,
}

impl<A: App> Run<A> {
    /// A run of a newly started app.
    pub fn new(app: A) -> Self {
        let mut frame = Frame::default();
        app.draw(&mut frame);
        Self { app, frame, frames: 0, history: StateHasher::new() }
    }

    /// Plays one frame: delivers `input`, ticks once and draws.
    pub fn step(&mut self, input: &Input) -> FrameHashes {
        self.step_unhashed(input);
        let mut state = StateHasher::new();
        self.app.hash_state(&mut state);
        let hashes = FrameHashes {
            frame: self.frames,
            state: state.finish(),
            picture: StateHasher::of(&self.frame),
        };
        self.history.add(&hashes.state).add(&hashes.picture);
        self.frames = self.frames.saturating_add(1);
        hashes
    }

    /// Plays one frame without hashing it, which is faster. The summary leaves that frame out.
    pub fn step_unhashed(&mut self, input: &Input) {
        self.app.step(input);
        self.frame.clear();
        self.app.draw(&mut self.frame);
    }

    /// The former name of [`Self::step_unhashed`].
    #[doc(hidden)]
    pub fn step_unseen(&mut self, input: &Input) {
        self.step_unhashed(input);
    }

    /// Plays all of `tape`.
    pub fn play(&mut self, tape: &Tape) -> Summary {
        for input in tape.inputs() {
            self.step(&input);
        }
        self.summary()
    }

    /// The app, as the last step left it.
    pub fn app(&self) -> &A {
        &self.app
    }

    /// What the last step drew.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The run so far.
    pub fn summary(&self) -> Summary {
        Summary { frames: self.frames, hash: self.history.finish() }
    }
}

/// A whole run in one line: `frames=N hash=HEX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many frames were played.
    pub frames: u32,
    /// A hash of both hashes of every one of them.
    pub hash: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "frames={} hash={:016x}", self.frames, self.hash)
    }
}

/// A [`Run`] that keeps its tape from the first frame, so the tape replays to the same hashes.
#[derive(Debug)]
pub struct Recorder<A> {
    run: Run<A>,
    tape: Tape,
}

impl<A: App> Recorder<A> {
    /// A recording of an app that was newly started with `settings`.
    pub fn new(app: A, settings: Settings) -> Self {
        Self { tape: Tape::new(app.name(), settings), run: Run::new(app) }
    }

    /// Records and plays one frame.
    ///
    /// # Errors
    ///
    /// If the tape cannot hold it. Then the frame is not played either.
    pub fn step(&mut self, input: &Input) -> Result<FrameHashes, RecordError> {
        self.tape.push(input)?;
        Ok(self.run.step(input))
    }

    /// The run so far.
    pub fn run(&self) -> &Run<A> {
        &self.run
    }

    /// The run, for playing on after the recording is over. A frame that is played through it is
    /// not recorded, so frames recorded after that one would not replay to the same hashes.
    pub fn run_mut(&mut self) -> &mut Run<A> {
        &mut self.run
    }

    /// Every frame so far.
    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// Frees the recorded frames, once the recording is over and has been saved.
    pub fn clear_tape(&mut self) {
        self.tape = Tape::new(self.run.app().name(), self.tape.settings().clone());
    }
}
