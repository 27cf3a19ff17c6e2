//! The two points that a joint is tied to, and how impulses there move their bodies.

use crate::math::{Rotation, Vec2};
use crate::solid::contacts::GROUND;
use crate::solid::lanes::Lanes;
use crate::solid::twist::{Track, Twist};

/// What a joint needs to know of a body.
#[derive(Clone, Copy)]
pub(crate) struct End {
    /// What its shift is measured from.
    pub centre: Vec2,
    pub angle: f32,
    /// Its centre of mass, in its own frame.
    pub local_centre: Vec2,
    /// Its inverse mass and inertia.
    pub give: [f32; 2],
    /// From its centre to the point that its joints leave it freest to turn about, in its own frame.
    pub hub: Vec2,
}

impl End {
    pub const GROUND: Self = Self {
        centre: Vec2::ZERO,
        angle: 0.0,
        local_centre: Vec2::ZERO,
        give: [0.0; 2],
        hub: Vec2::ZERO,
    };
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    slots: [u16; 2],
    /// From the second centre to the first, with neither shifted.
    apart: Vec2,
    angles: [f32; 2],
    own_arms: [Vec2; 2],
    /// The reduced mass, which turns an impulse in px/s into a true one.
    pub mass: f32,
    moves: [f32; 2],
    pub turns: [f32; 2],
    /// What a unit impulse across each arm adds to its body's spin about its hub.
    pub twists: [f32; 2],
    /// From each centre to its point, in this slice.
    pub arms: [Vec2; 2],
    /// The span and the angle between the ends, less what the shifts account for in this slice.
    pub base: Twist,
    /// As the last slice left them.
    pub last_speeds: [Twist; 2],
}

impl Ends {
    pub fn new(slots: [u16; 2], [a, b]: [End; 2], points: [Vec2; 2]) -> Self {
        let mass = 1.0 / (a.give[0] + b.give[0]);
        let (centre_b, arm_b) = match slots[1] {
            GROUND => (points[1], Vec2::ZERO),
            _ => (b.centre, points[1] - b.local_centre),
        };
        let own_arms = [(points[0] - a.local_centre).sanitized(), arm_b.sanitized()];
        let turns = [a.give[1] * mass, b.give[1] * mass];
        Self {
            slots,
            apart: a.centre - centre_b,
            angles: [a.angle, b.angle],
            own_arms,
            mass,
            moves: [a.give[0] * mass, b.give[0] * mass],
            turns,
            twists: [0, 1].map(|end| {
                turns[end] * own_arms[end].length()
                    / (1.0 + turns[end] * [a.hub, b.hub][end].length_squared())
            }),
            ..Self::default()
        }
    }

    /// Finds the arms. Returns the way from the second point to the first, and the angle between
    /// the bodies.
    #[inline]
    pub fn measure(&mut self, tracks: &[Track]) -> (Vec2, f32) {
        let shifts = self.read(tracks, |track| track.shift);
        let angles = [self.angles[0] + shifts[0].turn, self.angles[1] + shifts[1].turn];
        self.arms = [0, 1].map(|end| match self.own_arms[end] {
            Vec2::ZERO => Vec2::ZERO,
            arm => Rotation::new(angles[end]).apply(arm).sanitized(),
        });
        let span =
            self.apart + (shifts[0].linear() - shifts[1].linear()) + (self.arms[0] - self.arms[1]);
        let angle = angles[0] - angles[1];
        self.base = Twist::new(span, angle) - self.relative(&shifts);
        (span.sanitized(), angle)
    }

    /// How the first point and body move, as the second sees them.
    #[inline(always)]
    pub fn relative(&self, [a, b]: &[Twist; 2]) -> Twist {
        Twist::new(a.at(self.arms[0]) - b.at(self.arms[1]), a.turn - b.turn)
    }

    /// What the points' following arcs, and not tangents, adds to their [`relative`](Self::relative)
    /// velocity over a slice of `h`. Without it, a pendulum loses a third of its energy in 20 seconds.
    #[inline(always)]
    pub fn bend(&self, load: f32, h: f32) -> Vec2 {
        let inward = |end: usize| {
            let spin = self.last_speeds[end].turn.coarse();
            self.arms[end] * (spin * arc(spin * h, load * h * self.twists[end]))
        };
        inward(1) - inward(0)
    }

    /// Gives the first body an impulse at its point and a moment, and the second the opposite.
    #[inline(always)]
    pub fn apply(&self, [a, b]: &mut [Twist; 2], impulse: Vec2, moment: f32) {
        let change = |end: usize| {
            Twist::new(
                impulse * self.moves[end],
                (self.arms[end].cross(impulse) + moment) * self.turns[end],
            )
        };
        (*a, *b) = (*a + change(0), *b - change(1));
    }

    /// [`apply`](Self::apply), to the bodies' speeds.
    #[inline]
    pub fn kick(&self, tracks: &mut [Track], impulse: Vec2, moment: f32) {
        let mut speeds = self.read(tracks, |track| track.speed);
        self.apply(&mut speeds, impulse, moment);
        self.write(tracks, |track| &mut track.speed, speeds);
    }

    #[inline(always)]
    pub fn read(&self, tracks: &[Track], field: fn(&Track) -> Twist) -> [Twist; 2] {
        let [a, b] = self.slots;
        let second = if b == GROUND { Twist::ZERO } else { field(&tracks[usize::from(b)]) };
        [field(&tracks[usize::from(a)]), second]
    }

    #[inline(always)]
    pub fn write(
        &self,
        tracks: &mut [Track],
        field: fn(&mut Track) -> &mut Twist,
        twists: [Twist; 2],
    ) {
        let [a, b] = self.slots;
        *field(&mut tracks[usize::from(a)]) = twists[0];
        if b != GROUND {
            *field(&mut tracks[usize::from(b)]) = twists[1];
        }
    }
}

/// A joint is pulled back together this many times as fast as an overlap is undone.
pub(super) const PULL: f32 = 4.0;

/// Half the angle that something turns by in a slice, under a k·h² of `stress`. An arc does work
/// against the load, so it is left out where it could feed a shake.
#[inline(always)]
pub(super) fn arc(angle: f32, stress: f32) -> f32 {
    const CALM_STRESS: f32 = 0.05;
    const CALM_ANGLE: f32 = 0.2;
    if stress < CALM_STRESS && angle.abs() < CALM_ANGLE { angle / 2.0 } else { 0.0 }
}
