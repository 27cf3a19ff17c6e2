use crate::{Body, BodyId, snapped};
use core::f32::consts::TAU;
use wobble_contracts::hash_fields;
use wobble_core::math::{clamp, min};

/// A spring's stiffness as a frequency and a damping ratio, which do not depend on the masses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stiffness {
    /// Its natural frequency. Any is stable; far above the rate of substeps, it is a rod.
    pub hertz: f32,
    /// The damping ratio: 0 is undamped, and 1 is critically damped.
    pub damping: f32,
}
hash_fields!(Stiffness { hertz, damping });

impl Stiffness {
    /// As stiff as the substeps allow.
    pub const RIGID: Self = Self { hertz: 1e6, damping: 0.0 };

    #[inline]
    fn angular(self) -> f32 {
        TAU * clamp(self.hertz, 0.0, Self::RIGID.hertz)
    }
}

/// A spring or a rod between two bodies' centres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// The bodies that it connects.
    pub ends: [BodyId; 2],
    /// Its length at rest.
    pub length: f32,
    /// Its frequency and damping ratio.
    pub stiffness: Stiffness,
    pub(crate) tension: f32,
}
hash_fields!(Spring { ends, length, stiffness, tension });

impl Spring {
    /// The force that it pulled with in the last substep; negative in compression.
    pub fn tension(&self) -> f32 {
        self.tension
    }

    /// How much longer it is than at rest, as a fraction of that.
    pub fn strain(&self, bodies: &[Body]) -> f32 {
        let [a, b] = self.ends.map(|end| bodies[end.index()].position);
        (b - a).length() / self.length - 1.0
    }

    /// Applies the spring's impulse implicitly, from its length after a step of `seconds`, so it
    /// cannot overshoot.
    ///
    /// It uses the exact future length rather than a linearised one, so a spinning frame loses no
    /// energy.
    #[inline]
    pub(crate) fn solve(&mut self, bodies: &mut [Body], seconds: f32) {
        let ends = [self.ends[0].index(), self.ends[1].index()];
        let Ok([a, b]) = bodies.get_disjoint_mut(ends) else { return };
        let inverse_mass = a.inverse_mass + b.inverse_mass;
        if inverse_mass == 0.0 {
            return;
        }
        let apart = b.position - a.position;
        let (along, now) = apart.split();
        let next = (apart + (b.velocity - a.velocity) * seconds).snapped().length();
        let phase = self.stiffness.angular() * seconds;
        let spring = phase * phase;
        let damper = 2.0 * self.stiffness.damping * phase;
        let shortening = spring * (next - self.length) + damper * (next - now);
        let impulse = snapped(shortening / ((1.0 + spring + damper) * seconds)) / inverse_mass;
        a.velocity += along * (impulse * a.inverse_mass);
        b.velocity -= along * (impulse * b.inverse_mass);
        self.tension = impulse / seconds;
    }

    pub(crate) fn energy(&self, bodies: &[Body], seconds: f32) -> f32 {
        let inverse_mass: f32 = self.ends.iter().map(|end| bodies[end.index()].inverse_mass).sum();
        // A rod is no stiffer than one substep can make it.
        let rate = min(self.stiffness.angular(), 1.0 / seconds) * self.strain(bodies) * self.length;
        if inverse_mass > 0.0 { 0.5 * rate * rate / inverse_mass } else { 0.0 }
    }
}
