//! A world as outlines and marks, for Wobble's own tools to draw. The shapes are those that
//! collide, after jelly and layout.

mod contacts;

use crate::convex::RoundedBox;
use crate::geometry::{Outline, OutlineShape};
use crate::math::{Rotation, Vec2, vec2};
use crate::{Body, BodyId, Collider, Geometry, Handle, Physics, Shape, World, WorldId};
use wobble_contracts::limits;

/// What a [`Figure`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureKind {
    /// A piece of a body, or a drop, that keeps its world awake. A shapeless body is a point.
    Awake,
    /// The same for one that is still, asleep or parked.
    Resting,
    /// A convex piece of a collider.
    Collider,
    /// The inside of an enclosure.
    Enclosure,
    /// A zone.
    Zone,
    /// A body's position, and then its home.
    Home,
    /// The two ends of a joint.
    Joint,
    /// A contact point, and then the point one px along its normal.
    Contact,
}

/// Points of the world, grown by a radius. An outline with a radius is convex and runs clockwise.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    /// What it shows.
    pub kind: FigureKind,
    /// The object that it belongs to, and a joint's second body. A drop of water has none.
    pub owners: [Handle; 2],
    /// There is at least one.
    pub points: &'a [Vec2],
    /// In px.
    pub radius: f32,
}

type Draw<'a> = &'a mut dyn FnMut(Figure<'_>);

/// Calls `draw` with each figure of a world, from back to front.
pub fn draw_world(physics: &Physics, id: WorldId, draw: Draw<'_>) {
    let Ok(world) = physics.world(id) else { return };
    for (id, zone) in physics.zones(id) {
        draw_zone(&zone.outline, &mut Pen::new(FigureKind::Zone, id.0, draw));
    }
    for (id, collider) in physics.colliders(id) {
        draw_collider(collider, &mut Pen::new(FigureKind::Collider, id.0, draw));
    }
    for (id, body) in physics.bodies(id) {
        let is_awake = is_awake(physics, world, body);
        let kind = if is_awake { FigureKind::Awake } else { FigureKind::Resting };
        draw_body(physics, id, body, &mut Pen::new(kind, id.0, draw));
        if let Some(home) = body.home() {
            Pen::new(FigureKind::Home, id.0, draw).outline(&[body.position, home], 0.0);
        }
    }

    #[cfg(feature = "soft")]
    if let Ok(water) = physics.water(id) {
        let kind = if water.is_asleep() { FigureKind::Resting } else { FigureKind::Awake };
        let mut pen = Pen::new(kind, Handle::NONE, draw);
        for drop in physics.drops(id) {
            pen.outline(&[drop.position()], water.drop_size() / 2.0);
        }
    }
    #[cfg(feature = "solid")]
    for (id, joint) in physics.joints(id) {
        let Ok(ends) = physics.joint_ends(id) else { continue };
        let (a, b) = joint.bodies();
        let owners = [a.0, b.map_or(Handle::NONE, |b| b.0)];
        draw(Figure { kind: FigureKind::Joint, owners, points: &ends, radius: 0.0 });
    }
    let mut draw_contact = |body: BodyId, point: Vec2, normal: Vec2| {
        Pen::new(FigureKind::Contact, body.0, draw).outline(&[point, point + normal], 0.0);
    };
    #[cfg(feature = "solid")]
    physics.contacts(id).for_each(|touch| draw_contact(touch.body, touch.point, touch.normal));
    if !world.solid.is_solid() {
        contacts::find(physics, id, &mut draw_contact);
    }
}

fn is_awake(physics: &Physics, world: &World, body: &Body) -> bool {
    if world.is_at_rest() || body.is_parked() {
        return false;
    }
    #[cfg(feature = "solid")]
    if world.solid.is_solid() && !body.is_asleep() {
        return true;
    }
    body.is_moving(1.0 / physics.tick_rate() as f32)
}

#[cfg_attr(not(feature = "solid"), expect(unused_variables, reason = "only parts need them"))]
fn draw_body(physics: &Physics, id: BodyId, body: &Body, pen: &mut Pen<'_>) {
    #[cfg(feature = "soft")]
    if let Ok(soft) = physics.soft_body(id) {
        return pen.outline(soft.outline(), 0.0);
    }
    #[cfg(feature = "solid")]
    if let Shape::Parts(_) = body.shape {
        pen.frame = Frame { origin: body.position, rotation: Rotation::new(body.angle) };
        physics.parts(id).for_each(|part| pen.outline(part.points(), part.radius()));
        return;
    }
    let (frame, shape) = placed_shape(body);
    pen.frame = frame;
    pen.rounded_box(Vec2::ZERO, shape);
    if let Shape::Circle { .. } = body.shape {
        // A spoke shows how it has turned.
        pen.frame.rotation = Rotation::new(body.angle);
        pen.outline(&[Vec2::ZERO, vec2(shape.corner, 0.0)], 0.0);
    }
}

fn draw_collider(collider: &Collider, pen: &mut Pen<'_>) {
    #[cfg(feature = "solid")]
    {
        let rotation = Rotation::new(crate::math::radians(collider.angle()));
        let pivot = collider.outline.bounds.centre();
        pen.frame = Frame { origin: collider.position() - rotation.apply(pivot), rotation };
    }
    let outline = &collider.outline;
    if let Some(inside) = outline.inside() {
        pen.kind = FigureKind::Enclosure;
        pen.rounded_box(inside.centre(), RoundedBox { half_size: inside.half_size(), corner: 0.0 });
        return;
    }
    match outline.shape {
        OutlineShape::Absent => {}
        OutlineShape::Circle { centre, radius } => pen.outline(&[centre], radius),
        OutlineShape::Box { centre, shape } => pen.rounded_box(centre, shape),
        OutlineShape::Chain(ref chain) => match chain.geometry() {
            #[cfg(feature = "solid")]
            Geometry::Polygon { points, radius } => pen.outline(points, radius),
            _ => {
                for (_, segment) in chain.segments(crate::geometry::ALL_PARTS, &outline.bounds) {
                    pen.outline(&[segment.start, segment.end], segment.radius);
                }
            }
        },
    }
}

/// A zone ignores corners and a chain's thickness.
fn draw_zone(outline: &Outline, pen: &mut Pen<'_>) {
    match outline.geometry() {
        _ if outline.shape == OutlineShape::Absent => {}
        Geometry::Circle { centre, radius } => pen.outline(&[centre], radius),
        Geometry::Chain { points, .. } => pen.outline(points, 0.0),
        #[cfg(feature = "solid")]
        Geometry::Polygon { points, .. } => pen.outline(points, 0.0),
        _ => {
            let area = outline.inside().unwrap_or(outline.bounds);
            pen.rounded_box(area.centre(), RoundedBox { half_size: area.half_size(), corner: 0.0 });
        }
    }
}

/// A body's posed shape. A circle is a box that is all corners, and no shape is a point.
fn placed_shape(body: &Body) -> (Frame, RoundedBox) {
    let posed = body.posed_shape();
    let shape = match posed.shape {
        Shape::Circle { radius } => RoundedBox { half_size: vec2(radius, radius), corner: radius },
        Shape::Box { half_size, corner } => RoundedBox { half_size, corner },
        _ => RoundedBox { half_size: Vec2::ZERO, corner: 0.0 },
    };
    (Frame { origin: body.position + posed.offset, rotation: posed.rotation }, shape)
}

/// The centres of a box's round corners, clockwise. A circle has one.
fn corner_centres(shape: RoundedBox) -> impl Iterator<Item = Vec2> {
    let Vec2 { x, y } = shape.half_size - vec2(shape.corner, shape.corner);
    let count = if x == 0.0 && y == 0.0 { 1 } else { 4 };
    [vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)].into_iter().take(count)
}

