//! The contract's five calls, ops 52-56, on little-endian `f64` bytes.
//!
//! They only decode: each ends in a call of the typed API. Whatever bytes they are given, they do
//! not panic, and what they do not understand they skip or refuse, as the contract says.

mod commands;
mod drag;
mod params;
#[cfg(feature = "soft")]
mod soft;
#[cfg(feature = "solid")]
mod solid;

use crate::math::vec2;
use crate::{BodyId, EmitterId, Error, Physics, Result, Views, WorldId};
use wobble_contracts::Surface;
use wobble_contracts::limits::COMMAND_ARGUMENTS;
use wobble_contracts::wire::{EVENT_WORDS, Handle, Query};

const WORD_BYTES: usize = size_of::<f64>();

/// One event as op 55 gives it: type, a, b, x, y, nx, ny and speed.
pub type EventRecord = [u8; EVENT_WORDS * WORD_BYTES];

/// Op 52: makes an object of `kind` from `[key, value]` pairs. On the wire an error is handle 0.
pub fn create(physics: &mut Physics, kind: u32, params: &[u8]) -> Result<Handle> {
    params::create(physics, kind, params)
}

/// Op 53: runs `[handle, command, argc, args…]` records in order.
///
/// It skips a record that cannot be run, and stops at one that is cut off or has an `argc` outside
/// 0-16.
pub fn apply(physics: &mut Physics, records: &[u8]) {
    // The wire protocol cannot report a skipped record.
    apply_reporting(physics, records, drop);
}

/// [`apply`], which tells `report` why it skips a record. For the npm package.
#[doc(hidden)]
#[inline]
pub fn apply_reporting(physics: &mut Physics, records: &[u8], mut report: impl FnMut(Error)) {
    let mut words = words(records);
    while let (Some(target), Some(command), Some(count)) =
        (words.next(), words.next(), words.next())
    {
        if !(0.0..=COMMAND_ARGUMENTS as f64).contains(&count) || words.len() < count as usize {
            return;
        }
        let arguments: heapless::Vec<f32, COMMAND_ARGUMENTS> =
            words.by_ref().take(count as usize).map(|word| word as f32).collect();
        if let Err(error) = commands::run(physics, handle(target), command as u32, &arguments) {
            report(error);
        }
    }
}

/// One record of op 53, for a binding that reports why a record would be skipped.
pub fn command(
    physics: &mut Physics,
    target: Handle,
    command: u32,
    arguments: &[f32],
) -> Result<()> {
    commands::run(physics, target, command, arguments)
}

/// Op 54: destroys an object. A stale handle does nothing.
pub fn destroy(physics: &mut Physics, handle: Handle, views: &mut dyn Views) {
    let _ = physics.destroy(handle, views);
}

/// Op 55: takes the waiting events, oldest first.
pub fn events(physics: &mut Physics) -> impl Iterator<Item = EventRecord> {
    core::iter::from_fn(|| {
        let (kind, [a, b], numbers) = physics.take_event()?.columns();
        let mut record = [0; _];
        for (index, bytes) in record.as_chunks_mut().0.iter_mut().enumerate() {
            let word = match index {
                0..3 => f64::from([kind.number(), a.0, b.0][index]),
                _ => f64::from(numbers[index - 3]),
            };
            *bytes = word.to_le_bytes();
        }
        Some(record)
    })
}

/// Op 56: answers a query, or gives 0 for an unknown query or a stale handle.
pub fn query(physics: &Physics, query: u32, handle: Handle, arguments: [f64; 4]) -> f64 {
    let answer = match Query::from_number(query) {
        Some(Query::Pick) => {
            let [x, y, on, slop] = arguments.map(|word| word as f32);
            let picked = physics.pick(WorldId(handle), surface(on), vec2(x, y), slop);
            return picked.map_or(0.0, |body| body.0.0.into());
        }
        #[cfg(feature = "soft")]
        Some(query) if let Some(answer) = soft::query(physics, query, handle, arguments[0]) => {
            return answer;
        }
        #[cfg(feature = "solid")]
        Some(query) if (Query::Sleeping..Query::TargetX).contains(&query) => {
            return solid::query(physics, query, handle, arguments).unwrap_or(0.0);
        }
        Some(Query::Particles) => {
            physics.emitter(EmitterId(handle)).map(|it| it.particles() as f32)
        }
        Some(query) => physics.body(BodyId(handle)).map(|body| match query {
            Query::X => body.position().x,
            Query::Y => body.position().y,
            Query::Angle => body.angle(),
            Query::Vx => body.velocity().x,
            Query::Vy => body.velocity().y,
            Query::Spin => body.spin(),
            Query::Speed => body.speed(),
            Query::Grounded => body.seconds_since_floor().unwrap_or(-1.0),
            Query::Airborne => body.is_airborne().into(),
            Query::Mode => body.mode().number() as f32,
            Query::AnchorX => body.home().map_or(f32::NAN, |home| home.x),
            Query::AnchorY => body.home().map_or(f32::NAN, |home| home.y),
            _ if (Query::TargetX..=Query::DragMaxY).contains(&query) => drag::query(body, query),
            _ => 0.0,
        }),
        None => Ok(0.0),
    };
    answer.map_or(0.0, f64::from)
}

/// A trailing part of a word is ignored.
fn words(bytes: &[u8]) -> impl ExactSizeIterator<Item = f64> {
    bytes.as_chunks::<WORD_BYTES>().0.iter().map(|&word| f64::from_le_bytes(word))
}

fn handle(word: f64) -> Handle {
    Handle(word as u32)
}

fn surface(number: f32) -> Surface {
    if number == 1.0 { Surface::Auxiliary } else { Surface::Primary }
}
