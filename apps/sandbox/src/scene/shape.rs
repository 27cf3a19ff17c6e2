use crate::choice::choice;
use crate::geometry::ShapeGeometry;
use crate::math::{Rounded, turned, wrapped};
use alloc::{rc::Rc, vec::Vec};
use wobble_contracts::frame::Color;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::hash_fields;
use wobble_core::Vec2;
use wobble_core::math::radians;
use wobble_kit::art::palette;

/// Identifies a shape across edits.
pub type ShapeId = u32;

choice! {
    /// A shape's density class.
    Weight {
        Light = "light" "Light",
        Normal = "normal" "Normal",
        Heavy = "heavy" "Heavy",
    }
}

impl Weight {
    /// The mass for each px². A default box weighs 1, which keeps the largest shape's inertia and
    /// the strongest motor's torque within the engine's range.
    pub fn density(self) -> f32 {
        [0.25, 1.0, 4.0][self as usize] / 1024.0
    }
}

choice! {
    /// A shape's colour.
    Hue {
        Pink = "pink" "Pink",
        Yellow = "yellow" "Yellow",
        Cyan = "cyan" "Cyan",
        Lilac = "lilac" "Lilac",
        Orange = "orange" "Orange",
    }
}

impl Hue {
    /// The colour to draw with.
    pub fn color(self) -> Color {
        palette::STICKERS[self as usize]
    }
}

/// Whether a shape keeps its outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Consistency {
    /// It never changes.
    Rigid,
    /// It is drawn wobbling on impact, but collides as a rigid shape.
    Wobbly,
    /// It is a soft body, which sags by about this share of its height under its own weight.
    Soft(f32),
}

impl Consistency {
    /// The range of a soft shape's softness.
    pub const SOFTNESSES: [f32; 2] = [0.02, 0.24];
    /// What the Jelly button makes.
    pub const JELLY: Self = Self::Soft(0.1);
}

impl StateHash for Consistency {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Rigid => hasher.word(0),
            Self::Wobbly => hasher.word(1),
            Self::Soft(softness) => hasher.word(2).add(softness),
        };
    }
}

/// What a shape is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Its density class.
    pub weight: Weight,
    /// Whether it is jelly, and of which kind.
    pub consistency: Consistency,
    /// Whether it is a static body.
    pub is_fixed: bool,
}
hash_fields!(Material { weight, consistency, is_fixed });

impl Material {
    /// Normal weight, rigid and dynamic.
    pub const PLAIN: Self =
        Self { weight: Weight::Normal, consistency: Consistency::Rigid, is_fixed: false };

    /// Whether it is jelly of either kind.
    pub fn is_jelly(&self) -> bool {
        self.consistency != Consistency::Rigid
    }

    /// Its softness, if it runs as a soft body. A fixed one only wobbles.
    pub fn softness(&self) -> Option<f32> {
        match self.consistency {
            Consistency::Soft(softness) if !self.is_fixed => Some(softness),
            _ => None,
        }
    }

    /// Makes jelly rigid, and anything else jelly.
    pub(crate) fn with_jelly_toggled(self) -> Self {
        let consistency = if self.is_jelly() { Consistency::Rigid } else { Consistency::JELLY };
        Self { consistency, ..self }
    }
}

/// A shape's position, angle and velocities.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// The position of its centre of mass, in px.
    pub position: Vec2,
    /// The clockwise angle, in degrees.
    pub angle: f32,
    /// The linear velocity, in px/s.
    pub velocity: Vec2,
    /// The angular velocity, in degrees a second.
    pub spin: f32,
}
hash_fields!(State { position, angle, velocity, spin });

impl State {
    /// An unrotated state at rest.
    pub fn at(position: Vec2) -> Self {
        Self { position: position.rounded(), ..Self::default() }
    }

    /// Whether a player would take both for the same place.
    pub(crate) fn is_at(&self, other: &Self) -> bool {
        /// In px.
        const NOTICEABLE: f32 = 1.0;
        (self.position - other.position).sanitized().length() < NOTICEABLE
    }

    /// Whether a player would take both for the same place, angle and motion.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        /// In degrees.
        const NOTICEABLE_TURN: f32 = 1.0;
        /// In px or degrees a second.
        const NOTICEABLE_SPEED: f32 = 10.0;
        self.is_at(other)
            && wrapped(self.angle - other.angle).abs() < NOTICEABLE_TURN
            && (self.velocity - other.velocity).sanitized().length() < NOTICEABLE_SPEED
            && (self.spin - other.spin).abs() < NOTICEABLE_SPEED
    }

    /// The velocity of the part of it that is at a world point.
    pub(crate) fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.position).perpendicular() * radians(self.spin)
    }

    /// Converts a point from local space to world space.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.position + turned(point, self.angle)
    }

    /// Converts a point from world space to local space.
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        turned(point - self.position, -self.angle)
    }
}

impl Rounded for State {
    fn rounded(self) -> Self {
        let Self { position, angle, velocity, spin } = self;
        Self {
            position: position.rounded(),
            angle: wrapped(angle).rounded(),
            velocity: velocity.rounded(),
            spin: spin.rounded(),
        }
    }
}

/// One body of a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The id that joints refer to.
    pub id: ShapeId,
    /// Its outline.
    pub geometry: Rc<ShapeGeometry>,
    /// Its material.
    pub material: Material,
    /// Its colour.
    pub hue: Hue,
    /// The start state, which a reset restores.
    pub start: State,
    /// Where the world's edges put it back if it has no joints, when that is not its start.
    pub respawn: Option<Vec2>,
    /// The outline that a soft shape starts with, in its local space, if it starts deformed.
    pub deformed: Option<Rc<[Vec2]>>,
}

impl Shape {
    /// A shape that starts undeformed, and is put back at its start.
    pub fn new(
        id: ShapeId,
        geometry: Rc<ShapeGeometry>,
        material: Material,
        hue: Hue,
        start: State,
    ) -> Self {
        Self { id, geometry, material, hue, start, respawn: None, deformed: None }
    }

    /// The outline that it starts with in the world, if it starts deformed.
    pub fn start_outline(&self) -> Vec<Vec2> {
        let local = self.deformed.as_deref().unwrap_or_default();
        local.iter().map(|point| self.start.to_world(*point)).collect()
    }
}

impl StateHash for Shape {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { id, geometry, material, hue, start, respawn, deformed } = self;
        // The engine's own hash has the whole outline.
        hasher
            .add(id)
            .add(&geometry.size)
            .add(&geometry.bounding_radius)
            .add(material)
            .add(hue)
            .add(start)
            .add(respawn)
            .add(deformed.as_deref().unwrap_or_default());
    }
}
