//! `wobble play`: a console in a window.

mod clock;
mod console;
mod controls;
mod keyboard;
mod keys;
mod options;
mod recording;
mod simulator;
#[cfg(feature = "sound")]
mod speaker;
mod stylus;
mod window;

pub use options::OPTIONS_FILE;

use crate::files::{self, Claims};
use crate::{cli, interrupt, outcome::Outcome, terminal};
use anyhow::{Context, Result};
use simulator::Simulator;
use winit::event_loop::EventLoop;
use wobble_contracts::Settings;
use wobble_file_store::Folder;

const WITHOUT_A_WINDOW: [&str; 2] = [
    "A tape plays without one, such as this from Wobble's source:",
    "    wobble replay tests/tapes/nexus-two-pops.tape.json --gif nexus.gif",
];

pub fn run(app: &str, options: &cli::Play) -> Result<Outcome> {
    let settings = options.settings.apply_to(Settings::new());
    let app = wobble_launcher::start(app, &settings)?;
    let data = options.data.clone().or_else(files::default_data_folder);
    let data = data.context("cannot find your data folder; give --data")?;
    Claims::new(Some(&data)).output("--record", options.record.as_deref())?;
    let events = match connect() {
        Ok(events) => events,
        Err(cause) => {
            terminal::print_stderr(format_args!("error: cannot open a window: {cause}"));
            WITHOUT_A_WINDOW.into_iter().for_each(terminal::print_stderr);
            return Ok(Outcome::Failed);
        }
    };

    let folder = Folder::new(data, ToString::to_string);
    let mut simulator = Simulator::new(app, settings, options.record.as_deref(), folder)?;
    interrupt::catch()?;
    let shown = window::show(events, &mut simulator);
    let outcome = simulator.close();
    shown.map(|()| outcome)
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
