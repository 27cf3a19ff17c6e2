//! The one trait between the engine and a UI toolkit.

use crate::definition::{NO_MINIMUM, Validate};
use crate::math::{LARGEST, Vec2, vec2};
use crate::snapshot::{hash_as_state, state};
use crate::{ParticlePose, Pose, Result};
use wobble_contracts::Surface;

/// The toolkit's own name for one of its nodes. The engine only hands it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ViewId(pub u32);

state!(fixed ViewId { 0 });
hash_as_state!(ViewId);

/// A UI tree, as the engine sees it: boxes to read, and poses to write.
///
/// A pose never changes the layout. It is applied when drawing, as a CSS transform is.
/// `()` is a tree with no views, for worlds that need none.
pub trait Views {
    /// Where layout put the view, or `None` while it is not laid out.
    fn layout(&self, view: ViewId) -> Option<LayoutBox>;

    /// Poses a body's view. Called once a tick for each view that is laid out.
    fn set_pose(&mut self, view: ViewId, pose: &Pose);

    /// Poses an emitter's view, or hides it when its particle is idle.
    fn set_particle(&mut self, view: ViewId, pose: Option<&ParticlePose>) {
        let _ = (view, pose);
    }

    /// Gives the view back its own pose, opacity and texture: its body or emitter is gone.
    fn release(&mut self, view: ViewId);
}

impl Views for () {
    fn layout(&self, _: ViewId) -> Option<LayoutBox> {
        None
    }

    fn set_pose(&mut self, _: ViewId, _: &Pose) {}

    fn release(&mut self, _: ViewId) {}
}

/// A view's untransformed box. One with NaN in it, or that reaches past 10⁹ px, counts as not laid
/// out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayoutBox {
    /// The screen it is on.
    pub surface: Surface,
    /// Its top left corner, in that screen's pixels.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl LayoutBox {
    /// A box from its top left corner and its size.
    pub const fn new(surface: Surface, position: Vec2, size: Vec2) -> Self {
        Self { surface, position, size }
    }

    /// Its centre, in its screen's pixels.
    pub fn centre(&self) -> Vec2 {
        self.position + self.size * 0.5
    }

    /// Asks the toolkit for a view's box, and validates its numbers.
    #[inline]
    pub(crate) fn of(view: ViewId, views: &dyn Views) -> Option<Self> {
        let Self { surface, position, size } = views.layout(view)?;
        let extent = position.x.abs() + position.y.abs() + size.x.abs() + size.y.abs();
        (extent <= LARGEST).then(|| Self::new(surface, position, vec2(size.x.abs(), size.y.abs())))
    }
}

/// A view that shows a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyView {
    /// The view.
    pub view: ViewId,
    /// From the body's position to where the view's centre is drawn.
    pub offset: Vec2,
}
state!(BodyView { view, offset });
hash_as_state!(BodyView);

impl BodyView {
    /// A view centred on its body.
    pub const fn new(view: ViewId) -> Self {
        Self { view, offset: Vec2::ZERO }
    }

    /// This view, drawn `offset` away from its body.
    #[must_use]
    pub const fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }
}

impl Validate for BodyView {
    fn validate(self, _: &'static str, _: f32) -> Result<Self> {
        Ok(self.offset(self.offset.validate("offset", NO_MINIMUM)?))
    }
}
