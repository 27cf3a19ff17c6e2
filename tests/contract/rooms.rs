//! No body gets out of a closed room, whatever its corners are like and however hard it is forced.

use crate::runner::{Runner, points};
use fastrand::Rng;

type Corners = &'static [(f32, f32)];
const SQUARE: Corners = &[(0.0, 0.0), (200.0, 0.0), (200.0, 200.0), (0.0, 200.0)];
const WEDGE: Corners = &[(0.0, 60.0), (400.0, 100.0), (0.0, 140.0)];

/// Each with its pivot. The last leans and squashes as far as it can.
const SHAPES: [(&str, f32); 6] = [
    ("shape=circle radius=4", 0.0),
    ("shape=circle radius=12", 0.0),
    ("shape=box halfWidth=16 halfHeight=19 corner=4", 0.0),
    ("shape=box halfWidth=30 halfHeight=3", 0.0),
    ("shape=circle radius=8 squashStiffness=300 squashDamping=10 dent=0.001", 8.0),
    (
        "shape=box halfWidth=16 halfHeight=19 squashStiffness=300 squashDamping=10 \
        squashImpact=0.005 dent=0.001 leanStiffness=100 leanDamping=6 leanGain=0.02 leanImpact=1",
        19.0,
    ),
];

fn chain(corners: &[(f32, f32)], keys: &str) -> String {
    format!("collider c world=w shape=chain {keys}{}\n", points(corners.iter().copied()))
}

fn block(x: i32, y: i32, half_width: i32, half_height: i32) -> String {
    format!(
        "collider c world=w shape=box x={x} y={y} halfWidth={half_width} halfHeight={half_height}\n"
    )
}

/// The points of a grid that are on the edge of the square from `low` to `high`.
fn border(low: i32, high: i32, step: usize) -> impl Iterator<Item = (i32, i32)> {
    let line = move || (low..=high).step_by(step);
    let grid = line().flat_map(move |x| line().map(move |y| (x, y)));
    grid.filter(move |&(x, y)| [x, y].iter().any(|&at| at == low || at == high))
}

/// A shot, a tether, a heavy ram and a carried one, each along `(x, y)`.
fn forces(x: f32, y: f32) -> [String; 4] {
    let at = |far: f32| (100.0 + far * x, 100.0 + far * y);
    let (to_x, to_y) = at(500.0);
    let (ram_x, ram_y) = at(-60.0);
    let ram = format!("body ram world=w x={ram_x} y={ram_y}");
    let drag = |nth| format!("do ram drag {} {} 0\ntick 1\n", nth * 14.0 * x, nth * 14.0 * y);
    let drags: String = (0..20_u8).map(f32::from).map(drag).collect();
    [
        format!("do b velocity {} {} 450", 6000.0 * x, 6000.0 * y),
        format!("do b grab 103 102 0 0\ndo b drag {to_x} {to_y} 0"),
        format!("{ram} shape=circle radius=20 mass=1e6 vx={} vy={}", 2000.0 * x, 2000.0 * y),
        format!("{ram} shape=box halfWidth=30 halfHeight=30\ndo ram grab 0 0 0 1\n{drags}"),
    ]
}

/// Forces each shape in many directions, the first few of them to the right.
fn assert_no_escape(inside: Corners, walls: &str) {
    let mut rng = Rng::with_seed(1);
    let mut escapes = Vec::new();
    for (shape, pivot) in SHAPES {
        for nth in 0..24 {
            let heading = (rng.f32() - 0.5) * if nth < 8 { 0.2 } else { core::f32::consts::TAU };
            for force in forces(heading.cos(), heading.sin()) {
                let scene = format!(
                    "world w gravityY=0 substeps={}\n{walls}
                    body b world=w {shape} pivot={pivot} x=100 y=100\n{force}\ntick 25",
                    1 + nth % 2
                );
                let mut runner = Runner::new(&scene);
                if force.contains("ram") {
                    runner.run("destroy ram");
                }
                // Once its jelly is still, a body's centre is where its angle says.
                runner.run("do b release\ndo b velocity 0 0 0\ntick 90");
                let [x, y, angle] = runner.get("b", ["x", "y", "angle"]);
                let (sin, cos) = angle.to_radians().sin_cos();
                let x = x + pivot * sin;
                let y = y + pivot - pivot * cos;
                let mut edges = inside.iter().zip(inside.iter().cycle().skip(1));
                if !edges.all(|(a, b)| (b.0 - a.0) * (y - a.1) > (b.1 - a.1) * (x - a.0)) {
                    escapes.push((format!("{x}, {y}: {shape:.30} {force:.16}"), scene));
                }
            }
        }
    }
    let places: Vec<_> = escapes.iter().map(|(place, _)| place).collect();
    assert!(escapes.is_empty(), "{places:#?}, the first in\n{}", escapes[0].1);
}

#[test]
fn a_room_of_one_chain_holds() {
    for radius in [0, 1, 4] {
        assert_no_escape(SQUARE, &chain(SQUARE, &format!("closed=1 radius={radius}")));
    }
}

#[test]
fn a_wedge_holds() {
    assert_no_escape(WEDGE, &chain(WEDGE, "closed=1 radius=2"));
}

#[test]
fn a_wedge_of_separate_chains_holds() {
    let side = |nth: usize| chain(&[WEDGE[nth], WEDGE[(nth + 1) % 3]], "radius=2");
    assert_no_escape(WEDGE, &[0, 1, 2].map(side).concat());
}

#[test]
fn a_room_of_four_boxes_holds_whether_they_overlap_or_abut() {
    for (half, overlap) in [(2, 4), (20, 40), (20, 0)] {
        let floors = [-half, 200 + half].map(|y| block(100, y, 100 + 2 * half, half));
        let sides = [-half, 200 + half].map(|x| block(x, 100, half, 100 + overlap));
        assert_no_escape(SQUARE, &(floors.concat() + &sides.concat()));
    }
}

#[test]
fn a_room_of_tiles_holds() {
    assert_no_escape(
        SQUARE,
        &border(-20, 220, 40).map(|(x, y)| block(x, y, 20, 20)).collect::<String>(),
    );
}

#[test]
fn a_ring_of_touching_pegs_holds() {
    let peg = |(x, y)| format!("collider c world=w shape=circle radius=10 x={x} y={y}\n");
    assert_no_escape(SQUARE, &border(0, 200, 20).map(peg).collect::<String>());
}
