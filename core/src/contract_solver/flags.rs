//! Dirty flags, which let a pass skip the tests whose inputs have not changed.

/// Which tests a body still needs. It is one byte, because every contact writes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct DirtyFlags(u8);

/// The body has moved since it was last tested against the colliders.
const TEST_COLLIDERS: u8 = 1;
/// Some of the body's pairs have not been tested since it moved.
const TEST_PAIRS: u8 = 2;
/// A contact moved the body in the middle of a pass, so its earlier pairs need the next pass too.
const TEST_PAIRS_NEXT_PASS: u8 = TEST_PAIRS << 1;
/// A contact has changed the body's centre or velocities in this substep.
const MODIFIED: u8 = 8;
/// Integration left the body unchanged, and will do so again.
const RESTING: u8 = 16;

impl DirtyFlags {
    pub const NONE: Self = Self(0);
    /// The body has just been integrated.
    pub const MOVED: Self = Self(TEST_COLLIDERS | TEST_PAIRS);
    /// The body has just been integrated, and is far from any collider.
    pub const MOVED_IN_FREE_SPACE: Self = Self(TEST_PAIRS);
    /// The body is far from any collider, and integration has just left it unchanged.
    pub const STATIONARY: Self = Self(TEST_PAIRS | RESTING);
    /// A contact has just moved the body.
    pub const PUSHED: Self = Self(TEST_COLLIDERS | TEST_PAIRS | TEST_PAIRS_NEXT_PASS | MODIFIED);

    #[inline]
    pub fn mark_modified(&mut self) {
        self.0 |= MODIFIED;
    }

    #[inline]
    pub fn is_modified(self) -> bool {
        self.0 & MODIFIED != 0
    }

    /// Whether the next substep can skip the body's integration. Ask between substeps.
    #[inline]
    pub fn is_resting(self) -> bool {
        self.0 == RESTING
    }

    /// Ends the body's pass. Returns whether it must be tested against the colliders.
    #[inline]
    pub fn end_pass(&mut self) -> bool {
        let before = self.0;
        self.0 = before & (MODIFIED | RESTING) | (before & TEST_PAIRS_NEXT_PASS) >> 1;
        before & TEST_COLLIDERS != 0
    }

    /// Whether neither body has moved since the last pass found the two apart.
    #[inline]
    pub fn both_clean(self, other: Self) -> bool {
        (self.0 | other.0) & TEST_PAIRS == 0
    }
}
