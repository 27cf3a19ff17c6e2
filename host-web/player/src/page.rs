//! The functions that the module imports from the page. `site/src/try/player.ts` is the other side.

use alloc::{string::String, vec, vec::Vec};
use wobble_contracts::host::{Path, Store};

/// Declares imports. The page gets each slice as its address and its length.
macro_rules! imports {
    ($($(#[$doc:meta])* fn $name:ident($($list:ident: &[$item:ty]),* $(; $($number:ident: $type:ty),*)?) $(-> $answer:ty)?;)*) => {$(
        $(#[$doc])*
        pub fn $name($($list: &[$item],)* $($($number: $type),*)?) $(-> $answer)? {
            #[link(wasm_import_module = "page")]
            unsafe extern "C" {
                fn $name($(_: *const $item, _: usize,)* $($($number: $type),*)?) $(-> $answer)?;
            }
            // SAFETY: the page only reads the slices, and calls no export meanwhile.
            unsafe { $name($($list.as_ptr(), $list.len(),)* $($($number),*)?) }
        }
    )*};
}

imports! {
    /// Adds text to what the running export answers.
    fn answer(text: &[u8]);
    /// Makes the running export fail, for this cause.
    fn fail(cause: &[u8]);
    /// Reports a problem that did not stop the run.
    fn warn(text: &[u8]);
    /// Starts drawing a screen, which is at x and y on the console's face.
    fn clear(area: &[u16]; color: u32);
    /// Whether the page has the image with this digest. If not, the module uploads it next.
    fn has_image(; digest: u64) -> bool;
    fn add_png(file: &[u8]; digest: u64);
    fn add_rgba(texels: &[u8]; digest: u64, width: u16, height: u16);
    /// Triangles from one image, or untextured if the digest is [`NO_IMAGE`].
    fn triangles(vertices: &[f32], clip: &[u16]; digest: u64, is_additive: bool);
    fn samples(stereo: &[[i16; 2]]);
    /// The storage calls return the length of the text that they have ready, or a status below 0.
    fn load(path: &[u8]) -> i32;
    fn save(path: &[u8], text: &[u8]) -> i32;
    fn remove(path: &[u8]) -> i32;
    fn list(folder: &[u8]) -> i32;
}

/// The digest that means no image, since an import cannot take an `Option`.
pub const NO_IMAGE: u64 = 0;

/// Takes the `length` bytes that the page has ready.
pub fn take(length: usize) -> Vec<u8> {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        fn copy_pending(start: *mut u8, length: usize);
    }
    let mut bytes = vec![0; length];
    // SAFETY: the page writes no more than `length` bytes.
    unsafe { copy_pending(bytes.as_mut_ptr(), length) };
    bytes
}

pub fn take_text(length: usize) -> String {
    String::from_utf8_lossy(&take(length)).into_owned()
}

/// Ends the running export with an answer, or with the cause of its failure.
pub fn reply(result: Result<String, String>) {
    match result {
        Ok(text) => answer(text.as_bytes()),
        Err(cause) => fail(cause.as_bytes()),
    }
}

/// The browser's storage.
pub struct Storage;

/// A storage call's answer: the length of its text, or one of these.
const MISSING: i32 = -1;
const FULL: i32 = -2;

fn text(answer: i32) -> Result<Option<String>, String> {
    match answer {
        0.. => Ok(Some(take_text(answer as usize))),
        MISSING => Ok(None),
        FULL => Err("the browser's storage is full".into()),
        _ => Err("the browser does not let this page keep files".into()),
    }
}

impl Store for Storage {
    fn load(&mut self, file: &Path) -> Result<Option<String>, String> {
        text(load(file.as_str().as_bytes()))
    }

    fn save(&mut self, file: &Path, content: &str) -> Result<(), String> {
        text(save(file.as_str().as_bytes(), content.as_bytes())).map(drop)
    }

    fn remove(&mut self, file: &Path) -> Result<(), String> {
        text(remove(file.as_str().as_bytes())).map(drop)
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<String>, String> {
        let names = text(list(folder.as_str().as_bytes()))?.unwrap_or_default();
        Ok(names.lines().map(String::from).collect())
    }
}
