//! Requests to stop from outside: Ctrl-C, SIGTERM, SIGHUP, or the closing of a Windows console.

use anyhow::{Context, Result};
use std::sync::atomic::{AtomicBool, Ordering};

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// From here on such a request only sets [`is_requested`], so files can be saved first.
///
/// Call it after opening the outputs: opening a pipe waits for a reader, and Ctrl-C must end that.
pub fn catch() -> Result<()> {
    install_handler().context("cannot catch Ctrl-C")
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

#[cfg(unix)]
fn install_handler() -> Result<()> {
    Ok(ctrlc::set_handler(|| IS_REQUESTED.store(true, Ordering::Relaxed))?)
}

/// When its console closes, Windows ends a process as soon as the handler returns, which `ctrlc`'s
/// does at once. This one waits on its own thread until `main` has saved and ended the process.
#[cfg(windows)]
#[expect(unsafe_code)]
fn install_handler() -> Result<()> {
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::core::BOOL;

    extern "system" fn handler(_event: u32) -> BOOL {
        IS_REQUESTED.store(true, Ordering::Relaxed);
        loop {
            std::thread::park();
        }
    }

    // SAFETY: The handler lives as long as the process, and is safe to call from any thread.
    let is_installed = unsafe { SetConsoleCtrlHandler(Some(handler), true.into()) } != 0;
    anyhow::ensure!(is_installed, std::io::Error::last_os_error());
    Ok(())
}
