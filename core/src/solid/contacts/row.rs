//! The numbers of one contact, and what it does to two bodies.
//!
//! The normal and the lever arms stay as they were found, so a gap is linear in the bodies' shifts.
//! Impulses are in px/s: the two inverse masses are scaled to add up to 1, and so every number here
//! stays in range whatever the bodies weigh.

use crate::math::{Vec2, sanitize, vec2};
use crate::solid::lanes::Lanes;
use crate::solid::shapes::{Manifold, Spot};
use crate::solid::twist::Twist;
use wobble_contracts::hash::{StateHash, StateHasher};

/// A contact under a steady load is a spring, whose k·h² is this for a unit mass. So a pile has
/// one state of least energy, and comes to rest in it even when it is jammed between two walls.
const STIFFNESS: f32 = 2.0;
/// Each correction is overdone by this much. One pass then meets a sudden load with a k·h² of 3,
/// and it is what that exceeds [`STIFFNESS`] by that damps a stack. By 1.45, stacks shake apart.
const EAGERNESS: f32 = 1.2;
/// The share of the way to its dent that a contact creeps in a slice.
const CREEP: f32 = 0.04;
/// No load makes a deeper dent than this, in px.
const DEEPEST_DENT: f32 = 0.75;
/// An overlap that its load does not account for is left alone up to this, in px.
const SLOP: f32 = 0.005;
/// The share of such an overlap that one slice pushes out.
const PUSH_SHARE: f32 = 0.6;
/// Two points act as one unless the determinant is at least this share of the diagonal's product.
const LEAST_SPREAD: f32 = 1e-4;

/// What is the same for every contact and joint in a slice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace<T = f32> {
    /// The length of the slice, in seconds.
    pub h: T,
    /// Slices in a second.
    pub rate: T,
    /// The most overlap that one slice sets out to undo, in px.
    pub most_push: T,
}

impl Pace {
    pub fn map<T>(self, to: impl Fn(f32) -> T) -> Pace<T> {
        Pace { h: to(self.h), rate: to(self.rate), most_push: to(self.most_push) }
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Point<T> {
    /// For each body, the normal speed of the point at a unit spin.
    pub levers: [T; 2],
    /// While neither body has shifted.
    pub gap: T,
    /// The impulse that changes the normal speed by 1.
    mass: T,
    /// The normal impulse of the last slice.
    pub load: T,
    /// One over `mass`.
    give: T,
}

/// The fields are in the order of [`words`](Self::words). Those of a contact with one point come
/// first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Row<T> {
    /// From the second body toward the first.
    normal: [T; 2],
    /// What a unit impulse adds to each body's velocity.
    pub moves: [T; 2],
    /// What a unit moment adds to each body's spin.
    turns: [T; 2],
    /// For each body, the speed along the surface at a unit spin.
    pub grips: [T; 2],
    grip_mass: T,
    friction: T,
    /// The friction impulse of the last slice.
    rub: T,
    pub points: [Point<T>; 2],
    /// What a unit impulse at one point adds to the speed at the other.
    coupling: T,
    /// The inverse of the two points' matrix: its diagonal, with its corner between.
    inverse: [T; 3],
}

/// One of the two things that a contact is between.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    /// Its centre is measured from the first body's.
    Body { inverse_mass: f32, inverse_inertia: f32, centre: Vec2 },
    /// A collider, whose surface has this velocity at the first body's centre, and this spin. It is
    /// solved as a body that always has a spin of 1, and that speed for its levers.
    Ground(Twist),
}

impl Row<f32> {
    pub const BLANK: Self = Self::from_words([0.0; _]);

