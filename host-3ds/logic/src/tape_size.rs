//! The largest tape that an Old 3DS has the memory to read.
//!
//! A file's size alone does not bound that memory, because two bytes of JSON can become twelve.

use wobble_contracts::host::{MAX_FILE_BYTES, Message};
use wobble_contracts::{Settings, input::Input, tape::Tape};

pub const MAX_BYTES: usize = 4 << 20;
/// Ten minutes in which every control changes on every frame are 468,000 values.
const MAX_VALUES: usize = 800_000;
const MAX_STRINGS: usize = 30_000;

/// The shares of those limits that a recording's messages may take. Ten minutes of controls, at 81
/// bytes a frame, and the keys of a journal's lines fit in the rest.
const MAX_MESSAGE_BYTES: usize = 1 << 20;
const MAX_MESSAGE_STRINGS: usize = 20_000;

/// What a text of JSON holds. It is counted without allocating.
#[derive(Clone, Copy, Debug, Default)]
pub struct TapeSize {
    bytes: usize,
    /// Commas outside strings. One follows every value but the last.
    values: usize,
    strings: usize,
    /// In bytes, where an escape counts as one.
    longest_string: usize,
    string_bytes: usize,
}

impl TapeSize {
    pub fn of(json: &[u8]) -> Self {
        let mut size = Self::default();
        size.add(json);
        size
    }

    fn add(&mut self, json: &[u8]) {
        self.bytes += json.len();
        let mut bytes = json.iter().copied();
        while let Some(byte) = bytes.next() {
            if byte == b',' {
                self.values += 1;
            } else if byte == b'"' {
                self.strings += 1;
                let length = skip_string(&mut bytes);
                self.longest_string = self.longest_string.max(length);
                self.string_bytes += length;
            }
        }
    }

    /// The limit that this is over, as a cause for the owner.
    pub fn excess(&self) -> Option<String> {
        let excess = if self.values > MAX_VALUES {
            format!("over {MAX_VALUES} values")
        } else if self.strings > MAX_STRINGS {
            format!("over {MAX_STRINGS} strings")
        } else if self.longest_string > MAX_FILE_BYTES {
            format!("a string of over {} KiB", MAX_FILE_BYTES >> 10)
        } else {
            return None;
        };
        Some(format!("it has {excess}, the most a console reads"))
    }

    /// About how many bytes it takes to replay `tape`, which was parsed from this text.
    pub fn replay_memory(&self, tape: &Tape) -> usize {
        const HASH_LINE: usize = 41;
        /// Half of a run in a track, and what a touch takes beyond that.
        const VALUE: usize = 4;
        const TOUCH: usize = 8;
        const STRING: usize = 48;
        let touches: usize = tape.inputs().map(|input| input.touches.len()).sum();
        // Messages are copied into the input of their frame, and may all be in one frame.
        let messages = 2 * (self.strings * STRING + self.string_bytes);
        tape.frames() as usize * HASH_LINE + self.values * VALUE + touches * TOUCH + messages
    }

    /// Counts one frame's `messages`. Returns whether a recording with them can still be read.
    pub fn add_messages(&mut self, messages: &[Message]) -> bool {
        if !messages.is_empty() {
            let mut tape = Tape::new("", Settings::new());
            let input = messages.iter().cloned().fold(Input::default(), Input::message);
            tape.push(&input).expect("an empty tape holds a frame that has no touches");
            self.add(tape.to_string().as_bytes());
        }
        self.bytes <= MAX_MESSAGE_BYTES && self.strings <= MAX_MESSAGE_STRINGS
    }
}

/// Skips to the end of a string, and gives its length.
fn skip_string(bytes: &mut impl Iterator<Item = u8>) -> usize {
    let mut length = 0;
    while let Some(byte) = bytes.next().filter(|byte| *byte != b'"') {
        length += 1;
        if byte == b'\\' && bytes.next() == Some(b'u') {
            bytes.nth(3);
        }
    }
    length
}
