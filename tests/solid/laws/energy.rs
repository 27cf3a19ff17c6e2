//! With no motor and no hand, a world's energy does not rise.

use super::{Orientation, between, ensure, for_seeds, log_between, roomy};
use crate::runner::{Runner, UNDAMPED, points};
use fastrand::Rng;
use wobble_core::Capacity;
use wobble_core::JointKind::{Pin, Weld};

const GRAVITY: f32 = 980.0;

/// The most that the energy rises above its lowest so far, as the height in px that this would lift
/// every body by. 2% of a fall of 240 px is 4.8.
fn check_energy(runner: &mut Runner, ticks: u32) -> Result<(), String> {
    let physics = &mut runner.0.engine().physics;
    let (world, _) = physics.worlds().next().unwrap();
    let weight = GRAVITY * physics.bodies(world).map(|(_, body)| body.mass()).sum::<f32>();
    let mut lowest = f32::MAX;
    for tick in 0..ticks {
        let height = physics.energy(world).unwrap().total() / weight;
        lowest = lowest.min(height);
        ensure!(height - lowest < 4.8, "it has risen {} px by tick {tick}", height - lowest);
        for (id, _) in physics.joints(world).filter(|(_, it)| matches!(it.kind(), Pin | Weld)) {
            let [a, b] = physics.joint_ends(id).unwrap();
            ensure!(
                (a - b).length() < 3.0,
                "it has a gap of {} px by tick {tick}",
                (a - b).length()
            );
        }
        physics.tick(&mut ());
    }
    Ok(())
}

/// Bodies of any shape, with masses up to 100 to 1, are joined at random in a closed room. So there
/// are loops, joints that say the same thing twice, and small bodies on long arms.
fn random_machine(rng: &mut Rng) -> Runner {
    let room = points([(0.0, 0.0), (480.0, 0.0), (480.0, 480.0), (0.0, 480.0)]);
    let mut script = format!(
        "{}\ncollider room world=w shape=chain closed=1 radius=4{room}\n",
        Orientation::random(rng).world(GRAVITY)
    );
    let mut cells: Vec<_> =
        (0..36_u8).map(|cell| [cell % 6, cell / 6].map(|it| 45.0 + 78.0 * f32::from(it))).collect();
    rng.shuffle(&mut cells);
    cells.truncate(rng.usize(2..16));
    let damping = if rng.bool() { UNDAMPED } else { "" };
    for (nth, [x, y]) in cells.iter().enumerate() {
        let [long, wide] = [between(rng, 4.0, 24.0), between(rng, 2.0, 12.0)];
        let shape = match rng.u8(..4) {
            0 => format!("circle radius={long}"),
            1 => format!("box halfWidth={long} halfHeight={wide}"),
            2 => format!("capsule halfWidth={long} radius={}", wide / 2.0),
            _ => format!("polygon{}", points([(long, 0.0), (-wide, wide), (-wide, -wide)])),
        };
        script += &format!(
            "body b{nth} world=w shape={shape} x={x} y={y} angle={} mass={} restitution={} friction={} \
            vx={} vy={} {damping}\n",
            rng.u16(..360),
            log_between(rng, 1.0, 100.0),
            [0.0, 0.3, 0.9][rng.usize(..3)],
            [0.0, 0.4, 1.0][rng.usize(..3)],
            rng.i16(-200..200),
            rng.i16(-200..200),
        );
    }
    for _ in 0..rng.usize(1..=cells.len() + 1) {
        let [a, b] = [rng.usize(..cells.len()), rng.usize(..cells.len())];
        let other = if a == b { String::new() } else { format!("bodyB=b{b}") };
        let mut near =
            |[x, y]: [f32; 2]| (x + between(rng, -9.0, 9.0), y + between(rng, -9.0, 9.0));
        let ends = [near(cells[a]), near(if a == b { [240.0, 240.0] } else { cells[b] })];
        let middle = points([((ends[0].0 + ends[1].0) / 2.0, (ends[0].1 + ends[1].1) / 2.0)]);
        let keys = match rng.u8(..9) {
            0 => format!("pin{middle}"),
            1 => format!("pin{}", points([ends[0]])),
            2 => format!("pin lowerAngle=-20 upperAngle=45{middle}"),
            3 => format!("weld{middle}"),
            4 => format!("rod{}", points(ends)),
            5 => format!("rope{}", points(ends)),
            6 => format!(
                "spring stiffness={} damping={}{}",
                log_between(rng, 20.0, 2e4),
                rng.u8(..3),
                points(ends)
            ),
            7 => format!(
                "slider axisX=1 axisY={} lowerTranslation=-40 upperTranslation=30{middle}",
                rng.i8(-2..3)
            ),
            _ => format!("wheel stiffness=200 damping=1{}", points([ends[0]])),
        };
        script += &format!("joint j world=w bodyA=b{a} {other} type={keys}\n");
    }
    roomy(&script)
}

