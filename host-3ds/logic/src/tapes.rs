//! Recording and replaying on the console: their limits, and their files on the SD card.
//!
//! Every `String` that these functions return is a sentence for the owner.

use crate::card::{Card, CardStore, hashes_name};
use crate::timing::TimedApp;
use wobble_contracts::{FRAME_RATE, Settings, tape::Tape};
use wobble_kit::App;
use wobble_session::{Mode, Session};

/// The longest recording, in minutes. It is PocketJS's limit too, and it keeps closing quick.
const RECORDING_MINUTES: u32 = 10;
/// The longest replay, in minutes: an Old 3DS has the memory for its 4 MB of hashes.
const REPLAY_MINUTES: u32 = 30;
const FRAMES_PER_MINUTE: u32 = 60 * FRAME_RATE;
const RECORDING_FRAMES: u32 = RECORDING_MINUTES * FRAMES_PER_MINUTE;

/// Records an app that was newly started with no settings.
pub fn record(app: TimedApp, card: &Card) -> Session<TimedApp, CardStore> {
    Session::record(app, Settings::new(), card.store()).with_hashes(RECORDING_FRAMES)
}

/// Plays `tape`, which was read from `file`, on an app that was newly started for it.
pub fn replay(
    app: TimedApp,
    tape: Tape,
    file: &str,
    card: &Card,
) -> Result<Session<TimedApp, CardStore>, String> {
    let frames = tape.frames();
    if frames > REPLAY_MINUTES * FRAMES_PER_MINUTE {
        return Err(format!("{file} is over {REPLAY_MINUTES} minutes, the most a console plays"));
    }
    Ok(Session::replay(app, tape, card.store()).with_hashes(frames))
}

/// Whether a recording has reached its limit, or a replay the end of its tape.
pub fn is_finished(session: &Session<TimedApp, CardStore>) -> bool {
    match session.mode() {
        Mode::Recording => session.frames() >= RECORDING_FRAMES,
        Mode::Replaying(tape) => session.frames() >= tape.frames(),
        Mode::Live | Mode::RecordingStopped => false,
    }
}

/// Stops the recording and saves it. If the card refuses it, the session keeps it for another try.
pub fn save_recording(
    session: &mut Session<TimedApp, CardStore>,
    card: &Card,
) -> Result<String, String> {
    session.stop_recording();
    let file = card.new_tape_name(session.app().name());
    card.write(&file, &session.tape().to_string())?;
    // A replay writes the hashes again, so a failure here is no reason to keep the recording.
    let hashes = card.write(&hashes_name(&file), session.hashes().unwrap_or_default());
    let hashes_error = hashes.err().map(|error| format!("\n{error}")).unwrap_or_default();
    session.discard_tape();
    Ok(format!("Saved {file}{hashes_error}"))
}

/// Ends the replay of `file`, and writes its hashes beside it if the whole tape was played.
pub fn end_replay(
    session: &mut Session<TimedApp, CardStore>,
    file: &str,
    card: &Card,
) -> Option<String> {
    // The hashes of part of a tape would fail a check, and replace ones that pass.
    let outcome = is_finished(session).then(|| {
        let file = hashes_name(file);
        let written = card.write(&file, session.hashes().unwrap_or_default());
        let outcome = written.err().unwrap_or_else(|| format!("Saved {file}"));
        format!("{outcome}\n{}", session.summary())
    });
    session.discard_tape();
    outcome
}
