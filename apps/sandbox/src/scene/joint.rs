use super::{Scene, Shape, ShapeId};
use crate::choice::choice;
use crate::numbers::Rounded;
use wobble_contracts::hash_fields;
use wobble_core::Vec2;
use wobble_core::math::max;

choice! {
    /// How a joint holds.
    Link {
        Pin = "pin" "Pin",
        Rod = "rod" "Rod",
        Rope = "rope" "Rope",
        Spring = "spring" "Spring",
    }
}

/// What turns a pinned shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motor {
    /// Clockwise, in degrees a second. At zero the pin is free.
    pub speed: f32,
    /// Whether it runs only while the player drives, and either way.
    pub is_driven: bool,
}
hash_fields!(Motor { speed, is_driven });

impl Motor {
    /// The most speed.
    pub const FASTEST: f32 = 1440.0;
    /// A new motor.
    pub const STEADY: Self = Self { speed: 120.0, is_driven: false };
    /// A new wheel's.
    pub const DRIVEN: Self = Self { speed: 720.0, is_driven: true };
}

/// What holds a shape to another, or to the background.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// How it holds.
    pub link: Link,
    /// The first shape.
    pub from: ShapeId,
    /// Where on that, in its own frame.
    pub at: Vec2,
    /// The second shape, or else the background.
    pub to: Option<ShapeId>,
    /// Where on that. A pin goes straight through, and has no use for it.
    pub to_at: Vec2,
    /// Of a rod, a taut rope or a spring at rest.
    pub length: f32,
    /// Of a pin.
    pub motor: Motor,
}
hash_fields!(Joint { link, from, at, to, to_at, length, motor });

impl Joint {
    /// A shorter rod would have no direction, in px.
    pub const SHORTEST: f32 = 1.0;

    /// The joint between two points of the world, with the shapes as they start.
    pub fn between(link: Link, from: &Shape, to: Option<&Shape>, [here, there]: [Vec2; 2]) -> Self {
        let (to_at, length) = match link {
            Link::Pin => (Vec2::ZERO, 0.0),
            _ => (
                to.map_or(there, |to| to.start.to_own(there)),
                max((there - here).length(), Self::SHORTEST),
            ),
        };
        Self {
            link,
            from: from.id,
            at: from.start.to_own(here).rounded(),
            to: to.map(|to| to.id),
            to_at: to_at.rounded(),
            length: length.rounded(),
            motor: Motor::default(),
        }
    }

    /// Whether one of its ends is on this shape.
    pub fn contains(&self, id: ShapeId) -> bool {
        self.from == id || self.to == Some(id)
    }

    /// Where its ends are in the world, at the start.
    pub fn ends(&self, scene: &Scene) -> [Vec2; 2] {
        let locate = |id: Option<ShapeId>, point| {
            id.and_then(|id| scene.shape(id)).map_or(point, |shape| shape.start.to_world(point))
        };
        let here = locate(Some(self.from), self.at);
        [here, if self.link == Link::Pin { here } else { locate(self.to, self.to_at) }]
    }
}
