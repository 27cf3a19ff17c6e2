//! What the touch screen plots.

use crate::screen::{Pen, colors};
use wobble_contracts::{frame::Color, hash_fields};
use wobble_core::math::max;
use wobble_core::{Vec2, vec2};
use wobble_kit::{Area, Plot, whole_pixels};
use wobble_lab_physics::Energy;

const COLORS: [Color; 4] = [colors::GREEN, colors::AMBER, colors::CYAN, colors::HOT];
/// The height of a row of the legend, and the gap between its names, in px.
const ROW: f32 = 11.0;
const GAP: f32 = 9.0;
const GRID_COLOR: Color = Color::hex(0x08_301b);
const DIVISIONS: u8 = 4;

/// The data for a scene's chart.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "one is made at a time, and none is kept")]
pub enum Chart {
    /// The names of up to four quantities, and their values now.
    Lines([&'static str; 4], [f32; 4]),
    /// A histogram of samples, compared with theory.
    Bars(Histogram),
}

impl Chart {
    pub(crate) fn energy(energy: Energy, has_springs: bool) -> Self {
        let names = ["kinetic", "potential", if has_springs { "spring" } else { "" }, "total"];
        Self::Lines(names, [energy.kinetic, energy.potential, energy.spring, energy.total()])
    }
}

/// Counts of samples in equal bins.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    name: &'static str,
    /// From the start of the first bin to the end of the last.
    pub range: [f32; 2],
    /// The number of samples in each bin.
    pub counts: [u32; Self::BINS],
    /// The fraction of the samples that theory gives each.
    expected: [f32; Self::BINS],
}
hash_fields!(Histogram { counts } skip { name, range, expected });

impl Histogram {
    const BINS: usize = 52;

    /// An empty histogram, for samples whose probability density is proportional to `density`.
    pub(crate) fn new(name: &'static str, range: [f32; 2], density: impl Fn(f32) -> f32) -> Self {
        let width = (range[1] - range[0]) / Self::BINS as f32;
        let heights = core::array::from_fn(|bin| density(range[0] + (bin as f32 + 0.5) * width));
        let sum: f32 = heights.iter().sum();
        Self { name, range, counts: [0; Self::BINS], expected: heights.map(|height| height / sum) }
    }

    pub(crate) fn add(&mut self, value: f32) {
        let fraction = (value - self.range[0]) / (self.range[1] - self.range[0]);
        if let Some(count) = self.counts.get_mut((fraction * Self::BINS as f32) as usize) {
            *count = count.saturating_add(1);
        }
    }

    pub(crate) fn draw(&self, pen: &mut Pen, area: Area) {
        let area = legend(pen, area, [self.name, "theory", "", ""]);
        let total = max(self.counts.iter().map(|count| *count as f32).sum(), 1.0);
        let fractions = self.counts.map(|count| count as f32 / total);
        let scale = area.size().y / fractions.into_iter().chain(self.expected).fold(0.0, max);
        let width = area.size().x / Self::BINS as f32;
        let top = |bin: usize, fraction: f32| {
            vec2(area.low.x + bin as f32 * width, area.high.y - fraction * scale)
        };
        for (bin, fraction) in
            fractions.into_iter().enumerate().filter(|(_, fraction)| *fraction > 0.0)
        {
            pen.fill(Area { low: top(bin, fraction), high: top(bin + 1, 0.0) }, colors::DIM);
        }
        for bin in 1..Self::BINS {
            let ends =
                [bin - 1, bin].map(|bin| top(bin, self.expected[bin]) + vec2(width / 2.0, 0.0));
            pen.line(ends, COLORS[1].faded(0.8));
        }
    }
}

/// Draws the quantities that have names.
pub fn draw_lines(pen: &mut Pen, area: Area, names: [&str; 4], plot: &Plot<4>) {
    /// The scale spans at least this, so that rounding stays flat.
    const MIN_RANGE: f32 = 1.0;
    let area = legend(pen, area, names);
    plot.lines(area, MIN_RANGE, |series, ends| {
        if !names[series].is_empty() {
            pen.line(ends, COLORS[series].faded(0.9));
        }
    });
}

/// Draws the legend at the bottom of `area` and a grid above it. Returns the grid's area.
fn legend(pen: &mut Pen, area: Area, names: [&str; 4]) -> Area {
    let mut next = Vec2::ZERO;
    let places = names.map(|name| {
        let width = if name.is_empty() { 0.0 } else { Pen::width(name) + GAP };
        if next.x + width > area.size().x + GAP {
            next = vec2(0.0, next.y + ROW);
        }
        next.x += width;
        vec2(next.x - width, next.y)
    });
    let top = area.high.y - next.y - ROW;
    for ((name, color), position) in names.into_iter().zip(COLORS).zip(places) {
        pen.text(name, vec2(area.low.x, top + 0.7 * ROW) + position, color);
    }
    let rest = Area { high: vec2(area.high.x, top - 2.0), ..area };
    draw_grid(pen, rest);
    rest
}

/// Draws the grid.
fn draw_grid(pen: &mut Pen, area: Area) {
    let Area { low, .. } = area;
    let size = area.size();
    for line in 0..=DIVISIONS {
        let at = low + size * (f32::from(line) / f32::from(DIVISIONS));
        pen.fill(Area::new(whole_pixels(at.x), low.y, 1.0, size.y), GRID_COLOR);
        pen.fill(Area::new(low.x, whole_pixels(at.y), size.x, 1.0), GRID_COLOR);
    }
}