    /// Makes the row of a contact whose first body has `[inverse mass, inverse inertia]`. Returns
    /// whether it has two points.
    #[inline(always)]
    pub fn new(manifold: &Manifold, own: [f32; 2], other: Side, friction: f32) -> (Self, bool) {
        let normal = vec2(manifold.normal.x.coarse(), manifold.normal.y.coarse());
        let (mass_b, inertia_b) = match other {
            Side::Body { inverse_mass, inverse_inertia, .. } => (inverse_mass, inverse_inertia),
            Side::Ground(_) => (0.0, 0.0),
        };
        let scale = 1.0 / (own[0] + mass_b);
        let turns = [own[1] * scale, inertia_b * scale];
        let give = |p: [f32; 2], q: [f32; 2]| 1.0 + p[0] * q[0] * turns[0] + p[1] * q[1] * turns[1];

        // Each body is held at its own surface, so that a wheel rolls on its true radius.
        let arms = |Spot { point, gap }: Spot| {
            let (own, facing) = (point - manifold.advance, point - normal * gap);
            let (lever, grip) = match other {
                Side::Body { centre, .. } => {
                    ((facing - centre).cross(normal), (facing - centre).dot(normal))
                }
                Side::Ground(speed) => {
                    (speed.at(facing).dot(normal), normal.cross(speed.at(facing)))
                }
            };
            let levers = [own.cross(normal).coarse(), lever.coarse()];
            let gap = (gap - normal.dot(manifold.advance)).coarse();
            let give = give(levers, levers);
            let point = Point { levers, gap, mass: 1.0 / give, load: 0.0, give };
            (point, [own.dot(normal).coarse(), grip.coarse()])
        };
        let (deepest, grips) = arms(manifold.deepest);
        let mut row = Self {
            normal: normal.into(),
            moves: [own[0] * scale, mass_b * scale],
            turns,
            grips,
            grip_mass: 1.0 / give(grips, grips),
            friction,
            points: [deepest, Self::BLANK.points[1]],
            ..Self::BLANK
        };
        let Some((other, _)) = manifold.other.map(arms) else { return (row, false) };

        // In order along the surface, so that each keeps its load from tick to tick.
        let [p, q] =
            if deepest.levers[0] < other.levers[0] { [deepest, other] } else { [other, deepest] };
        let coupling = give(p.levers, q.levers);
        let spread = 1.0 - (coupling * p.mass) * (coupling * q.mass);
        let is_edge = spread > LEAST_SPREAD;
        if is_edge {
            let (first, second) = (p.mass / spread, q.mass / spread);
            row.inverse = [first, -coupling * q.mass * first, second];
            (row.points, row.coupling) = ([p, q], coupling);
        }
        (row, is_edge)
    }

    #[inline(always)]
    pub fn normal(&self) -> Vec2 {
        self.normal.into()
    }

    /// From the first body's centre to the point of its surface that has this lever.
    pub fn arm(&self, lever: f32) -> Vec2 {
        self.normal() * self.grips[0] - self.normal().perpendicular() * lever
    }

    /// Takes over the loads of the row that it replaces.
    #[inline(always)]
    pub fn inherit(&mut self, is_edge: bool, old: &Self, was_edge: bool) {
        /// Further round than this cosine, it is another face that touches.
        const SAME_FACE: f32 = 0.7;
        if self.normal().dot(old.normal()) < SAME_FACE {
            return;
        }
        let [first, second, rub] = old.loads();
        let off = |point: usize| (self.points[point].levers[0] - old.points[0].levers[0]).abs();
        self.set_loads(match (was_edge, is_edge) {
            (true, false) => [first + second, 0.0, rub],
            (false, true) if off(1) < off(0) => [0.0, first, rub],
            _ => [first, second, rub],
        });
    }

    #[inline(always)]
    pub fn scale_loads(&mut self, factor: f32) {
        self.set_loads(self.loads().map(|load| sanitize(load * factor)));
    }
}

impl<T: Copy> Row<T> {
    pub const fn from_words(words: [T; 27]) -> Self {
        let [nx, ny, m0, m1, t0, t1, g0, g1, grip_mass, friction, rub, ..] = words;
        let [.., coupling, i0, i1, i2] = words;
        const fn point<T: Copy>(words: &[T; 27], at: usize) -> Point<T> {
            let (levers, gap) = ([words[at], words[at + 1]], words[at + 2]);
            Point { levers, gap, mass: words[at + 3], load: words[at + 4], give: words[at + 5] }
        }
        Self {
            normal: [nx, ny],
            moves: [m0, m1],
            turns: [t0, t1],
            grips: [g0, g1],
            grip_mass,
            friction,
            rub,
            points: [point(&words, 11), point(&words, 17)],
            coupling,
            inverse: [i0, i1, i2],
        }
    }

