//! The drops that are in no body of water. Those that follow each other are joined into a thread,
//! and those that lie on something are flattened into puddles.

use super::paint::SPRAY;
use crate::camera::Viewport;
use crate::render::detail::thinned;
use crate::scene::{Droplet, Water};
use alloc::vec::Vec;
use wobble_contracts::frame::Affine;
use wobble_core::math::{max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::widgets::TRACK;
use wobble_kit::art::{AtlasRegion, bodies, marks};
use wobble_kit::{Canvas, Paint};

const MAX_STREAKS: usize = 100;
/// In px.
const MAX_LENGTH: f32 = 44.0;
const WIDTHS: [f32; 2] = [3.6, 6.4];
/// A drop looks for one to follow among this many on each side of it, in order of height.
const NEIGHBOURS: usize = 4;

/// The surface that a drop lies on.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    /// The point under the drop.
    pub foot: Vec2,
    /// The unit vector along it, which has the air on its left.
    pub tangent: Vec2,
}

/// How a drop is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    Teardrop,
    Thread,
    Puddle,
}

impl Look {
    /// Its sprite or its silhouette, and the inverse of their size in px.
    fn sprite(self, is_rim: bool) -> (&'static AtlasRegion, Vec2) {
        let pick = |body, rim| if is_rim { rim } else { body };
        match self {
            Self::Teardrop => (pick(&marks::DROP, &marks::DROP_RIM), vec2(1.0 / 16.0, 1.0 / 10.0)),
            Self::Thread => (pick(&marks::THREAD, &TRACK), vec2(1.0 / 24.0, 1.0 / 8.0)),
            Self::Puddle => (&bodies::BALL_RIM[0].1, vec2(1.0 / 16.0, 1.0 / 16.0)),
        }
    }
}

/// One drop, stretched along its path.
#[derive(Clone, Copy, Debug)]
struct Streak {
    middle: Vec2,
    /// The unit vector along it.
    heading: Vec2,
    /// Its length and width, in px.
    size: Vec2,
    look: Look,
}

#[derive(Debug, Default)]
pub struct Spray {
    drops: Vec<Droplet>,
    /// Each drop's height in the high half, and its index in the low half.
    order: Vec<u32>,
    /// The drops that are drawn, in order of height.
    beads: Vec<Bead>,
    streaks: Vec<Streak>,
}

impl Spray {
    pub fn clear(&mut self) {
        self.drops.clear();
        self.streaks.clear();
    }

    pub fn add(&mut self, drop: Droplet) {
        self.drops.push(drop);
    }

    pub fn count(&self) -> usize {
        self.streaks.len()
    }

    #[cfg(test)]
    pub fn centre_lines(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.streaks
            .iter()
            .map(|it| [-0.5, 0.5].map(|end| it.middle + it.heading * (end * it.size.x)))
    }

    /// Turns the drops that were added into streaks. A thread runs on to a nearby point for which
    /// `is_filled` holds, so that it reaches the water or the wall at each end of it.
    pub fn join(
        &mut self,
        support: impl Fn(Vec2) -> Option<Support>,
        is_filled: impl Fn(Vec2) -> bool,
    ) {
        self.sort();
        let near = |rank: usize| {
            rank.saturating_sub(NEIGHBOURS)..self.order.len().min(rank + NEIGHBOURS + 1)
        };
        for rank in 0..self.beads.len() {
            let bead = self.beads[rank];
            self.beads[rank] = match support(bead.drop.position) {
                Some(support) => bead.lying_on(support),
                None => bead.centred(&self.beads[near(rank)]),
            };
        }
        for rank in 0..self.beads.len() {
            let leader =
                self.beads[rank].leader(&self.beads[near(rank)]).map(|it| it + near(rank).start);
            self.beads[rank].leader = leader;
            leader.into_iter().for_each(|leader| self.beads[leader].is_followed = true);
        }
        self.streaks.extend(self.beads.iter().map(|bead| {
            let ahead = bead.leader.map(|it| self.beads[it].middle);
            match (ahead, bead.is_followed) {
                (None, _) if let Some(support) = bead.support => bead.puddle(support),
                (None, false) => bead.teardrop(),
                (Some(ahead), true) => bead.thread([bead.middle, ahead]),
                (Some(ahead), false) => match bead.run_on(-1.0, &is_filled) {
                    Some(source) => bead.thread([source, ahead]),
                    // A tail that hangs from nothing tapers.
                    None => Streak { look: Look::Teardrop, ..bead.thread([bead.middle, ahead]) },
                },
                (None, true) => {
                    let end = bead.run_on(1.0, &is_filled).unwrap_or(bead.middle + bead.heading);
                    bead.thread([bead.middle, end])
                }
            }
        }));
    }

