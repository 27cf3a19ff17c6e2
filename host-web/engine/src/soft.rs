//! The exports that only the build with soft bodies and water has. Each copies many points in one
//! call, where the wire takes a query for each number.

use crate::storage::DROPS;
use crate::{Engine, engine};
use wobble_core::{BodyId, Droplet, Handle, Vec2, WorldId};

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