    #[inline(always)]
    #[rustfmt::skip]
    pub fn words(&self) -> [T; 27] {
        let Self { normal, moves, turns, grips, grip_mass, friction, rub, points, coupling, inverse } = *self;
        let [p, q] = points;
        [
            normal[0], normal[1], moves[0], moves[1], turns[0], turns[1], grips[0], grips[1],
            grip_mass, friction, rub,
            p.levers[0], p.levers[1], p.gap, p.mass, p.load, p.give,
            q.levers[0], q.levers[1], q.gap, q.mass, q.load, q.give,
            coupling, inverse[0], inverse[1], inverse[2],
        ]
    }

    /// Where the [`loads`](Self::loads) are among the words.
    pub const LOAD_WORDS: [usize; 3] = [15, 21, 10];

    /// The two points' impulses, and friction's.
    #[inline(always)]
    pub fn loads(&self) -> [T; 3] {
        [self.points[0].load, self.points[1].load, self.rub]
    }

    #[inline(always)]
    pub fn set_loads(&mut self, loads: [T; 3]) {
        [self.points[0].load, self.points[1].load, self.rub] = loads;
    }
}

impl<T: Lanes> Row<T> {
    /// How fast the two points part at these speeds, or how far at these shifts.
    #[inline(always)]
    pub fn parting<const EDGE: bool>(&self, [a, b]: &[Twist<T>; 2]) -> [T; 2] {
        let linear = (a.x - b.x) * self.normal[0] + (a.y - b.y) * self.normal[1];
        let at = |point: &Point<T>| linear + (a.turn * point.levers[0] - b.turn * point.levers[1]);
        [at(&self.points[0]), if EDGE { at(&self.points[1]) } else { T::ZERO }]
    }

    #[inline(always)]
    pub fn gaps<const EDGE: bool>(&self, shifts: &[Twist<T>; 2]) -> [T; 2] {
        let [first, second] = self.parting::<EDGE>(shifts);
        [self.points[0].gap + first, if EDGE { self.points[1].gap + second } else { T::ZERO }]
    }

    /// Applies the last slice's impulses, as the first guess at this one's.
    #[inline(always)]
    pub fn warm_up<const EDGE: bool>(&self, speeds: &mut [Twist<T>; 2]) {
        let [first, second, rub] = self.loads();
        self.press::<EDGE>(speeds, [first, second]);
        self.drag(speeds, rub);
    }

    /// One slice's pass at a steady load. Returns the gaps, less what the loads account for.
    #[inline(always)]
    pub fn bear<const EDGE: bool>(
        &mut self,
        speeds: &mut [Twist<T>; 2],
        gaps: [T; 2],
        pace: &Pace<T>,
    ) -> [T; 2] {
        let deepest = T::all(DEEPEST_DENT);
        let at = |point: usize| {
            let own = self.points[point].load * self.points[point].give;
            let felt = if EDGE { own + self.points[1 - point].load * self.coupling } else { own };
            let dent = (felt * (pace.h * T::all(1.0 / STIFFNESS))).smaller(deepest);
            let (open, shut) = (gaps[point].larger(T::ZERO), gaps[point].smaller(T::ZERO));
            // The spring takes up to twice the dent. So with no load it throws nothing out.
            let most = dent.larger(T::ZERO) + dent.larger(T::ZERO).smaller(deepest - dent);
            let creep = (dent + shut.larger(T::ZERO - most)) * T::all(CREEP);
            ((open + creep) * pace.rate, gaps[point] + most)
        };
        let (first, second) = (at(0), if EDGE { at(1) } else { (T::ZERO, T::ZERO) });
        self.solve::<EDGE>(speeds, [first.0, second.0], EAGERNESS);
        [first.1, second.1]
    }

