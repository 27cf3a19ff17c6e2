//! Folders of documents, over a store that changes behind their backs.

use std::{collections::BTreeMap, convert::Infallible, fmt, str::FromStr};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::host::{Message, Path, Request, Store};
use wobble_kit::storage::{DocumentFolder, FileEvent, Recoverable, Recovery};

type Disk = BTreeMap<Path, String>;

#[derive(Clone, Debug, PartialEq)]
struct Note(String);

impl FromStr for Note {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.into()))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Recoverable for Note {
    fn fingerprint(&self) -> u64 {
        StateHasher::of(&self.0)
    }

    fn has_user_work(&self) -> bool {
        true
    }
}

fn path(name: &str) -> Path {
    Path::new(format!("notes/{name}.txt")).unwrap()
}

/// Serves `requests` and all that follow from them. Returns the events.
fn serve<E>(
    disk: &mut Disk,
    mut requests: Vec<Request>,
    mut handle: impl FnMut(&Message, &mut Vec<Request>) -> Option<E>,
) -> Vec<E> {
    let mut events = Vec::new();
    while !requests.is_empty() {
        let reply = disk.serve(&requests.remove(0));
        events.extend(handle(&reply, &mut requests));
    }
    events
}

fn listed(disk: &mut Disk) -> DocumentFolder<Note> {
    let mut folder = DocumentFolder::new("notes");
    let mut requests = Vec::new();
    folder.refresh(&mut requests);
    serve(disk, requests, |reply, requests| folder.handle_message(reply, requests));
    folder
}

#[test]
fn names_in_any_script_get_labels_that_can_be_drawn_and_told_apart() {
    let names = ["Zoë", "Zoe", "Zoe\u{308}", "Zoe (2)", "物理", "化学", "Машина"];
    let folder = listed(&mut names.map(|name| (path(name), String::new())).into());
    let labels: Vec<_> = folder.entries().iter().map(|entry| &entry.label).collect();
    assert_eq!(labels, ["Hua Xue", "Mashina", "Wu Li", "Zoe", "Zoe (2)", "Zoe (3)", "Zoe (4)"]);
    assert_eq!(folder.find("Zoe").unwrap().label, "Zoe");
}

#[test]
fn a_file_that_appeared_after_the_listing_is_replaced_only_by_a_second_save() {
    let mut disk = Disk::new();
    let mut folder = listed(&mut disk);
    disk.insert(path("One"), "theirs".into());
    let mut save = |disk: &mut Disk| {
        let mut requests = Vec::new();
        folder.save("One", &Note("mine".into()), &mut requests).unwrap();
        serve(disk, requests, |reply, requests| folder.handle_message(reply, requests))
    };
    assert!(matches!(save(&mut disk)[..], [FileEvent::Failed(_)]));
    assert_eq!(disk[&path("One")], "theirs");
    assert_eq!(save(&mut disk), [FileEvent::Saved("One".into())]);
    assert_eq!(disk[&path("One")], "mine");
}

#[test]
fn a_document_whose_file_was_removed_is_unsaved_again() {
    let note = Note("mine".into());
    let mut disk = Disk::from([(path("One"), note.to_string())]);
    let mut recovery = Recovery::new("notes");
    recovery.mark_saved(&note);
    let removal = vec![Request::Remove(path("One"))];
    serve(&mut disk, removal, |reply, requests| recovery.handle_message(reply, requests));
    recovery.protect(note);
    let mut requests = Vec::new();
    recovery.update(&mut requests);
    serve(&mut disk, requests, |reply, requests| recovery.handle_message(reply, requests));
    assert_eq!(disk, Disk::from([(path("Unsaved 1"), "mine".into())]));
}
