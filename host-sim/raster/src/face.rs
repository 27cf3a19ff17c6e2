//! What shows between and beside the two screens.

use crate::{Picture, Plate};
use wobble_contracts::{Surface, frame::Color};

/// Width and height of the rectangle that holds both screens, in the console's pixels.
pub const FACE_SIZE: [u16; 2] = [
    Surface::Primary.screen_size()[0],
    Surface::Auxiliary.screen_origin()[1] + Surface::Auxiliary.screen_size()[1],
];

const GAP: u32 = 0x0e091a;
const BEZEL: [u32; 2] = [0x07040e; 2];

/// Back to front, in the console's pixels.
const PARTS: [Plate; 9] = [
    // The lid, and the base.
    Plate::new([-40.0, 200.0, 480.0, 60.0], 0.0, [0x5f48bd, 0x523ca8]),
    Plate::new([-40.0, 276.0, 480.0, 300.0], 0.0, [0x6a50cf, 0x4d389f]),
    Plate::new([-40.0, 200.0, 480.0, 45.0], 0.0, BEZEL),
    Plate::new([35.0, 291.0, 330.0, 300.0], 7.0, BEZEL),
    // The hinge: a barrel in three lengths, and the light along it.
    Plate::new([-40.0, 256.0, 98.0, 24.0], 5.0, BARREL),
    Plate::new([60.0, 256.0, 280.0, 24.0], 5.0, BARREL),
    Plate::new([342.0, 256.0, 98.0, 24.0], 5.0, BARREL),
    Plate { blur: 2.0, ..Plate::new([70.0, 260.0, 260.0, 2.0], 1.0, [0xddd0ff; 2]) },
    Plate::new([372.0, 265.0, 6.0, 6.0], 3.0, [0xb4f3fb, 0x3fd0e8]),
];
const BARREL: [u32; 2] = [0xa98bff, 0x3d2b85];

/// The console's face with nothing on its screens.
pub fn blank(scale: u16) -> Picture {
    let size = FACE_SIZE.map(|side| usize::from(side) * usize::from(scale));
    let mut picture = Picture::new(size, Color::hex(GAP));
    for part in &PARTS {
        picture.paint(part, [0.0; 2], f32::from(scale));
    }
    picture
}
