//! The player's preferences, which apply to every scene, and the settings file that stores them.

use crate::choice::{Choice, choice};
use alloc::format;
use core::ops::{Index, IndexMut};
use core::{fmt, str::FromStr};
use wobble_contracts::{hash_fields, input::Buttons};
use wobble_kit::hotkeys::{Hotkeys, Trigger};
use wobble_kit::text::{END, ReadError, body_up_to};

/// Far more than a file needs. It bounds the memory that reading takes.
const MAX_LINES: usize = 4096;
const HEADER: &str = "wobble-sandbox-settings";
/// The version that is written, and the newest that is read.
const VERSION: u32 = 1;

choice! {
    /// A preference that is on or off.
    Switch {
        Grid = "grid" "Grid",
        Plot = "plot" "Energy",
        Contacts = "contacts" "Contacts",
        Normals = "normals" "Normals",
        Bounds = "bounds" "Bounds",
        Sleep = "sleep" "Sleep",
        SnapGround = "snap-ground" "Land",
        SnapPlacing = "snap-placing" "Placing",
        SnapDragging = "snap-dragging" "Dragging",
        Tilt = "tilt" "Tilt the console",
    }
}

choice! {
    /// A command that a hotkey or a button can run.
    Command {
        Pause = "pause" "Pause",
        Step = "step" "Step",
        Slow = "slow" "Slow",
        Reset = "reset" "Reset",
        Undo = "undo" "Undo",
        Redo = "redo" "Redo",
        DriveLeft = "drive-left" "Drive left",
        DriveRight = "drive-right" "Drive right",
        ZoomOut = "zoom-out" "Zoom out",
        ZoomIn = "zoom-in" "Zoom in",
        NextTool = "next-tool" "Next tool",
        More = "more" "More",
    }
}

/// The default hotkeys. They avoid the keys that the simulator uses.
const DEFAULT_HOTKEYS: [(Command, Buttons, char); Command::ALL.len()] = [
    (Command::Pause, Buttons::X, 'k'),
    (Command::Step, Buttons::empty(), '.'),
    (Command::Slow, Buttons::empty(), ','),
    (Command::Reset, Buttons::empty(), 'j'),
    (Command::Undo, Buttons::Y, 'z'),
    (Command::Redo, Buttons::empty(), 'u'),
    (Command::DriveLeft, Buttons::L, '['),
    (Command::DriveRight, Buttons::R, ']'),
    (Command::ZoomOut, Buttons::ZL, '-'),
    (Command::ZoomIn, Buttons::ZR, '='),
    (Command::NextTool, Buttons::empty(), 'w'),
    (Command::More, Buttons::empty(), 'o'),
];

/// The switches and the hotkeys.
#[derive(Clone, Debug, PartialEq)]
pub struct Preferences {
    switches: [bool; Switch::ALL.len()],
    /// The bindings, indexed by command.
    pub hotkeys: Hotkeys<{ Command::ALL.len() }>,
}
hash_fields!(Preferences { switches, hotkeys });

impl Default for Preferences {
    fn default() -> Self {
        let mut defaults = Self { switches: Default::default(), hotkeys: Hotkeys::default() };
        defaults[Switch::Plot] = true;
        for (command, button, key) in DEFAULT_HOTKEYS {
            let triggers = button.iter().map(Trigger::Button).chain([Trigger::Key(key)]);
            triggers.for_each(|trigger| defaults.hotkeys.bind(command as usize, trigger));
        }
        defaults
    }
}

impl Index<Switch> for Preferences {
    type Output = bool;

    fn index(&self, switch: Switch) -> &bool {
        &self.switches[switch as usize]
    }
}

impl IndexMut<Switch> for Preferences {
    fn index_mut(&mut self, switch: Switch) -> &mut bool {
        &mut self.switches[switch as usize]
    }
}

impl fmt::Display for Preferences {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{HEADER} {VERSION}\non")?;
        let mut on = Switch::ALL.iter().filter(|switch| self[**switch]);
        on.try_for_each(|switch| write!(out, " {}", switch.word()))?;
        for &command in Command::ALL {
            write!(out, "\n{}", command.word())?;
            self.hotkeys
                .triggers(command as usize)
                .try_for_each(|trigger| write!(out, " {trigger}"))?;
        }
        writeln!(out, "\n{END}")
    }
}

impl FromStr for Preferences {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut preferences = Self::default();
        for line in body_up_to(text, HEADER, VERSION, MAX_LINES)? {
            if line.word == "on" {
                preferences.switches = line.read(|fields| {
                    Ok(core::array::from_fn(|index| fields.flag(Switch::ALL[index].word())))
                })?;
                continue;
            }
            let unknown = |word: &str| line.error(format!("\"{word:.24}\" has no place here"));
            let command = Command::named(&line.word).ok_or_else(|| unknown(&line.word))? as usize;
            preferences.hotkeys.unbind(command);
            for word in line.rest.split_whitespace().take_while(|word| !word.starts_with('#')) {
                preferences
                    .hotkeys
                    .bind(command, Trigger::named(word).ok_or_else(|| unknown(word))?);
            }
        }
        Ok(preferences)
    }
}
