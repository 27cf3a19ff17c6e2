use super::Text;
use crate::Error;
use core::fmt;

/// What is wrong with a snapshot, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SnapshotError {
    field: Text,
    cause: Text,
    offset: u32,
}

impl SnapshotError {
    pub(super) fn at(offset: usize, field: Text, cause: Text) -> Error {
        Error::Snapshot(Self { field, cause, offset: offset as u32 })
    }

    /// Where the value that was refused starts, in bytes from the start of the snapshot.
    pub fn offset(&self) -> usize {
        self.offset as usize
    }

    /// The name of that value, such as `Body.position`.
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// What is wrong with it, in words that follow its name, such as `is out of range`.
    pub fn cause(&self) -> &'static str {
        self.cause
    }
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "snapshot, byte {}: {} {}", self.offset(), self.field, self.cause)
    }
}
