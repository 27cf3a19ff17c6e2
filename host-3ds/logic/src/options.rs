//! What the owner can switch on and off, and the file that remembers it.

use crate::card::Card;
use std::{fmt, str::FromStr};
use wobble_contracts::host::{Path, Store};
use wobble_kit::text::{self, END, ReadError};

const FILE: &str = "options.txt";
const HEADER: &str = "wobble-3ds-options";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Sound,
    Tilt,
    FrameTimes,
}

impl Switch {
    const ALL: [Self; 3] = [Self::Sound, Self::Tilt, Self::FrameTimes];

    /// The first word of its line in the file.
    fn word(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Tilt => "tilt",
            Self::FrameTimes => "frame-times",
        }
    }
}

/// Whether each [`Switch`] is on.
#[derive(Clone, Copy, Debug)]
pub struct Options([bool; Switch::ALL.len()]);

impl Default for Options {
    fn default() -> Self {
        Self(Switch::ALL.map(|switch| switch != Switch::FrameTimes))
    }
}

impl Options {
    /// The options on the card, or the defaults if it has none.
    pub fn load(card: &Card) -> Result<Self, String> {
        let parse = |text: String| text.parse().map_err(|error: ReadError| error.to_string());
        let options = card.folder().load(&path()).and_then(|text| text.map(parse).transpose());
        options
            .map(Option::unwrap_or_default)
            .map_err(|cause| format!("Can't read {FILE}: {cause}"))
    }

    pub fn save(self, card: &Card) -> Result<(), String> {
        let saved = card.folder().save(&path(), &self.to_string());
        saved.map_err(|cause| format!("Can't write {FILE}: {cause}"))
    }

    pub fn is_on(self, switch: Switch) -> bool {
        self.0[switch as usize]
    }

    pub fn toggle(&mut self, switch: Switch) {
        self.0[switch as usize] ^= true;
    }
}

fn path() -> Path {
    Path::new(FILE).expect("the name is valid")
}

impl FromStr for Options {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut options = Self::default();
        for line in text::body(text, HEADER, VERSION)? {
            let switch = Switch::ALL.into_iter().find(|switch| switch.word() == line.word);
            let unknown = || line.error("it should start with sound, tilt or frame-times");
            options.0[switch.ok_or_else(unknown)? as usize] =
                line.read(|fields| match (fields.flag("on"), fields.flag("off")) {
                    (is_on, is_off) if is_on != is_off => Ok(is_on),
                    _ => Err("it should end with on or off".into()),
                })?;
        }
        Ok(options)
    }
}

impl fmt::Display for Options {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{HEADER} {VERSION}")?;
        for switch in Switch::ALL {
            writeln!(out, "{} {}", switch.word(), if self.is_on(switch) { "on" } else { "off" })?;
        }
        writeln!(out, "{END}")
    }
}
