//! The outline of a collider or a zone.

use crate::chain::Chain;
use crate::convex::{Capsule, Convex, RoundedBox};
use crate::definition::{NO_MINIMUM, Validate};
use crate::math::{Bounds, Vec2, max, min, vec2};
use crate::snapshot::{NOT_NEGATIVE, Reader, state, state_enum};
use crate::{LayoutBox, Result, ViewId, Views, World};
use wobble_contracts::limits;

/// The outline of a collider or a zone, in the world's coordinates.
///
/// Make one with a constructor, such as [`circle`](Self::circle), and match on it to read it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry<'a> {
    /// A circle.
    #[non_exhaustive]
    Circle {
        /// Its centre.
        centre: Vec2,
        /// In px.
        radius: f32,
    },
    /// An upright rectangle.
    #[non_exhaustive]
    Box {
        /// Its centre.
        centre: Vec2,
        /// Half its width and height, in px.
        half_size: Vec2,
        /// The radius of its corners, clamped to the smaller half size. A zone ignores it.
        corner: f32,
    },
    /// A line through up to 32 points. To a zone it is always a closed polygon.
    #[non_exhaustive]
    Chain {
        /// With fewer than two, the chain touches nothing.
        points: &'a [Vec2],
        /// Half the line's thickness. A zone ignores it.
        radius: f32,
        /// Whether the last point joins the first.
        closed: bool,
    },
    /// A convex polygon of up to eight points. The contract's solver takes it for a closed chain.
    #[cfg(feature = "solid")]
    #[non_exhaustive]
    Polygon {
        /// They may run either way round.
        points: &'a [Vec2],
        /// How far it reaches past its points. A zone ignores it.
        radius: f32,
    },
    /// A view's layout box, read anew each tick. It touches nothing while the view is not laid out,
    /// or while the padded box has no width or no height.
    ///
    /// In a solid world a collider travels after its view, at up to a quarter of the world's
    /// `max_speed`, and pushes what it passes.
    #[non_exhaustive]
    View {
        /// The view.
        view: ViewId,
        /// Grows the box on every side, in px.
        pad: f32,
        /// The radius of its corners. A zone ignores it.
        corner: f32,
    },
    /// Four walls round a view's layout box, read anew each tick. A collider keeps the bodies that
    /// it touches inside, however the view moves or shrinks. To a zone it is the box.
    #[non_exhaustive]
    Enclosure {
        /// The view.
        view: ViewId,
        /// Grows the box on every side, in px.
        pad: f32,
    },
}

impl<'a> Geometry<'a> {
    /// A [`Circle`](Self::Circle).
    pub const fn circle(centre: Vec2, radius: f32) -> Self {
        Self::Circle { centre, radius }
    }

    /// A [`Box`](Self::Box). A `corner` of zero makes it sharp.
    pub const fn rounded_box(centre: Vec2, half_size: Vec2, corner: f32) -> Self {
        Self::Box { centre, half_size, corner }
    }

    /// A [`Chain`](Self::Chain) with two ends.
    pub const fn chain(points: &'a [Vec2], radius: f32) -> Self {
        Self::Chain { points, radius, closed: false }
    }

    /// A [`Chain`](Self::Chain) whose last point joins its first.
    pub const fn closed_chain(points: &'a [Vec2], radius: f32) -> Self {
        Self::Chain { points, radius, closed: true }
    }

    /// A [`Polygon`](Self::Polygon).
    #[cfg(feature = "solid")]
    pub const fn polygon(points: &'a [Vec2], radius: f32) -> Self {
        Self::Polygon { points, radius }
    }

    /// A [`View`](Self::View)'s layout box.
    pub const fn view(view: ViewId, pad: f32, corner: f32) -> Self {
        Self::View { view, pad, corner }
    }

    /// An [`Enclosure`](Self::Enclosure).
    pub const fn enclosure(view: ViewId, pad: f32) -> Self {
        Self::Enclosure { view, pad }
    }
}

/// Which convex parts of an outline to look at: a bit for each, in order.
pub(crate) type PartMask = u32;
pub(crate) const ALL_PARTS: PartMask = PartMask::MAX;
const _: () = assert!(limits::CHAIN_POINTS <= PartMask::BITS as usize);

