//! Which bodies and colliders are near each body.
//!
//! The contract tests every pair in slot order, and each contact moves its bodies at once. To give
//! exactly that result, each body has a padded circle around it, and lists what overlaps that
//! circle. When a body leaves its padding, even in the middle of a pass, its lists are made again.
//! So the lists are always complete, and nothing here can change a result.

use super::grid::{Grid, GridEntry};
use super::proxy::{Proxy, Range};
use crate::Collider;
use crate::filter::Filter;
use crate::geometry::{ALL_PARTS, Parts};
use crate::math::{Bounds, Vec2, max};
use crate::storage::Members;

/// A body is padded by this share of its radius. More means longer lists, made less often.
const PADDING_SHARE: f32 = 0.4;
/// The least padding, in px.
const MIN_PADDING: f32 = 2.0;
/// A body may use this share of its padding. The rest covers rounding.
const USABLE_PADDING: f32 = 0.98;

/// Room for bodies and for colliders in the lists. A body with more near it tests all of them.
const LISTED_BODIES: usize = 24;
const LISTED_COLLIDERS: usize = 6;

/// A short list of ranks in rising order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranks<const ROOM: usize> {
    ranks: [u16; ROOM],
    len: u8,
    overflowed: bool,
}

impl<const ROOM: usize> Ranks<ROOM> {
    const EMPTY: Self = Self { ranks: [0; ROOM], len: 0, overflowed: false };

    /// `None` if there were too many to list.
    #[inline]
    pub fn listed(&self) -> Option<&[u16]> {
        (!self.overflowed).then(|| &self.ranks[..usize::from(self.len)])
    }

    #[inline]
    fn is_full(&self) -> bool {
        usize::from(self.len) == ROOM
    }

    #[inline]
    fn insert(&mut self, rank: usize) {
        let (rank, len) = (rank as u16, usize::from(self.len));
        if self.ranks[..len].contains(&rank) {
            return;
        }
        if self.is_full() {
            self.overflowed = true;
            return;
        }
        let mut place = len;
        while place > 0 && self.ranks[place - 1] > rank {
            self.ranks[place] = self.ranks[place - 1];
            place -= 1;
        }
        self.ranks[place] = rank;
        self.len += 1;
    }

    fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let len = core::mem::take(&mut self.len);
        for place in 0..usize::from(len) {
            let rank = self.ranks[place];
            self.ranks[usize::from(self.len)] = rank;
            self.len += u8::from(keep(rank.into()));
        }
    }
}

/// What is near one body.
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood {
    /// The padded circle.
    centre: Vec2,
    pub(super) reach: f32,
    pub(super) filter: Filter,
    pub(super) entry: GridEntry,
    /// The later bodies whose circles overlap this one's, and some that no longer do.
    pub(super) bodies: Ranks<LISTED_BODIES>,
    colliders: Ranks<LISTED_COLLIDERS>,
    /// Which parts of each listed collider are near.
    parts: [Parts; LISTED_COLLIDERS],
}

impl Neighbourhood {
    pub(crate) const BLANK: Self = Self {
        centre: Vec2::ZERO,
        reach: 0.0,
        filter: Filter::NONE,
        entry: GridEntry::BLANK,
        bodies: Ranks::EMPTY,
        colliders: Ranks::EMPTY,
        parts: [0; LISTED_COLLIDERS],
    };

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        let reach = self.reach + other.reach;
        (self.centre - other.centre).length_squared() < reach * reach
            && self.filter.touches(other.filter)
    }

    #[inline]
    pub(super) fn has_colliders(&self) -> bool {
        self.colliders.len > 0
    }

    /// The first collider from rank `from` on that may be near, of `count`, and its near parts.
    #[inline]
    pub(super) fn next_collider(&self, from: usize, count: usize) -> Option<(usize, Parts)> {
        let Some(listed) = self.colliders.listed() else {
            return (from < count).then_some((from, ALL_PARTS));
        };
        let place = listed.iter().position(|&rank| usize::from(rank) >= from)?;
        Some((listed[place].into(), self.parts[place]))
    }

    fn list_colliders(&mut self, colliders: &Members<'_, Collider>) {
        let bounds = Bounds::square(self.centre, self.reach);
        self.colliders = Ranks::EMPTY;
        for (rank, (_, collider)) in colliders.iter().enumerate() {
            if !bounds.overlaps(&collider.outline.bounds) || !self.filter.touches(collider.filter())
            {
                continue;
            }
            let mut near = 0;
            collider.outline.form.for_each_part(ALL_PARTS, |bit, part| {
                near |= if bounds.overlaps(&part.bounds()) { bit } else { 0 };
            });
            if near != 0 {
                if let Some(parts) = self.parts.get_mut(usize::from(self.colliders.len)) {
                    *parts = near;
                }
                self.colliders.insert(rank);
            }
        }
    }
}

pub(super) fn padded(radius: f32) -> f32 {
    radius + max(radius * PADDING_SHARE, MIN_PADDING)
}

/// The neighbourhoods of one world's bodies, by rank.
pub(super) struct BroadPhase<'a> {
    pub grid: &'a mut Grid,
    pub near: &'a mut [Neighbourhood],
}

impl BroadPhase<'_> {
    /// Forgets everything, and sizes the grid for bodies of `mean_radius`.
    pub fn clear(&mut self, mean_radius: f32) {
        self.near.fill(Neighbourhood::BLANK);
        *self.grid = Grid::new(padded(mean_radius));
    }

    /// Takes note of a proxy that was just loaded, and may have moved, grown or changed layers.
    #[inline]
    pub fn update(
        &mut self,
        rank: usize,
        proxy: &mut Proxy,
        filter: Filter,
        colliders: &Members<'_, Collider>,
    ) {
        let near = &mut self.near[rank];
        let room = max(near.reach - proxy.radius, 0.0) * USABLE_PADDING;
        proxy.range = Range { centre: near.centre, radius_squared: room * room };
        if near.filter != filter || filter != Filter::NONE && !proxy.is_in_range() {
            near.filter = filter;
            self.relist(rank, proxy, colliders);
        }
    }

    /// Centres the body's padded circle on it again, and lists what is there.
    #[inline(never)]
    pub fn relist(&mut self, rank: usize, proxy: &mut Proxy, colliders: &Members<'_, Collider>) {
        let (centre, reach) = (proxy.centre, padded(proxy.radius));
        let room = (reach - proxy.radius) * USABLE_PADDING;
        proxy.range = Range { centre, radius_squared: room * room };

        let near = &mut self.near[rank];
        (near.centre, near.reach, near.bodies) = (centre, reach, Ranks::EMPTY);
        near.list_colliders(colliders);
        self.grid.place(self.near, rank, centre);
        if self.near[rank].filter == Filter::NONE {
            return;
        }
        self.grid.visit_around(self.near, centre, reach, |near, other| {
            if other != rank && near[rank].meets(&near[other]) {
                Self::list_pair(near, rank.min(other), rank.max(other));
            }
        });
    }

    #[inline]
    fn list_pair(near: &mut [Neighbourhood], earlier: usize, later: usize) {
        if near[earlier].bodies.is_full() && !near[earlier].bodies.overflowed {
            Self::prune(near, earlier);
        }
        near[earlier].bodies.insert(later);
    }

    /// Drops the bodies that have moved away from one list.
    fn prune(near: &mut [Neighbourhood], rank: usize) {
        let mut bodies = near[rank].bodies;
        bodies.retain(|other| near[rank].meets(&near[other]));
        near[rank].bodies = bodies;
    }
}
