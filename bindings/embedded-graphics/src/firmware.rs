//! The firmware for a Cortex-M4. It needs no peripherals, because it sends its pixels to a
//! debugger or an emulator. On a device, send them to the display's driver instead.

#![allow(unsafe_code, reason = "it reads the stack's memory to see how much was used")]

use cortex_m_rt::{STACK_PAINT_VALUE, entry};
use cortex_m_semihosting::{debug, hio};
use wobble_menu::{DEMO_FRAMES, Menu, MenuStorage, Strip, demo_key};

#[entry]
fn main() -> ! {
    // `entry` turns each of these into a `&'static mut`.
    static mut PHYSICS: MenuStorage = MenuStorage::new();
    static mut STRIP: Strip = Strip::BLANK;

    let Ok(mut display) = hio::hstdout() else { exit(debug::EXIT_FAILURE) };
    let Ok(mut menu) = Menu::new(PHYSICS) else { exit(debug::EXIT_FAILURE) };
    for frame in 0..DEMO_FRAMES {
        if demo_key(frame).is_some_and(|key| menu.press(key).is_err()) {
            exit(debug::EXIT_FAILURE);
        }
        if menu.tick() && cfg!(feature = "draw") {
            STRIP.render(&menu, |pixels| _ = display.write_all(pixels));
        }
    }
    exit(display.write_all(&peak_stack().to_le_bytes()))
}

/// The most bytes of stack that have been in use. cortex-m-rt paints the stack at reset.
fn peak_stack() -> usize {
    unsafe extern "C" {
        static _stack_start: u32;
        static _stack_end: u32;
    }
    let mut word = &raw const _stack_end;
    // SAFETY: the search stays inside the stack, because this function's callers have used its top.
    while unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    (&raw const _stack_start).addr() - word.addr()
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(debug::EXIT_FAILURE)
}
