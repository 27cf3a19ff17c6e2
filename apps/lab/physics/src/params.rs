use crate::{Vec3, vec3};
use wobble_contracts::hash_fields;

/// A world's global parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldParams {
    /// The number of substeps in each tick of 1/60 s.
    pub substeps: u32,
    /// The downward acceleration.
    pub gravity: f32,
    /// Newton's constant, for the pull between every pair of bodies.
    pub attraction: f32,
    /// The Plummer softening length. Closer than this, attraction fades instead of diverging.
    pub softening: f32,
    /// The walls, if there are any.
    pub bounds: Option<Bounds>,
    /// Whether spheres touch each other, and not only the walls.
    pub collides: bool,
    /// Coulomb's coefficient, at every contact.
    pub friction: f32,
    /// The coefficient of restitution.
    pub restitution: f32,
    /// The density of the air that acts on faces.
    pub air: f32,
    /// The fraction of its velocity that a body loses in a second.
    pub damping: f32,
    /// The fraction of its spin that a body loses in a second.
    pub spin_damping: f32,
    /// Whether the whole world sleeps once every body is at rest, until something changes.
    pub sleeps: bool,
}
hash_fields!(WorldParams {
    substeps,
    gravity,
    attraction,
    softening,
    bounds,
    collides,
    friction,
    restitution,
    air,
    damping,
    spin_damping,
    sleeps
});

impl WorldParams {
    /// No gravity, walls, air, friction or restitution.
    pub const EMPTY: Self = Self {
        substeps: 4,
        gravity: 0.0,
        attraction: 0.0,
        softening: 1.0,
        bounds: None,
        collides: true,
        friction: 0.0,
        restitution: 0.0,
        air: 0.0,
        damping: 0.0,
        spin_damping: 0.0,
        sleeps: false,
    };
}

/// An axis-aligned box that keeps spheres in. Each wall is a half-space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The minimum corner.
    pub low: Vec3,
    /// The maximum corner.
    pub high: Vec3,
}
hash_fields!(Bounds { low, high });

impl Bounds {
    /// The box with half extents `half` about the origin.
    pub const fn around(half: Vec3) -> Self {
        Self { low: vec3(-half.x, -half.y, -half.z), high: half }
    }

    /// A cube about the origin.
    pub const fn cube(half: f32) -> Self {
        Self::around(vec3(half, half, half))
    }

    /// The inward normal of each wall, starting with the floor.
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
