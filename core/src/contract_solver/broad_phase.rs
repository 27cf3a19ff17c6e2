//! Which bodies and colliders are near each body.
//!
//! The contract tests every pair in slot order, and each contact moves its bodies at once. To give
//! exactly that result, each body has a padded circle around it, and lists what overlaps that
//! circle. When a body leaves its padding, even in the middle of a pass, its lists are made again.
//! So the lists are always complete, and nothing here can change a result.

use super::grid::{Circle, Grid, Spot};
use super::proxy::{Proxy, Range};
use super::ranks::Ranks;
use crate::Collider;
use crate::filter::Filter;
use crate::geometry::{ALL_PARTS, Parts};
use crate::math::{Bounds, Vec2, clamp, max, vec2};
use crate::storage::Members;

/// A body is padded by between these shares of its radius. More means longer lists, made less
/// often, so each body finds its own balance.
const PADDING_SHARES: [f32; 2] = [0.35, 1.1];
/// The least padding, in px.
const MIN_PADDING: f32 = 2.0;
/// Lists that last fewer substeps than the first get more padding, and more than the second, less.
const LIST_LIFE: [u32; 2] = [8, 48];
/// The same for a body that is being jostled, whose lists are long and much used.
const CROWDED_LIST_LIFE: [u32; 2] = [1, 24];
/// What the padding is then multiplied or divided by.
const PADDING_STEP: f32 = 1.4;
/// The circle is put ahead of a moving body by this many seconds…
const LEAD_SECONDS: f32 = 0.03;
/// …or, for a body that is being jostled, this share of the way back to where it was…
const JOSTLE_LAG: f32 = 0.35;
/// …but by no more than this share of the padding.
const MOST_LEAD: f32 = 0.6;
/// A body may use this share of its padding. The rest covers rounding.
const USABLE_PADDING: f32 = 0.98;

/// A circle here overlaps nothing.
const NOWHERE: Vec2 = vec2(f32::INFINITY, 0.0);

/// Room for bodies and for colliders in the lists. A body with more near it tests all of them.
const LISTED_BODIES: usize = 63;
const LISTED_COLLIDERS: usize = 6;

/// What is near one body.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Neighbourhood {
    /// The broad phase's clock when the lists were made.
    listed_at: Option<u32>,
    colliders: Ranks<LISTED_COLLIDERS>,
    /// The later bodies whose circles overlap this one's, and some that no longer do.
    pub(super) bodies: Ranks<LISTED_BODIES>,
    /// Which parts of each listed collider are near.
    parts: [Parts; LISTED_COLLIDERS],
}

impl Neighbourhood {
    pub(crate) const BLANK: Self = Self {
        listed_at: None,
        colliders: Ranks::EMPTY,
        bodies: Ranks::EMPTY,
        parts: [0; LISTED_COLLIDERS],
    };

    #[inline]
    pub(super) fn collider_count(&self) -> usize {
        self.colliders.len()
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

    fn next_padding(&self, radius: f32, last: f32, now: u32, crowded: bool) -> f32 {
        let [shortest, longest] = if crowded { CROWDED_LIST_LIFE } else { LIST_LIFE };
        let padding = match self.listed_at.map(|then| now.wrapping_sub(then)) {
            Some(life) if life > longest => last / PADDING_STEP,
            Some(life) if life < shortest => last * PADDING_STEP,
            _ => last,
        };
        let least = least_padding(radius);
        clamp(padding, least, least * (PADDING_SHARES[1] / PADDING_SHARES[0]))
    }

    fn list_colliders(&mut self, circle: &Circle, colliders: &Members<'_, Collider>) {
        let bounds = Bounds::square(circle.centre, circle.reach);
        self.colliders.clear();
        for (rank, (_, collider)) in colliders.iter().enumerate() {
            let mut near = 0;
            if circle.filter.touches(collider.filter()) {
                collider.outline.for_each_part(ALL_PARTS, &bounds, |bit, _| near |= bit);
            }
            if near != 0 {
                if let Some(parts) = self.parts.get_mut(self.colliders.len()) {
                    *parts = near;
                }
                self.colliders.insert(rank);
            }
        }
    }

    /// Drops the bodies that have moved away from `circle`.
    #[inline]
    fn prune(&mut self, circle: &Circle, spots: &[Spot]) {
        self.bodies.retain(|other| circle.overlaps(&spots[other].circle));
    }
}

fn least_padding(radius: f32) -> f32 {
    max(radius * PADDING_SHARES[0], MIN_PADDING)
}

/// What a world keeps of its broad phase between ticks, beside its part of the tables.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BroadPhaseHeader {
    grid: Grid,
    /// Counts substeps.
    clock: u32,
}

