//! The menu that picks an app, and then is that app.

mod board;
mod button;

use crate::{Entry, LAUNCHER};
use alloc::{boxed::Box, string::ToString, vec::Vec};
use board::Board;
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
    showing: Showing,
    /// The name and revision of the app that the run began in, if it did not begin here.
    began_in: Option<(&'static str, u32)>,
    /// The app has had its last frame.
    is_closed: bool,
}

enum Showing {
    Board(Box<Board>),
    App(Box<dyn App>),
}

impl Menu {
    /// The most apps that the touch screen has room for.
    pub const MAX_APPS: usize = 4;

    /// A menu of up to [`MAX_APPS`](Self::MAX_APPS) apps. The one that is picked gets `settings`.
    pub fn new(entries: &'static [Entry], settings: &Settings) -> wobble_core::Result<Self> {
        let board = Board::new(entries.iter().map(|entry| entry.title))?;
        let showing = Showing::Board(Box::new(board));
        Ok(Self { entries, settings: settings.clone(), showing, began_in: None, is_closed: false })
    }

    /// A menu from which `entry` has been picked already. Only that run of it gets `settings`.
    pub(crate) fn inside(
        entries: &'static [Entry],
        entry: &Entry,
        settings: &Settings,
    ) -> Result<Self, SettingError> {
        let app = (entry.constructor)(settings)?;
        let began_in = Some((entry.name, app.revision()));
        let showing = Showing::App(app);
        Ok(Self { entries, settings: Settings::new(), showing, began_in, is_closed: false })
    }
}

impl App for Menu {
    fn name(&self) -> &str {
        self.began_in.map_or(LAUNCHER, |(name, _)| name)
    }

    /// It rises with each app's, as a tape of the menu goes on into one of them.
    fn revision(&self) -> u32 {
        if let Some((_, revision)) = self.began_in {
            return revision;
        }
        let apps = self.entries.iter().flat_map(|entry| (entry.constructor)(&Settings::new()));
        apps.fold(REVISION, |sum, app| sum.wrapping_add(app.revision()))
    }

    fn step(&mut self, input: &Input) {
        if core::mem::take(&mut self.is_closed)
            && let Ok(board) = Board::new(self.entries.iter().map(|entry| entry.title))
        {
            self.showing = Showing::Board(Box::new(board));
        }
        match &mut self.showing {
            Showing::App(app) if input.messages.contains(&Message::Menu) => {
                app.step(&input.clone().message(Message::Closing));
                self.is_closed = true;
            }
            Showing::App(app) => app.step(input),
            Showing::Board(board) => match board.step(input) {
                Ok(None) => {}
                Ok(Some(picked)) => match (self.entries[picked].constructor)(&self.settings) {
                    Ok(app) => self.showing = Showing::App(app),
                    Err(refusal) => board.complain(&refusal.to_string()),
                },
                Err(fault) => board.complain(&fault.to_string()),
            },
        }
    }

    fn draw(&self, frame: &mut Frame) {
        match &self.showing {
            Showing::Board(board) => board.draw(frame),
            Showing::App(app) => app.draw(frame),
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        match &self.showing {
            Showing::Board(board) => board.hash_state(hasher.add(LAUNCHER)),
            Showing::App(app) if self.began_in.is_some() => app.hash_state(hasher),
            Showing::App(app) => app.hash_state(hasher.add(app.name())),
        }
    }

    fn bodies(&self) -> Vec<BodyReport> {
        match &self.showing {
            Showing::Board(board) => board.bodies(),
            Showing::App(app) => app.bodies(),
        }
    }
}

impl core::fmt::Debug for Menu {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("Menu").field("entries", &self.entries).finish_non_exhaustive()
    }
}
