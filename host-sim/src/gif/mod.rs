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
    picture: Picture,
    fps: u32,
    /// Pictures so far.
    count: u32,
    /// For each pixel, the colour that it was last chosen for, and its entry.
    shown: Vec<Option<(u32, u8)>>,
}

impl Gif {
    pub const MAX_FPS: u32 = TICKS_A_SECOND / MIN_DELAY;

    /// Starts a GIF whose pictures are drawn over `picture`.
    pub fn start(file: Output, picture: Picture, palette: Palette, fps: u32) -> Result<Self> {
        let [width, height] = picture.size().map(|side| side as u16);
        let mut encoder = Encoder::new(file, width, height, &palette.to_bytes())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let shown = vec![None; picture.pixels().len()];
        Ok(Self { encoder, palette, picture, fps, count: 0, shown })
    }

    /// Calls [`Self::add`] if a picture is due at `frame` of a run.
    pub fn add_if_due(&mut self, frame: u32, draw: impl FnOnce(&mut Picture)) -> Result<()> {
        if frame == rescale(self.count, self.fps, FRAME_RATE) { self.add(draw) } else { Ok(()) }
    }

    /// Writes the previous picture, now that its delay is known, and calls `draw` for the next.
    pub fn add(&mut self, draw: impl FnOnce(&mut Picture)) -> Result<()> {
        if self.count > 0 {
            self.write_picture(rescale(self.count, self.fps, TICKS_A_SECOND))?;
        }
        draw(&mut self.picture);
        self.count += 1;
        Ok(())
    }

    /// Ends the GIF after the time of `frames`, at `rate` a second.
    pub fn finish(mut self, frames: u32, rate: u32) -> Result<()> {
        self.write_picture(rescale(frames, rate, TICKS_A_SECOND))?;
        self.encoder.into_inner()?.finish()
    }

    /// Writes the smallest rectangle that holds every change, to be shown until the time `end`.
    fn write_picture(&mut self, end: u32) -> Result<()> {
        let width = self.picture.size()[0];
        let mut changes = vec![Palette::UNCHANGED; self.shown.len()];
        let mut first = [usize::MAX; 2];
        let mut last = [0; 2];
        for (index, (pixel, shown)) in self.picture.pixels().iter().zip(&mut self.shown).enumerate()
        {
            if shown.is_some_and(|(chosen_for, _)| is_near(chosen_for, *pixel)) {
                continue;
            }
            let x = index % width;
            let y = index / width;
            let entry = self.palette.entry(*pixel, [x, y]);
            if shown.replace((*pixel, entry)).is_none_or(|(_, before)| before != entry) {
                changes[index] = entry;
                first = [first[0].min(x), first[1].min(y)];
                last = [last[0].max(x), y];
            }
        }
        let [left, top] = [0, 1].map(|axis| first[axis].min(last[axis]));
        let [right, bottom] = last;
        let rows = changes.chunks(width).take(bottom + 1).skip(top);
        let start = rescale(self.count.saturating_sub(1), self.fps, TICKS_A_SECOND);
        Ok(self.encoder.write_frame(&Frame {
            delay: end.saturating_sub(start).max(MIN_DELAY) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(Palette::UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            buffer: rows.flat_map(|row| &row[left..=right]).copied().collect(),
            ..Frame::default()
        })?)
    }
}

/// A time counted at one rate, to the nearest count at another.
fn rescale(count: u32, from: u32, to: u32) -> u32 {
    ((u64::from(count) * u64::from(to) + u64::from(from / 2)) / u64::from(from)) as u32
}

fn is_near(one: u32, other: u32) -> bool {
    one == other
        || one
            .to_le_bytes()
            .iter()
            .zip(other.to_le_bytes())
            .all(|(a, b)| a.abs_diff(b) <= TOLERANCE)
}
