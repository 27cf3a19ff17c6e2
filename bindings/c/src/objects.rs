//! The contract's five calls, with C's types in place of bytes.

use crate::engine::WobbleEngine;
use crate::failure::Failure;
use crate::{features, pointers};
use core::slice;
use wobble_contracts::limits::COMMAND_ARGUMENTS;
use wobble_contracts::wire::EVENT_WORDS;
use wobble_core::{Error, Handle, ops};

/// The name of an object. 0 names nothing, and a destroyed object's handle is refused.
pub type WobbleHandle = u32;

/// One option of a new object, such as `{WOBBLE_KEY_RADIUS, 12}`. A double holds any handle
/// exactly, but C++ wants the cast written out.
#[repr(C)]
pub struct WobbleParam {
    pub key: f64,
    pub value: f64,
}

/// Something that happened in a tick. The contract says what each kind puts in the fields.
#[repr(C)]
pub struct WobbleEvent {
    /// A `WOBBLE_EVENT_` constant.
    pub kind: u32,
    pub a: WobbleHandle,
    pub b: WobbleHandle,
    pub x: f32,
    pub y: f32,
    pub nx: f32,
    pub ny: f32,
    pub speed: f32,
}

/// Creates an object of a `WOBBLE_KIND_`, and returns its handle. As the contract says, it skips
/// an unknown key and a value that is not finite.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_create(
    engine: *mut WobbleEngine,
    kind: u32,
    params: *const WobbleParam,
    count: usize,
) -> WobbleHandle {
    // SAFETY: the header's contract. A param is two `f64`s with no padding.
    unsafe {
        WobbleEngine::call(engine, "wobble_create", |physics, _| {
            let params = pointers::array(params, count, "params")?.as_ref();
            features::check_kind(kind)?;
            params.iter().try_for_each(|param| features::check_key(param.key as u32))?;
            let bytes = slice::from_raw_parts(params.as_ptr().cast(), size_of_val(params));
            Ok(ops::create(physics, kind, bytes)?.0)
        })
    }
}

/// Runs a `WOBBLE_COMMAND_` on an object. An argument that is left out is 0, unless the contract
/// gives it a default.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_apply(
    engine: *mut WobbleEngine,
    object: WobbleHandle,
    command: u32,
    arguments: *const f32,
    count: usize,
) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_apply", |physics, _| {
            features::check_command(command)?;
            if count > COMMAND_ARGUMENTS {
                return Err(Error::over_limit("arguments", COMMAND_ARGUMENTS).into());
            }
            let arguments = pointers::array(arguments, count, "arguments")?.as_ref();
            match ops::command(physics, Handle(object), command, arguments) {
                Err(Error::Stale(handle)) if physics.world_of(handle).is_ok() => {
                    Err(Failure::Unknown("command for this kind of object", command))
                }
                result => Ok(result.map(|()| true)?),
            }
        })
    }
}

/// Destroys an object, and puts its views back at rest. A world takes its objects with it.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_destroy(engine: *mut WobbleEngine, object: WobbleHandle) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_destroy", |physics, views| {
            physics.destroy(Handle(object), views)?;
            Ok(true)
        })
    }
}

/// Takes the oldest waiting event. Returns false if there is none, which is not an error.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_take_event(engine: *mut WobbleEngine, event: *mut WobbleEvent) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_take_event", |physics, _| {
            let event = pointers::item(event, "event")?;
            let record = ops::events(physics).next();
            Ok(record.map(|record| event.write(decode(&record))).is_some())
        })
    }
}

/// Answers a `WOBBLE_QUERY_` about an object. Most queries take no arguments, and none takes more
/// than four.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_query(
    engine: *mut WobbleEngine,
    object: WobbleHandle,
    query: u32,
    arguments: *const f32,
    count: usize,
) -> f64 {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_query", |physics, _| {
            features::check_query(query)?;
            physics.world_of(Handle(object))?;
            let mut words = [0.0; 4];
            if count > words.len() {
                return Err(Error::over_limit("arguments", words.len()).into());
            }
            let arguments = pointers::array(arguments, count, "arguments")?.as_ref();
            words.iter_mut().zip(arguments).for_each(|(word, &given)| *word = given.into());
            Ok(ops::query(physics, query, Handle(object), words))
        })
    }
}

fn decode(record: &ops::EventRecord) -> WobbleEvent {
    let words: [f64; EVENT_WORDS] =
        core::array::from_fn(|index| f64::from_le_bytes(record.as_chunks().0[index]));
    let [kind, a, b, numbers @ ..] = words;
    let [x, y, nx, ny, speed] = numbers.map(|word| word as f32);
    WobbleEvent { kind: kind as u32, a: a as u32, b: b as u32, x, y, nx, ny, speed }
}
