//! The figures that stand for the engine's state at one tick.

use super::figure::{Figure, rounded_box};
use super::ink;
use crate::message;
use wobble_contracts::frame::Color;
use wobble_core::math::{radians, sin_cos};
use wobble_core::{
    Body, BodyId, Collider, Geometry, JointKind, LayoutBox, Mode, Physics, Shape, SoftBody, Solver,
    Surface, Vec2, ViewId, World, WorldId, vec2,
};
use wobble_op_script::{Instance, Player};

/// The opacity of the inside of a body, and of a collider or a zone.
const BODY_FILL: f32 = 0.24;
const FIXTURE_FILL: f32 = 0.12;
/// A view's corners are drawn with this radius, in px.
const VIEW_CORNER: f32 = 4.0;
/// The radius of the mark for a point, in px.
const DOT: f32 = 2.0;
/// The radius of a drop, as a fraction of the distance between drops.
const DROP_RADIUS: f32 = 0.36;
/// The most characters of a label.
const MAX_LABEL: usize = 32;

#[derive(Debug)]
pub struct Scene {
    pub tick: u32,
    pub viewports: [Option<LayoutBox>; 2],
    pub layers: Vec<Layer>,
}

/// One world, in its own coordinates.
#[derive(Debug, Default)]
pub struct Layer {
    /// The point that is at the origin of each surface's viewport coordinates.
    pub origins: [Vec2; 2],
    /// Colliders, zones and homes.
    pub fixtures: Vec<Figure>,
    /// All that may fly or fall out of sight.
    pub movers: Vec<Figure>,
    pub labels: Vec<Label>,
}

#[derive(Debug)]
pub struct Label {
    pub text: String,
    pub centre: Vec2,
    /// The size of the body that it is written on.
    pub room: Vec2,
}

impl Scene {
    pub fn of(player: &Player, tick: u32) -> Self {
        let layers = player.instances().iter().flat_map(layers).collect();
        Self { tick, viewports: Surface::ALL.map(|surface| player.viewport(surface)), layers }
    }
}

fn layers(instance: &Instance) -> impl Iterator<Item = Layer> {
    let physics = &instance.engine().physics;
    // A particle's view does not say which world it is of, and the busiest is the best guess.
    let particles = |id| physics.emitters(id).map(|(_, it)| it.particles()).sum::<usize>();
    let emitting = physics.worlds().map(|(id, _)| id).max_by_key(|&id| particles(id));
    physics.worlds().map(move |(id, world)| {
        let mut sketch = Sketch { instance, physics, id, world, layer: Layer::default() };
        sketch.add_objects();
        if emitting == Some(id) {
            sketch.add_particles();
        }
        sketch.layer
    })
}

/// A layer being drawn.
struct Sketch<'a> {
    instance: &'a Instance,
    physics: &'a Physics,
    id: WorldId,
    world: &'a World,
    layer: Layer,
}

