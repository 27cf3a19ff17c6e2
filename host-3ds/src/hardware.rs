//! The controls, the lid and the HOME button.

use ctru::prelude::{Apt, Hid, KeyPad};
use ctru_sys::{APT_HookType, APTHOOK_ONRESTORE, APTHOOK_ONWAKEUP, aptHookCookie, circlePosition};
use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering};
use wobble_3ds_logic::Reading;

/// The console has come back from sleep or the HOME menu, and no reading has said so yet.
static RESUMED: AtomicBool = AtomicBool::new(false);

extern "C" fn on_system_event(event: APT_HookType, _: *mut c_void) {
    if matches!(event, APTHOOK_ONRESTORE | APTHOOK_ONWAKEUP) {
        RESUMED.store(true, Ordering::Relaxed);
    }
}

pub struct Hardware<'a> {
    apt: &'a Apt,
    hid: Hid,
}

impl<'a> Hardware<'a> {
    pub fn new(apt: &'a Apt) -> ctru::Result<Self> {
        let mut hid = Hid::new()?;
        // Without an accelerometer the console is always level, and all else works.
        hid.set_accelerometer(true).ok();
        let cookie = Box::leak(Box::<aptHookCookie>::default());
        // SAFETY: libctru links the cookie into a list, and it is never moved or freed.
        unsafe { ctru_sys::aptHook(cookie, Some(on_system_event), std::ptr::null_mut()) };
        Ok(Self { apt, hid })
    }

    /// This frame's reading, or `None` if the system wants the program closed. It waits while the
    /// lid is shut or the HOME menu is up.
    pub fn read(&mut self) -> Option<Reading> {
        if !self.apt.main_loop() {
            return None;
        }
        self.hid.scan_input();
        let keys = self.hid.keys_held();
        let mut c_stick = circlePosition::default();
        // SAFETY: it writes one `circlePosition`, which is zero on a console with no second stick.
        unsafe { ctru_sys::irrstCstickRead(&mut c_stick) };
        Some(Reading {
            keys: keys.bits(),
            circle_pad: self.hid.circlepad_position(),
            c_stick: (c_stick.dx, c_stick.dy),
            stylus: keys.contains(KeyPad::TOUCH).then(|| self.hid.touch_position()),
            acceleration: self.hid.accelerometer_vector().unwrap_or_default().into(),
            resumed: RESUMED.swap(false, Ordering::Relaxed),
        })
    }

    /// Whether START went down at the last reading.
    pub fn start_was_pressed(&self) -> bool {
        self.hid.keys_down().contains(KeyPad::START)
    }
}