    fn sort(&mut self) {
        /// Heights this far above the world still sort, in px.
        const HEADROOM: f32 = 1024.0;
        self.order.clear();
        for (index, drop) in thinned(self.drops.iter().enumerate(), MAX_STREAKS) {
            self.order.push(u32::from((drop.position.y + HEADROOM) as u16) << 16 | index as u32);
        }
        self.order.sort_unstable();
        self.beads.clear();
        self.beads
            .extend(self.order.iter().map(|key| Bead::new(self.drops[usize::from(*key as u16)])));
    }

    /// Draws the streaks' silhouettes, `margin` screen px larger all round.
    pub fn draw_rims(&self, canvas: &mut Canvas, viewport: &Viewport, margin: f32, paint: Paint) {
        self.stamp(canvas, viewport, true, margin, paint);
    }

    pub fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, margin: f32, paint: Paint) {
        self.stamp(canvas, viewport, false, margin, paint);
    }

    fn stamp(
        &self,
        canvas: &mut Canvas,
        viewport: &Viewport,
        is_rim: bool,
        margin: f32,
        paint: Paint,
    ) {
        let near = viewport.visible.grown(MAX_LENGTH / 2.0);
        let turn = Affine { origin: [0.0; 2], ..viewport.transform };
        let growth = 2.0 * margin / viewport.zoom;
        for streak in self.streaks.iter().filter(|streak| near.contains(streak.middle)) {
            let (region, per_px) = streak.look.sprite(is_rim);
            let paint =
                if streak.look == Look::Puddle && !is_rim { paint.tint(SPRAY) } else { paint };
            let heading = Vec2::from(turn.apply(streak.heading.into()));
            let transform = Affine {
                x_axis: (heading * ((streak.size.x + growth) * per_px.x)).into(),
                y_axis: (heading.perpendicular() * ((streak.size.y + growth) * per_px.y)).into(),
                origin: viewport.project(streak.middle).into(),
            };
            canvas.sprite(region, transform, paint);
        }
    }
}

/// A drop of spray, and its place in a thread.
#[derive(Clone, Copy, Debug)]
struct Bead {
    drop: Droplet,
    heading: Vec2,
    speed: f32,
    /// How far ahead or behind the next drop of a thread may be, in px.
    reach: f32,
    /// The middle of its stream, and the distance between that stream's outer lanes.
    middle: Vec2,
    spread: f32,
    support: Option<Support>,
    leader: Option<usize>,
    is_followed: bool,
}

impl Bead {
    fn new(drop: Droplet) -> Self {
        /// A slower drop lies level, in px/s.
        const RESTING: f32 = 12.0;
        /// Drops that pass a point within this time of each other are in one thread, in seconds.
        const INTERVAL: f32 = 1.0 / 18.0;
        let speed = drop.velocity.length();
        Self {
            drop,
            heading: if speed < RESTING { vec2(1.0, 0.0) } else { drop.velocity * (1.0 / speed) },
            speed,
            reach: min(2.0 * Water::DROP_SIZE + speed * INTERVAL, MAX_LENGTH),
            middle: drop.position,
            spread: 0.0,
            support: None,
            leader: None,
            is_followed: false,
        }
    }

