//! A body as the direct solver of joints sees it.
//!
//! That solver works in `f64`, since eliminating a heavy body from a light one subtracts numbers
//! that agree in most of an `f32`'s digits.

use super::Frame;
use super::ldl::Ldl;
use crate::solid::twist::Twist;

/// x, y and the angular part.
pub(super) type Vector = [f64; 3];
/// By rows.
pub(super) type Matrix = [Vector; 3];

#[inline(always)]
pub(super) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// `to` + `vector` × `factor`.
#[inline(always)]
pub(super) fn add_scaled(to: Vector, vector: Vector, factor: f64) -> Vector {
    [to[0] + vector[0] * factor, to[1] + vector[1] * factor, to[2] + vector[2] * factor]
}

#[inline(always)]
pub(super) fn widen(twist: Twist) -> Vector {
    [twist.x.into(), twist.y.into(), twist.angular.into()]
}

/// Rounds off to about 10⁻⁹ first, so that the result is never subnormal.
#[inline(always)]
pub(super) fn narrow(vector: Vector) -> Twist {
    const ROUNDING_OFFSET: f64 = (1 << 22) as f64;
    let [x, y, angular] = vector.map(|part| ((part + ROUNDING_OFFSET) - ROUNDING_OFFSET) as f32);
    Twist { x, y, angular, w: 0.0 }
}

#[derive(Clone, Copy, Debug)]
pub struct JointNode {
    /// Its velocity or displacement as far as it has been solved.
    pub(super) twist: Vector,
    /// The same with the changes from the joints that have been eliminated so far. A sparse solve
    /// keeps the change alone.
    pub(super) trial: Vector,
    /// What the tree's joints that have been solved so far apply to it.
    pub(super) impulse: Vector,
    /// Its inverse mass matrix while the joints that have been eliminated so far hold it.
    pub(super) articulated: Matrix,
    /// The diagonal of its own inverse mass matrix.
    pub(super) inverse_mass: Vector,
    /// The same with the damper, which acts as more inertia within a microstep.
    pub(super) damped_inverse_mass: Vector,
    /// The torque impulse of its damper for each unit of spin. See
    /// [`set_damper`](Self::set_damper).
    damping: f64,
    damper_impulse: f64,
    /// The sum of its joints' impulses along their arms, outward.
    pub(super) tension: f64,
    /// Inertia that welds and fixed pivots are certain to add to its own.
    pub(super) added_inertia: f64,
    pub(crate) frame: Frame,
    /// The displacement that it would have if no contact had pushed it out since it was linearized.
    pub(crate) unpushed: Twist,
    /// Its place in a sparse factorization, and its pivot block there.
    pub(super) rank: u16,
    pub(super) factor: Ldl,
}

impl JointNode {
    pub const UNUSED: Self = Self {
        twist: [0.0; 3],
        trial: [0.0; 3],
        impulse: [0.0; 3],
        articulated: [[0.0; 3]; 3],
        inverse_mass: [0.0; 3],
        damped_inverse_mass: [0.0; 3],
        damping: 0.0,
        damper_impulse: 0.0,
        tension: 0.0,
        added_inertia: 0.0,
        frame: Frame::ZERO,
        unpushed: Twist::ZERO,
        rank: 0,
        factor: Ldl::ZERO,
    };

    pub(crate) fn reset(&mut self, [linear, angular]: [f32; 2]) {
        self.inverse_mass = [linear.into(), linear.into(), angular.into()];
        self.damped_inverse_mass = self.inverse_mass;
        self.damping = 0.0;
        self.damper_impulse = 0.0;
        self.tension = 0.0;
        self.added_inertia = 0.0;
    }

    #[inline(always)]
    pub(crate) fn inverse_mass(&self) -> Vector {
        self.inverse_mass
    }

    #[inline(always)]
    pub(crate) fn damped_inverse_mass(&self) -> Vector {
        self.damped_inverse_mass
    }

    /// What an impulse adds to its velocity.
    #[inline(always)]
    pub(super) fn free_change(&self, impulse: Vector) -> Twist {
        let [x, y, angular] = self.inverse_mass;
        narrow([impulse[0] * x, impulse[1] * y, impulse[2] * angular])
    }

