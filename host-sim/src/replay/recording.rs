//! Replays a recording of any interface, or a plain op script.

use super::outlines::{Extent, Framing, Scene};
use super::{HashLog, PALETTE_SAMPLES, create, describe, frames_to_play, is_interrupted};
use crate::gif::{Gif, Palette};
use crate::terminal::{self, Progress};
use crate::{cli, files, interrupt, memory, message, outcome::Outcome};
use anyhow::{Result, ensure};
use std::path::Path;
use wobble_contracts::hash::StateHasher;
use wobble_core::REVISION;
use wobble_kit::BodyReport;
use wobble_op_script::{Instance, Playback, Player, RECORDING_VERSION};
use wobble_raster::Picture;
use wobble_replay::{FrameHashes, Header};

/// What a file of hashes calls a recording, in place of an app's name.
const APP: &str = "recording";

pub fn run(options: &cli::Replay, text: &str) -> Result<Outcome> {
    let path = options.tape.as_path();
    ensure!(
        options.app.is_none() && options.settings.is_empty() && options.eye == 0,
        "--app, --set and --eye are for tapes, and {} is not one",
        path.display()
    );
    let mut run = Run::new(path, text)?;
    warn_of_other_core(path, run.player());
    let frames = frames_to_play(options, run.playback.ticks());
    let mut hashes = HashLog::open(options, Header::new(APP, RECORDING_VERSION))?;
    let png = create(&options.png)?;
    let gif = create(&options.gif)?;
    interrupt::catch()?;
    let mut film = None;
    let mut still = None;
    if gif.is_some() || png.is_some() {
        let (framing, samples) = survey(Run::new(path, text)?, frames, options.scale)?;
        ensure_memory(&framing, gif.is_some())?;
        if let Some(file) = gif {
            let gif = Gif::start(file, framing.size(), palette(&framing, &samples), options.fps)?;
            film = Some(Film { gif, framing, fps: options.fps, pictures: 0, seconds: 0.0 });
        }
        still = png.map(|file| (file, framing));
    }
    hashes.write_header()?;

    let mut progress = Progress::new(frames);
    let mut history = StateHasher::new();
    for frame in 0..frames {
        if is_interrupted(frame, &mut progress) {
            return Ok(Outcome::Interrupted);
        }
        let hashed = FrameHashes::of_state(frame, run.step()?);
        history.add(&hashed.state).add(&hashed.picture);
        hashes.add(hashed, &mut progress)?;
        film.as_mut().map_or(Ok(()), |film| film.add_tick(run.player(), frame + 1))?;
        progress.update(frame + 1);
    }
    drop(progress);

    // The last frame is as its tick left it. The statements after that are only checked.
    let last = Scene::of(run.player(), frames);
    let dump = if options.dump {
        run.player().instances().iter().map(dump).collect()
    } else {
        String::new()
    };
    if frames == run.playback.ticks() {
        run.step()?;
    }

    let outcome = hashes.finish()?;
    film.map_or(Ok(()), |film| film.finish(&last))?;
    if let Some((mut file, framing)) = still {
        framing.draw(&last).write_png(&mut file)?;
        file.finish()?;
    }
    terminal::print(&format!("{dump}frames={frames} hash={:016x}\n", history.finish()))?;
    Ok(outcome)
}

/// A playback whose errors name its file.
struct Run<'a> {
    path: &'a Path,
    playback: Playback<'a>,
}

impl<'a> Run<'a> {
    fn new(path: &'a Path, text: &'a str) -> Result<Self> {
        let playback = Playback::new(text).map_err(|it| files::script_error(path.display(), it))?;
        Ok(Self { path, playback })
    }

    fn player(&self) -> &Player {
        self.playback.player()
    }

    /// Plays the next tick and gives its hash, or with no tick left plays the rest.
    fn step(&mut self) -> Result<u64> {
        let hash = self.playback.step().map_err(|it| files::script_error(self.path.display(), it));
        Ok(hash?.unwrap_or_default())
    }
}

/// A GIF that keeps to the recording's own time, whatever its tick rates.
struct Film {
    gif: Gif,
    framing: Framing,
    fps: u32,
    pictures: u32,
    seconds: f64,
}

impl Film {
    /// Keeps the rounding of a sum of ticks from making a picture a tick early, in seconds.
    const SLACK: f64 = 1e-4;
    const MILLISECONDS: u32 = 1000;

    fn add_tick(&mut self, player: &Player, tick: u32) -> Result<()> {
        self.seconds = player.seconds();
        while f64::from(self.pictures) / f64::from(self.fps) + Self::SLACK < self.seconds {
            self.gif.add(&self.framing.draw(&Scene::of(player, tick)))?;
            self.pictures += 1;
        }
        Ok(())
    }

    fn finish(mut self, last: &Scene) -> Result<()> {
        if self.pictures == 0 {
            self.gif.add(&self.framing.draw(last))?;
        }
        let end = (self.seconds * f64::from(Self::MILLISECONDS)).round() as u32;
        self.gif.finish(end, Self::MILLISECONDS)
    }
}

fn warn_of_other_core(path: &Path, player: &Player) {
    if let Some(recorded) = player.core_revision().filter(|recorded| *recorded != REVISION) {
        terminal::print_stderr(format_args!(
            "warning: {} is from revision {recorded} of the core, and this is revision {REVISION}, \
             so the run may differ",
            path.display()
        ));
    }
}

/// Plays the run in advance, to frame all of it and to sample scenes for the GIF's colours.
fn survey(mut run: Run<'_>, frames: u32, scale: u16) -> Result<(Framing, Vec<Scene>)> {
    let mut extent = Extent::default();
    let mut samples = vec![Scene::of(run.player(), 0)];
    // Until the first tick, a body that starts at its home is not there yet.
    if frames == 0 {
        extent.include(&samples[0]);
    }
    for tick in (1..=frames).take_while(|_| !interrupt::is_requested()) {
        run.step()?;
        let scene = Scene::of(run.player(), tick);
        extent.include(&scene);
        if (frames - tick).is_multiple_of(frames.div_ceil(PALETTE_SAMPLES)) {
            samples.push(scene);
        }
    }
    Ok((extent.framing(scale.into()), samples))
}

fn palette(framing: &Framing, samples: &[Scene]) -> Palette {
    let small = framing.thumbnail();
    Palette::of(&samples.iter().map(|scene| small.draw(scene)).collect::<Vec<_>>())
}

fn ensure_memory(framing: &Framing, has_gif: bool) -> Result<()> {
    let pixels = framing.size().map(|side| side as u64).iter().product();
    let encoder = if has_gif { Gif::memory(pixels) } else { Picture::png_memory(pixels) };
    memory::ensure_export_fits(Picture::memory(pixels) + encoder, "--scale")
}

fn dump(instance: &Instance) -> String {
    let physics = &instance.engine().physics;
    let bodies = physics.worlds().flat_map(|(world, _)| physics.bodies(world));
    let lines = bodies.zip(BodyReport::all(physics)).map(|((id, _), report)| {
        format!("{} name={}\n", describe(&report), message::sanitize(instance.name_of(id)))
    });
    lines.collect()
}
