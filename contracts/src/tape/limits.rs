//! What a tape can hold.

use crate::FRAME_RATE;

/// The most frames in a tape: 24 hours.
pub const MAX_FRAMES: u32 = 24 * 60 * 60 * FRAME_RATE;
/// A frame holds this many live contacts, and as many cancelled ones.
pub const MAX_CONTACTS: usize = 8;
/// Bits of each coordinate in the wide form of a touch word.
pub const WIDE_BITS: u32 = 10;
/// The largest coordinate of a contact, in px.
pub const MAX_COORDINATE: u16 = (1 << WIDE_BITS) - 1;
