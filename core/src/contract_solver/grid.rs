//! A hashed grid of the bodies' padded circles, kept as linked lists.

use crate::filter::Filter;
use crate::math::{Bounds, Vec2, max};

/// With no more bodies than this, looking at all of them is faster than the grid.
const FEW_BODIES: usize = 40;
/// A circle with a radius over this many cells is kept out of the cells, in a list of its own.
const OVERSIZE: f32 = 2.0;
/// Each body brings this many lists, so that few cells share one.
const LISTS_PER_BODY: usize = 2;

/// A body's rank plus one. Zero ends a list.
type Link = u16;

/// The padded circle around a body, and what the body can touch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Circle {
    pub centre: Vec2,
    pub reach: f32,
    pub filter: Filter,
}

impl Circle {
    /// Meets nothing.
    pub const NONE: Self = Self { centre: Vec2::ZERO, reach: 0.0, filter: Filter::NONE };

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let reach = self.reach + other.reach;
        (self.centre - other.centre).length_squared() < reach * reach
    }
}

/// One body's part of the grid's storage.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub(super) circle: Circle,
    /// The list that this body is in, and the body after it there.
    list: List,
    next: Link,
    /// The starts of some of the grid's lists, which have nothing to do with this body.
    heads: [Link; LISTS_PER_BODY],
}

impl Spot {
    pub(crate) const BLANK: Self =
        Self { circle: Circle::NONE, list: List::None, next: 0, heads: [0; LISTS_PER_BODY] };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum List {
    None,
    Oversize,
    Cells(u16),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grid {
    cells_per_px: f32,
    /// No circle in a cell has a larger radius.
    widest: f32,
    /// There are two to this power lists of cells.
    list_bits: u32,
    oversize: Link,
}

impl Grid {
    /// An empty grid for `bodies`, whose cells just hold a circle of `typical_radius`.
    pub(super) fn new(bodies: usize, typical_radius: f32) -> Self {
        let list_bits = (bodies.max(1) * LISTS_PER_BODY).ilog2().min(u16::BITS);
        Self { cells_per_px: 0.5 / typical_radius, widest: 0.0, list_bits, oversize: 0 }
    }

    #[inline]
    fn cell(&self, point: Vec2) -> [i32; 2] {
        // Casts round toward zero, which would make the cells along the axes twice as wide.
        const SHIFT: f32 = 4096.0;
        [point.x, point.y].map(|along| (along * self.cells_per_px + SHIFT) as i32)
    }

    /// Cells side by side get lists side by side, and rows start far apart.
    #[inline]
    fn list_of(&self, [x, y]: [i32; 2]) -> usize {
        let row_start = (y as u32).wrapping_mul(0x9e37_79b9) >> (u32::BITS - self.list_bits);
        (row_start.wrapping_add(x as u32) & ((1 << self.list_bits) - 1)) as usize
    }

    fn head<'a>(&'a mut self, spots: &'a mut [Spot], list: List) -> Option<&'a mut Link> {
        match list {
            List::None => None,
            List::Oversize => Some(&mut self.oversize),
            List::Cells(list) => {
                let list = usize::from(list);
                Some(&mut spots[list / LISTS_PER_BODY].heads[list % LISTS_PER_BODY])
            }
        }
    }

    /// Gives a body a new circle.
    #[inline]
    pub(super) fn place(&mut self, spots: &mut [Spot], rank: usize, circle: Circle) {
        let list = if spots.len() <= FEW_BODIES || circle.filter == Filter::NONE {
            List::None
        } else if circle.reach * self.cells_per_px > OVERSIZE {
            List::Oversize
        } else {
            self.widest = max(self.widest, circle.reach);
            List::Cells(self.list_of(self.cell(circle.centre)) as u16)
        };
        spots[rank].circle = circle;
        if list != spots[rank].list {
            self.unlink(spots, rank);
            let link = rank as Link + 1;
            let next = self.head(spots, list).map_or(0, |head| core::mem::replace(head, link));
            (spots[rank].list, spots[rank].next) = (list, next);
        }
    }

    fn unlink(&mut self, spots: &mut [Spot], rank: usize) {
        let (Spot { list, next, .. }, link) = (spots[rank], rank as Link + 1);
        let Some(head) = self.head(spots, list) else { return };
        if *head == link {
            *head = next;
            return;
        }
        let mut before = usize::from(*head - 1);
        while spots[before].next != link {
            before = usize::from(spots[before].next - 1);
        }
        spots[before].next = next;
    }

    /// Visits every body whose circle may overlap `circle`, some more than once.
    #[inline]
    pub(super) fn visit_around(
        &self,
        spots: &[Spot],
        circle: &Circle,
        mut visit: impl FnMut(usize, &Circle),
    ) {
        if spots.len() <= FEW_BODIES || circle.reach * self.cells_per_px > OVERSIZE {
            return spots.iter().enumerate().for_each(|(rank, spot)| visit(rank, &spot.circle));
        }
        let mut walk = |mut link: Link| {
            while let Some(spot) = spots.get(usize::from(link).wrapping_sub(1)) {
                visit(usize::from(link) - 1, &spot.circle);
                link = spot.next;
            }
        };
        walk(self.oversize);
        let area = Bounds::square(circle.centre, circle.reach + self.widest);
        let ([left, top], [right, bottom]) = (self.cell(area.low), self.cell(area.high));
        for y in top..=bottom {
            for x in left..=right {
                let list = self.list_of([x, y]);
                walk(spots[list / LISTS_PER_BODY].heads[list % LISTS_PER_BODY]);
            }
        }
    }
}
