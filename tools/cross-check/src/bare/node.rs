//! The same calls as Linux's, answered by `run-wasm.js`.

mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub fn read(buffer: *mut u8, length: usize) -> isize;
        pub fn write(stream: usize, bytes: *const u8, length: usize) -> isize;
        pub safe fn exit(status: usize) -> !;
    }
}

pub use host::exit;

pub fn read(buffer: &mut [u8]) -> isize {
    // SAFETY: the host writes only inside `buffer`.
    unsafe { host::read(buffer.as_mut_ptr(), buffer.len()) }
}

pub fn write(stream: usize, bytes: &[u8]) -> isize {
    // SAFETY: the host reads only inside `bytes`.
    unsafe { host::write(stream, bytes.as_ptr(), bytes.len()) }
}
