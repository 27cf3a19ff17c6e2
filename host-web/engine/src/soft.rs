//! The exports that only the build with soft bodies and water has. Most copy many points in one
//! call, where the wire takes a query for each number.

use crate::storage::DROPS;
use crate::{Engine, engine, solid};
use wobble_contracts::limits::CHAIN_POINTS;
use wobble_contracts::wire::{Key, ShapeKind};
use wobble_core::{BodyId, Droplet, Geometry, Handle, Vec2, WorldId, vec2};

/// The points that were last read.
pub type Points = [[f32; 2]; DROPS];

fn write(points: &mut Points, from: impl Iterator<Item = Vec2>) -> usize {
    points.iter_mut().zip(from).map(|(place, point)| *place = point.into()).count()
}

#[unsafe(no_mangle)]
extern "C" fn wobble_points_ptr() -> *const f32 {
    engine().points.as_ptr().cast()
}

/// Writes a soft body's outline to [`wobble_points_ptr`], and returns how many points it has.
#[unsafe(no_mangle)]
extern "C" fn wobble_read_outline(body: u32) -> usize {
    let Engine { storage, points, .. } = engine();
    let mesh = BodyId::from_handle(Handle(body)).and_then(|id| storage.soft_body(id).ok());
    write(points, mesh.iter().flat_map(|mesh| mesh.outline()).copied())
}

/// The same for the positions of a world's drops.
#[unsafe(no_mangle)]
extern "C" fn wobble_read_drop_positions(world: u32) -> usize {
    read_drops(world, Droplet::position)
}

/// The same for their velocities.
#[unsafe(no_mangle)]
extern "C" fn wobble_read_drop_velocities(world: u32) -> usize {
    read_drops(world, Droplet::velocity)
}

fn read_drops(world: u32, read: impl Fn(&Droplet) -> Vec2) -> usize {
    let Engine { storage, points, .. } = engine();
    let drops = WorldId::from_handle(Handle(world)).map_or(&[][..], |id| storage.drops(id));
    write(points, drops.iter().map(read))
}

/// How many drops are in an area, which is given as a zone's `[key, value]` pairs and follows no
/// view. The wire can count only in a zone, and making one would change the state.
#[unsafe(no_mangle)]
extern "C" fn wobble_count_drops(world: u32, start: *const u8, len: usize) -> usize {
    let Engine { storage, scratch, refusal, .. } = engine();
    let pairs = scratch.read(start, len).as_chunks().0.as_chunks().0;
    let values = |wanted: Key| {
        let pairs = pairs.iter().map(|pair| pair.map(|word| f64::from_le_bytes(word) as f32));
        pairs.filter(move |&[key, _]| key as u32 == wanted.number()).map(|[_, value]| value)
    };
    let number = |key| values(key).next_back().unwrap_or(0.0);
    let point = |x, y| vec2(number(x), number(y));
    let points = values(Key::PointX).zip(values(Key::PointY)).map(|(x, y)| vec2(x, y));
    let points: heapless::Vec<_, CHAIN_POINTS> = points.take(CHAIN_POINTS).collect();
    let (centre, radius) = (point(Key::X, Key::Y), number(Key::Radius));
    let area = match ShapeKind::from_number(number(Key::Shape) as u32) {
        Some(ShapeKind::Circle) => Geometry::circle(centre, radius),
        Some(ShapeKind::Box) => {
            let half_size = point(Key::HalfWidth, Key::HalfHeight);
            Geometry::rounded_box(centre, half_size, number(Key::Corner))
        }
        Some(ShapeKind::Polygon) => Geometry::polygon(&points, radius),
        _ => Geometry::chain(&points, radius),
    };
    let count =
        WorldId::from_handle(Handle(world)).map_or(Ok(0), |id| storage.count_drops(id, &area));
    solid::explain(count.err(), refusal);
    count.unwrap_or(0)
}
