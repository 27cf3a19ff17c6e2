//! The menu that picks an app, and then forwards every call to it.

mod button;
mod running_app;
mod screen;

use crate::{Entry, LAUNCHER};
use alloc::{boxed::Box, string::String, string::ToString, vec::Vec};
use running_app::RunningApp;
use screen::MenuScreen;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{Settings, frame::Frame, input::Input};
use wobble_kit::{App, BodyReport, SettingError};

/// The menu's own part of its revision.
const REVISION: u32 = 3;

/// A button for each app. Once one is picked, every call goes to its app, until
/// [`Message::Menu`](wobble_contracts::host::Message::Menu) closes that.
pub struct Menu {
    entries: &'static [Entry],
    settings: Settings,
    active: Active,
    /// The name and revision of the app that the run began in, if it did not begin here.
    initial_app: Option<(&'static str, u32)>,
}

enum Active {
    Menu(Box<MenuScreen>),
    App(RunningApp),
}

impl Menu {
    /// The maximum number of apps that the touch screen has room for.
    pub const MAX_APPS: usize = 4;

    /// A menu of up to [`MAX_APPS`](Self::MAX_APPS) apps. The one that is picked gets `settings`.
    pub fn new(entries: &'static [Entry], settings: &Settings) -> wobble_core::Result<Self> {
        let screen = MenuScreen::new(entries)?;
        let active = Active::Menu(Box::new(screen));
        Ok(Self { entries, settings: settings.clone(), active, initial_app: None })
    }

    /// The name of the app that is on the screens, or [`LAUNCHER`] while the menu is.
    pub fn running(&self) -> &str {
        match &self.active {
            Active::Menu(_) => LAUNCHER,
            Active::App(running) => running.app.name(),
        }
    }

    /// A menu from which `entry` has been picked already. Only that run of it gets `settings`.
    pub(crate) fn with_running_app(
        entries: &'static [Entry],
        entry: &Entry,
        settings: &Settings,
    ) -> Result<Self, SettingError> {
        let app = (entry.constructor)(settings)?;
        let initial_app = Some((entry.name, app.revision()));
        let active = Active::App(RunningApp::new(app));
        Ok(Self { entries, settings: Settings::new(), active, initial_app })
    }
}

impl App for Menu {
    fn name(&self) -> &str {
        self.initial_app.map_or(LAUNCHER, |(name, _)| name)
    }

    /// The sum of the menu's and every app's revisions, because a tape of the menu continues into
    /// an app.
    fn revision(&self) -> u32 {
        if let Some((_, revision)) = self.initial_app {
            return revision;
        }
        let apps = self.entries.iter().flat_map(|entry| (entry.constructor)(&Settings::new()));
        apps.fold(REVISION, |sum, app| sum.wrapping_add(app.revision()))
    }

    fn step(&mut self, input: &Input) {
        if matches!(&self.active, Active::App(running) if running.has_closed(input))
            && let Ok(screen) = MenuScreen::new(self.entries)
        {
            self.active = Active::Menu(Box::new(screen));
        }
        match &mut self.active {
            Active::App(running) => running.step(input),
            Active::Menu(screen) => match screen.step(input) {
                Ok(None) => {}
                Ok(Some(picked)) => match (self.entries[picked].constructor)(&self.settings) {
                    Ok(app) => self.active = Active::App(RunningApp::new(app)),
                    Err(error) => screen.show_error(&error.to_string()),
                },
                Err(fault) => screen.show_error(&fault.to_string()),
            },
        }
    }

    fn draw(&self, frame: &mut Frame) {
        match &self.active {
            Active::Menu(screen) => screen.draw(frame),
            Active::App(running) => running.app.draw(frame),
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        match &self.active {
            Active::Menu(screen) => screen.hash_state(hasher.add(LAUNCHER)),
            Active::App(running) if self.initial_app.is_some() => running.hash_state(hasher),
            Active::App(running) => running.hash_state(hasher.add(running.app.name())),
        }
    }

    fn bodies(&self) -> Vec<BodyReport> {
        match &self.active {
            Active::Menu(screen) => screen.bodies(),
            Active::App(running) => running.app.bodies(),
        }
    }

    fn scene_setting(&self) -> Option<(&'static str, String)> {
        match &self.active {
            Active::Menu(_) => None,
            Active::App(running) => running.app.scene_setting(),
        }
    }
}

impl core::fmt::Debug for Menu {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("Menu").field("entries", &self.entries).finish_non_exhaustive()
    }
}
