//! All that an app learns from outside in one frame.
//!
//! Every value is text or a whole number, so a tape stores it exactly.

use crate::{Surface, host::Message};
use alloc::vec::Vec;

/// The controls during one frame. The default is an untouched, level console.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The buttons that are held, whether or not they were just pressed.
    pub buttons: Buttons,
    /// The circle pad.
    pub stick: Stick,
    /// The second stick.
    pub right_stick: Stick,
    /// The contacts on both screens. One that is no longer listed has been lifted.
    pub touches: Vec<Touch>,
    /// How far the console is tipped.
    pub tilt: Tilt,
    /// The host's messages, in order: answers to requests, and typed keys.
    pub messages: Vec<Message>,
}

impl Input {
    /// This input with `buttons` held.
    #[must_use]
    pub fn buttons(self, buttons: Buttons) -> Self {
        Self { buttons, ..self }
    }

    /// This input with the circle pad at `stick`.
    #[must_use]
    pub fn stick(self, stick: Stick) -> Self {
        Self { stick, ..self }
    }

    /// This input with the second stick at `right_stick`.
    #[must_use]
    pub fn right_stick(self, right_stick: Stick) -> Self {
        Self { right_stick, ..self }
    }

    /// This input with one more contact.
    #[must_use]
    pub fn touch(mut self, touch: Touch) -> Self {
        self.touches.push(touch);
        self
    }

    /// This input with the console tipped by `tilt`.
    #[must_use]
    pub fn tilt(self, tilt: Tilt) -> Self {
        Self { tilt, ..self }
    }

    /// This input with one more message.
    #[must_use]
    pub fn message(mut self, message: Message) -> Self {
        self.messages.push(message);
        self
    }
}

bitflags::bitflags! {
    /// A set of buttons, by their names on a 3DS and their bits in a tape.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Buttons: u16 {
        /// SELECT.
        const SELECT = 0x0001;
        /// START.
        const START = 0x0008;
        /// Up on the d-pad.
        const UP = 0x0010;
        /// Right on the d-pad.
        const RIGHT = 0x0020;
        /// Down on the d-pad.
        const DOWN = 0x0040;
        /// Left on the d-pad.
        const LEFT = 0x0080;
        /// The left shoulder button.
        const L = 0x0100;
        /// The right shoulder button.
        const R = 0x0200;
        /// The second left shoulder button.
        const ZL = 0x0400;
        /// The second right shoulder button.
        const ZR = 0x0800;
        /// X, which PocketJS calls TRIANGLE.
        const X = 0x1000;
        /// A, which PocketJS calls CIRCLE.
        const A = 0x2000;
        /// B, which PocketJS calls CROSS.
        const B = 0x4000;
        /// Y, which PocketJS calls SQUARE.
        const Y = 0x8000;
    }
}

/// An analogue stick, with no dead zone. Each axis is 128 at the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stick {
    /// From 0, left, to 255, right.
    pub x: u8,
    /// From 0, up, to 255, down.
    pub y: u8,
}

impl Stick {
    /// An untouched stick.
    pub const CENTRE: Self = Self { x: 128, y: 128 };
}

impl Default for Stick {
    fn default() -> Self {
        Self::CENTRE
    }
}

/// How far the console is tipped from the way it is normally held, in thousandths of a g.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tilt {
    /// Gravity toward the right edge: 1000 when that edge points at the floor.
    pub x: i16,
    /// Gravity toward the bottom edge, relative to the way the console is normally held.
    pub y: i16,
}

/// A stylus or finger on a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The same for as long as the contact is down.
    pub id: u8,
    /// The screen touched.
    pub surface: Surface,
    /// Pixels from that screen's left edge, below 1,024.
    pub x: u16,
    /// Pixels from that screen's top edge, below 1,024.
    pub y: u16,
    /// The contact ends here without counting as a lift, and its position means nothing.
    pub cancelled: bool,
}

impl Touch {
    /// A live contact.
    pub const fn new(id: u8, surface: Surface, x: u16, y: u16) -> Self {
        Self { id, surface, x, y, cancelled: false }
    }

    /// The 3DS's stylus, at a pixel of the bottom screen.
    pub const fn stylus(x: u16, y: u16) -> Self {
        Self::new(0, Surface::Auxiliary, x, y)
    }

    /// The record that cancels this contact.
    #[must_use]
    pub const fn cancel(self) -> Self {
        Self { x: 0, y: 0, cancelled: true, ..self }
    }
}
