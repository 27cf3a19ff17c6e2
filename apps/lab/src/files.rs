//! What the Lab keeps: the setup that it was left with, and those that have been given names.

use crate::{Bench, Setup};
use alloc::vec::Vec;
use wobble_contracts::hash_fields;
use wobble_contracts::host::{Message, Request};
use wobble_kit::keeping::{Kept, News, Shelf};

const LAST: &str = "lab/last";
const SCENES: &str = "lab/scenes";

#[derive(Debug)]
pub struct Files {
    /// Those of this frame.
    pub requests: Vec<Request>,
    pub shelf: Shelf<Setup>,
    last: Option<Kept>,
    /// Whether the last setup is to be opened when it comes.
    resumes: bool,
}
hash_fields!(Files { shelf, last, resumes } skip { requests });

impl Files {
    pub fn new(resumes: bool) -> Self {
        Self { requests: Vec::new(), shelf: Shelf::new(SCENES), last: None, resumes }
    }

    /// Begins a frame.
    pub fn hear(&mut self, messages: &[Message]) -> Vec<News<Setup>> {
        self.requests.clear();
        let requests = &mut self.requests;
        let last = self.last.get_or_insert_with(|| Kept::open(LAST, requests));
        let news = messages.iter().filter_map(|message| {
            last.hear(message, requests).or(self.shelf.hear(message, requests))
        });
        news.filter(|news| self.resumes || !matches!(news, News::Found(_))).collect()
    }

    /// Keeps the bench for next time.
    pub fn close(&mut self, bench: &Bench) {
        if let Some(last) = &mut self.last {
            last.touch();
            last.save(|| bench.saved(), &mut self.requests);
        }
    }
}
