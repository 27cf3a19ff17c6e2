//! A pass over one contact, or over four side by side in vector lanes, to the same bits.

use super::constraint::{ONE_POINT_WORDS, OVER_RELAXATION, WORDS as CONSTRAINT_WORDS};
use super::{Contact, ContactConstraint, ContactIndex, Impulses, Microstep, Softness};
use crate::solid::simd::{HAS_SIMD, Real};
use crate::solid::state::{BodyState, BodyStates, StateIndex};
use crate::solid::twist::Twist;
use core::array::from_fn;
use wide::f32x4;

pub(super) const LANES: usize = 4;
/// Holds the bits of the two state indexes.
const STATES_WORD: usize = CONSTRAINT_WORDS;
const TOTAL_WORDS: usize = STATES_WORD + 1;
const STEADY_WORDS: usize = TOTAL_WORDS + 3;

/// A sweep that changes a contact's impulse by more than this, in px/s, has not converged.
const LARGE_CHANGE: f32 = 0.5;

/// Four contacts: each word of their constraints, their states and their impulses.
pub(super) type Batch = [f32x4; STEADY_WORDS + 3];
/// One contact's share of the memory for batches.
pub type BatchShare = [f32x4; if HAS_SIMD { (STEADY_WORDS + 3).div_ceil(LANES) } else { 0 }];

/// What a pass does to each contact.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Applies the impulses that it has.
    WarmStart,
    Solve,
}

/// The states of the bodies at both ends of one contact, or of four.
trait Ends<T> {
    fn gather(&self, field: fn(&BodyState) -> &Twist) -> [Twist<T>; 2];
    fn scatter(&mut self, field: fn(&mut BodyState) -> &mut Twist, twists: [Twist<T>; 2]);
    fn is_any_searched(&self) -> bool;
    fn is_any_reduced(&self) -> bool;
    /// Scatters the velocities, with `work` added to the first body's.
    fn scatter_with_work(&mut self, velocities: [Twist<T>; 2], work: T);
    /// Adds to the first body's sum of the squares of large changes.
    fn add_large_change(&mut self, square: T);
}

struct OnePair<'a>(BodyStates<'a>, [StateIndex; 2]);

impl Ends<f32> for OnePair<'_> {
    #[inline(always)]
    fn gather(&self, field: fn(&BodyState) -> &Twist) -> [Twist; 2] {
        [*field(&self.0[self.1[0]]), *field(&self.0[self.1[1]])]
    }

    #[inline(always)]
    fn scatter(&mut self, field: fn(&mut BodyState) -> &mut Twist, [a, b]: [Twist; 2]) {
        field(&mut self.0[self.1[0]]).set_motion(a);
        field(&mut self.0[self.1[1]]).set_motion(b);
    }

    #[inline(always)]
    fn is_any_searched(&self) -> bool {
        self.0[self.1[0]].is_searched()
    }

    #[inline(always)]
    fn is_any_reduced(&self) -> bool {
        self.0[self.1[0]].is_reduced()
    }

    #[inline(always)]
    fn scatter_with_work(&mut self, velocities: [Twist; 2], work: f32) {
        self.scatter(|state| &mut state.velocity, velocities);
        self.0[self.1[0]].velocity.w += work;
    }

    #[inline(always)]
    fn add_large_change(&mut self, square: f32) {
        self.0[self.1[0]].steady_change.w += square;
    }
}

struct FourPairs<'a>(BodyStates<'a>, [[StateIndex; LANES]; 2]);

impl Ends<f32x4> for FourPairs<'_> {
    #[inline(always)]
    fn gather(&self, field: fn(&BodyState) -> &Twist) -> [Twist<f32x4>; 2] {
        let side = |[a, b, c, d]: [StateIndex; LANES]| {
            let load = |index| field(&self.0[index]).to_vector();
            let [x, y, angular, w] = f32x4::transpose([load(a), load(b), load(c), load(d)]);
            Twist { x, y, angular, w }
        };
        [side(self.1[0]), side(self.1[1])]
    }

    #[inline(always)]
    fn scatter(&mut self, field: fn(&mut BodyState) -> &mut Twist, twists: [Twist<f32x4>; 2]) {
        for (indexes, Twist { x, y, angular, w }) in self.1.into_iter().zip(twists) {
            for (index, vector) in indexes.into_iter().zip(f32x4::transpose([x, y, angular, w])) {
                *field(&mut self.0[index]) = Twist::from_vector(vector);
            }
        }
    }

    #[inline(always)]
    fn is_any_searched(&self) -> bool {
        self.1[0].iter().fold(false, |any, &index| any | self.0[index].is_searched())
    }

    #[inline(always)]
    fn is_any_reduced(&self) -> bool {
        self.1[0].iter().fold(false, |any, &index| any | self.0[index].is_reduced())
    }

    #[inline(always)]
    fn scatter_with_work(&mut self, mut velocities: [Twist<f32x4>; 2], work: f32x4) {
        velocities[0].w += work;
        self.scatter(|state| &mut state.velocity, velocities);
    }

    #[inline(always)]
    fn add_large_change(&mut self, square: f32x4) {
        for (index, square) in self.1[0].into_iter().zip(square.to_array()) {
            self.0[index].steady_change.w += square;
        }
    }
}

