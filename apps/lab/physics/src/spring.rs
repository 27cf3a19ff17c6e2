use crate::{Body, snapped};
use core::f32::consts::TAU;
use wobble_contracts::hash_fields;
use wobble_core::math::{clamp, min};

/// How a spring rings with its own two bodies, whatever their masses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stiffness {
    /// Its natural frequency. Any is stable; far above the rate of substeps, it is a rod.
    pub hertz: f32,
    /// 0 rings, and 1 just fails to.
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
    /// The bodies, by their place in the world.
    pub ends: [u16; 2],
    /// Its length at rest.
    pub length: f32,
    /// How hard it pulls.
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
        let [a, b] = self.ends.map(|end| bodies[usize::from(end)].position);
        (b - a).length() / self.length - 1.0
    }

    /// Pulls with the force that it will have after a step of `seconds`, so it cannot overshoot.
    ///
    /// The length then is the true one and not its tangent, so a spinning frame loses nothing.
    #[inline]
    pub(crate) fn pull(&mut self, bodies: &mut [Body], seconds: f32) {
        let ends = [usize::from(self.ends[0]), usize::from(self.ends[1])];
        let Ok([a, b]) = bodies.get_disjoint_mut(ends) else { return };
        let give = a.inverse_mass + b.inverse_mass;
        if give == 0.0 {
            return;
        }
        let apart = b.position - a.position;
        let (along, now) = apart.split();
        let next = (apart + (b.velocity - a.velocity) * seconds).snapped().length();
        let phase = self.stiffness.angular() * seconds;
        let spring = phase * phase;
        let damper = 2.0 * self.stiffness.damping * phase;
        let shortening = spring * (next - self.length) + damper * (next - now);
        let impulse = snapped(shortening / ((1.0 + spring + damper) * seconds)) / give;
        a.velocity += along * (impulse * a.inverse_mass);
        b.velocity -= along * (impulse * b.inverse_mass);
        self.tension = impulse / seconds;
    }

    pub(crate) fn energy(&self, bodies: &[Body], seconds: f32) -> f32 {
        let give: f32 = self.ends.iter().map(|end| bodies[usize::from(*end)].inverse_mass).sum();
        // A rod is no stiffer than one substep can make it.
        let rate = min(self.stiffness.angular(), 1.0 / seconds) * self.strain(bodies) * self.length;
        if give > 0.0 { 0.5 * rate * rate / give } else { 0.0 }
    }
}
