//! The controls, the lid and the HOME button.

use ctru::prelude::{Apt, Hid, KeyPad};
use ctru_sys::{APT_HookType, APTHOOK_ONRESTORE, APTHOOK_ONWAKEUP, GSPGPU_EVENT_VBlank0};
use ctru_sys::{accelVector, aptHookCookie, circlePosition, touchPosition};
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use wobble_3ds_logic::{Reading, ReadingQueue};

/// The console has come back from sleep or the HOME menu, and the queue has yet to be told.
static RESUMED: AtomicBool = AtomicBool::new(false);
/// libctru's graphics thread fills it at each refresh, and the main thread empties it.
static READINGS: Mutex<Option<ReadingQueue>> = Mutex::new(None);

fn with_readings<T>(action: impl FnOnce(&mut ReadingQueue) -> T) -> T {
    action(READINGS.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_default())
}

extern "C" fn on_system_event(event: APT_HookType, _: *mut c_void) {
    if matches!(event, APTHOOK_ONRESTORE | APTHOOK_ONWAKEUP) {
        RESUMED.store(true, Ordering::Relaxed);
    }
}

/// Reads the controls. It runs on the graphics thread, which interrupts the main one and has a
/// stack of only 4 KiB.
extern "C" fn on_refresh(_: *mut c_void) {
    let mut circle_pad = circlePosition::default();
    let mut c_stick = circlePosition::default();
    let mut touch = touchPosition::default();
    let mut gravity = accelVector::default();
    // SAFETY: the service runs for as long as this handler is set, and no other thread calls these.
    // Each writes one value of its argument's type, which is zero if the console lacks the control.
    let keys = unsafe {
        ctru_sys::hidScanInput();
        ctru_sys::hidCircleRead(&mut circle_pad);
        ctru_sys::irrstCstickRead(&mut c_stick);
        ctru_sys::hidTouchRead(&mut touch);
        ctru_sys::hidAccelRead(&mut gravity);
        ctru_sys::hidKeysHeld()
    };
    let reading = Reading {
        keys,
        circle_pad: (circle_pad.dx, circle_pad.dy),
        c_stick: (c_stick.dx, c_stick.dy),
        stylus: (keys & KeyPad::TOUCH.bits() != 0).then_some((touch.px, touch.py)),
        acceleration: (gravity.x, gravity.y, gravity.z),
        resumed: false,
    };
    with_readings(|readings| readings.push(reading));
}

pub struct Hardware<'a> {
    apt: &'a Apt,
    _hid: Hid,
}

impl<'a> Hardware<'a> {
    /// Starts the controls. The screens must run for as long as this lives.
    pub fn new(apt: &'a Apt) -> ctru::Result<Self> {
        let mut hid = Hid::new()?;
        // Without an accelerometer the console is always level, and all else works.
        hid.set_accelerometer(true).ok();
        // The queue is allocated here, so that the handler never has to.
        with_readings(|_| ());
        let cookie = Box::leak(Box::<aptHookCookie>::default());
        // SAFETY: libctru links the cookie into a list, and it is never moved or freed.
        unsafe { ctru_sys::aptHook(cookie, Some(on_system_event), null_mut()) };
        Ok(Self { apt, _hid: hid })
    }

    /// Waits for a reading, and says how many there are, or `None` if the system wants the program
    /// closed. It also waits while the lid is shut or the HOME menu is up.
    pub fn wait_for_readings(&mut self) -> Option<usize> {
        while self.apt.main_loop() {
            if RESUMED.swap(false, Ordering::Relaxed) {
                with_readings(ReadingQueue::resume);
            }
            // SAFETY: the handler ignores its argument. It is set each time, because citro3d sets
            // its own when it starts and after HOME. Only `C3D_FrameSync` needs that one.
            unsafe {
                ctru_sys::gspSetEventCallback(
                    GSPGPU_EVENT_VBlank0,
                    Some(on_refresh),
                    null_mut(),
                    false,
                );
            }
            if let due @ 1.. = with_readings(|readings| readings.due()) {
                return Some(due);
            }
            // SAFETY: the screens are running. It returns at once if a refresh has just passed.
            unsafe { ctru_sys::gspWaitForEvent(GSPGPU_EVENT_VBlank0, false) };
        }
        None
    }

    pub fn next_reading(&mut self) -> Option<Reading> {
        with_readings(ReadingQueue::pop)
    }

    /// Waits until START goes down, or the system wants the program closed.
    pub fn wait_for_start(&mut self) {
        with_readings(ReadingQueue::resume);
        let mut was_held = true;
        while self.wait_for_readings().is_some() {
            let keys = self.next_reading().unwrap_or_default().keys;
            let is_held = keys & KeyPad::START.bits() != 0;
            if is_held && !was_held {
                return;
            }
            was_held = is_held;
        }
    }
}

impl Drop for Hardware<'_> {
    fn drop(&mut self) {
        // SAFETY: it only forgets the handler, which must not outlive the controls' service.
        unsafe { ctru_sys::gspSetEventCallback(GSPGPU_EVENT_VBlank0, None, null_mut(), false) };
    }
}
