//! The structures that are built from atoms and rods.

use crate::scenes::random::Distributions;
use crate::screen::circle;
use alloc::{vec, vec::Vec};
use core::num::NonZeroU8;
use wobble_kit::Random;
use wobble_lab_physics::{Body, BodyId, Bounds, Stiffness, Vec3, World, vec3};

pub const BOUNDS: Bounds =
    Bounds { low: vec3(-110.0, 0.0, -110.0), high: vec3(110.0, 260.0, 110.0) };
pub const GLIDER_TIPS: [BodyId; 2] = [BodyId(3), BodyId(4)];

const GOLDEN: f32 = 1.618_034;

/// One structure. Its edges, braces and faces are indexes into `atoms`.
pub struct Structure {
    atoms: Vec<Body>,
    edges: Vec<[u16; 2]>,
    braces: Vec<[u16; 2]>,
    faces: Vec<[u16; 3]>,
    stiffness: Stiffness,
}

impl Structure {
    /// Adds `structures` to an empty world, with all edges before any brace. Returns the number of
    /// edges.
    pub fn assemble(structures: &[Self], world: &mut World) -> usize {
        let mut braces = Vec::new();
        for (group, structure) in (1..).filter_map(NonZeroU8::new).zip(structures) {
            let first = world.bodies().len() as u16;
            for atom in &structure.atoms {
                world.add(atom.in_group(group));
            }
            let placed =
                |ends: &[u16; 2]| (ends.map(|end| BodyId(first + end)), structure.stiffness);
            structure
                .edges
                .iter()
                .map(placed)
                .for_each(|(ends, stiffness)| world.join(ends, stiffness));
            braces.extend(structure.braces.iter().map(placed));
            structure
                .faces
                .iter()
                .for_each(|face| world.add_face(face.map(|corner| BodyId(first + corner))));
        }
        let edges = world.springs().len();
        braces.into_iter().for_each(|(ends, stiffness)| world.join(ends, stiffness));
        edges
    }
}

fn pairs(count: u16) -> impl Iterator<Item = [u16; 2]> {
    (0..count).flat_map(|b| (0..b).map(move |a| [a, b]))
}

/// Two dodecahedra, thrown at each other.
pub fn dodecahedra(random: &mut Random) -> [Structure; 2] {
    [(-1.0, 84.0), (1.0, 104.0)].map(|(side, height)| {
        let at = vec3(56.0 * side, height, -36.0 * side);
        let velocity = vec3(-60.0, 0.0, 44.0) * side;
        dodecahedron(at, velocity, random.direction() * 1.6)
    })
}

/// Twenty corners, with a star of braces on each face and a spoke to each from a hub. The hub is a
/// sphere that just fits inside, so that another solid cannot slip in between the corners.
fn dodecahedron(centre: Vec3, velocity: Vec3, spin: Vec3) -> Structure {
    /// Half the side of the cube that eight of the corners make.
    const SIZE: f32 = 20.0;
    let signs = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
    let cycled = |short: f32, long: f32| {
        signs.into_iter().flat_map(move |[a, b]| {
            let a = a * short;
            let b = b * long;
            [vec3(0.0, a, b), vec3(a, b, 0.0), vec3(b, 0.0, a)]
        })
    };
    let cube = signs.into_iter().flat_map(|[a, b]| [vec3(a, b, 1.0), vec3(a, b, -1.0)]);
    let corners: Vec<_> = cube.chain(cycled(1.0 / GOLDEN, GOLDEN)).collect();
    // An edge is 1.24 long, and a face's diagonal 2.
    let span = |&[a, b]: &[u16; 2]| (corners[usize::from(a)] - corners[usize::from(b)]).length();
    let (edges, mut braces): (Vec<_>, Vec<_>) =
        pairs(20).filter(|ends| span(ends) < 2.1).partition(|ends| span(ends) < 1.3);
    braces.extend((0..20).map(|corner| [corner, 20]));

    let mut faces = Vec::new();
    for normal in cycled(GOLDEN, 1.0) {
        let mut own = (0..20).filter(|corner| corners[usize::from(*corner)].dot(normal) > 2.5);
        let Some(first) = own.next() else { continue };
        let rest: Vec<_> = own.collect();
        let far_edges = edges.iter().filter(|ends| ends.iter().all(|end| rest.contains(end)));
        faces.extend(far_edges.map(|&[a, b]| [first, a, b]));
    }
    let atom = |offset: Vec3, radius| {
        Body::sphere(centre + offset, radius)
            .with_mass(1.0)
            .with_velocity(velocity + spin.cross(offset))
    };
    let mut atoms: Vec<_> = corners.iter().map(|corner| atom(*corner * SIZE, 3.0)).collect();
    atoms.push(atom(Vec3::ZERO, 1.45 * SIZE).with_mass(3.0));
    Structure { atoms, edges, braces, faces, stiffness: Stiffness { hertz: 14.0, damping: 0.0 } }
}

