//! The phosphor screen. Its glow is baked into its sprites, so that it costs nothing to draw.

mod font;
mod pen;
mod renderer;
mod sprite_sheet;
mod trails;

pub use font::superscript;
pub use pen::Pen;
pub use renderer::{Renderer3d, circle};
pub use sprite_sheet::SpriteSheet;
pub use trails::Trails;

/// The colours of the screen.
pub mod colors {
    use wobble_contracts::frame::Color;

    pub const DARK: Color = Color::hex(0x01_0905);
    pub const GREEN: Color = Color::hex(0x46_ff8c);
    /// Where the beam burns brightest.
    pub const HOT: Color = Color::hex(0xc4_ffd6);
    pub const DIM: Color = Color::hex(0x24_a85e);
    pub const FAINT: Color = Color::hex(0x12_6036);
    pub const AMBER: Color = Color::hex(0xff_c94d);
    pub const CYAN: Color = Color::hex(0x45_dcf0);
    pub const RED: Color = Color::hex(0xff_2e2e);
}
