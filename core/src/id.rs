//! A handle type for each kind of object, so that one cannot be passed for another.

use crate::snapshot::{hash_as_state, state};
use wobble_contracts::wire::{Handle, Kind};

macro_rules! id {
    ($(#[$doc:meta])* $id:ident, $kind:ident) => {
        $(#[$doc])*
        ///
        /// It goes stale when the object is destroyed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(crate) Handle);

        impl $id {
            /// The id for a handle from the wire, if it is of this kind.
            pub fn from_handle(handle: Handle) -> Option<Self> {
                (handle.kind() == Some(Kind::$kind)).then_some(Self(handle))
            }
        }

        impl From<$id> for Handle {
            fn from(id: $id) -> Self {
                id.0
            }
        }

        // The wire lets a ghost or an owner be any handle, so a stored id's kind is not checked.
        state!(fixed $id { 0 });
        hash_as_state!($id);
    };
}

id!(
    /// Names a [`World`](crate::World).
    WorldId, World
);
id!(
    /// Names a [`Body`](crate::Body).
    BodyId, Body
);
id!(
    /// Names a [`Collider`](crate::Collider).
    ColliderId, Collider
);
id!(
    /// Names a [`Zone`](crate::Zone).
    ZoneId, Zone
);
id!(
    /// Names an [`Emitter`](crate::Emitter).
    EmitterId, Emitter
);
#[cfg(feature = "solid")]
id!(
    /// Names a [`Joint`](crate::Joint).
    JointId, Joint
);
