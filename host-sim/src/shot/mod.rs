//! `wobble shot`: films a scene of the Lab, a picture at a time.

mod stills;
mod video;

use crate::files::{self, Output};
use crate::gif::{Gif, Palette};
use crate::terminal::{self, Progress};
use crate::{Outcome, cli};
use anyhow::{Context, Result, anyhow, ensure};
use std::path::Path;
use stills::Stills;
use video::Video;
use wobble_contracts::frame::{Color, Frame};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::host::MAX_FILE_BYTES;
use wobble_contracts::{Settings, Surface};
use wobble_lab::{SCENES, Setup, Take};
use wobble_raster::{Picture, Renderer};

/// Pictures that the GIF's colours are chosen from, spread over the shot.
const PALETTE_SAMPLES: u32 = 16;

pub fn run(options: &cli::Shot) -> Result<Outcome> {
    files::ensure_distinct(&[
        ("the scene", options.scene.as_deref()),
        ("--gif", options.gif.as_deref()),
        ("--pngs", options.pngs.as_deref()),
        ("--video", options.video.as_deref()),
    ])?;
    ensure!(
        options.gif.is_none() || options.fps <= Gif::MAX_FPS,
        "browsers slow down a GIF of over {} pictures a second; lower --fps",
        Gif::MAX_FPS
    );
    let setup = options.scene.as_deref().map_or_else(|| Ok(Setup::default()), read_setup)?;
    let setup = setup.with(&options.settings.over(Settings::new()))?;
    let mut film = Film::new(&setup, options, options.size);

    terminal::catch_interrupts()?;
    let gif = options.gif.as_deref().map(Output::create).transpose()?;
    let mut video = options.video.as_deref().map(|path| Video::start(path, options)).transpose()?;
    let mut stills = options.pngs.as_deref().map(Stills::start).transpose()?;
    let start_gif =
        |file| Gif::start(file, film.picture.clone(), rehearse(&setup, options), options.fps);
    let mut gif = gif.map(start_gif).transpose()?;

    let (mut progress, mut hasher) = (Progress::new(film.count), StateHasher::new());
    for index in 0..film.count {
        let picture = film.expose(index);
        hasher.add(picture.pixels());
        let written = video.as_mut().map_or(Ok(()), |video| video.add(picture));
        // Ctrl-C stops ffmpeg too, and that is no fault of its own.
        if terminal::interrupted() {
            progress.wipe();
            terminal::tell(format_args!("stopped at frame {index}; no file was written"));
            return Ok(Outcome::Interrupted);
        }
        written?;
        gif.as_mut().map_or(Ok(()), |gif| gif.add(|own| own.clone_from(picture)))?;
        stills.as_mut().map_or(Ok(()), |stills| stills.add(picture))?;
        progress.reach(index + 1);
    }
    drop(progress);

    video.map_or(Ok(()), Video::finish)?;
    gif.map_or(Ok(()), |gif| gif.finish(film.count, options.fps))?;
    stills.map_or(Ok(()), Stills::finish)?;
    terminal::print(&format!("frames={} hash={:016x}\n", film.count, hasher.finish()))?;
    Ok(Outcome::Done)
}

/// The setup in a file, or with no such file the scene of that name.
fn read_setup(path: &Path) -> Result<Setup> {
    let named = SCENES.iter().find(|scene| path.as_os_str().eq_ignore_ascii_case(scene.word));
    if let Some(scene) = named.filter(|_| !path.is_file()) {
        return Ok(Setup::of(scene));
    }
    let (name, limit) = (path.display(), MAX_FILE_BYTES as u64);
    let words = || SCENES.iter().map(|scene| scene.word).collect::<Vec<_>>().join(", ");
    ensure!(path.exists(), "{name} is neither a file nor a scene; the scenes are {}", words());
    let mut bytes = Vec::new();
    std::io::copy(&mut std::io::Read::take(files::open(path)?, limit + 1), &mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() <= MAX_FILE_BYTES, "{name}: over a scene's limit of {} KiB", limit >> 10);
    let text = String::from_utf8(bytes)
        .map_err(|_| anyhow!("{name}: not UTF-8 text; save it as UTF-8"))?;
    text.parse().with_context(|| name.to_string())
}

/// A take, and all that turns it into pictures.
struct Film {
    take: Take,
    renderer: Renderer,
    frame: Frame,
    picture: Picture,
    /// The picture's size in the console's pixels. All that its top screen shows fits in.
    view: [f32; 2],
    count: u32,
    /// Of the shot, and of the scene's own time, from one picture to the next.
    share: f32,
    seconds: f32,
}

impl Film {
    fn new(setup: &Setup, options: &cli::Shot, size: [u16; 2]) -> Self {
        let ([width, height], screen) =
            (size.map(f32::from), Surface::Primary.screen_size().map(f32::from));
        let scale = (width / screen[0]).min(height / screen[1]);
        let count = ((setup.shot.seconds * options.fps as f32).round() as u32).max(1);
        Self {
            take: Take::new(setup.clone(), scale, options.after),
            renderer: Renderer::new(scale).eye(options.eye.into()),
            frame: Frame::default(),
            picture: Picture::new(size.map(usize::from), Color::default()),
            view: [width / scale, height / scale],
            count,
            // A loop stops one picture short of its first, and any other shot on its last key.
            share: 1.0 / (count - u32::from(!setup.shot.loops)).max(1) as f32,
            seconds: if options.still { 0.0 } else { 1.0 / options.fps as f32 },
        }
    }

    fn expose(&mut self, index: u32) -> &Picture {
        self.take.run_to(index as f32 * self.seconds);
        self.frame.clear();
        self.take.draw(&mut self.frame, index as f32 * self.share, self.view);
        self.renderer.fill(&self.frame, &mut self.picture);
        &self.picture
    }
}

/// Films it once ahead, small, to see its colours: one palette for all of it cannot flicker.
fn rehearse(setup: &Setup, options: &cli::Shot) -> Palette {
    let mut film = Film::new(setup, options, Surface::Primary.screen_size());
    let samples = (0..film.count).step_by(film.count.div_ceil(PALETTE_SAMPLES) as usize);
    Palette::of(&samples.map(|index| film.expose(index).clone()).collect::<Vec<_>>())
}
