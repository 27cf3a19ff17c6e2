//! Wobble on the Nintendo 3DS.
//!
//! This crate only talks to the hardware. Whatever can be decided without a console is in
//! `wobble-3ds-logic`, where it is tested.

#![feature(allocator_api)]

mod crash;
mod gpu;
mod hardware;
mod shader;
mod speaker;
mod thread;

use ctru::prelude::{Apt, Gfx};
use gpu::Gpu;
use hardware::Hardware;
use speaker::Speaker;
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wobble_3ds_logic::{Card, Console, Drawn, Host, Mesh, NativeFileSystem, Reading};
use wobble_synth::Mixer;

/// Where tapes and apps' files are kept, whichever folder the program was started from.
const FOLDER: &str = "sdmc:/3ds/wobble";

fn main() -> ctru::Result<()> {
    let apt = Apt::new()?;
    let gfx = Gfx::new()?;
    let mut hardware = Hardware::new(&apt)?;
    // SAFETY: it takes no pointer. A New 3DS runs at 804 MHz; an Old one ignores it.
    unsafe { ctru_sys::osSetSpeedupEnable(true) };

    // The host outlives a crash, so that a recording of what led to it is saved.
    let mut host = None;
    let outcome = crash::catch(|| {
        let card = Card::new(Arc::new(NativeFileSystem), FOLDER, thread::spawn);
        play(host.insert(Host::new(card, wobble_launcher::start)?), &gfx, &mut hardware)
    });
    let recording = host.as_mut().and_then(Host::close);
    if let Err(cause) = outcome {
        crash::show(&cause, recording.as_deref(), &gfx, &mut hardware);
    }
    Ok(())
}

/// Runs until the owner leaves or the system closes the program.
fn play(host: &mut Host, gfx: &Gfx, hardware: &mut Hardware) -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::new(gfx)?;
    let speaker = Speaker::new().map_err(|why| host.notify(why)).ok();
    wobble_3ds_logic::run(host, &mut Devices { hardware, gpu, speaker, started: Instant::now() });
    Ok(())
}

struct Devices<'a, 'apt> {
    hardware: &'a mut Hardware<'apt>,
    speaker: Option<Speaker>,
    gpu: Gpu<'a>,
    started: Instant,
}

impl Console for Devices<'_, '_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn wait_for_readings(&mut self) -> Option<usize> {
        self.hardware.wait_for_readings()
    }

    fn next_reading(&mut self) -> Option<Reading> {
        self.hardware.next_reading()
    }

    fn queue_sound(&mut self, mixer: &mut Mixer, buffers: usize) {
        if let Some(speaker) = &mut self.speaker {
            // A gap in the sound is no reason to stop the game.
            speaker.feed(mixer, buffers).ok();
        }
    }

    fn draw(&mut self, mesh: &Mesh) -> Drawn {
        self.gpu.draw(mesh, ctru::os::current_3d_slider_state())
    }
}
