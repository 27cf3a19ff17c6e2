//! `wobble replay`.

mod check;
mod outlines;
mod recording;
mod tape;

use crate::files::{self, Claims, Output, Playable};
use crate::terminal::{self, Progress};
use crate::{cli, interrupt, outcome::Outcome};
use anyhow::Result;
use check::Check;
use std::io::Write;
use std::path::PathBuf;
use wobble_kit::BodyReport;
use wobble_replay::{FrameHashes, Header};

/// Frames that the GIF's colours are chosen from, spread over the run.
const PALETTE_SAMPLES: u32 = 32;

pub fn run(options: &cli::Replay) -> Result<Outcome> {
    Claims::new(None)
        .input("the tape", Some(&options.tape))
        .input("--check", options.check.as_deref())
        .output("--hashes", options.hashes.as_deref())?
        .output("--png", options.png.as_deref())?
        .output("--gif", options.gif.as_deref())?;
    match files::read_playable(&options.tape)? {
        Playable::Tape(tape) => tape::run(options, &tape),
        Playable::Script(text) => recording::run(options, &text),
    }
}

/// Where each frame's hashes go: `--check` and `--hashes`.
struct HashLog {
    header: Header,
    check: Option<Check>,
    file: Option<Output>,
}

impl HashLog {
    fn open(options: &cli::Replay, header: Header) -> Result<Self> {
        let check = options.check.as_deref().map(|path| Check::open(path, &header)).transpose()?;
        Ok(Self { header, check, file: create(&options.hashes)? })
    }

    fn write_header(&mut self) -> Result<()> {
        Ok(self.file.as_mut().map_or(Ok(()), |file| writeln!(file, "{}", self.header))?)
    }

    fn add(&mut self, hashes: FrameHashes, progress: &mut Progress) -> Result<()> {
        self.file.as_mut().map_or(Ok(()), |file| writeln!(file, "{hashes}"))?;
        self.check.as_mut().map_or(Ok(()), |check| check.compare(hashes, progress))
    }

    fn finish(self) -> Result<Outcome> {
        let outcome = self.check.map_or(Ok(Outcome::Done), Check::finish)?;
        self.file.map_or(Ok(()), Output::finish)?;
        Ok(outcome)
    }
}

fn create(path: &Option<PathBuf>) -> Result<Option<Output>> {
    path.as_deref().map(Output::create).transpose()
}

/// Whether Ctrl-C has asked for the run to stop at `frame`. If so, it tells the user.
fn is_interrupted(frame: u32, progress: &mut Progress) -> bool {
    let is_requested = interrupt::is_requested();
    if is_requested {
        progress.clear();
        terminal::print_stderr(format_args!("stopped at frame {frame}; no file was written"));
    }
    is_requested
}

fn frames_to_play(options: &cli::Replay, length: u32) -> u32 {
    let wanted = options.frames.unwrap_or(length.into());
    if wanted > length.into() {
        terminal::print_stderr(format_args!(
            "warning: {} ends after {length} frames",
            options.tape.display()
        ));
    }
    wanted.min(length.into()) as u32
}

/// A line of `--dump`, without its ending.
fn describe(body: &BodyReport) -> String {
    let BodyReport { position: [x, y], speed, mode, home, .. } = *body;
    let [home_x, home_y] = home.unwrap_or([f32::NAN; 2]);
    let mode = mode as u32;
    format!("body x={x} y={y} speed={speed} mode={mode} anchorX={home_x} anchorY={home_y}")
}
