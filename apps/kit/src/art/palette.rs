//! The colours of Wobble's apps.

use wobble_contracts::frame::Color;

/// The background colour.
pub const GROUND: Color = Color::hex(0x17_1226);
/// Text, and the edges of stickers.
pub const PAPER: Color = Color::hex(0xfc_f6ff);
/// Text that matters less.
pub const DIM: Color = Color::hex(0xcb_bde2);
/// Small print.
pub const MUTED: Color = Color::hex(0x8e_80ac);
/// Outlines, and text on anything light.
pub const INK: Color = Color::hex(0x22_1338);
/// Shadows.
pub const SHADOW: Color = Color::hex(0x0a_0614);

/// Sticker pink.
pub const PINK: Color = Color::hex(0xff_5f9e);
/// Sticker yellow.
pub const YELLOW: Color = Color::hex(0xff_d23f);
/// Sticker cyan.
pub const CYAN: Color = Color::hex(0x3f_d0e8);
/// Sticker lilac.
pub const LILAC: Color = Color::hex(0xa9_8bff);
/// Sticker orange.
pub const ORANGE: Color = Color::hex(0xff_b45c);
/// Terrain, selections and confirmations.
pub const MINT: Color = Color::hex(0x7b_e0a3);
/// A button at rest.
pub const DENIM: Color = Color::hex(0x4f_3f96);

/// Interpolates linearly between two colours. `fraction` runs from 0 to 1.
#[inline]
pub const fn mix(from: Color, to: Color, fraction: f32) -> Color {
    const fn channel(from: u8, to: u8, fraction: i32) -> u8 {
        (from as i32 + (((to as i32 - from as i32) * fraction) >> 8)) as u8
    }
    let fraction = (fraction * 256.0) as i32;
    Color {
        r: channel(from.r, to.r, fraction),
        g: channel(from.g, to.g, fraction),
        b: channel(from.b, to.b, fraction),
        a: channel(from.a, to.a, fraction),
    }
}

/// The sticker colours, in an order in which neighbours look good together.
pub const STICKERS: [Color; 5] = [PINK, YELLOW, CYAN, LILAC, ORANGE];
