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

use ctru::prelude::{Apt, Gfx};
use gpu::Gpu;
use hardware::Hardware;
use speaker::Speaker;
use std::error::Error;
use std::time::Instant;
use wobble_3ds_logic::{Host, Mesh, RenderTimes};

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
        play(host.insert(Host::new(FOLDER, wobble_launcher::start)?), &gfx, &mut hardware)
    });
    let recording = host.as_mut().and_then(Host::close);
    if let Err(cause) = outcome {
        crash::show(&cause, recording.as_deref(), &gfx, &mut hardware);
    }
    Ok(())
}

/// Runs until the owner leaves or the system closes the program.
fn play(host: &mut Host, gfx: &Gfx, hardware: &mut Hardware) -> Result<(), Box<dyn Error>> {
    let mut gpu = Gpu::new(gfx)?;
    let mut speaker = Speaker::new().map_err(|why| host.notify(why)).ok();
    let mut mesh = Mesh::default();
    let mut last_start = Instant::now();

    while let Some(reading) = hardware.read() {
        let start = Instant::now();
        if host.step(&reading).is_break() {
            return Ok(());
        }
        if let Some(speaker) = &mut speaker {
            speaker.feed(host.mixer())?;
        }

        let drawing_start = Instant::now();
        mesh.build(host.scene(), host.overlay());
        let drawn = gpu.draw(&mesh, ctru::os::current_3d_slider_state());
        drawn.errors.iter().for_each(|error| host.notify(error));
        if !reading.resumed {
            host.time(RenderTimes {
                drawing: drawing_start.elapsed().saturating_sub(drawn.waited),
                gpu: drawn.gpu_time,
                cpu: start.elapsed().saturating_sub(drawn.waited),
                frame: start - last_start,
            });
        }
        last_start = start;
        gpu.wait_for_screen();
    }
    host.close_app();
    Ok(())
}
