//! Replays a tape on one of the apps.

use super::{HashLog, PALETTE_SAMPLES, create, describe, frames_to_play, is_interrupted};
use crate::cli::{self, DEFAULT_APP};
use crate::gif::{Gif, Palette};
use crate::terminal::{self, Progress};
use crate::{interrupt, memory, outcome::Outcome};
use anyhow::{Context, Result};
use wobble_contracts::FRAME_RATE;
use wobble_kit::App;
use wobble_raster::{FACE_SIZE, Picture, Renderer};
use wobble_replay::{Header, Run, Tape};

pub fn run(options: &cli::Replay, tape: &Tape) -> Result<Outcome> {
    let frames = frames_to_play(options, tape.frames());
    let name = app_name(options, tape);
    let settings = options.settings.apply_to(tape.settings().clone());
    let start = || match wobble_launcher::start(name, &settings) {
        Ok(app) => Ok(Run::new(app)),
        Err(error) => Err(error).context(format!("cannot play {}", options.tape.display())),
    };
    let mut run = start()?;
    let mut hashes = HashLog::open(options, Header::of(run.app()))?;
    let png = create(&options.png)?;
    let gif = create(&options.gif)?;
    interrupt::catch()?;
    ensure_memory(options)?;
    let mut renderer = Renderer::new(options.scale.into()).eye(options.eye.into());
    let mut gif = match gif {
        Some(file) => {
            let palette = sample_palette(start()?, tape, frames);
            let picture = renderer.face(run.frame());
            Some((Gif::start(file, picture.size(), palette, options.fps)?, picture))
        }
        None => None,
    };
    hashes.write_header()?;

    let mut progress = Progress::new(frames);
    for (frame, input) in (0..frames).zip(tape.inputs()) {
        if is_interrupted(frame, &mut progress) {
            return Ok(Outcome::Interrupted);
        }
        hashes.add(run.step(&input), &mut progress)?;
        if let Some((gif, picture)) = gif.as_mut().filter(|(gif, _)| gif.is_due(frame)) {
            renderer.draw_screens(run.frame(), picture, [0, 0]);
            gif.add(picture)?;
        }
        progress.update(frame + 1);
    }
    drop(progress);

    let outcome = hashes.finish()?;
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
    let dump: String = bodies.iter().map(|body| describe(body) + "\n").collect();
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
