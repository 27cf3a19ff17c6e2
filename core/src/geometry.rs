//! The outline of a collider or a zone.

use crate::convex::{Capsule, Convex, RoundedBox};
use crate::definition::{Admit, SIGNED, admit_list};
use crate::math::{Bounds, Vec2, max, min, vec2};
use crate::{LayoutBox, Result, ViewId, Views, World};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{hash_fields, limits};

/// The outline of a collider or a zone, in the world's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry<'a> {
    /// A circle.
    Circle {
        /// Its centre.
        centre: Vec2,
        /// In px.
        radius: f32,
    },
    /// An upright rectangle.
    Box {
        /// Its centre.
        centre: Vec2,
        /// Half its width and height, in px.
        half_size: Vec2,
        /// The radius of its corners, held to the smaller half size. A zone ignores it.
        corner: f32,
    },
    /// A line through up to 32 points. To a zone it is always a closed polygon.
    Chain {
        /// With fewer than two, the chain touches nothing.
        points: &'a [Vec2],
        /// Half the line's thickness. A zone ignores it.
        radius: f32,
        /// Whether the last point joins the first.
        closed: bool,
    },
    /// A view's layout box, read anew each tick. It touches nothing while the view is not laid out.
    View {
        /// The view.
        view: ViewId,
        /// Grows the box on every side, in px.
        pad: f32,
        /// The radius of its corners. A zone ignores it.
        corner: f32,
    },
}

/// Which convex parts of an outline to look at: a bit for each, in order.
pub(crate) type Parts = u32;
pub(crate) const ALL_PARTS: Parts = Parts::MAX;
const _: () = assert!(limits::CHAIN_POINTS <= Parts::BITS as usize);

/// A [`Geometry`] as the engine keeps it.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub form: Form,
    /// The view that the form follows, with its pad and corner.
    follows: Option<(ViewId, [f32; 2])>,
    pub bounds: Bounds,
}
hash_fields!(Outline { form, follows } skip { bounds });

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box the points in")]
pub(crate) enum Form {
    /// A view that is not laid out.
    Absent,
    Circle {
        centre: Vec2,
        radius: f32,
    },
    Box {
        centre: Vec2,
        shape: RoundedBox,
    },
    Chain {
        points: heapless::Vec<Vec2, { limits::CHAIN_POINTS }>,
        radius: f32,
        closed: bool,
    },
}

impl Form {
    fn rounded_box(centre: Vec2, half_size: Vec2, corner: f32) -> Self {
        let corner = min(corner, min(half_size.x, half_size.y));
        Self::Box { centre, shape: RoundedBox { half_size, corner } }
    }

    fn bounds(&self) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        self.for_each_part(ALL_PARTS, |_, part| bounds = bounds.union(part.bounds()));
        bounds
    }

    /// Visits those of `parts` that exist, each with its own bit.
    #[inline]
    pub fn for_each_part(&self, parts: Parts, mut visit: impl FnMut(Parts, Convex)) {
        match *self {
            Self::Absent => {}
            Self::Circle { centre, radius } => {
                visit(1, Convex::Capsule(Capsule { start: centre, end: centre, radius }));
            }
            Self::Box { centre, shape } => visit(1, Convex::Box { centre, shape }),
            Self::Chain { ref points, radius, closed } => {
                for (bit, segment) in segments(points, radius, closed, parts) {
                    visit(bit, Convex::Capsule(segment));
                }
            }
        }
    }
}

/// Those of a chain's segments that are in `parts`, each with its own bit.
#[inline]
pub(crate) fn segments(
    points: &[Vec2],
    radius: f32,
    closed: bool,
    mut parts: Parts,
) -> impl Iterator<Item = (Parts, Capsule)> {
    let count = if closed && points.len() > 2 { points.len() } else { points.len().max(1) - 1 };
    core::iter::from_fn(move || {
        let index = parts.trailing_zeros() as usize;
        parts &= parts.wrapping_sub(1);
        (index < count).then(|| {
            let end = *points.get(index + 1).unwrap_or(&points[0]);
            (1 << index, Capsule { start: points[index], end, radius })
        })
    })
}

