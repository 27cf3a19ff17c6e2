//! The runtime for targets with no `std`: a heap, standard input and output, and exit.

#[cfg_attr(target_arch = "wasm32", path = "node.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "linux.rs")]
mod system;

#[cfg(target_os = "horizon")]
pub use system::mark;

use alloc::vec::Vec;
use core::fmt::{self, Write};
use linked_list_allocator::LockedHeap;

const STDOUT: usize = 1;
const STDERR: usize = 2;

/// An op script's engine takes about 40 MB, and a recording can hold several.
const HEAP_BYTES: usize = 256 << 20;

#[global_allocator]
static HEAP: LockedHeap = LockedHeap::empty();

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    static mut MEMORY: [u8; HEAP_BYTES] = [0; HEAP_BYTES];
    // SAFETY: this runs once, and nothing else can name `MEMORY`.
    unsafe { HEAP.lock().init((&raw mut MEMORY).cast(), HEAP_BYTES) };
    match main() {
        Ok(()) => system::exit(0),
        Err(error) => fail(&error),
    }
}

fn main() -> crate::Result {
    let mut input = Vec::new();
    let mut buffer = [0; 4096];
    while let count @ 1.. = usize::try_from(system::read(&mut buffer))? {
        input.extend_from_slice(&buffer[..count]);
    }
    Ok(Stream(STDOUT).write_str(&crate::run(str::from_utf8(&input)?)?)?)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    fail(info)
}

fn fail(cause: &dyn fmt::Display) -> ! {
    let _ = writeln!(Stream(STDERR), "{cause}");
    system::exit(1)
}

struct Stream(usize);

impl Write for Stream {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut bytes = text.as_bytes();
        while !bytes.is_empty() {
            let written = usize::try_from(system::write(self.0, bytes)).map_err(|_| fmt::Error)?;
            bytes = &bytes[written..];
        }
        Ok(())
    }
}
