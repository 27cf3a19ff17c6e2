//! How finely a view can afford to be drawn. An Old 3DS draws some 750 sprites at full speed, and
//! no host need draw more than 4,096 in a frame.

use crate::form::{Form, Outline};
use crate::scene::{Ground, Joint, Link};

/// How much trouble is taken, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// One sprite, whatever the shape.
    Blob,
    /// Its true outline, in one colour.
    Flat,
    /// With gloss and an inked edge.
    Plain,
    /// With all that, a white rim and light along its edges.
    Fine,
}

/// What a view may spend on the scene.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The most draws that the scene may take when plain, to be drawn fine and to be drawn plain.
    pub fine: usize,
    pub plain: usize,
    /// Shapes become blobs if they would take more draws than this when flat.
    pub flat: usize,
}

impl Budget {
    pub fn detail<'a>(
        self,
        forms: impl Iterator<Item = &'a Form>,
        joints: &[Joint],
        terrain: impl Iterator<Item = &'a Ground>,
    ) -> Detail {
        // Each is its draws when flat, and about its draws when plain.
        let forms = forms.map(|form| match &form.outline {
            Outline::Ball(_) => [1, 2],
            Outline::Box(_) => [3, 3],
            Outline::Polygon(polygon) => [polygon.corners.len() - 2, 2 * polygon.corners.len()],
        });
        let joints =
            joints.iter().map(|joint| if joint.link == Link::Pin { [1, 1] } else { [1, 4] });
        let terrain = terrain.map(|ground| [ground.points().len(), ground.points().len() / 2]);
        let add = |[flat, plain]: [usize; 2], more: [usize; 2]| [flat + more[0], plain + more[1]];
        match forms.chain(joints).chain(terrain).fold([0; 2], add) {
            [flat, _] if flat > self.flat => Detail::Blob,
            [_, plain] if plain > self.plain => Detail::Flat,
            [_, plain] if plain > self.fine => Detail::Plain,
            _ => Detail::Fine,
        }
    }
}
