//! One Gauss-Seidel step on a contact.

use super::{ContactConstraint, ContactPoint};
use crate::solid::contact::Impulses;
use crate::solid::simd::Real;
use crate::solid::twist::Twist;

/// With `TWO`, a method takes the contact to have two points.
impl<T: Real> ContactConstraint<T> {
    /// How fast the bodies part at each point at these velocities, or how far at these
    /// displacements.
    #[inline(always)]
    pub fn normal_motion<const TWO: bool>(&self, [a, b]: &[Twist<T>; 2]) -> [T; 2] {
        let linear = (a.x - b.x) * self.normal[0] + (a.y - b.y) * self.normal[1];
        self.per_point::<TWO>(|_, point| {
            linear + a.angular * point.levers[0] - b.angular * point.levers[1]
        })
    }

    #[inline(always)]
    pub(super) fn tangent_motion(&self, [a, b]: &[Twist<T>; 2]) -> T {
        let linear = (a.y - b.y) * self.normal[0] - (a.x - b.x) * self.normal[1];
        linear + a.angular * self.tangent_levers[0] - b.angular * self.tangent_levers[1]
    }

    /// How fast each point opens.
    #[inline(always)]
    pub fn normal_speeds<const TWO: bool>(&self, velocities: &[Twist<T>; 2]) -> [T; 2] {
        let speeds = self.normal_motion::<TWO>(velocities);
        self.per_point::<TWO>(|index, point| speeds[index] + point.surface_speed)
    }

    #[inline(always)]
    pub fn separations<const TWO: bool>(&self, displacements: &[Twist<T>; 2], time: T) -> [T; 2] {
        let moved = self.normal_motion::<TWO>(displacements);
        self.per_point::<TWO>(|index, point| {
            point.separation + moved[index] + point.surface_speed * time
        })
    }

    #[inline(always)]
    pub(super) fn per_point<const TWO: bool>(
        &self,
        of: impl Fn(usize, &ContactPoint<T>) -> T,
    ) -> [T; 2] {
        [of(0, &self.points[0]), if TWO { of(1, &self.points[1]) } else { T::ZERO }]
    }

    /// Applies impulses at the two points, and of friction.
    #[inline(always)]
    pub fn apply<const TWO: bool>(&self, twists: &mut [Twist<T>; 2], impulses: [T; 3]) {
        let [first, second, friction] = impulses;
        let ([x, y], [on_a, on_b]) = self.resultant::<TWO>([first, second]);
        let impulse = [x - self.normal[1] * friction, y + self.normal[0] * friction];
        let [of_a, of_b] = self.tangent_levers;
        self.apply_impulse(twists, impulse, [on_a + of_a * friction, on_b + of_b * friction]);
    }

    /// What the line search must add to the bodies' part of its slope, for each unit of the first
    /// body's mass. Friction counts as solved, since a contact that slides has a slip that is no
    /// error.
    #[inline(always)]
    pub fn transient_work<const TWO: bool>(
        &self,
        impulses: &Impulses<T>,
        tangent_motion: T,
        biases: [T; 2],
    ) -> T {
        let [first, second, friction] = impulses.transient();
        let work = first * biases[0] - friction * tangent_motion;
        (if TWO { work + second * biases[1] } else { work }) * self.inverse_masses[0]
    }

    /// One Gauss-Seidel step: each point's normal motion plus its bias may not stay negative.
    /// Returns how fast the bodies are left moving along the tangent.
    #[inline(always)]
    pub fn solve<const TWO: bool>(
        &self,
        impulses: &mut [T; 3],
        velocities: &mut [Twist<T>; 2],
        biases: [T; 2],
        relaxation: T,
    ) -> T {
        let old = *impulses;
        let [first, second] =
            self.normal_impulses::<TWO>([old[0], old[1]], velocities, biases, relaxation);
        let changes = [first - old[0], second - old[1]];
        let [of_first, of_second] =
            self.per_point::<TWO>(|index, point| point.slip_coupling * changes[index]);
        let motion = self.tangent_motion(velocities) + of_first;
        let motion = if TWO { motion + of_second } else { motion };
        let friction =
            self.friction_impulse(old[2], if TWO { first + second } else { first }, motion);
        let change = friction - old[2];
        self.apply::<TWO>(velocities, [changes[0], changes[1], change]);
        *impulses = [first, second, friction];
        motion + change * self.inverse_tangent_mass
    }

