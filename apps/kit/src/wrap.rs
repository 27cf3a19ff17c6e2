//! Fits text to a font: to its characters, and to a width.

use alloc::{format, string::String};

/// Spells `text` in ASCII, which every font covers. For example, `Zoë` becomes `Zoe`.
pub fn transliterate(text: &str) -> String {
    deunicode::deunicode_with_tofu(text, "?")
}

/// The longest lines of `text` that `fit`, broken at a space where there is one.
pub fn wrap(text: &str, fits: impl Fn(&str) -> bool + Copy) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |paragraph| {
        let mut rest = Some(paragraph);
        core::iter::from_fn(move || {
            let text = rest.take()?;
            if fits(text) {
                return Some(text);
            }
            let ends = text.char_indices().skip(1).map(|(end, _)| end);
            let end = ends.take_while(|&end| fits(&text[..end])).last().unwrap_or(text.len());
            let space = text.rmatch_indices(' ').map(|(at, _)| at).find(|&at| 0 < at && at <= end);
            let (line, after) = text.split_at(space.unwrap_or(end));
            rest = Some(after.trim_start()).filter(|after| !after.is_empty());
            Some(line)
        })
    })
}

/// Shortens `text` until it `fits`, by replacing its middle with dots. The end is kept, because
/// similar names tend to differ there.
pub fn elide(text: &str, fits: impl Fn(&str) -> bool) -> String {
    const KEPT_AT_THE_END: usize = 4;
    if fits(text) {
        return text.into();
    }
    let mut cuts = text.char_indices().map(|(cut, _)| cut);
    let end = &text[cuts.nth_back(KEPT_AT_THE_END - 1).unwrap_or(0)..];
    let longer = cuts.map(|cut| format!("{}...{end}", &text[..cut]));
    longer.take_while(|line| fits(line)).last().unwrap_or_default()
}
