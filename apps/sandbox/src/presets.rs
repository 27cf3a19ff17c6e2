//! The scenes that come with the Sandbox.

use crate::camera::Camera;
use crate::choice::{Choice, choice};
use crate::geometry::{Kind, ShapeGeometry};
use crate::math::{Rounded, turned};
use crate::scene::{
    Consistency, Edges, GRID, Ground, Hue, Joint, JointKind, Material, Motor, Parameter, Scene,
    Shape, ShapeId, State, Weight, World,
};
use alloc::rc::Rc;
use core::mem::take;
use wobble_core::math::{atan2, degrees, radians, sin_cos};
use wobble_core::{Vec2, vec2};

/// The middle of the floor. Presets are laid out from here.
const FLOOR: Vec2 = vec2(World::DEFAULT_SIZE.x / 2.0, World::DEFAULT_SIZE.y);

choice! {
    /// A scene to start from.
    Preset {
        Empty = "empty" "Empty",
        Playground = "playground" "Playground",
        Car = "car" "Motor car",
        JellyCar = "jelly-car" "Jelly car",
        WaterWheel = "water-wheel" "Water wheel",
        Boat = "boat" "Boat",
        Jelly = "jelly" "Jelly pile",
        Factory = "factory" "Factory",
        Cradle = "cradle" "Cradle",
        Pyramid = "pyramid" "Pyramid",
        Tower = "tower" "Tower",
        Bridge = "bridge" "Bridge",
        Pendulum = "pendulum" "Pendulum",
        DoublePendulum = "double-pendulum" "Double swing",
        Dominoes = "dominoes" "Dominoes",
        Windmill = "windmill" "Windmill",
    }
}

impl Preset {
    /// Builds the preset's scene.
    pub fn scene(self) -> Scene {
        let mut builder = Builder(Scene::new(self.name(), World::DEFAULT_SIZE));
        match self {
            Self::Empty => {}
            Self::Playground => builder.playground(),
            Self::Car => builder.car(),
            Self::Cradle => builder.cradle(),
            Self::Pyramid => builder.pyramid(),
            Self::Tower => builder.tower(),
            Self::Pendulum => builder.pendulum(&[(120.0, 60.0)], 16.0),
            Self::DoublePendulum => builder.pendulum(&[(48.0, 110.0), (44.0, 160.0)], 9.0),
            Self::Bridge => builder.bridge(),
            Self::Dominoes => builder.dominoes(),
            Self::Windmill => builder.windmill(),
            Self::JellyCar => builder.read(include_str!("../presets/jelly-car.txt")),
            Self::WaterWheel => builder.read(include_str!("../presets/water-wheel.txt")),
            Self::Boat => builder.read(include_str!("../presets/boat.txt")),
            Self::Jelly => builder.read(include_str!("../presets/jelly.txt")),
            Self::Factory => builder.read(include_str!("../presets/factory.txt")),
        }
        builder.0
    }

    /// Finds the preset whose scene has this name.
    pub(crate) fn with_scene_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|preset| preset.name() == name)
    }

    /// The scene's name, which may be longer than the button's label.
    fn name(self) -> &'static str {
        match self {
            Self::Empty => "",
            Self::Cradle => "Newton's cradle",
            Self::DoublePendulum => "Double pendulum",
            _ => self.title(),
        }
    }

    /// A tip on what to try in the scene.
    pub fn tip(self) -> Option<&'static str> {
        Some(match self {
            Self::Empty | Self::Playground => return None,
            Self::Car => "Hold a yellow arrow, L or R to drive. Mind the passenger",
            Self::JellyCar => "Hold a yellow arrow, L or R to drive. Mind the bumps",
            Self::WaterWheel => "Carry the tap to the other side, and it turns back",
            Self::Boat => "Hold a yellow arrow, L or R to paddle",
            Self::Factory => "Tap Hand and Inspect, and speed up a belt",
            Self::Cradle => "Lift a ball or two, and let go",
            Self::Pyramid | Self::Tower => "Pick up the heavy ball, and throw it",
            Self::Pendulum => "Height turns to speed and back, and the total stays",
            Self::DoublePendulum => "Nudge it, and it never swings that way again",
            Self::Bridge => "Draw more load, or zap a pin",
            Self::Dominoes => "Watch it again from Time, slowly",
            Self::Jelly => "Pick one up, and drop it on the others",
            Self::Windmill => "What falls out of this world starts again",
        })
    }
}