impl Sketch<'_> {
    fn add_objects(&mut self) {
        let Self { instance, physics, id, world, .. } = *self;
        self.layer.origins =
            Surface::ALL.map(|surface| world.origin(surface) - instance.root(id, surface));
        for (_, zone) in physics.zones(id) {
            let outline = self.outline(zone.geometry(), ink::ZONE);
            let area = outline.map(|it| Figure::polygon(it.points, ink::ZONE));
            self.layer.fixtures.extend(area.map(|it| it.filled(FIXTURE_FILL).dashed()));
        }
        physics.colliders(id).for_each(|(_, collider)| self.add_collider(collider));
        if let Some(water) = world.water() {
            let radius = water.drop_size() * DROP_RADIUS;
            let fill = if water.is_asleep() { BODY_FILL } else { 0.7 };
            let drops =
                physics.drops(id).iter().map(|it| Figure::disc(it.position(), radius, ink::WATER));
            self.layer.movers.extend(drops.map(|drop| drop.filled(fill)));
        }
        physics.bodies(id).for_each(|(id, body)| self.add_body(id, body));
        self.add_joints();
    }

    /// A view's centre in the world, and half its size.
    fn view_box(&self, view: ViewId) -> Option<(Vec2, Vec2)> {
        let layout = self.instance.engine().node(view)?.layout?;
        Some((self.world.to_world(layout.surface, layout.centre()), layout.size * 0.5))
    }

    fn outline(&self, geometry: Geometry<'_>, color: Color) -> Option<Figure> {
        let rounded =
            |centre, half, corner| Figure::polygon(rounded_box(centre, half, corner), color);
        let padded = |view, pad, corner| {
            self.view_box(view).map(|(centre, half)| rounded(centre, half + vec2(pad, pad), corner))
        };
        let figure = match geometry {
            Geometry::Circle { centre, radius, .. } => {
                rounded(centre, vec2(radius, radius), radius)
            }
            Geometry::Box { centre, half_size, corner, .. } => rounded(centre, half_size, corner),
            Geometry::Chain { points, radius, closed, .. } => {
                let closing = points.first().filter(|_| closed);
                Figure::line(points.iter().chain(closing).copied().collect(), color).grown(radius)
            }
            Geometry::Polygon { points, radius, .. } => {
                Figure::polygon(points.into(), color).grown(radius)
            }
            Geometry::View { view, pad, corner, .. } => padded(view, pad, corner)?,
            // Its inside is free.
            Geometry::Enclosure { view, pad, .. } => return padded(view, pad, 0.0),
            _ => return None,
        };
        Some(figure.filled(FIXTURE_FILL))
    }

    fn add_collider(&mut self, collider: &Collider) {
        let Some(mut figure) = self.outline(collider.geometry(), ink::COLLIDER) else { return };
        // Only a solid world moves and turns its colliders.
        if let Some([low, high]) = figure.bounds().filter(|_| self.world.solver() == Solver::Solid)
        {
            let pivot = (low + high) * 0.5;
            for point in &mut figure.points {
                *point = collider.position() + turned(*point - pivot, collider.angle());
            }
        }
        self.layer.fixtures.push(figure);
    }

    fn add_body(&mut self, id: BodyId, body: &Body) {
        let pose = body.pose();
        let color = self.color_of(body).faded(pose.opacity.max(BODY_FILL));
        let shapes = self.shapes(id, body, color);
        if let Some(home) = body.home() {
            let at_home = shapes.iter().map(|shape| Figure {
                points: shape.points.iter().map(|&point| point + home).collect(),
                color: ink::HOME,
                fill: 0.0,
                ..shape.clone().dashed()
            });
            self.layer.fixtures.extend(at_home);
            if (home - body.position()).length() > 2.0 * DOT {
                self.layer.movers.push(Figure::line(vec![home, body.position()], ink::HOME));
                self.layer.movers.push(Figure::disc(home, DOT, ink::HOME));
            }
        }
        // A body's own pose is that of a view one px high, centred on the origin.
        let unit = LayoutBox::new(Surface::Primary, vec2(0.0, -0.5), vec2(0.0, 1.0));
        let [a, b, c, d, e, f] = pose.matrix(&unit);
        let place = |Vec2 { x, y }| vec2(a * x + c * y + e, b * x + d * y + f);
        let label = body.views().first().and_then(|first| self.instance.label_of(first.view));
        if let (Some(text), Some([low, high])) = (label, shapes.first().and_then(Figure::bounds)) {
            let text = message::elide(&message::sanitize(text), MAX_LABEL);
            let room = (high - low) * pose.scale.x.min(pose.scale.y);
            self.layer.labels.push(Label { text, centre: place((low + high) * 0.5), room });
        }
        if let Ok(mesh) = self.physics.soft_body(id) {
            return self.add_mesh(mesh, color);
        }
        // Nothing else shows that a circle has turned.
        let spoke = match body.shape() {
            Shape::Circle { radius } => Some(vec![vec2(radius * 0.6, 0.0), vec2(radius, 0.0)]),
            _ => None,
        };
        for mut shape in shapes.into_iter().chain(spoke.map(|it| Figure::line(it, color))) {
            shape.points.iter_mut().for_each(|point| *point = place(*point));
            self.layer.movers.push(shape);
        }
    }

    fn add_mesh(&mut self, mesh: &SoftBody, color: Color) {
        let triangles = mesh.triangles().iter().map(|corners| {
            let points = corners.map(|node| mesh.nodes()[usize::from(node)]);
            Figure::polygon(points.into(), color.faded(FIXTURE_FILL))
        });
        self.layer.movers.extend(triangles);
        self.layer.movers.push(Figure::polygon(mesh.outline().into(), color).filled(BODY_FILL));
    }

    fn color_of(&self, body: &Body) -> Color {
        /// A body of the contract's solver never sleeps, but below this speed looks it, in px/s.
        const STILL: f32 = 0.5;
        let is_still = self.world.solver() != Solver::Solid
            && body.speed() + body.spin().abs() < STILL
            && (body.pose().scale - body.previous_pose().scale).length() < 1e-4;
        if body.mode() == Mode::Grabbed {
            ink::HELD
        } else if body.is_asleep() || body.is_parked() || self.world.is_at_rest() || is_still {
            ink::ASLEEP
        } else {
            ink::AWAKE
        }
    }

    /// A body's shape about its position. One with no shape is drawn as its views, or as a dot.
    fn shapes(&self, id: BodyId, body: &Body, color: Color) -> Vec<Figure> {
        let rounded =
            |centre, half, corner| Figure::polygon(rounded_box(centre, half, corner), color);
        let shapes: Vec<_> = match body.shape() {
            _ if let Ok(mesh) = self.physics.soft_body(id) => {
                vec![Figure::polygon(mesh.rest_nodes()[..mesh.outline().len()].into(), color)]
            }
            Shape::Circle { radius } => vec![rounded(Vec2::ZERO, vec2(radius, radius), radius)],
            Shape::Box { half_size, corner } => vec![rounded(Vec2::ZERO, half_size, corner)],
            Shape::Parts(_) => (self.physics.parts(id))
                .map(|part| Figure::polygon(part.points().into(), color).grown(part.radius()))
                .collect(),
            _ => (body.views().iter())
                .filter_map(|it| Some(rounded(it.offset, self.view_box(it.view)?.1, VIEW_CORNER)))
                .collect(),
        };
        if shapes.is_empty() {
            return vec![Figure::disc(Vec2::ZERO, DOT, color)];
        }
        shapes.into_iter().map(|shape| shape.filled(BODY_FILL)).collect()
    }

    fn add_joints(&mut self) {
        for (id, joint) in self.physics.joints(self.id) {
            let Ok(ends) = self.physics.joint_ends(id) else { continue };
            let link = match joint.kind() {
                JointKind::Spring => Figure::line(coil(ends), ink::JOINT),
                JointKind::Rope => Figure::line(ends.into(), ink::JOINT).dashed(),
                _ => Figure::line(ends.into(), ink::JOINT),
            };
            self.layer.movers.push(link);
            self.layer.movers.extend(ends.map(|end| Figure::disc(end, DOT, ink::JOINT)));
        }
    }

    fn add_particles(&mut self) {
        for node in self.instance.engine().nodes().filter(|it| it.is_particle && it.opacity > 0.0) {
            let Some(layout) = node.layout else { continue };
            let centre =
                self.world.to_world(layout.surface, layout.centre() + node.pose.translation);
            let radius = (layout.size.x.min(layout.size.y) * node.pose.scale.x).abs() / 2.0;
            let color = ink::PARTICLE.faded(node.opacity.min(1.0));
            self.layer.movers.push(Figure::disc(centre, radius, color).filled(0.5));
        }
    }
}

fn turned(point: Vec2, degrees: f32) -> Vec2 {
    let (sin, cos) = sin_cos(radians(degrees));
    vec2(point.x * cos - point.y * sin, point.x * sin + point.y * cos)
}

/// The zigzag that stands for a spring.
fn coil([start, end]: [Vec2; 2]) -> Vec<Vec2> {
    const BENDS: u8 = 14;
    const HALF_WIDTH: f32 = 5.0;
    let span = end - start;
    let side = span.perpendicular() * (HALF_WIDTH / span.length().max(HALF_WIDTH));
    let bends = (0..=BENDS).map(|bend| {
        let is_lead = !(2..=BENDS - 2).contains(&bend);
        let swing = if is_lead { 0.0 } else { f32::from(bend % 2) * 2.0 - 1.0 };
        start + span * (f32::from(bend) / f32::from(BENDS)) + side * swing
    });
    bends.collect()
}
