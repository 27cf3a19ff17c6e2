//! Recording and replaying on the console: their limits, and their files on the SD card.
//!
//! Every `String` that these functions return is a sentence for the owner.

use crate::card::{Card, CardStore, HASHES_SUFFIX, TAPE_SUFFIX};
use crate::journal::Journal;
use crate::tape_size::TapeSize;
use crate::timing::TimedApp;
use wobble_contracts::tape::{Tape, Warning};
use wobble_contracts::{FRAME_RATE, Settings};
use wobble_launcher::LAUNCHER;
use wobble_session::{Mode, Session};

/// The longest recording, in minutes. It is PocketJS's limit too, and it keeps closing quick.
const RECORDING_MINUTES: u32 = 10;
/// The longest replay, in minutes: an Old 3DS has the memory for its 4 MB of hashes.
const REPLAY_MINUTES: u32 = 30;
const FRAMES_PER_MINUTE: u32 = 60 * FRAME_RATE;
/// The memory for a tape and its hashes that the fullest Sandbox leaves, in bytes.
const REPLAY_MEMORY: usize = 8 << 20;
pub const RECORDING_FRAMES: u32 = RECORDING_MINUTES * FRAMES_PER_MINUTE;

pub type CardSession = Session<TimedApp, CardStore>;

/// What the console keeps beside a session that records.
#[derive(Debug, Default)]
pub struct Recording {
    /// There is none if the card could not be read at the start.
    journal: Option<Journal>,
    messages: TapeSize,
}

impl Recording {
    /// Records an app that was newly started with no settings.
    pub fn session(app: TimedApp, card: &Card) -> CardSession {
        Session::record(app, Settings::new(), card.store()).with_hashes(RECORDING_FRAMES)
    }

    /// Starts the journal of a recording of the app called `app`.
    pub fn new(app: &str, card: &Card) -> Result<Self, String> {
        Ok(Self { journal: Some(Journal::new(card.new_stem(app)?)), ..Self::default() })
    }

    /// Whether the console could still replay the tape after the next frame. Call it once a frame.
    pub fn admit_frame(&mut self, session: &CardSession) -> bool {
        self.messages.add_messages(session.pending_messages())
    }

    pub fn update_journal(&mut self, tape: &Tape, card: &Card) -> Result<(), String> {
        self.journal.as_mut().map_or(Ok(()), |journal| journal.update(tape, card))
    }

    /// Stops recording and saves the tape. If the card refuses, the session keeps it for a retry.
    pub fn save(&mut self, session: &mut CardSession, card: &Card) -> Result<String, String> {
        session.stop_recording();
        let stem = write_new(session.tape(), self.journal.as_ref().map(Journal::stem), card)?;
        if let Some(journal) = self.journal.take() {
            journal.remove(card);
        }
        // A replay writes the hashes again, so a failure here is no reason to keep the recording.
        let hashes = write_hashes(session, &stem, card);
        let hashes_error = hashes.err().map(|error| format!("\n{error}")).unwrap_or_default();
        session.discard_tape();
        Ok(format!("Saved {stem}{TAPE_SUFFIX}{hashes_error}"))
    }
}

/// Writes `tape` under the `preferred` stem if that is free, and else a new one. Returns the stem.
pub fn write_new(tape: &Tape, preferred: Option<&str>, card: &Card) -> Result<String, String> {
    let stem = match preferred {
        Some(stem) if !card.exists(&format!("{stem}{TAPE_SUFFIX}"))? => stem.into(),
        _ => card.new_stem(tape.app().unwrap_or(LAUNCHER))?,
    };
    card.write(&format!("{stem}{TAPE_SUFFIX}"), tape).map(|()| stem)
}

/// Parses the `json` of `file`, if the console can play it.
pub fn parse(json: Vec<u8>, file: &str) -> Result<(Tape, Vec<Warning>), String> {
    let size = TapeSize::of(&json);
    let (tape, warnings) = Tape::parse(&json).map_err(|error| format!("{file}:{error}"))?;
    drop(json);
    if tape.frames() > REPLAY_MINUTES * FRAMES_PER_MINUTE {
        return Err(format!("{file} is over {REPLAY_MINUTES} minutes, the most a console plays"));
    }
    if size.replay_memory(&tape) > REPLAY_MEMORY {
        let limit = REPLAY_MEMORY >> 20;
        return Err(format!("{file} needs over {limit} MiB to replay, the most a console has"));
    }
    // A copy has none of the spare capacity that parsing leaves.
    Ok((tape.clone(), warnings))
}

/// How many frames the recording may last, or the replay lasts.
pub fn length(mode: &Mode) -> Option<u32> {
    match mode {
        Mode::Recording => Some(RECORDING_FRAMES),
        Mode::Replaying(tape) => Some(tape.frames()),
        Mode::Live | Mode::RecordingStopped => None,
    }
}

/// Whether a recording has reached its limit, or a replay the end of its tape.
pub fn is_finished(session: &CardSession) -> bool {
    length(session.mode()).is_some_and(|length| session.frames() >= length)
}

/// Ends the replay of the tape `stem`, and writes its hashes if the whole tape was played.
pub fn end_replay(session: &mut CardSession, stem: &str, card: &Card) -> Option<String> {
    // The hashes of part of a tape would fail a check, and replace ones that pass.
    let outcome = is_finished(session).then(|| {
        let written = write_hashes(session, stem, card);
        let outcome = written.err().unwrap_or_else(|| format!("Saved {stem}{HASHES_SUFFIX}"));
        format!("{outcome}\n{}", session.summary())
    });
    session.discard_tape();
    outcome
}

fn write_hashes(session: &CardSession, stem: &str, card: &Card) -> Result<(), String> {
    card.write(&format!("{stem}{HASHES_SUFFIX}"), &session.hashes().unwrap_or_default())
}
