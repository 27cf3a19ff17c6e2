//! Keeps warm starting from acting as a spring.
//!
//! The impulses that solve a microstep are those that leave the least kinetic energy. One sweep
//! does not find them, and what it carries over from an impact goes on pushing after the bodies
//! have stopped. So each island keeps only as much of its transient impulses as lowers that energy.

use super::Solver;
use crate::math::min;
use crate::solid::state::BodyState;
use crate::solid::twist::Twist;

/// The fraction that is removed is a whole number of these.
const RESOLUTION: f32 = 1.0 / 65_536.0;

impl Solver<'_, '_, '_> {
    /// Returns the fraction of the island's transient impulses that it has taken from the
    /// velocities.
    #[inline(always)]
    pub(super) fn line_search(&mut self, island: usize) -> f32 {
        let island = &self.islands[island];
        let slots = &self.awake[island.bodies()];
        let bodies = &*self.solver_bodies;
        let states = self.states.by_slot(bodies.len());
        // The energy's first and second derivatives along the transient impulses.
        let mut slope = Twist::ZERO;
        let mut curvature = Twist::ZERO;
        let mut work = 0.0;
        for &slot in slots {
            let state = &mut states[slot];
            let mass = bodies[slot].mass;
            let transient = state.transient_change();
            let impulse = mass * transient;
            slope += impulse * state.velocity;
            curvature += impulse * transient;
            work += mass.x * state.velocity.w;
            state.velocity.w = 0.0;
            state.displacement.w = BodyState::SEARCHED;
        }
        let slope = f64::from(slope.sum() + work) + island.joint_work;
        let curvature = f64::from(curvature.sum());
        if !(curvature > 0.0 && slope > curvature * f64::from(RESOLUTION)) {
            return 0.0;
        }
        let steps = (slope / (curvature * f64::from(RESOLUTION))) as u32;
        let reduction = min(steps as f32 * RESOLUTION, 1.0);
        for &slot in slots {
            let state = &mut states[slot];
            let transient = state.transient_change();
            state.velocity -= transient * Twist::diagonal(reduction, reduction);
            state.displacement.w = BodyState::SEARCHED + reduction;
        }
        reduction
    }
}
