//! The whole state as plain data: copying it, hashing it, and saving and loading it as bytes.
//!
//! Each type lists its fields once, with the macros of `macros`. That list gives the [`State`]
//! encoding, which the hash and the bytes share. `docs/snapshots.md` describes the format.

mod container;
mod copy;
mod directory;
mod error;
mod load;
mod macros;
mod primitives;
mod reader;
mod save;
mod sink;

pub use error::SnapshotError;
#[cfg(feature = "solid")]
pub(crate) use load::{Directories, Loader};
pub(crate) use macros::{hash_as_state, state, state_enum};
pub(crate) use reader::{ANY_FINITE, NOT_NEGATIVE, Reader, Text, UNIT};
#[cfg(feature = "solid")]
pub(crate) use save::write_objects;
pub(crate) use sink::Sink;

use crate::{Physics, Result};
use sink::Writer;
use wobble_contracts::hash::{StateHash, StateHasher};

/// A part of the engine's state, with an encoding that is the same on every machine.
pub(crate) trait State: Sized {
    fn write<S: Sink>(&self, sink: &mut S);

    /// Refuses any value that the engine could not safely go on from.
    fn read(reader: &mut Reader<'_>) -> Result<Self>;
}

/// A field that takes no room while it is unused, so that adding one changes no earlier snapshot
/// and no hash.
pub(crate) trait Optional: Sized {
    fn unused() -> Self;

    fn is_used(&self) -> bool;
}

impl Physics {
    /// A hash of everything that later ticks depend on, which is all that [`save`](Self::save)
    /// writes. It is the same on every machine, and for any capacities.
    pub fn state_hash(&self) -> u64 {
        StateHasher::of(self)
    }

    /// How many bytes [`save`](Self::save) would write now.
    pub fn snapshot_len(&self) -> usize {
        self.write_snapshot(&mut [])
    }

    /// Writes the whole state to the start of `buffer`, and returns how many bytes that took.
    ///
    /// The bytes are the same on every machine, for any capacities and any cargo features. A buffer
    /// that is shorter than [`snapshot_len`](Self::snapshot_len) is refused, and left as it was.
    ///
    /// ```
    /// use wobble_core::{BodyDef, Shape, Storage, WorldDef};
    ///
    /// let mut physics = Storage::<8>::new();
    /// let world = physics.create_world(&WorldDef::new())?;
    /// let ball = physics.create_body(world, &BodyDef::new().shape(Shape::circle(9.0)))?;
    ///
    /// let mut buffer = [0; 1024];
    /// let length = physics.save(&mut buffer)?;
    /// let mut other = Storage::<2>::new();
    /// other.load(&buffer[..length])?;
    ///
    /// physics.tick(&mut ());
    /// other.tick(&mut ());
    /// assert_eq!(other.body(ball)?.position(), physics.body(ball)?.position());
    /// # Ok::<(), wobble_core::Error>(())
    /// ```
    pub fn save(&self, buffer: &mut [u8]) -> Result<usize> {
        let length = self.snapshot_len();
        let snapshot = container::reserve(buffer, length)?;
        self.write_snapshot(snapshot);
        container::seal(snapshot);
        Ok(length)
    }

    /// Replaces the whole state with one that [`save`](Self::save) wrote, on any machine and in this
    /// release or an earlier one. Under the same [`REVISION`](crate::REVISION), later ticks give the
    /// same bits as they would have there.
    ///
    /// Every byte is checked first. A snapshot is refused, with nothing changed, if it is damaged,
    /// needs a feature that this build lacks, or does not fit. The rules for room and for views are
    /// those of [`copy_from`](Self::copy_from).
    pub fn load(&mut self, snapshot: &[u8]) -> Result<()> {
        let reader = container::open(snapshot)?;
        // With no memory to build a copy in, the state is read twice.
        self.read_state(reader.clone(), load::Pass::Check)?;
        self.read_state(reader, load::Pass::Store)
    }

    /// Writes as much as fits, all but the container's own fields. Returns the whole length.
    #[inline(never)]
    fn write_snapshot(&self, buffer: &mut [u8]) -> usize {
        let mut writer = Writer::new(buffer, container::HEADER_LEN);
        self.write_state(&mut writer);
        writer.offset() + container::CHECKSUM_LEN
    }
}

impl StateHash for Physics {
    fn hash_state(&self, hasher: &mut StateHasher) {
        self.write_state(hasher);
    }
}
