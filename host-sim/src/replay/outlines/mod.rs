//! Draws the state of a recording as outlines, since it has no art of its own.

mod figure;
mod framing;
mod scene;

pub use framing::{Extent, Framing};
pub use scene::Scene;

/// The colours, each with one meaning.
mod ink {
    use wobble_contracts::frame::Color;

    pub const MARGIN: Color = Color::hex(0x0b_0c19);
    pub const PAPER: Color = Color::hex(0x17_1a30);
    pub const GRID: Color = Color::hex(0x2c_3152);
    pub const TEXT: Color = Color::hex(0xe9_ebfa);
    pub const AWAKE: Color = Color::hex(0xff_b454);
    pub const ASLEEP: Color = Color::hex(0x8f_9cff);
    pub const HELD: Color = Color::hex(0xff_6fa5);
    pub const HOME: Color = Color::hex(0x6c_74a3);
    pub const COLLIDER: Color = Color::hex(0xa3_abc7);
    pub const ZONE: Color = Color::hex(0x5f_dfa5);
    pub const WATER: Color = Color::hex(0x4c_c3f5);
    pub const JOINT: Color = Color::hex(0xf4_f1d0);
    pub const PARTICLE: Color = Color::hex(0xff_e27a);

    /// What the key at the foot of a picture explains, where the run has it.
    pub const KEY: [(&str, Color); 8] = [
        ("awake", AWAKE),
        ("asleep", ASLEEP),
        ("held", HELD),
        ("home", HOME),
        ("collider", COLLIDER),
        ("zone", ZONE),
        ("joint", JOINT),
        ("water", WATER),
    ];
}
