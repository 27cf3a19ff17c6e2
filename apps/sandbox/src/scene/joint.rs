use super::{Scene, Shape, ShapeId, State};
use crate::choice::choice;
use crate::math::Rounded;
use wobble_contracts::hash_fields;
use wobble_core::math::max;
use wobble_core::{Vec2, vec2};

choice! {
    /// The type of a joint.
    JointKind {
        Pin = "pin" "Pin",
        Rod = "rod" "Rod",
        Rope = "rope" "Rope",
        Spring = "spring" "Spring",
        /// Keeps a shape on a rail, without turning.
        Slider = "slider" "Slider",
        /// Keeps a wheel on a rail, with a spring.
        Suspension = "suspension" "Suspension",
    }
}

impl JointKind {
    /// Whether its first shape moves along a rail.
    pub fn has_rail(self) -> bool {
        matches!(self, Self::Slider | Self::Suspension)
    }

    /// Whether its first shape turns on it as a wheel does.
    pub fn is_axle(self) -> bool {
        matches!(self, Self::Pin | Self::Suspension)
    }

    /// Its motor's maximum speed, if it can have a motor.
    pub fn max_speed(self) -> Option<f32> {
        match self {
            Self::Pin | Self::Suspension => Some(Motor::MAX_SPEED),
            Self::Slider => Some(Motor::MAX_SLIDING_SPEED),
            Self::Rod | Self::Rope | Self::Spring => None,
        }
    }
}

/// The motor of a pin, a slider or a suspension.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motor {
    /// The clockwise speed, in degrees a second, or a slider's speed along its rail, in px/s. At
    /// zero the motor is off.
    pub speed: f32,
    /// Whether the player drives it, in either direction. Otherwise it runs all the time.
    pub is_driven: bool,
}
hash_fields!(Motor { speed, is_driven });

impl Motor {
    /// The maximum speed, in degrees a second.
    pub const MAX_SPEED: f32 = 1440.0;
    /// A slider's maximum speed, in px/s.
    pub const MAX_SLIDING_SPEED: f32 = 400.0;
    /// The default for the Motor tool.
    pub const STEADY: Self = Self { speed: 120.0, is_driven: false };
    /// The default for the Wheel tool.
    pub const DRIVEN: Self = Self { speed: 720.0, is_driven: true };
    /// The default for a slider, which goes to and fro.
    pub const SHUTTLE: Self = Self { speed: 80.0, is_driven: false };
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
    /// pin does not use it. It is where a slider's rail begins, and where a suspension rests.
    pub to_anchor: Vec2,
    /// The length of a rod, the maximum length of a rope, or the rest length of a spring.
    pub length: f32,
    /// From `to_anchor` to the end of a rail, in the same space. A suspension also moves as far the
    /// other way.
    pub travel: Vec2,
    /// The motor, if its kind can have one.
    pub motor: Motor,
}
hash_fields!(Joint { kind, from, from_anchor, to, to_anchor, length, travel, motor });

impl Joint {
    /// The minimum length, in px. A shorter rod would have no direction.
    pub const SHORTEST: f32 = 1.0;
    /// The default travel of a suspension, which is upwards.
    pub const SUSPENSION_TRAVEL: Vec2 = vec2(0.0, -10.0);

    /// Creates a joint between two world points, with the shapes in their start states. A rail
    /// runs from the first point to the second.
    pub fn between(
        kind: JointKind,
        from: &Shape,
        to: Option<&Shape>,
        [here, there]: [Vec2; 2],
    ) -> Self {
        let on_base = |point: Vec2| to.map_or(point, |to| to.start.to_local(point));
        let mut joint = Self {
            kind,
            from: from.id,
            from_anchor: from.start.to_local(here).rounded(),
            to: to.map(|to| to.id),
            to_anchor: Vec2::ZERO,
            length: 0.0,
            travel: Vec2::ZERO,
            motor: Motor::default(),
        };
        if kind.has_rail() {
            joint.to_anchor = on_base(here).rounded();
            joint.travel = (on_base(there) - on_base(here)).rounded();
        } else if kind != JointKind::Pin {
            joint.to_anchor = on_base(there).rounded();
            joint.length = max((there - here).length(), Self::SHORTEST).rounded();
        }
        joint
    }

    /// Whether one of its ends is on this shape.
    pub fn is_attached_to(&self, id: ShapeId) -> bool {
        self.from == id || self.to == Some(id)
    }

    /// The world positions of the ends of its rail, with its second shape in the state `base`.
    pub fn rail(&self, base: Option<&State>) -> [Vec2; 2] {
        let behind = if self.kind == JointKind::Suspension { self.travel } else { Vec2::ZERO };
        let ends = [self.to_anchor - behind, self.to_anchor + self.travel];
        ends.map(|end| base.map_or(end, |base| base.to_world(end)))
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
