//! The shapes of JSON that a tape is made of.

use core::{fmt, marker::PhantomData};
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, SeqAccess, Unexpected, Visitor};

/// A whole number in a range. As in JavaScript, `2`, `2.0` and `2e0` are the same.
#[derive(Clone, Copy)]
pub struct Integer<const MIN: i64 = { i64::MIN }, const MAX: i64 = { i64::MAX }>(pub i64);

impl<const MIN: i64, const MAX: i64> Integer<MIN, MAX> {
    /// This as a frame or a count of frames. One that is out of range is past the end of any tape.
    pub fn to_frames(self) -> u32 {
        self.0.try_into().unwrap_or(u32::MAX)
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for Integer<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(Self(0))
    }
}

impl<const MIN: i64, const MAX: i64> Visitor<'_> for Integer<MIN, MAX> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (MIN, MAX) {
            (i64::MIN, i64::MAX) => write!(out, "a whole number"),
            (_, i64::MAX) => write!(out, "a whole number from {MIN} up"),
            _ => write!(out, "a whole number from {MIN} to {MAX}"),
        }
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self, E> {
        if (MIN..=MAX).contains(&number) {
            Ok(Self(number))
        } else {
            Err(E::invalid_value(Unexpected::Signed(number), &self))
        }
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self, E> {
        if number % 1.0 == 0.0 {
            self.visit_i64(number as i64)
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }
}

/// `[first, second]`. A tuple would report a third item as "trailing characters".
pub struct Pair<A, B>(pub A, pub B);

impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Deserialize<'de> for Pair<A, B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(PairVisitor(PhantomData))
    }
}

struct PairVisitor<A, B>(PhantomData<(A, B)>);

impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Visitor<'de> for PairVisitor<A, B> {
    type Value = Pair<A, B>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of two items")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<Self::Value, S::Error> {
        let first = items.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let second = items.next_element()?.ok_or_else(|| Error::invalid_length(1, &self))?;
        match items.next_element::<IgnoredAny>()? {
            None => Ok(Pair(first, second)),
            Some(_) => Err(Error::custom("too many items, expected a list of two")),
        }
    }
}

/// Takes the items of a list one at a time.
pub trait Sink<T>: Default {
    fn add(&mut self, item: T);
}

/// A list of `T`s that goes straight into a compact `S`. A 3DS has no memory for a `Vec` of them.
pub struct Streamed<T, S>(pub S, PhantomData<T>);

impl<T, S: Default> Default for Streamed<T, S> {
    fn default() -> Self {
        Self(S::default(), PhantomData)
    }
}

impl<'de, T: Deserialize<'de>, S: Sink<T>> Deserialize<'de> for Streamed<T, S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de, T: Deserialize<'de>, S: Sink<T>> Visitor<'de> for Streamed<T, S> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.0.add(item);
        }
        Ok(self)
    }
}
