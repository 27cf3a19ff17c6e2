use core::fmt;
use wobble_contracts::wire::{Handle, Kind};

/// What the engine's calls return. A call that fails has changed nothing.
pub type Result<T> = core::result::Result<T, Error>;

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
// A whole word for the tag, so that an error is not passed on in odd pieces of 1 and 2 bytes.
#[repr(u32)]
pub enum Error {
    /// The handle names no live object.
    Stale(Handle),
    /// Every slot for this kind of object is taken.
    Full(Kind),
    /// The named number is NaN or infinite.
    NotFinite(&'static str),
    /// A list is past its limit.
    #[non_exhaustive]
    OverLimit {
        /// What there is too much of.
        what: &'static str,
        /// The most there may be.
        limit: usize,
    },
    /// A whole number is outside its range.
    #[non_exhaustive]
    OutOfRange {
        /// Which number.
        what: &'static str,
        /// The least it may be.
        least: u32,
        /// The most it may be.
        most: u32,
    },
    /// The named thing is needed and was not given.
    Missing(&'static str),
    /// The number names no kind of object.
    UnknownKind(u32),
    /// The named thing needs a solid world, or the `solid` feature that such a world needs.
    NeedsSolid(&'static str),
    /// A polygon's outline turns both ways, or crosses itself.
    NotConvex,
    /// A joint's two bodies are the same one, or are in different worlds.
    Unjoinable,
    /// A snapshot is damaged, or holds something that this build cannot load.
    Snapshot(crate::SnapshotError),
    /// A soft body's outline crosses itself, or has next to no area.
    NotSimple,
    /// A body has a shape and a mask, in a [`SpringStorage`](crate::SpringStorage).
    NeedsContacts,
    /// A soft body was given a shape that only a rigid one can have.
    NotSoft,
}

impl Error {
    /// An [`OverLimit`](Self::OverLimit), for code built on the engine that has limits of its own.
    pub const fn over_limit(what: &'static str, limit: usize) -> Self {
        Self::OverLimit { what, limit }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stale(Handle(bits)) => write!(formatter, "handle {bits:#x} names no live object"),
            Self::Full(kind) => write!(formatter, "no room for another {}", kind.name()),
            Self::NotFinite(what) => write!(formatter, "`{what}` is not a finite number"),
            Self::OverLimit { what, limit } => write!(formatter, "more than {limit} {what}"),
            Self::OutOfRange { what, least, most } => {
                write!(formatter, "{what} must be from {least} to {most}")
            }
            Self::Missing(what) => write!(formatter, "{what} is missing"),
            Self::UnknownKind(number) => write!(formatter, "{number} is not a kind of object"),
            Self::NeedsSolid(what) => write!(formatter, "{what} needs the solid solver"),
            Self::Snapshot(error) => error.fmt(formatter),
            Self::NotConvex => formatter.write_str("the polygon is not convex"),
            Self::NotSimple => formatter.write_str("the outline crosses itself or has no area"),
            Self::NotSoft => {
                formatter.write_str("a soft body must be a circle, a box or a polygon")
            }
            Self::NeedsContacts => formatter
                .write_str("this storage has no collisions: give a body with a shape a mask of 0"),
            Self::Unjoinable => {
                formatter.write_str("a joint needs two different bodies of one world")
            }
        }
    }
}

impl core::error::Error for Error {}
