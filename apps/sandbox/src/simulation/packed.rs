//! Compact copies of the past, which the rewind buffer and the undo history hold many of.

use super::Simulation;
use crate::scene::{Droplet, ShapeId, State};
use alloc::vec::Vec;
use wobble_core::{Vec2, vec2};

/// A vector in fixed point. It spans any world, and any speed.
#[derive(Clone, Copy, Debug)]
struct Packed([i16; 2]);

impl Packed {
    const STEPS_PER_PX: f32 = 8.0;

    fn new(vector: Vec2) -> Self {
        /// Floats of this size are one step apart, so a sum with it is rounded to a whole number of
        /// steps, which is left in its low bits. That is far cheaper than a saturating cast.
        const ROUNDER: f32 = (3 << 22) as f32 / Packed::STEPS_PER_PX;
        Self([vector.x, vector.y].map(|part| (part + ROUNDER).to_bits() as i16))
    }

    fn unpacked(self) -> Vec2 {
        vec2(self.0[0].into(), self.0[1].into()) * (1.0 / Self::STEPS_PER_PX)
    }
}

/// A state whose velocity is rounded. What the player sees of it is exact.
#[derive(Clone, Copy, Debug)]
pub struct PackedState {
    position: Vec2,
    angle: f32,
    velocity: Packed,
    spin: f32,
}

impl PackedState {
    pub fn new(State { position, angle, velocity, spin }: State) -> Self {
        Self { position, angle, velocity: Packed::new(velocity), spin }
    }

    pub fn unpacked(self) -> State {
        let Self { position, angle, velocity, spin } = self;
        State { position, angle, velocity: velocity.unpacked(), spin }
    }
}

/// The jelly and the water at one moment.
#[derive(Debug, Default)]
pub struct Particles {
    /// The points of the soft shapes' outlines, each with its shape, and from that shape's position.
    outlines: Vec<(ShapeId, Packed)>,
    /// Each drop's position and velocity.
    drops: Vec<[Packed; 2]>,
}

impl Particles {
    pub fn of(simulation: &Simulation) -> Self {
        let shapes = simulation.scene.shapes.iter().zip(&simulation.shapes);
        let soft = shapes.filter(|(_, now)| now.is_soft);
        let count = soft.clone().map(|(_, now)| simulation.outline(now).len()).sum();
        let mut outlines = Vec::with_capacity(count);
        for (shape, now) in soft {
            let points = simulation.outline(now).iter();
            outlines.extend(points.map(|it| (shape.id, Packed::new(*it - now.state.position))));
        }
        let drops = simulation.drops().iter().map(|drop| [drop.position(), drop.velocity()]);
        Self { outlines, drops: drops.map(|pair| pair.map(Packed::new)).collect() }
    }

    /// The outline of a shape that was at `position`. It is empty unless the shape was soft.
    pub fn outline(&self, id: ShapeId, position: Vec2) -> Vec<Vec2> {
        let found = self.outlines.iter().filter(|(owner, _)| *owner == id);
        found.map(|(_, point)| position + point.unpacked()).collect()
    }

    pub fn drops(&self) -> Vec<Droplet> {
        let pairs = self.drops.iter().map(|pair| pair.map(Packed::unpacked));
        pairs.map(|[position, velocity]| Droplet { position, velocity }).collect()
    }

    /// The room that it takes, which is the same figure on every machine.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.drops[..]) + size_of_val(&self.outlines[..])
    }
}
