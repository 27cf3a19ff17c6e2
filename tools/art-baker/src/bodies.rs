//! The drawings in `apps/art/bodies`, each at several sizes with an outline of the same width.

use crate::atlas::{Atlas, Page, SpriteId};
use crate::drawing::{ArtFolder, DENSITY};
use anyhow::Result;

/// Half a body's width in its drawing's own units.
const DRAWN_RADIUS: u32 = 3;
/// What the drawings are enlarged by. Between two sizes an outline is out by at most √2.
const ENLARGEMENTS: [u32; 4] = [2, 4, 8, 16];
/// The width of a stroke of the class `edge`, in px. Half of it shows.
const EDGE: f32 = 2.6;

/// A drawing's name, and its radius in px and its sprite at each size.
pub type Body = (String, Vec<(u32, SpriteId)>);

pub fn bake(art: &ArtFolder, atlas: &mut Atlas) -> Result<Vec<Body>> {
    let mut bodies = Vec::new();
    for name in art.drawings_in("bodies")? {
        let mut sizes = Vec::new();
        for times in ENLARGEMENTS {
            let style = format!("<style>.edge {{ stroke-width: {} }}</style>", EDGE / times as f32);
            let picture = art.render(&format!("bodies/{name}"), &style, DENSITY * times)?;
            sizes.push((
                DRAWN_RADIUS * times,
                atlas.add(Page::Scene, picture.trimmed().with_bleed()),
            ));
        }
        bodies.push((name, sizes));
    }
    Ok(bodies)
}
