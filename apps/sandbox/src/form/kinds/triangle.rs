use super::{Kind, Outline};

pub static KIND: Kind = Kind {
    word: "triangle",
    title: "Triangle",
    rank: 3,
    is_even: false,
    outline: |half| Outline::stretched([[0.0, -1.0], [1.0, 1.0], [-1.0, 1.0]], half),
};
