//! A bump allocator for the host's buffers. Each lasts for one call, so no heap is needed.

use crate::Aligned;

/// Room for a command for every body, and more.
const BYTES: usize = 1 << 20;

pub struct Scratch {
    bytes: Aligned<[u8; BYTES]>,
    /// Where the next buffer starts.
    end: usize,
    /// The bytes that have not been freed. When this reaches zero, allocation starts from the beginning.
    allocated: usize,
}

impl Scratch {
    pub const EMPTY: Self = Self { bytes: Aligned([0; _]), end: 0, allocated: 0 };

    pub fn alloc(&mut self, len: usize) -> *mut u8 {
        let Some(buffer) = self.bytes.0.get_mut(self.end..).and_then(|free| free.get_mut(..len))
        else {
            return core::ptr::null_mut();
        };
        self.end += len.next_multiple_of(size_of::<f64>());
        self.allocated += len;
        buffer.as_mut_ptr()
    }

    pub fn free(&mut self, len: usize) {
        self.allocated = self.allocated.saturating_sub(len);
        if self.allocated == 0 {
            self.end = 0;
        }
    }

    /// The bytes at an address, or none if they are not all in here.
    pub fn read(&self, start: *const u8, len: usize) -> &[u8] {
        let offset = start.addr().wrapping_sub(self.bytes.0.as_ptr().addr());
        self.bytes.0.get(offset..).and_then(|rest| rest.get(..len)).unwrap_or_default()
    }
}