/// A [`Geometry`] as the engine keeps it.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub shape: OutlineShape,
    /// The view whose layout box gives the shape.
    follows: Option<FollowedView>,
    pub bounds: Bounds,
}
state!(Outline { shape, follows } derived { bounds: OutlineShape::bounds(&shape) }
    check Outline::check);

#[derive(Clone, Copy, Debug)]
struct FollowedView {
    view: ViewId,
    pad: f32,
    corner: f32,
    is_enclosure: bool,
}
state!(FollowedView { view, pad, corner in NOT_NEGATIVE, is_enclosure });

/// Half the thickness of an enclosure's walls, in px.
const WALL_RADIUS: f32 = 64.0;

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box the points in")]
pub(crate) enum OutlineShape {
    /// A view that is not laid out, or has no area.
    Absent,
    Circle {
        centre: Vec2,
        radius: f32,
    },
    Box {
        centre: Vec2,
        shape: RoundedBox,
    },
    Chain(Chain),
}

impl OutlineShape {
    fn rounded_box(centre: Vec2, half_size: Vec2, corner: f32) -> Self {
        let corner = min(corner, min(half_size.x, half_size.y));
        Self::Box { centre, shape: RoundedBox { half_size, corner } }
    }

    fn walls_around(inside: Bounds) -> Self {
        let Bounds { low, high } = inside.grown(WALL_RADIUS);
        let corners = [low, vec2(high.x, low.y), high, vec2(low.x, high.y)];
        Chain::new(&corners, WALL_RADIUS, true).map_or(Self::Absent, Self::Chain)
    }

    /// The box that is reached by moving each side of this one toward `goal`'s, by at most `most`.
    fn approach(&self, goal: Self, most: f32) -> Self {
        let (Self::Box { .. }, Self::Box { shape, .. }) = (self, &goal) else { return goal };
        let [from, to] = [self.bounds(), goal.bounds()];
        let [low, high] = [to.low - from.low, to.high - from.high];
        let farthest = max(max(low.x.abs(), low.y.abs()), max(high.x.abs(), high.y.abs()));
        if farthest <= most {
            return goal;
        }
        let share = most / farthest;
        let reached = Bounds { low: from.low + low * share, high: from.high + high * share };
        Self::rounded_box(
            reached.centre().sanitized(),
            reached.half_size().sanitized(),
            shape.corner,
        )
    }

    fn bounds(&self) -> Bounds {
        match self {
            Self::Absent => Bounds::EMPTY,
            Self::Circle { centre, radius } => Bounds::square(*centre, *radius),
            Self::Box { centre, shape } => Bounds::centred(*centre, shape.half_size),
            Self::Chain(chain) => chain.bounds(),
        }
    }
}

impl Outline {
    pub fn new(geometry: &Geometry<'_>) -> Result<Self> {
        let mut follows = None;
        let shape = match *geometry {
            Geometry::Circle { centre, radius } => OutlineShape::Circle {
                centre: centre.validate("centre", NO_MINIMUM)?,
                radius: radius.validate("radius", 0.0)?,
            },
            Geometry::Box { centre, half_size, corner } => OutlineShape::rounded_box(
                centre.validate("centre", NO_MINIMUM)?,
                half_size.validate("half_size", 0.0)?,
                corner.validate("corner", 0.0)?,
            ),
            Geometry::Chain { points, radius, closed } => {
                OutlineShape::Chain(Chain::new(points, radius, closed)?)
            }
            #[cfg(feature = "solid")]
            Geometry::Polygon { points, radius } => {
                OutlineShape::Chain(Chain::filled(points, radius)?)
            }
            Geometry::View { view, pad, corner } => {
                let pad = pad.validate("pad", NO_MINIMUM)?;
                let corner = corner.validate("corner", 0.0)?;
                follows = Some(FollowedView { view, pad, corner, is_enclosure: false });
                OutlineShape::Absent
            }
            Geometry::Enclosure { view, pad } => {
                let pad = pad.validate("pad", NO_MINIMUM)?;
                follows = Some(FollowedView { view, pad, corner: 0.0, is_enclosure: true });
                OutlineShape::Absent
            }
        };
        Ok(Self { bounds: shape.bounds(), shape, follows })
    }

    fn check(&self, reader: &Reader<'_>) -> Result<()> {
        let is_possible = match self.shape {
            OutlineShape::Circle { radius, .. } => radius >= 0.0,
            OutlineShape::Box { shape, .. } => shape.is_well_formed(),
            OutlineShape::Absent | OutlineShape::Chain(_) => true,
        };
        reader.require(is_possible, &"has an impossible shape")
    }

