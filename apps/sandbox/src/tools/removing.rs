//! The eraser, the bin and the bomb.

use super::{Tool, Toolbox};
use crate::editor::Outcome;
use crate::form::stroke::distance_to;
use crate::play::Play;
use alloc::vec;
use wobble_core::{Explosion, Vec2};

/// In the screen's px.
pub const ERASER_RADIUS: f32 = 11.0;
const BLAST_RADIUS: f32 = 110.0;
/// What a blast gives a shape at its heart, in px/s.
const BLAST_SPEED: f32 = 900.0;

impl Toolbox {
    /// Takes away what is on the way between two points.
    pub(super) fn sweep(&self, [from, to]: [Vec2; 2], play: &mut Play) -> Outcome {
        if self.tool == Tool::Delete {
            return delete(to, play);
        }
        let radius = ERASER_RADIUS / play.camera.zoom;
        let dabs = 1 + ((to - from).length() / radius) as u16;
        play.editor.edit(|draft| {
            for dab in 1..=dabs {
                let centre = from + (to - from) * (f32::from(dab) / f32::from(dabs));
                let before = core::mem::take(&mut draft.scene.terrain).into_iter();
                draft.scene.terrain = before
                    .flat_map(|ground| {
                        ground.erased(centre, radius).unwrap_or_else(|| vec![ground])
                    })
                    .collect();
            }
        })
    }
}

/// A joint is drawn over its shapes, so it goes first.
fn delete(point: Vec2, play: &mut Play) -> Outcome {
    let is_hit = |joint: &_| {
        play.stage()
            .physics()
            .joint_ends(*joint)
            .is_ok_and(|ends| distance_to(ends, point) < play.slop() * 0.7)
    };
    let found = (play.stage().joints().iter().rposition(is_hit), play.under(point).next());
    match found {
        (None, None) => return Ok(()),
        (Some(joint), _) => play.editor.edit(|draft| _ = draft.scene.joints.remove(joint))?,
        (None, Some(shape)) => play.editor.edit(|draft| draft.scene.remove(shape))?,
    }
    play.effects.pop(point, 10.0);
    Ok(())
}

pub fn explode(point: Vec2, play: &mut Play) -> Outcome {
    let radius = BLAST_RADIUS / play.camera.zoom;
    play.is_paused = false;
    play.effects.blast(point, radius);
    Ok(play.editor.stage.explode(Explosion::new().at(point).radius(radius).speed(BLAST_SPEED))?)
}
