use crate::art::widgets::STROKE;
use crate::{Area, Canvas, Paint};
use alloc::collections::VecDeque;
use wobble_contracts::frame::Color;
use wobble_core::math::{max, min};
use wobble_core::{Vec2, vec2};

/// A scrolling plot of `N` series on one scale, which always includes zero.
#[derive(Clone, Debug)]
pub struct Plot<const N: usize> {
    samples: VecDeque<[f32; N]>,
    length: usize,
}

impl<const N: usize> Plot<N> {
    /// An empty plot that shows the last `length` samples.
    pub fn new(length: usize) -> Self {
        Self { samples: VecDeque::with_capacity(length), length }
    }

    /// Adds a sample at the right.
    pub fn push(&mut self, sample: [f32; N]) {
        if self.samples.len() == self.length {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
    }

    /// Adds `offsets` to every sample, for when a quantity's zero has moved.
    pub fn shift(&mut self, offsets: [f32; N]) {
        for sample in &mut self.samples {
            sample.iter_mut().zip(offsets).for_each(|(value, offset)| *value += offset);
        }
    }

    /// Forgets every sample.
    pub fn clear(&mut self) {
        self.samples.clear();
    }

    /// The samples, oldest first.
    pub fn samples(&self) -> impl Iterator<Item = &[f32; N]> {
        self.samples.iter()
    }

    /// Draws a line for each quantity. The scale spans at least `least`, so that noise stays flat.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Area,
        colors: [Color; N],
        least: f32,
        paint: Paint,
    ) {
        const THICKNESS: f32 = 0.7;
        self.lines(area, least, |series, ends| {
            canvas.line(&STROKE, ends, THICKNESS, paint.tint(colors[series]));
        });
    }

    /// Calls `draw` with the series index and the ends of each line segment.
    pub fn lines(&self, area: Area, least: f32, mut draw: impl FnMut(usize, [Vec2; 2])) {
        /// How far a line may pass from a sample, in px.
        const TOLERANCE: f32 = 0.5;
        const ANY_SLOPE: [f32; 2] = [f32::MIN, f32::MAX];
        let widen = |(low, high), &value| (min(low, value), max(high, value));
        let (low, high) = self.samples.iter().flatten().fold((0.0, least), widen);
        let step = vec2(area.size().x / (self.length - 1) as f32, area.size().y / (high - low));
        for series in 0..N {
            let mut line = |ends| draw(series, ends);
            let mut points = self.samples.iter().enumerate().map(|(index, sample)| {
                vec2(
                    area.low.x + index as f32 * step.x,
                    area.high.y - (sample[series] - low) * step.y,
                )
            });
            let Some(first) = points.next() else { return };
            // A straight stretch is one line, so a plot at rest costs next to nothing.
            let mut start = first;
            let mut last = first;
            let mut slopes = ANY_SLOPE;
            for point in points {
                let slope = |start: Vec2, miss| (point.y + miss - start.y) / (point.x - start.x);
                if !(slopes[0]..=slopes[1]).contains(&slope(start, 0.0)) {
                    line([start, last]);
                    start = last;
                    slopes = ANY_SLOPE;
                }
                slopes = [
                    max(slopes[0], slope(start, -TOLERANCE)),
                    min(slopes[1], slope(start, TOLERANCE)),
                ];
                last = point;
            }
            line([start, last]);
        }
    }
}
