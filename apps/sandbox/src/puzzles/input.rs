//! Turns buttons, keys and the pointer into actions, and carries them out.

use super::catalog::BUILT_IN;
use super::grid::{Level, Slot};
use super::plan::Tool;
use super::{Action, Puzzles};
use crate::editor::EditResult;
use wobble_contracts::frame::{Sound, Voice};
use wobble_contracts::host::{Message, Request, key};
use wobble_contracts::input::{Buttons, Input, Stick};
use wobble_kit::widgets::{Interaction, PointerEvent};

/// The circle pad steers once it is this far from its centre, of 127.
const STICK_THRESHOLD: i16 = 50;

impl Puzzles {
    /// Handles a frame's input. Returns the way in which the player steers: −1, 0 or 1.
    pub(super) fn handle_input(&mut self, input: &Input) -> i8 {
        let (pressed, pointer_event) = self.pointer.read(input);
        let keys = input.messages.iter().filter_map(|message| match message {
            Message::Typed(key::ESCAPE) => Some(Action::Back),
            Message::Typed(key::UNDO | 'z') => Some(Action::Undo),
            Message::Typed(key::REDO | 'u') => Some(Action::Redo),
            _ => None,
        });
        for action in keys {
            self.act(action);
        }
        for button in pressed.iter() {
            self.action_of(button).into_iter().for_each(|action| self.act(action));
        }
        let arrow = self.handle_pointer(pointer_event);
        let stick = i16::from(input.stick.x) - i16::from(Stick::CENTRE.x);
        let left = input.buttons.contains(Buttons::L) || stick < -STICK_THRESHOLD;
        let right = input.buttons.contains(Buttons::R) || stick > STICK_THRESHOLD;
        (arrow + i8::from(right) - i8::from(left)).signum()
    }

    fn action_of(&self, button: Buttons) -> Option<Action> {
        let Some(playing) = &self.playing else {
            let pages = self.grid.pages();
            return match button {
                Buttons::L => Some(Action::Page((self.grid.page + pages - 1) % pages)),
                Buttons::R => Some(Action::Page((self.grid.page + 1) % pages)),
                Buttons::X => Some(Action::Next),
                _ => None,
            };
        };
        let attempt = &playing.attempt;
        let tools = || Tool::all_in(&attempt.plan.scene);
        match button {
            Buttons::B => Some(Action::Back),
            Buttons::X if playing.celebration.is_some() => Some(Action::Next),
            Buttons::X => Some(Action::Go),
            Buttons::Y => Some(Action::Undo),
            Buttons::L | Buttons::R if attempt.run().is_some() => None,
            Buttons::L | Buttons::R if tools().next().is_none() => Some(Action::Steer(0)),
            Buttons::L => tools()
                .take_while(|tool| *tool != attempt.tool)
                .last()
                .or(tools().last())
                .map(Action::Pick),
            Buttons::R => tools()
                .skip_while(|tool| *tool != attempt.tool)
                .nth(1)
                .or(tools().next())
                .map(Action::Pick),
            _ => None,
        }
    }

    /// Returns the arrow that the pointer holds, or 0.
    fn handle_pointer(&mut self, pointer_event: Option<PointerEvent>) -> i8 {
        match self.panel.update(pointer_event) {
            Some(Interaction::Held(Action::Steer(way), ..)) => {
                self.playing.iter_mut().for_each(|playing| playing.attempt.start());
                return way;
            }
            Some(Interaction::Chosen(Action::Steer(_))) => {}
            Some(Interaction::Chosen(action)) => self.act(action),
            Some(Interaction::Free(event)) => {
                let playing = self.playing.as_mut().filter(|playing| playing.celebration.is_none());
                let outcome = playing.map_or(Ok(()), |it| it.attempt.handle_pointer(event));
                self.report(outcome);
            }
            _ => {}
        }
        0
    }

    fn act(&mut self, action: Action) {
        self.sounds.push(Sound::new(Voice::Click, 1300.0, 0.3));
        match action {
            Action::Leave => self.requests.push(Request::Menu),
            Action::Page(page) => {
                self.grid.turn_to(page);
                if self.grid.shows_saved() {
                    self.grid.folder.refresh(&mut self.requests);
                }
            }
            Action::Open(slot) => self.open(slot),
            Action::Grid => self.show_grid(),
            Action::Next => match self.next() {
                Some(index) => self.open(Slot::BuiltIn(index)),
                None => self.show_grid(),
            },
            Action::Back if self.playing.as_ref().is_some_and(|it| it.is_idle()) => {
                self.show_grid()
            }
            _ => {
                let outcome = self.act_in_puzzle(action);
                self.report(outcome);
            }
        }
    }

    fn act_in_puzzle(&mut self, action: Action) -> EditResult {
        let Some(playing) = &mut self.playing else { return Ok(()) };
        let attempt = &mut playing.attempt;
        match action {
            Action::Go if attempt.run().is_none() => attempt.start(),
            Action::Steer(_) => attempt.start(),
            Action::Hint => attempt.toggle_hint()?,
            Action::Undo => attempt.undo()?,
            Action::Redo => attempt.redo()?,
            Action::Clear => attempt.clear()?,
            Action::Pick(tool) => {
                attempt.tool = tool;
                attempt.stop()?;
            }
            _ => attempt.stop()?,
        }
        Ok(())
    }

    /// The built-in puzzle after the one that is open, or else the first that is unsolved.
    pub(super) fn next(&self) -> Option<usize> {
        match &self.playing {
            Some(playing) => Some(playing.level.number? + 1).filter(|next| *next < BUILT_IN.len()),
            None => super::grid::first_unsolved(self.progress()),
        }
    }

    fn open(&mut self, slot: Slot) {
        let outcome = self.grid.level(slot).map(|level: Result<Level, _>| self.play(level?));
        if let Some(Err(reason)) = outcome {
            self.notice.show(&reason);
        }
    }

    fn show_grid(&mut self) {
        if let Some(index) = self.playing.take().and_then(|playing| playing.level.number) {
            self.grid.reveal(index);
        }
    }
}
