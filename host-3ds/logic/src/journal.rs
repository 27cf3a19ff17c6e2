//! A copy of a recording that grows on the card, so that a loss of power costs only a second of it.
//!
//! A journal's first line is its header. Each later line is a tape that continues the one before.
//! It is only ever appended to, so only its last line can be incomplete.

use crate::card::{BackgroundWrite, Card, TAPE_SUFFIX};
use crate::tapes::RECORDING_FRAMES;
use wobble_contracts::{FRAME_RATE, tape::Tape};
use wobble_launcher::LAUNCHER;

const SUFFIX: &str = ".journal";
const HEADER: &str = "wobble-journal 1";
/// The fewest frames in a line.
const LINE_FRAMES: u32 = FRAME_RATE;

#[derive(Debug)]
pub struct Journal {
    /// The name of the journal and of its tape, without their suffixes.
    stem: String,
    /// The frames that have been sent to the card.
    frames: u32,
    write: Option<BackgroundWrite>,
    /// After a write has failed, another would leave a gap.
    has_failed: bool,
}

impl Journal {
    pub fn new(stem: String) -> Self {
        Self { stem, frames: 0, write: None, has_failed: false }
    }

    pub fn stem(&self) -> &str {
        &self.stem
    }

    /// Starts to append the new frames of `tape`, if there are enough and the card is idle.
    ///
    /// # Errors
    ///
    /// Once, if an earlier write has failed.
    pub fn update(&mut self, tape: &Tape, card: &Card) -> Result<(), String> {
        if let Some(write) = &self.write {
            let Some(outcome) = write.outcome() else { return Ok(()) };
            self.write = None;
            self.has_failed = outcome.is_err();
            outcome?;
        }
        if self.has_failed || tape.frames() < self.frames + LINE_FRAMES {
            return Ok(());
        }
        let mut line = Tape::new(tape.app().unwrap_or(LAUNCHER), tape.settings().clone());
        for input in (self.frames..).map_while(|frame| tape.input(frame)) {
            line.push(&input).map_err(|error| error.to_string())?;
        }
        let text = if self.frames == 0 { format!("{HEADER}\n{line}") } else { line.to_string() };
        self.write = Some(card.append_in_background(format!("{}{SUFFIX}", self.stem), text));
        self.frames = tape.frames();
        Ok(())
    }

    /// Removes the file, once the tape has been saved. If that fails, the next start does it.
    pub fn remove(self, card: &Card) {
        drop(self.write);
        card.remove(&format!("{}{SUFFIX}", self.stem)).ok();
    }
}

/// Turns each journal on the card into a tape. Returns what to tell the owner.
pub fn recover_all(card: &Card) -> Result<Vec<String>, String> {
    let stems = card.stems(SUFFIX)?;
    Ok(stems.iter().filter_map(|stem| recover(stem, card).unwrap_or_else(Some)).collect())
}

fn recover(stem: &str, card: &Card) -> Result<Option<String>, String> {
    let journal = format!("{stem}{SUFFIX}");
    let tape = parse(&card.read_json(&journal)?);
    let mut outcome = None;
    if let Some(tape) = tape.map_err(|cause| format!("Can't read {journal}: {cause}"))?
        && !is_saved(&tape, stem, card)
    {
        let stem = crate::tapes::write_new(&tape, Some(stem), card)?;
        outcome = Some(format!("Recovered a recording as {stem}{TAPE_SUFFIX}"));
    }
    // If this fails, the next start finds the tape and tries again.
    card.remove(&journal).ok();
    Ok(outcome)
}

/// Whether the power failed between saving the tape and removing its journal.
fn is_saved(tape: &Tape, stem: &str, card: &Card) -> bool {
    let json = card.read_json(&format!("{stem}{TAPE_SUFFIX}")).unwrap_or_default();
    Tape::parse(&json)
        .is_ok_and(|(saved, _)| saved.inputs().take(tape.frames() as usize).eq(tape.inputs()))
}

/// Joins the lines up to the first damaged one. Gives `None` if the first write was cut off.
fn parse(journal: &[u8]) -> Result<Option<Tape>, String> {
    let journal = journal.strip_prefix("\u{feff}".as_bytes()).unwrap_or(journal);
    let mut lines = journal.split(|byte| *byte == b'\n');
    let header = lines.next().unwrap_or_default().trim_ascii();
    if !HEADER.as_bytes().starts_with(header) {
        return Err(format!("it should start with \"{HEADER}\""));
    }
    let mut parts = lines.map_while(|line| Some(Tape::parse(line).ok()?.0));
    let Some(mut tape) = parts.next() else { return Ok(None) };
    for part in parts {
        if tape.frames() + part.frames() > RECORDING_FRAMES {
            return Err("it is longer than a console records".into());
        }
        part.inputs().try_for_each(|input| tape.push(&input)).map_err(|error| error.to_string())?;
    }
    Ok(Some(tape))
}
