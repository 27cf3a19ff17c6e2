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
    /// All that the CPU did, less its wait for the screen.
    pub cpu: Duration,
    /// From the last frame's start to this one's.
    pub frame: Duration,
}

/// What the figures are of, in their order.
pub const PARTS: [&str; 5] = ["Physics", "Drawing", "All CPU", "GPU", "Frame"];

/// One part's time in a frame, over a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    pub mean: Duration,
    pub worst: Duration,
}

/// Sums frames up a second at a time, which is as fast as anyone can read.
#[derive(Debug, Default)]
pub struct Timings {
    gathering: [Figure; PARTS.len()],
    frames: u32,
    last_second: [Figure; PARTS.len()],
}

impl Timings {
    pub fn add(&mut self, app: &TimedApp, RenderTimes { drawing, gpu, cpu, frame }: RenderTimes) {
        let times = [app.stepping, app.drawing.get() + drawing, cpu, gpu, frame];
        for (figure, time) in self.gathering.iter_mut().zip(times) {
            figure.mean += time / FRAME_RATE;
            figure.worst = figure.worst.max(time);
        }
        self.frames += 1;
        if self.frames == FRAME_RATE {
            *self = Self { last_second: self.gathering, ..Self::default() };
        }
    }

    pub fn last_second(&self) -> [Figure; PARTS.len()] {
        self.last_second
    }
}
