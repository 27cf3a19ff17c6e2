//! The scenes that are timed, as op scripts, so that every engine gets the same ones.

use fastrand::Rng;

/// Timed when none is named.
pub const USUAL: [&str; 11] = [
    "nexus",
    "circles-25",
    "circles-100",
    "circles-300",
    "circles-1000",
    "boxes-100",
    "boxes-300",
    "sparse-1000",
    "tower",
    "pyramid",
    "after-peak-1000",
];

const WORLD: &str = "world w gravityY=1450\n";
const CIRCLE: &str = "shape=circle radius=8";
const BOX: &str = "shape=box halfWidth=8 halfHeight=8";
/// Half the thickness of a wall, in px.
const WALL: f32 = 50.0;

pub struct Scene {
    /// Builds it.
    pub script: String,
    /// What happens before each tick, by the tick's number.
    pub before_tick: fn(u32) -> String,
}

/// The scene called `name`, such as `nexus` or `circles-300`.
pub fn named(name: &str) -> Option<Scene> {
    let sized =
        name.rsplit_once('-').and_then(|(family, count)| Some((family, count.parse().ok()?)));
    let script = match (name, sized) {
        ("nexus", _) => return Some(Scene { script: nexus(), before_tick: stir_nexus }),
        ("tower", _) => stack(|_| 1),
        ("pyramid", _) => stack(|row| 10 - row),
        (_, Some(("circles", count @ 1..=4096))) => pile(CIRCLE, count),
        (_, Some(("boxes", count @ 1..=4096))) => pile(BOX, count),
        (_, Some(("sparse", count @ 1..=4096))) => sparse(count),
        (_, Some(("after-peak", count @ 1..=4096))) => {
            pile(CIRCLE, count)
                + &(1..count).map(|nth| format!("destroy b{nth}\n")).collect::<String>()
        }
        _ => return None,
    };
    Some(Scene { script, before_tick: |_| String::new() })
}

/// Four thick walls around the rectangle from (0, −height) to (width, 0).
fn bin(width: f32, height: f32) -> String {
    let (middle_x, middle_y) = (width / 2.0, -height / 2.0);
    let (across, up) = (middle_x + 2.0 * WALL, height / 2.0 + 2.0 * WALL);
    [
        (middle_x, WALL, across, WALL),
        (-WALL, middle_y, WALL, up),
        (width + WALL, middle_y, WALL, up),
        (middle_x, -height - WALL, across, WALL),
    ]
    .map(|(x, y, half_width, half_height)| {
        format!("collider wall world=w shape=box x={x} y={y} halfWidth={half_width} halfHeight={half_height}\n")
    })
    .concat()
}

/// Bodies on a jittered 18 px lattice, that fall into a bin.
fn pile(shape: &str, count: u32) -> String {
    let (mut rng, columns) = (Rng::with_seed(1), (2 * count).isqrt());
    let body = |nth: u32| {
        let (row, column) = (nth / columns, nth % columns);
        let x = (9 + 18 * column + 9 * (row % 2)) as f32 + 1.8 * (rng.f32() - 0.5);
        format!("body b{nth} world=w {shape} x={x} y=-{}\n", 30 + 18 * row)
    };
    format!(
        "{WORLD}{}{}",
        bin((18 * columns + 9) as f32, 4000.0),
        (0..count).map(body).collect::<String>()
    )
}

/// Circles 64 px apart that fly about a closed box for ever.
fn sparse(count: u32) -> String {
    let (mut rng, columns) = (Rng::with_seed(1), (count - 1).isqrt() + 1);
    let body = |nth: u32| {
        let (x, y) = (32 + 64 * (nth % columns), 32 + 64 * (nth / columns));
        let (sin, cos) = (rng.f32() * std::f32::consts::TAU).sin_cos();
        format!(
            "body b{nth} world=w {CIRCLE} x={x} y=-{y} vx={} vy={} restitution=1 linearDamping=0 angularDamping=0\n",
            300.0 * cos,
            300.0 * sin,
        )
    };
    let side = (64 * columns) as f32;
    format!("world w gravityY=0\n{}{}", bin(side, side), (0..count).map(body).collect::<String>())
}