    /// Corrects the impulses, so that no point closes faster than it is `allowed` to and friction
    /// holds what it can.
    #[inline(always)]
    pub fn solve<const EDGE: bool>(
        &mut self,
        speeds: &mut [Twist<T>; 2],
        allowed: [T; 2],
        eagerness: f32,
    ) {
        let (parting, [first, second, rub]) = (self.parting::<EDGE>(speeds), self.loads());
        let excess = |point: usize| (parting[point] + allowed[point]).coarse() * T::all(eagerness);
        let loads = self.share::<EDGE>([first, second], [excess(0), excess(1)]);
        self.press::<EDGE>(speeds, [loads[0] - first, loads[1] - second]);

        let [a, b] = &*speeds;
        let linear = (a.y - b.y) * self.normal[0] - (a.x - b.x) * self.normal[1];
        let slip = (linear + (a.turn * self.grips[0] - b.turn * self.grips[1])).coarse();
        let most = self.friction * if EDGE { loads[0] + loads[1] } else { loads[0] };
        let held =
            (rub - slip * T::all(eagerness) * self.grip_mass).smaller(most).larger(T::ZERO - most);
        self.drag(speeds, held - rub);
        self.set_loads([loads[0], loads[1], held]);
    }

    /// Whether [`push`](Self::push) may have anything to do.
    #[inline(always)]
    pub fn is_sunk<const EDGE: bool>([first, second]: [T; 2]) -> bool {
        (if EDGE { first.smaller(second) } else { first } + T::all(SLOP)).is_any_negative()
    }

    /// Moves the bodies out of an overlap that their speeds will not undo. It adds no speed, so
    /// nothing is shot away.
    #[inline(always)]
    pub fn push<const EDGE: bool>(
        &self,
        shifts: &mut [Twist<T>; 2],
        speeds: &[Twist<T>; 2],
        gaps: [T; 2],
        pace: &Pace<T>,
    ) {
        let parting = self.parting::<EDGE>(speeds);
        let excess = |point: usize| {
            let room = gaps[point] + T::all(SLOP) + parting[point].larger(T::ZERO) * pace.h;
            // A little extra, so that it gets there.
            let part =
                room.larger(T::ZERO - pace.most_push) * T::all(PUSH_SHARE) - T::all(SLOP / 4.0);
            room.if_negative(part, room)
        };
        self.press::<EDGE>(shifts, self.share::<EDGE>([T::ZERO; 2], [excess(0), excess(1)]));
    }

    /// The loads, none of them negative, that leave no point with a negative `excess` and no loaded
    /// point with a positive one. For two points this is exact, with no branch.
    #[inline(always)]
    fn share<const EDGE: bool>(&self, old: [T; 2], excess: [T; 2]) -> [T; 2] {
        let [p, q] = &self.points;
        if !EDGE {
            return [(old[0] - excess[0] * p.mass).larger(T::ZERO), old[1]];
        }
        let with_both = old[0] - (self.inverse[0] * excess[0] + self.inverse[1] * excess[1]);
        let other = old[1] - (self.inverse[1] * excess[0] + self.inverse[2] * excess[1]);
        let alone = old[0] - (excess[0] - self.coupling * old[1]) * p.mass;
        let first = other.if_negative(alone, with_both).larger(T::ZERO);
        let second = old[1] - (excess[1] + self.coupling * (first - old[0])) * q.mass;
        [first, second.larger(T::ZERO)]
    }

    #[inline(always)]
    fn press<const EDGE: bool>(&self, twists: &mut [Twist<T>; 2], [first, second]: [T; 2]) {
        let [p, q] = &self.points;
        let sum = |of_first: T, of_second: T| if EDGE { of_first + of_second } else { of_first };
        let moment = |body: usize| sum(p.levers[body] * first, q.levers[body] * second);
        let total = sum(first, second);
        self.apply(
            twists,
            [self.normal[0] * total, self.normal[1] * total],
            [moment(0), moment(1)],
        );
    }

    #[inline(always)]
    fn drag(&self, twists: &mut [Twist<T>; 2], rub: T) {
        let impulse = [T::ZERO - self.normal[1] * rub, self.normal[0] * rub];
        self.apply(twists, impulse, [self.grips[0] * rub, self.grips[1] * rub]);
    }

    #[inline(always)]
    fn apply(&self, [a, b]: &mut [Twist<T>; 2], [x, y]: [T; 2], moments: [T; 2]) {
        (a.x, a.y) = (a.x + x * self.moves[0], a.y + y * self.moves[0]);
        (b.x, b.y) = (b.x - x * self.moves[1], b.y - y * self.moves[1]);
        (a.turn, b.turn) =
            (a.turn + moments[0] * self.turns[0], b.turn - moments[1] * self.turns[1]);
    }
}

impl StateHash for Row<f32> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.words());
    }
}
