//! The header, and C programs that use it. They need a C compiler called `cc`.

mod header;
mod programs;
