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
        let nearest = |part: f32| (part * Self::STEPS_PER_PX + 0.5_f32.copysign(part)) as i16;
        Self([nearest(vector.x), nearest(vector.y)])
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
    /// Each soft shape's outline, from its position.
    outlines: Vec<(ShapeId, Vec<Packed>)>,
    /// Each drop's position and velocity.
    drops: Vec<[Packed; 2]>,
}

impl Particles {
    pub fn of(simulation: &Simulation) -> Self {
        let shapes = simulation.scene.shapes.iter().zip(&simulation.shapes);
        let outlines = shapes.filter(|(_, now)| now.is_soft).map(|(shape, now)| {
            let points = simulation.outline(now).iter();
            (shape.id, points.map(|point| Packed::new(*point - now.state.position)).collect())
        });
        let drops = simulation.drops().iter().map(|drop| [drop.position(), drop.velocity()]);
        Self {
            outlines: outlines.collect(),
            drops: drops.map(|pair| pair.map(Packed::new)).collect(),
        }
    }

    /// The outline of a shape that was at `position`. It is empty unless the shape was soft.
    pub fn outline(&self, id: ShapeId, position: Vec2) -> Vec<Vec2> {
        let found = self.outlines.iter().filter(|(owner, _)| *owner == id);
        found.flat_map(|(_, points)| points).map(|point| position + point.unpacked()).collect()
    }

    pub fn drops(&self) -> Vec<Droplet> {
        let pairs = self.drops.iter().map(|pair| pair.map(Packed::unpacked));
        pairs.map(|[position, velocity]| Droplet { position, velocity }).collect()
    }

    /// About the room that it takes, which is the same figure on every machine.
    pub fn bytes(&self) -> usize {
        /// An outline's place in the list, and its allocation's header.
        const OUTLINE_BYTES: usize = 48;
        let outlines = self.outlines.iter().map(|(_, it)| OUTLINE_BYTES + size_of_val(&it[..]));
        size_of_val(&self.drops[..]) + outlines.sum::<usize>()
    }
}
