//! A contact as a 32-bit word: x, y and id from the lowest bit up, then two flags at the top.

use super::error::RecordError;
use super::limits::{MAX_CONTACTS, MAX_COORDINATE, WIDE_BITS};
use crate::{Surface, input::Touch};

const WIDE: u32 = 1 << 31;
const CANCELLED: u32 = 1 << 30;

/// Bits of each coordinate in the normal form.
const NORMAL_BITS: u32 = 9;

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

/// Checks that one frame of a tape can hold these contacts.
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
