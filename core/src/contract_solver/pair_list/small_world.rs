//! Lists the pairs of a world of up to 32 bodies, by testing them all.
//!
//! Most of a user interface is at rest. A body that is still well inside its fat circle keeps it,
//! and two bodies that have both kept theirs are not tested again. No result depends on what is
//! kept.

use super::{
    Circle, FatCircle, Pair, PairList, Proxy, ProxyKind, USABLE_MARGIN, Word, base_margin, ones,
};

/// A bit for each body of a small world.
pub(super) type BodyMask = u32;

/// A fat circle is kept while its body's squared offset is under this share of the squared margin.
const KEEP_THRESHOLD: f32 = 0.5;

impl FatCircle {
    /// Gives `proxy` this circle's margin. Returns whether that leaves it enough room.
    #[inline]
    fn is_kept_by(&self, proxy: &mut Proxy) -> bool {
        proxy.margin = Circle::new(self.centre, (self.radius - proxy.radius) * USABLE_MARGIN);
        (proxy.centre - self.centre).length_squared() < proxy.margin.radius_squared * KEEP_THRESHOLD
            && self.filter == proxy.filter
            && self.later.is_some()
    }
}

impl PairList<'_> {
    /// Lists the pairs in order. Returns how many there are, if they fit.
    pub(super) fn list_small_world(&mut self, proxies: &mut [Proxy]) -> Option<usize> {
        let mut colliding: BodyMask = 0;
        let mut kept: BodyMask = 0;
        for (index, (circle, proxy)) in self.fat_circles.iter_mut().zip(proxies).enumerate() {
            if proxy.kind == ProxyKind::None {
                *circle = FatCircle::BLANK;
                continue;
            }
            colliding |= 1 << index;
            if circle.is_kept_by(proxy) {
                kept |= 1 << index;
            } else {
                *circle = FatCircle::around(proxy, base_margin(proxy));
            }
        }

        let mut fat_circles = &mut *self.fat_circles;
        let mut earlier = 0;
        let mut len = 0;
        while let Some(circle) = fat_circles.split_off_first_mut() {
            let cached = if kept >> earlier & 1 != 0 { kept } else { 0 };
            let mut overlapping = circle.later.unwrap_or(0) & cached;
            if circle.collides() {
                for nth in ones(((colliding & !cached) >> earlier >> 1) as Word) {
                    if circle.overlaps(&fat_circles[nth]) {
                        overlapping |= 2 << earlier << nth;
                    }
                }
            }
            circle.later = Some(overlapping);
            for later in ones(overlapping as Word) {
                if let Some(pair) = self.pairs.get_mut(len) {
                    *pair = Pair::new(earlier, later);
                }
                len += 1;
            }
            earlier += 1;
        }
        (len <= self.pairs.len()).then_some(len)
    }
}
