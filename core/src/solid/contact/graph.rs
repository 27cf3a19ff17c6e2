//! The order that contacts are solved in, from a colouring of the contact graph.
//!
//! Contacts of one colour share no body that they can move, so four can be solved side by side.
//! With no vector lanes they are solved one by one in the same order, to the same bits.

use super::batch::{self, Batch, LANES, Pass};
use super::{BatchShare, Contact, ContactIndex, Microstep, Schedule};
use crate::solid::simd::HAS_SIMD;
use crate::solid::state::BodyStates;
use crate::storage::Grouped;
use core::num::NonZeroU32;
use core::ops::Range;

const COLOURS: usize = u16::BITS as usize;
/// One for the contacts that found no colour and one for each colour, each twice: for contacts with
/// one point, and with two.
const GROUPS: usize = 2 * (1 + COLOURS);

/// Contacts of one colour and one number of points.
#[derive(Clone)]
struct Group {
    has_two_points: bool,
    /// In the graph's order.
    contacts: Range<usize>,
    /// Empty if they are solved one by one.
    batches: Range<usize>,
}

/// A contact's place in the batches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane(NonZeroU32);

impl Lane {
    fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The index of its batch, and its own within that.
    #[inline(always)]
    fn of(contact: &Contact) -> Option<[usize; 2]> {
        let index = contact.tick.lane.filter(|_| HAS_SIMD)?.0.get() as usize - 1;
        Some([index / LANES, index % LANES])
    }
}

pub(crate) struct ContactGraph<'a> {
    counts: [usize; GROUPS],
    groups: heapless::Vec<Group, GROUPS>,
    /// The contacts of each group in turn.
    order: &'a mut [ContactIndex],
    batches: &'a mut [Batch],
}

impl Contact {
    #[inline(always)]
    fn group(&self) -> usize {
        let colour = self.colour.map_or(0, |colour| 1 + usize::from(colour) % COLOURS);
        2 * colour + usize::from(self.has_two_points)
    }
}

impl<'a> ContactGraph<'a> {
    pub fn new(order: &'a mut [ContactIndex], memory: &'a mut [BatchShare]) -> Self {
        let batches = memory.as_flattened_mut().as_chunks_mut().0;
        Self { counts: [0; _], groups: heapless::Vec::new(), order, batches }
    }

    /// Gives a contact a colour that is not among the bits of `taken`, and returns its bit.
    ///
    /// A contact keeps its colour if it can, because a change of order shakes a pile. Contacts with
    /// the ground take the last colours, so that they are the ones that a sweep leaves satisfied.
    #[inline(always)]
    pub fn add(&mut self, contact: &mut Contact, taken: u16) -> u16 {
        let bit_of = |colour: Option<u8>| colour.map_or(0, |colour| 1 << (colour % 16));
        if bit_of(contact.colour) & !taken == 0 {
            contact.colour = match contact.states[1].slot() {
                _ if taken == u16::MAX => None,
                Some(_) => Some(taken.trailing_ones() as u8),
                None => Some((u16::BITS - 1 - taken.leading_ones()) as u8),
            };
        }
        contact.tick.schedule = Schedule::Swept;
        contact.tick.lane = None;
        self.counts[contact.group()] += 1;
        bit_of(contact.colour)
    }

