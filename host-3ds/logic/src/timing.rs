//! Where a frame's time goes, so that an owner can report real figures.

use std::cell::Cell;
use std::fmt;
use std::time::{Duration, Instant};
use wobble_contracts::{FRAME_RATE, frame::Frame, hash::StateHasher, input::Input};
use wobble_kit::App;

/// An app that knows how long its last step and its last drawing took.
pub struct TimedApp {
    app: Box<dyn App>,
    stepping: Duration,
    drawing: Cell<Duration>,
}

impl TimedApp {
    pub fn new(app: Box<dyn App>) -> Self {
        Self { app, stepping: Duration::ZERO, drawing: Cell::default() }
    }
}

impl App for TimedApp {
    fn name(&self) -> &str {
        self.app.name()
    }

    fn revision(&self) -> u32 {
        self.app.revision()
    }

    fn step(&mut self, input: &Input) {
        let start = Instant::now();
        self.app.step(input);
        self.stepping = start.elapsed();
    }

    fn draw(&self, frame: &mut Frame) {
        let start = Instant::now();
        self.app.draw(frame);
        self.drawing.set(start.elapsed());
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.app.hash_state(hasher);
    }
}

impl fmt::Debug for TimedApp {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("TimedApp").field(&self.name()).finish()
    }
}

/// What only the shell can measure of a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct RenderTimes {
    /// The CPU making quads and handing them to the GPU.
    pub drawing: Duration,
    /// The GPU drawing them, while the CPU goes on.
    pub gpu: Duration,
    /// The CPU's total time, without its wait for the screen.
    pub cpu: Duration,
    /// From the last frame's start to this one's.
    pub frame: Duration,
}

/// The names of the parts that are timed, in order.
pub const PARTS: [&str; 5] = ["Physics", "Drawing", "All CPU", "GPU", "Frame"];

/// One part's time in a frame, over a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartTime {
    pub mean: Duration,
    pub worst: Duration,
}

/// Collects frame times a second at a time, so that the table changes slowly enough to read.
#[derive(Debug, Default)]
pub struct Timings {
    current_second: [PartTime; PARTS.len()],
    frames: u32,
    last_second: [PartTime; PARTS.len()],
}

impl Timings {
    pub fn add(&mut self, app: &TimedApp, RenderTimes { drawing, gpu, cpu, frame }: RenderTimes) {
        let times = [app.stepping, app.drawing.get() + drawing, cpu, gpu, frame];
        for (part, time) in self.current_second.iter_mut().zip(times) {
            part.mean += time / FRAME_RATE;
            part.worst = part.worst.max(time);
        }
        self.frames += 1;
        if self.frames == FRAME_RATE {
            *self = Self { last_second: self.current_second, ..Self::default() };
        }
    }

    pub fn last_second(&self) -> [PartTime; PARTS.len()] {
        self.last_second
    }
}
