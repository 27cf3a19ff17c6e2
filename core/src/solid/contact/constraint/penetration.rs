//! What a contact does about its separation: it may close a gap, give under a load, or push out.

use super::ContactConstraint;
use crate::solid::contact::Microstep;
use crate::solid::simd::Real;
use crate::solid::twist::Twist;

/// No load compresses the spring further than this, in px.
const MAX_COMPRESSION: f32 = 0.75;
/// Penetration that its load does not account for is left alone up to this, in px.
const SLOP: f32 = 0.005;
/// The fraction of such penetration that one microstep pushes out.
const PUSH_RATE: f32 = 0.6;
/// The fastest that penetration is pushed out, in px/s.
const MAX_PUSH_SPEED: f32 = 500.0;

/// What makes a contact speculative and soft in one microstep.
pub(crate) struct Softness<T> {
    /// How fast each point may close.
    pub biases: [T; 2],
    /// Each point's separation, without the penetration that is left to its spring.
    pub inelastic_separations: [T; 2],
}

impl<T: Real> ContactConstraint<T> {
    /// How far each point's spring would be compressed by the load in `total`.
    #[inline(always)]
    fn compressions<const TWO: bool>(&self, total: [T; 3], step: &Microstep<T>) -> [T; 2] {
        self.per_point::<TWO>(|index, point| {
            let own = total[index] * point.inverse_mass;
            let load =
                if TWO { (own + total[1 - index] * self.coupling).at_least(T::ZERO) } else { own };
            load * step.compliance
        })
    }

    /// Gives each point's bias, from its separation and the load in `total`.
    #[inline(always)]
    pub fn soften<const TWO: bool>(
        &self,
        total: [T; 3],
        separations: [T; 2],
        step: &Microstep<T>,
    ) -> Softness<T> {
        let most = T::splat(MAX_COMPRESSION);
        let compressions = self.compressions::<TWO>(total, step);
        // The spring takes up to twice its compression, so with no load it throws nothing out.
        let elastic = compressions.map(|it| (it + it).at_most(most));
        let biases = self.per_point::<TWO>(|index, point| {
            let [separation, compression] = [separations[index], compressions[index].at_most(most)];
            let closed =
                step.spring_bias(compression + separation.at_least(T::ZERO - elastic[index]));
            let open = separation * step.inverse_h + compression * step.bias_rate;
            separation.if_negative(closed, open) + point.surface_speed
        });
        let inelastic_separations =
            self.per_point::<TWO>(|index, _| separations[index] + elastic[index]);
        Softness { biases, inelastic_separations }
    }

    /// The same biases by a shorter way, if each point touches and meets none of the bounds.
    #[inline(always)]
    pub fn spring_biases<const TWO: bool>(
        &self,
        total: [T; 3],
        separations: [T; 2],
        step: &Microstep<T>,
    ) -> Option<[T; 2]> {
        let compressions = self.compressions::<TWO>(total, step);
        let errors = self.per_point::<TWO>(|index, _| compressions[index] + separations[index]);
        let is_free = |index: usize| {
            let compression = compressions[index];
            errors[index].abs().is_any_below(compression)
                && compression.is_any_below(T::splat(MAX_COMPRESSION / 2.0))
        };
        (is_free(0) && (!TWO || is_free(1))).then(|| {
            self.per_point::<TWO>(|index, point| {
                step.spring_bias(errors[index]) + point.surface_speed
            })
        })
    }

    /// Whether every point is apart, and will still be after a microstep at these velocities.
    #[inline(always)]
    pub fn stays_open<const TWO: bool>(
        &self,
        separations: [T; 2],
        velocities: &[Twist<T>; 2],
        step: &Microstep<T>,
    ) -> bool {
        let speeds = self.normal_motion::<TWO>(velocities);
        let [first, second] = self.per_point::<TWO>(|index, point| {
            let bias = separations[index] * step.inverse_h + point.surface_speed;
            separations[index].at_most(speeds[index] + bias)
        });
        !(first.is_any_negative() || TWO && second.is_any_negative())
    }

    /// Whether [`push_out`](Self::push_out) may have anything to do.
    #[inline(always)]
    pub fn is_penetrating<const TWO: bool>([first, second]: [T; 2]) -> bool {
        (if TWO { first.at_most(second) } else { first } + T::splat(SLOP)).is_any_negative()
    }

    /// Moves the bodies out of penetration that their velocities will not undo. This split impulse
    /// adds no speed, so nothing is shot away.
    #[inline(always)]
    pub fn push_out<const TWO: bool>(
        &self,
        displacements: &mut [Twist<T>; 2],
        velocities: &[Twist<T>; 2],
        separations: [T; 2],
        step: &Microstep<T>,
    ) {
        let speeds = self.normal_speeds::<TWO>(velocities);
        let residuals = self.per_point::<TWO>(|index, _| {
            let next =
                separations[index] + T::splat(SLOP) + speeds[index].at_least(T::ZERO) * step.h;
            // A little extra, so that it gets there.
            let push = next.at_least(step.h * T::splat(-MAX_PUSH_SPEED)) * T::splat(PUSH_RATE)
                - T::splat(SLOP / 4.0);
            next.if_negative(push, next)
        });
        let pushes = self.solve_complementarity::<TWO>([T::ZERO; 2], residuals);
        self.apply_normal::<TWO>(displacements, pushes);
    }
}
