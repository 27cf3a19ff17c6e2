//! Solves one joint by itself, for bodies that the direct solver does not know: the patches of a
//! soft body.

use super::geometry::RowGeometry;
use super::row::to_stored;
use super::{Frame, Joint, JointGeometry};
use crate::JointKind;
use crate::math::{clamp, limit, radians};
use crate::solid::simd::Real;
use crate::solid::twist::Twist;

/// The most of a row's error that a microstep removes.
const BIAS_RATE: f32 = 0.5;
/// An error closes no faster than this, in px/s or rad/s.
const MAX_BIAS_SPEED: f32 = 600.0;
/// Gauss-Seidel sweeps over the rows.
const SWEEPS: usize = 2;
const UNLIMITED: f32 = 1e30;

/// One scalar constraint on a row's speed.
#[derive(Clone, Copy)]
struct Condition {
    row: usize,
    target: f32,
    /// How far it falls short of the target for each unit of impulse.
    compliance: f32,
    /// The least and the most impulse.
    bounds: [f32; 2],
    impulse: f32,
}

/// A motor or a spring, two limits, and two more rows.
type Conditions = heapless::Vec<Condition, 5>;

/// The inverse mass and the inverse inertia at one end of a joint.
#[derive(Clone, Copy)]
pub(crate) struct EndMass {
    /// Of what the joint holds, which is a patch if the body is soft.
    pub held: [f32; 2],
    pub whole: [f32; 2],
    pub is_soft: bool,
}

/// The fraction of a row's error that a microstep may remove.
///
/// Whatever else holds a rigid end is warm-started, so the row's impulse nears the right one by
/// only that end's share of the mass in each microstep. A faster bias would overshoot ever more.
fn bias_rate(row: &RowGeometry, masses: &[EndMass; 2]) -> f32 {
    // Not zero, so that a row that nothing responds to gets the full rate.
    let [mut soft, mut all] = [1e-30; 2];
    for (mass, lever) in masses.iter().zip(row.levers) {
        let [linear, angular] = mass.whole;
        let response = linear * row.direction.length_squared()
            + angular * lever.quantized() * lever.quantized();
        all += response;
        soft += if mass.is_soft { response } else { 0.0 };
    }
    BIAS_RATE * soft / all
}

impl Joint {
    /// Changes the velocities of two bodies to those that the joint allows in a microstep of `h`.
    /// Returns whether its motor is running.
    pub(crate) fn solve_alone(
        &mut self,
        frames: [&Frame; 2],
        masses: [EndMass; 2],
        velocities: &mut [Twist; 2],
        h: f32,
    ) -> bool {
        let rows = JointGeometry::new(self, frames).rows;
        let mut conditions = self.conditions(&rows, &masses, h);
        let responses = masses.map(|mass| Twist::diagonal(mass.held[0], mass.held[1]));
        for _ in 0..SWEEPS {
            for condition in &mut conditions {
                let row = &rows[condition.row];
                let jacobian = row.levers.map(|lever| Twist::new(row.direction, lever));
                let changes = [jacobian[0] * responses[0], jacobian[1] * responses[1]];
                let response = (jacobian[0] * changes[0] + jacobian[1] * changes[1]).sum();
                let speed = (jacobian[0] * velocities[0] - jacobian[1] * velocities[1]).sum();
                let residual = condition.target - speed - condition.compliance * condition.impulse;
                let wanted = condition.impulse + residual / (response + condition.compliance);
                let impulse = clamp(wanted, condition.bounds[0], condition.bounds[1]);
                let added = impulse - core::mem::replace(&mut condition.impulse, impulse);
                velocities[0] += (changes[0] * added).quantized();
                velocities[1] -= (changes[1] * added).quantized();
            }
        }

        let mut forces = [0.0; 3];
        conditions.iter().for_each(|it| forces[it.row] += f64::from(it.impulse) / f64::from(h));
        let [x, y, torque] = forces;
        self.strain = to_stored(if self.is_distance() { -x } else { libm::sqrt(x * x + y * y) });
        self.torque = to_stored(torque);
        self.tick.is_broken = self.def.break_strain.is_some_and(|most| self.strain.abs() > most);
        let most = self.def.motor_torque * h;
        // A few sweeps against a limit do not bring a strong motor to its full force.
        let is_active_limit = |it: &Condition| it.bounds.contains(&0.0) && it.impulse != 0.0;
        let is_stopped = |row| conditions.iter().any(|it| it.row == row && is_active_limit(it));
        let is_running =
            |it: &Condition| it.bounds[1] == most && it.impulse.abs() < most && !is_stopped(it.row);
        self.def.motor_speed != 0.0 && conditions.iter().any(is_running)
    }

    /// The same laws as `JointConstraint::set_laws`. What must hold comes last.
    fn conditions(&self, rows: &[RowGeometry; 3], masses: &[EndMass; 2], h: f32) -> Conditions {
        let def = &self.def;
        let spring_mass = self.spring_mass(masses.map(|mass| mass.whole[0]));
        let on =
            |row, target, bounds| Condition { row, target, compliance: 0.0, bounds, impulse: 0.0 };
        let closing = |row: usize, error: f32| {
            limit(-bias_rate(&rows[row], masses) / h * error, MAX_BIAS_SPEED)
        };
        let rigid =
            |row: usize| Some(on(row, closing(row, rows[row].position), [-UNLIMITED, UNLIMITED]));
        // `side` is 1 for a lower limit, and -1 for an upper one.
        let stop = |row: usize, at: f32, side: f32| {
            let error = rows[row].position - at;
            let target = if error * side > 0.0 { -error / h } else { closing(row, error) };
            on(row, target, if side > 0.0 { [0.0, UNLIMITED] } else { [-UNLIMITED, 0.0] })
        };
        let limits = |row, unit: f32| {
            [(0, 1.0), (1, -1.0)]
                .map(|(end, side)| def.limits.map(|it| stop(row, it[end] * unit, side)))
        };
        let motor = |row, unit: f32| {
            let most = def.motor_torque * h;
            (most > 0.0).then(|| on(row, def.motor_speed * unit, [-most, most]))
        };
        let spring = || {
            let stiffness = def.elasticity.stiffness * h;
            let damping = def.elasticity.damping + stiffness;
            (damping > 1e-6).then(|| Condition {
                compliance: 1.0 / (damping * h * spring_mass),
                ..on(
                    0,
                    -rows[0].position * def.elasticity.stiffness / damping,
                    [-UNLIMITED, UNLIMITED],
                )
            })
        };
        let degree = radians(1.0);
        let [[least_turn, most_turn], [least_travel, most_travel]] =
            [limits(2, degree), limits(0, 1.0)];
        let conditions: &[Option<Condition>] = match def.kind {
            JointKind::Pin => &[motor(2, degree), least_turn, most_turn, rigid(0), rigid(1)],
            JointKind::Weld => &[rigid(2), rigid(0), rigid(1)],
            JointKind::Slider => &[motor(0, 1.0), least_travel, most_travel, rigid(2), rigid(1)],
            JointKind::Wheel => &[motor(2, degree), spring(), least_travel, most_travel, rigid(1)],
            JointKind::Spring => &[spring()],
            _ if !self.is_distance() => &[rigid(0), rigid(1)],
            JointKind::Rope => &[Some(stop(0, 0.0, -1.0))],
            _ => &[rigid(0)],
        };
        conditions.iter().flatten().copied().collect()
    }
}