    /// Visits the convex parts among `parts` whose bounds overlap `area`, each with its own bit.
    #[inline]
    pub fn for_each_part(
        &self,
        parts: PartMask,
        area: &Bounds,
        mut visit: impl FnMut(PartMask, Convex),
    ) {
        match self.shape {
            _ if !self.bounds.overlaps(area) => {}
            OutlineShape::Absent => {}
            OutlineShape::Circle { centre, radius } => {
                visit(1, Convex::Capsule(Capsule { start: centre, end: centre, radius }));
            }
            OutlineShape::Box { centre, shape } => visit(1, Convex::Box { centre, shape }),
            OutlineShape::Chain(ref chain) => {
                for (bit, segment) in chain.segments(parts, area) {
                    visit(bit, Convex::Capsule(segment));
                }
            }
        }
    }

    /// The outline as it was given.
    pub fn geometry(&self) -> Geometry<'_> {
        match (self.follows, &self.shape) {
            (Some(FollowedView { view, pad, is_enclosure: true, .. }), _) => {
                Geometry::Enclosure { view, pad }
            }
            (Some(FollowedView { view, pad, corner, .. }), _) => {
                Geometry::View { view, pad, corner }
            }
            (None, &OutlineShape::Circle { centre, radius }) => Geometry::Circle { centre, radius },
            (None, &OutlineShape::Box { centre, shape: RoundedBox { half_size, corner } }) => {
                Geometry::Box { centre, half_size, corner }
            }
            (None, OutlineShape::Chain(chain)) => chain.geometry(),
            (None, OutlineShape::Absent) => {
                Geometry::Chain { points: &[], radius: 0.0, closed: false }
            }
        }
    }

    #[inline]
    pub fn follows_view(&self) -> bool {
        self.follows.is_some()
    }

    /// The box that it encloses, if it is an enclosure whose view is laid out.
    #[inline]
    pub fn inside(&self) -> Option<Bounds> {
        let is_enclosure = self.follows?.is_enclosure && self.bounds != Bounds::EMPTY;
        is_enclosure.then(|| self.bounds.grown(-2.0 * WALL_RADIUS))
    }

    /// Follows the view, if there is one. A box moves by at most `max_travel`. Returns whether the
    /// outline changed.
    #[inline]
    pub fn read_layout(
        &mut self,
        world: &World,
        views: &dyn Views,
        max_travel: Option<f32>,
    ) -> bool {
        self.follows.is_some_and(|follows| self.follow(follows, world, views, max_travel))
    }

    fn follow(
        &mut self,
        follows: FollowedView,
        world: &World,
        views: &dyn Views,
        max_travel: Option<f32>,
    ) -> bool {
        let FollowedView { view, pad, corner, is_enclosure } = follows;
        let mut shape = LayoutBox::of(view, views).map_or(OutlineShape::Absent, |layout| {
            let centre = world.centre_of(&layout);
            let half_size = vec2(layout.size.x / 2.0 + pad, layout.size.y / 2.0 + pad);
            if !(half_size.x > 0.0 && half_size.y > 0.0) {
                OutlineShape::Absent
            } else if is_enclosure {
                OutlineShape::walls_around(Bounds::centred(centre, half_size))
            } else {
                OutlineShape::rounded_box(centre, half_size, corner)
            }
        });
        if let Some(most) = max_travel {
            shape = self.shape.approach(shape, most);
        }
        let changed = shape != self.shape;
        if changed {
            self.bounds = shape.bounds();
            self.shape = shape;
        }
        changed
    }

    /// Whether `point` is inside, as a zone sees it.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.bounds.contains(point)
            && match &self.shape {
                OutlineShape::Absent => false,
                OutlineShape::Circle { centre, radius } => {
                    (point - *centre).length_squared() < radius * radius
                }
                OutlineShape::Box { centre, shape } => {
                    let offset = point - *centre;
                    offset.x.abs() < shape.half_size.x && offset.y.abs() < shape.half_size.y
                }
                OutlineShape::Chain(chain) => self
                    .inside()
                    .map_or_else(|| chain.contains(point), |inside| inside.contains(point)),
            }
    }
}

state_enum!(OutlineShape {
    0: Absent,
    1: Circle { centre, radius },
    2: Box { centre, shape },
    3: Chain(chain),
});
