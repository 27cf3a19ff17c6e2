//! The command line. Its doc comments are the help.

use crate::message;
use clap::error::ContextValue;
use clap::{ArgGroup, Args, Parser, Subcommand, value_parser};
use std::path::PathBuf;
use wobble_contracts::Settings;
use wobble_lab::{MOVES, SCENES};

/// The app that is started when nothing names one.
pub const DEFAULT_APP: &str = "nexus";

/// A larger scale shows no more detail, and at this one a picture has 14 million pixels.
const MAX_SCALE: u16 = 8;
/// A shot's longest side, in pixels.
const MAX_SIDE: u16 = 8192;
/// The longest that a scene is run before its shot, in seconds.
const MAX_PREROLL: f32 = 600.0;

/// Physics for user interfaces, with the same bits on every machine.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

impl Cli {
    /// As [`Parser::parse`], but an error quotes the arguments safely.
    pub fn parse_or_exit() -> Self {
        Self::try_parse().unwrap_or_else(|mut error| {
            let quoted: Vec<_> =
                error.context().map(|(kind, value)| (kind, sanitize(value))).collect();
            for (kind, value) in quoted {
                error.insert(kind, value);
            }
            error.exit()
        })
    }
}

fn sanitize(value: &ContextValue) -> ContextValue {
    match value {
        ContextValue::String(text) => ContextValue::String(message::sanitize(text)),
        ContextValue::StyledStrs(tips) => {
            let tips = tips.iter().map(|tip| message::sanitize(&tip.to_string()).into());
            ContextValue::StyledStrs(tips.collect())
        }
        _ => value.clone(),
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Open a window with both screens; the mouse is the stylus (the default)
    Play {
        /// The app to start
        #[arg(default_value = DEFAULT_APP)]
        app: String,
        #[command(flatten)]
        options: Play,
    },
    /// Play a tape or a recording with no window; the last line is `frames=N hash=HEX`
    #[command(after_help = "An output of - is standard output.\n\
                            Status: 0 done, 1 --check found a difference, 2 bad input.")]
    Replay(Replay),
    /// Film a scene of the Lab; the last line is `frames=N hash=HEX`
    #[command(after_help = shot_help())]
    Shot(Shot),
    /// Run an op script on the core, answering each line as it arrives
    Ops {
        /// The script, or - for standard input
        file: PathBuf,
    },
}

#[derive(Debug, Args)]
#[group(skip)]
pub struct Play {
    /// Record the run, and keep this tape up to date while it lasts
    #[arg(long, value_name = "TAPE")]
    pub record: Option<PathBuf>,
    /// Keep saved scenes and settings here, not in your data folder
    #[arg(long, value_name = "FOLDER")]
    pub data: Option<PathBuf>,
    #[command(flatten)]
    pub settings: SettingOptions,
}

#[derive(Debug, Args)]
pub struct Replay {
    /// A tape in PocketJS's format, a recording of an interface, or an op script
    #[arg(value_name = "FILE")]
    pub tape: PathBuf,
    /// Play a tape on this app, not the one it names
    #[arg(long)]
    pub app: Option<String>,
    /// Write every frame's hashes
    #[arg(long, value_name = "FILE")]
    pub hashes: Option<PathBuf>,
    /// Compare with such a file, and name the first bad frame
    #[arg(long, value_name = "FILE")]
    pub check: Option<PathBuf>,
    /// Draw the last frame
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Draw the whole run
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Stop after N frames
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// First list the last frame's bodies, a line each
    #[arg(long)]
    pub dump: bool,
    /// Draw N pixels for each of the console's or the recording's
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MAX_SCALE)))]
    pub scale: u16,
    /// Pictures a second in the GIF; browsers slow down any above 50
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=50))]
    pub fps: u32,
    /// Draw the top screen for one eye: the nearest things move PX to the right
    #[arg(long, value_name = "PX", default_value_t = 0, allow_negative_numbers = true)]
    pub eye: i8,
    #[command(flatten)]
    pub settings: SettingOptions,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("output").required(true).multiple(true))]
pub struct Shot {
    /// The name of a scene, or a file that the Lab has saved
    pub scene: Option<PathBuf>,
    /// Write a GIF
    #[arg(long, value_name = "FILE", group = "output")]
    pub gif: Option<PathBuf>,
    /// Write 0001.png and so on, in a new or empty folder
    #[arg(long, value_name = "FOLDER", group = "output")]
    pub pngs: Option<PathBuf>,
    /// Write an .mp4, .mov, .mkv or .webm file, with ffmpeg
    #[arg(long, value_name = "FILE", group = "output")]
    pub video: Option<PathBuf>,
    /// In pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "800x480", value_parser = size)]
    pub size: [u16; 2],
    /// Pictures a second; a GIF takes 50 at most
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=120))]
    pub fps: u32,
    /// Let the scene run for this long first
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = preroll)]
    #[arg(allow_negative_numbers = true)]
    pub after: f32,
    /// Move only the camera, so that a looping shot has no seam at all
    #[arg(long)]
    pub still: bool,
    /// Draw for one eye: the nearest things move PX of the console's pixels to the right
    #[arg(long, value_name = "PX", default_value_t = 0, allow_negative_numbers = true)]
    pub eye: i8,
    #[command(flatten)]
    pub settings: SettingOptions,
}

#[derive(Debug, Args)]
pub struct SettingOptions {
    /// Start the app with a setting, such as title="HELLO WORLD" or the Lab's seed=2
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    set: Vec<(String, String)>,
}

impl SettingOptions {
    pub fn is_empty(&self) -> bool {
        self.set.is_empty()
    }

    /// `settings`, with those from the command line on top.
    pub fn apply_to(&self, settings: Settings) -> Settings {
        self.set.iter().fold(settings, |settings, (name, value)| settings.with(name, value))
    }
}

fn shot_help() -> String {
    let scenes = SCENES.map(|scene| scene.word);
    let moves = MOVES.each_ref().map(|camera_move| camera_move.word);
    format!(
        "Scenes: {}\nMoves: {}\n\n\
         Example: wobble shot jelly --set shot=sway --set seconds=4 --gif jelly.gif",
        scenes.join(", "),
        moves.join(", ")
    )
}

fn size(text: &str) -> Result<[u16; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides
        .map(Into::into)
        .ok_or_else(|| format!("expected a size such as 1280x720, up to {MAX_SIDE} a side"))
}

fn preroll(text: &str) -> Result<f32, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_PREROLL).contains(seconds));
    seconds.ok_or_else(|| format!("expected a number from 0 to {MAX_PREROLL}"))
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.into(), value.into()))
}
