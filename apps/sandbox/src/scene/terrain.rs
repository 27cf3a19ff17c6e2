use crate::math::{Rounded, bounds};
use alloc::{rc::Rc, vec, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::limits;
use wobble_core::Vec2;
use wobble_core::math::{clamp, sqrt};
use wobble_kit::Area;

/// Consecutive points closer than this are merged, in px.
const MERGE_DISTANCE: f32 = 1.0;

/// A piece of terrain: a line through some points, which may be a conveyor.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    points: Rc<[Vec2]>,
    bounds: Area,
    belt_speed: Option<f32>,
}

impl Ground {
    /// Half the thickness of land, in px.
    pub const RADIUS: f32 = 3.0;
    /// Half the thickness of a conveyor, in px.
    pub const BELT_RADIUS: f32 = 6.0;
    /// A conveyor's default speed, in px/s.
    pub const BELT_SPEED: f32 = 80.0;
    /// A conveyor's maximum speed, in px/s.
    pub const MAX_BELT_SPEED: f32 = 400.0;

    /// Builds terrain along `path`, split into pieces that fit the engine's limit on chain points.
    pub fn along(path: impl IntoIterator<Item = Vec2>) -> Vec<Self> {
        Self::pieces(path, None)
    }

    /// Like [`along`](Self::along), but builds a conveyor if it is given a speed.
    pub fn pieces(path: impl IntoIterator<Item = Vec2>, belt_speed: Option<f32>) -> Vec<Self> {
        let mut points: Vec<_> = path.into_iter().map(Rounded::rounded).collect();
        points.dedup_by(|next, last| (*next - *last).length() < MERGE_DISTANCE);
        let piece = |start: usize| {
            let points = &points[start..points.len().min(start + limits::CHAIN_POINTS)];
            let bounds = bounds(points).grown(radius(belt_speed));
            Self { points: points.into(), bounds, belt_speed }
        };
        (0..points.len().saturating_sub(1)).step_by(limits::CHAIN_POINTS - 1).map(piece).collect()
    }

    /// The default speed of a belt whose top should run from the first point to the second.
    pub(crate) fn belt_speed_along([from, to]: [Vec2; 2]) -> f32 {
        if to.x >= from.x { Self::BELT_SPEED } else { -Self::BELT_SPEED }
    }

    /// Changes a conveyor's speed.
    pub(crate) fn set_belt_speed(&mut self, speed: f32) {
        self.belt_speed = self.belt_speed.and(Some(speed));
    }

    /// The points, of which there are at least two.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// If it is a conveyor, the speed at which its belt runs clockwise, in px/s.
    pub fn belt_speed(&self) -> Option<f32> {
        self.belt_speed
    }

    /// Half its thickness, in px.
    pub fn radius(&self) -> f32 {
        radius(self.belt_speed)
    }

    /// The area that it covers.
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// The pieces that remain after erasing a circle, or `None` if the circle misses.
    pub fn erased(&self, centre: Vec2, radius: f32) -> Option<Vec<Self>> {
        if !self.bounds.grown(radius).contains(centre) {
            return None;
        }
        let mut paths = vec![vec![self.points[0]]];
        for &[from, to] in self.points.array_windows() {
            let last = paths.len() - 1;
            match clip_to_circle([from, to], centre, radius) {
                Some([enters, leaves]) => {
                    paths[last].push(enters);
                    paths.push(vec![leaves, to]);
                }
                None => paths[last].push(to),
            }
        }
        let pieces = |path: Vec<Vec2>| Self::pieces(path, self.belt_speed);
        (paths.len() > 1).then(|| paths.into_iter().flat_map(pieces).collect())
    }
}

fn radius(belt_speed: Option<f32>) -> f32 {
    belt_speed.map_or(Ground::RADIUS, |_| Ground::BELT_RADIUS)
}

/// The ends of the part of a segment that is inside a circle.
fn clip_to_circle([from, to]: [Vec2; 2], centre: Vec2, radius: f32) -> Option<[Vec2; 2]> {
    let length = (to - from).length();
    let direction = (to - from) * (1.0 / length);
    let along = direction.dot(centre - from);
    let aside = direction.cross(centre - from);
    let half = (aside.abs() < radius).then(|| sqrt(radius * radius - aside * aside))?;
    let ends = [along - half, along + half].map(|end| clamp(end, 0.0, length));
    (ends[1] - ends[0] > MERGE_DISTANCE / 2.0).then(|| ends.map(|end| from + direction * end))
}

impl StateHash for Ground {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.points()).add(&self.belt_speed);
    }
}
