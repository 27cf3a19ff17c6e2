//! A cursor over a snapshot's bytes, which knows what it is reading so that it can say so.

use super::{Optional, SnapshotError, State};
use crate::math::LARGEST;
use crate::{Error, Result};
use core::ops::RangeInclusive;

/// A string behind a thin pointer, so that an [`Error`] with two of them is no larger than any other.
pub(crate) type Text = &'static &'static str;

/// The most that a stored number may be unless its field says otherwise. Some are sums of a few
/// inputs, and a product of four is still finite.
const MAX_STORED: f32 = 4.0 * LARGEST;
pub(crate) const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=MAX_STORED;
pub(crate) const UNIT: RangeInclusive<f32> = 0.0..=1.0;
/// For a number that is a product of inputs, such as an area or a force.
pub(crate) const ANY_FINITE: RangeInclusive<f32> = f32::MIN..=f32::MAX;

/// A named value, and the offset of its first byte.
#[derive(Clone, Copy)]
struct Place {
    field: Text,
    offset: usize,
}

#[derive(Clone)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    /// The innermost field that is being read.
    place: Place,
    /// The least and the most that its floats may be.
    range: [f32; 2],
}

impl<'a> Reader<'a> {
    pub const OUT_OF_RANGE: Text = &"is out of range";
    pub const UNKNOWN: Text = &"is not known to this release";

    pub fn new(bytes: &'a [u8], offset: usize) -> Self {
        let place = Place { field: &"the state", offset };
        Self { bytes, offset, place, range: [-MAX_STORED, MAX_STORED] }
    }

    /// An error about the field that is being read.
    pub fn refuse(&self, cause: Text) -> Error {
        SnapshotError::at(self.place.offset, self.place.field, cause)
    }

    pub fn require(&self, holds: bool, cause: Text) -> Result<()> {
        if holds { Ok(()) } else { Err(self.refuse(cause)) }
    }

    /// Names what starts here, until another name is given.
    pub fn begin(&mut self, field: Text) {
        self.place = Place { field, offset: self.offset };
    }

    pub fn is_finished(&self) -> bool {
        self.offset == self.bytes.len()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.bytes[self.offset..].get(..count);
        let taken = taken.ok_or_else(|| self.refuse(&"is cut short"))?;
        self.offset += count;
        Ok(taken)
    }

    /// A little-endian number of at most 4 bytes.
    #[inline(never)]
    pub fn number(&mut self, bytes: usize) -> Result<u32> {
        Ok(self.take(bytes)?.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    #[inline(never)]
    pub fn float(&mut self) -> Result<f32> {
        let number = f32::from_bits(self.number(4)?);
        self.require(number.is_finite(), &"is not a finite number")?;
        self.require(self.range[0] <= number && number <= self.range[1], Self::OUT_OF_RANGE)?;
        Ok(number)
    }

    pub fn read<T: State>(&mut self) -> Result<T> {
        T::read(self)
    }

    #[inline(never)]
    pub fn field<T: State>(&mut self, name: Text) -> Result<T> {
        let outer = self.place;
        self.begin(name);
        let value = self.read();
        self.place = outer;
        value
    }

    /// Reads a field whose floats must all be in `range`, except those with a range of their own.
    #[inline(never)]
    pub fn field_in<T: State>(&mut self, name: Text, range: RangeInclusive<f32>) -> Result<T> {
        let outer = core::mem::replace(&mut self.range, [*range.start(), *range.end()]);
        let value = self.field(name);
        self.range = outer;
        value
    }

    /// Reads a field with a minimum of its own, and the maximum of the field that it is in.
    pub fn field_from<T: State>(&mut self, name: Text, minimum: f32) -> Result<T> {
        self.field_in(name, minimum..=self.range[1])
    }

    /// Reads the bits that say which optional fields follow. Only the `known` ones may be set.
    #[inline(never)]
    pub fn options(&mut self, known: u8) -> Result<u8> {
        let bits: u8 = self.read()?;
        self.require(bits & !known == 0, &"has a field that is not known to this release")?;
        Ok(bits)
    }

    pub fn optional<T: State + Optional>(&mut self, name: Text, is_present: bool) -> Result<T> {
        if !is_present {
            return Ok(T::unused());
        }
        let offset = self.offset;
        let value = Some(self.field(name)?).filter(T::is_used);
        value.ok_or_else(|| SnapshotError::at(offset, name, &"is present but empty"))
    }
}