/// Ten centred rows of touching boxes.
fn stack(boxes_in_row: fn(u32) -> u32) -> String {
    let bodies = (0..10).flat_map(|row| {
        (0..boxes_in_row(row)).map(move |nth| {
            let (x, y) = (1008 + 16 * nth - 8 * boxes_in_row(row), 8 + 16 * row);
            format!("body b{row}-{nth} world=w {BOX} x={x} y=-{y}\n")
        })
    });
    format!("{WORLD}{}{}", bin(2000.0, 1000.0), bodies.collect::<String>())
}

/// Eleven anchored jelly letters, twelve jelly balls, five boxes, and a pocket with an owner.
fn nexus() -> String {
    let mut script = "world w gravityY=1450 maxSpeed=2436 auxiliaryX=40 auxiliaryY=296
        node pocket 1 110 137 101 69
        body owner world=w view=pocket mass=0 anchor=layout spinStiffness=170 spinDamping=5 \
            squashStiffness=560 squashDamping=15 squashLimit=2 squashX=0.12 squashY=0.15 pivot=44\n"
        .to_owned();
    for (x, y, half_width, half_height) in [
        (200, 560, 300, 50),
        (200, -50, 300, 50),
        (-50, 255, 50, 355),
        (450, 255, 50, 355),
        (200, 164, 110, 27),
    ] {
        script += &format!(
            "collider wall world=w friction=0.75 shape=box x={x} y={y} halfWidth={half_width} halfHeight={half_height}\n"
        );
    }
    script += "collider rim world=w shape=chain radius=6 owner=owner ownerSquash=0.002 ownerSpin=0.038 ownerSpeed=244";
    for nth in 0..20 {
        let (sin, cos) = (nth as f32 / 19.0 * std::f32::consts::PI).sin_cos();
        script += &format!(" pointX={} pointY={}", 200.0 - 50.0 * cos, 433.0 + 68.0 * sin);
    }
    for nth in 0..11 {
        let (x, y) = if nth < 6 { (57 + 48 * nth, 16) } else { (81 + 48 * (nth - 6), 76) };
        script += &format!(
            "\nnode slot{nth} 0 {x} {y} 45 52
            body letter{nth} world=w view=slot{nth} shape=box halfWidth=21 halfHeight=25 \
                corner=7 density=0.2 inertia=1.4 restitution=1 friction=0.55 hitSpeed=300 anchor=layout \
                anchorAngle={} stiffness=190 damping=13 spinStiffness=230 spinDamping=13 airGravity=792 \
                squashStiffness=540 squashDamping=12 squashImpact=0.111 pivot=23 landGain=0.0215 \
                landMin=1.4 landMax=6.4 landSpin=9 leanStiffness=320 leanDamping=11 leanGain=0.0444 \
                leanImpact=1.75 pulseStiffness=340 pulseDamping=20 stretchGain=0.000764",
            [-4, 3][nth % 2],
        );
    }
    for nth in 0..12 {
        let (radius, x, y) = (14 + nth % 7, 30 + 68 * (nth % 6), 300 + 50 * (nth / 6));
        script += &format!(
            "\nnode toy{nth} 1 0 0 40 40
            body ball{nth} world=w view=toy{nth} shape=circle radius={radius} x={x} y={y} \
                restitution=0.5 friction=0.35 bounceSpeed=64 hitSpeed=244 squashAxis=impact \
                squashStiffness=900 squashDamping=20 squashLimit=0.35 squashX=0.65 dent=0.00033 jellySpeed=151"
        );
    }
    script
}

fn stir_nexus(tick: u32) -> String {
    let kick =
        tick.is_multiple_of(15).then(|| format!("do ball{} impulse 0 -1100\n", tick / 15 % 12));
    let hop =
        tick.is_multiple_of(60).then(|| format!("do letter{} hop 202 4 80\n", tick / 60 % 11));
    [kick, hop].into_iter().flatten().collect::<String>() + "events"
}
