//! Finds where two recordings first differ, and says why.

use crate::Recording;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use core::iter::repeat_n;

/// What stands for one tick among the statements.
const TICK: &str = "tick";
/// Statements that have no bearing on the run, or whose bearing shows in the hashes.
const IGNORED: [&str; 4] = ["wobble-recording", "capacity", "viewport", "input"];
/// The most characters of a line that a message repeats.
const MAX_QUOTED: usize = 400;

impl Recording {
    /// Compares this with the two files of an earlier recording. If they differ, it says at which
    /// tick, and which came first: other layout, another command or other physics.
    pub fn first_difference(&self, golden_tape: &str, golden_hashes: &str) -> Option<String> {
        let mut tapes = [golden_tape, &self.tape].map(steps);
        let mut hashes = [golden_hashes, &self.hashes].map(lines);
        let headers = hashes.each_mut().map(Iterator::next);
        let mut labels = Labels::default();
        let mut tick = 0_u64;
        loop {
            let pair = tapes.each_mut().map(Iterator::next);
            let (what, [golden, actual]) = match pair {
                [Some(TICK), Some(TICK)] | [None, None] => {
                    let states = hashes.each_mut().map(Iterator::next);
                    match states {
                        [None, None] if pair[0].is_none() => return None,
                        [Some(golden), Some(actual)] if golden == actual => {
                            tick += 1;
                            continue;
                        }
                        [None, _] | [_, None] => ("another number of hashes".into(), states),
                        _ if headers[0] != headers[1] => {
                            ("another revision of the core".into(), headers)
                        }
                        _ => ("other physics, from the same calls and layout".into(), states),
                    }
                }
                [Some(golden), Some(actual)] if golden == actual => {
                    labels.learn(actual);
                    continue;
                }
                _ => (labels.explain(pair.map(Option::unwrap_or_default)), pair),
            };
            let [golden, actual] =
                [golden, actual].map(|line| line.unwrap_or("(the end of the file)"));
            return Some(format!(
                "tick {tick}: {what}\n  golden: {golden:.MAX_QUOTED$}\n  actual: {actual:.MAX_QUOTED$}"
            ));
        }
    }
}

/// The label of each view's name, and of each body that has a view.
#[derive(Default)]
struct Labels<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Labels<'a> {
    fn learn(&mut self, statement: &'a str) {
        let label = match word(statement, 0) {
            "view" => statement.splitn(4, ' ').nth(3),
            _ => self.of_view_key(statement),
        };
        self.0.extend(label.map(|label| (word(statement, 1), label)));
    }

    fn of_view_key(&self, statement: &str) -> Option<&'a str> {
        let view = statement
            .split(' ')
            .find_map(|it| it.strip_prefix("view=").or(it.strip_prefix("node=")));
        self.0.get(view?).copied()
    }

    /// Calls come before their tick's layout, so of two statements the call is the earlier.
    fn explain(&self, [golden, actual]: [&str; 2]) -> String {
        let order = |statement: &&str| match word(statement, 0) {
            "layout" => 1,
            "end" | "" => 2,
            TICK => 3,
            _ => 0,
        };
        let first = core::cmp::min_by_key(actual, golden, order);
        let what = match word(first, 0) {
            "layout" => "other layout",
            "end" | "" => return "another number of ticks".into(),
            "bytes" | "load" => return "another snapshot".into(),
            "events" | "rate" => return "another command".into(),
            "view" => return "another view".into(),
            _ => "another command",
        };
        let name = word(first, 1);
        format!(
            "{what} for {}",
            self.of_view_key(first).or(self.0.get(name).copied()).unwrap_or(name)
        )
    }
}

fn word(statement: &str, index: usize) -> &str {
    statement.split(' ').nth(index).unwrap_or_default()
}

/// A file's lines, however it was saved, but for blank ones and comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The statements that matter, with a run of ticks as a step for each.
fn steps(tape: &str) -> impl Iterator<Item = &str> {
    lines(tape).filter(|line| !IGNORED.contains(&word(line, 0))).flat_map(|line| {
        let ticks = line.strip_prefix("tick ").and_then(|count| count.parse().ok());
        ticks.map_or(repeat_n(line, 1), |ticks| repeat_n(TICK, ticks))
    })
}
