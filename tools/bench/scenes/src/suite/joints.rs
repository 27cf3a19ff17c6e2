//! Scenes whose cost is in their joints.

use super::{bounds, grid_by_columns, motor, point, px, rectangle, world};
use crate::{Benchmark, Body, BodyIndex, Collider, Filter, Joint, JointKind, Material, Shape};
use std::f32::consts::PI;

/// A net of circles that hangs from the middle seven of its top row. Box2D's is 100 by 100.
pub fn joint_grid() -> Benchmark {
    const SIDE: u32 = 30;
    let mut benchmark = Benchmark { bounds: bounds(100.0, -100.0), ..world(300) };
    // A static circle collides with nothing here, so the world stands in for it, as `None`.
    let mut nodes: Vec<Option<BodyIndex>> = Vec::new();
    for [column, row] in grid_by_columns(SIDE, SIDE) {
        let is_static = row == 0.0 && (column - (SIDE / 2) as f32).abs() <= 3.0;
        let node = (!is_static).then(|| {
            benchmark.add_body(Body {
                filter: Filter { mask: !Filter::BODY.category, ..Filter::BODY },
                ..Body::new(point(column, -row), [Shape::Circle { radius: px(0.4) }])
            })
        });
        let mut join = |neighbour: Option<BodyIndex>, anchor| {
            if let Some(body) = node.or(neighbour) {
                let base = node.and(neighbour);
                benchmark.joints.push(Joint { kind: JointKind::HINGE, body, base, anchor });
            }
        };
        if row > 0.0 {
            join(nodes[nodes.len() - 1], point(column, 0.5 - row));
        }
        if column > 0.0 {
            join(nodes[nodes.len() - SIDE as usize], point(column - 0.5, -row));
        }
        nodes.push(node);
    }
    benchmark
}

/// Groups of five rag dolls appear one after another, and fall 40 m onto tiles. Box2D's has five
/// floors of 40 groups, and replaces each group after 320 ticks.
pub fn rain() -> Benchmark {
    const GROUPS: u32 = 16;
    const GROUP_SPACING: f32 = 6.25;
    const SPAWN_INTERVAL: u32 = 8;
    // The floor is 5 m wider than the groups on each side, so that no rag doll slides off it.
    let tiles = (-110..=110).map(|index| rectangle(point(0.5 * index as f32, 0.0), 0.25, 0.25));
    let mut benchmark = Benchmark {
        colliders: vec![Collider::new(tiles.collect::<Vec<_>>())],
        bounds: bounds(56.0, 0.0),
        ..world(400)
    };
    for group in 0..GROUPS {
        for member in 0..5 {
            let x = GROUP_SPACING * (group as f32 + 0.5) - 50.0 + 0.5 * member as f32;
            // This does the work of a negative group index in Box2D.
            let category = Filter::BODY.category << member;
            let filter = Filter { category, mask: !category };
            let spawn_tick = group * SPAWN_INTERVAL;
            RagDoll { benchmark: &mut benchmark, x, y: 40.0, filter, spawn_tick }.build();
        }
    }
    benchmark
}

/// An upright capsule of a rag doll, in metres.
struct Bone {
    /// Of its origin, above the soles.
    height: f32,
    /// The heights of its ends, from its origin.
    ends: [f32; 2],
    radius: f32,
    has_foot: bool,
}

/// The joint between a bone and its parent.
struct Hinge {
    /// Above the soles, in metres.
    height: f32,
    /// Anticlockwise, in half turns.
    limits: [f32; 2],
    /// In N·m.
    friction_torque: f32,
}

const fn bone(height: f32, half_length: f32, radius: f32) -> Bone {
    Bone { height, ends: [-half_length, half_length], radius, has_foot: false }
}

const PELVIS: Bone = bone(0.95, 0.02, 0.095);
const TORSO: Bone = bone(1.2, 0.135, 0.09);
const HEAD: Bone = Bone { height: 1.475, ends: [-0.038, 0.039], radius: 0.075, has_foot: false };
const THIGH: Bone = bone(0.775, 0.125, 0.06);
const SHIN: Bone = Bone { height: 0.475, ends: [-0.155, 0.125], radius: 0.045, has_foot: true };
const UPPER_ARM: Bone = bone(1.225, 0.125, 0.035);
const FOREARM: Bone = bone(0.975, 0.125, 0.03);

const WAIST: Hinge = Hinge { height: 1.0, limits: [-0.25, 0.0], friction_torque: 0.025 };
const NECK: Hinge = Hinge { height: 1.4, limits: [-0.3, 0.1], friction_torque: 0.0125 };
const HIP: Hinge = Hinge { height: 0.9, limits: [-0.05, 0.4], friction_torque: 0.05 };
const KNEE: Hinge = Hinge { height: 0.625, limits: [-0.5, -0.02], friction_torque: 0.025 };
const SHOULDER: Hinge = Hinge { height: 1.35, limits: [-0.1, 0.8], friction_torque: 0.025 };
const ELBOW: Hinge = Hinge { height: 1.1, limits: [0.05, 0.55], friction_torque: 0.005 };

/// Builds Box2D's rag doll of 11 bones. Its joints have no springs and its feet share the filter
/// and material of their shins, because Wobble has no angular spring and one filter for a body.
struct RagDoll<'a> {
    benchmark: &'a mut Benchmark,
    /// Of the soles, in metres.
    x: f32,
    y: f32,
    filter: Filter,
    spawn_tick: u32,
}

impl RagDoll<'_> {
    fn build(mut self) {
        let pelvis = self.add(&PELVIS);
        let torso = self.attach(&TORSO, pelvis, &WAIST);
        self.attach(&HEAD, torso, &NECK);
        for _ in 0..2 {
            let thigh = self.attach(&THIGH, pelvis, &HIP);
            self.attach(&SHIN, thigh, &KNEE);
        }
        for _ in 0..2 {
            let upper_arm = self.attach(&UPPER_ARM, torso, &SHOULDER);
            self.attach(&FOREARM, upper_arm, &ELBOW);
        }
    }

    fn add(&mut self, bone: &Bone) -> BodyIndex {
        let ends = bone.ends.map(|y| point(0.0, y));
        let mut shapes = vec![Shape::Capsule { ends, radius: px(bone.radius) }];
        if bone.has_foot {
            let corners = [[-0.03, -0.185], [0.11, -0.185], [0.11, -0.16], [-0.03, -0.14]];
            let points = corners.map(|[x, y]| point(x, y)).to_vec();
            shapes.push(Shape::Polygon { points, radius: px(0.015) });
        }
        self.benchmark.add_body(Body {
            material: Material::inelastic(0.2),
            filter: self.filter,
            spawn_tick: self.spawn_tick,
            ..Body::new(point(self.x, self.y + bone.height), shapes)
        })
    }

    fn attach(&mut self, bone: &Bone, parent: BodyIndex, hinge: &Hinge) -> BodyIndex {
        let body = self.add(bone);
        let [lower, upper] = hinge.limits;
        let kind = JointKind::Revolute {
            limits: Some([-upper * PI, -lower * PI]),
            motor: motor(0.0, hinge.friction_torque),
        };
        let anchor = point(self.x, self.y + hinge.height);
        self.benchmark.joints.push(Joint { kind, body, base: Some(parent), anchor });
        body
    }
}
