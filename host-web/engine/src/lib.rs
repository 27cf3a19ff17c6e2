//! The core as a wasm module with no imports. Internal to the npm package.
//!
//! The `ui_` exports are PocketJS's, and the `wobble_` ones are what a host with its own layout
//! needs beside them. `docs/web-api.md` lists both.

// It compiles elsewhere only to be linted.
#![cfg_attr(target_arch = "wasm32", no_std)]
// Exported names, and pointers from the host.
#![allow(unsafe_code)]

mod scratch;
#[cfg(feature = "soft")]
mod soft;
#[cfg(feature = "solid")]
mod solid;
mod storage;
mod views;

use scratch::Scratch;
use storage::{EngineStorage, VIEWS, WORLDS};
use views::{ViewRow, ViewTable};
use wobble_contracts::limits::EVENTS_WAITING;
use wobble_core::{Handle, Physics, Surface, ops};

/// All zeros when new, so that it takes no room in the file and no memory until it is used.
struct Engine {
    storage: EngineStorage,
    views: ViewTable,
    scratch: Scratch,
    /// The queue, and an overflow record for each world that found it full.
    events: Aligned<[ops::EventRecord; EVENTS_WAITING + WORLDS]>,
    #[cfg(feature = "solid")]
    refusal: solid::Refusal,
    #[cfg(feature = "soft")]
    points: soft::Points,
    is_started: bool,
}

/// Aligns bytes so that the host can read them as `f64`s.
#[repr(align(8))]
struct Aligned<T>(T);

static mut ENGINE: Engine = Engine {
    storage: EngineStorage::new(),
    views: ViewTable::EMPTY,
    scratch: Scratch::EMPTY,
    events: Aligned([[0; _]; _]),
    #[cfg(feature = "solid")]
    refusal: solid::Refusal::new(),
    #[cfg(feature = "soft")]
    points: [[0.0; 2]; _],
    is_started: false,
};

/// Each export calls this once.
fn engine() -> &'static mut Engine {
    let engine = &raw mut ENGINE;
    // SAFETY: the module has one thread and no imports, so no export runs during another.
    unsafe { &mut *engine }
}

fn physics() -> &'static mut Physics {
    &mut engine().storage
}

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

/// Starts with no objects and no views. Lengths are the host's own, so its density is not needed.
#[unsafe(no_mangle)]
extern "C" fn ui_init(_density: u32) {
    if engine().is_started {
        // SAFETY: a new engine is all zeros, and nothing borrows this one.
        unsafe { (&raw mut ENGINE).write_bytes(0, 1) };
    }
    engine().is_started = true;
}

/// Lays out the view that fills the primary surface, and returns its id.
#[unsafe(no_mangle)]
extern "C" fn ui_set_viewport(width: f32, height: f32) -> u32 {
    engine().views.fill(Surface::Primary, width, height)
}

/// Lays out the view that fills the auxiliary surface, and returns its id.
#[unsafe(no_mangle)]
extern "C" fn ui_create_auxiliary_surface(width: f32, height: f32) -> u32 {
    engine().views.fill(Surface::Auxiliary, width, height)
}

/// Room for a call's buffer, or null if there is none.
#[unsafe(no_mangle)]
extern "C" fn ui_alloc(len: usize) -> *mut u8 {
    engine().scratch.alloc(len)
}

#[unsafe(no_mangle)]
extern "C" fn ui_free(_start: *mut u8, len: usize) {
    engine().scratch.free(len);
}

#[unsafe(no_mangle)]
extern "C" fn ui_tick() {
    let Engine { storage, views, .. } = engine();
    storage.tick(views);
}

#[unsafe(no_mangle)]
extern "C" fn ui_physics_create(kind: u32, start: *const u8, len: usize) -> u32 {
    let engine = engine();
    let made = ops::create(&mut engine.storage, kind, engine.scratch.read(start, len));
    #[cfg(feature = "solid")]
    solid::explain(made.err(), &mut engine.refusal);
    made.unwrap_or(Handle::NONE).0
}

#[unsafe(no_mangle)]
extern "C" fn ui_physics_apply(start: *const u8, len: usize) {
    let engine = engine();
    let records = engine.scratch.read(start, len);
    #[cfg(not(feature = "soft"))]
    ops::apply(&mut engine.storage, records);
    // Only the engine can tell whether the water of a command fits.
    #[cfg(feature = "soft")]
    ops::apply_reporting(&mut engine.storage, records, |error| {
        solid::explain(Some(error), &mut engine.refusal);
    });
}

#[unsafe(no_mangle)]
extern "C" fn ui_physics_destroy(handle: u32) {
    let Engine { storage, views, .. } = engine();
    ops::destroy(storage, Handle(handle), views);
}

/// Moves the waiting events to [`ui_physics_events_ptr`], and returns how many `f64`s they are.
#[unsafe(no_mangle)]
extern "C" fn ui_physics_take_events() -> usize {
    let Engine { storage, events, .. } = engine();
    let mut bytes = 0;
    for (place, record) in events.0.iter_mut().zip(ops::events(storage)) {
        *place = record;
        bytes += record.len();
    }
    bytes / size_of::<f64>()
}

#[unsafe(no_mangle)]
extern "C" fn ui_physics_events_ptr() -> *const f64 {
    engine().events.0.as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn ui_physics_query(query: u32, handle: u32, a: f64, b: f64, c: f64, d: f64) -> f64 {
    ops::query(physics(), query, Handle(handle), [a, b, c, d])
}

/// The table of views, which has a [`ViewRow`] for each id.
#[unsafe(no_mangle)]
extern "C" fn wobble_views_ptr() -> *mut ViewRow {
    engine().views.0.as_mut_ptr()
}

/// Where the engine's state is, for `wobble-web-inspector`.
#[unsafe(no_mangle)]
extern "C" fn wobble_storage_ptr() -> *mut u8 {
    (&raw mut engine().storage).cast()
}

/// Whether nothing in a world has moved for a while, so that ticks can stop.
#[unsafe(no_mangle)]
extern "C" fn wobble_is_at_rest(world: u32) -> bool {
    !physics().worlds().any(|(id, it)| Handle::from(id).0 == world && !it.is_at_rest())
}

/// Returns whether the rate was accepted.
#[unsafe(no_mangle)]
extern "C" fn wobble_set_tick_rate(rate: u32) -> bool {
    physics().set_tick_rate(rate).is_ok()
}
