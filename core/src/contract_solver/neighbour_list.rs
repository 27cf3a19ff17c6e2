//! A Verlet neighbour list for each body: the colliders that are near it.
//!
//! Each body has a padded square around it, and lists what overlaps that. When the body leaves its
//! padding, the list is rebuilt. So the list is always complete, and nothing here can change a
//! result.

use super::Solver;
use super::proxy::Proxy;
use crate::geometry::{ALL_PARTS, PartMask};
use crate::math::{Bounds, LARGEST, Vec2, max, min};
use crate::storage::PoolSlice;
use crate::{Collider, ColliderId};

/// A body is padded by this share of its radius. More means longer lists, rebuilt less often.
const PADDING_SHARE: f32 = 1.0;
/// The least padding, in px.
const MIN_PADDING: f32 = 12.0;
/// The square is put ahead of a moving body by this many seconds of its motion.
const LEAD_SECONDS: f32 = 0.03;
/// That lead is at most this share of the padding.
const MAX_LEAD: f32 = 0.5;
/// A body may use this share of its square. The rest covers rounding.
const USABLE: f32 = 0.98;
/// The capacity of a list. A body with more colliders near it tests all of them.
const CAPACITY: usize = 8;

/// The colliders that are near one body.
#[derive(Clone, Copy, Debug)]
pub struct NeighbourList {
    /// The padded square.
    centre: Vec2,
    reach: f32,
    /// How many colliders are near, whether or not they fit in the list.
    count: u16,
    /// Their indices, in order, and which parts of each are near.
    indices: [u16; CAPACITY],
    parts: [PartMask; CAPACITY],
}

/// A collider, with the parts of it that a body may touch.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub id: ColliderId,
    pub collider: &'a Collider,
    pub parts: PartMask,
}

impl<'a> Candidate<'a> {
    #[inline]
    fn new(colliders: &'a PoolSlice<'_, Collider>, index: usize, parts: PartMask) -> Self {
        let (handle, collider) = colliders.at(index);
        Self { id: ColliderId(handle), collider, parts }
    }

    /// All parts of the collider at `index`, if there is one.
    #[inline]
    fn whole(colliders: &'a PoolSlice<'_, Collider>, index: usize) -> Option<Self> {
        (index < colliders.len()).then(|| Self::new(colliders, index, ALL_PARTS))
    }
}

impl NeighbourList {
    pub(crate) const BLANK: Self = Self {
        centre: Vec2::ZERO,
        reach: 0.0,
        count: 0,
        indices: [0; CAPACITY],
        parts: [0; CAPACITY],
    };

    /// How far `point` is inside the square.
    #[inline]
    pub(super) fn margin_around(&self, point: Vec2) -> f32 {
        self.reach - max((point.x - self.centre.x).abs(), (point.y - self.centre.y).abs())
    }

    /// Whether the list has every collider within `reach` of `point`.
    #[inline]
    pub(super) fn covers(&self, point: Vec2, reach: f32) -> bool {
        self.margin_around(point) > reach
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count.into()
    }

    /// The `nth` collider of the list, or of the whole world if the list has overflowed.
    #[inline]
    pub(super) fn get<'a>(
        &self,
        nth: usize,
        colliders: &'a PoolSlice<'_, Collider>,
    ) -> Option<Candidate<'a>> {
        match self.indices.get(..self.count()) {
            Some(indices) => {
                Some(Candidate::new(colliders, usize::from(*indices.get(nth)?), self.parts[nth]))
            }
            None => Candidate::whole(colliders, nth),
        }
    }

    /// Centres the padded square on `proxy`, and lists the colliders that overlap it.
    #[inline(never)]
    fn rebuild(&mut self, proxy: &Proxy, colliders: &PoolSlice<'_, Collider>) {
        let padding = max(proxy.radius * PADDING_SHARE, MIN_PADDING);
        let lead = (proxy.velocity.sanitized() * LEAD_SECONDS).capped(padding * MAX_LEAD);
        let centre = proxy.centre + lead;
        let reach = proxy.radius + padding;
        let square = Bounds::square(centre, reach);
        let mut nearest = LARGEST;
        let mut count = 0;
        for (index, (_, collider)) in colliders.iter().enumerate() {
            if !proxy.filter.touches(collider.filter()) {
                continue;
            }
            let Bounds { low, high } = collider.outline.bounds;
            let before = low - centre;
            let after = centre - high;
            let distance = max(max(before.x, before.y), max(after.x, after.y));
            nearest = min(nearest, distance);
            if distance > reach {
                continue;
            }
            let mut parts = 0;
            collider.outline.for_each_part(ALL_PARTS, &square, |bit, _| parts |= bit);
            if parts != 0 && count < CAPACITY {
                self.indices[count] = index as u16;
                self.parts[count] = parts;
            }
            count += usize::from(parts != 0);
        }
        // In free space, the square grows until it reaches the nearest collider.
        self.centre = centre;
        self.reach = max(reach, nearest) * USABLE;
        self.count = count as u16;
    }
}

impl<'a> Solver<'a, '_, '_> {
    /// Rebuilds a body's list if the body has left its square. Returns whether it did.
    #[inline]
    pub(super) fn update_neighbours(&mut self, index: usize) -> bool {
        let proxy = &self.proxies[index];
        let neighbours = &mut self.neighbours[index];
        let has_left = !neighbours.covers(proxy.centre, proxy.radius);
        if has_left {
            neighbours.rebuild(proxy, self.colliders);
        }
        has_left
    }

    /// The colliders that may stop a body within `reach` of `point`, in slot order.
    #[inline]
    pub(super) fn colliders_near(
        &self,
        index: usize,
        point: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = Candidate<'a>> {
        let neighbours = &self.neighbours[index];
        let is_covered = neighbours.covers(point, reach);
        (0..).map_while(move |nth| {
            if is_covered {
                neighbours.get(nth, self.colliders)
            } else {
                Candidate::whole(self.colliders, nth)
            }
        })
    }
}
