//! Why a call failed. It becomes text only when asked for, so that a program that never asks does
//! not link the formatting code.

use core::fmt;
use wobble_core::Error;

pub(crate) type Result<T> = core::result::Result<T, Failure>;

#[derive(Clone, Copy)]
pub(crate) enum Failure {
    Refused(Error),
    /// The named argument is null.
    Null(&'static str),
    /// The named argument is not aligned for its type.
    Misaligned(&'static str),
    /// The number is not one of the named set.
    Unknown(&'static str, u32),
    /// The library was built without the named cargo feature.
    NeedsFeature(&'static str),
    Reentered,
    /// The named check of the self-test failed.
    OtherBits(&'static str),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(formatter),
            Self::Null(name) => write!(formatter, "`{name}` is null"),
            Self::Misaligned(name) => write!(formatter, "`{name}` is not aligned for its type"),
            Self::Unknown(set, number) => write!(formatter, "{number} is not a {set}"),
            Self::NeedsFeature(name) => {
                write!(formatter, "this needs a library built with `--features {name}`")
            }
            Self::OtherBits(check) => write!(formatter, "{check} does not give the standard bits"),
            Self::Reentered => formatter.write_str("the engine was called from its own callback"),
        }
    }
}
