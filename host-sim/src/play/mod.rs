//! `wobble play`: a console in a window.

mod clock;
mod console;
mod controls;
mod keys;
mod simulator;
#[cfg(feature = "sound")]
mod speaker;
mod stylus;
mod text;
mod window;

use crate::{cli, outcome::Outcome, terminal};
use anyhow::{Context, Result, anyhow};
use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};
use simulator::Simulator;
use std::path::PathBuf;
use winit::event_loop::EventLoop;
use wobble_contracts::Settings;
use wobble_file_store::Folder;

pub fn run(app: &str, options: &cli::Play) -> Result<Outcome> {
    let settings = options.settings.apply_to(Settings::new());
    let app = wobble_launcher::start(app, &settings)?;
    let events = connect().map_err(|cause| {
        anyhow!(
            "cannot open a window: {cause}\n\
             A tape plays without one, such as this from Wobble's source:\n    \
             wobble replay tests/tapes/nexus-two-pops.tape.json --gif nexus.gif"
        )
    })?;
    terminal::catch_interrupts()?;

    let data = options.data.clone().map_or_else(data_folder, Ok)?;
    let folder = Folder::new(data, ToString::to_string);
    let mut simulator = Simulator::new(app, settings, options.record.clone(), folder)?;
    let shown = window::show(events, &mut simulator);
    let kept = simulator.close_app();
    simulator.close()?;
    shown.and(kept).map(|()| Outcome::Done)
}

fn data_folder() -> Result<PathBuf> {
    let folders = choose_native_strategy().context("cannot find your data folder; give --data")?;
    Ok(folders.data_dir().join("wobble"))
}

fn connect() -> Result<EventLoop<()>, String> {
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
        if !wayland && !is_set("DISPLAY") {
            return Err("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".into());
        }
        // Without this library winit panics.
        if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            return Err("the display needs libxkbcommon-x11, which is not installed".into());
        }
    }
    EventLoop::new().map_err(|error| {
        // winit puts a place in its own source before the cause.
        let error = error.to_string();
        let cause = error.split_once(": ").map_or(&*error, |(_, cause)| cause);
        format!("no display answers ({cause})")
    })
}
