//! The order that contacts are solved in.
//!
//! Contacts of one colour share no body that they can move, so four can be solved side by side.
//! Where there are no vector lanes they are solved one by one in the same order, to the same bits.

use super::{Contact, Pace, Row};
use crate::solid::lanes::{HAS_LANES, Lanes};
use crate::solid::twist::{Track, Twist};
use core::array::from_fn;
use wide::f32x4;

const COLOURS: usize = u16::BITS as usize;
/// A turn for the contacts that found no colour and then one for each colour, each twice: for
/// contacts with one point, and with two.
const TURNS: usize = 2 * (1 + COLOURS);
/// The turn of a contact between sleeping bodies.
const NO_TURN: u8 = TURNS as u8;

/// A row's 27 words for four contacts, and their bodies' slots as bits.
type Batch = [f32x4; 28];
const SLOTS_WORD: usize = 27;
/// One contact's share of the room for batches.
pub type BatchRoom = [f32x4; if HAS_LANES { 7 } else { 0 }];

/// Contacts that take their turn together.
#[derive(Clone, Copy)]
struct Run {
    is_edge: bool,
    /// How many fit in a batch.
    width: u8,
    contacts: u32,
}

impl Run {
    fn batches(self) -> usize {
        (self.contacts as usize).div_ceil(self.width.into())
    }
}

pub(crate) struct Schedule<'a> {
    counts: [u32; TURNS + 1],
    runs: heapless::Vec<Run, TURNS>,
    /// The places of the contacts, in the order of their turns.
    order: &'a mut [u32],
    batches: &'a mut [Batch],
    is_batched: bool,
}

impl<'a> Schedule<'a> {
    pub fn new(order: &'a mut [u32], room: &'a mut [BatchRoom]) -> Self {
        let batches = room.as_flattened_mut().as_chunks_mut().0;
        Self { counts: [0; _], runs: heapless::Vec::new(), order, batches, is_batched: false }
    }

    pub fn leave_out(contact: &mut Contact) {
        contact.turn = NO_TURN;
    }

    /// Gives a contact a colour that is not `taken`, and returns it as a bit. Colliders take the
    /// last colours, so that they have the last word. A contact keeps its colour, because a change
    /// of order shakes a pile.
    #[inline(always)]
    pub fn enter(&mut self, contact: &mut Contact, taken: u16) -> u16 {
        let bit_of = |colour: u8| (1_u32 << colour >> 1) as u16;
        if bit_of(contact.colour) & !taken == 0 {
            contact.colour = match contact.pairing.collider {
                _ if taken == u16::MAX => 0,
                0 => taken.trailing_ones() + 1,
                _ => u16::BITS - taken.leading_ones(),
            } as u8;
        }
        contact.turn = 2 * contact.colour + u8::from(contact.is_edge);
        self.counts[usize::from(contact.turn)] += 1;
        bit_of(contact.colour)
    }

    /// Sorts the contacts that were entered, and packs them if there are lanes and room.
    #[inline(never)]
    pub fn close(&mut self, contacts: &[Contact]) {
        let mut start = 0;
        for (turn, count) in self.counts.iter_mut().enumerate() {
            let contacts = core::mem::replace(count, start);
            start += contacts;
            if contacts > 0 {
                let width = if turn < 2 { 1 } else { 4 };
                self.runs.extend([Run { is_edge: turn % 2 == 1, width, contacts }]);
            }
        }
        for (place, contact) in (0..).zip(contacts) {
            let next = &mut self.counts[usize::from(contact.turn)];
            self.order[*next as usize] = place;
            *next += 1;
        }
        let needed: usize = self.runs.iter().map(|run| run.batches()).sum();
        self.is_batched = HAS_LANES && needed <= self.batches.len();
        self.for_each_batch(|batch, places, is_edge| {
            // A short batch solves its last contact more than once, to the same result.
            let four = from_fn(|lane| &contacts[places[lane.min(places.len() - 1)] as usize]);
            pack(batch, four, is_edge);
        });
    }

    #[inline(always)]
    fn for_each_batch(&mut self, mut visit: impl FnMut(&mut Batch, &[u32], bool)) {
        let (mut order, mut batches) = (&*self.order, self.batches.iter_mut());
        for run in self.runs.iter().filter(|_| HAS_LANES && self.is_batched) {
            let own = order.split_off(..run.contacts as usize).unwrap_or_default();
            for (places, batch) in own.chunks(run.width.into()).zip(&mut batches) {
                visit(batch, places, run.is_edge);
            }
        }
    }

    /// One pass over the contacts. With `WARM` it only applies the loads that they had.
    #[inline(never)]
    pub fn pass<const WARM: bool>(
        &mut self,
        contacts: &mut [Contact],
        tracks: &mut [Track],
        pace: &Pace,
    ) {
        let (mut order, mut batches) = (&*self.order, &mut *self.batches);
        let wide = pace.map(f32x4::splat);
        for run in &self.runs {
            if HAS_LANES && self.is_batched {
                let own = batches.split_off_mut(..run.batches()).unwrap_or_default();
                match run.is_edge {
                    true => solve_batches::<WARM, true>(own, tracks, &wide),
                    false => solve_batches::<WARM, false>(own, tracks, &wide),
                }
            } else {
                let own = order.split_off(..run.contacts as usize).unwrap_or_default();
                match run.is_edge {
                    true => solve_singly::<WARM, true>(own, contacts, tracks, pace),
                    false => solve_singly::<WARM, false>(own, contacts, tracks, pace),
                }
            }
        }
    }

