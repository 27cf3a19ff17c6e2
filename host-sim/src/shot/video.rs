//! A video, which ffmpeg encodes as the file's extension asks.

use crate::cli;
use crate::files::{self, Output};
use anyhow::{Context, Result, bail, ensure};
use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use wobble_file_store::DraftFolder;
use wobble_raster::Picture;

/// The names of the two files in the scratch folder.
const VIDEO_STEM: &str = "video";
const LOG: &str = "log";
/// Pixels sent at a time, so that a picture is never in memory twice.
const CHUNK_PIXELS: usize = 1 << 14;

pub struct Video {
    ffmpeg: Child,
    /// The user's path never reaches ffmpeg, which could take it for an option or a protocol.
    scratch: DraftFolder,
    file_name: String,
    output: Option<Output>,
}

impl Video {
    pub fn start(path: &Path, options: &cli::Shot) -> Result<Self> {
        let default = if files::is_stream(path) { "mp4" } else { "" };
        let extension = path.extension().and_then(OsStr::to_str).unwrap_or(default);
        ensure!(
            ["mp4", "mov", "mkv", "webm"].iter().any(|known| known.eq_ignore_ascii_case(extension)),
            "{} should end in .mp4, .mov, .mkv or .webm",
            path.display()
        );
        let [width, height] = options.size;
        ensure!(width % 2 == 0 && height % 2 == 0, "a video's width and height must be even");
        let output = Some(Output::create(path)?);
        let scratch =
            DraftFolder::create(&env::temp_dir()).context("cannot make a temporary folder")?;
        let file_name = format!("{VIDEO_STEM}.{extension}");
        let arguments = format!(
            "-loglevel error -f rawvideo -pixel_format bgr0 -video_size {width}x{height} \
             -framerate {} -i - -vf scale=out_color_matrix=bt709 -colorspace bt709 \
             -pix_fmt yuv420p -crf 16",
            options.fps
        );
        let mut command = Command::new("ffmpeg");
        command.args(arguments.split(' ')).arg(scratch.path().join(&file_name));
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(scratch.path().join(LOG))?);
        match command.spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("--video needs ffmpeg, which is not installed; --gif and --pngs do not")
            }
            ffmpeg => Ok(Self {
                ffmpeg: ffmpeg.context("cannot start ffmpeg")?,
                scratch,
                file_name,
                output,
            }),
        }
    }

    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        let Some(pipe) = &mut self.ffmpeg.stdin else { return Ok(()) };
        let written = picture.pixels().chunks(CHUNK_PIXELS).try_for_each(|pixels| {
            pipe.write_all(&pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect::<Vec<_>>())
        });
        written.or_else(|error| self.wait().and(Err(error).context("ffmpeg stopped reading")))
    }

    pub fn finish(mut self) -> Result<()> {
        self.wait()?;
        let Some(mut output) = self.output.take() else { return Ok(()) };
        let mut video = File::open(self.scratch.path().join(&self.file_name))
            .context("ffmpeg wrote no video")?;
        io::copy(&mut video, &mut output)?;
        output.finish()
    }

    /// Closes the pipe, and passes on what ffmpeg said if it failed.
    fn wait(&mut self) -> Result<()> {
        let status = self.ffmpeg.wait()?;
        let log = fs::read(self.scratch.path().join(LOG))?;
        ensure!(
            status.success(),
            "ffmpeg failed ({status}): {}",
            String::from_utf8_lossy(&log).trim().lines().collect::<Vec<_>>().join("; ")
        );
        Ok(())
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        let _ = self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait());
    }
}