/// The point that is `x` right of the middle of the floor, and `up` above it.
fn above_floor(x: f32, up: f32) -> Vec2 {
    FLOOR + vec2(x, -up)
}

fn sized(word: &str, width: f32, height: f32) -> Rc<ShapeGeometry> {
    let size = vec2(width, height);
    Rc::new(
        Kind::named(word).map_or(ShapeGeometry::plank(size), |kind| ShapeGeometry::of(kind, size)),
    )
}

fn freehand(outline: &[[i8; 2]]) -> Rc<ShapeGeometry> {
    let geometry = ShapeGeometry::freehand(outline.iter().map(|point| point.map(f32::from).into()));
    Rc::new(geometry.unwrap_or(ShapeGeometry::ball(GRID)))
}

fn ball(radius: f32) -> Rc<ShapeGeometry> {
    Rc::new(ShapeGeometry::ball(radius))
}

fn hue(index: u16) -> Hue {
    Hue::ALL[usize::from(index) % Hue::ALL.len()]
}

struct Builder(Scene);

impl Builder {
    /// Takes the scene from a file. The tests show that each of them can be read.
    fn read(&mut self, file: &str) {
        self.0 = Scene { name: take(&mut self.0.name), ..file.parse().unwrap_or_default() };
    }

    fn add(&mut self, geometry: &Rc<ShapeGeometry>, position: Vec2) -> &mut Shape {
        let id = self.0.shapes.len() as ShapeId;
        let start = State::at(position + geometry.offset());
        let shape = Shape::new(id, geometry.clone(), Material::PLAIN, hue(id as u16), start);
        self.0.shapes.push_mut(shape)
    }

    fn join(
        &mut self,
        kind: JointKind,
        from: ShapeId,
        to: Option<ShapeId>,
        ends: [Vec2; 2],
    ) -> &mut Joint {
        let shape = |id: ShapeId| &self.0.shapes[id as usize];
        self.0.joints.push_mut(Joint::between(kind, shape(from), to.map(shape), ends))
    }

    fn terrain(&mut self, path: impl IntoIterator<Item = Vec2>) {
        self.0.terrain.extend(Ground::along(path));
    }

    /// Adds terrain along a quadratic Bézier curve.
    fn slope(&mut self, [from, control, to]: [Vec2; 3]) {
        const PIECES: u8 = 8;
        self.terrain((0..=PIECES).map(|piece| {
            let fraction = f32::from(piece) / f32::from(PIECES);
            let between = |from: Vec2, to: Vec2| from + (to - from) * fraction;
            between(between(from, control), between(control, to))
        }));
    }

    fn zoom(&mut self, zoom: f32) {
        self.0.view = Camera::over(FLOOR, zoom);
    }

    fn lossless(&mut self) {
        self.0.world[Parameter::Friction] = 0.0;
        self.0.world[Parameter::Bounce] = 1.0;
    }

    fn playground(&mut self) {
        self.add(&sized("box", 30.0, 30.0), above_floor(104.0, 15.0));
        self.add(&sized("box", 30.0, 30.0), above_floor(136.0, 15.0));
        self.add(&sized("box", 30.0, 30.0), above_floor(120.0, 45.0));
        self.add(&sized("triangle", 38.0, 28.0), above_floor(120.0, 74.0));
        self.slope([
            above_floor(-250.0, 130.0),
            above_floor(-190.0, 30.0),
            above_floor(-100.0, 26.0),
        ]);
        // A soft body would take more draws than an Old 3DS has left in this, the opening scene.
        self.add(&sized("box", 40.0, 34.0), above_floor(-56.0, 120.0)).material.consistency =
            Consistency::Wobbly;
        let bob = self.add(&ball(14.0), above_floor(-150.0, 120.0)).id;
        self.join(
            JointKind::Spring,
            bob,
            None,
            [above_floor(-150.0, 120.0), above_floor(-112.0, 150.0)],
        );
    }

