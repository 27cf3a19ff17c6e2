use super::{Kind, Outline};

pub static KIND: Kind =
    Kind { word: "box", title: "Box", rank: 1, is_even: false, outline: Outline::Box };