    /// Sorts the contacts that were added, and packs those that there are lanes and memory for.
    #[inline(never)]
    pub fn pack(&mut self, contacts: &mut [Contact]) {
        let mut next = core::mem::replace(&mut self.counts, [0; _]);
        let mut contact_count = 0;
        let mut batch_count = 0;
        for (group, next) in next.iter_mut().enumerate() {
            let count = core::mem::replace(next, contact_count);
            let needed = count.div_ceil(LANES);
            let is_batched = HAS_SIMD && group >= 2 && batch_count + needed <= self.batches.len();
            let batches = batch_count..batch_count + if is_batched { needed } else { 0 };
            let contacts = contact_count..contact_count + count;
            batch_count = batches.end;
            contact_count = contacts.end;
            if count > 0 {
                self.groups.extend([Group { has_two_points: group % 2 == 1, contacts, batches }]);
            }
        }
        for (index, contact) in contacts.iter_mut().enumerate() {
            if contact.tick.schedule == Schedule::Swept {
                let next = &mut next[contact.group()];
                self.order[*next] = ContactIndex::new(index);
                contact.tick.place = *next as u32;
                *next += 1;
            }
        }
        for group in self.groups.iter().filter(|_| HAS_SIMD) {
            let fours = self.order[group.contacts.clone()].chunks(LANES);
            for (number, indexes) in group.batches.clone().zip(fours) {
                for (lane, &index) in (LANES * number..).zip(indexes) {
                    contacts[index].tick.lane = Some(Lane::new(lane));
                }
                let lane = |lane| indexes.get(lane).map_or(&Contact::BLANK, |&it| &contacts[it]);
                let four = [lane(0), lane(1), lane(2), lane(3)];
                match group.has_two_points {
                    true => batch::pack::<true>(&mut self.batches[number], four),
                    false => batch::pack::<false>(&mut self.batches[number], four),
                }
            }
        }
    }

    /// Adds every contact's steady impulses to the bodies' `steady_change`, and its transient ones
    /// to their velocity.
    #[inline(never)]
    pub fn warm_start(
        &mut self,
        contacts: &mut [Contact],
        states: &mut BodyStates<'_>,
        step: &Microstep,
    ) {
        for group in 0..self.groups.len() {
            self.run_group(Pass::WarmStart, group, contacts, states, step);
        }
    }

    /// One Gauss-Seidel sweep. Returns whether it made any large change.
    #[inline(never)]
    pub fn sweep(
        &mut self,
        contacts: &mut [Contact],
        states: &mut BodyStates<'_>,
        step: &Microstep,
    ) -> bool {
        let mut any_large_change = false;
        for group in 0..self.groups.len() {
            any_large_change |= self.run_group(Pass::Solve, group, contacts, states, step);
        }
        any_large_change
    }

    #[inline(always)]
    fn run_group(
        &mut self,
        pass: Pass,
        group: usize,
        contacts: &mut [Contact],
        states: &mut BodyStates<'_>,
        step: &Microstep,
    ) -> bool {
        let group = &self.groups[group];
        let states = states.reborrow();
        if HAS_SIMD && !group.batches.is_empty() {
            let batches = &mut self.batches[group.batches.clone()];
            return match group.has_two_points {
                true => batch::run_batches::<true>(pass, batches, states, *step),
                false => batch::run_batches::<false>(pass, batches, states, *step),
            };
        }
        let order = &self.order[group.contacts.clone()];
        match group.has_two_points {
            true => batch::run_singles::<true>(pass, order, contacts, states, *step),
            false => batch::run_singles::<false>(pass, order, contacts, states, *step),
        }
    }

    /// Brings a contact's impulses up to date with its batch.
    #[inline(always)]
    pub fn read_impulses(&self, contact: &mut Contact) {
        if let Some([number, lane]) = Lane::of(contact) {
            contact.impulses.total = batch::total_impulses(&self.batches[number], lane);
        }
    }

    /// Brings a contact's batch up to date with its impulses.
    pub fn write_impulses(&mut self, contact: &Contact) {
        if let Some([number, lane]) = Lane::of(contact) {
            batch::set_impulses(&mut self.batches[number], lane, &contact.impulses);
        }
    }

    /// Takes a contact out of the sweep.
    pub fn remove(&mut self, contact: &mut Contact) {
        if let Some([number, lane]) = Lane::of(contact) {
            batch::clear_lane(&mut self.batches[number], lane);
        }
        self.order[contact.tick.place as usize] = ContactIndex::REMOVED;
        contact.unschedule();
    }

    /// Empties the graph. The caller has read the impulses that it wants.
    pub fn clear(&mut self) {
        self.groups.clear();
    }
}
