//! `wobble shot`: films a scene of the Lab, a picture at a time.

mod png_sequence;
mod video;

use crate::files::{self, Claims, Output};
use crate::gif::{Gif, Palette};
use crate::terminal::{self, Progress};
use crate::{cli, interrupt, memory, outcome::Outcome};
use anyhow::{Context, Result, anyhow, ensure};
use png_sequence::PngSequence;
use std::path::Path;
use video::Video;
use wobble_contracts::frame::{Color, Frame};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::host::MAX_FILE_BYTES;
use wobble_contracts::{Settings, Surface};
use wobble_lab::{SCENES, Setup, ShotPlayer};
use wobble_raster::{Picture, Renderer};

/// Pictures that the GIF's colours are chosen from, spread over the shot.
const PALETTE_SAMPLES: u32 = 16;

pub fn run(options: &cli::Shot) -> Result<Outcome> {
    // A scene's name is not a file, so an output may have that name.
    Claims::new(None)
        .input("the scene", options.scene.as_deref().filter(|scene| scene.exists()))
        .output("--pngs", options.pngs.as_deref())?
        .output("--gif", options.gif.as_deref())?
        .output("--video", options.video.as_deref())?;
    ensure!(
        options.gif.is_none() || options.fps <= Gif::MAX_FPS,
        "browsers slow down a GIF of over {} pictures a second; lower --fps",
        Gif::MAX_FPS
    );
    let setup = options.scene.as_deref().map_or_else(|| Ok(Setup::default()), read_setup)?;
    let setup = setup.with(&options.settings.apply_to(Settings::new()))?;

    let gif = options.gif.as_deref().map(Output::create).transpose()?;
    let mut video = options.video.as_deref().map(|path| Video::start(path, options)).transpose()?;
    let mut png_sequence = options.pngs.as_deref().map(PngSequence::start).transpose()?;
    interrupt::catch()?;
    ensure_memory(options)?;
    let size = options.size.map(usize::from);
    let start_gif = |file| Gif::start(file, size, sample_palette(&setup, options), options.fps);
    let mut gif = gif.map(start_gif).transpose()?;
    let mut shot = ShotRenderer::new(&setup, options, options.size);

    let mut progress = Progress::new(shot.count);
    let mut hasher = StateHasher::new();
    for index in 0..shot.count {
        let picture = shot.render(index);
        hasher.add(picture.pixels());
        let written = video.as_mut().map_or(Ok(()), |video| video.add(picture));
        // Ctrl-C stops ffmpeg too, so its error is not reported then.
        if interrupt::is_requested() {
            progress.clear();
            terminal::print_stderr(format_args!("stopped at frame {index}; no file was written"));
            return Ok(Outcome::Interrupted);
        }
        written?;
        gif.as_mut().map_or(Ok(()), |gif| gif.add(picture))?;
        png_sequence.as_mut().map_or(Ok(()), |png_sequence| png_sequence.add(picture))?;
        progress.update(index + 1);
    }
    drop(progress);

    video.map_or(Ok(()), Video::finish)?;
    gif.map_or(Ok(()), |gif| gif.finish(shot.count, options.fps))?;
    png_sequence.map_or(Ok(()), PngSequence::finish)?;
    terminal::print(&format!("frames={} hash={:016x}\n", shot.count, hasher.finish()))?;
    Ok(Outcome::Done)
}

fn ensure_memory(options: &cli::Shot) -> Result<()> {
    let pixels = options.size.map(u64::from).iter().product();
    let gif = options.gif.as_ref().map_or(0, |_| Gif::memory(pixels));
    let png = options.pngs.as_ref().map_or(0, |_| Picture::png_memory(pixels));
    memory::ensure_export_fits(Picture::memory(pixels) + gif + png, "--size")
}

/// The setup in a file, or with no such file the scene of that name.
fn read_setup(path: &Path) -> Result<Setup> {
    let named = SCENES.iter().find(|scene| path.as_os_str().eq_ignore_ascii_case(scene.word));
    if let Some(scene) = named.filter(|_| !path.is_file()) {
        return Ok(Setup::of(scene));
    }
    let name = path.display();
    let limit = MAX_FILE_BYTES as u64;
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

/// Runs a scene, and renders its pictures.
struct ShotRenderer {
    player: ShotPlayer,
    renderer: Renderer,
    frame: Frame,
    picture: Picture,
    /// The picture's size in the console's pixels. All that its top screen shows fits in.
    view: [f32; 2],
    count: u32,
    /// The fraction of the camera's move between two pictures.
    progress_step: f32,
    /// The simulated seconds between two pictures.
    time_step: f32,
}

impl ShotRenderer {
    fn new(setup: &Setup, options: &cli::Shot, size: [u16; 2]) -> Self {
        let [width, height] = size.map(f32::from);
        let screen = Surface::Primary.screen_size().map(f32::from);
        let scale = (width / screen[0]).min(height / screen[1]);
        let count = ((setup.shot.seconds * options.fps as f32).round() as u32).max(1);
        Self {
            player: ShotPlayer::new(setup.clone(), scale, options.after),
            renderer: Renderer::new(scale).eye(options.eye.into()),
            frame: Frame::default(),
            picture: Picture::new(size.map(usize::from), Color::default()),
            view: [width / scale, height / scale],
            count,
            // A loop stops one picture short of its first, and any other shot on its last key.
            progress_step: 1.0 / (count - u32::from(!setup.shot.loops)).max(1) as f32,
            time_step: if options.still { 0.0 } else { 1.0 / options.fps as f32 },
        }
    }

    fn render(&mut self, index: u32) -> &Picture {
        self.player.run_to(index as f32 * self.time_step);
        self.frame.clear();
        self.player.draw(&mut self.frame, index as f32 * self.progress_step, self.view);
        self.renderer.fill(&self.frame, &mut self.picture);
        &self.picture
    }
}

/// Renders a small copy in advance to sample its colours, because a single palette cannot flicker.
fn sample_palette(setup: &Setup, options: &cli::Shot) -> Palette {
    let mut shot = ShotRenderer::new(setup, options, Surface::Primary.screen_size());
    let samples = (0..shot.count).step_by(shot.count.div_ceil(PALETTE_SAMPLES) as usize);
    let samples = samples.take_while(|index| *index == 0 || !interrupt::is_requested());
    Palette::of(&samples.map(|index| shot.render(index).clone()).collect::<Vec<_>>())
}
