use crate::snapshot::state;

/// The layer that an object is on unless told otherwise.
pub(crate) const DEFAULT_LAYER: u32 = 1;
/// The layers that an object touches unless told otherwise.
pub(crate) const DEFAULT_MASK: u32 = 0xffff;

/// Which layers an object is on, and which it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Filter {
    pub layer: u32,
    pub mask: u32,
}
state!(fixed Filter { layer, mask });

impl Filter {
    /// Touches nothing.
    pub const NONE: Self = Self { layer: 0, mask: 0 };

    /// Two objects touch when each one's layer is in the other's mask.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.layer & other.mask != 0 && other.layer & self.mask != 0
    }
}
