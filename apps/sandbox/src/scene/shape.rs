use crate::choice::choice;
use crate::form::Form;
use crate::numbers::{Rounded, turned, wrapped};
use alloc::rc::Rc;
use wobble_contracts::frame::Color;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::hash_fields;
use wobble_core::Vec2;
use wobble_kit::art::palette;

/// Stays with a shape through every edit.
pub type ShapeId = u32;

choice! {
    /// How much a shape weighs for its size.
    Weight {
        Light = "light" "Light",
        Normal = "normal" "Normal",
        Heavy = "heavy" "Heavy",
    }
}

impl Weight {
    /// Mass for each px². A tapped box weighs 1, which keeps the largest shape's moment and the
    /// strongest motor's torque inside the engine's range.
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
    /// What it is drawn in.
    pub fn color(self) -> Color {
        palette::STICKERS[self as usize]
    }
}

/// What a shape is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stuff {
    /// How dense it is.
    pub weight: Weight,
    /// Whether it wobbles when struck.
    pub is_jelly: bool,
    /// Whether it stays where it is put.
    pub is_fixed: bool,
}
hash_fields!(Stuff { weight, is_jelly, is_fixed });

impl Stuff {
    /// Of normal weight, firm and free.
    pub const PLAIN: Self = Self { weight: Weight::Normal, is_jelly: false, is_fixed: false };
}

/// Where a shape is, and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// Of its centre of mass, in px.
    pub position: Vec2,
    /// Clockwise, in degrees.
    pub angle: f32,
    /// In px/s.
    pub velocity: Vec2,
    /// In degrees a second.
    pub spin: f32,
}
hash_fields!(State { position, angle, velocity, spin });

impl State {
    /// Upright and still.
    pub fn at(position: Vec2) -> Self {
        Self { position: position.rounded(), ..Self::default() }
    }

    /// A point of the shape, in the world.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.position + turned(point, self.angle)
    }

    /// A point of the world, in the shape's own frame.
    pub fn to_own(&self, point: Vec2) -> Vec2 {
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

/// One thing that falls.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// What joints know it by.
    pub id: ShapeId,
    /// Its outline.
    pub form: Rc<Form>,
    /// What it is made of.
    pub stuff: Stuff,
    /// Its colour.
    pub hue: Hue,
    /// What a reset takes it back to.
    pub start: State,
}

impl StateHash for Shape {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { id, form, stuff, hue, start } = self;
        // The engine's own hash has the whole outline.
        hasher.add(id).add(&form.size).add(&form.reach).add(stuff).add(hue).add(start);
    }
}
