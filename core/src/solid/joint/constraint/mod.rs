//! A joint during a tick: three rows, their impulses and their modes.

mod block;
mod drift;
mod laws;
mod linearization;
mod penalty;

use super::Joint;
use super::ldl::Ldl;
use super::node::{JointNode, Vector, add_scaled, dot, widen};
use super::row::{Law, Mode, Row, RowState, to_stored};
use crate::solid::contact::Microstep;
use crate::solid::state::{BodyStates, StateIndex};
use crate::storage::Slot;
use core::array::from_fn;

/// A rigid row gives way by this fraction of the speed that its impulse would give free bodies.
const REGULARIZATION: f64 = 1e-8;
/// The fraction of its error that a joint of a mesh closes in a microstep.
const STABILIZATION_RATE: f32 = 0.4;
/// A joint whose points leave their tangents by this in a microstep, in px, is fast.
const FAST_SAGITTA: f64 = 0.06;

/// Its rows are held as the parent sees them, whichever of the joint's bodies that is.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct JointConstraint {
    pub(crate) joint: Slot,
    /// The body nearer the root, and the other. An immovable body is the ground.
    pub(crate) states: [StateIndex; 2],
    /// Whether the parent is the joint's second body.
    is_flipped: bool,
    /// Whether any row has a [`Drive`], and so can change its mode.
    is_driven: bool,
    is_distance: bool,
    has_axis: bool,
    closes_loop: bool,
    is_fast: bool,
    /// The factorization of its block, which leaves out the rows that are not active.
    factor: Ldl,
    /// The parent's response to each row, times L's inverse.
    responses: [Vector; 3],
    /// The change of the impulses that a solve finds.
    solution: Vector,
    /// The motions that it solves for.
    wanted: Vector,
    rows: [Row; 3],
    /// Each active row's inverse compliance, in a sparse factorization.
    stiffness: Vector,
    /// What impacts have added to the impulses in this microstep.
    impact: Vector,
    /// The rows' positions when their errors were last measured.
    measured: [f32; 3],
    /// The lengths of the parent's and the child's arm.
    arms: [f32; 2],
    inverse_distance: f32,
    reduced_mass: f32,
    /// The spin of an immovable child.
    ground_spin: f32,
    /// The time that the rows were measured for.
    linearized_at: f32,
}

impl JointConstraint {
    pub const UNUSED: Self = Self {
        joint: Slot::FIRST,
        states: [StateIndex::GROUND; 2],
        is_flipped: false,
        is_driven: false,
        is_distance: false,
        has_axis: false,
        ground_spin: 0.0,
        factor: Ldl::ZERO,
        responses: [[0.0; 3]; 3],
        solution: [0.0; 3],
        wanted: [0.0; 3],
        rows: [Row::UNUSED; 3],
        stiffness: [0.0; 3],
        closes_loop: false,
        is_fast: false,
        impact: [0.0; 3],
        measured: [0.0; 3],
        arms: [0.0; 2],
        inverse_distance: 0.0,
        reduced_mass: 0.0,
        linearized_at: 0.0,
    };

    /// Starts a tick. It has no effect on the bodies until it is linearized.
    pub(crate) fn load(
        &mut self,
        slot: Slot,
        joint: &Joint,
        parent: Slot,
        child: StateIndex,
        closes_loop: bool,
    ) {
        self.closes_loop = closes_loop;
        self.is_fast = joint.is_fast;
        self.joint = slot;
        self.states = [parent.into(), child];
        self.is_flipped = joint.side_of(parent) == 1;
        self.is_distance = joint.is_distance();
        self.impact = [0.0; 3];
        for (row, state) in self.rows.iter_mut().zip(&joint.rows) {
            row.impulse = state.impulse.into();
            row.mode = state.mode;
        }
    }

    /// Ends a tick.
    pub(crate) fn store(&self, joint: &mut Joint) {
        joint.is_fast = self.is_fast;
        joint.rows = self
            .rows
            .each_ref()
            .map(|row| RowState { impulse: to_stored(row.impulse), mode: row.mode });
    }

