use crate::camera::CANVAS;
use crate::choice::{Choice, choice};
use crate::numbers::{Rounded, snapped};
use core::ops::{Index, IndexMut};
use wobble_contracts::hash_fields;
use wobble_core::math::{lerp, max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

choice! {
    /// What the edges of the world do to a shape.
    Edges {
        /// They are walls.
        Bounce = "bounce" "Bounce",
        /// It comes back in at the other side.
        Wrap = "wrap" "Wrap",
        /// It stops dead against them.
        Clamp = "clamp" "Clamp",
        /// It goes back to its start.
        Reset = "reset" "Reset",
    }
}

choice! {
    /// A law of the world that has a slider.
    Dial {
        /// In px/s².
        Gravity = "gravity" "Gravity",
        /// How far gravity leans to the right, in degrees.
        Tilt = "tilt" "Tilt",
        Friction = "friction" "Friction",
        /// The share of its speed that a bounce keeps.
        Bounce = "bounce" "Bounciness",
        /// How often a spring swings, in Hz, whatever hangs on it.
        Stiffness = "stiffness" "Spring stiffness",
        /// The share of the damping that would just stop a spring from swinging.
        Damping = "damping" "Spring damping",
    }
}

impl Dial {
    /// Its least, usual and greatest values, and the step of its slider.
    const fn scale(self) -> [f32; 4] {
        match self {
            Self::Gravity => [0.0, World::DEFAULT_GRAVITY, 2000.0, 50.0],
            Self::Tilt => [-90.0, 0.0, 90.0, 5.0],
            Self::Friction => [0.0, 0.7, 1.5, 0.05],
            Self::Bounce => [0.0, 0.2, 1.0, 0.05],
            Self::Stiffness => [0.5, 2.0, 10.0, 0.25],
            Self::Damping => [0.0, 0.15, 1.0, 0.05],
        }
    }

    /// Its least and greatest values.
    pub const fn range(self) -> [f32; 2] {
        [self.scale()[0], self.scale()[2]]
    }

    /// The value that is `fraction` of the way along its slider.
    pub fn value_at(self, fraction: f32) -> f32 {
        let [least, _, most, step] = self.scale();
        snapped(lerp(least, most, fraction), step).rounded()
    }
}

/// The room that a scene is in. Its top left corner is the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    /// Width and height, in px.
    pub size: Vec2,
    /// What its edges do.
    pub edges: Edges,
    dials: [f32; Dial::ALL.len()],
}
hash_fields!(World { size, edges, dials });

impl World {
    /// Three touch screens by two.
    pub const DEFAULT_SIZE: Vec2 = vec2(960.0, 480.0);
    /// The least and the most that it is wide or high, in px.
    pub const SIZES: [f32; 2] = [200.0, 4000.0];
    /// The ends of the slider for its width: two touch screens, and twelve.
    pub const WIDTHS: [f32; 2] = [640.0, 3840.0];
    /// In px/s².
    pub const DEFAULT_GRAVITY: f32 = 900.0;

    /// A walled world with the usual laws.
    pub fn new(size: Vec2) -> Self {
        Self {
            size,
            edges: Edges::Bounce,
            dials: core::array::from_fn(|index| Dial::ALL[index].scale()[1]),
        }
    }

    /// The width that is `fraction` of the way along its slider, or the first that is at least `least`.
    pub fn width_at(fraction: f32, least: f32) -> f32 {
        let [narrowest, widest] = Self::WIDTHS;
        let step = CANVAS.size().x;
        let width = snapped(max(lerp(narrowest, widest, fraction), least + step / 2.0 - 1.0), step);
        min(width, Self::SIZES[1])
    }

    /// All of it.
    pub fn area(&self) -> Area {
        Area { low: Vec2::ZERO, high: self.size }
    }
}

impl Index<Dial> for World {
    type Output = f32;

    fn index(&self, dial: Dial) -> &f32 {
        &self.dials[dial as usize]
    }
}

impl IndexMut<Dial> for World {
    fn index_mut(&mut self, dial: Dial) -> &mut f32 {
        &mut self.dials[dial as usize]
    }
}
