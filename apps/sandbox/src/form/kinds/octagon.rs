use super::{Kind, Outline};

/// Half a side of the regular octagon in a square of side 2.
const S: f32 = core::f32::consts::SQRT_2 - 1.0;
const CORNERS: [[f32; 2]; 8] =
    [[-S, -1.0], [S, -1.0], [1.0, -S], [1.0, S], [S, 1.0], [-S, 1.0], [-1.0, S], [-1.0, -S]];

pub static KIND: Kind = Kind {
    word: "octagon",
    title: "Octagon",
    rank: 5,
    is_even: true,
    outline: |half| Outline::stretched(CORNERS, half),
};