#[test]
fn no_machine_gains_energy() {
    for_seeds(150, |rng| check_energy(&mut random_machine(rng), 300));
}

/// A square net with masses up to 100 to 1. It hangs from one corner, or is taut between two.
fn random_net(rng: &mut Rng) -> Runner {
    let side = rng.u8(3..=10);
    let turn = Orientation::random(rng);
    let kind = ["pin", "rod", "rope", "weld"][rng.usize(..4)];
    let heaviest = [1.0, 100.0][rng.usize(..2)];
    let place = |[column, row]: [u8; 2]| [column, row].map(|it| 16.0 * f32::from(it));
    let name = |[column, row]: [u8; 2]| format!("b{column}x{row}");
    let mut bodies = Vec::new();
    let mut joints = Vec::new();
    for node in (0..side).flat_map(|column| (0..side).map(move |row| [column, row])) {
        let [x, y] = place(node);
        let mass = log_between(rng, 1.0, heaviest);
        let pose = turn.pose(x, y, 0.0);
        bodies.push(format!(
            "body {} world=w shape=circle radius=6 mask=0 mass={mass} {pose}\n",
            name(node)
        ));
        let [column, row] = node;
        let neighbours =
            [column.checked_sub(1).map(|it| [it, row]), row.checked_sub(1).map(|it| [column, it])];
        for other in neighbours.into_iter().flatten() {
            let [other_x, other_y] = place(other);
            let ends = match kind {
                "pin" | "weld" => turn.point((x + other_x) / 2.0, (y + other_y) / 2.0),
                _ => format!("{} {}", turn.point(x, y), turn.point(other_x, other_y)),
            };
            joints.push(format!(
                "joint j world=w type={kind} bodyA={} bodyB={} {ends}\n",
                name(node),
                name(other)
            ));
        }
    }
    for corner in [[0, 0], [side - 1, 0]].into_iter().take(rng.usize(1..=2)) {
        let [x, y] = place(corner);
        joints.push(format!(
            "joint j world=w type=pin bodyA={} {}\n",
            name(corner),
            turn.point(x, y)
        ));
    }
    rng.shuffle(&mut bodies);
    rng.shuffle(&mut joints);
    let script = format!("{}\n{}{}", turn.world(GRAVITY), bodies.concat(), joints.concat());
    Runner::sized(Capacity::new().bodies(100).joints(200), &script)
}

#[test]
fn no_net_gains_energy() {
    for_seeds(12, |rng| check_energy(&mut random_net(rng), 120));
}

#[test]
fn a_heap_of_light_and_heavy_bodies_gains_no_energy() {
    for_seeds(20, |rng| {
        let turn = Orientation::random(rng);
        let bin = [(-90.0, -900.0), (-90.0, 0.0), (90.0, 0.0), (90.0, -900.0)]
            .map(|(x, y)| turn.point(x, y));
        let mut script = format!(
            "{}\ncollider bin world=w shape=chain radius=2 {}\n",
            turn.world(GRAVITY),
            bin.join(" ")
        );
        for nth in 0..40_u8 {
            let shape = ["circle radius=10", "box halfWidth=12 halfHeight=7"][rng.usize(..2)];
            let x = 32.0 * f32::from(nth % 5) - 64.0 + rng.f32();
            let pose = turn.pose(x, -60.0 - 32.0 * f32::from(nth / 5), 360.0 * rng.f32());
            let mass = log_between(rng, 1.0, 100.0);
            script +=
                &format!("body b{nth} world=w shape={shape} {pose} mass={mass} restitution=0\n");
        }
        check_energy(&mut roomy(&script), 200)
    });
}

#[test]
fn a_body_that_is_welded_to_the_world_through_another_gains_no_energy() {
    let mut runner = roomy(&format!(
        "world w\nbody a world=w shape=capsule halfWidth=18.6 radius=2.7 x=357 y=123 angle=118 density=4 vx=46 vy=173
        body b world=w shape=polygon{} x=279 y=279 angle=296 density=0.25 vx=-150 vy=-77
        joint j world=w type=weld bodyA=a bodyB=b pointX=316.5 pointY=201
        joint k world=w type=weld bodyA=b pointX=279 pointY=276",
        points([(20.5, 0.0), (-10.25, 19.04), (-10.25, -19.04)])
    ));
    assert_eq!(check_energy(&mut runner, 120), Ok(()));
    assert_eq!(runner.get("w", ["kineticEnergy"]), [0.0]);
}
