//! Takes a joint's rows from its geometry at one pose.

use super::{JointConstraint, REGULARIZATION};
use crate::JointKind;
use crate::math::max;
use crate::solid::contact::Microstep;
use crate::solid::joint::node::{JointNode, Vector, dot, widen};
use crate::solid::joint::{Frame, Joint, JointGeometry};
use crate::solid::state::StateIndex;
use crate::solid::twist::Twist;

/// The regularization of a loop, whose joints often say the same thing twice, a little differently.
const LOOP_REGULARIZATION: f64 = 1e-5;

impl JointConstraint {
    /// Measures the rows for the bodies' `frames` at `step.time`, and takes the joint's settings.
    #[inline(always)]
    pub(crate) fn linearize(
        &mut self,
        joint: &Joint,
        frames: [&Frame; 2],
        nodes: &[JointNode],
        step: &Microstep,
    ) -> JointGeometry {
        let geometry = JointGeometry::new(joint, frames);
        let [parent, child] = self.in_own_order(frames);
        let is_grounded = self.states[1] == StateIndex::GROUND;
        let displacement = widen(if is_grounded { Twist::ZERO } else { child.displacement });
        let [of_parent, of_child] = self.nodes(nodes).map(|node| node.inverse_mass);
        let inverse_mass = of_parent[0] + of_child[0];
        let regularization = if self.closes_loop { LOOP_REGULARIZATION } else { REGULARIZATION };
        self.reduced_mass = (1.0 / inverse_mass) as f32;
        let sign = if self.is_flipped { -1.0 } else { 1.0 };
        for (index, measured) in geometry.rows.iter().enumerate() {
            let levers = self.in_own_order(measured.levers);
            let centripetal = self.in_own_order(measured.centripetal);
            let row = &mut self.rows[index];
            row.parent = widen(Twist::new(measured.direction, levers[0]) * sign);
            row.child_lever = (levers[1] * sign).into();
            row.drift = if is_grounded { -dot(row.child(), widen(child.velocity)) } else { 0.0 };
            row.centripetal = centripetal;
            row.offset = f64::from(measured.position)
                - row.motion(widen(parent.displacement), displacement)
                - row.drift * f64::from(step.time);
            row.regularization = regularization * inverse_mass;
        }
        self.arms = self.in_own_order(geometry.arms).map(|arm| max(arm.x.abs(), arm.y.abs()));
        self.inverse_distance = geometry.inverse_distance;
        self.linearized_at = step.time;
        // An angle counts as much as the length that it makes at the ends of the arms.
        let lever = self.lever();
        self.rows[2].regularization /= lever * lever;
        self.ground_spin = if is_grounded { child.velocity.angular } else { 0.0 };
        self.has_axis = matches!(joint.def.kind, JointKind::Slider | JointKind::Wheel);
        self.update_curvature(
            [parent.velocity, if is_grounded { Twist::ZERO } else { child.velocity }].map(widen),
        );
        self.set_laws(joint, [of_parent, of_child], step.h);
        geometry
    }

    /// Works out the rows' curvatures at these velocities. Returns the rows' motions.
    #[inline(always)]
    pub(super) fn update_curvature(&mut self, [parent, child]: [Vector; 2]) -> Vector {
        let motions = self.rows.each_ref().map(|row| row.motion(parent, child));
        let spins = [parent[2], child[2] + f64::from(self.ground_spin)];
        let [first, second, _] = &mut self.rows;
        for row in [&mut *first, &mut *second] {
            let [of_parent, of_child] = row.centripetal.map(f64::from);
            row.curvature = of_parent * spins[0] * spins[0] + of_child * spins[1] * spins[1];
        }
        let [along, across] = [motions[0] + first.drift, motions[1] + second.drift];
        first.curvature += across * across * f64::from(self.inverse_distance);
        if self.has_axis {
            // The Coriolis terms of an axis that turns with the second body.
            let spin = spins[usize::from(!self.is_flipped)];
            first.curvature += 2.0 * spin * across;
            second.curvature -= 2.0 * spin * along;
        }
        motions
    }

    /// Tells the nodes what [`JointNode::set_damper`] needs.
    #[inline(always)]
    pub(crate) fn add_tension(
        &self,
        kind: JointKind,
        geometry: &JointGeometry,
        nodes: &mut [JointNode],
    ) {
        let [force, _] = self.body_impulses(self.rows.each_ref().map(|row| row.impulse));
        let is_pivot = kind == JointKind::Pin && self.states[1] == StateIndex::GROUND;
        let mass =
            if is_pivot || kind == JointKind::Weld { f64::from(self.reduced_mass) } else { 0.0 };
        for (side, (arm, sign)) in
            self.in_own_order(geometry.arms).into_iter().zip([1.0, -1.0]).enumerate()
        {
            if let Some(node) = self.node_mut(side, nodes) {
                node.tension += sign * dot(force, widen(Twist::new(arm, 0.0)));
                node.added_inertia += mass * f64::from(arm.length_squared());
            }
        }
    }
}
