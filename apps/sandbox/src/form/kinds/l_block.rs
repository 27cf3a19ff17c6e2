use super::{Kind, Outline};

const CORNERS: [[f32; 2]; 6] =
    [[-1.0, -1.0], [-0.1, -1.0], [-0.1, 0.1], [1.0, 0.1], [1.0, 1.0], [-1.0, 1.0]];

pub static KIND: Kind = Kind {
    word: "l-block",
    title: "L-block",
    rank: 6,
    is_even: false,
    outline: |half| Outline::stretched(CORNERS, half),
};
