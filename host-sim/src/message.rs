//! Keeps a message short and printable, whatever it quotes from a file or the command line.

/// The most characters in a word. An ordinary path is shorter.
const MAX_WORD: usize = 200;
/// The most characters in a message.
const MAX_MESSAGE: usize = 600;

/// `text` on one line, with control characters escaped and anything too long elided.
pub fn sanitize(text: &str) -> String {
    let escaped: String = text.chars().map(escape).collect();
    let words: Vec<_> = escaped.split(' ').map(|word| elide(word, MAX_WORD)).collect();
    elide(&words.join(" "), MAX_MESSAGE)
}

/// At most `limit` characters of `text`. The middle goes, as the ends hold the place and the cause.
pub fn elide(text: &str, limit: usize) -> String {
    let length = text.chars().count();
    if length <= limit {
        return text.into();
    }
    let kept = (limit - 1) / 2;
    text.chars().take(kept).chain(['…']).chain(text.chars().skip(length - kept)).collect()
}

fn escape(character: char) -> String {
    // Unicode's own line breaks, and the controls that reverse the direction of text.
    let moves_text = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if character.is_control() || moves_text {
        character.escape_default().collect()
    } else {
        character.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_text_is_unchanged_and_controls_are_escaped() {
        let ordinary = "  cannot read \"C:\\Zoe\u{308}\\物理.txt\"";
        assert_eq!(sanitize(ordinary), ordinary);
        assert_eq!(sanitize("a\u{1b}[2J\r\n\u{9b}\u{202e}"), r"a\u{1b}[2J\r\n\u{9b}\u{202e}");
    }

    #[test]
    fn a_long_message_keeps_its_place_and_its_cause() {
        for quoted in ["é".repeat(9999), "é ".repeat(9999)] {
            let message = sanitize(&format!("a.txt:3: {quoted} is not a key"));
            assert!(message.starts_with("a.txt:3: é") && message.ends_with(" is not a key"));
            assert!(message.chars().count() <= MAX_MESSAGE);
        }
    }
}
