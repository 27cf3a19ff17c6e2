//! More sweeps for a small island that one sweep has left far from solved.
//!
//! Gauss-Seidel is slow to carry an impulse along a row, or from a heavy body through a light one.
//! So a symmetric sweep is made the preconditioner of the conjugate gradient method: after each,
//! the impulses move to the least energy in the plane of that sweep's change and the last whole
//! step.

use super::Solver;
use crate::math::max;
use crate::solid::JointConstraint;
use crate::solid::contact::Schedule;
use crate::solid::list::span;
use crate::solid::simd::Real;
use crate::solid::state::BodyState;
use crate::solid::twist::Twist;
use core::array::from_fn;

/// How many contacts an island may iterate over in a tick, so that its cost has a bound.
const BUDGET: u32 = 1024;
/// A joint counts as this many contacts.
const JOINT_COST: u32 = 4;
/// Fewer iterations than this are not worth starting.
const MIN_ITERATIONS: u32 = 3;
/// An island has about as many contacts as bodies, or more.
pub(super) const MAX_REFINED_BODIES: usize = (BUDGET / MIN_ITERATIONS) as usize;
/// It is refined if a sweep changes its impulses by this for each body, in px/s.
const THRESHOLD: f32 = 1.0;
/// The island is solved once a sweep changes no impulse by more than this, in px/s.
const TOLERANCE: f32 = 0.25;
/// Impulses that only strain against each other cost no energy, and would grow without end. So each
/// is charged this fraction of the energy that it would give free bodies.
const REGULARIZATION: f64 = 1e-4;
/// Two directions are one unless their determinant is at least this fraction of its diagonal.
const MIN_CONDITIONING: f64 = 1e-4;

/// A contact's impulses at some point of the search, and how far from solved they left it.
#[derive(Clone, Copy, Debug)]
struct Iterate {
    impulses: [f32; 3],
    residuals: [f32; 3],
}

/// A contact's part in the search.
#[derive(Clone, Copy, Debug)]
pub struct ContactSearch {
    biases: [f32; 2],
    /// Before the first iteration, and after this one's sweep.
    initial: Iterate,
    swept: Iterate,
    /// Its impulses when this iteration began, and what the last one added to them.
    start: [f32; 3],
    step: [f32; 3],
}

impl ContactSearch {
    const ZERO: Iterate = Iterate { impulses: [0.0; 3], residuals: [0.0; 3] };
    pub const UNUSED: Self = Self {
        biases: [0.0; 2],
        initial: Self::ZERO,
        swept: Self::ZERO,
        start: [0.0; 3],
        step: [0.0; 3],
    };

    /// The two directions of the search: the sweep's change, and the last step.
    #[inline(always)]
    fn directions(&self) -> [[f32; 3]; 2] {
        [difference(self.swept.impulses, self.start), self.step]
    }
}

/// The same for a body's velocity.
#[derive(Clone, Copy, Debug)]
pub struct BodySearch {
    start: Twist,
    step: Twist,
}

impl BodySearch {
    pub const UNUSED: Self = Self { start: Twist::ZERO, step: Twist::ZERO };
}

