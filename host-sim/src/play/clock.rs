use std::time::{Duration, Instant};
use wobble_contracts::FRAME_RATE;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAME_RATE as u64);

/// Frames up to this late, as with a slow display, are still played. After a longer stall the lost
/// time is dropped, so that the scene does not speed up to catch up.
const STALL: Duration = Duration::from_millis(80);

/// Says when frames are due, 60 a second by the wall clock.
pub struct Clock {
    next: Instant,
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self { next: now }
    }

    /// When the next frame is due.
    pub fn next(&self) -> Instant {
        self.next
    }

    /// How many frames to play now.
    pub fn take_due(&mut self, now: Instant) -> u32 {
        if now.duration_since(self.next) > STALL {
            self.next = now;
        }
        let mut due = 0;
        while self.next <= now {
            self.next += FRAME;
            due += 1;
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_600_frames_on_any_display() {
        for hertz in [24, 30, 60, 75, 144] {
            let start = Instant::now();
            let mut clock = Clock::new(start + FRAME);
            let wakes = (1..=10 * hertz).map(|wake| start + Duration::from_secs(1) * wake / hertz);
            assert_eq!(wakes.map(|now| clock.take_due(now)).sum::<u32>(), 600, "at {hertz} Hz");
        }
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let start = Instant::now();
        let mut clock = Clock::new(start);
        let later = start + Duration::from_secs(3);
        assert_eq!(clock.take_due(later), 1);
        assert_eq!(clock.next(), later + FRAME);
    }
}