/// Adds the steady impulses to the bodies' `steady_change`, and the transient ones to their
/// velocity.
#[inline(always)]
fn warm_start<T: Real, const TWO: bool>(
    constraint: &ContactConstraint<T>,
    impulses: &Impulses<T>,
    mut ends: impl Ends<T>,
) {
    if T::IS_SCALAR && impulses.is_zero() {
        return;
    }
    let mut changes = ends.gather(|state| &state.steady_change);
    constraint.apply::<TWO>(&mut changes, impulses.steady);
    ends.scatter(|state| &mut state.steady_change, changes);
    let transient = impulses.transient();
    let [first, second, friction] = transient;
    if T::ZERO.is_any_below(first.abs() + second.abs() + friction.abs()) {
        let mut velocities = ends.gather(|state| &state.velocity);
        constraint.apply::<TWO>(&mut velocities, transient);
        ends.scatter(|state| &mut state.velocity, velocities);
    }
}

/// Returns whether it made a large change. With `SEARCHED`, it serves the line search.
#[inline(always)]
fn solve<T: Real, const TWO: bool, const SEARCHED: bool>(
    constraint: &ContactConstraint<T>,
    impulses: &mut Impulses<T>,
    mut ends: impl Ends<T>,
    step: &Microstep<T>,
) -> bool {
    let displacements = ends.gather(|state| &state.displacement);
    let separations = constraint.separations::<TWO>(&displacements, step.time);
    let reduction = displacements[0].w - T::splat(BodyState::SEARCHED);
    if SEARCHED {
        if T::IS_SCALAR
            && impulses.is_zero()
            && constraint.stays_open::<TWO>(
                separations,
                &ends.gather(|state| &state.velocity),
                step,
            )
        {
            return false;
        }
        if ends.is_any_reduced() {
            impulses.reduce_transient::<TWO>(reduction);
        }
    }
    let before = impulses.total;
    if T::IS_SCALAR
        && let Some(biases) = constraint.spring_biases::<TWO>(before, separations, step)
    {
        solve_velocities::<T, TWO, SEARCHED>(constraint, impulses, &mut ends, biases, reduction);
        return note_change::<T, TWO, SEARCHED>(before, impulses.total, ends, step);
    }
    let Softness { biases, inelastic_separations } =
        constraint.soften::<TWO>(before, separations, step);
    let velocities =
        solve_velocities::<T, TWO, SEARCHED>(constraint, impulses, &mut ends, biases, reduction);
    if ContactConstraint::is_penetrating::<TWO>(inelastic_separations) {
        // With few registers, reading them again is cheaper than having kept them.
        let mut displacements =
            if T::IS_SCALAR { ends.gather(|state| &state.displacement) } else { displacements };
        constraint.push_out::<TWO>(&mut displacements, &velocities, inelastic_separations, step);
        ends.scatter(|state| &mut state.displacement, displacements);
    }
    note_change::<T, TWO, SEARCHED>(before, impulses.total, ends, step)
}

/// Returns the new velocities. `reduction` is negative in lanes whose island has no line search.
#[inline(always)]
fn solve_velocities<T: Real, const TWO: bool, const SEARCHED: bool>(
    constraint: &ContactConstraint<T>,
    impulses: &mut Impulses<T>,
    ends: &mut impl Ends<T>,
    biases: [T; 2],
    reduction: T,
) -> [Twist<T>; 2] {
    let mut velocities = ends.gather(|state| &state.velocity);
    let tangent_motion = constraint.solve::<TWO>(
        &mut impulses.total,
        &mut velocities,
        biases,
        T::splat(OVER_RELAXATION),
    );
    if SEARCHED {
        let work = constraint.transient_work::<TWO>(impulses, tangent_motion, biases);
        ends.scatter_with_work(
            velocities,
            if T::IS_SCALAR { work } else { reduction.if_negative(T::ZERO, work) },
        );
    } else {
        ends.scatter(|state| &mut state.velocity, velocities);
    }
    velocities
}

/// Returns whether the impulses have changed by much, and if so tells the first body.
#[inline(always)]
fn note_change<T: Real, const TWO: bool, const SEARCHED: bool>(
    before: [T; 3],
    after: [T; 3],
    mut ends: impl Ends<T>,
    step: &Microstep<T>,
) -> bool {
    if SEARCHED && T::IS_SCALAR {
        if !step.may_refine {
            return false;
        }
        core::hint::cold_path();
    }
    let change = after[0] - before[0];
    let change = if TWO { change + (after[1] - before[1]) } else { change }.abs();
    let most = T::splat(LARGE_CHANGE);
    if !most.is_any_below(change) {
        return false;
    }
    if T::IS_SCALAR {
        core::hint::cold_path();
    }
    ends.add_large_change(most.if_below(change, change * change, T::ZERO));
    true
}

