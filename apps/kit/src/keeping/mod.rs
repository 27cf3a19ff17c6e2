//! Documents in a host's files. None that cannot be read is ever written over.
//!
//! A document is any type with `FromStr` and `Display`. Each keeper adds its requests to a list
//! that the app puts in its frame, and must hear every message.

mod kept;
mod shelf;

pub use kept::Kept;
pub use shelf::{Content, Entry, Shelf};

use alloc::{format, string::String, string::ToString};
use core::{fmt::Display, str::FromStr};
use wobble_contracts::host::{Message, Path, Request, Store};

/// Plain text opens with a double click everywhere.
const EXTENSION: &str = ".txt";

/// What a message meant to a keeper.
#[derive(Clone, Debug, PartialEq)]
pub enum News<T> {
    /// The document that was kept last time.
    Found(T),
    /// The document of this name is saved.
    Saved(String),
    /// What went wrong, as a sentence for the player.
    Trouble(String),
}

/// For a host: puts `text` on the shelf in `folder`, replacing nothing. Returns its file's name.
///
/// # Errors
///
/// The cause, if no file can have that name or the store fails.
pub fn shelve(
    store: &mut impl Store,
    folder: &str,
    name: &str,
    text: &str,
) -> Result<String, String> {
    let path = |text: String| Path::new(text).map_err(|error| error.to_string());
    let taken = store.list(&path(folder.into())?)?;
    let mut file = format!("{name}{EXTENSION}");
    // As on an SD card, case does not tell names apart.
    for copy in 2.. {
        if !taken.iter().any(|other| other.eq_ignore_ascii_case(&file)) {
            break;
        }
        file = format!("{name} {copy}{EXTENSION}");
    }
    match store.serve(&Request::Save(path(format!("{folder}/{file}"))?, text.into())) {
        Message::Failed(_, cause) => Err(cause),
        _ => Ok(file),
    }
}

/// What `message` says is in `file`, if it is about that: a document, nothing, or a complaint.
fn reading<T>(message: &Message, file: &Path) -> Option<Result<Option<T>, String>>
where
    T: FromStr<Err: Display>,
{
    let content = match message {
        Message::Loaded(path, text) if path == file => {
            text.parse().map(Some).map_err(|error| format!("{error}"))
        }
        Message::Missing(path) if path == file => Ok(None),
        Message::Failed(path, cause) if path == file => Err(cause.clone()),
        _ => return None,
    };
    Some(
        content.map_err(|cause| {
            format!("Can't read {}: {cause}. It is left as it is.", name_of(file))
        }),
    )
}

fn name_of(file: &Path) -> &str {
    file.as_str().rsplit('/').next().unwrap_or_default()
}

fn cannot_save<T>(file: &Path, cause: &str) -> News<T> {
    News::Trouble(format!("Can't save {}: {cause}.", name_of(file)))
}
