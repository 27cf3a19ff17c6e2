//! Chooses file names that are not in use.

use alloc::{format, string::String, string::ToString};
use wobble_contracts::host::{Message, Path, Request, Store};

/// Plain text opens with a double click on every system.
pub(super) const EXTENSION: &str = ".txt";

/// The first of `name(1)`, `name(2)` and so on that none of `files` has. Case is ignored, as it is
/// on an SD card.
pub(super) fn free_name(files: &[impl AsRef<str>], name: impl Fn(u32) -> String) -> String {
    let is_free = |name: &String| {
        let wanted = format!("{name}{EXTENSION}");
        !files.iter().any(|file| file.as_ref().eq_ignore_ascii_case(&wanted))
    };
    (1..).map(name).find(is_free).unwrap_or_default()
}

/// The path of the document `name` in `folder`.
pub(super) fn document_path(folder: &str, name: &str) -> Result<Path, String> {
    Path::new(format!("{folder}/{name}{EXTENSION}")).map_err(|error| error.to_string())
}

/// Saves `text` in `folder` as `name`, or as `name 2`, `name 3` and so on if that is taken.
/// Returns the file's name. It uses the store directly, so it is for hosts and not for apps.
///
/// # Errors
///
/// Returns the cause if the name is not a valid file name or the store fails.
pub fn save_as_new(
    store: &mut impl Store,
    folder: &str,
    name: &str,
    text: &str,
) -> Result<String, String> {
    let files = store.list(&Path::new(folder).map_err(|error| error.to_string())?)?;
    let name =
        free_name(&files, |copy| if copy == 1 { name.into() } else { format!("{name} {copy}") });
    match store.serve(&Request::Save(document_path(folder, &name)?, text.into())) {
        Message::Failed(_, cause) => Err(cause),
        _ => Ok(name + EXTENSION),
    }
}