    fn car(&mut self) {
        let size = vec2(3.0 * World::DEFAULT_SIZE.x, World::DEFAULT_SIZE.y);
        self.0.world.size = size;
        self.0.view.centre.y -= 30.0;
        let wave = |x: f32, length: f32| 1.0 - sin_cos(radians(360.0 * x / length)).1;
        let hills = (0..=88).map(|step| f32::from(step as u8) * 20.0);
        let hills = hills.map(|x| {
            above_floor(100.0 + x, 40.0 + 16.0 * wave(x, 440.0) + x * 0.008 * wave(x, 352.0))
        });
        self.terrain(
            [above_floor(-FLOOR.x, 40.0)]
                .into_iter()
                .chain(hills)
                .chain([above_floor(size.x - FLOOR.x, 40.0)]),
        );

        #[rustfmt::skip]
        let truck = freehand(&[
            [-50, 8], [-50, -22], [-44, -22], [-44, -6], [-10, -6],
            [-10, -30], [14, -30], [26, -14], [45, -10], [49, 8],
        ]);
        let truck = self.add(&truck, above_floor(-50.0, 68.0)).id;
        for x in [-80.0, -20.0] {
            let wheel = self.add(&ball(14.0), above_floor(x, 57.0));
            wheel.hue = Hue::Lilac;
            wheel.material.weight = Weight::Heavy;
            let wheel = wheel.id;
            self.join(JointKind::Pin, wheel, Some(truck), [above_floor(x, 57.0); 2]).motor =
                Motor::DRIVEN;
        }
        let passenger = self.add(&sized("box", 28.0, 28.0), above_floor(-77.0, 88.0));
        passenger.hue = Hue::Yellow;
        passenger.material =
            Material { weight: Weight::Light, consistency: Consistency::JELLY, is_fixed: false };
        for up in [55.0, 79.0, 103.0] {
            self.add(&sized("box", 24.0, 24.0), above_floor(2260.0, up)).material.weight =
                Weight::Light;
        }
    }

    fn cradle(&mut self) {
        const RADIUS: f32 = 14.0;
        self.lossless();
        for column in [-2.0, -1.0, 0.0, 1.0, 2.0] {
            let pivot = above_floor(column * 2.0 * RADIUS, 150.0);
            let centre = pivot + turned(vec2(0.0, 110.0), if column == -2.0 { 45.0 } else { 0.0 });
            let ball = self.add(&ball(RADIUS), centre).id;
            self.join(JointKind::Rod, ball, None, [centre, pivot]);
        }
    }

    /// Each arm is a length and an angle from straight down.
    fn pendulum(&mut self, arms: &[(f32, f32)], radius: f32) {
        self.lossless();
        let length: f32 = arms.iter().map(|(length, _)| length).sum();
        let mut pivot = above_floor(0.0, length + radius + 8.0);
        let mut above = None;
        for &(length, angle) in arms {
            let centre = pivot + turned(vec2(0.0, length), angle);
            let bob = self.add(&ball(radius), centre).id;
            self.join(JointKind::Rod, bob, above, [centre, pivot]);
            pivot = centre;
            above = Some(bob);
        }
    }

    fn pyramid(&mut self) {
        const ROWS: u16 = 8;
        let block = sized("box", 20.0, 20.0);
        for row in 0..ROWS {
            for column in 0..ROWS - row {
                let x = (f32::from(column) - f32::from(ROWS - row - 1) / 2.0) * 21.0;
                self.add(&block, above_floor(30.0 + x, 10.0 + 20.0 * f32::from(row))).hue =
                    hue(row);
            }
        }
        self.add(&ball(16.0), above_floor(-120.0, 16.0)).material.weight = Weight::Heavy;
    }

