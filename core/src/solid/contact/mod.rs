//! Contacts, which persist from tick to tick with the impulses that they carry.

mod batch;
mod constraint;
mod graph;
mod impulses;
mod microstep;

use crate::Result;
use crate::snapshot::{ANY_FINITE, NOT_NEGATIVE, Reader, state, state_enum};
pub use batch::BatchShare;
pub(crate) use constraint::{ContactConstraint, Softness, Surface};
pub(crate) use graph::ContactGraph;
use graph::Lane;
pub(crate) use impulses::Impulses;
pub(crate) use microstep::Microstep;

use super::state::{BodyStates, StateIndex};
use super::twist::Twist;
use crate::math::{max, min};
use crate::storage::{Grouped, Slot};
use core::ops::{Index, IndexMut};

/// A contact's place among its world's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ContactIndex(u32);

impl ContactIndex {
    pub const FIRST: Self = Self(0);
    /// Stands in the graph's order for a contact that has left it.
    const REMOVED: Self = Self(u32::MAX);

    #[inline(always)]
    fn get_mut(self, contacts: &mut [Contact]) -> Option<&mut Contact> {
        contacts.get_mut(self.0 as usize)
    }

    #[inline(always)]
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }
}

/// The next contact in a body's list, if any. It is an `Option` in one word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactLink(u32);

impl ContactLink {
    pub const END: Self = Self(0);

    #[inline(always)]
    pub fn is_end(self) -> bool {
        self.0 == 0
    }

    /// The end is out of bounds, so one test finds both.
    #[inline(always)]
    pub fn follow(self, contacts: &[Contact]) -> Option<(ContactIndex, &Contact)> {
        let index = self.0.wrapping_sub(1);
        Some((ContactIndex(index), contacts.get(index as usize)?))
    }

    /// Points at `index`, and returns what it was.
    #[inline(always)]
    pub fn replace(&mut self, index: ContactIndex) -> Self {
        core::mem::replace(self, Self(index.0 + 1))
    }
}

impl Index<ContactIndex> for [Contact] {
    type Output = Contact;

    #[inline(always)]
    fn index(&self, index: ContactIndex) -> &Contact {
        &self[index.0 as usize]
    }
}

impl IndexMut<ContactIndex> for [Contact] {
    #[inline(always)]
    fn index_mut(&mut self, index: ContactIndex) -> &mut Contact {
        &mut self[index.0 as usize]
    }
}

/// What a body touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Other {
    Body(Slot),
    Collider(Slot),
}

impl Other {
    #[inline(always)]
    pub fn slot(self) -> Slot {
        let (Self::Body(slot) | Self::Collider(slot)) = self;
        slot
    }

    #[inline(always)]
    pub fn body(self) -> Option<Slot> {
        if let Self::Body(slot) = self { Some(slot) } else { None }
    }
}

/// Two convex parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, align(4))]
pub(crate) struct ShapePair {
    pub other: Other,
    /// A body that contacts can move. If the other is one too, this has the lower slot.
    pub body: Slot,
    /// Which part of each.
    pub parts: [u8; 2],
}

state_enum!(Other { 0: Body(slot), 1: Collider(slot) });
state!(fixed ShapePair { body, other, parts });

/// Two convex parts that touch, or may during a tick.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Contact {
    pub(crate) pair: ShapePair,
    /// The second is the ground, unless contacts can move the other body.
    pub(crate) states: [StateIndex; 2],
    pub(crate) world: Slot,
    pub(crate) has_two_points: bool,
    /// False while a body passes through a one-way collider.
    pub(crate) is_enabled: bool,
    /// As the last contact event had it. It is kept up only for bodies that ask for those.
    pub(crate) is_touching: bool,
    pub(crate) resists_rolling: bool,
    /// See [`ContactGraph`].
    pub(crate) colour: Option<u8>,
    pub(crate) tick: ContactTick,
    pub(crate) impact: ImpactLaw,
    pub(crate) impulses: Impulses<f32>,
    pub(crate) constraint: ContactConstraint<f32>,
}
// A snapshot lists contacts by world.
state!(Contact {
    pair, states, has_two_points, is_enabled, is_touching, resists_rolling, colour, impact,
    impulses in ANY_FINITE, constraint in ANY_FINITE,
} derived { world: Slot::FIRST, tick: ContactTick::NEW });

