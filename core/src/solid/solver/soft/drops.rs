//! Stores the drops after a tick, and in the middle of one that churns them.

use super::{Particles, Solver, size_bits};
use crate::math::{Vec2, lerp, min, sanitize};
use crate::solid::solver::islands::TIME_TO_SLEEP;

/// Water is still while every drop stays within this fraction of its size of one place.
const SLEEP_DISTANCE: f32 = 0.1;
/// A drop splashes by what its velocity changes in a tick beyond this, in px/s.
const SPLASH_SPEED: f32 = 60.0;
/// The drops are paired again once one has strayed by this fraction of its size.
const PAIRING_DISTANCE: f32 = 0.5;
/// Compression is averaged over this long, in seconds, so that a splash does not count.
const COMPRESSION_TIME: f32 = 0.05;

impl Solver<'_, '_, '_> {
    /// Drops that are not paired pass into each other, and burst apart when they are.
    pub(super) fn pair_strayed_drops(&self, particles: &mut Particles<'_>) {
        let Some(&mut water) = particles.water.as_deref_mut() else { return };
        particles.total_stray += particles.drop_stray;
        // Sorting loses the pressure, so that must be about to be updated.
        if particles.total_stray > PAIRING_DISTANCE * water.drop_size()
            && self.microsteps_done.is_multiple_of(water.def.pressure_interval)
        {
            self.store_drop_motion(particles, self.microstep.time);
            particles.drops.clear();
            particles.load_drops(water.drop_size(), self.time_left());
            particles.sorted_at = self.microstep.time;
            particles.total_stray = 0.0;
        }
    }

    /// `time` is from the start of the tick.
    #[inline(never)]
    fn store_drop_motion(&self, particles: &mut Particles<'_>, time: f32) {
        let free_fall = self.substep.gravity * (time - particles.sorted_at);
        let mut splash = 0.0;
        for drop in particles.drops.iter() {
            let stored = &mut particles.stored_drops[drop.index as usize];
            let velocity = drop.velocity.sanitized().capped(self.substep.max_speed);
            let change = size_bits(velocity - stored.velocity - free_fall);
            if change > SPLASH_SPEED.to_bits() {
                splash += f32::from_bits(change) - SPLASH_SPEED;
            }
            stored.position = drop.position.sanitized();
            stored.velocity = velocity;
        }
        particles.water.iter_mut().for_each(|it| it.splash = sanitize(it.splash + splash));
    }

    /// Returns whether the water moved.
    pub(super) fn store_drops(&self, particles: &mut Particles<'_>) -> bool {
        self.store_drop_motion(particles, self.duration);
        let Some(water) = particles.water.as_mut().filter(|it| !it.is_asleep) else { return false };
        let compression = self.compression(water, &particles.drops);
        let share = self.duration / (self.duration + COMPRESSION_TIME);
        water.compression = sanitize(lerp(water.compression, compression, share));
        let drops = &mut *particles.stored_drops;
        let most = (SLEEP_DISTANCE * water.drop_size()).to_bits();
        if drops.iter().any(|drop| size_bits(drop.position - drop.rest_position) > most) {
            water.rest_time = 0.0;
            drops.iter_mut().for_each(|drop| drop.rest_position = drop.position);
        } else {
            water.rest_time = min(water.rest_time + self.duration, TIME_TO_SLEEP);
        }
        water.is_asleep = self.may_sleep && water.rest_time >= TIME_TO_SLEEP;
        if water.is_asleep {
            water.splash = 0.0;
            drops.iter_mut().for_each(|drop| drop.velocity = Vec2::ZERO);
        }
        water.rest_time < TIME_TO_SLEEP
    }
}
