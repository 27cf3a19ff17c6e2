//! A tape's JSON, as types. Each is validated as it is parsed, so that an error has a position.

use super::json::{Integer, Pair, Sink, Streamed};
use super::limits::{MAX_CONTACTS, MAX_FRAMES};
use super::touch;
use super::{RunLengthTrack, error::RecordError, frame_lists::FrameLists};
use crate::input::{Buttons, Stick, Tilt};
use crate::{Surface, host::Message};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use serde::Deserialize;
use serde::de::IgnoredAny;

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
    pub analog: Option<RunList<Bits16, Stick>>,
    pub right_analog: Option<RunList<Bits16, Stick>>,
    pub start_frame: Option<Integer<0>>,
    pub touch: Option<Streamed<Pair<Integer, TouchWords>, FrameLists<u32>>>,
    pub touch_surfaces: Option<Streamed<Pair<Integer, Surfaces>, FrameLists<Surface>>>,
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
    pub tilt: Option<RunList<Pair<TiltAxis, TiltAxis>, Tilt>>,
    pub messages: Option<Vec<Pair<Integer, Message>>>,
}

/// `[[value, count], ...]`, where each value is an `S` that stands for a `T`.
pub type RunList<S, T> = Streamed<Pair<S, Integer<0>>, RunLengthTrack<T>>;
type Surfaces = Vec<Integer<0, 1>>;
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
#[serde(try_from = "RunList<Bits16, Buttons>")]
pub struct Masks(pub RunLengthTrack<Buttons>);

impl TryFrom<RunList<Bits16, Buttons>> for Masks {
    type Error = RecordError;

    fn try_from(runs: RunList<Bits16, Buttons>) -> Result<Self, RecordError> {
        if runs.0.frames() > MAX_FRAMES { Err(RecordError::Full) } else { Ok(Self(runs.0)) }
    }
}

/// Converts a value in a file to the one that it stands for.
pub trait Decode<T> {
    fn decode(self) -> T;
}

impl Decode<Buttons> for Bits16 {
    fn decode(self) -> Buttons {
        Buttons::from_bits_retain(self.0 as u16)
    }
}

impl Decode<Stick> for Bits16 {
    fn decode(self) -> Stick {
        let [x, y] = (self.0 as u16).to_be_bytes();
        Stick { x, y }
    }
}

impl Decode<Tilt> for Pair<TiltAxis, TiltAxis> {
    fn decode(self) -> Tilt {
        Tilt { x: self.0.0 as i16, y: self.1.0 as i16 }
    }
}

impl<S: Decode<T>, T: Copy + Default + PartialEq> Sink<Pair<S, Integer<0>>> for RunLengthTrack<T> {
    fn add(&mut self, Pair(value, count): Pair<S, Integer<0>>) {
        self.push(value.decode(), count.to_frames());
    }
}

impl Sink<Pair<Integer, TouchWords>> for FrameLists<u32> {
    fn add(&mut self, Pair(frame, words): Pair<Integer, TouchWords>) {
        self.push(frame.to_frames(), words.0);
    }
}

impl Sink<Pair<Integer, Surfaces>> for FrameLists<Surface> {
    fn add(&mut self, Pair(frame, surfaces): Pair<Integer, Surfaces>) {
        self.push(frame.to_frames(), surfaces.iter().map(|number| Surface::ALL[number.0 as usize]));
    }
}

/// One frame's touch words.
#[derive(Deserialize)]
#[serde(try_from = "Vec<TouchWord>")]
pub struct TouchWords(pub Vec<u32>);

impl TryFrom<Vec<TouchWord>> for TouchWords {
    type Error = RecordError;

    fn try_from(words: Vec<TouchWord>) -> Result<Self, RecordError> {
        if words.len() > 2 * MAX_CONTACTS {
            return Err(RecordError::TooManyTouches);
        }
        let words: Vec<_> = words.iter().map(|word| word.0 as u32).collect();
        let touches = words.iter().map(|word| touch::decode(*word, Surface::Primary));
        touch::check(&touches.collect::<Vec<_>>())?;
        Ok(Self(words))
    }
}
