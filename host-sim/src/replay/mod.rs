//! `wobble replay`.

mod check;

use crate::cli::{self, DEFAULT_APP};
use crate::files::{self, Output};
use crate::gif::{Gif, Palette};
use crate::outcome::Outcome;
use crate::terminal::{self, Progress};
use anyhow::{Context, Result};
use check::Check;
use std::io::Write;
use std::path::PathBuf;
use wobble_contracts::FRAME_RATE;
use wobble_kit::{App, BodyReport};
use wobble_raster::Renderer;
use wobble_replay::{Header, Run, Tape};

/// Frames that the GIF's colours are chosen from, spread over the run.
const PALETTE_SAMPLES: u32 = 32;

pub fn run(options: &cli::Replay) -> Result<Outcome> {
    files::ensure_distinct(&[
        ("the tape", Some(&options.tape)),
        ("--check", options.check.as_deref()),
        ("--hashes", options.hashes.as_deref()),
        ("--png", options.png.as_deref()),
        ("--gif", options.gif.as_deref()),
    ])?;
    let tape = files::read_tape(&options.tape)?;
    let frames = frames_to_play(options, &tape);
    let name = app_name(options, &tape);
    let settings = options.settings.apply_to(tape.settings().clone());
    let start = || match wobble_launcher::start(name, &settings) {
        Ok(app) => Ok(Run::new(app)),
        Err(error) => Err(error).context(format!("cannot play {}", options.tape.display())),
    };
    let mut run = start()?;
    let mut check =
        options.check.as_deref().map(|path| Check::open(path, run.app())).transpose()?;

    terminal::catch_interrupts()?;
    let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
    let mut hashes = create(&options.hashes)?;
    let png = create(&options.png)?;
    let gif = create(&options.gif)?;
    let mut renderer = Renderer::new(options.scale.into()).eye(options.eye.into());
    let mut gif = match gif {
        Some(file) => {
            let palette = sample_palette(start()?, &tape, frames);
            Some(Gif::start(file, renderer.face(run.frame()), palette, options.fps)?)
        }
        None => None,
    };
    if let Some(file) = &mut hashes {
        writeln!(file, "{}", Header::of(run.app()))?;
    }

    let mut progress = Progress::new(frames);
    for (frame, input) in (0..frames).zip(tape.inputs()) {
        if terminal::interrupted() {
            progress.clear();
            terminal::print_stderr(format_args!("stopped at frame {frame}; no file was written"));
            return Ok(Outcome::Interrupted);
        }
        let hashed = run.step(&input);
        if let Some(file) = &mut hashes {
            writeln!(file, "{hashed}")?;
        }
        if let Some(check) = &mut check {
            check.compare(hashed, &mut progress)?;
        }
        if let Some(gif) = &mut gif {
            gif.add_if_due(frame, |picture| renderer.draw_screens(run.frame(), picture, [0, 0]))?;
        }
        progress.update(frame + 1);
    }
    drop(progress);

    let outcome = check.map_or(Ok(Outcome::Done), Check::finish)?;
    hashes.map_or(Ok(()), Output::finish)?;
    gif.map_or(Ok(()), |gif| gif.finish(frames, FRAME_RATE))?;
    if let Some(mut file) = png {
        renderer.face(run.frame()).write_png(&mut file)?;
        file.finish()?;
    }
    let bodies = if options.dump { run.app().bodies() } else { Vec::new() };
    let dump: String = bodies.iter().map(describe).collect();
    terminal::print(&format!("{dump}{}\n", run.summary()))?;
    Ok(outcome)
}

fn frames_to_play(options: &cli::Replay, tape: &Tape) -> u32 {
    let length = tape.frames();
    let wanted = options.frames.unwrap_or(length.into());
    if wanted > length.into() {
        terminal::print_stderr(format_args!(
            "warning: {} ends after {length} frames",
            options.tape.display()
        ));
    }
    wanted.min(length.into()) as u32
}

fn app_name<'a>(options: &'a cli::Replay, tape: &'a Tape) -> &'a str {
    options.app.as_deref().or(tape.app()).unwrap_or_else(|| {
        let tape = options.tape.display();
        terminal::print_stderr(format_args!(
            "warning: {tape} names no app, so it is played on {DEFAULT_APP}"
        ));
        DEFAULT_APP
    })
}

/// Plays the run in advance to sample its colours, because a single palette cannot flicker.
fn sample_palette(mut run: Run<impl App>, tape: &Tape, frames: u32) -> Palette {
    let mut renderer = Renderer::new(1.0);
    let mut pictures = vec![renderer.face(run.frame())];
    let interval = frames.div_ceil(PALETTE_SAMPLES);
    for (left, input) in
        (0..frames).rev().zip(tape.inputs()).take_while(|_| !terminal::interrupted())
    {
        run.step(&input);
        if left % interval == 0 {
            pictures.push(renderer.face(run.frame()));
        }
    }
    Palette::of(&pictures)
}

fn describe(body: &BodyReport) -> String {
    let BodyReport { position: [x, y], speed, mode, home, .. } = *body;
    let [home_x, home_y] = home.unwrap_or([f32::NAN; 2]);
    let mode = mode as u32;
    format!("body x={x} y={y} speed={speed} mode={mode} anchorX={home_x} anchorY={home_y}\n")
}
