//! Turns, skews and scales a widget. egui's own transforms cannot turn or skew.

use egui::epaint::{ClippedShape, Primitive};
use egui::layers::ShapeIdx;
use egui::{Context, LayerId, Pos2, Rect, Shape, Vec2, vec2};
use wobble_core::{LayoutBox, Pose, Surface};

/// A widget that no corner of would move by this many points is left crisp.
const UNSEEN: f32 = 0.05;
/// A widget that is squashed to less than this fraction of its area is hidden.
const MIN_AREA: f32 = 0.01;
/// How far from a widget's corners the pointer is followed, in points.
const POINTER_MARGIN: f32 = 16.0;

/// Takes a widget from where egui laid it out to where its body is.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    rect: Rect,
    /// Where its centre goes.
    centre: Pos2,
    /// What its two axes become.
    right: Vec2,
    down: Vec2,
}

impl Placement {
    pub fn at_rest(rect: Rect) -> Self {
        Self { rect, centre: rect.center(), right: Vec2::X, down: Vec2::Y }
    }

    /// `pose` is a body's own, and is measured from `origin`.
    pub fn new(rect: Rect, origin: Pos2, pose: &Pose) -> Self {
        // A body's own pose is that of a view one point high.
        let unit = LayoutBox::new(Surface::Primary, [0.0, -0.5].into(), [0.0, 1.0].into());
        let [a, b, c, d, e, f] = pose.matrix(&unit);
        Self { rect, centre: origin + vec2(e, f), right: vec2(a, b), down: vec2(c, d) }
    }

    fn apply(&self, point: Pos2) -> Pos2 {
        let offset = point - self.rect.center();
        self.centre + self.right * offset.x + self.down * offset.y
    }

    fn is_deformed(&self) -> bool {
        let shift = self.centre - self.rect.center();
        corners(self.rect).iter().any(|&it| self.apply(it).distance(it + shift) > UNSEEN)
    }

    /// The translation for the widget's layer, which is all that egui can apply to input. Near
    /// the widget, it is the one that is exact for the point under the pointer.
    pub fn shift(&self, pointer: Option<Pos2>) -> Vec2 {
        let area = cross(self.right, self.down);
        let reach = self.rect.size().length() / 2.0 + POINTER_MARGIN;
        let exact =
            pointer.filter(|_| self.is_deformed() && area.abs() > MIN_AREA).and_then(|at| {
                let offset = at - self.centre;
                let local = vec2(cross(offset, self.down), cross(self.right, offset)) / area;
                (local.length() < reach).then(|| at - (self.rect.center() + local))
            });
        exact.unwrap_or(self.centre - self.rect.center())
    }

    /// Does to the shapes of `layer` all that its `shift` does not. They were painted with
    /// `old_clip`, before the widget's place was known, and may cover `clip`.
    pub fn finish(&self, ctx: &Context, layer: LayerId, shift: Vec2, old_clip: Rect, clip: Rect) {
        let place = |point| self.apply(point) - shift;
        let clip = clip.translate(-shift);
        let painted: Vec<_> =
            ctx.graphics_mut(|it| it.entry(layer).all_entries().cloned().collect());
        for (index, mut shape) in painted.into_iter().enumerate() {
            // A clip cannot turn, so one that the widget set itself becomes the box around it.
            let own_clip = Rect::from_points(&corners(shape.clip_rect).map(place)).intersect(clip);
            let clip = if shape.clip_rect.contains_rect(old_clip) { clip } else { own_clip };
            match self.is_deformed().then(|| to_meshes(ctx, &shape, place)).flatten() {
                Some(meshes) => shape = ClippedShape::new(clip, meshes),
                None => {
                    shape.shape.translate(self.centre - self.rect.center() - shift);
                    shape.clip_rect = clip;
                }
            }
            ctx.graphics_mut(|it| it.entry(layer).mutate_shape(ShapeIdx(index), |it| *it = shape));
        }
    }
}

/// Whether a widget has faded or shrunk to nothing, and so must not take the pointer.
pub fn is_hidden(pose: &Pose) -> bool {
    let Placement { right, down, .. } = Placement::new(Rect::ZERO, Pos2::ZERO, pose);
    pose.opacity <= 0.0 || cross(right, down).abs() <= MIN_AREA
}

fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

/// The shape's triangles with `place` applied, unless it has something else, such as a callback.
fn to_meshes(ctx: &Context, shape: &ClippedShape, place: impl Fn(Pos2) -> Pos2) -> Option<Shape> {
    let unclipped = ClippedShape { clip_rect: Rect::EVERYTHING, ..shape.clone() };
    let primitives = ctx.tessellate(vec![unclipped], ctx.pixels_per_point());
    let meshes = primitives.into_iter().map(|clipped| {
        let Primitive::Mesh(mut mesh) = clipped.primitive else { return None };
        mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = place(vertex.pos));
        Some(Shape::mesh(mesh))
    });
    meshes.collect::<Option<_>>().map(Shape::Vec)
}

fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}