/// Upright on its point: the tip, the end, and two rings of six.
pub fn pencil() -> Structure {
    const ATOM: f32 = 1.8;
    let atom = |at: Vec3| Body::sphere(at + Vec3::Y * ATOM, ATOM).with_mass(1.0);
    let ring = |height: f32| circle(Vec3::Y * height, [Vec3::X * 9.0, Vec3::Z * 9.0], 6).take(6);
    let places = [Vec3::ZERO, Vec3::Y * 110.0].into_iter().chain(ring(26.0)).chain(ring(104.0));
    let mut edges = Vec::new();
    let mut braces = vec![[0, 1]];
    let mut faces = Vec::new();
    for side in 0..6 {
        let [low, next] = [side, (side + 1) % 6].map(|corner| 2 + corner);
        let high = low + 6;
        let high_next = next + 6;
        edges.extend([[0, low], [low, next], [low, high], [high, high_next], [high, 1]]);
        braces.extend([
            [low, high_next],
            [next, high],
            [low, 2 + (side + 2) % 6],
            [high, 8 + (side + 2) % 6],
        ]);
        faces.extend([
            [0, low, next],
            [low, next, high],
            [high_next, high, next],
            [1, high, high_next],
        ]);
    }
    let stiffness = Stiffness { hertz: 60.0, damping: 1.0 };
    Structure { atoms: places.map(atom).collect(), edges, braces, faces, stiffness }
}

/// A paper dart with a weighted nose, and its trailing edges bent up to hold that nose high.
pub fn glider(random: &mut Random) -> Structure {
    let nose = vec3(30.0, 0.0, 0.0);
    let tail = vec3(-24.0, 0.0, 0.0);
    let keel = vec3(-22.0, -11.0, 0.0);
    let [tips, flaps] = [vec3(-24.0, 5.0, 22.0), vec3(-34.0, 4.9, 13.0)]
        .map(|right| [right, Vec3 { z: -right.z, ..right }]);
    let velocity = vec3(random.between([70.0, 95.0]), -14.0, 0.0);
    let atom = |(index, at): (usize, Vec3)| {
        let mass = if index == 0 { 4.0 } else { 1.0 };
        Body::sphere(at + Vec3::Y * 130.0, 1.5).with_mass(mass).with_velocity(velocity)
    };
    let places = [nose, tail, keel].into_iter().chain(tips).chain(flaps);
    let faces = vec![[0, 1, 2], [0, 1, 3], [0, 1, 4], [1, 3, 5], [1, 4, 6]];
    let (edges, braces) = pairs(7)
        .partition(|ends| faces.iter().any(|face| ends.iter().all(|end| face.contains(end))));
    Structure {
        atoms: places.enumerate().map(atom).collect(),
        edges,
        braces,
        faces,
        stiffness: Stiffness::RIGID,
    }
}
