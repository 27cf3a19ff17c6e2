//! Bodies against colliders.

use super::proxy::Hull;
use super::samples::{SHORTLIST_SLACK, Sample};
use super::{STILL, Solver, seams, touch};
use crate::body::Impact;
use crate::convex::Gap;
use crate::geometry::{ALL_PARTS, Outline, Parts};
use crate::math::{Bounds, Vec2, limit, min, tame};
use crate::{Collider, ColliderId, Obstacle};

/// A collider whose normal has a y below this is a floor.
const FLOOR: f32 = -0.7;

impl Solver<'_, '_, '_> {
    /// One pass over all bodies and colliders, in slot order. Returns whether any touched.
    #[inline(never)]
    pub(super) fn solve_walls(&mut self) -> bool {
        let mut touched = false;
        for rank in 0..self.proxies.len() {
            let proxy = &mut self.proxies[rank];
            if core::mem::take(&mut proxy.moved) && proxy.meets_colliders {
                self.keep_listed(rank);
                self.stop_tunnelling(rank);
                touched |=
                    self.broad_phase.near[rank].collider_count() > 0 && self.solve_walls_of(rank);
                self.pair_list.follow(rank, &mut self.proxies[rank]);
            }
        }
        self.apply_recoils();
        touched
    }

    #[inline(never)]
    fn solve_walls_of(&mut self, rank: usize) -> bool {
        let (mut from, mut touched) = (0, false);
        while let Some((wall, parts)) =
            self.broad_phase.near[rank].next_collider(from, self.colliders.len())
        {
            if self.solve_wall(rank, wall, parts) {
                touched = true;
                self.keep_listed(rank);
            }
            from = wall + 1;
        }
        if touched {
            // One collider may have pushed the body through another.
            self.stop_tunnelling(rank);
        }
        touched
    }

    /// Whether the collider of rank `wall` stops the body of `rank`.
    #[inline]
    pub(super) fn blocks(&self, rank: usize, wall: usize) -> bool {
        let ((_, body), (handle, collider)) = (self.bodies.at(rank), self.colliders.at(wall));
        body.ghost != Some(ColliderId(handle)) && body.filter.touches(collider.filter())
    }

    #[inline]
    fn solve_wall(&mut self, rank: usize, wall: usize, near_parts: Parts) -> bool {
        let (proxy, outline) = (&self.proxies[rank], &self.colliders.at(wall).1.outline);
        if !proxy.bounds().overlaps(&outline.bounds) || !self.blocks(rank, wall) {
            return false;
        }
        if proxy.hull == Hull::Box {
            return self.solve_box_on_wall(rank, wall, outline, near_parts);
        }
        let sample = proxy.inner_sample();
        let gap = touch::of_circle(&outline.form, near_parts, sample);
        gap.and_then(|gap| self.resolve_on_wall(rank, wall, (Vec2::ZERO, sample.radius), gap))
            .is_some()
    }

    #[inline(never)]
    fn solve_box_on_wall(
        &mut self,
        rank: usize,
        wall: usize,
        outline: &Outline,
        near: Parts,
    ) -> bool {
        let proxy = &self.proxies[rank];
        let (ring, reach) = (proxy.ring(), proxy.radius + SHORTLIST_SLACK);
        let lists_cover_it = self.broad_phase.margin_around(rank, proxy.centre) > reach;
        let (bounds, mut shortlist, mut parts) = (Bounds::square(proxy.centre, reach), 0, 0);
        let mut within_reach = 0;
        outline.for_each_part(
            if lists_cover_it { near } else { ALL_PARTS },
            &bounds,
            |bit, part| {
                let gap = part.gap(proxy.centre);
                let samples = ring.shortlist(gap);
                within_reach |= if gap.distance < proxy.radius - ring.radius { bit } else { 0 };
                shortlist |= samples;
                parts |= if samples == 0 { 0 } else { bit };
            },
        );

        let (mut pushed, mut touched) = (0.0, false);
        while let Some((arm, later)) = ring.next(&mut shortlist) {
            let centre = self.proxies[rank].centre;
            let sample = Sample { centre: centre + arm, radius: ring.radius };
            let Some(gap) = touch::of_box_sample(&outline.form, parts, centre, sample) else {
                continue;
            };
            // A sample that is cut off by the tip of a post has only to be lifted over it.
            let is_cut_off =
                gap.distance < 0.0 && touch::of_circle(&outline.form, parts, sample).is_none();
            if is_cut_off && !touched && self.solve_box_on_pegs(rank, wall, outline, within_reach) {
                return true;
            }
            let Some(depth) = self.resolve_on_wall(rank, wall, (arm, ring.radius), gap) else {
                continue;
            };
            (pushed, touched) = (pushed + depth, true);
            if pushed > SHORTLIST_SLACK {
                (shortlist, parts) = (later, ALL_PARTS);
            }
        }
        touched || within_reach != 0 && self.solve_box_on_pegs(rank, wall, outline, within_reach)
    }

    /// Resolves the sample of `radius` at `arm` from the body's centre. Returns how far that pushed
    /// the body, unless a neighbouring collider has the contact.
    #[inline]
    fn resolve_on_wall(
        &mut self,
        rank: usize,
        wall: usize,
        (arm, radius): (Vec2, f32),
        gap: Gap,
    ) -> Option<f32> {
        let sample = Sample { centre: self.proxies[rank].centre + arm, radius };
        let Gap { distance, normal } = seams::mend(self, rank, wall, sample, gap)?;
        self.proxies[rank].centre += normal * (radius - distance);
        self.bounce(rank, wall, sample.centre - normal * radius, arm - normal * radius, normal);
        Some(radius - distance)
    }

    /// Applies the normal impulse and then friction at `arm` from the body's centre, if it is
    /// closing on the collider there. `point` is where a hit is reported.
    pub(super) fn bounce(
        &mut self,
        rank: usize,
        wall: usize,
        point: Vec2,
        arm: Vec2,
        normal: Vec2,
    ) {
        let (proxy, (handle, collider)) = (&mut self.proxies[rank], self.colliders.at(wall));
        proxy.mark_moved();
        let tangent = normal.perpendicular();
        let (lever, grip) = (tame(arm.cross(normal)), arm.dot(normal));
        let closing_speed = -(proxy.velocity.dot(normal) + proxy.spin * lever);
        if closing_speed <= STILL {
            return;
        }
        let give = |lever: f32| proxy.inverse_mass + lever * lever * proxy.inverse_inertia;
        let restitution = min(proxy.restitution, collider.def.restitution);
        let bounce = if closing_speed > proxy.bounce_speed { restitution } else { 0.0 };
        let impulse = closing_speed * (1.0 + bounce) / give(lever);
        let spin = proxy.spin + lever * impulse * proxy.inverse_inertia;

        let slip = -(proxy.velocity.dot(tangent) + spin * grip);
        let most = (proxy.friction + collider.def.friction) * 0.5 * impulse;
        let friction = limit(slip / give(grip), most);
        proxy.velocity += (normal * impulse + tangent * friction) * proxy.inverse_mass;
        proxy.spin = spin + grip * friction * proxy.inverse_inertia;

        if normal.y < FLOOR {
            let (_, body) = self.bodies.at_mut(rank);
            body.since_floor = Some(0);
            if let Some([vx_scale, spin_scale]) = body.settle.take() {
                proxy.velocity.x *= vx_scale;
                proxy.spin *= spin_scale;
            }
        }
        if closing_speed >= proxy.alert_speed {
            let velocity_change = closing_speed * (1.0 + restitution);
            let impact = Impact { normal, closing_speed, velocity_change };
            self.alert(rank, Obstacle::Collider(ColliderId(handle)), point, &impact);
        }
        if closing_speed >= collider.def.recoil.min_speed {
            self.queue_recoil(collider, point, closing_speed);
        }
    }

    /// The owner may be in contacts of its own, so it takes the blow only after the pass.
    #[inline]
    fn queue_recoil(&mut self, collider: &Collider, point: Vec2, speed: f32) {
        let Some(rank) = collider.def.owner.and_then(|owner| self.bodies.rank_of(owner.0)) else {
            return;
        };
        let (owner, on_left) =
            (&mut self.proxies[rank], point.x < self.bodies.at(rank).1.position.x);
        let (squash, spin) = collider.def.recoil.of_impact(speed, on_left);
        owner.recoil = [owner.recoil[0] + squash, owner.recoil[1] + spin];
        self.recoils_waiting = true;
    }

    pub(super) fn apply_recoils(&mut self) {
        if !core::mem::take(&mut self.recoils_waiting) {
            return;
        }
        for (rank, owner) in self.proxies.iter_mut().enumerate() {
            let [squash, spin] = core::mem::take(&mut owner.recoil);
            if squash != 0.0 || spin != 0.0 {
                self.bodies.at_mut(rank).1.jelly.squash.kick(squash);
                (owner.spin, owner.touched) = (owner.spin + spin, true);
            }
        }
    }
}
