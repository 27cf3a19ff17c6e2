//! Contacts between bodies and colliders.

use super::clearance::Clearance;
use super::flags::DirtyFlags;
use super::neighbour_list::Candidate;
use super::proxy::ProxyKind;
use super::samples::{CANDIDATE_SLACK, Sample};
use super::{MIN_CLOSING_SPEED, Solver, internal_edges, narrow_phase};
use crate::body::{FLOOR_NORMAL_Y, Impact};
use crate::convex::Separation;
use crate::geometry::ALL_PARTS;
use crate::math::{Bounds, Vec2, limit, min, sanitize};
use crate::storage::Slot;
use crate::{Collider, Obstacle};

/// What is done for a body that may be near a collider. See [`crate::stages`].
#[derive(Debug)]
pub(crate) struct ColliderPasses {
    /// Sweeps the move that a body has just made, in which it turned by this angle.
    pub(super) sweep: fn(&mut Solver<'_, '_, '_>, usize, f32),
    /// Resolves a body's contacts. Returns whether it has any.
    solve: fn(&mut Solver<'_, '_, '_>, usize) -> bool,
}

impl ColliderPasses {
    pub const CONTRACT: Self = Self {
        sweep: |solver, index, turn| {
            let from = solver.proxies[index].swept_to;
            solver.stop_tunnelling(index);
            solver.sweep_vertices(index, from, turn);
        },
        solve: |solver, index| solver.solve_colliders_of(index),
    };

    /// For a storage with no room for colliders.
    pub const NONE: Self = Self {
        sweep: |solver, index, _| solver.proxies[index].clearance = Clearance::EVERYWHERE,
        solve: |_, _| false,
    };
}

impl Solver<'_, '_, '_> {
    /// One pass over all bodies and colliders, in slot order. Returns whether any touched.
    #[inline(never)]
    pub(super) fn solve_colliders(&mut self) -> bool {
        let mut touched = false;
        for index in 0..self.proxies.len() {
            let proxy = &mut self.proxies[index];
            if !(proxy.flags.end_pass() && proxy.tests_colliders) {
                continue;
            }
            if proxy.clearance.contains_body(proxy.centre) {
                proxy.swept_to = proxy.centre;
            } else {
                touched |= (self.collider_passes.solve)(self, index);
            }
            self.pair_list.update(index, &mut self.proxies[index]);
        }
        self.apply_recoils();
        touched
    }

    #[inline(always)]
    fn solve_colliders_of(&mut self, index: usize) -> bool {
        self.stop_tunnelling(index);
        self.update_neighbours(index);
        let mut nth = 0;
        let mut last_touched = None;
        while let Some(candidate) = self.neighbours[index].get(nth, self.colliders) {
            nth += 1;
            let slot = Some(Slot::of(candidate.id.0));
            if slot > last_touched && self.solve_collider(index, candidate) {
                last_touched = slot;
                if self.update_neighbours(index) {
                    nth = 0;
                }
            }
        }
        if last_touched.is_some() {
            // One collider may have pushed the body through another.
            self.stop_tunnelling(index);
        }
        last_touched.is_some()
    }

    #[inline]
    fn solve_collider(&mut self, index: usize, candidate: Candidate<'_>) -> bool {
        let proxy = &self.proxies[index];
        let outline = &candidate.collider.outline;
        if !proxy.bounds().overlaps(&outline.bounds) || !proxy.is_blocked_by(candidate) {
            return false;
        }
        if proxy.kind == ProxyKind::Box {
            return self.solve_box_on_collider(index, candidate);
        }
        let sample = proxy.inner_sample();
        let separation = narrow_phase::collide_circle(&outline.shape, candidate.parts, sample);
        separation
            .and_then(|separation| {
                self.resolve_on_collider(index, candidate, Vec2::ZERO, sample.radius, separation)
            })
            .is_some()
    }

    #[inline(never)]
    fn solve_box_on_collider(&mut self, index: usize, candidate: Candidate<'_>) -> bool {
        let proxy = &self.proxies[index];
        let outline = &candidate.collider.outline;
        let samples = proxy.box_samples();
        let reach = proxy.radius + CANDIDATE_SLACK;
        let nearby_parts = if self.neighbours[index].covers(proxy.centre, reach) {
            candidate.parts
        } else {
            ALL_PARTS
        };
        let mut pending = 0;
        let mut parts = 0;
        let mut vertices = Candidate { parts: 0, ..candidate };
        outline.for_each_part(nearby_parts, &Bounds::square(proxy.centre, reach), |bit, part| {
            let separation = part.separation(proxy.centre);
            let touching = samples.candidates(separation);
            vertices.parts |=
                if separation.distance < proxy.radius - samples.radius { bit } else { 0 };
            pending |= touching;
            parts |= if touching == 0 { 0 } else { bit };
        });

        let mut pushed = 0.0;
        let mut touched = false;
        while let Some((arm, later)) = samples.next(&mut pending) {
            let centre = self.proxies[index].centre;
            let sample = Sample { centre: centre + arm, radius: samples.radius };
            let Some(separation) =
                narrow_phase::collide_box_sample(&outline.shape, parts, centre, sample)
            else {
                continue;
            };
            // A sample that is cut off by the tip of a post only needs the box lifted off that
            // vertex.
            let is_cut_off = separation.distance < 0.0
                && narrow_phase::collide_circle(&outline.shape, parts, sample).is_none();
            if is_cut_off && !touched && self.solve_box_on_vertices(index, vertices) {
                return true;
            }
            let Some(depth) =
                self.resolve_on_collider(index, candidate, arm, samples.radius, separation)
            else {
                continue;
            };
            pushed += depth;
            touched = true;
            if pushed > CANDIDATE_SLACK {
                pending = later;
                parts = ALL_PARTS;
            }
        }
        touched || vertices.parts != 0 && self.solve_box_on_vertices(index, vertices)
    }

    /// Resolves the sample of `radius` at `arm` from the body's centre. Returns how far that pushed
    /// the body, unless a neighbouring collider has the contact.
    #[inline]
    fn resolve_on_collider(
        &mut self,
        index: usize,
        candidate: Candidate<'_>,
        arm: Vec2,
        radius: f32,
        separation: Separation,
    ) -> Option<f32> {
        let sample = Sample { centre: self.proxies[index].centre + arm, radius };
        let Separation { distance, normal } =
            internal_edges::correct_contact(self, index, candidate, sample, separation)?;
        self.proxies[index].centre += normal * (radius - distance);
        self.apply_collider_impulse(
            index,
            candidate,
            sample.centre - normal * radius,
            arm - normal * radius,
            normal,
        );
        Some(radius - distance)
    }

    /// Applies the normal impulse and then friction at `arm` from the body's centre, if it is
    /// closing on the collider there. `point` is where a hit is reported.
    pub(super) fn apply_collider_impulse(
        &mut self,
        index: usize,
        candidate: Candidate<'_>,
        point: Vec2,
        arm: Vec2,
        normal: Vec2,
    ) {
        let proxy = &mut self.proxies[index];
        let collider = candidate.collider;
        proxy.flags = DirtyFlags::PUSHED;
        let tangent = normal.perpendicular();
        let lever = sanitize(arm.cross(normal));
        let tangent_lever = arm.dot(normal);
        let closing_speed = -(proxy.velocity.dot(normal) + proxy.spin * lever);
        if closing_speed <= MIN_CLOSING_SPEED {
            return;
        }
        let inverse_effective_mass =
            |lever: f32| proxy.inverse_mass + lever * lever * proxy.inverse_inertia;
        let restitution = min(proxy.restitution, collider.def.restitution);
        let rebound = if closing_speed > proxy.bounce_speed { restitution } else { 0.0 };
        let impulse = closing_speed * (1.0 + rebound) / inverse_effective_mass(lever);
        let spin = proxy.spin + lever * impulse * proxy.inverse_inertia;

        let slip = -(proxy.velocity.dot(tangent) + spin * tangent_lever);
        let max_friction = (proxy.friction + collider.def.friction) * 0.5 * impulse;
        let friction_impulse = limit(slip / inverse_effective_mass(tangent_lever), max_friction);
        proxy.velocity += (normal * impulse + tangent * friction_impulse) * proxy.inverse_mass;
        proxy.spin = spin + tangent_lever * friction_impulse * proxy.inverse_inertia;

        if normal.y < FLOOR_NORMAL_Y {
            let (_, body) = self.bodies.at_mut(index);
            body.substeps_since_floor = Some(0);
            if let Some([vx_scale, spin_scale]) = body.settle.take() {
                proxy.velocity.x *= vx_scale;
                proxy.spin *= spin_scale;
            }
        }
        if closing_speed >= proxy.report_speed {
            let velocity_change = closing_speed * (1.0 + restitution);
            let impact = Impact { normal, closing_speed, velocity_change };
            self.report_impact(index, Obstacle::Collider(candidate.id), point, &impact);
        }
        if closing_speed >= collider.def.recoil.min_speed {
            self.queue_recoil(collider, point, closing_speed);
        }
    }

    /// The owner may be in contacts of its own, so its recoil is applied after the pass.
    #[inline]
    fn queue_recoil(&mut self, collider: &Collider, point: Vec2, speed: f32) {
        let Some(index) = collider.def.owner.and_then(|owner| self.bodies.index_of(owner.0)) else {
            return;
        };
        let owner = &mut self.proxies[index];
        let on_left = point.x < self.bodies.at(index).1.position.x;
        let (squash, spin) = collider.def.recoil.of_impact(speed, on_left);
        owner.recoil = [owner.recoil[0] + squash, owner.recoil[1] + spin];
        self.recoils_waiting = true;
    }

    pub(super) fn apply_recoils(&mut self) {
        if !core::mem::take(&mut self.recoils_waiting) {
            return;
        }
        for (index, owner) in self.proxies.iter_mut().enumerate() {
            let [squash, spin] = core::mem::take(&mut owner.recoil);
            if squash != 0.0 || spin != 0.0 {
                self.bodies.at_mut(index).1.jelly.squash.kick(squash);
                owner.spin += spin;
                owner.flags.mark_modified();
            }
        }
    }
}
