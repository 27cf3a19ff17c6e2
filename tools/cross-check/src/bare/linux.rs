//! Linux's system calls, which qemu answers for the two ARM targets.

use core::arch::asm;

#[cfg(target_arch = "arm")]
mod number {
    pub const EXIT: usize = 1;
    pub const READ: usize = 3;
    pub const WRITE: usize = 4;
    pub const GETPID: usize = 20;
}

#[cfg(target_arch = "aarch64")]
mod number {
    pub const EXIT: usize = 93;
    pub const READ: usize = 63;
    pub const WRITE: usize = 64;
}

pub fn read(buffer: &mut [u8]) -> isize {
    // SAFETY: the kernel writes only inside `buffer`.
    unsafe { call(number::READ, [0, buffer.as_mut_ptr() as usize, buffer.len()]) }
}

pub fn write(stream: usize, bytes: &[u8]) -> isize {
    // SAFETY: the kernel reads only inside `bytes`.
    unsafe { call(number::WRITE, [stream, bytes.as_ptr() as usize, bytes.len()]) }
}

pub fn exit(status: usize) -> ! {
    loop {
        // SAFETY: it takes no pointer.
        unsafe { call(number::EXIT, [status, 0, 0]) };
    }
}

/// Makes a system call with no effect, which the qemu plugin takes as a frame boundary.
#[cfg(target_arch = "arm")]
pub fn mark() {
    // SAFETY: it takes no pointer.
    unsafe { call(number::GETPID, [0; 3]) };
}

unsafe fn call(number: usize, [first, second, third]: [usize; 3]) -> isize {
    let result;
    // SAFETY: the caller guarantees that the arguments are valid.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("svc 0", in("r7") number, inout("r0") first => result, in("r1") second, in("r2") third);
        #[cfg(target_arch = "aarch64")]
        asm!("svc 0", in("x8") number, inout("x0") first => result, in("x1") second, in("x2") third);
    }
    result
}
