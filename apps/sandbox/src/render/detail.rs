//! Chooses a level of detail from a draw budget. An Old 3DS draws about 750 sprites at full speed,
//! and no host has to draw more than 4,096 in a frame.

use crate::geometry::{Outline, ShapeGeometry};
use crate::scene::{Ground, Joint, JointKind};

/// A level of detail, from lowest to highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// One sprite, whatever the shape.
    Blob,
    /// Its true outline, in one colour.
    Flat,
    /// With gloss and an inked edge.
    Plain,
    /// With a white border and lit edges as well.
    Fine,
}

/// The draw counts at which a view lowers its level of detail.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Up to this many draws at `Plain` detail, the scene is drawn `Fine`.
    pub fine: usize,
    /// Up to this many draws at `Plain` detail, the scene is drawn `Plain`.
    pub plain: usize,
    /// Shapes become blobs if they would take more draws than this when flat.
    pub flat: usize,
}

impl Budget {
    /// `others` has the draws of everything else in view, at `Flat` and at `Plain` detail.
    pub fn detail<'a>(
        self,
        geometries: impl Iterator<Item = &'a ShapeGeometry>,
        joints: &[Joint],
        terrain: impl Iterator<Item = &'a Ground>,
        others: [usize; 2],
    ) -> Detail {
        // Each item is estimated as its draws at `Flat` detail and at `Plain` detail.
        let geometries = geometries.map(|geometry| match &geometry.outline {
            Outline::Ball(_) => [1, 2],
            Outline::Box(_) => [3, 3],
            Outline::Polygon(polygon) => [polygon.corners.len() - 2, 2 * polygon.corners.len()],
            Outline::Bar(bar) => {
                let discs = bar.mitres.iter().filter(|mitre| mitre.is_none()).count();
                [1, 2].map(|strokes| strokes * (bar.points.len() - 1 + discs))
            }
        });
        let joints =
            joints.iter().map(|joint| if joint.kind == JointKind::Pin { [1, 1] } else { [1, 4] });
        let terrain = terrain.map(|ground| [ground.points().len(), ground.points().len() / 2]);
        let add = |[flat, plain]: [usize; 2], more: [usize; 2]| [flat + more[0], plain + more[1]];
        match geometries.chain(joints).chain(terrain).fold(others, add) {
            [flat, _] if flat > self.flat => Detail::Blob,
            [_, plain] if plain > self.plain => Detail::Flat,
            [_, plain] if plain > self.fine => Detail::Plain,
            _ => Detail::Fine,
        }
    }
}

/// Every nth item, with n chosen so that at most `max_count` remain.
pub fn thinned<T>(
    items: impl Iterator<Item = T> + Clone,
    max_count: usize,
) -> impl Iterator<Item = T> + Clone {
    let stride = items.clone().count().div_ceil(max_count).max(1);
    items.step_by(stride)
}