    /// Tension makes a light link swing like a stiff spring, faster than a substep can follow. This
    /// geometric stiffness is met with a damper on the spin, only as strong as stability needs.
    ///
    /// Returns the change of velocity that takes away the last damper's impulse.
    pub(crate) fn set_damper(&mut self, h: f32) -> Twist {
        let inverse_inertia = self.inverse_mass[2];
        let tension = core::mem::take(&mut self.tension);
        let added_inertia = core::mem::take(&mut self.added_inertia);
        let damping = match inverse_inertia > 0.0 {
            true => stabilizing_damping(tension, 1.0 / inverse_inertia + added_inertia, h),
            false => 0.0,
        };
        self.damping = damping;
        self.damped_inverse_mass[2] = inverse_inertia / (1.0 + damping * inverse_inertia);
        let removed = if damping > 0.0 { 0.0 } else { core::mem::take(&mut self.damper_impulse) };
        self.free_change([0.0, 0.0, -removed])
    }

    /// Leaves the damper out until it is set again. Returns whether there was one.
    #[inline(always)]
    pub(crate) fn suspend_damper(&mut self) -> bool {
        core::mem::replace(&mut self.damped_inverse_mass[2], self.inverse_mass[2])
            != self.inverse_mass[2]
    }

    /// Starts a factorization.
    #[inline(always)]
    pub(crate) fn release(&mut self) {
        let [x, y, angular] = self.damped_inverse_mass;
        self.articulated = [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, angular]];
    }

    /// Starts a solve from this velocity or displacement.
    #[inline(always)]
    pub(crate) fn load(&mut self, twist: Twist) {
        self.twist = widen(twist);
    }

    /// What has been loaded and solved.
    #[inline(always)]
    pub(crate) fn solved(&self) -> Twist {
        narrow(self.twist)
    }

    /// The diagonal of its mass matrix, with the damper.
    #[inline(always)]
    pub(super) fn damped_mass(&self) -> Vector {
        /// Stands for the inertia of a body that cannot turn.
        const LOCKED: f64 = 1e60;
        self.damped_inverse_mass.map(|inverse| if inverse > 0.0 { 1.0 / inverse } else { LOCKED })
    }

    /// Starts an elimination of its joints.
    #[inline(always)]
    pub(crate) fn begin_elimination(&mut self) {
        self.trial = self.twist;
        self.impulse = [0.0; 3];
    }

    /// Adds what the tree's joints have done to its twist.
    #[inline(always)]
    pub(crate) fn end_elimination(&mut self) {
        self.push(self.impulse);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, impulse: Vector) {
        let change = core::array::from_fn(|part| impulse[part] * self.damped_inverse_mass[part]);
        self.twist = add_scaled(self.twist, change, 1.0);
    }

    /// Starts a solve from this velocity, after letting the damper act on it.
    #[inline(always)]
    pub(crate) fn load_damped(&mut self, velocity: Twist) {
        self.load(velocity);
        let residual = self.damper_impulse + self.damping * self.twist[2];
        self.twist[2] -= residual * self.damped_inverse_mass[2];
    }

    /// Ends a solve that [`load_damped`](Self::load_damped) started, and returns the velocity.
    #[inline(always)]
    pub(crate) fn store_damped(&mut self) -> Twist {
        self.damper_impulse = -self.damping * self.twist[2];
        self.solved()
    }

    /// The damper's impulse is all transient.
    #[inline(always)]
    pub(crate) fn reduce_transient(&mut self, fraction: f32) {
        self.damper_impulse *= f64::from(1.0 - fraction);
    }

    /// See `JointConstraint::finish_microstep`.
    #[inline(always)]
    pub(crate) fn transient_work(&self, velocity: Twist) -> f64 {
        -self.damper_impulse * f64::from(velocity.angular)
    }
}

/// The impulse for each unit of speed that keeps a spring stable over substeps of three microsteps.
/// `stiffness` is the spring's impulse in a microstep of `h`, for each unit of displacement.
pub(super) fn stabilizing_damping(stiffness: f64, mass: f64, h: f32) -> f64 {
    let damping = 3.0 * f64::from(h) * stiffness - mass / 3.0;
    if damping > 0.0 { damping } else { 0.0 }
}
