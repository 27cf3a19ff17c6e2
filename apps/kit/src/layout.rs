//! Flexbox layout, by taffy.

/// Taffy's prelude. It follows taffy's version, so it is not part of the stable API.
#[doc(hidden)]
pub use taffy::prelude as flex;

use crate::transform::{AffineExt, at, pose_transform};
use alloc::vec::Vec;
use flex::{AlignContent, FlexWrap, JustifyContent, Position, Rect, Size, Style, auto, length};
use flex::{NodeId, TaffyTree};
use wobble_contracts::{Surface, frame::Affine};
use wobble_core::{LayoutBox, ParticlePose, Pose, Vec2, ViewId, Views, vec2};

/// Taffy reports only nodes that it does not have, and a layout never removes one.
const KNOWN_NODE: &str = "a layout's nodes are all in its tree";

/// A flexbox tree over both screens, which the engine reads boxes from and writes poses to.
///
/// Boxes change only in [`compute`](Self::compute), so a frame in which no style changed pays
/// nothing for layout. Methods that take a view panic if it is from another layout; the engine's
/// calls through [`Views`] never do.
#[derive(Debug)]
pub struct Layout {
    tree: TaffyTree,
    /// Parents come before their children.
    views: Vec<View>,
}

#[derive(Debug)]
struct View {
    node: NodeId,
    parent: Option<ViewId>,
    slot: Option<LayoutBox>,
    /// The centre of the layout box, in console coordinates.
    middle: Vec2,
    pose_source: PoseSource,
}

#[derive(Debug)]
enum PoseSource {
    Layout,
    Body(Pose),
    Particle(ParticlePose),
}

impl Default for Layout {
    fn default() -> Self {
        let mut layout = Self { tree: TaffyTree::new(), views: Vec::new() };
        layout.tree.disable_rounding();
        for surface in Surface::ALL {
            let [width, height] = surface.screen_size().map(f32::from);
            layout.push(None, Style { size: Size::from_lengths(width, height), ..Style::DEFAULT });
        }
        layout
    }
}

impl Layout {
    /// The view that fills a screen.
    pub const fn screen(surface: Surface) -> ViewId {
        ViewId(surface as u32)
    }

    /// Adds a last child to `parent`. It has no box until the next [`compute`](Self::compute).
    pub fn add(&mut self, parent: ViewId, style: Style) -> ViewId {
        let view = self.push(Some(parent), style);
        self.tree.add_child(self.view(parent).node, self.view(view).node).expect(KNOWN_NODE);
        view
    }

    /// Replaces a view's style.
    pub fn restyle(&mut self, view: ViewId, style: Style) {
        self.tree.set_style(self.view(view).node, style).expect(KNOWN_NODE);
    }

    /// Lays out every view. Anchored bodies head for their new slots at the next tick.
    pub fn compute(&mut self) {
        for surface in Surface::ALL {
            let root = self.view(Self::screen(surface)).node;
            wobble_flexbox::compute(&mut self.tree, root).expect(KNOWN_NODE);
        }
        for index in 0..self.views.len() {
            let View { node, parent, .. } = self.views[index];
            let (surface, origin) = match parent.map(|parent| self.slot(parent)) {
                Some(parent) => (parent.surface, parent.position),
                None => (Surface::ALL[index], Vec2::ZERO),
            };
            let taffy::Layout { location, size, .. } = *self.tree.layout(node).expect(KNOWN_NODE);
            let position = origin + vec2(location.x, location.y);
            let slot = LayoutBox::new(surface, position, vec2(size.width, size.height));
            self.views[index].slot = Some(slot);
            self.views[index].middle =
                slot.centre() + surface.screen_origin().map(f32::from).into();
        }
    }

    /// Where layout put a view. It is empty until the view is laid out.
    pub fn slot(&self, view: ViewId) -> LayoutBox {
        self.view(view).slot.unwrap_or(LayoutBox::new(Surface::Primary, Vec2::ZERO, Vec2::ZERO))
    }

