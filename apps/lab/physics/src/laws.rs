use crate::{Vec3, vec3};
use wobble_contracts::hash_fields;

/// What holds everywhere in a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Laws {
    /// In each tick of 1/60 s.
    pub substeps: u32,
    /// The downward acceleration.
    pub gravity: f32,
    /// Newton's constant, for the pull between every pair of bodies.
    pub attraction: f32,
    /// Nearer than about this, that pull fades instead of growing without end.
    pub softening: f32,
    /// The walls, if there are any.
    pub room: Option<Room>,
    /// Whether spheres touch each other, and not only the walls.
    pub collides: bool,
    /// Coulomb's coefficient, at every contact.
    pub friction: f32,
    /// The share of their meeting speed at which bodies part.
    pub restitution: f32,
    /// The density of the air that faces catch.
    pub air: f32,
    /// The share of its velocity that a body loses in a second.
    pub damping: f32,
    /// The share of its spin that a body loses in a second.
    pub spin_damping: f32,
    /// Whether the world stops once all of it is still, until something is changed.
    pub sleeps: bool,
}
hash_fields!(Laws {
    substeps,
    gravity,
    attraction,
    softening,
    room,
    collides,
    friction,
    restitution,
    air,
    damping,
    spin_damping,
    sleeps
});

impl Laws {
    /// Empty space, in which spheres meet with no bounce and no friction.
    pub const EMPTY: Self = Self {
        substeps: 4,
        gravity: 0.0,
        attraction: 0.0,
        softening: 1.0,
        room: None,
        collides: true,
        friction: 0.0,
        restitution: 0.0,
        air: 0.0,
        damping: 0.0,
        spin_damping: 0.0,
        sleeps: false,
    };
}

/// An upright box that keeps spheres in. Each wall is solid all the way out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// The least x, y and z.
    pub low: Vec3,
    /// The greatest.
    pub high: Vec3,
}
hash_fields!(Room { low, high });

impl Room {
    /// The room that reaches `half` each way from the origin.
    pub const fn around(half: Vec3) -> Self {
        Self { low: vec3(-half.x, -half.y, -half.z), high: half }
    }

    /// A cube about the origin.
    pub const fn cube(half: f32) -> Self {
        Self::around(vec3(half, half, half))
    }

    /// The way in from each wall, the floor first.
    pub(crate) const INWARD: [Vec3; 6] = [
        Vec3::Y,
        Vec3::X,
        Vec3::Z,
        vec3(0.0, -1.0, 0.0),
        vec3(-1.0, 0.0, 0.0),
        vec3(0.0, 0.0, -1.0),
    ];

    /// How far inside each wall `point` is.
    #[inline]
    pub(crate) fn clearances(&self, point: Vec3) -> [f32; 6] {
        let over = point - self.low;
        let under = self.high - point;
        [over.y, over.x, over.z, under.y, under.x, under.z]
    }
}
