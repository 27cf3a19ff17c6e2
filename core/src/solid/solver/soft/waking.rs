//! Soft bodies, water and the rigid bodies near them wake and sleep together.
//!
//! Whatever is awake wakes what it may touch in this tick, and each keeps the shorter of their two
//! rest times. So all reach the time to sleep in the same tick.

use super::{Coupling, PATH_MARGIN, Particles, Role, Solver};
use crate::Collider;
use crate::filter::Filter;
use crate::math::{Bounds, min};
use crate::solid::soft::Droplet;
use crate::storage::Slot;

impl Solver<'_, '_, '_> {
    pub(super) fn wake_together(&mut self, particles: &mut Particles<'_>) {
        self.summary.any_soft_joint = !particles.meshes.is_empty()
            && self.joints.iter().any(|(_, joint)| Self::is_soft_joint(self.solver_bodies, joint));
        // Each round but the last wakes something.
        while self.wake_through_joints()
            | self.wake_near_meshes(particles)
            | self.wake_near_water(particles)
        {}
    }

    /// Around where a rigid body touched particles of `filter`, and where it may in this tick.
    fn reach(&self, slot: Slot, filter: Filter) -> Bounds {
        let (_, body) = self.bodies.in_slot(slot);
        let (solver_body, last) = (&self.solver_bodies[slot], body.solid.bounds);
        if !body.filter.touches(filter) || solver_body.tick.coupling == Coupling::Soft {
            return Bounds::EMPTY;
        }
        // It may have lost its shape since the last tick, or have begun to fly through things.
        let is_tangible = solver_body.filter.touches(filter);
        if !is_tangible || body.solid.are_contacts_valid && last != Bounds::EMPTY {
            return last;
        }
        let travel = self.states[slot].velocity.linear() * self.duration;
        body.bounding_square().swept(travel).swept(-travel).union(last)
    }

    /// Whether a collider is new, has changed or moves in `area`.
    fn is_disturbed(&self, filter: Filter, is_near: impl Fn(&Bounds) -> bool) -> bool {
        let has_changed = |it: &Collider| !it.solid.are_contacts_valid || it.solid.is_moving();
        let mut colliders = self.colliders.iter().map(|(_, collider)| collider);
        colliders
            .any(|it| has_changed(it) && it.filter().touches(filter) && is_near(&it.swept_bounds()))
    }

    /// Wakes a body that can be pushed, and gives it no more than `rest_time`. Returns whether it was
    /// asleep.
    fn wake_body(&mut self, slot: Slot, rest_time: f32) -> bool {
        let solver_body = &mut self.solver_bodies[slot];
        if !solver_body.is_movable() {
            return false;
        }
        if solver_body.tick.coupling == Coupling::None {
            solver_body.tick.coupling = Coupling::NearParticles;
        }
        let solid = &mut self.bodies.in_slot_mut(slot).1.solid;
        solid.is_asleep = false;
        solid.rest_time = min(solid.rest_time, rest_time);
        !core::mem::replace(&mut solver_body.is_awake, true)
    }

    fn rest_time(&self, slot: Slot) -> f32 {
        self.bodies.in_slot(slot).1.solid.rest_time
    }

    /// Returns whether it woke either.
    fn couple(&mut self, a: Slot, b: Slot) -> bool {
        let awake = [a, b].into_iter().filter(|&it| self.solver_bodies[it].is_awake);
        let rest_time = awake.map(|slot| self.rest_time(slot)).reduce(min);
        rest_time.is_some_and(|time| self.wake_body(a, time) | self.wake_body(b, time))
    }

    fn wake_through_joints(&mut self) -> bool {
        let mut any = false;
        for slot in self.joints.slots() {
            let (_, joint) = self.joints.in_slot(slot);
            if let [Some(a), Some(b)] = joint.slots()
                && self.summary.any_soft_joint
                && Self::is_soft_joint(self.solver_bodies, joint)
            {
                any |= self.couple(a, b);
            }
        }
        any
    }

    fn wake_near_meshes(&mut self, particles: &Particles<'_>) -> bool {
        let meshes = particles.meshes.iter().zip(&*particles.solver_meshes);
        let meshes = meshes.filter(|(_, solver_mesh)| solver_mesh.is_present);
        let mut any = false;
        for (mesh, solver_mesh) in meshes.clone() {
            let area = solver_mesh.bounds.grown(PATH_MARGIN);
            let filter = self.mesh_filter(mesh);
            if self.is_disturbed(filter, |bounds| bounds.overlaps(&area)) {
                any |= self.wake_body(mesh.body, 0.0);
            }
            for slot in self.bodies.slots() {
                if (self.solver_bodies[slot].is_awake || self.solver_bodies[mesh.body].is_awake)
                    && self.reach(slot, filter).overlaps(&area)
                {
                    any |= self.couple(mesh.body, slot);
                }
            }
            for (other, state) in meshes.clone().take_while(|(other, _)| other.body < mesh.body) {
                if state.bounds.overlaps(&area) && self.touches_mesh(other, filter) {
                    any |= self.couple(mesh.body, other.body);
                }
            }
        }
        any
    }

    fn wake_near_water(&mut self, particles: &mut Particles<'_>) -> bool {
        let Some(&mut mut water) = particles.water.as_deref_mut() else { return false };
        if particles.stored_drops.is_empty() {
            return false;
        }
        let margin = water.drop_size() / 2.0 + PATH_MARGIN;
        if water.is_asleep {
            let drops = &*particles.stored_drops;
            let is_near = |bounds: &Bounds| {
                let area = bounds.grown(margin);
                drops.iter().any(|drop: &Droplet| area.contains(drop.position))
            };
            if self.is_disturbed(water.filter(), is_near) {
                water.wake();
            }
            for slot in self.bodies.slots() {
                water.is_asleep &= !(self.solver_bodies[slot].is_awake
                    && self
                        .touches_water(particles, slot, water.filter())
                        .is_some_and(|it| is_near(&it)));
            }
            if water.is_asleep {
                return false;
            }
        }
        if !particles.is_water_awake() {
            particles.load_drops(water.drop_size(), self.duration);
        }

        let mut any = false;
        for slot in self.bodies.slots() {
            let Some(bounds) = self.touches_water(particles, slot, water.filter()) else {
                continue;
            };
            let area = bounds.grown(margin);
            let mut is_near = false;
            particles.grid.query(&area, |run| {
                is_near =
                    is_near || particles.drops[run].iter().any(|drop| area.contains(drop.position));
            });
            if is_near {
                if self.solver_bodies[slot].is_awake {
                    water.rest_time = min(water.rest_time, self.rest_time(slot));
                }
                any |= self.wake_body(slot, water.rest_time);
            }
        }
        particles.water.iter_mut().for_each(|own| **own = water);
        any
    }

    /// The reach of a body, rigid or soft, if water touches it.
    fn touches_water(
        &self,
        particles: &Particles<'_>,
        slot: Slot,
        filter: Filter,
    ) -> Option<Bounds> {
        let body = &self.solver_bodies[slot];
        if body.tick.coupling != Coupling::Soft {
            let is_not_empty = |it: &Bounds| it.low.x <= it.high.x && it.low.y <= it.high.y;
            return Some(self.reach(slot, filter)).filter(is_not_empty);
        }
        let place = particles.meshes.binary_search_by_key(&slot, |mesh| mesh.body).ok()?;
        let is_tangible =
            body.role != Role::Parked && self.touches_mesh(&particles.meshes[place], filter);
        is_tangible.then_some(particles.solver_meshes[place].bounds)
    }
}
