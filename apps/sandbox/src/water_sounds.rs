//! Chooses the sounds of water, from what the simulation did in a tick.

use crate::simulation::Simulation;
use alloc::vec::Vec;
use wobble_contracts::frame::{Sound, Voice};
use wobble_core::math::{min, sanitize, sqrt};
use wobble_kit::Random;
use wobble_kit::time::frames;

/// Finds the sudden rises of a signal, by comparing it with its envelope.
#[derive(Debug, Default)]
struct OnsetDetector {
    envelope: f32,
    /// The frames until it may fire again.
    cooldown: u32,
}

impl OnsetDetector {
    /// Whether `level` is at least `least` above twice its recent peaks.
    fn detects(&mut self, level: f32, least: f32) -> bool {
        /// The shares of its distance to the signal that the envelope rises and falls in a frame.
        const ATTACK: f32 = 0.35;
        const RELEASE: f32 = 0.025;
        const COOLDOWN: u32 = frames(0.18);
        self.cooldown = self.cooldown.saturating_sub(1);
        let is_onset = self.cooldown == 0 && level > 2.0 * self.envelope + least;
        if is_onset {
            self.cooldown = COOLDOWN;
        }
        let rate = if level > self.envelope { ATTACK } else { RELEASE };
        self.envelope = sanitize(self.envelope + rate * (level - self.envelope));
        is_onset
    }
}

#[derive(Debug)]
pub struct WaterSounds {
    splashes: OnsetDetector,
    /// From 0 to 1, how long the water has been bubbling. A steady flow fades into the background.
    habituation: f32,
    /// The frames until the next gurgle.
    gurgle_wait: u32,
    random: Random,
}

impl Default for WaterSounds {
    fn default() -> Self {
        Self {
            splashes: OnsetDetector::default(),
            habituation: 0.0,
            gurgle_wait: 0,
            random: Random::new(23),
        }
    }
}

impl WaterSounds {
    pub fn listen(&mut self, simulation: &Simulation, sounds: &mut Vec<Sound>) {
        let world = simulation.physics().world(simulation.world());
        let impact = world.ok().and_then(|world| world.water()).map_or(0.0, |water| water.splash());
        sounds.extend(self.splash(impact));
        sounds.extend(self.trickle(impact));
        sounds.extend(self.gurgle(simulation));
    }

    /// `impact` is the sum of the drops' sudden changes of velocity, in px/s.
    fn splash(&mut self, impact: f32) -> Option<Sound> {
        /// The impacts of the quietest splash and of the loudest.
        const IMPACTS: [f32; 2] = [300.0, 6000.0];
        self.splashes.detects(impact, IMPACTS[0]).then(|| {
            let size = sqrt(min(impact / IMPACTS[1], 1.0));
            let pitch = (2300.0 - 1200.0 * size) * self.random.between([0.9, 1.1]);
            Sound::new(Voice::Splash, pitch, 0.55 * size)
        })
    }

    /// Running water is heard as the bubbles that it traps, at random times and of random sizes.
    fn trickle(&mut self, impact: f32) -> Option<Sound> {
        /// The impact at which bubbles are half as frequent as they can be.
        const HALF_IMPACT: f32 = 200.0;
        const MAX_CHANCE: f32 = 0.3;
        /// The share of its distance that the habituation moves in a frame.
        const ADAPTATION: f32 = 0.006;
        let activity = impact / (impact + HALF_IMPACT);
        let target = min(3.0 * activity, 1.0);
        self.habituation = sanitize(self.habituation + ADAPTATION * (target - self.habituation));
        (impact > 0.0 && self.random.chance(MAX_CHANCE * activity)).then(|| {
            // Small bubbles are commoner, higher and quieter than large ones.
            let size = self.random.unit() * self.random.unit();
            let volume = (0.14 + 0.3 * size) * (1.0 - 0.7 * self.habituation);
            let bubble = Sound::new(Voice::Bubble, 1700.0 / (1.0 + 2.6 * size), volume);
            bubble.pan(self.random.between([-0.3, 0.3]))
        })
    }

    /// A drain gulps while there is water at its edge.
    fn gurgle(&mut self, simulation: &Simulation) -> Option<Sound> {
        /// Drops this near to a drain, in px, and this fast, in px/s, are about to go down it.
        const NEAR: f32 = 9.0;
        const FLOWING: f32 = 25.0;
        /// So many of them make the loudest gulp.
        const FLOOD: usize = 8;
        const WAITS: [u32; 2] = [frames(0.08), frames(0.3)];
        let drains = &simulation.scene().water.drains;
        if drains.is_empty() || self.gurgle_wait > 0 {
            self.gurgle_wait = self.gurgle_wait.saturating_sub(1);
            return None;
        }
        self.gurgle_wait = WAITS[0] + self.random.index((WAITS[1] - WAITS[0]) as usize) as u32;
        let drain = drains[self.random.index(drains.len())];
        let reach = drain.radius + NEAR;
        let going = simulation.drops().iter().filter(|drop| {
            (drop.position() - drain.position).length_squared() < reach * reach
                && drop.velocity().length_squared() > FLOWING * FLOWING
        });
        let flow = going.take(FLOOD).count() as f32 / FLOOD as f32;
        (flow > 0.0).then(|| {
            let volume = 0.45 * sqrt(flow) * (1.0 - 0.6 * self.habituation);
            Sound::new(Voice::Bubble, self.random.between([260.0, 480.0]), volume)
        })
    }
}
