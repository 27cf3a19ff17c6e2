use crate::hash::{StateHash, StateHasher};

/// One of the two screens that a world spans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Surface {
    /// The main screen: the top one on a 3DS.
    #[default]
    Primary = 0,
    /// The second screen: the touch screen on a 3DS.
    Auxiliary = 1,
}

impl Surface {
    /// Both surfaces, in wire order.
    pub const ALL: [Self; 2] = [Self::Primary, Self::Auxiliary];

    /// Width and height of the screen that apps draw for, in pixels.
    pub const fn screen_size(self) -> [u16; 2] {
        match self {
            Self::Primary => [400, 240],
            Self::Auxiliary => [320, 240],
        }
    }

    /// Where the screen's top left corner is on the console's face, in pixels. The 56 px between
    /// the screens are the hinge.
    pub const fn screen_origin(self) -> [u16; 2] {
        match self {
            Self::Primary => [0, 0],
            Self::Auxiliary => [40, 296],
        }
    }
}

impl StateHash for Surface {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(*self as u32);
    }
}
