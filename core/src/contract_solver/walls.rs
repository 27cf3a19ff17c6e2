//! Bodies against colliders.

use super::neighbourhood::Wall;
use super::proxy::Hull;
use super::samples::{SHORTLIST_SLACK, Sample};
use super::stir::Stir;
use super::{STILL, Solver, seams, touch};
use crate::body::{FLOOR_NORMAL_Y, Impact};
use crate::convex::Separation;
use crate::geometry::ALL_PARTS;
use crate::math::{Bounds, Vec2, limit, min, sanitize};
use crate::{Collider, Obstacle};

impl Solver<'_, '_, '_> {
    /// One pass over all bodies and colliders, in slot order. Returns whether any touched.
    #[inline(never)]
    pub(super) fn solve_walls(&mut self) -> bool {
        let mut touched = false;
        for rank in 0..self.proxies.len() {
            let proxy = &mut self.proxies[rank];
            if !(proxy.stir.end_pass() && proxy.meets_colliders) {
                continue;
            }
            if proxy.leeway.holds_body(proxy.centre) {
                proxy.swept_to = proxy.centre;
            } else {
                touched |= self.solve_walls_of(rank);
            }
            self.pair_list.follow(rank, &mut self.proxies[rank]);
        }
        self.apply_recoils();
        touched
    }

    #[inline(never)]
    fn solve_walls_of(&mut self, rank: usize) -> bool {
        self.stop_tunnelling(rank);
        self.keep_listed(rank);
        let (mut nth, mut last_touched) = (0, None);
        while let Some(wall) = self.near[rank].wall(nth, true, self.colliders) {
            nth += 1;
            let slot = Some(wall.id.0.slot());
            if slot > last_touched && self.solve_wall(rank, wall) {
                last_touched = slot;
                if self.keep_listed(rank) {
                    nth = 0;
                }
            }
        }
        if last_touched.is_some() {
            // One collider may have pushed the body through another.
            self.stop_tunnelling(rank);
        }
        last_touched.is_some()
    }

    #[inline]
    fn solve_wall(&mut self, rank: usize, wall: Wall<'_>) -> bool {
        let (proxy, outline) = (&self.proxies[rank], &wall.collider.outline);
        if !proxy.bounds().overlaps(&outline.bounds) || !proxy.is_blocked_by(wall) {
            return false;
        }
        if proxy.hull == Hull::Box {
            return self.solve_box_on_wall(rank, wall);
        }
        let sample = proxy.inner_sample();
        let gap = touch::of_circle(&outline.shape, wall.parts, sample);
        gap.and_then(|gap| self.resolve_on_wall(rank, wall, (Vec2::ZERO, sample.radius), gap))
            .is_some()
    }

    #[inline(never)]
    fn solve_box_on_wall(&mut self, rank: usize, wall: Wall<'_>) -> bool {
        let (proxy, outline) = (&self.proxies[rank], &wall.collider.outline);
        let (ring, reach) = (proxy.ring(), proxy.radius + SHORTLIST_SLACK);
        let near = if self.near[rank].covers(proxy.centre, reach) { wall.parts } else { ALL_PARTS };
        let (mut shortlist, mut parts, mut pegs) = (0, 0, Wall { parts: 0, ..wall });
        outline.for_each_part(near, &Bounds::square(proxy.centre, reach), |bit, part| {
            let gap = part.separation(proxy.centre);
            let samples = ring.shortlist(gap);
            pegs.parts |= if gap.distance < proxy.radius - ring.radius { bit } else { 0 };
            shortlist |= samples;
            parts |= if samples == 0 { 0 } else { bit };
        });

        let (mut pushed, mut touched) = (0.0, false);
        while let Some((arm, later)) = ring.next(&mut shortlist) {
            let centre = self.proxies[rank].centre;
            let sample = Sample { centre: centre + arm, radius: ring.radius };
            let Some(gap) = touch::of_box_sample(&outline.shape, parts, centre, sample) else {
                continue;
            };
            // A sample that is cut off by the tip of a post has only to be lifted over it.
            let is_cut_off =
                gap.distance < 0.0 && touch::of_circle(&outline.shape, parts, sample).is_none();
            if is_cut_off && !touched && self.solve_box_on_pegs(rank, pegs) {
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
        touched || pegs.parts != 0 && self.solve_box_on_pegs(rank, pegs)
    }

    /// Resolves the sample of `radius` at `arm` from the body's centre. Returns how far that pushed
    /// the body, unless a neighbouring collider has the contact.
    #[inline]
    fn resolve_on_wall(
        &mut self,
        rank: usize,
        wall: Wall<'_>,
        (arm, radius): (Vec2, f32),
        gap: Separation,
    ) -> Option<f32> {
        let sample = Sample { centre: self.proxies[rank].centre + arm, radius };
        let Separation { distance, normal } = seams::mend(self, rank, wall, sample, gap)?;
        self.proxies[rank].centre += normal * (radius - distance);
        self.bounce(rank, wall, sample.centre - normal * radius, arm - normal * radius, normal);
        Some(radius - distance)
    }

    /// Applies the normal impulse and then friction at `arm` from the body's centre, if it is
    /// closing on the collider there. `point` is where a hit is reported.
    pub(super) fn bounce(
        &mut self,
        rank: usize,
        wall: Wall<'_>,
        point: Vec2,
        arm: Vec2,
        normal: Vec2,
    ) {
        let (proxy, collider) = (&mut self.proxies[rank], wall.collider);
        proxy.stir = Stir::PUSHED;
        let tangent = normal.perpendicular();
        let (lever, grip) = (sanitize(arm.cross(normal)), arm.dot(normal));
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

        if normal.y < FLOOR_NORMAL_Y {
            let (_, body) = self.bodies.at_mut(rank);
            body.substeps_since_floor = Some(0);
            if let Some([vx_scale, spin_scale]) = body.settle.take() {
                proxy.velocity.x *= vx_scale;
                proxy.spin *= spin_scale;
            }
        }
        if closing_speed >= proxy.alert_speed {
            let velocity_change = closing_speed * (1.0 + restitution);
            let impact = Impact { normal, closing_speed, velocity_change };
            self.alert(rank, Obstacle::Collider(wall.id), point, &impact);
        }
        if closing_speed >= collider.def.recoil.min_speed {
            self.queue_recoil(collider, point, closing_speed);
        }
    }

    /// The owner may be in contacts of its own, so it takes the blow only after the pass.
    #[inline]
    fn queue_recoil(&mut self, collider: &Collider, point: Vec2, speed: f32) {
        let Some(rank) = collider.def.owner.and_then(|owner| self.bodies.index_of(owner.0)) else {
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
                owner.spin += spin;
                owner.stir.touch();
            }
        }
    }
}
