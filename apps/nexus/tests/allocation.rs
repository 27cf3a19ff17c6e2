//! A frame must not allocate. This is a program of its own because it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use wobble_contracts::input::{Buttons, Input};
use wobble_contracts::{Settings, frame::Frame};
use wobble_kit::App;
use wobble_nexus::Nexus;

thread_local!(static ALLOCATIONS: Cell<u32> = const { Cell::new(0) });

struct Counting;

#[allow(unsafe_code)]
// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller has made the same promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller has made the same promises.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn stepping_and_drawing_allocate_nothing() {
    let mut app = Nexus::new(&Settings::new()).unwrap();
    let mut frame = Frame::default();
    frame.screens.iter_mut().for_each(|screen| screen.draws.reserve(400));
    frame.images.reserve(3);
    frame.sounds.reserve(8);
    let at_the_start = ALLOCATIONS.get();
    for count in 0..900 {
        let presses = count == 0 || (count > 200 && count % 7 == 0);
        let buttons = if presses { Buttons::A | Buttons::X } else { Buttons::empty() };
        app.step(&Input::default().buttons(buttons));
        frame.clear();
        app.draw(&mut frame);
    }
    assert_eq!(ALLOCATIONS.get(), at_the_start);
    assert!(app.bodies().len() > 20);
}
