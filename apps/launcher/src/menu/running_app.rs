//! An app that was picked, and how it closes without losing work.

use alloc::boxed::Box;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{host::Message, input::Input};
use wobble_kit::App;

/// The most frames that a closing app gets for its file operations. Each reply takes one frame.
const MAX_CLOSING_FRAMES: u32 = 16;

pub struct RunningApp {
    pub app: Box<dyn App>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    /// It stayed open because a save failed, and has shown why. The player may now leave anyway.
    Warned,
    /// It has been told that it is closing, and gets the replies to its last requests.
    Closing {
        frames: u32,
        was_warned: bool,
    },
}

impl RunningApp {
    pub fn new(app: Box<dyn App>) -> Self {
        Self { app, state: State::Open }
    }

    /// Whether it has finished closing, so that `input` is not for it.
    pub fn has_closed(&self, input: &Input) -> bool {
        matches!(self.state, State::Closing { frames, .. }
            if frames == MAX_CLOSING_FRAMES || !input.messages.iter().any(is_reply))
    }

    pub fn step(&mut self, input: &Input) {
        let has = |is_kind: fn(&Message) -> bool| input.messages.iter().any(is_kind);
        self.state = match self.state {
            State::Closing { was_warned: false, .. }
                if has(|it| matches!(it, Message::Failed(..))) =>
            {
                State::Warned
            }
            State::Closing { frames, was_warned } => {
                State::Closing { frames: frames + 1, was_warned }
            }
            state if has(|it| *it == Message::Menu) => {
                self.state = State::Closing { frames: 0, was_warned: state == State::Warned };
                return self.app.step(&input.clone().message(Message::Closing));
            }
            State::Warned if has(|it| matches!(it, Message::Done(_))) => State::Open,
            state => state,
        };
        self.app.step(input);
    }
}

fn is_reply(message: &Message) -> bool {
    !matches!(message, Message::Typed(_) | Message::Closing | Message::Menu)
}

impl StateHash for RunningApp {
    /// An app that is simply open hashes as it does with no menu round it.
    fn hash_state(&self, hasher: &mut StateHasher) {
        self.app.hash_state(hasher);
        match self.state {
            State::Open => hasher,
            State::Warned => hasher.word(0),
            State::Closing { frames, was_warned } => hasher.word(1).word(frames).add(&was_warned),
        };
    }
}