/// Returns whether it made a large change.
#[inline(always)]
fn run<T: Real, const TWO: bool>(
    pass: Pass,
    constraint: &ContactConstraint<T>,
    impulses: &mut Impulses<T>,
    ends: impl Ends<T>,
    step: &Microstep<T>,
) -> bool {
    match pass {
        Pass::WarmStart => {
            warm_start::<T, TWO>(constraint, impulses, ends);
            false
        }
        Pass::Solve if ends.is_any_searched() => {
            solve::<T, TWO, true>(constraint, impulses, ends, step)
        }
        Pass::Solve => solve::<T, TWO, false>(constraint, impulses, ends, step),
    }
}

#[inline(always)]
pub(super) fn run_singles<const TWO: bool>(
    pass: Pass,
    order: &[ContactIndex],
    contacts: &mut [Contact],
    mut states: BodyStates<'_>,
    step: Microstep,
) -> bool {
    let mut any_large_change = false;
    for &index in order {
        let Some(contact) = index.get_mut(contacts) else { continue };
        let ends = OnePair(states.reborrow(), contact.states);
        if run::<_, TWO>(pass, &contact.constraint, &mut contact.impulses, ends, &step) {
            any_large_change = true;
        }
    }
    any_large_change
}

#[inline(always)]
pub(super) fn run_batches<const TWO: bool>(
    pass: Pass,
    batches: &mut [Batch],
    mut states: BodyStates<'_>,
    step: Microstep,
) -> bool {
    let step = step.splat();
    let mut any_large_change = false;
    for batch in batches {
        let constraint = ContactConstraint::from_words(from_fn(|word| batch[word]));
        let mut impulses = Impulses {
            total: from_fn(|row| batch[TOTAL_WORDS + row]),
            steady: from_fn(|row| batch[STEADY_WORDS + row]),
        };
        let bits = batch[STATES_WORD].to_array().map(f32::to_bits);
        let side = |shift: u32| bits.map(|bits| StateIndex::from_bits((bits >> shift) as u16));
        let ends = FourPairs(states.reborrow(), [side(0), side(16)]);
        any_large_change |= run::<_, TWO>(pass, &constraint, &mut impulses, ends, &step);
        if pass == Pass::Solve {
            batch[TOTAL_WORDS..][..3].copy_from_slice(&impulses.total);
        }
    }
    any_large_change
}

#[inline(always)]
pub(super) fn pack<const TWO: bool>(batch: &mut Batch, contacts: [&Contact; LANES]) {
    fn transpose<const N: usize>(to: &mut [f32x4], words: &[[f32; N]; LANES], first: usize) {
        let rows = from_fn(|lane| f32x4::from_array(from_fn(|word| words[lane][first + word])));
        to[first..][..LANES].copy_from_slice(&f32x4::transpose(rows));
    }
    let words = contacts.map(|contact| contact.constraint.words());
    let used = if TWO { CONSTRAINT_WORDS } else { ONE_POINT_WORDS };
    for group in 0..used.div_ceil(LANES) {
        transpose(batch, &words, (LANES * group).min(used - LANES));
    }
    let impulses = contacts.map(|contact| {
        let Impulses { total: [a, b, c], steady: [d, e, f] } = contact.impulses;
        [a, b, c, d, e, f]
    });
    transpose(&mut batch[TOTAL_WORDS..], &impulses, 0);
    transpose(&mut batch[TOTAL_WORDS..], &impulses, 2);
    batch[STATES_WORD] = f32x4::from_array(contacts.map(|Contact { states: [a, b], .. }| {
        f32::from_bits(u32::from(a.to_bits()) | u32::from(b.to_bits()) << 16)
    }));
}

#[inline(always)]
pub(super) fn total_impulses(batch: &Batch, lane: usize) -> [f32; 3] {
    from_fn(|row| batch[TOTAL_WORDS + row].as_array()[lane])
}

pub(super) fn set_impulses(batch: &mut Batch, lane: usize, impulses: &Impulses<f32>) {
    let impulses = impulses.total.into_iter().chain(impulses.steady);
    for (word, impulse) in batch[TOTAL_WORDS..].iter_mut().zip(impulses) {
        word.as_mut_array()[lane] = impulse;
    }
}

/// Makes a lane a contact of the ground with itself, which does nothing.
pub(super) fn clear_lane(batch: &mut Batch, lane: usize) {
    batch.iter_mut().for_each(|word| word.as_mut_array()[lane] = 0.0);
}
