//! Finds the drops in an area. They are sorted into rows, and by x within each row.

use crate::math::{Bounds, Vec2, clamp};
use core::ops::Range;

/// A row's height is this many columns wide.
const COLUMNS_PER_ROW: u32 = 16;
/// A cell is a row's number above a column's. What is beyond the last of either is in the last.
const COLUMN_BITS: u32 = 19;
const ROW_BITS: u32 = 12;
const ROW: u32 = 1 << COLUMN_BITS;

pub(super) struct Grid<'a> {
    /// For each drop, its cell above its index.
    keys: &'a mut [u64],
    len: usize,
    inverse_row_height: f32,
}

impl<'a> Grid<'a> {
    pub fn new(keys: &'a mut [u64]) -> Self {
        Self { keys, len: 0, inverse_row_height: 0.0 }
    }

    pub fn build(&mut self, points: impl ExactSizeIterator<Item = Vec2>, row_height: f32) {
        self.inverse_row_height = 1.0 / row_height;
        self.len = points.len();
        for (index, point) in points.enumerate() {
            self.keys[index] = u64::from(self.cell(point)) << 32 | index as u64;
        }
        self.keys[..self.len].sort_unstable();
    }

    /// The index of the point at each place in the order.
    pub fn indexes(&self) -> impl Iterator<Item = u32> {
        self.keys[..self.len].iter().map(|&key| key as u32)
    }

    #[inline(always)]
    fn cell(&self, point: Vec2) -> u32 {
        // The margin leaves room for the neighbours of the last cell.
        let number = |length: f32, bits: u32| {
            let half = 1 << (bits - 1);
            let most = (half - 2 * COLUMNS_PER_ROW) as f32;
            (clamp(length * self.inverse_row_height, -most, most) + half as f32) as u32
        };
        number(point.y, ROW_BITS) * ROW + number(point.x * COLUMNS_PER_ROW as f32, COLUMN_BITS)
    }

    /// Visits each run of places whose points may be in `area`.
    #[inline(always)]
    pub fn query(&self, area: &Bounds, mut visit: impl FnMut(Range<usize>)) {
        let keys = &self.keys[..self.len];
        let [first, last] = [area.low, area.high].map(|corner| self.cell(corner));
        let width = (last % ROW).saturating_sub(first % ROW);
        let mut from = first;
        let mut place = 0;
        while from <= last {
            place += keys[place..].partition_point(|&key| cell_of(key) < from);
            let Some(&key) = keys.get(place) else { break };
            if cell_of(key) / ROW > from / ROW {
                from = cell_of(key) / ROW * ROW + first % ROW;
                continue;
            }
            let start = place;
            place += keys[place..].iter().take_while(|&&key| cell_of(key) <= from + width).count();
            visit(start..place);
            from += ROW;
        }
    }

    /// Visits each place with the two runs of later places that may be within a row's height of it.
    #[inline(always)]
    pub fn for_each_neighbourhood(&self, mut visit: impl FnMut(usize, [Range<usize>; 2])) {
        let keys = &self.keys[..self.len];
        let [mut right, mut below_left, mut below_right] = [0; 3];
        let advance = |place: &mut usize, end: u32| {
            while keys.get(*place).is_some_and(|&key| cell_of(key) < end) {
                *place += 1;
            }
        };
        for (place, &key) in keys.iter().enumerate() {
            let cell = cell_of(key);
            advance(&mut right, cell + COLUMNS_PER_ROW + 1);
            advance(&mut below_left, cell + ROW - COLUMNS_PER_ROW);
            advance(&mut below_right, cell + ROW + COLUMNS_PER_ROW + 1);
            visit(place, [place + 1..right, below_left..below_right]);
        }
    }
}

#[inline(always)]
fn cell_of(key: u64) -> u32 {
    (key >> 32) as u32
}