    /// Gives the contacts the loads that their batches ended with.
    #[inline(never)]
    pub fn finish(&mut self, contacts: &mut [Contact]) {
        self.for_each_batch(|batch, places, is_edge| {
            let [first, second, rub] = Row::<f32>::LOAD_WORDS.map(|word| batch[word].to_array());
            for (lane, &place) in (0..4).zip(places) {
                let second = if is_edge { second[lane] } else { 0.0 };
                contacts[place as usize].row.set_loads([first[lane], second, rub[lane]]);
            }
        });
    }
}

#[inline(always)]
fn pack(batch: &mut Batch, four: [&Contact; 4], is_edge: bool) {
    let words = four.map(|contact| contact.row.words());
    let mut pack_words = |first: usize| {
        let rows = from_fn(|lane| f32x4::from_array(from_fn(|word| words[lane][first + word])));
        batch[first..][..4].copy_from_slice(&f32x4::transpose(rows));
    };
    [0, 4, 8, 12, 13].into_iter().for_each(&mut pack_words);
    if is_edge {
        [17, 21, 23].into_iter().for_each(pack_words);
    }
    let slots = |[a, b]: [u16; 2]| f32::from_bits(u32::from(a) | u32::from(b) << 16);
    batch[SLOTS_WORD] = f32x4::from_array(four.map(|contact| slots(contact.pairing.bodies)));
}

/// The tracks of the bodies at both ends of one contact, or of four.
trait Ends<T> {
    fn read(&self, field: fn(&Track) -> &Twist) -> [Twist<T>; 2];
    fn write(&mut self, field: fn(&mut Track) -> &mut Twist, twists: [Twist<T>; 2]);
}

impl Ends<f32> for (&mut [Track], [usize; 2]) {
    #[inline(always)]
    fn read(&self, field: fn(&Track) -> &Twist) -> [Twist; 2] {
        [*field(&self.0[self.1[0]]), *field(&self.0[self.1[1]])]
    }

    #[inline(always)]
    fn write(&mut self, field: fn(&mut Track) -> &mut Twist, twists: [Twist; 2]) {
        for (slot, new) in self.1.into_iter().zip(twists) {
            let old = field(&mut self.0[slot]);
            (old.x, old.y, old.turn) = (new.x, new.y, new.turn);
        }
    }
}

impl Ends<f32x4> for (&mut [Track], [[usize; 4]; 2]) {
    #[inline(always)]
    fn read(&self, field: fn(&Track) -> &Twist) -> [Twist<f32x4>; 2] {
        let gather = |[a, b, c, d]: [usize; 4]| {
            let packed = |slot: usize| field(&self.0[slot]).packed();
            let [x, y, turn, _] = f32x4::transpose([packed(a), packed(b), packed(c), packed(d)]);
            Twist { x, y, turn, spare: f32x4::ZERO }
        };
        [gather(self.1[0]), gather(self.1[1])]
    }

    #[inline(always)]
    fn write(&mut self, field: fn(&mut Track) -> &mut Twist, twists: [Twist<f32x4>; 2]) {
        for (slots, Twist { x, y, turn, spare }) in self.1.into_iter().zip(twists) {
            for (slot, packed) in slots.into_iter().zip(f32x4::transpose([x, y, turn, spare])) {
                *field(&mut self.0[slot]) = Twist::unpacked(packed);
            }
        }
    }
}

#[inline(always)]
fn solve<const WARM: bool, const EDGE: bool, T: Lanes>(
    row: &mut Row<T>,
    mut ends: impl Ends<T>,
    pace: &Pace<T>,
) {
    if WARM {
        let mut speeds = ends.read(|track| &track.speed);
        row.warm_up::<EDGE>(&mut speeds);
        return ends.write(|track| &mut track.speed, speeds);
    }
    let gaps = row.gaps::<EDGE>(&ends.read(|track| &track.shift));
    let mut speeds = ends.read(|track| &track.speed);
    let gaps = row.bear::<EDGE>(&mut speeds, gaps, pace);
    ends.write(|track| &mut track.speed, speeds);
    if Row::is_sunk::<EDGE>(gaps) {
        let mut shifts = ends.read(|track| &track.shift);
        row.push::<EDGE>(&mut shifts, &speeds, gaps, pace);
        ends.write(|track| &mut track.shift, shifts);
    }
}

#[inline(never)]
fn solve_singly<const WARM: bool, const EDGE: bool>(
    places: &[u32],
    contacts: &mut [Contact],
    tracks: &mut [Track],
    pace: &Pace,
) {
    for &place in places {
        let Contact { row, pairing, .. } = &mut contacts[place as usize];
        solve::<WARM, EDGE, _>(row, (&mut *tracks, pairing.bodies.map(usize::from)), pace);
    }
}

#[inline(never)]
fn solve_batches<const WARM: bool, const EDGE: bool>(
    batches: &mut [Batch],
    tracks: &mut [Track],
    pace: &Pace<f32x4>,
) {
    for batch in batches {
        let bits = batch[SLOTS_WORD].as_array();
        let slots =
            |shift: u32| from_fn(|lane| usize::from((bits[lane].to_bits() >> shift) as u16));
        let slots: [[usize; 4]; 2] = [slots(0), slots(16)];
        let mut row = Row::from_words(from_fn(|word| batch[word]));
        solve::<WARM, EDGE, _>(&mut row, (&mut *tracks, slots), pace);
        for (word, load) in Row::<f32>::LOAD_WORDS.into_iter().zip(row.loads()) {
            batch[word] = load;
        }
    }
}
