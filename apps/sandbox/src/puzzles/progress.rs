//! The player's best results, and the file that keeps them.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::{fmt, str::FromStr};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::hash_fields;
use wobble_contracts::host::{Message, Path, Request};
use wobble_kit::storage::{AutosaveFile, FileEvent};
use wobble_kit::text::{END, Fields, ReadError, body_up_to};

const FOLDER: &str = "puzzles";
const FILE: &str = "puzzles/progress";
/// The start of the path of each file that has stood in for a damaged one.
const FALLBACK: &str = "puzzles/progress-";
const HEADER: &str = "wobble-puzzles";
/// The version that is written, and the newest that is read.
const VERSION: u32 = 1;
/// The most puzzles that a file holds. It bounds the memory that reading takes.
const MAX_PUZZLES: usize = 4096;

/// The best win of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// From 1 to 3.
    pub stars: u32,
    /// The ink that it took.
    pub ink: u32,
}
hash_fields!(Score { stars, ink });

/// The best score of each solved puzzle, by its key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress(BTreeMap<String, Score>);

impl Progress {
    /// The best score of a puzzle, if it has been solved.
    pub fn score(&self, key: &str) -> Option<Score> {
        self.0.get(key).copied()
    }

    /// Keeps the most stars and the least ink.
    fn record(&mut self, key: String, score: Score) {
        if self.0.len() < MAX_PUZZLES || self.0.contains_key(&key) {
            let best = self.0.entry(key).or_insert(score);
            *best = Score { stars: best.stars.max(score.stars), ink: best.ink.min(score.ink) };
        }
    }

    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, score)| self.record(key, score));
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{HEADER} {VERSION}")?;
        for (key, Score { stars, ink }) in &self.0 {
            writeln!(out, "solved puzzle={key} stars={stars} ink={ink}")?;
        }
        writeln!(out, "{END}")
    }
}

impl FromStr for Progress {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut progress = Self::default();
        for line in body_up_to(text, HEADER, VERSION, MAX_PUZZLES)? {
            if line.word != "solved" {
                return Err(line.error("it should start with \"solved\""));
            }
            let (key, score) = line.read(solved)?;
            progress.record(key, score);
        }
        Ok(progress)
    }
}

fn solved(fields: &mut Fields) -> Result<(String, Score), String> {
    let key = fields.text("puzzle").ok_or("puzzle= is missing")?;
    let stars = fields.number("stars", [1.0, 3.0])?.ok_or("stars= is missing")?;
    let ink = fields.number("ink", [0.0, 100_000.0])?.ok_or("ink= is missing")?;
    Ok((key.into(), Score { stars: stars as u32, ink: ink as u32 }))
}

/// Keeps the progress in its file. The file is read again before each save and the two are merged,
/// so that a second window loses nothing.
#[derive(Debug, Default)]
pub struct ProgressFile {
    pub progress: Progress,
    /// It is opened in the first frame.
    file: Option<AutosaveFile>,
    has_unsaved_win: bool,
    /// What has been said about damaged files, which each win finds again.
    damage_reports: Vec<String>,
}

impl ProgressFile {
    pub fn record(&mut self, key: &str, score: Score, requests: &mut Vec<Request>) {
        self.progress.record(key.into(), score);
        self.file = Some(AutosaveFile::open(FILE, requests));
        self.has_unsaved_win = true;
    }

    /// Handles a frame's messages. Returns a sentence for the player if something failed.
    pub fn update(&mut self, messages: &[Message], requests: &mut Vec<Request>) -> Option<String> {
        let file = self.file.get_or_insert_with(|| {
            requests.extend(Path::new(FOLDER).map(Request::List));
            AutosaveFile::open(FILE, requests)
        });
        let mut report = None;
        for message in messages {
            read_fallbacks(message, &mut self.progress, requests);
            match file.handle_message(message, requests) {
                Some(FileEvent::Loaded(stored)) => self.progress.merge(stored),
                // The launcher stays open after a failure, and relies on the app to say why.
                Some(FileEvent::Failed(reason)) if matches!(message, Message::Failed(..)) => {
                    report = Some(reason);
                }
                Some(FileEvent::Failed(reason)) if !self.damage_reports.contains(&reason) => {
                    self.damage_reports.push(reason.clone());
                    report = Some(reason);
                }
                _ => {}
            }
        }
        if self.has_unsaved_win {
            file.mark_dirty();
        }
        // A save that failed is tried again on leaving.
        if self.has_unsaved_win || messages.contains(&Message::Closing) {
            let before = requests.len();
            file.save(|| &self.progress, requests);
            self.has_unsaved_win &= requests.len() == before;
        }
        report
    }
}

/// Adds the wins that were saved elsewhere while the file was damaged.
fn read_fallbacks(message: &Message, progress: &mut Progress, requests: &mut Vec<Request>) {
    match message {
        Message::Listed(folder, names) if folder.as_str() == FOLDER => {
            let paths = names.iter().map(|name| format!("{FOLDER}/{name}"));
            let fallbacks = paths.filter(|it| it.starts_with(FALLBACK) && it.ends_with(".txt"));
            requests.extend(fallbacks.flat_map(Path::new).map(Request::Load));
        }
        Message::Loaded(file, text) if file.as_str().starts_with(FALLBACK) => {
            progress.merge(text.parse().unwrap_or_default());
        }
        _ => {}
    }
}

impl StateHash for ProgressFile {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.file).add(&self.has_unsaved_win);
        for (key, score) in &self.progress.0 {
            hasher.add(key).add(score);
        }
    }
}
