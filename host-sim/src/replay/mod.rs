//! `wobble replay`.

mod check;

use crate::cli::{self, DEFAULT_APP};
use crate::files::{self, Claims, Output};
use crate::gif::{Gif, Palette};
use crate::terminal::{self, Progress};
use crate::{interrupt, memory, outcome::Outcome};
use anyhow::{Context, Result};
use check::Check;
use std::io::Write;
use std::path::PathBuf;
use wobble_contracts::FRAME_RATE;
use wobble_kit::{App, BodyReport};
use wobble_raster::{FACE_SIZE, Picture, Renderer};
use wobble_replay::{Header, Run, Tape};

/// Frames that the GIF's colours are chosen from, spread over the run.
const PALETTE_SAMPLES: u32 = 32;

pub fn run(options: &cli::Replay) -> Result<Outcome> {
    Claims::new(None)
        .input("the tape", Some(&options.tape))
        .input("--check", options.check.as_deref())
        .output("--hashes", options.hashes.as_deref())?
        .output("--png", options.png.as_deref())?
        .output("--gif", options.gif.as_deref())?;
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

    let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
    let mut hashes = create(&options.hashes)?;
    let png = create(&options.png)?;
    let gif = create(&options.gif)?;
    interrupt::catch()?;
    ensure_memory(options)?;
    let mut renderer = Renderer::new(options.scale.into()).eye(options.eye.into());
    let mut gif = match gif {
        Some(file) => {
            let palette = sample_palette(start()?, &tape, frames);
            let picture = renderer.face(run.frame());
            Some((Gif::start(file, picture.size(), palette, options.fps)?, picture))
        }
        None => None,
    };
    if let Some(file) = &mut hashes {
        writeln!(file, "{}", Header::of(run.app()))?;
    }

    let mut progress = Progress::new(frames);
    for (frame, input) in (0..frames).zip(tape.inputs()) {
        if interrupt::is_requested() {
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
        if let Some((gif, picture)) = gif.as_mut().filter(|(gif, _)| gif.is_due(frame)) {
            renderer.draw_screens(run.frame(), picture, [0, 0]);
            gif.add(picture)?;
        }
        progress.update(frame + 1);
    }
    drop(progress);

    let outcome = check.map_or(Ok(Outcome::Done), Check::finish)?;
    hashes.map_or(Ok(()), Output::finish)?;
    if let Some((mut gif, picture)) = gif {
        if frames == 0 {
            gif.add(&picture)?;
        }
        gif.finish(frames, FRAME_RATE)?;
    }
    if let Some(mut file) = png {
        renderer.face(run.frame()).write_png(&mut file)?;
        file.finish()?;
    }
    let bodies = if options.dump { run.app().bodies() } else { Vec::new() };
    let dump: String = bodies.iter().map(describe).collect();
    terminal::print(&format!("{dump}{}\n", run.summary()))?;
    Ok(outcome)
}

fn ensure_memory(options: &cli::Replay) -> Result<()> {
    let pixels = FACE_SIZE.map(|side| u64::from(side * options.scale)).iter().product();
    // The PNG is drawn once the GIF, which takes more, is finished.
    let encoder = match (&options.gif, &options.png) {
        (Some(_), _) => Gif::memory(pixels),
        (None, Some(_)) => Picture::png_memory(pixels),
        (None, None) => return Ok(()),
    };
    memory::ensure_export_fits(Picture::memory(pixels) + encoder, "--scale")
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
        (0..frames).rev().zip(tape.inputs()).take_while(|_| !interrupt::is_requested())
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
