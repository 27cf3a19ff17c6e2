//! The forces within water: weakly compressible smoothed particle hydrodynamics.

use super::{Particles, Path, Solver};
use crate::math::{Vec2, sqrt};
use crate::solid::simd::Real;
use crate::solid::soft::Water;
use crate::solid::solver::MICROSTEPS;
use crate::storage::Slot;

/// The kernel's radius, in drop sizes.
const SUPPORT: f32 = 2.0;
/// Drops further apart than this in the middle of a tick are not neighbours in it. The kernel's
/// slope there is under 3% of its steepest.
const NEIGHBOUR_DISTANCE: f32 = 0.85 * SUPPORT;
/// The kernel's sum over a triangular lattice at rest, with the drop itself as 1.
const REST_DENSITY: f32 = 1.8662;
/// The stress that the pairs of that lattice carry, over the pressure that they are given.
const VIRIAL: f32 = 0.92;
/// The speed of sound, in drop sizes for each update of the pressure. It is unstable above 1.45.
const COURANT_NUMBER: f32 = 1.25;
/// Density is measured this fraction of an update ahead, which damps sound.
const LOOKAHEAD: f32 = 0.3;
/// The pressure rises no further past this density, which only drops that overlap have.
const MAX_DENSITY: f32 = 1.3 * REST_DENSITY;
/// The sum of the viscosity's weights over a lattice at rest.
const VISCOSITY_WEIGHTS: f32 = 2.8;
/// Viscosity is slow, and acts only once in this many microsteps. Any pressure interval divides it.
const VISCOSITY_INTERVAL: u32 = 6;

/// What the solver needs of a drop during one tick.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SolverDrop {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    /// Where its density is measured.
    ahead: Vec2,
    /// The kernel's sum over what is around it, and then its pressure over its density.
    pub(super) density: f32,
    /// What gravity and pressure add to its velocity in a microstep.
    gain: Vec2,
    pub(super) path: Path,
    /// Where its pairs with later drops end.
    pairs_end: u32,
    /// Its place among the stored drops.
    pub(super) index: u32,
    /// The place of its nearest contact.
    pub(super) nearest: u32,
    /// A body of several parts that it is inside.
    pub(super) buried_in: Option<Slot>,
}

impl SolverDrop {
    pub const UNUSED: Self = Self {
        position: Vec2::ZERO,
        velocity: Vec2::ZERO,
        ahead: Vec2::ZERO,
        density: 0.0,
        gain: Vec2::ZERO,
        path: Path::UNUSED,
        pairs_end: 0,
        index: 0,
        nearest: 0,
        buried_in: None,
    };

    /// The same field as the density, once the pressure has been found.
    #[inline(always)]
    pub(super) fn pressure(&self) -> f32 {
        self.density
    }
}

/// A later drop that is near a drop.
#[derive(Clone, Copy, Debug)]
pub struct DropPair {
    /// How many places later it is, less one.
    other: u32,
    /// The kernel's gradient, toward the first drop and without its constant factor.
    gradient: Vec2,
}

impl DropPair {
    pub const UNUSED: Self = Self { other: 0, gradient: Vec2::ZERO };
}

impl Particles<'_> {
    /// Sorts the drops by where they will be in the middle of a tick of `seconds`, and pairs them.
    #[inline(never)]
    pub(super) fn load_drops(&mut self, size: f32, seconds: f32) {
        let reach = NEIGHBOUR_DISTANCE * size;
        let stored = &*self.stored_drops;
        let midway =
            |index: usize| stored[index].position + stored[index].velocity * (seconds / 2.0);
        self.grid.build((0..stored.len()).map(midway), reach);
        for index in self.grid.indexes() {
            let drop = self.drops.push_unset();
            drop.position = stored[index as usize].position;
            drop.velocity = stored[index as usize].velocity;
            drop.ahead = midway(index as usize);
            drop.index = index;
        }

        let drops = &mut *self.drops;
        let pairs = &mut *self.pairs;
        let most = (reach * reach).to_bits();
        let mut count = 0;
        self.grid.for_each_neighbourhood(|place, runs| {
            let own = drops[place].ahead;
            for run in runs {
                let first = (run.start - place - 1) as u32;
                for (other, drop) in (first..).zip(&drops[run]) {
                    if (drop.ahead - own).length_squared().to_bits() < most {
                        // Only water that is crushed to a fraction of its volume runs out of room.
                        let Some(pair) = pairs.get_mut(count) else { break };
                        pair.other = other;
                        count += 1;
                    }
                }
            }
            drops[place].pairs_end = count as u32;
        });
    }

    /// Visits each drop that has pairs, with those and with the drops after it.
    #[inline(always)]
    fn for_each_drop(
        &mut self,
        mut visit: impl FnMut(&mut SolverDrop, &mut [DropPair], &mut [SolverDrop]),
    ) {
        let mut start = 0;
        let mut rest = &mut *self.drops;
        while let Some((drop, later)) = rest.split_first_mut() {
            let end = drop.pairs_end as usize;
            visit(drop, &mut self.pairs[start..end], later);
            start = end;
            rest = later;
        }
    }

    /// Sums Wendland's kernel, (1 − q)⁴ (1 + 4q), over each drop's neighbours, and turns that into
    /// its pressure. If `IS_VISCOUS`, each pair also evens out its velocities.
    #[inline(never)]
    fn find_pressures<const IS_VISCOUS: bool>(
        &mut self,
        support: f32,
        stiffness: f32,
        viscosity: f32,
    ) {
        let scale = 1.0 / support;
        self.for_each_drop(|drop, pairs, later| {
            let SolverDrop { ahead, mut velocity, mut density, .. } = *drop;
            for pair in pairs {
                let other = &mut later[pair.other as usize];
                let offset = ahead - other.ahead;
                let nearness = 1.0 - sqrt(offset.length_squared()) * scale;
                // Twice the larger of it and zero, without a comparison.
                let nearness = nearness + nearness.abs();
                let cubed = nearness * nearness * nearness;
                let weight = cubed * nearness * (5.0 / 16.0 - nearness * (2.0 / 16.0));
                density += weight;
                other.density += weight;
                pair.gradient = offset * cubed;
                if IS_VISCOUS {
                    let drag = (other.velocity - velocity) * (nearness * viscosity);
                    velocity += drag;
                    other.velocity -= drag;
                }
            }
            if IS_VISCOUS {
                drop.velocity = Vec2::from([velocity.x.quantized(), velocity.y.quantized()]);
            }
            // Positive floats compare as their bits do, and those more cheaply.
            let held = density.to_bits().clamp(REST_DENSITY.to_bits(), MAX_DENSITY.to_bits());
            drop.density = stiffness * (f32::from_bits(held) - REST_DENSITY);
        });
    }

    #[inline(never)]
    fn add_pressure_forces(&mut self, gravity_gain: Vec2) {
        self.for_each_drop(|drop, pairs, later| {
            let pressure = drop.pressure();
            let mut gain = drop.gain;
            for pair in pairs {
                let other = &mut later[pair.other as usize];
                let push = pair.gradient * (pressure + other.pressure());
                gain += push;
                other.gain -= push;
            }
            drop.gain = Vec2::from([gain.x.quantized(), gain.y.quantized()]) + gravity_gain;
            drop.velocity += drop.gain;
        });
    }
}

