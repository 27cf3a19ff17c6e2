//! A bitset grid that finds the bodies near a circle, in slot order and without sorting.
//!
//! The plane is cut into columns and into rows, and both wrap around, so it has no edge. Each of
//! these strips has a bit for every body. The bodies near a point are those in both its column and
//! its row, which is one AND for each word of bodies.

use super::{FatCircle, ones};
use core::ops::Range;

/// A bit for each of several bodies. No result depends on how many.
pub type Word = usize;
const WORD: usize = Word::BITS as usize;

/// Columns, and rows as well.
const STRIPS: usize = 128;
/// A strip's width, in typical radii. Narrow strips give fewer false candidates, but wrap around
/// sooner.
const STRIP_WIDTH: f32 = 0.8;
/// Radii are multiplied by this, so that rounding hides no pair.
const ROUNDING: f32 = 1.01;

/// A body's share of the grid. With more than 32 bodies, the shares add up to enough whole pages.
pub type WordRow = [Word; 4 * STRIPS / WORD];
/// The columns and the rows, for one word of bodies.
type Page = [[Word; STRIPS]; 2];

/// Where the strips are.
#[derive(Clone, Copy, Default)]
struct Scale {
    strips_per_px: f32,
    /// Each body is marked this far beyond its radius, so most need to look in one strip only.
    typical_radius: f32,
}

impl Scale {
    fn for_circles(fat_circles: &[FatCircle]) -> Self {
        // The mean of floats' bits is near their geometric mean, which one huge body barely
        // affects.
        let top_bits = fat_circles.iter().map(|circle| circle.radius.to_bits().div_ceil(1 << 16));
        let (count, sum) =
            top_bits.fold((0, 0u32), |(n, sum), bits| (n + u32::from(bits > 0), sum + bits));
        let reach = sum.checked_div(count).map_or(1.0, |mean| f32::from_bits(mean << 16));
        Self { strips_per_px: 1.0 / (reach * STRIP_WIDTH), typical_radius: reach * ROUNDING }
    }

    /// The index of a coordinate's strip, before wrapping.
    #[inline]
    fn strip_at(self, coordinate: f32) -> usize {
        /// Added to a number, this leaves its whole part in the low bits: quicker than a cast.
        const WHOLE: f32 = (3 << 22) as f32;
        (coordinate * self.strips_per_px + WHOLE).to_bits() as usize
    }

    /// The columns and the rows within `reach` of the circle's centre. They may run past the last.
    #[inline]
    fn spans(self, circle: &FatCircle, reach: f32) -> [Range<usize>; 2] {
        [circle.centre.x, circle.centre.y].map(|centre| {
            let first = self.strip_at(centre - reach);
            let last = self.strip_at(centre + reach);
            first % STRIPS..first % STRIPS + last.wrapping_sub(first).min(STRIPS - 1) + 1
        })
    }

    #[inline]
    fn marks_of(self, circle: &FatCircle) -> [Range<usize>; 2] {
        self.spans(circle, circle.radius * ROUNDING + self.typical_radius)
    }
}

pub struct Grid<'a> {
    words: &'a mut [Word],
    pages: usize,
    scale: Scale,
}

impl<'a> Grid<'a> {
    pub fn new(rows: &'a mut [WordRow]) -> Self {
        let pages = rows.len().div_ceil(WORD);
        Self { words: rows.as_flattened_mut(), pages, scale: Scale::default() }
    }

    /// Clears the grid and marks `fat_circles`.
    #[inline(never)]
    pub fn fill(&mut self, fat_circles: &[FatCircle]) {
        let scale = Scale::for_circles(fat_circles);
        self.scale = scale;
        for (page, fat_circles) in self.pages_mut().iter_mut().zip(fat_circles.chunks(WORD)) {
            // A bit is flipped where each span starts and ends, and then carried along.
            *page = [[0; _]; _];
            for (nth, circle) in
                fat_circles.iter().enumerate().filter(|(_, circle)| circle.collides())
            {
                for (strips, span) in page.iter_mut().zip(scale.marks_of(circle)) {
                    strips[span.start] ^= 1 << nth;
                    strips[span.end % STRIPS] ^= 1 << nth;
                    if span.end >= STRIPS {
                        strips[0] ^= 1 << nth;
                    }
                }
            }
            for strips in page {
                (1..STRIPS).for_each(|nth| strips[nth] ^= strips[nth - 1]);
            }
        }
    }

    /// Marks a body in the strips of `circle`. Its old marks stay, and only cause false candidates.
    pub fn mark(&mut self, index: usize, circle: &FatCircle) {
        let spans = self.scale.marks_of(circle);
        for (strips, span) in self.pages_mut()[index / WORD].iter_mut().zip(spans) {
            span.for_each(|strip| strips[strip % STRIPS] |= 1 << (index % WORD));
        }
    }

    /// Visits, in order, the index of each body from `from` on that may overlap `circle`.
    #[inline]
    pub fn visit(&self, circle: &FatCircle, from: usize, mut visit: impl FnMut(usize)) {
        let pages: &[Page] = &self.words.as_chunks().0.as_chunks().0[from / WORD..self.pages];
        let mut first = from - from % WORD;
        let mut wanted = Word::MAX << (from % WORD);
        let visit_next = |bits: Word| {
            ones(bits & wanted).for_each(|nth| visit(first + nth));
            first += WORD;
            wanted = Word::MAX;
        };
        let beyond = circle.radius * ROUNDING - self.scale.typical_radius;
        if beyond <= 0.0 {
            let [x, y] =
                [circle.centre.x, circle.centre.y].map(|at| self.scale.strip_at(at) % STRIPS);
            pages.iter().map(|[columns, rows]| columns[x] & rows[y]).for_each(visit_next);
        } else {
            let [across, down] = self.scale.spans(circle, beyond);
            let marks = |[columns, rows]: &Page| any_of(columns, &across) & any_of(rows, &down);
            pages.iter().map(marks).for_each(visit_next);
        }
    }

    fn pages_mut(&mut self) -> &mut [Page] {
        &mut self.words.as_chunks_mut().0.as_chunks_mut().0[..self.pages]
    }
}

#[inline]
fn any_of(strips: &[Word; STRIPS], span: &Range<usize>) -> Word {
    span.clone().fold(0, |marks, nth| marks | strips[nth % STRIPS])
}
