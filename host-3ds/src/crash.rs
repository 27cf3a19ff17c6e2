//! A readable screen in place of a frozen one.

use crate::hardware::Hardware;
use ctru::prelude::{Console, Gfx};
use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;
use wobble_3ds_logic::{crash_advice, crash_report};

/// The first panic's place and message. Only a hook is told the place.
static PANIC: OnceLock<String> = OnceLock::new();

/// Runs `program`, and gives the cause if it fails or panics.
pub fn catch(program: impl FnOnce() -> Result<(), Box<dyn Error>>) -> Result<(), String> {
    panic::set_hook(Box::new(|panic| {
        PANIC.get_or_init(|| panic.to_string());
    }));
    match panic::catch_unwind(AssertUnwindSafe(program)) {
        Ok(outcome) => outcome.map_err(|error| error.to_string()),
        Err(_) => Err(PANIC.get().cloned().unwrap_or_default()),
    }
}

/// Shows `cause` until the owner leaves. It is plain text, which needs no GPU and none of our art.
pub fn show(cause: &str, recording: Option<&str>, gfx: &Gfx, hardware: &mut Hardware) {
    let _top = Console::new(gfx.top_screen.borrow_mut());
    println!("{}", crash_report(cause, recording));
    let _bottom = Console::new(gfx.bottom_screen.borrow_mut());
    println!("{}", crash_advice());
    hardware.wait_for_start();
}