impl Water {
    /// What a stored pressure of 1 adds to the speed of a drop's mass, for each px that it acts on.
    pub(super) fn pressure_scale(&self) -> f32 {
        VIRIAL * REST_DENSITY / (self.gradient_scale() * self.drop_size() * self.drop_size())
    }

    /// The factor that the stored gradients leave out, for the kernel over the rest density.
    pub(super) fn gradient_scale(&self) -> f32 {
        let support = SUPPORT * self.drop_size();
        20.0 / (8.0 * support * support)
    }
}

impl Solver<'_, '_, '_> {
    /// Adds a microstep of gravity, pressure and viscosity to each drop's velocity.
    pub(super) fn accelerate_drops(&mut self, particles: &mut Particles<'_>) {
        let Some(&mut water) = particles.water.as_deref_mut() else { return };
        if self.microsteps_done.is_multiple_of(water.def.pressure_interval) {
            self.update_pressure(particles, &water);
        } else {
            particles.drops.iter_mut().for_each(|drop| drop.velocity += drop.gain);
        }
    }

    /// The seconds between two updates of the pressure, without the water's extra substeps. Those
    /// must not change its stiffness, which would add energy.
    fn nominal_interval(&self, water: &Water) -> f32 {
        let microsteps = self.microsteps - MICROSTEPS * water.extra_substeps();
        water.def.pressure_interval as f32
            * self.microstep.h
            * (self.microsteps as f32 / microsteps as f32)
    }

    /// The stored pressure for each unit of excess density. That is what it adds to a velocity in a
    /// microstep, for each unit of a stored gradient.
    fn stiffness(&self, water: &Water) -> f32 {
        let sound_speed = COURANT_NUMBER * water.drop_size() / self.nominal_interval(water);
        sound_speed * sound_speed * self.microstep.h * water.gradient_scale()
            / (REST_DENSITY * REST_DENSITY)
    }

    /// The mean compression of the drops, each weighted by its own.
    pub(super) fn compression(&self, water: &Water, drops: &[SolverDrop]) -> f32 {
        let scale = 1.0 / (self.stiffness(water) * REST_DENSITY);
        let (sum, squares) = drops.iter().fold((1e-6, 0.0), |(sum, squares), drop| {
            let own = drop.pressure() * scale;
            (sum + own, squares + own * own)
        });
        squares / sum
    }

    fn update_pressure(&mut self, particles: &mut Particles<'_>, water: &Water) {
        let h = self.microstep.h;
        let interval = water.def.pressure_interval as f32 * h;
        // A force that is held for several microsteps acts late by half of all but one of them.
        let lookahead = LOOKAHEAD * self.nominal_interval(water) + (interval - h) / 2.0;
        for drop in particles.drops.iter_mut() {
            drop.ahead = drop.position + drop.velocity * lookahead;
            drop.density = 1.0;
            drop.gain = Vec2::ZERO;
        }
        self.add_wall_densities(particles, water, lookahead);

        let stiffness = self.stiffness(water);
        let support = SUPPORT * water.drop_size();
        if self.microsteps_done.is_multiple_of(VISCOSITY_INTERVAL) {
            let seconds = VISCOSITY_INTERVAL.min(self.microsteps - self.microsteps_done) as f32 * h;
            let viscosity = water.def.viscosity * seconds / (2.0 * VISCOSITY_WEIGHTS);
            particles.find_pressures::<true>(support, stiffness, viscosity);
        } else {
            particles.find_pressures::<false>(support, stiffness, 0.0);
        }
        particles.add_pressure_forces(self.gravity_gain.linear());
    }
}