impl Outline {
    pub fn new(geometry: &Geometry<'_>) -> Result<Self> {
        let mut follows = None;
        let form = match *geometry {
            Geometry::Circle { centre, radius } => Form::Circle {
                centre: centre.admit("centre", SIGNED)?,
                radius: radius.admit("radius", 0.0)?,
            },
            Geometry::Box { centre, half_size, corner } => Form::rounded_box(
                centre.admit("centre", SIGNED)?,
                half_size.admit("half_size", 0.0)?,
                corner.admit("corner", 0.0)?,
            ),
            Geometry::Chain { points, radius, closed } => Form::Chain {
                points: admit_list(points, "points")?,
                radius: radius.admit("radius", 0.0)?,
                closed,
            },
            Geometry::View { view, pad, corner } => {
                follows = Some((view, [pad.admit("pad", SIGNED)?, corner.admit("corner", 0.0)?]));
                Form::Absent
            }
        };
        Ok(Self { bounds: form.bounds(), form, follows })
    }

    /// The outline as it was given.
    pub fn geometry(&self) -> Geometry<'_> {
        match (self.follows, &self.form) {
            (Some((view, [pad, corner])), _) => Geometry::View { view, pad, corner },
            (None, &Form::Circle { centre, radius }) => Geometry::Circle { centre, radius },
            (None, &Form::Box { centre, shape: RoundedBox { half_size, corner } }) => {
                Geometry::Box { centre, half_size, corner }
            }
            (None, &Form::Chain { ref points, radius, closed }) => {
                Geometry::Chain { points, radius, closed }
            }
            (None, Form::Absent) => Geometry::Chain { points: &[], radius: 0.0, closed: false },
        }
    }

    /// Follows the view, if there is one. Returns whether the outline changed.
    pub fn read_layout(&mut self, world: &World, views: &dyn Views) -> bool {
        let Some((view, [pad, corner])) = self.follows else { return false };
        let form = LayoutBox::of(view, views).map_or(Form::Absent, |layout| {
            let half = |size: f32| max(size / 2.0 + pad, 0.0);
            let half_size = vec2(half(layout.size.x), half(layout.size.y));
            Form::rounded_box(world.centre_of(&layout), half_size, corner)
        });
        let changed = form != self.form;
        if changed {
            (self.bounds, self.form) = (form.bounds(), form);
        }
        changed
    }

    /// Whether `point` is inside, as a zone sees it.
    #[inline]
    pub fn encloses(&self, point: Vec2) -> bool {
        self.bounds.holds(point)
            && match &self.form {
                Form::Absent => false,
                Form::Circle { centre, radius } => {
                    (point - *centre).length_squared() < radius * radius
                }
                Form::Box { centre, shape } => {
                    let offset = point - *centre;
                    offset.x.abs() < shape.half_size.x && offset.y.abs() < shape.half_size.y
                }
                Form::Chain { points, .. } => polygon_encloses(points, point),
            }
    }
}

/// A point is inside if a ray from it to the right crosses an odd number of edges.
fn polygon_encloses(points: &[Vec2], point: Vec2) -> bool {
    let crossed =
        segments(points, 0.0, true, ALL_PARTS).filter(|(_, Capsule { start, end, .. })| {
            (start.y > point.y) != (end.y > point.y)
                && point.x < start.x + (end.x - start.x) * (point.y - start.y) / (end.y - start.y)
        });
    points.len() > 2 && crossed.count() % 2 == 1
}

impl StateHash for Form {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Absent => hasher.word(0),
            Self::Circle { centre, radius } => hasher.word(1).add(centre).add(radius),
            Self::Box { centre, shape } => {
                hasher.word(2).add(centre).add(&shape.half_size).add(&shape.corner)
            }
            Self::Chain { points, radius, closed } => {
                hasher.word(3).add(points.as_slice()).add(radius).add(closed)
            }
        };
    }
}
