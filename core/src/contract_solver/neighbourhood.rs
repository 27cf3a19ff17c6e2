//! Which colliders are near each body.
//!
//! Each body has a padded square around it, and lists what overlaps that. When the body leaves its
//! padding, the list is made again. So the list is always complete, and nothing here can change a
//! result.

use super::Solver;
use super::proxy::Proxy;
use crate::geometry::{ALL_PARTS, PartMask};
use crate::math::{Bounds, LARGEST, Vec2, max, min};
use crate::storage::PoolSlice;
use crate::{Collider, ColliderId};

/// A body is padded by this share of its radius. More means longer lists, made less often.
const PADDING_SHARE: f32 = 1.0;
/// The least padding, in px.
const MIN_PADDING: f32 = 12.0;
/// The square is put ahead of a moving body by this many seconds…
const LEAD_SECONDS: f32 = 0.03;
/// …but by no more than this share of the padding.
const MOST_LEAD: f32 = 0.5;
/// A body may use this share of its square. The rest covers rounding.
const USABLE: f32 = 0.98;
/// Room in a list. A body with more colliders near it tests all of them.
const LISTED: usize = 8;

/// What is near one body.
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood {
    /// The padded square.
    centre: Vec2,
    reach: f32,
    /// How many colliders are near, whether or not they fit in the list.
    count: u16,
    /// Their ranks, in order, and which parts of each are near.
    ranks: [u16; LISTED],
    parts: [PartMask; LISTED],
}

/// A collider, with those of its parts that are worth looking at.
#[derive(Clone, Copy)]
pub(super) struct Wall<'a> {
    pub id: ColliderId,
    pub collider: &'a Collider,
    pub parts: PartMask,
}

impl Neighbourhood {
    pub(crate) const BLANK: Self =
        Self { centre: Vec2::ZERO, reach: 0.0, count: 0, ranks: [0; LISTED], parts: [0; LISTED] };

    /// How far `point` is inside the square.
    #[inline]
    pub(super) fn margin_around(&self, point: Vec2) -> f32 {
        self.reach - max((point.x - self.centre.x).abs(), (point.y - self.centre.y).abs())
    }

    /// Whether the list has all that is within `reach` of `point`.
    #[inline]
    pub(super) fn covers(&self, point: Vec2, reach: f32) -> bool {
        self.margin_around(point) > reach
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count.into()
    }

    /// The `nth` collider of the list, or of the whole world if the list is not to be used or is
    /// not whole.
    #[inline]
    pub(super) fn wall<'a>(
        &self,
        nth: usize,
        use_list: bool,
        colliders: &'a PoolSlice<'_, Collider>,
    ) -> Option<Wall<'a>> {
        let (rank, parts) = match self.ranks.get(..self.count()) {
            Some(ranks) if use_list => (usize::from(*ranks.get(nth)?), self.parts[nth]),
            _ => (nth < colliders.len()).then_some((nth, ALL_PARTS))?,
        };
        let (handle, collider) = colliders.at(rank);
        Some(Wall { id: ColliderId(handle), collider, parts })
    }

    /// Puts the padded square around `proxy` again, and lists what is there.
    #[inline(never)]
    fn list(&mut self, proxy: &Proxy, colliders: &PoolSlice<'_, Collider>) {
        let padding = max(proxy.radius * PADDING_SHARE, MIN_PADDING);
        let lead = (proxy.velocity.sanitized() * LEAD_SECONDS).capped(padding * MOST_LEAD);
        let (centre, reach) = (proxy.centre + lead, proxy.radius + padding);
        let (square, mut nearest, mut count) = (Bounds::square(centre, reach), LARGEST, 0);
        for (rank, (_, collider)) in colliders.iter().enumerate() {
            if !proxy.filter.touches(collider.filter()) {
                continue;
            }
            let Bounds { low, high } = collider.outline.bounds;
            let (before, after) = (low - centre, centre - high);
            let distance = max(max(before.x, before.y), max(after.x, after.y));
            nearest = min(nearest, distance);
            if distance > reach {
                continue;
            }
            let mut parts = 0;
            collider.outline.for_each_part(ALL_PARTS, &square, |bit, _| parts |= bit);
            if parts != 0 && count < LISTED {
                (self.ranks[count], self.parts[count]) = (rank as u16, parts);
            }
            count += usize::from(parts != 0);
        }
        // Out in the open, the square grows until it meets something.
        (self.centre, self.reach, self.count) =
            (centre, max(reach, nearest) * USABLE, count as u16);
    }
}

impl<'a> Solver<'a, '_, '_> {
    /// Keeps a body's list complete after it has been moved. Returns whether that changed the list.
    #[inline]
    pub(super) fn keep_listed(&mut self, rank: usize) -> bool {
        let (proxy, near) = (&self.proxies[rank], &mut self.near[rank]);
        let has_left = !near.covers(proxy.centre, proxy.radius);
        if has_left {
            near.list(proxy, self.colliders);
        }
        has_left
    }

    /// The colliders that may stop a body within `reach` of `point`, in slot order.
    #[inline]
    pub(super) fn walls_near(
        &self,
        rank: usize,
        point: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = Wall<'a>> {
        let near = &self.near[rank];
        let is_covered = near.covers(point, reach);
        (0..).map_while(move |nth| near.wall(nth, is_covered, self.colliders))
    }
}
