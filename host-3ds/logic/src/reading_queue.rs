//! Holds the controls' readings from each screen refresh until their ticks are played.

use crate::controls::Reading;
use std::collections::VecDeque;

/// With more readings waiting than this, the game slows down instead of lagging further. It is
/// 100 ms of them.
const MAX_BACKLOG: usize = 6;
/// Readings in which something is pressed or released are kept up to this many.
const CAPACITY: usize = 64;

/// The readings that are waiting to be played, oldest first. Each is worth one tick.
///
/// The controls are read at every refresh, even in the middle of a slow frame, so a tick that is
/// played late still gets the input of its own moment.
#[derive(Debug)]
pub struct ReadingQueue {
    readings: VecDeque<Reading>,
    has_resumed: bool,
}

impl Default for ReadingQueue {
    fn default() -> Self {
        Self { readings: VecDeque::with_capacity(CAPACITY), has_resumed: false }
    }
}

impl ReadingQueue {
    /// Adds the reading of a refresh. It does not allocate, so an interrupt handler can call it.
    ///
    /// If the game is too far behind, older readings that differ only in movement are dropped.
    pub fn push(&mut self, reading: Reading) {
        self.readings.push_back(reading);
        while self.readings.len() > MAX_BACKLOG
            && let Some(index) = (1..self.readings.len() - 1).find(|&at| self.is_only_movement(at))
        {
            self.readings.remove(index);
        }
        if self.readings.len() == CAPACITY {
            self.readings.pop_front();
        }
    }

    /// Whether nothing is pressed or released in a reading, and no stroke ends with it.
    fn is_only_movement(&self, index: usize) -> bool {
        let [before, this, after] = [index - 1, index, index + 1].map(|at| &self.readings[at]);
        this.buttons() == before.buttons()
            && this.stylus.is_some() == before.stylus.is_some()
            && (this.stylus.is_none() || after.stylus.is_some())
    }

    /// Takes the oldest reading.
    pub fn pop(&mut self) -> Option<Reading> {
        let reading = self.readings.pop_front()?;
        Some(Reading { resumed: std::mem::take(&mut self.has_resumed), ..reading })
    }

    /// How many ticks are due.
    pub fn due(&self) -> usize {
        self.readings.len()
    }

    /// Forgets the time spent asleep or in the HOME menu, and marks the next reading as resumed.
    pub fn resume(&mut self) {
        self.readings.clear();
        self.has_resumed = true;
    }
}
