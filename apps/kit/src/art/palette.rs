//! The colours of Wobble's apps.

use wobble_contracts::frame::Color;

/// The night behind everything.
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

/// The sticker colours, in an order in which neighbours look good together.
pub const STICKERS: [Color; 5] = [PINK, YELLOW, CYAN, LILAC, ORANGE];
