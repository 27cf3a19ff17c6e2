//! Finds the bodies that may be near one, in slot order and with no sorting.
//!
//! The plane is cut into columns and into rows, and both wrap around, so it has no edge. Each of
//! these strips has a bit for every body. The bodies near a point are those in both its column and
//! its row, which is one AND for each word of bodies.

use super::Spot;
use core::ops::Range;

/// A bit for each of several bodies. No result depends on how many.
pub type Word = usize;
const WORD: usize = Word::BITS as usize;

/// Columns, and rows as well.
const STRIPS: usize = 128;
/// A strip's width, in typical reaches. Narrow strips tell more apart, but wrap around sooner.
const STRIP_WIDTH: f32 = 0.8;
/// Reaches are taken to be this much longer, so that rounding hides no pair.
const ROUNDING: f32 = 1.01;

/// A body's share of the grid. From 32 bodies on, that is enough for whole pages.
pub type WordRow = [Word; 4 * STRIPS / WORD];
/// The columns and the rows, for one word of bodies.
type Page = [[Word; STRIPS]; 2];

/// Where the strips are.
#[derive(Clone, Copy, Default)]
struct Scale {
    strips_per_px: f32,
    /// Each body is marked this far beyond its reach, so most need to look in one strip only.
    typical_reach: f32,
}

impl Scale {
    fn to_suit(spots: &[Spot]) -> Self {
        // The mean of floats' bits is near their geometric mean, which no giant can sway.
        let top_bits = spots.iter().map(|spot| spot.reach.to_bits().div_ceil(1 << 16));
        let (count, sum) =
            top_bits.fold((0, 0u32), |(n, sum), bits| (n + u32::from(bits > 0), sum + bits));
        let reach = sum.checked_div(count).map_or(1.0, |mean| f32::from_bits(mean << 16));
        Self { strips_per_px: 1.0 / (reach * STRIP_WIDTH), typical_reach: reach * ROUNDING }
    }

    /// Before wrapping.
    #[inline]
    fn strip_at(self, coordinate: f32) -> usize {
        /// Added to a number, this leaves its whole part in the low bits: quicker than a cast.
        const WHOLE: f32 = (3 << 22) as f32;
        (coordinate * self.strips_per_px + WHOLE).to_bits() as usize
    }

    /// The columns and the rows within `reach` of the spot's centre. They may run past the last.
    #[inline]
    fn spans(self, spot: &Spot, reach: f32) -> [Range<usize>; 2] {
        [spot.centre.x, spot.centre.y].map(|centre| {
            let (first, last) = (self.strip_at(centre - reach), self.strip_at(centre + reach));
            first % STRIPS..first % STRIPS + last.wrapping_sub(first).min(STRIPS - 1) + 1
        })
    }

    #[inline]
    fn marks_of(self, spot: &Spot) -> [Range<usize>; 2] {
        self.spans(spot, spot.reach * ROUNDING + self.typical_reach)
    }
}

pub struct Grid<'a> {
    pub words: &'a mut [Word],
    pages: usize,
    scale: Scale,
}

impl<'a> Grid<'a> {
    pub fn new(rows: &'a mut [WordRow]) -> Self {
        let pages = rows.len().div_ceil(WORD);
        Self { words: rows.as_flattened_mut(), pages, scale: Scale::default() }
    }

    /// Marks `spots`, and nothing else.
    #[inline(never)]
    pub fn fill(&mut self, spots: &[Spot]) {
        let scale = Scale::to_suit(spots);
        self.scale = scale;
        for (page, spots) in self.pages_mut().iter_mut().zip(spots.chunks(WORD)) {
            // A bit is flipped where each span starts and ends, and then carried along.
            *page = [[0; _]; _];
            for (nth, spot) in spots.iter().enumerate().filter(|(_, spot)| spot.is_tangible()) {
                for (strips, span) in page.iter_mut().zip(scale.marks_of(spot)) {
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

    /// Adds to a body's marks.
    pub fn mark(&mut self, rank: usize, spot: &Spot) {
        let spans = self.scale.marks_of(spot);
        for (strips, span) in self.pages_mut()[rank / WORD].iter_mut().zip(spans) {
            span.for_each(|strip| strips[strip % STRIPS] |= 1 << (rank % WORD));
        }
    }

    /// Visits all from rank `from` on that may meet `spot`: a word of them, and its first rank.
    #[inline]
    pub fn visit(&self, spot: &Spot, from: usize, mut visit: impl FnMut(Word, usize)) {
        let pages: &[Page] = &self.words.as_chunks().0.as_chunks().0[from / WORD..self.pages];
        let (mut first, mut wanted) = (from - from % WORD, Word::MAX << (from % WORD));
        let visit_next = |bits: Word| {
            visit(bits & wanted, first);
            (first, wanted) = (first + WORD, Word::MAX);
        };
        let beyond = spot.reach * ROUNDING - self.scale.typical_reach;
        if beyond <= 0.0 {
            let [x, y] = [spot.centre.x, spot.centre.y].map(|at| self.scale.strip_at(at) % STRIPS);
            pages.iter().map(|[columns, rows]| columns[x] & rows[y]).for_each(visit_next);
        } else {
            let [across, down] = self.scale.spans(spot, beyond);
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