/// What a contact does when it closes fast. A speed of `f32::MAX` is never reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ImpactLaw {
    /// Faster closing than this bounces or is reported, in px/s.
    pub speed: f32,
    /// Faster closing than this bounces, in px/s.
    pub bounce_speed: f32,
    pub restitution: f32,
    /// The most impacts in one tick. A body that is caught between two others can rattle without
    /// end, but little of its speed outlasts 1 / (1 − restitution) bounces. The sweep takes the
    /// rest.
    max_count: u8,
    /// Whether a body or a collider wants to know of any.
    pub is_reported: bool,
}
state!(ImpactLaw {
    speed in 0.0..=f32::MAX, bounce_speed in 0.0..=f32::MAX, restitution in NOT_NEGATIVE, max_count,
    is_reported,
} check ImpactLaw::check);

impl ImpactLaw {
    const MAX_COUNT: f32 = 16.0;

    fn check(&self, reader: &Reader<'_>) -> Result<()> {
        reader.require(f32::from(self.max_count) <= Self::MAX_COUNT, &"allows too many impacts")
    }

    /// Nothing slower than `least_speed` is an impact.
    #[inline(always)]
    pub fn new(restitution: f32, bounce_speed: f32, report_speed: f32, least_speed: f32) -> Self {
        let bounce_speed =
            if restitution > 0.0 { max(bounce_speed, least_speed) } else { f32::MAX };
        let speed = min(bounce_speed, max(report_speed, least_speed));
        let max_count = match restitution {
            _ if speed == f32::MAX => 0,
            ..0.5 => 1,
            _ => (1.0 / max(1.0 - restitution, 1.0 / Self::MAX_COUNT)) as u8,
        };
        Self { speed, bounce_speed, restitution, max_count, is_reported: report_speed < f32::MAX }
    }
}

/// What a contact holds for the length of one tick.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct ContactTick {
    /// The next contact of each of its bodies.
    pub next: [ContactLink; 2],
    /// If it is in a batch, that has its impulses.
    lane: Option<Lane>,
    /// Its place in the graph's order, while it is swept.
    place: u32,
    pub schedule: Schedule,
    /// Whether its shapes have been found not to meet. If that is still so at the end of the tick,
    /// it is removed, and this stays set until its place in the table is taken back.
    pub is_stale: bool,
    /// Whether it is a late contact that has not been solved since it was found.
    pub is_fresh: bool,
    /// Whether it is on the list of possible impacts.
    pub is_watched: bool,
    /// Whether it is waiting to be checked for an impact now.
    pub is_queued: bool,
    /// Whether it is part of the impact that is being solved.
    pub is_in_impact: bool,
    pub impact_count: u8,
}

impl ContactTick {
    pub const NEW: Self = Self {
        next: [ContactLink::END; 2],
        lane: None,
        place: 0,
        schedule: Schedule::Idle,
        is_stale: false,
        is_fresh: false,
        is_watched: false,
        is_queued: false,
        is_in_impact: false,
        impact_count: 0,
    };
}

/// When a contact is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Schedule {
    Idle,
    /// In the graph's sweep.
    Swept,
    /// After the sweep, with no warm start, because it was found in the middle of the tick.
    Late,
}

impl Grouped for Contact {
    const BLANK: Self = Self {
        pair: ShapePair { body: Slot::FIRST, other: Other::Body(Slot::FIRST), parts: [0; 2] },
        states: [StateIndex::GROUND; 2],
        world: Slot::FIRST,
        has_two_points: false,
        is_enabled: false,
        is_touching: false,
        resists_rolling: false,
        colour: None,
        tick: ContactTick::NEW,
        impact: ImpactLaw {
            speed: 0.0,
            bounce_speed: 0.0,
            restitution: 0.0,
            max_count: 0,
            is_reported: false,
        },
        impulses: Impulses::ZERO,
        constraint: ContactConstraint::ZERO,
    };

    fn owner(&self) -> Slot {
        self.world
    }
}

impl Contact {
    /// Makes a table's entry a new contact, which has yet to be given its constraint.
    #[inline(always)]
    pub(crate) fn begin(&mut self, world: Slot, pair: ShapePair) {
        self.pair = pair;
        self.world = world;
        self.is_touching = false;
        self.colour = None;
        self.tick = ContactTick::NEW;
        self.impulses = Impulses::ZERO;
        self.has_two_points = false;
        self.constraint.clear_second_point();
    }

    #[inline(always)]
    pub(crate) fn unschedule(&mut self) {
        self.tick.schedule = Schedule::Idle;
        self.tick.lane = None;
    }

    /// The next contact of `body`, which is one of this one's.
    #[inline(always)]
    pub(crate) fn next_of(&self, body: Slot) -> ContactLink {
        if self.pair.body == body { self.tick.next[0] } else { self.tick.next[1] }
    }

    /// What `body` touches through this contact.
    #[inline(always)]
    pub(crate) fn opposite(&self, body: Slot) -> Other {
        if self.pair.body == body { self.pair.other } else { Other::Body(self.pair.body) }
    }

