//! The console's body, which is drawn between and around the two screens.

use crate::picture::RoundedRect;
use wobble_contracts::Surface;

/// Width and height of the rectangle that holds both screens, in the console's pixels.
pub const FACE_SIZE: [u16; 2] = [
    Surface::Primary.screen_size()[0],
    Surface::Auxiliary.screen_origin()[1] + Surface::Auxiliary.screen_size()[1],
];

const BEZEL: [u32; 2] = [0x07040e; 2];
const BARREL: [u32; 2] = [0xa98bff, 0x3d2b85];
const RIM: [u32; 2] = [0xa98bff, 0x2c1f63];

/// The console's body, back to front, in its own pixels from the top screen's corner.
pub const BODY: &[RoundedRect] = &[
    // The lid and the base, each with a lit rim and a screen's bezel.
    RoundedRect::new([-108.0, -16.0, 616.0, 277.0], 22.0, RIM),
    RoundedRect::new([-106.5, -14.5, 613.0, 274.0], 20.5, [0x6a50cf, 0x523ca8]),
    RoundedRect::new([-5.0, -5.0, 410.0, 250.0], 7.0, BEZEL),
    RoundedRect::new([-108.0, 275.0, 616.0, 278.0], 22.0, RIM),
    RoundedRect::new([-106.5, 276.5, 613.0, 274.0], 20.5, [0x6a50cf, 0x4d389f]),
    RoundedRect::new([35.0, 291.0, 330.0, 250.0], 7.0, BEZEL),
    // The hinge: a barrel in three lengths, the shine along it, and the power light.
    RoundedRect::new([-80.0, 258.0, 560.0, 20.0], 4.0, [0x1f1838; 2]),
    RoundedRect::new([-88.0, 256.0, 146.0, 24.0], 6.0, BARREL),
    RoundedRect::new([60.0, 256.0, 280.0, 24.0], 6.0, BARREL),
    RoundedRect::new([342.0, 256.0, 146.0, 24.0], 6.0, BARREL),
    RoundedRect { blur: 2.0, ..RoundedRect::new([70.0, 260.0, 260.0, 2.0], 1.0, [0xddd0ff; 2]) },
    RoundedRect::new([372.0, 265.0, 6.0, 6.0], 3.0, [0xb4f3fb, 0x3fd0e8]),
];
