//! Which colliders are near each body.
//!
//! Each body has a padded circle around it, and lists what overlaps that circle's square. When the
//! body leaves its padding, the list is made again. So the list is always complete, and nothing
//! here can change a result.

use super::proxy::{Proxy, Range};
use crate::Collider;
use crate::filter::Filter;
use crate::geometry::{ALL_PARTS, Parts};
use crate::math::{Bounds, Vec2, max};
use crate::storage::Members;

/// A body is padded by this share of its radius. More means longer lists, made less often.
const PADDING_SHARE: f32 = 1.0;
/// The least padding, in px.
const MIN_PADDING: f32 = 12.0;
/// The circle is put ahead of a moving body by this many seconds…
const LEAD_SECONDS: f32 = 0.03;
/// …but by no more than this share of the padding.
const MOST_LEAD: f32 = 0.5;
/// A body may use this share of its padding. The rest covers rounding.
const USABLE_PADDING: f32 = 0.98;
/// Room in a list. A body with more colliders near it tests all of them.
const LISTED: usize = 8;

/// What is near one body.
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood {
    /// The padded circle.
    centre: Vec2,
    reach: f32,
    /// What the body could touch when the list was made.
    filter: Filter,
    /// How many colliders are near, whether or not they fit in the list.
    count: u16,
    /// Their ranks, in order, and which parts of each are near.
    ranks: [u16; LISTED],
    parts: [Parts; LISTED],
}

impl Neighbourhood {
    pub(crate) const BLANK: Self = Self {
        centre: Vec2::ZERO,
        reach: 0.0,
        filter: Filter::NONE,
        count: 0,
        ranks: [0; LISTED],
        parts: [0; LISTED],
    };

    #[inline]
    pub(super) fn collider_count(&self) -> usize {
        self.count.into()
    }

    /// The first collider from rank `from` on that may be near, of `count`, and its near parts.
    #[inline]
    pub(super) fn next_collider(&self, from: usize, count: usize) -> Option<(usize, Parts)> {
        let Some(listed) = self.ranks.get(..self.collider_count()) else {
            return (from < count).then_some((from, ALL_PARTS));
        };
        let place = listed.iter().position(|&rank| usize::from(rank) >= from)?;
        Some((listed[place].into(), self.parts[place]))
    }
}

/// The neighbourhoods of one world's bodies, by rank.
pub(super) struct BroadPhase<'a> {
    pub near: &'a mut [Neighbourhood],
}

impl BroadPhase<'_> {
    pub fn clear(&mut self) {
        self.near.iter_mut().for_each(|near| near.reach = 0.0);
    }

    /// How far `point` is inside the square that a body's colliders were listed for.
    pub fn margin_around(&self, rank: usize, point: Vec2) -> f32 {
        let Neighbourhood { centre, reach, .. } = self.near[rank];
        reach - max((point.x - centre.x).abs(), (point.y - centre.y).abs())
    }

    /// Takes note of a proxy that was just loaded, and may have moved, grown or changed layers.
    #[inline]
    pub fn update(&mut self, rank: usize, proxy: &mut Proxy, colliders: &Members<'_, Collider>) {
        let near = &self.near[rank];
        proxy.range = Range::new(near.centre, (near.reach - proxy.radius) * USABLE_PADDING);
        if near.filter != proxy.filter {
            proxy.forget_leeway();
        } else if proxy.is_in_range() {
            return;
        }
        self.relist(rank, proxy, colliders);
    }

    /// Puts the body's padded circle around it again, and lists what is there.
    #[inline(never)]
    pub fn relist(&mut self, rank: usize, proxy: &mut Proxy, colliders: &Members<'_, Collider>) {
        let padding = max(proxy.radius * PADDING_SHARE, MIN_PADDING);
        let lead = (proxy.velocity.tamed() * LEAD_SECONDS).capped(padding * MOST_LEAD);
        let near = &mut self.near[rank];
        (near.centre, near.reach) = (proxy.centre + lead, proxy.radius + padding);
        (near.filter, near.count) = (proxy.filter, 0);
        proxy.range = Range::new(near.centre, padding * USABLE_PADDING);

        let bounds = Bounds::square(near.centre, near.reach);
        for (wall, (_, collider)) in colliders.iter().enumerate() {
            let mut parts = 0;
            if proxy.filter.touches(collider.filter()) {
                collider.outline.for_each_part(ALL_PARTS, &bounds, |bit, _| parts |= bit);
            }
            let place = near.collider_count();
            if parts != 0 && place < LISTED {
                (near.ranks[place], near.parts[place]) = (wall as u16, parts);
            }
            near.count += u16::from(parts != 0);
        }
    }
}
