//! A full scene of the Sandbox app: 120 pieces of land and 200 joints, most of which fall asleep.
//!
//! It is a row of ten equal sections. Lengths here are in px, with +y down.

use super::{polygon, world};
use crate::{
    Aabb, Benchmark, Body, BodyIndex, Chain, Collider, Joint, JointKind, Motor, Point, RATE, Shape,
};

const SECTIONS: u32 = 10;
const SECTION_WIDTH: f32 = 400.0;
/// The y of the ground, at even steps across a section.
const GROUND: [f32; 9] = [-60.0, -35.0, -15.0, -4.0, 0.0, -6.0, -12.0, -30.0, -60.0];
const BEDROCK: f32 = 30.0;

pub fn sandbox() -> Benchmark {
    let width = SECTIONS as f32 * SECTION_WIDTH;
    let mut benchmark = Benchmark {
        // These are Wobble's defaults. With no damping, little would come to rest.
        linear_damping: 0.08,
        angular_damping: 0.7,
        sleeps: true,
        bounds: Some(Aabb { min: [0.0, f32::NEG_INFINITY], max: [width, 0.0] }),
        ..world(30 * RATE)
    };
    for index in 0..SECTIONS {
        let mut section = Section { benchmark: &mut benchmark, left: index as f32 * SECTION_WIDTH };
        section.add_land();
        section.add_bridge();
        section.add_cart();
        section.add_welded_beam();
        section.add_loose_bodies();
        // Every third section has a motor and a swinging pendulum, and so stays partly awake.
        let is_active = index % 3 == 0;
        section.add_windmill(is_active);
        section.add_pendulum(is_active);
    }
    benchmark
}

fn plank(half_width: f32, half_height: f32) -> Shape {
    Shape::Box { centre: [0.0; 2], half_size: [half_width, half_height] }
}

struct Section<'a> {
    benchmark: &'a mut Benchmark,
    left: f32,
}

impl Section<'_> {
    fn point(&self, x: f32, y: f32) -> Point {
        [self.left + x, y]
    }

    fn add(&mut self, x: f32, y: f32, shape: Shape) -> BodyIndex {
        self.benchmark.add_body(Body::new(self.point(x, y), [shape]))
    }

    fn join(&mut self, kind: JointKind, body: BodyIndex, base: Option<BodyIndex>, anchor: Point) {
        self.benchmark.joints.push(Joint { kind, body, base, anchor });
    }

    /// Eight polygons of ground, two walls, and two thick chains as ramps.
    fn add_land(&mut self) {
        let step = SECTION_WIDTH / (GROUND.len() - 1) as f32;
        let ground = GROUND.array_windows().enumerate().map(|(index, &[left_y, right_y])| {
            let left = index as f32 * step;
            let right = left + step;
            polygon([[left, left_y], [right, right_y], [right, BEDROCK], [left, BEDROCK]])
        });
        let walls = [4.0, SECTION_WIDTH - 4.0]
            .map(|x| Shape::Box { centre: [x, -250.0], half_size: [4.0, 210.0] });
        let ramps = [
            [[8.0, -290.0], [50.0, -268.0], [95.0, -256.0], [130.0, -250.0]],
            [[392.0, -170.0], [365.0, -145.0], [335.0, -128.0], [305.0, -120.0]],
        ];
        self.benchmark.colliders.push(Collider {
            position: self.point(0.0, 0.0),
            chains: ramps.map(|points| Chain { points: points.to_vec(), radius: 3.0 }).to_vec(),
            ..Collider::new(ground.chain(walls).collect::<Vec<_>>())
        });
    }

    /// Nine planks and ten joints, in a shallow V so that the bridge has slack.
    fn add_bridge(&mut self) {
        let hinge = |index: u32| {
            let sag = 3.0 * index.min(9 - index) as f32;
            [20.0 + 22.0 * index as f32, sag - 180.0]
        };
        let mut previous = None;
        for index in 0..9 {
            let [x, y] = hinge(index);
            let [next_x, next_y] = hinge(index + 1);
            let shape = Shape::Capsule { ends: [[0.0; 2], [next_x - x, next_y - y]], radius: 3.0 };
            let body = self.add(x, y, shape);
            self.join(JointKind::HINGE, body, previous, self.point(x, y));
            if index == 8 {
                self.join(JointKind::HINGE, body, None, self.point(next_x, next_y));
            }
            previous = Some(body);
        }
    }

    /// A chassis and two wheels, which roll down the slope.
    fn add_cart(&mut self) {
        let chassis = self.add(70.0, -75.0, plank(24.0, 5.0));
        for x in [52.0, 88.0] {
            let wheel = self.add(x, -68.0, Shape::Circle { radius: 10.0 });
            self.join(JointKind::HINGE, wheel, Some(chassis), self.point(x, -68.0));
        }
    }

    /// Five boxes and four welds, which fall to the ground.
    fn add_welded_beam(&mut self) {
        let mut previous = self.add(230.0, -60.0, plank(10.0, 4.0));
        for x in [250.0, 270.0, 290.0, 310.0] {
            let body = self.add(x, -60.0, plank(10.0, 4.0));
            self.join(JointKind::Weld, body, Some(previous), self.point(x - 10.0, -60.0));
            previous = body;
        }
    }

    /// Six bodies that land on the upper ramp and on the bridge.
    fn add_loose_bodies(&mut self) {
        let triangle = polygon([[-10.0, 6.0], [0.0, -11.0], [10.0, 6.0]]);
        let shapes = [Shape::Circle { radius: 9.0 }, plank(8.0, 8.0), triangle];
        for (index, shape) in shapes.into_iter().cycle().take(6).enumerate() {
            self.add(30.0 + 28.0 * index as f32, -320.0, shape);
        }
    }

    fn add_windmill(&mut self, has_motor: bool) {
        let sails = [plank(35.0, 3.0), plank(3.0, 35.0)];
        let anchor = self.point(255.0, -230.0);
        let body = self.benchmark.add_body(Body::new(anchor, sails));
        let motor = has_motor.then_some(Motor { speed: 2.0, max_torque: 1e8 });
        self.join(JointKind::Revolute { limits: None, motor }, body, None, anchor);
    }

    /// Three circles on three ropes.
    fn add_pendulum(&mut self, swings: bool) {
        let step = if swings { [-18.0, 24.0] } else { [0.0, 30.0] };
        let mut base_anchor = self.point(310.0, -420.0);
        let mut base = None;
        for _ in 0..3 {
            let anchor = [base_anchor[0] + step[0], base_anchor[1] + step[1]];
            let body = self.benchmark.add_body(Body::new(anchor, [Shape::Circle { radius: 7.0 }]));
            self.join(JointKind::Rope { base_anchor }, body, base, anchor);
            base_anchor = anchor;
            base = Some(body);
        }
    }
}
