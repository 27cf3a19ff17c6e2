//! The numbers of a body that constraints read and write during a tick.

use super::twist::Twist;
use crate::snapshot::state;
use crate::storage::Slot;
use core::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct BodyState {
    /// Between the contact sweep and the line search, its `w` collects the work of the contacts'
    /// transient impulses against their target speeds, for each unit of the body's mass.
    pub(crate) velocity: Twist,
    /// From the pose at which its contacts were found. Its `w` is zero if its island has no line
    /// search. Otherwise it is [`SEARCHED`](Self::SEARCHED), plus the fraction of the transient
    /// impulses that the last search removed, which the contacts have yet to subtract.
    pub(crate) displacement: Twist,
    /// The velocity that it would have in this microstep without its warm-started impulses.
    pub(crate) free_velocity: Twist,
    /// What the steady part of those impulses adds to that. If its island is quasi-static or may be
    /// refined, its `w` sums the squares of the large changes that the sweep made to its contacts.
    pub(crate) steady_change: Twist,
}

impl BodyState {
    pub(crate) const SEARCHED: f32 = 1.0;
    pub const AT_REST: Self = Self {
        velocity: Twist::ZERO,
        displacement: Twist::ZERO,
        free_velocity: Twist::ZERO,
        steady_change: Twist::ZERO,
    };

    /// Whether its island has a line search, as one that is not quasi-static does.
    #[inline(always)]
    pub(crate) fn is_searched(&self) -> bool {
        self.displacement.w.to_bits() != 0
    }

    /// Whether the last line search removed anything. Positive floats compare as their bits do.
    #[inline(always)]
    pub(crate) fn is_reduced(&self) -> bool {
        self.displacement.w.to_bits() > Self::SEARCHED.to_bits()
    }

    /// What the transient part of its impulses has added to its velocity in this microstep.
    #[inline(always)]
    pub(crate) fn transient_change(&self) -> Twist {
        (self.velocity - self.free_velocity - self.steady_change).quantized()
    }

    /// The velocity that impacts act on. Until the sweep has corrected the warm start, that is only
    /// a guess, and is left out.
    #[inline(always)]
    pub(crate) fn impact_velocity(&self, has_swept: bool) -> Twist {
        *[&self.free_velocity, &self.velocity][usize::from(has_swept)]
    }

    /// Changes the velocity by an impulse that is not repeated in the next microstep.
    #[inline(always)]
    pub(crate) fn apply_once(&mut self, change: Twist) {
        self.velocity += change;
        self.free_velocity += change;
    }
}

/// A row of [`BodyStates`]: a body's, or the ground's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StateIndex(u16);

impl StateIndex {
    /// Stands for everything that a constraint cannot move. It is always at rest.
    pub const GROUND: Self = Self(0);

    #[inline(always)]
    pub fn to_bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub fn slot(self) -> Option<Slot> {
        self.0.checked_sub(1).map(Slot::from_index)
    }
}

impl From<Slot> for StateIndex {
    #[inline(always)]
    fn from(slot: Slot) -> Self {
        Self(slot.number())
    }
}

state!(fixed StateIndex { 0 });

/// The state of the ground, and then of each body by its slot.
pub(crate) struct BodyStates<'a>(pub &'a mut [BodyState]);

impl BodyStates<'_> {
    /// A copy of the borrow, which a loop can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> BodyStates<'_> {
        BodyStates(self.0)
    }

    /// The states of the first `count` slots. A loop over another table of that length then checks
    /// each slot once for both.
    #[inline(always)]
    pub fn by_slot(&mut self, count: usize) -> &mut [BodyState] {
        &mut self.0[1..][..count]
    }

    #[inline(always)]
    pub fn set_velocities(&mut self, [a, b]: [StateIndex; 2], velocities: [Twist; 2]) {
        self[a].velocity = velocities[0];
        self[b].velocity = velocities[1];
    }

    #[inline(always)]
    pub fn pair(&self, [a, b]: [StateIndex; 2], field: fn(&BodyState) -> Twist) -> [Twist; 2] {
        [field(&self[a]), field(&self[b])]
    }
}

impl Index<Slot> for BodyStates<'_> {
    type Output = BodyState;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &BodyState {
        &self.0[slot.index() + 1]
    }
}

impl IndexMut<Slot> for BodyStates<'_> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut BodyState {
        &mut self.0[slot.index() + 1]
    }
}

impl Index<Slot> for [BodyState] {
    type Output = BodyState;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &BodyState {
        &self[slot.index()]
    }
}

impl IndexMut<Slot> for [BodyState] {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut BodyState {
        &mut self[slot.index()]
    }
}

impl Index<StateIndex> for BodyStates<'_> {
    type Output = BodyState;

    #[inline(always)]
    fn index(&self, index: StateIndex) -> &BodyState {
        &self.0[usize::from(index.0)]
    }
}

impl IndexMut<StateIndex> for BodyStates<'_> {
    #[inline(always)]
    fn index_mut(&mut self, index: StateIndex) -> &mut BodyState {
        &mut self.0[usize::from(index.0)]
    }
}
