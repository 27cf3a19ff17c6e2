//! The words on the screens after a panic.

use wobble_kit::wrap;

/// Letters across each screen's text console, less a margin of two on each side.
const TOP_COLUMNS: usize = 46;
const BOTTOM_COLUMNS: usize = 36;
/// The most lines of a paragraph: a heading and two of them fit a screen of 30.
const PARAGRAPH_LINES: usize = 11;

/// The top screen: the crash's `cause`, and what became of a `recording`.
pub fn crash_report(cause: &str, recording: Option<&str>) -> String {
    let heading = concat!("Sorry: Wobble ", env!("CARGO_PKG_VERSION"), " has stopped.");
    page([heading, cause].into_iter().chain(recording), TOP_COLUMNS)
}

/// The bottom screen: what to do about it.
pub fn crash_advice() -> String {
    let report = "Please send a photo of the top screen with your bug report.";
    page([report, "Press START to leave."].into_iter(), BOTTOM_COLUMNS)
}

fn page<'a>(paragraphs: impl Iterator<Item = &'a str>, columns: usize) -> String {
    let mut page = String::new();
    for paragraph in paragraphs {
        // The console has only ASCII, and would obey an escape code.
        let plain = paragraph.replace(|letter| !matches!(letter, ' '..='~' | '\n'), "?");
        page.push('\n');
        let lines = wrap(&plain, |line| line.len() <= columns).take(PARAGRAPH_LINES);
        page.extend(lines.map(|line| format!("\n  {line}")));
    }
    page
}
