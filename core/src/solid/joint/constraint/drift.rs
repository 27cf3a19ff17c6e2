//! How far a joint has drifted apart, for the projection that closes it.

use super::JointConstraint;
use crate::solid::joint::JointGeometry;
use crate::solid::joint::node::{JointNode, Vector, widen};
use crate::solid::joint::row::{Law, Mode};
use crate::solid::state::BodyStates;
use core::array::from_fn;

impl JointConstraint {
    /// About how far it is out at `time`, in px, by the linear model and what that leaves out.
    #[inline(always)]
    pub(crate) fn estimated_error(&self, states: &BodyStates<'_>, time: f32) -> f64 {
        let displacements = states.pair(self.states, |it| it.displacement).map(widen);
        let errors = from_fn(|row| self.rows[row].error(self.position(row, displacements, time)));
        let elapsed = f64::from(time - self.linearized_at);
        let velocities = states.pair(self.states, |it| it.velocity);
        let turns = velocities.map(|it| f64::from(it.angular.abs()) * elapsed);
        let third_order =
            |side: usize| f64::from(self.arms[side]) * turns[side] * turns[side] * turns[side];
        self.error_length(errors) + third_order(0) + third_order(1)
    }

    /// Errors of the three rows as one length, in px.
    #[inline(always)]
    pub(crate) fn error_length(&self, [x, y, angle]: Vector) -> f64 {
        x.abs() + y.abs() + angle.abs() * self.lever()
    }

    /// Aims at undoing how far each row is out in `geometry`, and turns on the
    /// limits that are passed. Returns whether any mode changed.
    #[inline(always)]
    pub(crate) fn measure_errors(&mut self, geometry: &JointGeometry) -> bool {
        let mut has_changed = false;
        for (index, lever) in [1.0, 1.0, self.lever()].into_iter().enumerate() {
            let row = &mut self.rows[index];
            let error = row.error(geometry.rows[index].position.into());
            let mode = row.mode;
            row.enforce_limit(error, lever);
            has_changed |= row.mode != mode;
            self.wanted[index] = -error;
            self.measured[index] = geometry.rows[index].position;
        }
        has_changed
    }

    /// Leaves out the damper across a taut line until it is linearized again. Returns whether there
    /// was one.
    #[inline(always)]
    pub(crate) fn suspend_damper(&mut self) -> bool {
        self.is_distance && core::mem::replace(&mut self.rows[1].mode, Mode::Off) != Mode::Off
    }

    /// Turns on the limits that it would pass if the bodies moved as the nodes were solved to.
    /// Returns whether there were any.
    pub(crate) fn enforce_limits_ahead(&mut self, nodes: &[JointNode]) -> bool {
        if !self.is_driven {
            return false;
        }
        let [parent, child] = self.nodes(nodes).map(|node| node.twist);
        let mut has_changed = false;
        for (index, lever) in [1.0, 1.0, self.lever()].into_iter().enumerate() {
            let row = &mut self.rows[index];
            if row.law == Law::Driven && !row.is_active() {
                let motion = row.motion(parent, child);
                let error = row.error(f64::from(self.measured[index]) + motion);
                row.enforce_limit(error, lever);
                has_changed |= row.is_active();
                self.wanted[index] = motion - error;
            }
        }
        has_changed
    }

    /// How far it was out when it was measured, in px.
    #[inline(always)]
    pub(crate) fn measured_error(&self) -> f64 {
        self.error_length(self.wanted)
    }

    /// How far the linear model would be out, in px, if the bodies moved as the nodes were solved
    /// to.
    #[inline(always)]
    pub(crate) fn second_order_error(&self, nodes: &[JointNode]) -> f64 {
        let [parent, child] = self.nodes(nodes).map(|node| node.twist);
        let sideways = self.rows[1].motion(parent, child);
        let of_arms = f64::from(self.arms[0]) * parent[2] * parent[2]
            + f64::from(self.arms[1]) * child[2] * child[2];
        0.5 * (of_arms + sideways * sideways * f64::from(self.inverse_distance))
    }
}
