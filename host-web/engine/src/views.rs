//! Views as rows of numbers: the host writes their boxes, and reads their poses after a tick.

use crate::VIEWS;
use wobble_core::{LayoutBox, ParticlePose, Pose, Surface, ViewId, Views, vec2};

/// All `f32`s, so that one typed array sees the whole table.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ViewRow {
    /// 0 while it is not laid out, or else its surface's number plus one.
    surface: f32,
    /// x, y, width and height.
    rect: [f32; 4],
    /// translateX, translateY, rotate, skewX, scaleX, scaleY and originY.
    pose: [f32; 7],
    opacity: f32,
    /// A particle's texture, or −1 if it has none.
    texture: f32,
}

pub struct ViewTable(pub [ViewRow; VIEWS]);

impl ViewTable {
    pub const EMPTY: Self = Self(
        [ViewRow { surface: 0.0, rect: [0.0; _], pose: [0.0; _], opacity: 0.0, texture: 0.0 }; _],
    );

    /// Lays out the view that stands for a whole surface, and returns its id.
    pub fn fill(&mut self, surface: Surface, width: f32, height: f32) -> u32 {
        let id = surface as usize + 1;
        self.0[id].surface = id as f32;
        self.0[id].rect = [0.0, 0.0, width, height];
        id as u32
    }

    fn row(&mut self, view: ViewId) -> Option<&mut ViewRow> {
        self.0.get_mut(view.0 as usize)
    }
}

impl Views for ViewTable {
    fn layout(&self, view: ViewId) -> Option<LayoutBox> {
        let &ViewRow { surface, rect: [x, y, width, height], .. } = self.0.get(view.0 as usize)?;
        let surface = *Surface::ALL.get((surface as usize).checked_sub(1)?)?;
        Some(LayoutBox::new(surface, vec2(x, y), vec2(width, height)))
    }

    fn set_pose(&mut self, view: ViewId, pose: &Pose) {
        let Some(row) = self.row(view) else { return };
        let Pose { translation, rotation, skew_x, scale, origin_y, opacity, .. } = *pose;
        row.pose = [translation.x, translation.y, rotation, skew_x, scale.x, scale.y, origin_y];
        // The host takes an opacity of zero for a view that has not been posed.
        row.opacity = opacity.max(f32::MIN_POSITIVE);
    }

    fn set_particle(&mut self, view: ViewId, particle: Option<&ParticlePose>) {
        let Some(row) = self.row(view) else { return };
        row.opacity = 0.0;
        if let Some(&ParticlePose { translation, rotation, scale, opacity, texture, .. }) = particle
        {
            row.pose = [translation.x, translation.y, rotation, 0.0, scale, scale, 0.0];
            row.opacity = opacity;
            row.texture = texture.unwrap_or(-1) as f32;
        }
    }

    fn release(&mut self, view: ViewId) {
        self.set_pose(view, &Pose::REST);
    }
}
