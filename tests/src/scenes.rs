//! Random op scripts that stay where the reference is right: no tunnelling speeds, no stiff
//! springs, no internal edges, no body inside another.

use fastrand::Rng;
use std::ops::Range;
use wobble_contracts::wire::Query;

/// What a random scene is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Bodies that touch nothing, under every command: anchors, jelly, flights, hops and grabs.
    Motion,
    /// Circles and boxes running into each other.
    Pairs,
    /// Bodies thrown at one collider of any shape, with an owner and ghosts.
    Walls,
    /// Bodies crossing zones.
    Zones,
    /// Bursts and streams.
    Emitters,
}

/// The script of one scene. It prints everything that can be observed after every few ticks.
pub fn random_scene(family: Family, seed: u64) -> String {
    let mut scene = Scene {
        rng: Rng::with_seed(seed),
        lines: Vec::new(),
        bodies: Vec::new(),
        nodes: Vec::new(),
        family,
    };
    scene.set_up();
    for _ in 0..8 {
        scene.random_command();
        let ticks = scene.rng.u32(1..6);
        scene.lines.push(format!("tick {ticks}"));
        scene.observe();
    }
    scene.lines.join("\n")
}

/// `script` with every world under the solid solver.
pub fn with_solid_solver(script: &str) -> String {
    let lines = script
        .lines()
        .map(|it| [it, if it.starts_with("world ") { " solver=solid\n" } else { "\n" }]);
    lines.flatten().collect()
}

/// `script` with the positions and sizes at creation moved by a few rounding errors. Where that
/// changes the reference's answers, rounding decided a contact.
pub fn perturbed(script: &str, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let words = script.split_inclusive([' ', '\n']).map(|word| match word.split_once('=') {
        Some((key @ ("x" | "y" | "angle" | "radius" | "halfHeight"), value)) => {
            let (value, space) = value.split_at(value.len() - 1);
            let value: f32 = value.parse().expect("a number");
            format!("{key}={}{space}", value + (rng.f32() - 0.5) * 2e-4)
        }
        _ => word.into(),
    });
    words.collect()
}