    fn tower(&mut self) {
        let post = sized("box", 10.0, 32.0);
        let beam = sized("box", 60.0, 10.0);
        self.zoom(0.75);
        for storey in 0..5 {
            let floor = 42.0 * f32::from(storey);
            for (geometry, x, up) in [(&post, -20.0, 16.0), (&post, 20.0, 16.0), (&beam, 0.0, 37.0)]
            {
                self.add(geometry, above_floor(40.0 + x, floor + up)).hue = hue(storey);
            }
        }
        self.add(&sized("box", 24.0, 22.0), above_floor(40.0, 221.0)).material.consistency =
            Consistency::JELLY;
        self.add(&ball(16.0), above_floor(-130.0, 16.0)).material.weight = Weight::Heavy;
    }

    fn bridge(&mut self) {
        const PLANKS: u16 = 10;
        let point = |index: u16| {
            let along = 2.0 * f32::from(index) / f32::from(PLANKS) - 1.0;
            above_floor(120.0 * along, 56.0 + 24.0 * along * along)
        };
        let mut before = None;
        for index in 0..PLANKS {
            let along = point(index + 1) - point(index);
            let plank =
                self.add(&sized("box", along.length() + 2.0, 9.0), point(index) + along * 0.5);
            let angle = degrees(atan2(along.y, along.x));
            plank.start.angle = angle.rounded();
            plank.hue = Hue::Orange;
            let plank = plank.id;
            self.join(JointKind::Pin, plank, before, [point(index); 2]);
            before = Some(plank);
        }
        self.join(JointKind::Pin, ShapeId::from(PLANKS) - 1, None, [point(PLANKS); 2]);
        for side in [-1.0, 1.0] {
            self.terrain([
                above_floor(side * FLOOR.x, 81.0),
                above_floor(side * 130.0, 81.0),
                above_floor(side * 150.0, 0.0),
            ]);
        }
        self.add(&ball(14.0), above_floor(-80.0, 130.0));
        self.add(&sized("box", 26.0, 24.0), above_floor(30.0, 120.0)).material.consistency =
            Consistency::JELLY;
    }

    fn dominoes(&mut self) {
        let domino = sized("box", 8.0, 44.0);
        self.zoom(0.7);
        self.0.world[Parameter::Friction] = 0.4;
        self.terrain([
            above_floor(-220.0, 80.0),
            above_floor(-170.0, 36.0),
            above_floor(-150.0, 30.0),
        ]);
        self.add(&ball(11.0), above_floor(-212.0, 96.0));
        for index in 0..13 {
            self.add(&domino, above_floor(-120.0 + 26.0 * f32::from(index as u8), 22.0));
        }
    }

    fn windmill(&mut self) {
        self.0.world.edges = Edges::Reset;
        self.zoom(0.85);
        self.terrain([
            above_floor(-190.0, 160.0),
            above_floor(-60.0, 138.0),
            above_floor(-20.0, 136.0),
        ]);
        self.slope([above_floor(180.0, 90.0), above_floor(140.0, 26.0), above_floor(70.0, 10.0)]);
        self.slope([
            above_floor(-180.0, 70.0),
            above_floor(-130.0, 20.0),
            above_floor(-70.0, 10.0),
        ]);
        #[rustfmt::skip]
        let sails = freehand(&[
            [-4, -4], [-12, -48], [12, -48], [4, -4], [48, -12], [48, 12],
            [4, 4], [12, 48], [-12, 48], [-4, 4], [-48, 12], [-48, -12],
        ]);
        let hub = above_floor(0.0, 64.0);
        let sails = self.add(&sails, hub).id;
        self.join(JointKind::Pin, sails, None, [hub; 2]).motor = Motor::STEADY;
        for index in 0..7_u8 {
            self.add(&ball(8.0), above_floor(20.0 * f32::from(index) - 180.0, 174.0));
        }
    }
}