    #[inline(always)]
    pub(crate) fn is_active(&self) -> bool {
        self.is_enabled && !self.tick.is_stale
    }

    /// Between ticks, whether it is only a hole in the table.
    #[inline(always)]
    pub(crate) fn is_removed(&self) -> bool {
        self.tick.is_stale
    }

    /// Whether it can have no more impacts in this tick.
    #[inline(always)]
    pub(crate) fn is_at_impact_limit(&self) -> bool {
        self.tick.impact_count >= self.impact.max_count
    }

    #[inline(always)]
    pub(crate) fn point_count(&self) -> usize {
        1 + usize::from(self.has_two_points)
    }

    /// One Gauss-Seidel step on its own impulses, with no over-relaxation.
    #[inline(always)]
    pub(crate) fn solve(&mut self, velocities: &mut [Twist; 2], biases: [f32; 2]) {
        let impulses = &mut self.impulses.total;
        match self.has_two_points {
            true => self.constraint.solve::<true>(impulses, velocities, biases, 1.0),
            false => self.constraint.solve::<false>(impulses, velocities, biases, 1.0),
        };
    }

    /// One Gauss-Seidel step on an impact's normal `impulses`, which have made these `changes` to
    /// the velocities. Returns the new impulses.
    #[inline(always)]
    pub(crate) fn stop(
        &self,
        impulses: [f32; 2],
        changes: &mut [Twist; 2],
        residuals: [f32; 2],
    ) -> [f32; 2] {
        match self.has_two_points {
            true => self.constraint.solve_normal::<true>(impulses, changes, residuals),
            false => self.constraint.solve_normal::<false>(impulses, changes, residuals),
        }
    }

    /// One Gauss-Seidel step with no spring and no warm start. It is not repeated in the next
    /// microstep. Returns whether the contact pushes.
    #[inline(always)]
    pub(crate) fn solve_once<const TWO: bool>(
        &mut self,
        states: &mut BodyStates<'_>,
        step: &Microstep,
    ) -> bool {
        let constraint = &self.constraint;
        let displacements = states.pair(self.states, |state| state.displacement);
        let separations = constraint.separations::<TWO>(&displacements, step.time);
        let bias = |point: usize| {
            max(separations[point], 0.0) * step.inverse_h + constraint.points[point].surface_speed
        };
        let biases = [bias(0), bias(1)];
        let before = states.pair(self.states, |state| state.velocity);
        let [first, second] = constraint.normal_motion::<TWO>(&before);
        let pushes = first + biases[0] < 0.0
            || TWO && second + biases[1] < 0.0
            || self.impulses.normal() > 0.0;
        if pushes {
            let mut after = before;
            constraint.solve::<TWO>(&mut self.impulses.total, &mut after, biases, 1.0);
            states[self.states[0]].apply_once(after[0] - before[0]);
            states[self.states[1]].apply_once(after[1] - before[1]);
        }
        pushes
    }

    /// Of each point, `time` seconds into the tick. A missing second point repeats the first.
    #[inline(always)]
    pub(crate) fn separations(&self, states: &BodyStates<'_>, time: f32) -> [f32; 2] {
        let displacements = states.pair(self.states, |state| state.displacement);
        match self.has_two_points {
            true => self.constraint.separations::<true>(&displacements, time),
            false => [self.constraint.separations::<false>(&displacements, time)[0]; 2],
        }
    }

    /// Of the point that closes faster.
    #[inline(always)]
    pub(crate) fn closing_speed(&self, velocities: &[Twist; 2]) -> f32 {
        if !self.has_two_points {
            return -self.constraint.normal_speeds::<false>(velocities)[0];
        }
        let [first, second] = self.constraint.normal_speeds::<true>(velocities);
        -min(first, second)
    }

    /// How fast each point opens. A missing second point repeats the first.
    #[inline(always)]
    pub(crate) fn normal_speeds(&self, velocities: &[Twist; 2]) -> [f32; 2] {
        match self.has_two_points {
            true => self.constraint.normal_speeds::<true>(velocities),
            false => [self.constraint.normal_speeds::<false>(velocities)[0]; 2],
        }
    }
}

/// The contacts of a body, newest first, given the first of them.
#[inline(always)]
pub(crate) fn contacts_of(
    contacts: &[Contact],
    body: Slot,
    first: ContactLink,
) -> impl Iterator<Item = ContactIndex> + Clone {
    let next = move |(_, contact): &(_, &Contact)| contact.next_of(body).follow(contacts);
    core::iter::successors(first.follow(contacts), next).map(|(index, _)| index)
}