/// A key, and the range to draw its value from.
type Choice = (&'static str, Range<f32>);

const BODY: &[Choice] = &[
    ("angle", -200.0..200.0),
    ("spin", -400.0..400.0),
    ("restitution", 0.0..1.0),
    ("friction", 0.0..1.0),
    ("density", 0.1..3.0),
    ("inertia", 0.5..2.0),
    ("gravityScale", -0.5..1.0),
    ("linearDamping", -0.5..2.0),
    ("angularDamping", -0.5..3.0),
    ("maxSpin", 100.0..900.0),
    ("bounceSpeed", 0.0..200.0),
    ("hitSpeed", 20.0..200.0),
    ("hitSpeed", 20.0..200.0),
];

const ANCHOR: &[Choice] = &[
    ("anchorAngle", -40.0..40.0),
    ("stiffness", 20.0..300.0),
    ("stiffness", 20.0..300.0),
    ("damping", 2.0..20.0),
    ("spinStiffness", 20.0..300.0),
    ("spinDamping", 1.0..20.0),
    ("airGravity", 500.0..3000.0),
];

const JELLY: &[Choice] = &[
    ("squashStiffness", 100.0..900.0),
    ("squashStiffness", 100.0..900.0),
    ("squashDamping", 2.0..20.0),
    ("squashLimit", 0.05..0.45),
    ("squashX", -0.2..0.8),
    ("squashY", 0.2..1.0),
    ("squashImpact", 0.001..0.1),
    ("dent", 0.0001..0.002),
    ("dentLimit", 0.05..0.3),
    ("jellySpeed", 0.0..150.0),
    ("landGain", 0.002..0.03),
    ("landMin", 0.0..2.0),
    ("landMax", 0.0..7.0),
    ("landSpin", -20.0..20.0),
    ("leanStiffness", 100.0..400.0),
    ("leanDamping", 4.0..20.0),
    ("leanGain", -0.05..0.05),
    ("leanLimit", 2.0..20.0),
    ("leanImpact", 0.0..2.0),
    ("pulseStiffness", 100.0..400.0),
    ("pulseDamping", 5.0..25.0),
    ("stretchGain", 0.0..0.002),
    ("stretchLimit", 0.02..0.3),
    ("pivot", -5.0..15.0),
];

const COLLIDER: &[Choice] = &[
    ("restitution", 0.0..1.0),
    ("friction", 0.0..1.0),
    ("ownerSquash", 0.0..0.02),
    ("ownerSquashLimit", 0.0..3.0),
    ("ownerSpin", -0.3..0.3),
    ("ownerSpinLimit", 0.0..60.0),
    ("ownerSpeed", 0.0..200.0),
];

const EMITTER: &[Choice] = &[
    ("lifeMin", -0.05..0.3),
    ("lifeMax", 0.0..0.5),
    ("speedMin", -50.0..200.0),
    ("speedMax", 0.0..400.0),
    ("sizeMin", 0.0..1.0),
    ("sizeMax", 0.5..2.0),
    ("spinMin", -100.0..100.0),
    ("spinMax", 0.0..500.0),
    ("drag", -1.0..6.0),
    ("gravityX", -300.0..300.0),
    ("gravityY", -300.0..600.0),
    ("streamAngle", -180.0..180.0),
    ("streamSpread", -20.0..120.0),
];

struct Scene {
    rng: Rng,
    lines: Vec<String>,
    bodies: Vec<String>,
    nodes: Vec<String>,
    family: Family,
}

impl Scene {
    fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.rng.f32()
    }

    fn chance(&mut self, share: f32) -> bool {
        self.rng.f32() < share
    }

    fn one_of(&mut self, words: &[&'static str]) -> &'static str {
        words[self.rng.usize(..words.len())]
    }

    /// A number from each range, as arguments.
    fn numbers(&mut self, ranges: &[Range<f32>]) -> String {
        ranges.iter().map(|range| format!(" {}", self.between(range.clone()))).collect()
    }

    /// Every key of `choices`.
    fn all(&mut self, choices: &[Choice]) -> String {
        choices
            .iter()
            .map(|(key, range)| format!(" {key}={}", self.between(range.clone())))
            .collect()
    }

    /// About half of the keys of `choices`.
    fn some(&mut self, choices: &[Choice]) -> String {
        let chosen: Vec<Choice> = choices.iter().filter(|_| self.rng.bool()).cloned().collect();
        self.all(&chosen)
    }

    fn place(&mut self, node: &str) {
        let surface = self.rng.u8(0..2);
        let rect = self.numbers(&[120.0..200.0, 60.0..140.0, 30.0..70.0, 30.0..70.0]);
        self.lines.push(format!("node {node} {surface}{rect}"));
    }

    fn node(&mut self) -> String {
        let node = format!("n{}", self.nodes.len());
        self.place(&node);
        self.nodes.push(node.clone());
        node
    }

    fn set_up(&mut self) {
        let rate = self.one_of(&["60", "60", "50", "72", "90", "120"]);
        let substeps = self.rng.u8(2..5);
        let seed = self.rng.u32(..);
        let world = self.some(&[
            ("gravityX", -200.0..200.0),
            ("gravityY", -200.0..900.0),
            ("primaryX", -20.0..20.0),
            ("primaryY", -20.0..20.0),
            ("auxiliaryX", -20.0..20.0),
            ("auxiliaryY", -20.0..20.0),
        ]) + &self.all(&[("maxSpeed", 250.0..420.0)]);
        self.lines.push(format!("rate {rate}\nworld w substeps={substeps} seed={seed}{world}"));

        match self.family {
            Family::Motion => (0..2).for_each(|_| self.body(" mask=0")),
            Family::Pairs => (0..self.rng.u8(2..4)).for_each(|_| self.body("")),
            Family::Walls => {
                self.body(" mask=0");
                let wall = self.geometry() + &self.some(COLLIDER);
                self.lines.push(format!("collider wall world=w layer=2 owner=b0{wall}"));
                for _ in 0..2 {
                    let ghost = self.one_of(&[" mask=2", " mask=2", " mask=2 ghost=wall"]);
                    self.body(ghost);
                }
            }
            Family::Zones => {
                for zone in 0..2 {
                    let mask = self.rng.u8(1..4);
                    let geometry = self.geometry();
                    self.lines.push(format!("zone z{zone} world=w mask={mask}{geometry}"));
                }
                for layer in [1, 2, 3, 1] {
                    self.body(&format!(" mask=0 layer={layer}"));
                }
            }
            Family::Emitters => self.emitter(),
        }
    }

    fn geometry(&mut self) -> String {
        let at = self.all(&[("x", 180.0..220.0), ("y", 170.0..200.0)]);
        match self.rng.u8(0..4) {
            0 => format!(" shape=circle{at}{}", self.all(&[("radius", 30.0..70.0)])),
            1 => {
                let size = self.all(&[("halfWidth", 30.0..120.0), ("halfHeight", 30.0..50.0)]);
                format!(" shape=box{at}{size}{}", self.some(&[("corner", 0.0..60.0)]))
            }
            2 => {
                let trim = self.some(&[("pad", -3.0..10.0), ("corner", 0.0..20.0)]);
                let rect = self.numbers(&[80.0..160.0, 175.0..190.0, 80.0..200.0, 60.0..90.0]);
                self.lines.push(format!("node ledge {}{rect}", self.rng.u8(0..2)));
                format!(" shape=node node=ledge{trim}")
            }
            _ => {
                let mut chain = self.all(&[("radius", 6.0..10.0)]);
                for x in [40.0, 140.0, 240.0, 340.0] {
                    chain += &self.all(&[("pointX", x..x + 30.0), ("pointY", 150.0..190.0)]);
                }
                let closed = self.rng.u8(0..2);
                format!(" shape=chain closed={closed}{chain} pointX=200 pointY=400")
            }
        }
    }

    fn body(&mut self, extra: &str) {
        let name = format!("b{}", self.bodies.len());
        let place = self.bodies.len() as f32;
        let mut keys = format!(" view={}", self.node());
        keys += &self.some(&[("viewOffsetX", -5.0..5.0), ("viewOffsetY", -5.0..5.0)]);
        keys += &match self.rng.u8(0..9) {
            0 => String::new(),
            1..=5 => format!(" shape=circle{}", self.all(&[("radius", 14.0..24.0)])),
            _ => {
                let size = self.all(&[("halfWidth", 15.0..24.0), ("halfHeight", 15.0..24.0)]);
                format!(" shape=box{size}{}", self.some(&[("corner", 0.0..26.0)]))
            }
        };
        if self.family == Family::Pairs || self.chance(0.85) {
            let x = 110.0 + 60.0 * place;
            keys += &self.all(&[("x", x..x + 10.0), ("y", 70.0..100.0)]);
        }
        let toward_middle = 200.0 - 180.0 * place;
        keys +=
            &self.all(&[("vx", toward_middle - 80.0..toward_middle + 80.0), ("vy", -50.0..250.0)]);
        keys += &(self.some(BODY) + &self.some(ANCHOR) + &self.some(JELLY));
        keys += &self.all(&[("anchorX", 140.0..260.0), ("anchorY", 70.0..130.0)]);
        for rarity in ["mass=0", "mass=300", "asleep=1", "anchorFree=1", "squashAxis=impact"] {
            if self.chance(0.15) {
                keys += &format!(" {rarity}");
            }
        }
        let anchor = self.one_of(&["none", "none", "layout", "point"]);
        let axes = self.one_of(&["7", "7", "7", "0", "1", "2", "3", "4", "6"]);
        self.lines.push(format!(
            "body {name} world=w pickable=1 anchor={anchor} anchorAxes={axes}{keys}{extra}"
        ));
        self.bodies.push(name);
    }

    fn emitter(&mut self) {
        let views: String =
            (0..self.rng.u8(1..6)).map(|_| format!(" view={}", self.node())).collect();
        let textures = " texture=1".repeat(self.rng.usize(0..3));
        let scale = self.one_of(&["constant", "pop", "shrink"]);
        let alpha = self.one_of(&["constant", "fade", "twinkle"]);
        let keys = self.some(EMITTER);
        self.lines.push(format!(
            "emitter e world=w scaleCurve={scale} alphaCurve={alpha}{views}{textures}{keys}"
        ));
    }

    /// Does something to the scene between ticks.
    fn random_command(&mut self) {
        if self.family == Family::Emitters {
            let command = if self.rng.bool() {
                let scale = self.one_of(&["", " 0.5", " 0"]);
                let burst = [0.0..300.0, 0.0..200.0, -1.0..6.0, -180.0..180.0, 0.0..360.0];
                format!("burst{}{scale}", self.numbers(&burst))
            } else {
                let stream = [-20.0..120.0, 0.0..300.0, 0.0..200.0, -10.0..50.0, 0.0..50.0];
                format!("stream{}", self.numbers(&stream))
            };
            return self.lines.push(format!("do e {command}"));
        }
        let body = format!("b{}", self.rng.usize(..self.bodies.len()));
        for _ in 0..self.rng.u8(0..if self.family == Family::Motion { 4 } else { 2 }) {
            let command = self.body_command();
            // A jump could put one body inside another, where the reference traps it.
            let jumps = ["teleport", "launch"].iter().any(|name| command.starts_with(name));
            if !(jumps && self.family == Family::Pairs) {
                self.lines.push(format!("do {body} {command}"));
            }
        }
        match self.rng.u8(0..40) {
            0 => self.lines.push(format!("destroy {body}")),
            1 => self.lines.push(format!("do w listen {}", self.rng.u8(0..2))),
            2 | 3 => {
                let gravity = self.numbers(&[-300.0..300.0, -300.0..900.0]);
                self.lines.push(format!("do w gravity{gravity}"));
            }
            4..=6 => {
                let node = format!("n{}", self.rng.usize(..self.nodes.len()));
                self.place(&node);
            }
            _ => {}
        }
    }

    fn body_command(&mut self) -> String {
        let point = self.numbers(&[140.0..260.0, 50.0..110.0]);
        let speeds = self.numbers(&[-200.0..200.0, -200.0..200.0, -300.0..300.0]);
        let angle = self.one_of(&["nan", "30", "-400"]);
        let surface = self.rng.u8(0..2);
        match self.rng.u8(0..16) {
            0 => format!("impulse{speeds}"),
            1 => format!("velocity{speeds}"),
            2 => format!("teleport{point} {angle}"),
            3 | 4 => {
                let target = self.one_of(&["nan nan", "nan 70", "200 80"]);
                let path = [0.05..0.35, -400.0..400.0, -20.0..20.0, -100.0..300.0];
                let path = self.numbers(&path);
                let look = self.one_of(&["0 0", "0.4 0", "-1 0.7", "0.6 1.2"]);
                format!("launch{point} {target}{path} {look} {}", self.rng.u8(0..2))
            }
            5 | 6 => format!("hop{}", self.numbers(&[30.0..200.0, 0.0..5.0, 0.0..90.0])),
            7 => {
                format!("kick{}", self.numbers(&[-6.0..6.0, -90.0..90.0, -200.0..200.0, -2.0..2.0]))
            }
            8 | 9 => {
                let mode = u8::from(self.family != Family::Pairs && self.rng.bool());
                format!("grab{point} {surface} {mode}{}", self.numbers(&[-0.2..0.5]))
            }
            10 => format!("drag{point} {surface}"),
            11 => "release".into(),
            12 => {
                format!("press{} {}", self.numbers(&[-0.3..0.3]), self.one_of(&["0", "0.8", "1.2"]))
            }
            13 => format!("settle{}", self.numbers(&[0.0..1.0, 0.0..1.0])),
            14 => format!("anchor{point} {angle}"),
            _ => "wake".into(),
        }
    }

    fn observe(&mut self) {
        let queries: String = Query::ALL[1..Query::AnchorY.number() as usize]
            .iter()
            .map(|query| format!(" {}", query.name()))
            .collect();
        let subjects = if self.bodies.is_empty() { vec!["e".into()] } else { self.bodies.clone() };
        self.lines.extend(subjects.iter().map(|subject| format!("print {subject}{queries}")));
        self.lines.extend(self.nodes.iter().map(|node| format!("pose {node}")));
        let point = self.numbers(&[140.0..260.0, 60.0..160.0]);
        let slop = self.between(-5.0..20.0);
        self.lines.push(format!("pick w{point} {} {slop}\nevents", self.rng.u8(0..2)));
    }
}