    /// Whether all of `view` is inside `area`.
    pub fn is_inside(&self, view: ViewId, area: ViewId) -> bool {
        /// Flexbox's own rounding error is far smaller, in px.
        const TOLERANCE: f32 = 0.01;
        let inner = self.slot(view);
        let outer = self.slot(area);
        let apart = inner.centre() - outer.centre();
        let room = (outer.size - inner.size) * 0.5;
        apart.x.abs() <= room.x + TOLERANCE && apart.y.abs() <= room.y + TOLERANCE
    }

    /// The transform for drawing a view about its centre, including the pose of its body or
    /// particle.
    pub fn transform(&self, view: ViewId) -> Affine {
        let View { middle, pose_source, .. } = self.view(view);
        match pose_source {
            PoseSource::Layout => at(*middle),
            PoseSource::Body(pose) => pose_transform(pose, *middle, self.slot(view).size.y),
            PoseSource::Particle(pose) => {
                at(*middle + pose.translation).turned(pose.rotation).scaled(pose.scale)
            }
        }
    }

    /// The opacity for drawing a view, from 0 to 1: that of its body or particle.
    pub fn opacity(&self, view: ViewId) -> f32 {
        match &self.view(view).pose_source {
            PoseSource::Layout => 1.0,
            PoseSource::Body(pose) => pose.opacity,
            PoseSource::Particle(pose) => pose.opacity,
        }
    }

    /// The live particle that a view shows, if any.
    pub fn particle(&self, view: ViewId) -> Option<&ParticlePose> {
        match &self.view(view).pose_source {
            PoseSource::Particle(pose) => Some(pose),
            _ => None,
        }
    }

    fn view(&self, ViewId(index): ViewId) -> &View {
        &self.views[index as usize]
    }

    fn push(&mut self, parent: Option<ViewId>, style: Style) -> ViewId {
        let node = self.tree.new_leaf(style).expect(KNOWN_NODE);
        self.views.push(View {
            node,
            parent,
            slot: None,
            middle: Vec2::ZERO,
            pose_source: PoseSource::Layout,
        });
        ViewId(self.views.len() as u32 - 1)
    }

    fn show(&mut self, ViewId(index): ViewId, pose_source: PoseSource) {
        if let Some(view) = self.views.get_mut(index as usize) {
            view.pose_source = pose_source;
        }
    }
}

impl Views for Layout {
    fn layout(&self, ViewId(index): ViewId) -> Option<LayoutBox> {
        self.views.get(index as usize)?.slot
    }

    fn set_pose(&mut self, view: ViewId, pose: &Pose) {
        self.show(view, PoseSource::Body(*pose));
    }

    fn set_particle(&mut self, view: ViewId, pose: Option<&ParticlePose>) {
        self.show(view, pose.map_or(PoseSource::Layout, |pose| PoseSource::Particle(*pose)));
    }

    fn release(&mut self, view: ViewId) {
        self.show(view, PoseSource::Layout);
    }
}

/// The style of an absolutely positioned view.
pub fn absolute([left, top]: [f32; 2], [width, height]: [f32; 2]) -> Style {
    Style {
        position: Position::Absolute,
        inset: Rect { left: length(left), top: length(top), right: auto(), bottom: auto() },
        size: Size::from_lengths(width, height),
        ..Style::DEFAULT
    }
}

/// `style`, with its children set as a centred paragraph: `gap` between words, then lines.
pub fn paragraph(style: Style, [across, down]: [f32; 2]) -> Style {
    Style {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::CENTER,
        align_content: AlignContent::CENTER,
        gap: Size { width: length(across), height: length(down) },
        ..style
    }
}

/// The style of a view that has a fixed size and never shrinks.
pub fn fixed_size([width, height]: [f32; 2]) -> Style {
    Style { size: Size::from_lengths(width, height), flex_shrink: 0.0, ..Style::DEFAULT }
}

// Aliases for programs written against release 0.1.0.
#[doc(hidden)]
pub use self::{absolute as pinned, fixed_size as rigid};
