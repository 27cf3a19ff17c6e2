use crate::camera::CANVAS;
use crate::choice::{Choice, choice};
use crate::math::{Rounded, snapped};
use core::ops::{Index, IndexMut};
use wobble_contracts::hash_fields;
use wobble_core::math::{lerp, max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

choice! {
    /// What the edges of the world do to a shape.
    Edges {
        /// A shape bounces off the edge.
        Bounce = "bounce" "Bounce",
        /// A shape comes back in at the opposite side.
        Wrap = "wrap" "Wrap",
        /// A shape stops at the edge without bouncing.
        Clamp = "clamp" "Clamp",
        /// A shape returns to its start state.
        Reset = "reset" "Reset",
    }
}

choice! {
    /// A physical parameter of the world, which has a slider.
    Parameter {
        /// The downward acceleration, in px/s².
        Gravity = "gravity" "Gravity",
        /// How far gravity leans to the right, in degrees.
        Tilt = "tilt" "Tilt",
        Friction = "friction" "Friction",
        /// The coefficient of restitution.
        Bounce = "bounce" "Bounciness",
        /// The natural frequency of springs, in Hz, whatever the masses.
        Stiffness = "stiffness" "Spring stiffness",
        /// The damping ratio of springs, where 1 is critical damping.
        Damping = "damping" "Spring damping",
    }
}

struct Scale {
    min: f32,
    default: f32,
    max: f32,
    step: f32,
}

impl Parameter {
    /// The parameter's range, default value and slider step.
    const fn scale(self) -> Scale {
        let [min, default, max, step] = match self {
            Self::Gravity => [0.0, World::DEFAULT_GRAVITY, 2000.0, 50.0],
            Self::Tilt => [-90.0, 0.0, 90.0, 5.0],
            Self::Friction => [0.0, 0.7, 1.5, 0.05],
            Self::Bounce => [0.0, 0.2, 1.0, 0.05],
            Self::Stiffness => [0.5, 2.0, 10.0, 0.25],
            Self::Damping => [0.0, 0.15, 1.0, 0.05],
        };
        Scale { min, default, max, step }
    }

    /// The parameter's minimum and maximum.
    pub const fn range(self) -> [f32; 2] {
        [self.scale().min, self.scale().max]
    }

    /// The value that is `fraction` of the way along its slider.
    pub fn value_at(self, fraction: f32) -> f32 {
        let Scale { min, max, step, .. } = self.scale();
        snapped(lerp(min, max, fraction), step).rounded()
    }
}

/// The bounds and physical parameters of a scene. Its top left corner is the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    /// Width and height, in px.
    pub size: Vec2,
    /// What its edges do.
    pub edges: Edges,
    parameters: [f32; Parameter::ALL.len()],
}
hash_fields!(World { size, edges, parameters });

impl World {
    /// The default size: three touch screens wide and two high.
    pub const DEFAULT_SIZE: Vec2 = vec2(960.0, 480.0);
    /// The range of its width and height, in px.
    pub const SIZES: [f32; 2] = [200.0, 4000.0];
    /// The ends of the slider for its width: two touch screens, and twelve.
    pub const WIDTHS: [f32; 2] = [640.0, 3840.0];
    /// The default gravity, in px/s².
    pub const DEFAULT_GRAVITY: f32 = 900.0;

    /// A walled world with the default parameters.
    pub fn new(size: Vec2) -> Self {
        Self {
            size,
            edges: Edges::Bounce,
            parameters: core::array::from_fn(|index| Parameter::ALL[index].scale().default),
        }
    }

    /// The width at `fraction` of its slider, in whole screens and at least `least`.
    pub fn width_at(fraction: f32, least: f32) -> f32 {
        let [narrowest, widest] = Self::WIDTHS;
        let step = CANVAS.size().x;
        let width = snapped(max(lerp(narrowest, widest, fraction), least + step / 2.0 - 1.0), step);
        min(width, Self::SIZES[1])
    }

    /// Whether its edges stop shapes.
    pub fn is_walled(&self) -> bool {
        matches!(self.edges, Edges::Bounce | Edges::Clamp)
    }

    /// The shift that brings a point back in at the opposite side.
    pub(crate) fn wrapping(&self, point: Vec2) -> Vec2 {
        let laps = |position: f32, size: f32| snapped(position - size / 2.0, size);
        -vec2(laps(point.x, self.size.x), laps(point.y, self.size.y))
    }

    /// The world's bounds.
    pub fn area(&self) -> Area {
        Area { low: Vec2::ZERO, high: self.size }
    }
}

impl Index<Parameter> for World {
    type Output = f32;

    fn index(&self, parameter: Parameter) -> &f32 {
        &self.parameters[parameter as usize]
    }
}

impl IndexMut<Parameter> for World {
    fn index_mut(&mut self, parameter: Parameter) -> &mut f32 {
        &mut self.parameters[parameter as usize]
    }
}
