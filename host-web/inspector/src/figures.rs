//! The figures that the overlay draws, as words. `src/overlay/figures.ts` reads them.

use crate::physics;
use wobble_core::debug_draw::{Figure, draw_world};

/// Writes one world's figures, and returns how many words they take. If that is more than `room`,
/// the host asks again with a larger buffer.
///
/// A figure is its kind, two owners, its count of points, its radius, and then its points.
#[unsafe(no_mangle)]
unsafe extern "C" fn figures(storage: *mut u8, world: u32, start: *mut u32, room: usize) -> usize {
    // SAFETY: the host passes its engine's address, and a buffer of `room` words.
    let (physics, words) =
        unsafe { (physics(storage), core::slice::from_raw_parts_mut(start, room)) };
    let Some((world, _)) =
        physics.worlds().find(|&(id, _)| wobble_core::Handle::from(id).0 == world)
    else {
        return 0;
    };
    let mut length = 0;
    draw_world(physics, world, &mut |Figure { kind, owners: [a, b], points, radius }| {
        let header = [kind as u32, a.0, b.0, points.len() as u32, radius.to_bits()];
        let points = points.iter().flat_map(|point| [point.x.to_bits(), point.y.to_bits()]);
        for word in header.into_iter().chain(points) {
            if let Some(place) = words.get_mut(length) {
                *place = word;
            }
            length += 1;
        }
    });
    length
}
