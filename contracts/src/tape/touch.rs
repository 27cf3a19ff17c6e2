//! A contact as a 32-bit word: x, y and id from the lowest bit up, then two flags at the top.

use super::RecordError;
use crate::{Surface, input::Touch};

const WIDE: u32 = 1 << 31;
const CANCELLED: u32 = 1 << 30;

/// Bits of each coordinate in the normal form.
const NORMAL_BITS: u32 = 9;
/// Bits of each coordinate in the wide form.
const WIDE_BITS: u32 = 10;

/// A frame holds this many live contacts, and as many cancelled ones.
pub(super) const MAX_CONTACTS: usize = 8;
/// The largest coordinate that a word holds, in px.
pub(super) const MAX_COORDINATE: u16 = (1 << WIDE_BITS) - 1;

pub(super) fn decode(word: u32, surface: Surface) -> Touch {
    let bits = if word & WIDE == 0 { NORMAL_BITS } else { WIDE_BITS };
    let coordinate = |shift: u32| ((word >> shift) & ((1 << bits) - 1)) as u16;
    Touch {
        id: (word >> (2 * bits)) as u8,
        surface,
        x: coordinate(0),
        y: coordinate(bits),
        cancelled: word & CANCELLED != 0,
    }
}

/// The word for a contact that has passed [`check`], in the normal form if that holds it.
pub(super) fn encode(touch: &Touch) -> u32 {
    let [x, y] = [touch.x, touch.y].map(u32::from);
    let (form, bits) =
        if (x | y) >> NORMAL_BITS == 0 { (0, NORMAL_BITS) } else { (WIDE, WIDE_BITS) };
    let cancelled = if touch.cancelled { CANCELLED } else { 0 };
    form | cancelled | u32::from(touch.id) << (2 * bits) | y << bits | x
}

/// Whether one frame of a tape holds these contacts.
pub(super) fn check(touches: &[Touch]) -> Result<(), RecordError> {
    let cancelled = touches.iter().filter(|touch| touch.cancelled).count();
    if cancelled.max(touches.len() - cancelled) > MAX_CONTACTS {
        Err(RecordError::TooManyTouches)
    } else if touches.iter().any(|touch| touch.x.max(touch.y) > MAX_COORDINATE) {
        Err(RecordError::TouchOutOfRange)
    } else {
        Ok(())
    }
}
