//! A run as a looping GIF that lasts as long as the run did.

mod palette;

pub use palette::Palette;

use crate::files::Output;
use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use wobble_contracts::FRAME_RATE;
use wobble_raster::Picture;

/// A GIF keeps time in hundredths of a second.
const TICKS_A_SECOND: u32 = 100;
/// Browsers stretch a shorter delay to a tenth of a second.
const MIN_DELAY: u32 = 2;
/// A pixel is left alone until a channel has drifted by more than this. Slow glows would otherwise
/// rewrite most of every picture.
const TOLERANCE: u8 = 4;

pub struct Gif {
    encoder: Encoder<Output>,
    palette: Palette,
    fps: u32,
    /// Pictures so far.
    count: u32,
    shown: Vec<Shown>,
    /// The latest picture's changes. They are written once their delay is known.
    pending: Frame<'static>,
}

/// What a viewer shows at one pixel.
#[derive(Clone, Copy)]
struct Shown {
    /// [`Palette::UNCHANGED`] before the first picture.
    entry: u8,
    /// The colour that the entry was chosen for.
    color: [u8; 3],
}

impl Gif {
    pub const MAX_FPS: u32 = TICKS_A_SECOND / MIN_DELAY;

    /// The most memory that a GIF of this many pixels takes, in bytes.
    pub const fn memory(pixels: u64) -> u64 {
        /// An entry for each changed pixel, and their compressed copy.
        const CHANGE_BYTES: u64 = 3;
        Palette::MEMORY + pixels * (size_of::<Shown>() as u64 + CHANGE_BYTES)
    }

    pub fn start(file: Output, size: [usize; 2], palette: Palette, fps: u32) -> Result<Self> {
        let mut encoder = Encoder::new(file, size[0] as u16, size[1] as u16, &palette.to_bytes())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let shown = vec![Shown { entry: Palette::UNCHANGED, color: [0; 3] }; size[0] * size[1]];
        Ok(Self { encoder, palette, fps, count: 0, shown, pending: Frame::default() })
    }

    /// Whether a picture is due at `frame` of a run.
    pub fn is_due(&self, frame: u32) -> bool {
        frame == rescale(self.count, self.fps, FRAME_RATE)
    }

    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        if self.count > 0 {
            self.write_pending(rescale(self.count, self.fps, TICKS_A_SECOND))?;
        }
        self.pending = self.changes(picture);
        self.count += 1;
        Ok(())
    }

    /// Ends a GIF of at least one picture after the time of `frames`, at `rate` a second.
    pub fn finish(mut self, frames: u32, rate: u32) -> Result<()> {
        self.write_pending(rescale(frames, rate, TICKS_A_SECOND))?;
        self.encoder.into_inner()?.finish()
    }

    /// Writes the latest picture, to be shown until the time `end`.
    fn write_pending(&mut self, end: u32) -> Result<()> {
        let start = rescale(self.count - 1, self.fps, TICKS_A_SECOND);
        let delay = end.saturating_sub(start).max(MIN_DELAY) as u16;
        Ok(self.encoder.write_frame(&Frame { delay, ..std::mem::take(&mut self.pending) })?)
    }

    /// The smallest rectangle that holds every change from what is shown.
    fn changes(&mut self, picture: &Picture) -> Frame<'static> {
        let width = picture.size()[0];
        let mut entries = vec![Palette::UNCHANGED; self.shown.len()];
        let mut first = [usize::MAX; 2];
        let mut last = [0; 2];
        for (index, (pixel, shown)) in picture.pixels().iter().zip(&mut self.shown).enumerate() {
            let [_, color @ ..] = pixel.to_be_bytes();
            if shown.entry != Palette::UNCHANGED && is_near(shown.color, color) {
                continue;
            }
            let x = index % width;
            let y = index / width;
            let entry = self.palette.entry(*pixel, [x, y]);
            if std::mem::replace(shown, Shown { entry, color }).entry != entry {
                entries[index] = entry;
                first = [first[0].min(x), first[1].min(y)];
                last = [last[0].max(x), y];
            }
        }
        let [left, top] = [0, 1].map(|axis| first[axis].min(last[axis]));
        let columns = last[0] + 1 - left;
        let rows = last[1] + 1 - top;
        for row in 0..rows {
            let start = (top + row) * width + left;
            entries.copy_within(start..start + columns, row * columns);
        }
        entries.truncate(rows * columns);
        Frame {
            dispose: DisposalMethod::Keep,
            transparent: Some(Palette::UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: columns as u16,
            height: rows as u16,
            buffer: entries.into(),
            ..Frame::default()
        }
    }
}

/// A time counted at one rate, to the nearest count at another.
fn rescale(count: u32, from: u32, to: u32) -> u32 {
    ((u64::from(count) * u64::from(to) + u64::from(from / 2)) / u64::from(from)) as u32
}

fn is_near(one: [u8; 3], other: [u8; 3]) -> bool {
    one == other || one.iter().zip(other).all(|(a, b)| a.abs_diff(b) <= TOLERANCE)
}
