use super::{Kind, Outline};

pub static KIND: Kind = Kind {
    word: "ball",
    title: "Ball",
    rank: 2,
    is_even: true,
    outline: |half| Outline::Ball(half.x),
};
