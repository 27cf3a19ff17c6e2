//! A plugin for qemu 7 and 8 that counts a program's instructions exactly.
//!
//! The program calls `getpid` at the start and the end of each frame. For each frame this prints
//! `frame TOTAL PHYSICS`. At the end it prints `profile TOTAL PHYSICS FUNCTION` for each block of
//! the frame in which each count was highest. The physics is all that runs between a call of the
//! core's or the Lab's `tick` and its return.

#![cfg(target_os = "linux")]
#![allow(unsafe_code, reason = "qemu's plugin interface is C")]

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::{Mutex, MutexGuard};

/// The system call's number on 32-bit ARM.
const GETPID: i64 = 20;
/// The 3DS's target uses no Thumb code, so every instruction has this size.
const INSTRUCTION_BYTES: u64 = 4;

/// A count for all of a frame, and one for its physics.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Counts {
    total: u64,
    physics: u64,
}

impl Counts {
    const ZERO: Self = Self { total: 0, physics: 0 };
}

/// One of qemu's translation blocks: instructions that always run together.
struct Block {
    address: u64,
    instructions: u64,
    function: String,
    is_in_tick: bool,
    /// How often the block ran in this frame.
    runs: Counts,
    /// How often the block ran in the busiest frame.
    busiest_runs: Counts,
}

struct Counter {
    blocks: Vec<Block>,
    in_frame: bool,
    instructions: Counts,
    busiest: Counts,
    /// The address after the block that ran last: where a call at its end returns to.
    after_last: u64,
    /// Where the `tick` that is running will return to.
    tick_returns_to: Option<u64>,
}

impl Counter {
    fn get() -> MutexGuard<'static, Self> {
        static COUNTER: Mutex<Counter> = Mutex::new(Counter {
            blocks: Vec::new(),
            in_frame: false,
            instructions: Counts::ZERO,
            busiest: Counts::ZERO,
            after_last: 0,
            tick_returns_to: None,
        });
        COUNTER.lock().expect("a panic in a callback aborts")
    }

    fn run(&mut self, index: usize) {
        let block = &mut self.blocks[index];
        match self.tick_returns_to {
            None if block.is_in_tick => self.tick_returns_to = Some(self.after_last),
            Some(address) if address == block.address => self.tick_returns_to = None,
            _ => {}
        }
        block.runs.total += 1;
        self.instructions.total += block.instructions;
        if self.tick_returns_to.is_some() {
            block.runs.physics += 1;
            self.instructions.physics += block.instructions;
        }
        self.after_last = block.address + block.instructions * INSTRUCTION_BYTES;
    }

    fn mark_frame_boundary(&mut self) {
        assert!(self.tick_returns_to.is_none(), "`tick` was jumped to, so its return was missed");
        if self.in_frame {
            let Counts { total, physics } = self.instructions;
            println!("frame {total} {physics}");
            if total > self.busiest.total {
                self.busiest.total = total;
                self.blocks.iter_mut().for_each(|it| it.busiest_runs.total = it.runs.total);
            }
            if physics > self.busiest.physics {
                self.busiest.physics = physics;
                self.blocks.iter_mut().for_each(|it| it.busiest_runs.physics = it.runs.physics);
            }
        }
        self.blocks.iter_mut().for_each(|block| block.runs = Counts::ZERO);
        self.instructions = Counts::ZERO;
        self.in_frame = !self.in_frame;
    }
}

/// The version of qemu's plugin interface.
#[unsafe(export_name = "qemu_plugin_version")]
pub static VERSION: c_int = 1;

/// What qemu calls when it has loaded the plugin.
#[unsafe(no_mangle)]
pub extern "C" fn qemu_plugin_install(
    id: u64,
    _info: Opaque,
    _count: c_int,
    _arguments: Opaque,
) -> c_int {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    qemu_plugin_register_vcpu_syscall_ret_cb(id, on_system_call);
    qemu_plugin_register_atexit_cb(id, on_exit, 0);
    0
}

unsafe extern "C" fn on_translate(_id: u64, block: Opaque) {
    let blocks = &mut Counter::get().blocks;
    // SAFETY: `block` is qemu's and has an instruction; a symbol is null or a C string.
    unsafe {
        let symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
        let symbol = if symbol.is_null() { c"?" } else { CStr::from_ptr(symbol) }.to_string_lossy();
        let function = format!("{:#}", rustc_demangle::demangle(&symbol));
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_run, 0, blocks.len());
        blocks.push(Block {
            address: qemu_plugin_tb_vaddr(block),
            instructions: qemu_plugin_tb_n_insns(block) as u64,
            is_in_tick: function.ends_with("::tick")
                && ["wobble_core::", "wobble_lab::"].iter().any(|name| function.contains(name)),
            function,
            runs: Counts::ZERO,
            busiest_runs: Counts::ZERO,
        });
    }
}

extern "C" fn on_run(_cpu: c_uint, index: usize) {
    Counter::get().run(index);
}

extern "C" fn on_system_call(_id: u64, _cpu: c_uint, number: i64, _result: i64) {
    if number == GETPID {
        Counter::get().mark_frame_boundary();
    }
}

extern "C" fn on_exit(_id: u64, _data: usize) {
    for block in Counter::get().blocks.iter().filter(|block| block.busiest_runs != Counts::ZERO) {
        let total = block.busiest_runs.total * block.instructions;
        let physics = block.busiest_runs.physics * block.instructions;
        println!("profile {total} {physics} {}", block.function);
    }
}

type Opaque = *const c_void;

unsafe extern "C" {
    safe fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, call: unsafe extern "C" fn(u64, Opaque));
    safe fn qemu_plugin_register_vcpu_syscall_ret_cb(
        id: u64,
        call: extern "C" fn(u64, c_uint, i64, i64),
    );
    safe fn qemu_plugin_register_atexit_cb(id: u64, call: extern "C" fn(u64, usize), data: usize);
    fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Opaque,
        call: extern "C" fn(c_uint, usize),
        flags: c_int,
        data: usize,
    );
    fn qemu_plugin_tb_n_insns(block: Opaque) -> usize;
    fn qemu_plugin_tb_vaddr(block: Opaque) -> u64;
    fn qemu_plugin_tb_get_insn(block: Opaque, index: usize) -> Opaque;
    fn qemu_plugin_insn_symbol(instruction: Opaque) -> *const c_char;
}
