use super::{Kind, Outline};
use wobble_core::math::{radians, sin_cos};

/// Enough to roll without bumping.
const CORNERS: u8 = 20;

pub static KIND: Kind = Kind {
    word: "oval",
    title: "Oval",
    rank: 4,
    is_even: false,
    outline: |half| Outline::stretched((0..CORNERS).map(on_the_circle), half),
};

fn on_the_circle(corner: u8) -> [f32; 2] {
    let (sin, cos) = sin_cos(radians(360.0 * f32::from(corner) / f32::from(CORNERS)));
    [cos, sin]
}
