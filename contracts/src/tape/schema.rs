//! A tape's JSON, as types. Each is validated as it is parsed, so that an error has a position.

use super::{error::RecordError, limits::MAX_FRAMES, touch};
use crate::{Surface, host::Message};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::{fmt, marker::PhantomData};
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, SeqAccess, Unexpected, Visitor};

/// The newest version of PocketJS's format.
const NEWEST_VERSION: i64 = 5;

/// The newest version of the `wobble` field: the one that brought `messages`.
pub const EXTRAS_VERSION: i64 = 2;

/// What PocketJS adds to an app's name to name its bundle.
pub const BUNDLE_SUFFIX: &str = "-main";

/// Only a file's version numbers, which can be read even if the rest is too new.
#[derive(Deserialize)]
#[serde(expecting = "a tape, which is a JSON object")]
pub struct Versions {
    #[serde(rename = "v")]
    _version: Option<Version<NEWEST_VERSION>>,
    #[serde(rename = "wobble")]
    _extras: Option<ExtrasVersion>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct ExtrasVersion {
    #[serde(rename = "v")]
    _version: Version<EXTRAS_VERSION>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tape, which is a JSON object")]
pub struct File {
    #[serde(rename = "v")]
    _version: Version<NEWEST_VERSION>,
    pub app: Option<String>,
    pub frames: Option<Integer>,
    pub masks: Masks,
    pub analog: Option<RunList<Bits16>>,
    pub right_analog: Option<RunList<Bits16>>,
    pub start_frame: Option<Integer<0>>,
    pub touch: Option<Vec<Pair<Integer, TouchWords>>>,
    pub touch_surfaces: Option<Vec<Pair<Integer, Vec<Integer<0, 1>>>>>,
    pub axes: Option<Vec<IgnoredAny>>,
    pub motion: Option<Vec<IgnoredAny>>,
    pub wobble: Option<Extras>,
}

/// The `wobble` field.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Extras {
    #[serde(rename = "v")]
    _version: Version<EXTRAS_VERSION>,
    pub settings: Option<BTreeMap<String, String>>,
    pub tilt: Option<RunList<Pair<TiltAxis, TiltAxis>>>,
    pub messages: Option<Vec<Pair<Integer, Message>>>,
}

/// `[[value, count], ...]`.
pub type RunList<T> = Vec<Pair<T, Integer<0>>>;
pub type Bits16 = Integer<0, { u16::MAX as i64 }>;
type TiltAxis = Integer<{ i16::MIN as i64 }, { i16::MAX as i64 }>;
/// JavaScript's bit operators give signed words.
type TouchWord = Integer<{ i32::MIN as i64 }, { u32::MAX as i64 }>;

#[derive(Deserialize)]
#[serde(try_from = "Integer<1>")]
struct Version<const NEWEST: i64>;

impl<const NEWEST: i64> TryFrom<Integer<1>> for Version<NEWEST> {
    type Error = String;

    fn try_from(Integer(version): Integer<1>) -> Result<Self, String> {
        if version > NEWEST {
            return Err(format!(
                "version {version} needs a newer Wobble; this reads up to {NEWEST}"
            ));
        }
        Ok(Self)
    }
}

/// The button track, which sets the tape's length.
#[derive(Deserialize)]
#[serde(try_from = "RunList<Bits16>")]
pub struct Masks {
    pub runs: RunList<Bits16>,
    pub frames: u32,
}

impl TryFrom<RunList<Bits16>> for Masks {
    type Error = RecordError;

    fn try_from(runs: RunList<Bits16>) -> Result<Self, RecordError> {
        let frames = runs.iter().fold(0, |sum, Pair(_, count)| count.0.saturating_add(sum));
        let frames = u32::try_from(frames).ok().filter(|frames| *frames <= MAX_FRAMES);
        Ok(Self { runs, frames: frames.ok_or(RecordError::Full)? })
    }
}

/// One frame's touch words.
#[derive(Deserialize)]
#[serde(try_from = "Vec<TouchWord>")]
pub struct TouchWords(pub Vec<u32>);

impl TryFrom<Vec<TouchWord>> for TouchWords {
    type Error = RecordError;

    fn try_from(words: Vec<TouchWord>) -> Result<Self, RecordError> {
        let words: Vec<_> = words.iter().map(|word| word.0 as u32).collect();
        let touches = words.iter().map(|word| touch::decode(*word, Surface::Primary));
        touch::check(&touches.collect::<Vec<_>>())?;
        Ok(Self(words))
    }
}

/// A whole number in a range. As in JavaScript, `2`, `2.0` and `2e0` are the same.
#[derive(Clone, Copy)]
pub struct Integer<const MIN: i64 = { i64::MIN }, const MAX: i64 = { i64::MAX }>(pub i64);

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
