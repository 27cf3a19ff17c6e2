//! A hashed grid of the bodies' padded circles, kept as linked lists inside their neighbourhoods.

use super::broad_phase::Neighbourhood;
use crate::filter::Filter;
use crate::math::{Bounds, Vec2, max};

/// With no more bodies than this, looking at all of them is faster than the grid.
const FEW_BODIES: usize = 32;
/// A circle with a radius over this many cells is kept out of the cells, in a list of its own.
const OVERSIZE: f32 = 1.5;
/// Each body brings this many lists, so that few cells share one.
const LISTS_PER_BODY: usize = 4;

/// A body's rank plus one. Zero ends a list.
type Link = u16;

/// One body's part of the grid's storage.
#[derive(Clone, Copy, Debug)]
pub(super) struct GridEntry {
    /// The list that this body is in, and the body after it there.
    list: List,
    next: Link,
    /// The starts of some of the grid's lists, which have nothing to do with this body.
    heads: [Link; LISTS_PER_BODY],
}

impl GridEntry {
    pub const BLANK: Self = Self { list: List::None, next: 0, heads: [0; LISTS_PER_BODY] };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum List {
    None,
    Oversize,
    Cell(u32),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grid {
    cells_per_px: f32,
    /// No circle in a cell has a larger radius.
    widest: f32,
    oversize: Link,
}

impl Grid {
    /// An empty grid whose cells just hold a circle of `typical_radius`.
    pub(super) fn new(typical_radius: f32) -> Self {
        Self { cells_per_px: 0.5 / typical_radius, widest: 0.0, oversize: 0 }
    }

    #[inline]
    fn cell(&self, point: Vec2) -> [i32; 2] {
        [(point.x * self.cells_per_px) as i32, (point.y * self.cells_per_px) as i32]
    }

    /// Cells side by side get lists side by side, and rows start far apart.
    #[inline]
    fn list_of([x, y]: [i32; 2], bodies: usize) -> u32 {
        let lists = 1_u32 << (bodies * LISTS_PER_BODY).ilog2();
        let row_start = (y as u32).wrapping_mul(0x9e37_79b9) >> (lists.leading_zeros() + 1);
        row_start.wrapping_add(x as u32) & (lists - 1)
    }

    #[inline]
    fn head<'a>(&'a mut self, near: &'a mut [Neighbourhood], list: List) -> Option<&'a mut Link> {
        match list {
            List::None => None,
            List::Oversize => Some(&mut self.oversize),
            List::Cell(list) => {
                let list = list as usize;
                Some(&mut near[list / LISTS_PER_BODY].entry.heads[list % LISTS_PER_BODY])
            }
        }
    }

    /// Moves a body to the list for a circle at `centre`.
    pub(super) fn place(&mut self, near: &mut [Neighbourhood], rank: usize, centre: Vec2) {
        let Neighbourhood { reach, filter, entry, .. } = near[rank];
        let list = if near.len() <= FEW_BODIES || filter == Filter::NONE {
            List::None
        } else if reach * self.cells_per_px > OVERSIZE {
            List::Oversize
        } else {
            self.widest = max(self.widest, reach);
            List::Cell(Self::list_of(self.cell(centre), near.len()))
        };
        if list == entry.list {
            return;
        }
        let link = rank as Link + 1;
        if let Some(head) = self.head(near, entry.list) {
            let mut before = *head;
            if before == link {
                *head = entry.next;
            } else {
                while near[usize::from(before - 1)].entry.next != link {
                    before = near[usize::from(before - 1)].entry.next;
                }
                near[usize::from(before - 1)].entry.next = entry.next;
            }
        }
        let next = self.head(near, list).map_or(0, |head| core::mem::replace(head, link));
        (near[rank].entry.list, near[rank].entry.next) = (list, next);
    }

    /// Visits the rank of every body whose circle may overlap the given one, some more than once.
    #[inline]
    pub(super) fn visit_around(
        &mut self,
        near: &mut [Neighbourhood],
        centre: Vec2,
        reach: f32,
        mut visit: impl FnMut(&mut [Neighbourhood], usize),
    ) {
        if near.len() <= FEW_BODIES || reach * self.cells_per_px > OVERSIZE {
            return (0..near.len()).for_each(|rank| visit(near, rank));
        }
        let area = Bounds::square(centre, reach + self.widest);
        let ([left, top], [right, bottom]) = (self.cell(area.low), self.cell(area.high));
        let bodies = near.len();
        let mut walk = |list| {
            let mut link = self.head(near, list).map_or(0, |head| *head);
            while let Some(rank) = usize::from(link).checked_sub(1) {
                visit(near, rank);
                link = near[rank].entry.next;
            }
        };
        walk(List::Oversize);
        for y in top..=bottom {
            (left..=right).for_each(|x| walk(List::Cell(Self::list_of([x, y], bodies))));
        }
    }
}
