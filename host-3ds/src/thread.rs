//! Runs a job beside the main thread.

use std::any::Any;
use std::ffi::c_void;
use wobble_3ds_logic::Job;

const STACK_BYTES: usize = 32 << 10;
/// Just above the main thread's 0x30, so that a busy game cannot starve it. A job spends its time
/// waiting for the SD card, so it takes little from the game.
const PRIORITY: i32 = 0x2F;
/// The core that the program was started on.
const DEFAULT_CORE: i32 = -2;

/// Dropping it waits for the thread to end.
struct Thread(ctru_sys::Thread);

impl Drop for Thread {
    fn drop(&mut self) {
        // SAFETY: the thread is not detached, and is freed once, after it has ended.
        unsafe {
            // With no timeout, it cannot fail.
            let _ = ctru_sys::threadJoin(self.0, u64::MAX);
            ctru_sys::threadFree(self.0);
        }
    }
}

unsafe extern "C" fn run_job(job: *mut c_void) {
    // SAFETY: `spawn` made the pointer from a box, and passes it here once.
    let job = unsafe { Box::from_raw(job.cast::<Job>()) };
    job();
}

/// Starts `job` on a new thread. If the system has none to spare, it runs the job at once.
pub fn spawn(job: Job) -> Box<dyn Any> {
    let job = Box::into_raw(Box::new(job)).cast();
    // SAFETY: the job is `Send`, and is run exactly once: by the thread, or here if there is none.
    unsafe {
        let thread =
            ctru_sys::threadCreate(Some(run_job), job, STACK_BYTES, PRIORITY, DEFAULT_CORE, false);
        if thread.is_null() {
            run_job(job);
            return Box::new(());
        }
        Box::new(Thread(thread))
    }
}
