//! The kinds of shape that the player sizes by dragging. To add one, add it to [`KINDS`].

use super::Outline;
use wobble_core::Vec2;
use wobble_core::math::{radians, sin_cos};

/// Every kind, in the order of their buttons.
static KINDS: [&Kind; 6] = [
    Kind::BOX,
    Kind::BALL,
    &Kind { word: "triangle", title: "Triangle", is_square: false, outline: triangle },
    &Kind { word: "oval", title: "Oval", is_square: false, outline: oval },
    &Kind { word: "octagon", title: "Octagon", is_square: true, outline: octagon },
    &Kind { word: "l-block", title: "L-block", is_square: false, outline: l_block },
];

/// A shape that comes in any size. Its button's icon is drawn from its outline.
#[derive(Debug)]
pub struct Kind {
    /// The keyword in a scene file.
    pub word: &'static str,
    /// The label of its button.
    pub title: &'static str,
    /// Whether dragging makes it as high as it is wide.
    pub is_square: bool,
    /// Builds the outline that fills a box with these half extents, centred on the origin.
    pub(super) outline: fn(Vec2) -> Outline,
}

impl Kind {
    /// The box, which planks also use.
    pub const BOX: &Self =
        &Self { word: "box", title: "Box", is_square: false, outline: Outline::Box };
    /// The ball, which wheels also use.
    pub const BALL: &Self = &Self {
        word: "ball",
        title: "Ball",
        is_square: true,
        outline: |half| Outline::Ball(half.x),
    };

    /// Every kind, in the order of their buttons.
    pub fn all() -> impl ExactSizeIterator<Item = &'static Self> {
        KINDS.into_iter()
    }

    /// Finds the kind with this keyword.
    pub fn named(word: &str) -> Option<&'static Self> {
        KINDS.into_iter().find(|kind| kind.word == word)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word
    }
}

fn triangle(half: Vec2) -> Outline {
    Outline::stretched([[0.0, -1.0], [1.0, 1.0], [-1.0, 1.0]], half)
}

fn oval(half: Vec2) -> Outline {
    /// Enough corners for an oval to roll smoothly.
    const CORNERS: u8 = 20;
    let on_the_circle = |corner: u8| {
        let (sin, cos) = sin_cos(radians(360.0 * f32::from(corner) / f32::from(CORNERS)));
        [cos, sin]
    };
    Outline::stretched((0..CORNERS).map(on_the_circle), half)
}

fn octagon(half: Vec2) -> Outline {
    /// Half the side of a regular octagon that fits in a square of side 2.
    const S: f32 = core::f32::consts::SQRT_2 - 1.0;
    let corners =
        [[-S, -1.0], [S, -1.0], [1.0, -S], [1.0, S], [S, 1.0], [-S, 1.0], [-1.0, S], [-1.0, -S]];
    Outline::stretched(corners, half)
}

fn l_block(half: Vec2) -> Outline {
    let corners = [[-1.0, -1.0], [-0.1, -1.0], [-0.1, 0.1], [1.0, 0.1], [1.0, 1.0], [-1.0, 1.0]];
    Outline::stretched(corners, half)
}
