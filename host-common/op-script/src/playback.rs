//! Steps through a whole file, a tick at a time.

use crate::player::{cut_off, other_length};
use crate::script::tick_count;
use crate::words::{self, whole_number};
use crate::{MAX_TICKS, Player, ScriptError};
use alloc::{boxed::Box, format};
use core::fmt;

/// A recording or an op script, and how far it has been played. What it prints is dropped.
pub struct Playback<'a> {
    player: Player,
    lines: Box<dyn Iterator<Item = &'a str> + 'a>,
    ticks: u32,
}

impl<'a> Playback<'a> {
    /// Plays up to the start of the first tick. A file that is cut off, too long or from a newer
    /// Wobble is refused before that.
    pub fn new(text: &'a str) -> Result<Self, ScriptError> {
        let mut player = Player::default();
        let mut lines = words::lines(text);
        loop {
            let empty = || ScriptError { line: 1, cause: "the file has no statements".into() };
            let line = lines.next().ok_or_else(empty)?;
            player.read_line(line)?;
            if words::words(line).next().is_some() {
                break;
            }
        }
        let ticks = count_ticks(text, player.core_revision().is_some())?;
        let mut playback = Self { player, lines: Box::new(lines), ticks };
        playback.read_to_tick()?;
        Ok(playback)
    }

    /// How many ticks the whole file has.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The state so far.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Plays up to the end of the next tick, and returns the state hash. With no tick left, it
    /// plays the rest of the file.
    pub fn step(&mut self) -> Result<Option<u64>, ScriptError> {
        self.read_to_tick()?;
        Ok(self.player.run_due_tick().then(|| self.player.engine().physics.state_hash()))
    }

    fn read_to_tick(&mut self) -> Result<(), ScriptError> {
        while !self.player.is_tick_due() {
            let Some(line) = self.lines.next() else { return self.player.finish() };
            self.player.read_line(line)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Playback<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Playback").field("ticks", &self.ticks).finish_non_exhaustive()
    }
}

fn count_ticks(text: &str, needs_end: bool) -> Result<u32, ScriptError> {
    let mut ticks = 0;
    let mut last_line = 0;
    for (line, text) in (1..).zip(words::lines(text)) {
        last_line = line;
        let error = |cause| ScriptError { line, cause };
        let mut words = words::words(text);
        match (words.next(), words.next()) {
            (Some("tick"), Some(count)) => ticks += tick_count(count).map_err(error)?,
            (Some("end"), Some(count)) if needs_end => {
                let stated = whole_number(count).map_err(error)?;
                let is_right = stated == ticks;
                return is_right.then_some(ticks).ok_or(error(other_length(stated, ticks.into())));
            }
            _ => {}
        }
        if ticks > MAX_TICKS {
            return Err(error(format!("over a replay's limit of {MAX_TICKS} ticks")));
        }
    }
    if needs_end {
        Err(ScriptError { line: last_line, cause: cut_off(ticks.into()) })
    } else {
        Ok(ticks)
    }
}