#[inline(always)]
fn difference(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    from_fn(|row| (a[row] - b[row]).quantized())
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Solver<'_, '_, '_> {
    #[inline(never)]
    pub(super) fn refine_if_unconverged(&mut self, island: usize) {
        let slots = &self.awake[self.islands[island].bodies()];
        let mut squares = 0.0;
        for &slot in slots {
            squares += core::mem::take(&mut self.states[slot].steady_change.w);
        }
        // Refining costs more the larger the island, so it takes a larger change to start it.
        let threshold = THRESHOLD * slots.len() as f32;
        if squares > threshold * threshold {
            self.refine(island);
        }
    }

    fn refine(&mut self, island: usize) {
        let joints = span(self.islands[island].joints);
        let joint_cost = JOINT_COST * joints.len() as u32;
        let budget = BUDGET.saturating_sub(self.islands[island].refinement_cost);
        if (self.islands[island].bodies().len() as u32).max(joint_cost) * MIN_ITERATIONS > budget {
            return;
        }
        // Contacts and joints together may be near singular, and would multiply the joints' biases.
        self.joint_constraints[joints].iter_mut().for_each(JointConstraint::ignore_curvature);
        self.solve_joints(island);
        self.begin_search(island);

        let cost = self.refined.len() as u32 + joint_cost;
        for iterations_left in (0..budget / cost.max(1)).rev() {
            self.islands[island].refinement_cost += cost;
            self.sweep_both_ways();
            self.solve_joints(island);
            if iterations_left == 0 || !self.extrapolate(island) {
                break;
            }
        }
        // Friction that a sweep takes away can add energy.
        self.backtrack(island, |search| search.initial);
        // The loads have changed, so the next line search may remove any of them.
        while let Some(index) = self.refined.pop() {
            self.contacts[index].impulses.steady = [0.0; 3];
            self.graph.write_impulses(&self.contacts[index]);
        }
        for &slot in &self.awake[self.islands[island].bodies()] {
            self.states[slot].steady_change = Twist::ZERO;
        }
    }

    /// Lists the contacts outward from the island's first body, so that a row is swept in its
    /// order.
    fn begin_search(&mut self, island: usize) {
        for place in self.islands[island].bodies() {
            let slot = self.awake[place];
            self.for_each_contact_of(slot, |solver, index| {
                let contact = &solver.contacts[index];
                if contact.pair.body == slot && contact.tick.schedule == Schedule::Swept {
                    solver.update_impulses(index);
                    solver.refined.push(index);
                }
            });
            self.states[slot].displacement.w = BodyState::SEARCHED;
            self.body_searches[slot.index()] =
                BodySearch { start: self.states[slot].velocity, step: Twist::ZERO };
        }
        for place in 0..self.refined.len() {
            let contact = &self.contacts[self.refined[place]];
            let start = contact.impulses.total;
            let separations = contact.separations(&self.states, self.microstep.time);
            let biases =
                contact.constraint.soften::<true>(start, separations, &self.microstep).biases;
            self.contact_searches[place] = ContactSearch { biases, start, ..ContactSearch::UNUSED };
            self.contact_searches[place].initial = self.iterate(place);
        }
    }

    #[inline(always)]
    fn iterate(&self, place: usize) -> Iterate {
        let contact = &self.contacts[self.refined[place]];
        let velocities = self.states.pair(contact.states, |state| state.velocity);
        let residuals =
            contact.constraint.residuals(&velocities, self.contact_searches[place].biases);
        Iterate { impulses: contact.impulses.total, residuals }
    }

    #[inline(always)]
    fn refined_mass(&self, place: usize) -> f64 {
        self.reduced_mass(&self.contacts[self.refined[place]]).into()
    }

    fn sweep_both_ways(&mut self) {
        let count = self.refined.len();
        for place in (0..count).chain((0..count.saturating_sub(1)).rev()) {
            let contact = &mut self.contacts[self.refined[place]];
            let mut velocities = self.states.pair(contact.states, |state| state.velocity);
            contact.solve(&mut velocities, self.contact_searches[place].biases);
            self.states.set_velocities(contact.states, velocities);
        }
    }

    /// Takes the best step from where the sweep has ended. Returns false if it has converged
    /// instead.
    fn extrapolate(&mut self, island: usize) -> bool {
        let Some(factors) = self.best_step(island) else { return false };
        for place in 0..self.refined.len() {
            let search = &self.contact_searches[place];
            let [change, step] = search.directions();
            let further =
                |row: usize| (change[row] * factors[0] + step[row] * factors[1]).quantized();
            let constraint = &self.contacts[self.refined[place]].constraint;
            self.set_impulses(
                place,
                constraint
                    .nearest_feasible(from_fn(|row| search.swept.impulses[row] + further(row))),
            );
        }
        self.solve_joints(island);
        // Holding the impulses to their bounds may have spoilt the step.
        self.backtrack(island, |search| search.swept);

        for (&index, search) in self.refined.iter().zip(&mut *self.contact_searches) {
            let total = self.contacts[index].impulses.total;
            search.step = difference(total, core::mem::replace(&mut search.start, total));
        }
        for &slot in &self.awake[self.islands[island].bodies()] {
            let search = &mut self.body_searches[slot.index()];
            let velocity = self.states[slot].velocity;
            search.step = (velocity - core::mem::replace(&mut search.start, velocity)).quantized();
        }
        true
    }

    /// How far to go along the two directions, unless the sweep's change is within the tolerance.
    fn best_step(&mut self, island: usize) -> Option<[f32; 2]> {
        let mut largest = 0.0;
        // The energy's two first and three second derivatives.
        let [mut of_change, mut of_step, mut a, mut b, mut c] = [0.0_f64; 5];
        for place in 0..self.refined.len() {
            let swept = self.iterate(place);
            self.contact_searches[place].swept = swept;
            let [change, step] = self.contact_searches[place].directions();
            largest = change.iter().fold(largest, |largest, it| max(largest, it.abs()));
            // A row that is at a bound cannot do better.
            let is_free = self.contacts[self.refined[place]].constraint.free_rows(swept.impulses);
            let residuals = from_fn(|row| if is_free[row] { swept.residuals[row] } else { 0.0 });
            let mass = self.refined_mass(place);
            let product = |first, second| mass * f64::from(dot(first, second));
            of_change += product(change, residuals);
            of_step += product(step, residuals);
            a += product(change, change);
            b += product(change, step);
            c += product(step, step);
        }
        if largest <= TOLERANCE {
            return None;
        }
        let mut products = [Twist::ZERO; 3];
        for &slot in &self.awake[self.islands[island].bodies()] {
            let BodySearch { start, step } = self.body_searches[slot.index()];
            let change = (self.states[slot].velocity - start).quantized();
            let mass = self.solver_bodies[slot].mass;
            products[0] += mass * change * change;
            products[1] += mass * change * step;
            products[2] += mass * step * step;
        }
        let [a, b, c] =
            from_fn(|nth| f64::from(products[nth].sum()) + REGULARIZATION * [a, b, c][nth]);
        let determinant = a * c - b * b;
        let best = match determinant > MIN_CONDITIONING * a * c {
            true => [
                (b * of_step - c * of_change) / determinant,
                (b * of_change - a * of_step) / determinant,
            ],
            false => [-of_change / a, 0.0],
        };
        Some(best.map(|factor| if factor.abs() > 1e-3 { factor as f32 } else { 0.0 }))
    }

    /// If there is more energy than at an earlier iterate, goes back to the best point on the way.
    fn backtrack(&mut self, island: usize, earlier: fn(&ContactSearch) -> Iterate) {
        // The energy's slopes at both ends. It is a parabola between them.
        let mut slopes = [0.0; 2];
        for place in 0..self.refined.len() {
            let ends = [earlier(&self.contact_searches[place]), self.iterate(place)];
            let way = difference(ends[1].impulses, ends[0].impulses);
            for (slope, end) in slopes.iter_mut().zip(ends) {
                *slope += self.refined_mass(place) * f64::from(dot(way, end.residuals));
            }
        }
        let [before, after] = slopes;
        if before + after <= 0.0 {
            return;
        }
        let best = before / (before - after);
        let fraction = if before < 0.0 && best > 1e-3 { best as f32 } else { 0.0 };
        for place in 0..self.refined.len() {
            let from = earlier(&self.contact_searches[place]).impulses;
            let way = difference(self.contacts[self.refined[place]].impulses.total, from);
            self.set_impulses(place, from_fn(|row| from[row] + (way[row] * fraction).quantized()));
        }
        self.solve_joints(island);
    }

    #[inline(always)]
    fn set_impulses(&mut self, place: usize, new: [f32; 3]) {
        let contact = &mut self.contacts[self.refined[place]];
        let old = core::mem::replace(&mut contact.impulses.total, new);
        let mut velocities = self.states.pair(contact.states, |state| state.velocity);
        contact.constraint.apply::<true>(&mut velocities, from_fn(|row| new[row] - old[row]));
        self.states.set_velocities(contact.states, velocities);
    }
}