    #[inline(always)]
    fn normal_impulses<const TWO: bool>(
        &self,
        old: [T; 2],
        velocities: &[Twist<T>; 2],
        biases: [T; 2],
        relaxation: T,
    ) -> [T; 2] {
        let speeds = self.normal_motion::<TWO>(velocities);
        let residuals = self
            .per_point::<TWO>(|index, _| (speeds[index] + biases[index]).quantized() * relaxation);
        self.solve_complementarity::<TWO>(old, residuals)
    }

    /// Coulomb's law, under a normal impulse of `load`.
    #[inline(always)]
    fn friction_impulse(&self, old: T, load: T, tangent_motion: T) -> T {
        let slip = (tangent_motion + self.tangent_speed).quantized();
        (old - slip * self.tangent_mass).limited(self.friction * load)
    }

    /// The normal part of [`solve`](Self::solve). Returns the new impulses.
    #[inline(always)]
    pub fn solve_normal<const TWO: bool>(
        &self,
        old: [T; 2],
        velocities: &mut [Twist<T>; 2],
        biases: [T; 2],
    ) -> [T; 2] {
        let new = self.normal_impulses::<TWO>(old, velocities, biases, T::splat(1.0));
        self.apply_normal::<TWO>(velocities, [new[0] - old[0], new[1] - old[1]]);
        new
    }

    /// Adds to `changes` what friction does under a normal impulse of `load`, when the bodies have
    /// `velocities` plus those changes.
    #[inline(always)]
    pub fn add_friction(&self, load: T, velocities: &[Twist<T>; 2], changes: &mut [Twist<T>; 2]) {
        let motion = self.tangent_motion(velocities) + self.tangent_motion(changes);
        let friction = self.friction_impulse(T::ZERO, load, motion);
        let impulse = [T::ZERO - self.normal[1] * friction, self.normal[0] * friction];
        let moments = [self.tangent_levers[0] * friction, self.tangent_levers[1] * friction];
        self.apply_impulse(changes, impulse, moments);
    }

    /// The impulses, none of them negative, that leave no point with a negative residual and no
    /// loaded point with a positive one. For two points this is exact, with no branch.
    #[inline(always)]
    pub(super) fn solve_complementarity<const TWO: bool>(
        &self,
        old: [T; 2],
        residuals: [T; 2],
    ) -> [T; 2] {
        let [p, q] = &self.points;
        if !TWO {
            return [(old[0] - residuals[0] * p.mass).at_least(T::ZERO), old[1]];
        }
        let [m11, m12, m22] = self.block_mass;
        let first_of_both = old[0] - (m11 * residuals[0] + m12 * residuals[1]);
        let second_of_both = old[1] - (m12 * residuals[0] + m22 * residuals[1]);
        let first_alone = old[0] - (residuals[0] - self.coupling * old[1]) * p.mass;
        let first = second_of_both.if_negative(first_alone, first_of_both).at_least(T::ZERO);
        let second = old[1] - (residuals[1] + self.coupling * (first - old[0])) * q.mass;
        [first, second.at_least(T::ZERO)]
    }

    /// The impulse that normal impulses add up to, and their moment on each body.
    #[inline(always)]
    fn resultant<const TWO: bool>(&self, [first, second]: [T; 2]) -> ([T; 2], [T; 2]) {
        let [p, q] = &self.points;
        let sum = |of_first: T, of_second: T| if TWO { of_first + of_second } else { of_first };
        let moment = |body: usize| sum(p.levers[body] * first, q.levers[body] * second);
        let total = sum(first, second);
        ([self.normal[0] * total, self.normal[1] * total], [moment(0), moment(1)])
    }

    #[inline(always)]
    pub(super) fn apply_normal<const TWO: bool>(
        &self,
        twists: &mut [Twist<T>; 2],
        impulses: [T; 2],
    ) {
        let (impulse, moments) = self.resultant::<TWO>(impulses);
        self.apply_impulse(twists, impulse, moments);
    }

    #[inline(always)]
    fn apply_impulse(&self, [a, b]: &mut [Twist<T>; 2], [x, y]: [T; 2], moments: [T; 2]) {
        a.x = a.x + x * self.inverse_masses[0];
        a.y = a.y + y * self.inverse_masses[0];
        a.angular = a.angular + moments[0] * self.inverse_inertias[0];
        b.x = b.x - x * self.inverse_masses[1];
        b.y = b.y - y * self.inverse_masses[1];
        b.angular = b.angular - moments[1] * self.inverse_inertias[1];
    }
}