/// The broad phase of one world. Its tables go by rank.
pub(super) struct BroadPhase<'a> {
    pub header: &'a mut BroadPhaseHeader,
    pub spots: &'a mut [Spot],
    pub near: &'a mut [Neighbourhood],
}

impl BroadPhase<'_> {
    /// Forgets everything, and sizes the grid for bodies of `mean_radius`.
    pub fn clear(&mut self, mean_radius: f32) {
        self.spots.fill(Spot::BLANK);
        for near in self.near.iter_mut() {
            near.listed_at = None;
            near.bodies.clear();
            near.colliders.clear();
        }
        let typical_reach = mean_radius + least_padding(mean_radius);
        self.header.grid = Grid::new(self.spots.len(), typical_reach);
    }

    pub fn start_substep(&mut self) {
        self.header.clock = self.header.clock.wrapping_add(1);
    }

    #[inline]
    pub fn filter(&self, rank: usize) -> Filter {
        self.spots[rank].circle.filter
    }

    /// How far `point` is inside the square that a body's colliders were listed for.
    pub fn margin_around(&self, rank: usize, point: Vec2) -> f32 {
        let Circle { centre, reach, .. } = self.spots[rank].circle;
        reach - max((point.x - centre.x).abs(), (point.y - centre.y).abs())
    }

    /// Takes note of a proxy that was just loaded, and may have moved, grown, woken or taken off.
    /// `drift` is the velocity that it is likely to keep, if any.
    #[inline]
    pub fn update(
        &mut self,
        rank: usize,
        proxy: &mut Proxy,
        (filter, drift): (Filter, Option<Vec2>),
        colliders: &Members<'_, Collider>,
    ) {
        let circle = &self.spots[rank].circle;
        proxy.range = Range::new(circle.centre, (circle.reach - proxy.radius) * USABLE_PADDING);
        if circle.filter != filter || filter != Filter::NONE && !proxy.is_in_range() {
            self.relist(rank, proxy, (filter, drift), colliders);
        }
    }

    /// Puts the body's padded circle around it again, and lists what is there.
    #[inline(never)]
    pub fn relist(
        &mut self,
        rank: usize,
        proxy: &mut Proxy,
        (filter, drift): (Filter, Option<Vec2>),
        colliders: &Members<'_, Collider>,
    ) {
        let (near, mut before) = (&mut self.near[rank], self.spots[rank].circle);
        let padding = near.next_padding(
            proxy.radius,
            before.reach - proxy.radius,
            self.header.clock,
            drift.is_none(),
        );
        let lead =
            drift.map_or((before.centre - proxy.centre) * JOSTLE_LAG, |it| it * LEAD_SECONDS);
        let centre = proxy.centre + lead.capped(padding * MOST_LEAD);
        let circle = Circle { centre, reach: proxy.radius + padding, filter };
        proxy.range = Range::new(centre, padding * USABLE_PADDING);
        self.header.grid.place(self.spots, rank, circle);

        near.listed_at = Some(self.header.clock);
        near.list_colliders(&circle, colliders);
        if before.filter != filter || near.bodies.listed().is_none() {
            near.bodies.clear();
            before.centre = NOWHERE;
        }
        near.prune(&circle, self.spots);
        if filter == Filter::NONE {
            return;
        }

        // What the last circle overlapped is listed already.
        let (spots, near) = (&*self.spots, &mut *self.near);
        self.header.grid.visit_around(spots, &circle, |other, theirs| {
            if filter.touches(theirs.filter)
                && circle.overlaps(theirs) & !before.overlaps(theirs)
                && other != rank
            {
                list_pair(near, spots, rank.min(other), rank.max(other));
            }
        });
    }
}

#[inline(never)]
fn list_pair(near: &mut [Neighbourhood], spots: &[Spot], earlier: usize, later: usize) {
    let near = &mut near[earlier];
    if near.bodies.is_full() {
        near.prune(&spots[earlier].circle, spots);
    }
    near.bodies.insert(later);
}
