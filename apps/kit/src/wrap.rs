//! Breaks text into lines, in any font.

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
