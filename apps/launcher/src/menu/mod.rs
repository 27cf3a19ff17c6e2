//! The menu that picks an app, and then forwards every call to it.

mod button;
mod screen;

use crate::{Entry, LAUNCHER};
use alloc::{boxed::Box, string::ToString, vec::Vec};
use screen::MenuScreen;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{Settings, frame::Frame, host::Message, input::Input};
use wobble_kit::{App, BodyReport, SettingError};

/// The menu's own part of its revision.
const REVISION: u32 = 1;

/// A button for each app. Once one is picked, every call goes to its app, until
/// [`Message::Menu`] closes that.
pub struct Menu {
    entries: &'static [Entry],
    settings: Settings,
    active: Active,
    /// The name and revision of the app that the run began in, if it did not begin here.
    initial_app: Option<(&'static str, u32)>,
    /// Whether the app has been sent its closing frame.
    is_closed: bool,
}

enum Active {
    Menu(Box<MenuScreen>),
    App(Box<dyn App>),
}

impl Menu {
    /// The maximum number of apps that the touch screen has room for.
    pub const MAX_APPS: usize = 4;

    /// A menu of up to [`MAX_APPS`](Self::MAX_APPS) apps. The one that is picked gets `settings`.
    pub fn new(entries: &'static [Entry], settings: &Settings) -> wobble_core::Result<Self> {
        let screen = MenuScreen::new(entries.iter().map(|entry| entry.title))?;
        let active = Active::Menu(Box::new(screen));
        Ok(Self {
            entries,
            settings: settings.clone(),
            active,
            initial_app: None,
            is_closed: false,
        })
    }

    /// A menu from which `entry` has been picked already. Only that run of it gets `settings`.
    pub(crate) fn with_running_app(
        entries: &'static [Entry],
        entry: &Entry,
        settings: &Settings,
    ) -> Result<Self, SettingError> {
        let app = (entry.constructor)(settings)?;
        let initial_app = Some((entry.name, app.revision()));
        let active = Active::App(app);
        Ok(Self { entries, settings: Settings::new(), active, initial_app, is_closed: false })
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
        if core::mem::take(&mut self.is_closed)
            && let Ok(screen) = MenuScreen::new(self.entries.iter().map(|entry| entry.title))
        {
            self.active = Active::Menu(Box::new(screen));
        }
        match &mut self.active {
            Active::App(app) if input.messages.contains(&Message::Menu) => {
                app.step(&input.clone().message(Message::Closing));
                self.is_closed = true;
            }
            Active::App(app) => app.step(input),
            Active::Menu(screen) => match screen.step(input) {
                Ok(None) => {}
                Ok(Some(picked)) => match (self.entries[picked].constructor)(&self.settings) {
                    Ok(app) => self.active = Active::App(app),
                    Err(error) => screen.show_error(&error.to_string()),
                },
                Err(fault) => screen.show_error(&fault.to_string()),
            },
        }
    }

    fn draw(&self, frame: &mut Frame) {
        match &self.active {
            Active::Menu(screen) => screen.draw(frame),
            Active::App(app) => app.draw(frame),
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        match &self.active {
            Active::Menu(screen) => screen.hash_state(hasher.add(LAUNCHER)),
            Active::App(app) if self.initial_app.is_some() => app.hash_state(hasher),
            Active::App(app) => app.hash_state(hasher.add(app.name())),
        }
    }

    fn bodies(&self) -> Vec<BodyReport> {
        match &self.active {
            Active::Menu(screen) => screen.bodies(),
            Active::App(app) => app.bodies(),
        }
    }
}

impl core::fmt::Debug for Menu {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("Menu").field("entries", &self.entries).finish_non_exhaustive()
    }
}
