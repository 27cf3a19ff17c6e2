use crate::math::{Rounded, bounds};
use alloc::{rc::Rc, vec, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::limits;
use wobble_core::Vec2;
use wobble_core::math::{clamp, sqrt};
use wobble_kit::Area;

/// Consecutive points closer than this are merged, in px.
const MERGE_DISTANCE: f32 = 1.0;

/// A piece of terrain: a line through some points.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    points: Rc<[Vec2]>,
    bounds: Area,
}

impl Ground {
    /// Half its thickness, in px.
    pub const RADIUS: f32 = 3.0;

    /// Builds terrain along `path`, split into pieces that fit the engine's limit on chain points.
    pub fn along(path: impl IntoIterator<Item = Vec2>) -> Vec<Self> {
        let mut points: Vec<_> = path.into_iter().map(Rounded::rounded).collect();
        points.dedup_by(|next, last| (*next - *last).length() < MERGE_DISTANCE);
        let piece = |start: usize| {
            let points = &points[start..points.len().min(start + limits::CHAIN_POINTS)];
            Self { points: points.into(), bounds: bounds(points).grown(Self::RADIUS) }
        };
        (0..points.len().saturating_sub(1)).step_by(limits::CHAIN_POINTS - 1).map(piece).collect()
    }

    /// The points, of which there are at least two.
    pub fn points(&self) -> &[Vec2] {
        &self.points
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
        (paths.len() > 1).then(|| paths.into_iter().flat_map(Self::along).collect())
    }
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
        hasher.add(self.points());
    }
}
