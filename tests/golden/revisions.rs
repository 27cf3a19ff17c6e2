//! The rule that a run's state hash may change only when a revision rises.

use std::fmt;

/// A run's state hash, and the revisions that produced it. It is one line of the stored table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub name: String,
    pub hash: u64,
    pub core_revision: u32,
    /// An op script runs no app, so it has none.
    pub app_revision: Option<u32>,
}

impl Row {
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        Some(Self {
            name: words.next()?.into(),
            hash: u64::from_str_radix(words.next()?, 16).ok()?,
            core_revision: words.next()?.strip_prefix("core=")?.parse().ok()?,
            app_revision: match words.next() {
                Some(word) => Some(word.strip_prefix("app=")?.parse().ok()?),
                None => None,
            },
        })
    }

    /// Whether one revision is higher than in `stored`, and neither is lower.
    fn has_newer_revisions_than(&self, stored: &Self) -> bool {
        let core = self.core_revision.cmp(&stored.core_revision);
        let app = self.app_revision.cmp(&stored.app_revision);
        core.is_ge() && app.is_ge() && (core.is_gt() || app.is_gt())
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:<24} {:016x} core={}", self.name, self.hash, self.core_revision)?;
        self.app_revision.map_or(Ok(()), |revision| write!(out, " app={revision}"))
    }
}

/// Panics if a row differs from the stored row of the same name, and no revision has risen.
pub fn assert_changes_raise_a_revision(stored: &[Row], current: &[Row]) {
    let mut changes = String::new();
    for row in current {
        let Some(old) = stored.iter().find(|old| old.name == row.name) else { continue };
        if row != old && !row.has_newer_revisions_than(old) {
            changes += &format!("- {old}\n+ {row}\n");
        }
    }
    assert!(
        changes.is_empty(),
        "these runs changed, but no revision was raised:\n{changes}\
         If the change is meant, raise `wobble_core::REVISION` or the app's `revision`, and update \
         the snapshots again. If you edited the tape or the script itself, delete its stored row."
    );
}

fn check(stored: &str, current: &str) {
    assert_changes_raise_a_revision(
        &[Row::parse(stored).unwrap()],
        &[Row::parse(current).unwrap()],
    );
}

#[test]
#[should_panic(expected = "no revision was raised")]
fn a_tapes_hash_cannot_change_under_the_same_revisions() {
    check("tape aa core=1 app=4", "tape ab core=1 app=4");
}

#[test]
#[should_panic(expected = "no revision was raised")]
fn a_scripts_hash_cannot_change_under_the_same_core() {
    check("script aa core=1", "script ab core=1");
}

#[test]
#[should_panic(expected = "no revision was raised")]
fn one_revision_cannot_fall_while_the_other_rises() {
    check("tape aa core=1 app=4", "tape ab core=2 app=3");
}

#[test]
fn a_hash_can_change_when_either_revision_rises() {
    check("tape aa core=1 app=4", "tape ab core=2 app=4");
    check("tape aa core=1 app=4", "tape ab core=1 app=5");
    check("script aa core=1", "script ab core=2");
}