    /// Lowered onto a surface, unless it is landing there or leaving it.
    fn lying_on(self, support: Support) -> Self {
        /// In px/s. A slower drop is a puddle, and follows no other.
        const SLIDING: f32 = 50.0;
        if support.tangent.cross(self.drop.velocity).abs() > SLIDING {
            return self;
        }
        Self {
            middle: support.foot - support.tangent.perpendicular() * (0.4 * self.width()),
            reach: if self.speed < SLIDING { 0.0 } else { self.reach },
            support: Some(support),
            ..self
        }
    }

    /// Moved to the middle of the drops that fly beside it, so that their lanes are one stream.
    fn centred(self, others: &[Self]) -> Self {
        /// In px.
        const BESIDE: f32 = 1.4 * Water::DROP_SIZE;
        /// Drops that part faster than this are not one stream, in px/s.
        const PARTING: f32 = 40.0;
        if self.speed < 2.0 * PARTING {
            return self;
        }
        let [mut left, mut right] = [0.0; 2];
        for Droplet { position, velocity } in others.iter().map(|other| other.drop) {
            let arm = position - self.drop.position;
            let aside = self.heading.cross(arm);
            if aside.abs() < BESIDE
                && self.heading.dot(arm).abs() < self.reach
                && self.heading.cross(velocity).abs() < PARTING
            {
                left = min(left, aside);
                right = max(right, aside);
            }
        }
        let middle = self.middle + self.heading.perpendicular() * (0.5 * (left + right));
        Self { middle, spread: right - left, ..self }
    }

    /// The index of the nearest drop that is ahead on the same path.
    fn leader(&self, others: &[Self]) -> Option<usize> {
        let mut reach = self.reach;
        let mut leader = None;
        for (index, other) in others.iter().enumerate() {
            let arm = other.middle - self.middle;
            let ahead = self.heading.dot(arm);
            if ahead > 0.5
                && ahead < reach
                && self.heading.cross(arm).abs() < 0.25 * ahead + 0.5 * Water::DROP_SIZE
                && self.heading.dot(other.drop.velocity) >= 0.5 * self.speed - Water::DROP_SIZE
            {
                reach = ahead;
                leader = Some(index);
            }
        }
        leader
    }

    /// Where its thread meets water or a wall: forward if `way` is 1, and backward if it is −1.
    fn run_on(&self, way: f32, is_filled: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        const STEP: f32 = 0.75 * Water::DROP_SIZE;
        let point = |distance: f32| self.middle + self.heading * (way * distance);
        let mut distances = (1..=(self.reach / STEP) as u8).map(|step| f32::from(step) * STEP);
        // The thread's round end covers the last half step.
        distances.find(|it| is_filled(point(*it))).map(|distance| point(distance - STEP / 2.0))
    }

    /// A piece of thread, which is thinner the faster it flows.
    fn thread(&self, [from, to]: [Vec2; 2]) -> Streak {
        let length = max((to - from).length(), 0.1);
        let width = self.width() + 0.4 * self.spread;
        Streak {
            middle: (from + to) * 0.5,
            heading: (to - from) * (1.0 / length),
            size: vec2(length + 1.2 * width, width),
            look: Look::Thread,
        }
    }

    /// A lone drop, which is longer the faster it flies.
    fn teardrop(&self) -> Streak {
        /// In seconds.
        const EXPOSURE: f32 = 1.0 / 45.0;
        let length = Water::DROP_SIZE + min(self.speed * EXPOSURE, MAX_LENGTH / 2.0);
        let size = vec2(length, self.width());
        Streak { middle: self.drop.position, heading: self.heading, size, look: Look::Teardrop }
    }

    /// A lens with a drop's area, which is long enough to run into its neighbours.
    fn puddle(&self, Support { foot, tangent }: Support) -> Streak {
        /// In px.
        const SIZE: Vec2 = vec2(20.0, 4.6);
        let middle = foot - tangent.perpendicular() * (0.3 * SIZE.y);
        Streak { middle, heading: tangent, size: SIZE, look: Look::Puddle }
    }

    fn width(&self) -> f32 {
        /// In px for each px/s.
        const THINNING: f32 = 0.003;
        max(WIDTHS[1] - THINNING * self.speed, WIDTHS[0])
    }
}
