/// Which tests a body's moves have yet to be put to. One byte, as every contact writes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stir(u8);

/// It has moved since it was last tested against the colliders.
const FOR_WALLS: u8 = 1;
/// Some of its pairs have not been tested since it moved.
const FOR_PAIRS: u8 = 2;
/// That was by a contact, so the pairs before that one see it only in the next pass.
const FOR_NEXT_PASS: u8 = FOR_PAIRS << 1;
/// A contact has changed its centre or its speeds in this substep.
const TOUCHED: u8 = 8;
/// Its own move changed nothing, and nor will the next.
const RESTS: u8 = 16;

impl Stir {
    pub const NONE: Self = Self(0);
    /// It has just made its own move.
    pub const LOADED: Self = Self(FOR_WALLS | FOR_PAIRS);
    /// The same, far from any collider.
    pub const IN_THE_OPEN: Self = Self(FOR_PAIRS);
    /// The same, and that move was none.
    pub const COMING_TO_REST: Self = Self(FOR_PAIRS | RESTS);
    /// A contact has just moved it.
    pub const PUSHED: Self = Self(FOR_WALLS | FOR_PAIRS | FOR_NEXT_PASS | TOUCHED);

    #[inline]
    pub fn touch(&mut self) {
        self.0 |= TOUCHED;
    }

    #[inline]
    pub fn is_touched(self) -> bool {
        self.0 & TOUCHED != 0
    }

    /// Between substeps: whether the next would leave it as it is, unless something comes to it.
    #[inline]
    pub fn rests(self) -> bool {
        self.0 == RESTS
    }

    /// At its turn against the colliders, which ends its pass: whether it has to be tested.
    #[inline]
    pub fn end_pass(&mut self) -> bool {
        let before = self.0;
        self.0 = before & (TOUCHED | RESTS) | (before & FOR_NEXT_PASS) >> 1;
        before & FOR_WALLS != 0
    }

    /// Whether two bodies are just as they were when the last pass found them apart.
    #[inline]
    pub fn both_still(self, other: Self) -> bool {
        (self.0 | other.0) & FOR_PAIRS == 0
    }
}
