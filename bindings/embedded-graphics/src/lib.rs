//! A menu of springs for embedded-graphics. It needs no allocator and no frame buffer.
//!
//! [`Menu`] is the part to copy. It lays out five cards and a cursor, lets the engine move them,
//! and draws them on any `DrawTarget`. The rest runs it on a Cortex-M4 and on a desktop.

#![no_std]

mod draw;
mod menu;
mod rounded_box;
mod strip;

pub use menu::{Key, Menu, MenuStorage, SCREEN};
pub use strip::Strip;

/// How many frames the demonstration lasts.
pub const DEMO_FRAMES: u32 = 300;

/// The key that the demonstration presses before `frame`. A device would read its buttons.
pub fn demo_key(frame: u32) -> Option<Key> {
    match frame {
        60 | 75 | 90 => Some(Key::Down),
        110 => Some(Key::Up),
        140 => Some(Key::Select),
        _ => None,
    }
}
