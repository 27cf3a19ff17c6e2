//! The fourteen toys.

use crate::world::layer;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{BodyDef, JellyDef, Shape, Spring, SquashAxis};
use wobble_kit::art::{AtlasRegion, toys};

/// The radius of a toy of size 1, in px.
const UNIT_RADIUS: f32 = 21.0;

const BODY: BodyDef<'static> = BodyDef::new()
    .friction(0.35)
    .bounce_speed(64.0)
    .hit_speed(244.0)
    .pickable(true)
    .layer(layer::TOYS)
    .mask(layer::TOYS | layer::LETTERS | layer::WALLS)
    .jelly(
        JellyDef::new()
            .squash(Spring::new(900.0, 20.0))
            .squash_axis(SquashAxis::Impact)
            .squash_limit(0.35)
            .squash_across(0.65)
            .dent(1.0 / 3016.0)
            .min_speed(151.0),
    );

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Star,
    Spark,
    Heart,
    Cursor,
    Gear,
    Bolt,
    Planet,
    Dpad,
    Ball,
    Cartridge,
    Bubble,
    Ghost,
    Handheld,
    Mystery,
}

/// A toy's collision shape, in fractions of its radius.
#[derive(Clone, Copy)]
enum Outline {
    Circle(f32),
    /// Half its width, half its height, and the radius of its corners.
    Box(f32, f32, f32),
}

struct Traits {
    sprite: &'static AtlasRegion,
    /// The radius, as a multiple of [`UNIT_RADIUS`].
    size: f32,
    outline: Outline,
    restitution: f32,
}

impl Kind {
    /// All but the two specials.
    pub const ORDINARY: [Self; 12] = {
        use Kind::*;
        [Star, Spark, Heart, Cursor, Gear, Bolt, Planet, Dpad, Ball, Cartridge, Bubble, Ghost]
    };

    fn traits(self) -> Traits {
        use Outline::{Box, Circle};
        let (sprite, size, outline, restitution) = match self {
            Self::Star => (&toys::STAR, 1.0, Circle(0.9), 0.5),
            Self::Spark => (&toys::SPARK, 0.88, Circle(0.8), 0.55),
            Self::Heart => (&toys::HEART, 0.84, Circle(0.9), 0.42),
            Self::Cursor => (&toys::CURSOR, 0.86, Circle(0.82), 0.38),
            Self::Gear => (&toys::GEAR, 0.95, Circle(0.95), 0.3),
            Self::Bolt => (&toys::BOLT, 0.9, Circle(0.76), 0.45),
            Self::Planet => (&toys::PLANET, 1.08, Circle(0.8), 0.42),
            Self::Dpad => (&toys::DPAD, 0.9, Circle(0.92), 0.36),
            Self::Ball => (&toys::BALL, 0.64, Circle(1.0), 0.8),
            Self::Cartridge => (&toys::CARTRIDGE, 0.95, Box(0.8, 0.96, 0.16), 0.22),
            Self::Bubble => (&toys::BUBBLE, 0.95, Box(0.96, 0.8, 0.3), 0.3),
            Self::Ghost => (&toys::GHOST, 0.92, Box(0.95, 0.95, 0.24), 0.3),
            Self::Handheld => (&toys::HANDHELD, 1.28, Box(1.0, 0.72, 0.4), 0.22),
            Self::Mystery => (&toys::MYSTERY, 1.0, Box(0.86, 0.86, 0.2), 0.2),
        };
        Traits { sprite, size, outline, restitution }
    }

    pub fn region(self) -> &'static AtlasRegion {
        self.traits().sprite
    }

    /// Its radius as drawn, in px.
    pub fn radius(self) -> f32 {
        UNIT_RADIUS * self.traits().size
    }

    /// A special toy stays upright, has a halo, talks, and is never removed to make room.
    pub fn is_special(self) -> bool {
        !self.lines().is_empty()
    }

    /// What it may say.
    pub fn lines(self) -> &'static [&'static str] {
        match self {
            Self::Handheld => &["You are here", "Throw me!", "Two screens!"],
            Self::Mystery => &["No peeking!", "Guess what?", "Not yet...", "That tickles!", "Shh!"],
            _ => &[],
        }
    }

    /// Where its eyes go, in px: the point between them, and from there to the right one.
    pub fn eyes(self) -> Option<([f32; 2], [f32; 2])> {
        match self {
            Self::Star => Some(([0.0, -0.8], [4.8, 0.0])),
            Self::Heart => Some(([0.0, -1.4], [5.2, 0.0])),
            Self::Planet => Some(([-0.6, -2.8], [4.8, -1.1])),
            Self::Ghost => Some(([0.0, -3.6], [5.0, 0.0])),
            Self::Handheld => Some(([0.0, -2.8], [5.0, 0.0])),
            _ => None,
        }
    }

    pub fn body(self, radius: f32) -> BodyDef<'static> {
        /// Makes a box as hard to turn as a disc of the toy's radius, roughly.
        const BOX_INERTIA: f32 = 1.26;
        let Traits { outline, restitution, .. } = self.traits();
        let (shape, inertia) = match outline {
            Outline::Circle(fraction) => {
                (Shape::circle(fraction * radius), 1.0 / (fraction * fraction))
            }
            Outline::Box(width, height, corner) => (
                Shape::rounded_box(width * radius, height * radius, corner * radius),
                BOX_INERTIA / (width * width + height * height),
            ),
        };
        BODY.shape(shape).mass(radius * radius).inertia(inertia).restitution(restitution)
    }
}

impl StateHash for Kind {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(*self as u32);
    }
}
