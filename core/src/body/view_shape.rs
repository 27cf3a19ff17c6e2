//! A shape that follows the size of a body's view.

use super::Body;
use crate::definition::definition;
use crate::math::{max, min, vec2};
use crate::{LayoutBox, Shape, Views, World};

definition! {
    /// A box with the size of a body's first view, read anew each tick.
    ViewShape {
        /// Grows the box on every side, in px.
        pad: f32 = 0.0,
        /// The radius of its corners. A square whose corners meet is a circle.
        corner: f32 = 0.0; at least 0.0,
    }
}

impl ViewShape {
    fn of(self, layout: &LayoutBox) -> Shape {
        let half_size = (layout.size * 0.5 + vec2(self.pad, self.pad)).sanitized();
        let shorter = min(half_size.x, half_size.y);
        if shorter <= 0.0 {
            Shape::None
        } else if self.corner >= shorter && shorter == max(half_size.x, half_size.y) {
            Shape::circle(shorter)
        } else {
            Shape::Box { half_size, corner: min(self.corner, shorter) }
        }
    }
}

impl Body {
    /// Whether it has a shape, or will have one once its view is laid out.
    pub(crate) fn may_have_shape(&self) -> bool {
        self.shape != Shape::None || self.extensions.view_shape.is_some()
    }

    /// Follows its view's size. Returns whether its shape changed.
    pub(super) fn fit_view(&mut self, world: &World, views: &dyn Views) -> bool {
        let (Some(view_shape), Some(&first)) = (self.extensions.view_shape, self.views.0.first())
        else {
            return false;
        };
        let layout = LayoutBox::of(first.view, views);
        let shape = layout.map_or(Shape::None, |layout| view_shape.of(&layout));
        let has_changed = shape != self.shape;
        if has_changed {
            self.set_shape(shape);
        }
        if let Some(layout) = layout.filter(|_| self.anchor.awaits_home && !self.anchor.exists()) {
            self.anchor.awaits_home = false;
            self.position = (world.centre_of(&layout) - first.offset).sanitized();
            self.reset_poses();
            return true;
        }
        has_changed
    }
}
