use crate::math::{clamp, min};
use crate::snapshot::{NOT_NEGATIVE, state};
use crate::{BodyDef, Shape};

/// Masses and moments are clamped to this range, so that their products and inverses stay finite
/// and normal.
const MIN_MASS: f32 = 1e-6;
const MAX_MASS: f32 = 1e15;

/// A body's mass properties. An inverse of zero means that contacts cannot move or turn it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mass {
    pub inverse: f32,
    pub inverse_inertia: f32,
    /// The definition's mass. It is kept with the next two fields, to recompute for a new shape.
    given: Option<f32>,
    density: f32,
    inertia_scale: f32,
}
// Its body knows the shape, and works out the inverses.
state!(Mass { given in NOT_NEGATIVE, density in NOT_NEGATIVE, inertia_scale in NOT_NEGATIVE }
    derived { inverse: 0.0, inverse_inertia: 0.0 });

impl Mass {
    pub fn new(def: &BodyDef<'_>) -> Self {
        let given = def.mass;
        let density = def.density;
        let inertia_scale = def.inertia;
        Self { inverse: 0.0, inverse_inertia: 0.0, given, density, inertia_scale }
            .with_shape(def.shape)
    }

    /// The mass properties of `shape` in the same material.
    pub fn with_shape(self, shape: Shape) -> Self {
        let invert = |amount: f32| if amount > 0.0 { 1.0 / amount } else { 0.0 };
        let mass = self.amount(shape);
        let inertia = clamp_mass(min(mass * shape.unit_inertia(), MAX_MASS) * self.inertia_scale);
        Self { inverse: invert(mass), inverse_inertia: invert(inertia), ..self }
    }

    /// The mass of `shape` in this material.
    pub fn amount(&self, shape: Shape) -> f32 {
        clamp_mass(self.given.unwrap_or(self.density * shape.area()))
    }

    #[inline]
    pub fn is_movable(&self) -> bool {
        self.inverse > 0.0
    }
}

fn clamp_mass(amount: f32) -> f32 {
    if amount > 0.0 { clamp(amount, MIN_MASS, MAX_MASS) } else { 0.0 }
}