/// Where an object's own coordinates are in the world.
#[derive(Clone, Copy)]
struct Frame {
    origin: Vec2,
    rotation: Rotation,
}

impl Frame {
    const WORLD: Self = Self { origin: Vec2::ZERO, rotation: Rotation::IDENTITY };

    fn to_world(self, point: Vec2) -> Vec2 {
        self.origin + self.rotation.apply(point)
    }
}

type Points = heapless::Vec<Vec2, { limits::CHAIN_POINTS }>;

/// Draws the figures of one object.
struct Pen<'a> {
    kind: FigureKind,
    owner: Handle,
    frame: Frame,
    draw: Draw<'a>,
}

impl<'a> Pen<'a> {
    fn new(kind: FigureKind, owner: Handle, draw: Draw<'a>) -> Self {
        Self { kind, owner, frame: Frame::WORLD, draw }
    }

    fn outline(&mut self, points: &[Vec2], radius: f32) {
        let points: Points = points.iter().map(|&point| self.frame.to_world(point)).collect();
        if !points.is_empty() {
            let owners = [self.owner, Handle::NONE];
            (self.draw)(Figure { kind: self.kind, owners, points: &points, radius });
        }
    }

    fn rounded_box(&mut self, centre: Vec2, shape: RoundedBox) {
        let points: Points = corner_centres(shape).map(|corner| centre + corner).collect();
        self.outline(&points, shape.corner);
    }
}