    #[inline(always)]
    fn nodes<'a>(&self, nodes: &'a [JointNode]) -> [&'a JointNode; 2] {
        self.states
            .map(|state| state.slot().map_or(&JointNode::UNUSED, |slot| &nodes[slot.index()]))
    }

    #[inline(always)]
    fn node_mut<'a>(&self, side: usize, nodes: &'a mut [JointNode]) -> Option<&'a mut JointNode> {
        self.states[side].slot().map(|slot| &mut nodes[slot.index()])
    }

    #[inline(always)]
    fn in_own_order<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.is_flipped { [b, a] } else { [a, b] }
    }

    /// A length that turns the joint's angle into px.
    #[inline(always)]
    fn lever(&self) -> f64 {
        f64::from(self.arms[0] + self.arms[1]) + 10.0
    }

    /// What impulses in the rows apply to the parent and to the child.
    #[inline(always)]
    fn body_impulses(&self, impulses: Vector) -> [Vector; 2] {
        let [a, b, c] = &self.rows;
        let sum = |part: fn(&Row) -> f64| {
            part(a) * impulses[0] + part(b) * impulses[1] + part(c) * impulses[2]
        };
        let [x, y] = [sum(|row| row.parent[0]), sum(|row| row.parent[1])];
        [[x, y, sum(|row| row.parent[2])], [-x, -y, -sum(|row| row.child_lever)]]
    }

    #[inline(always)]
    fn apply(&self, impulses: Vector, nodes: &[JointNode], states: &mut BodyStates<'_>) {
        let [parent, child] = self.nodes(nodes);
        let [on_parent, on_child] = self.body_impulses(impulses);
        states[self.states[0]].velocity += parent.free_change(on_parent);
        states[self.states[1]].velocity += child.free_change(on_child);
    }

    /// Adds the impulses, times `factor`, to the velocities.
    #[inline(always)]
    pub(crate) fn warm_start(&self, factor: f64, nodes: &[JointNode], states: &mut BodyStates<'_>) {
        let rows = self.rows.each_ref();
        self.apply(rows.map(|row| row.impulse * factor), nodes, states);
    }

    /// Each row's position at `time`, from the linear model.
    #[inline(always)]
    fn position(&self, row: usize, [parent, child]: [Vector; 2], time: f32) -> f64 {
        let row = &self.rows[row];
        let elapsed = f64::from(time - self.linearized_at);
        row.offset
            + row.motion(parent, child)
            + row.drift * f64::from(time)
            + 0.5 * row.curvature * elapsed * elapsed
    }

    /// Starts a microstep's solve. The line search has removed `reduction` of the impulses.
    #[inline(always)]
    pub(crate) fn begin_microstep(
        &mut self,
        reduction: f32,
        nodes: &[JointNode],
        step: &Microstep,
    ) {
        let elapsed = f64::from(step.time + step.h / 2.0 - self.linearized_at);
        for row in &mut self.rows {
            row.impulse *= f64::from(1.0 - reduction);
            row.bias = row.drift + row.curvature * elapsed;
        }
        if self.is_driven {
            let displacements = self.nodes(nodes).map(|node| widen(node.unpushed));
            for index in 0..3 {
                if self.rows[index].law == Law::Driven {
                    let position = self.position(index, displacements, step.time);
                    self.rows[index].aim(position, step.inverse_h.into());
                }
            }
        }
    }

    /// Baumgarte's method: has the velocities close a part of the error, in place of following
    /// arcs.
    pub(crate) fn stabilize(&mut self, nodes: &[JointNode], step: &Microstep) {
        let displacements = self.nodes(nodes).map(|node| widen(node.unpushed));
        let rate = f64::from(STABILIZATION_RATE * step.inverse_h);
        for index in 0..3 {
            let error = self.rows[index].error(self.position(index, displacements, step.time));
            self.rows[index].bias = self.rows[index].drift + error * rate;
        }
    }

    /// The work that following arcs asks of the impulses.
    #[inline(always)]
    pub(crate) fn curvature_work(&self) -> f64 {
        self.rows.iter().map(|row| row.impulse * (row.drift - row.bias)).sum()
    }

    /// Lets the bodies move on tangents in this microstep, which cannot add energy.
    pub(crate) fn ignore_curvature(&mut self) {
        self.rows.iter_mut().for_each(|row| row.bias = row.drift);
    }

    /// Applies the impulses of the rows that are not active.
    #[inline(always)]
    pub(crate) fn apply_given_impulses(
        &mut self,
        nodes: &[JointNode],
        states: &mut BodyStates<'_>,
    ) {
        if !self.is_driven {
            return;
        }
        let changes = self.rows.each_mut().map(|row| match row.is_active() {
            true => 0.0,
            false => {
                let given = row.given_impulse();
                given - core::mem::replace(&mut row.impulse, given)
            }
        });
        if changes != [0.0; 3] {
            self.apply(changes, nodes, states);
        }
    }

    #[inline(always)]
    pub(crate) fn aim_at_velocities(&mut self) {
        self.wanted = self.rows.each_ref().map(Row::wanted_motion);
    }

    #[inline(always)]
    pub(crate) fn aim_at_no_change(&mut self) {
        self.wanted = [0.0; 3];
    }

    #[inline(always)]
    pub(crate) fn accept_solution(&mut self) {
        self.rows.iter_mut().zip(self.solution).for_each(|(row, change)| row.impulse += change);
    }

    /// Gives each row the mode that fits the last solve, or with `only_release`, turns off those
    /// that overshoot. Returns whether any mode changed.
    #[inline(always)]
    pub(crate) fn update_modes(&mut self, states: &BodyStates<'_>, only_release: bool) -> bool {
        if !self.is_driven {
            return false;
        }
        let [parent, child] = states.pair(self.states, |it| it.velocity).map(widen);
        let mut has_changed = false;
        for row in self.rows.iter_mut().filter(|row| row.law == Law::Driven) {
            let motion = row.motion(parent, child);
            let mode = match only_release {
                true if row.overshoots(motion) => Mode::Off,
                true => row.mode,
                false => row.next_mode(motion),
            };
            has_changed |= core::mem::replace(&mut row.mode, mode) != mode;
        }
        has_changed
    }

    /// Turns off the rows that could not give the last solution. Returns whether there were any.
    pub(crate) fn release_infeasible_rows(&mut self) -> bool {
        let mut has_changed = false;
        for (row, change) in self.rows.iter_mut().zip(self.solution) {
            if row.law == Law::Driven && row.is_infeasible(row.impulse + change) {
                row.mode = Mode::Off;
                has_changed = true;
            }
        }
        has_changed
    }

    /// Counts the last solution, times `factor`, as its response to an impact.
    pub(crate) fn add_impact(&mut self, factor: f32) {
        self.impact = add_scaled(self.impact, self.solution, factor.into());
    }

    /// Returns the work of the impulses against the motions that they were solved to. With
    /// that of the bodies, it is the slope of the next line search.
    #[inline(always)]
    pub(crate) fn finish_microstep(&mut self, states: &BodyStates<'_>, h: f32) -> f64 {
        let motions = self.update_curvature(states.pair(self.states, |it| it.velocity).map(widen));
        let sagitta =
            (self.rows[0].curvature.abs() + self.rows[1].curvature.abs()) * f64::from(h * h);
        self.is_fast = sagitta > FAST_SAGITTA;
        dot(self.rows.each_ref().map(|row| -row.impulse), motions)
    }

    /// The same work, at the velocities that it was linearized for.
    #[inline(always)]
    pub(crate) fn work_at_frames(&self, nodes: &[JointNode]) -> f64 {
        let [parent, child] = self.nodes(nodes).map(|node| widen(node.frame.velocity));
        self.rows.iter().map(|row| -row.impulse * row.motion(parent, child)).sum()
    }

    /// Whether its arms swing too fast for one linearization to last a substep.
    #[inline(always)]
    pub(crate) fn is_fast(&self) -> bool {
        self.is_fast
    }

    /// Gives the joint this microstep's strain and torque. Returns whether it breaks.
    #[inline(always)]
    pub(crate) fn measure_strain(&mut self, joint: &mut Joint, inverse_h: f32) -> bool {
        let impact = core::mem::take(&mut self.impact);
        let [x, y, torque]: Vector =
            from_fn(|row| (self.rows[row].impulse + impact[row]) * f64::from(inverse_h));
        joint.strain = to_stored(if self.is_distance { -x } else { libm::sqrt(x * x + y * y) });
        joint.torque = to_stored(torque);
        let breaks = joint.def.break_strain.is_some_and(|most| joint.strain.abs() > most);
        if breaks {
            self.is_driven = true;
            for row in &mut self.rows {
                row.law = Law::Free;
                row.mode = Mode::Off;
            }
        }
        breaks
    }

    /// Whether it has a motor that is running, however slowly, and has not stalled.
    pub(crate) fn is_motor_running(&self) -> bool {
        let runs = |row: &Row| {
            row.law == Law::Driven && row.mode == Mode::Driving && row.drive.speed != 0.0
        };
        self.is_driven && self.rows.iter().any(runs)
    }
}
