use super::{Scene, Shape, ShapeId};
use crate::choice::choice;
use crate::math::Rounded;
use wobble_contracts::hash_fields;
use wobble_core::Vec2;
use wobble_core::math::max;

choice! {
    /// The type of a joint.
    JointKind {
        Pin = "pin" "Pin",
        Rod = "rod" "Rod",
        Rope = "rope" "Rope",
        Spring = "spring" "Spring",
    }
}

/// The motor of a pin joint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motor {
    /// The clockwise speed, in degrees a second. At zero the motor is off.
    pub speed: f32,
    /// Whether the player drives it, in either direction. Otherwise it runs all the time.
    pub is_driven: bool,
}
hash_fields!(Motor { speed, is_driven });

impl Motor {
    /// The maximum speed, in degrees a second.
    pub const MAX_SPEED: f32 = 1440.0;
    /// The default for the Motor tool.
    pub const STEADY: Self = Self { speed: 120.0, is_driven: false };
    /// The default for the Wheel tool.
    pub const DRIVEN: Self = Self { speed: 720.0, is_driven: true };
}

/// A joint between two shapes, or between a shape and the background.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// The type of joint.
    pub kind: JointKind,
    /// The first shape.
    pub from: ShapeId,
    /// The anchor on the first shape, in its local space.
    pub from_anchor: Vec2,
    /// The second shape, or else the background.
    pub to: Option<ShapeId>,
    /// The anchor on the second shape in its local space, or on the background in world space. A
    /// pin does not use it.
    pub to_anchor: Vec2,
    /// The length of a rod, the maximum length of a rope, or the rest length of a spring.
    pub length: f32,
    /// The motor. Only a pin uses it.
    pub motor: Motor,
}
hash_fields!(Joint { kind, from, from_anchor, to, to_anchor, length, motor });

impl Joint {
    /// The minimum length, in px. A shorter rod would have no direction.
    pub const SHORTEST: f32 = 1.0;

    /// Creates a joint between two world points, with the shapes in their start states.
    pub fn between(
        kind: JointKind,
        from: &Shape,
        to: Option<&Shape>,
        [here, there]: [Vec2; 2],
    ) -> Self {
        let (to_anchor, length) = match kind {
            JointKind::Pin => (Vec2::ZERO, 0.0),
            _ => (
                to.map_or(there, |to| to.start.to_local(there)),
                max((there - here).length(), Self::SHORTEST),
            ),
        };
        Self {
            kind,
            from: from.id,
            from_anchor: from.start.to_local(here).rounded(),
            to: to.map(|to| to.id),
            to_anchor: to_anchor.rounded(),
            length: length.rounded(),
            motor: Motor::default(),
        }
    }

    /// Whether one of its ends is on this shape.
    pub fn is_attached_to(&self, id: ShapeId) -> bool {
        self.from == id || self.to == Some(id)
    }

    /// The world positions of both anchors, with the shapes in their start states.
    pub fn ends(&self, scene: &Scene) -> [Vec2; 2] {
        let locate = |id: Option<ShapeId>, point| {
            id.and_then(|id| scene.shape(id)).map_or(point, |shape| shape.start.to_world(point))
        };
        let here = locate(Some(self.from), self.from_anchor);
        [here, if self.kind == JointKind::Pin { here } else { locate(self.to, self.to_anchor) }]
    }
}
