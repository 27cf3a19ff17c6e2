//! Refuses work that would run out of memory, since a failed allocation aborts the process.

use anyhow::{Context, Result, ensure};

/// What an export needs for the app, its textures and the renderer's threads, in bytes.
const EXPORT_OVERHEAD: u64 = 96 << 20;

/// Asks the system for `bytes`, and gives them back untouched.
pub fn ensure_free(bytes: u64) -> Result<()> {
    let mut block = Vec::<u8>::new();
    let fits = usize::try_from(bytes).is_ok_and(|bytes| block.try_reserve_exact(bytes).is_ok());
    // The optimiser may otherwise remove an allocation that is never used.
    std::hint::black_box(block);
    ensure!(fits, "it needs {} MiB of memory, which the system refuses", bytes.div_ceil(1 << 20));
    Ok(())
}

/// Checks an export whose pictures and encoders take `bytes`. `option` sets their size.
pub fn ensure_export_fits(bytes: u64, option: &str) -> Result<()> {
    ensure_free(bytes + EXPORT_OVERHEAD).with_context(|| format!("cannot export at this {option}"))
}
