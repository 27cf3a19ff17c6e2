//! Saves that finish, fail and are cut off.

use std::fs;
use tempfile::TempDir;
use wobble_contracts::host::{MAX_FILE_BYTES, Message, Path, Request, Store};
use wobble_file_store::Folder;

/// Names and contents.
type Files<'a> = [(&'a str, &'a [u8])];

fn path(text: &str) -> Path {
    Path::new(text).unwrap()
}

/// A folder in which `scenes` holds these files.
fn holding(files: &Files) -> (TempDir, Folder) {
    let root = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::create_dir_all(root.path().join("scenes")).unwrap();
        fs::write(root.path().join("scenes").join(name), bytes).unwrap();
    }
    let folder = Folder::new(root.path().into(), ToString::to_string);
    (root, folder)
}

fn listed(folder: &mut Folder) -> Vec<String> {
    match folder.serve(&Request::List(path("scenes"))) {
        Message::Listed(_, names) => names,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_save_and_a_removal_both_keep_the_text_from_before() {
    let (root, mut folder) = holding(&[]);
    let car = path("scenes/car");
    let backup = || fs::read_to_string(root.path().join("scenes/car.bak")).unwrap();
    assert_eq!((folder.load(&car), listed(&mut folder)), (Ok(None), vec![]));
    for text in ["one", "two", "three"] {
        folder.save(&car, text).unwrap();
    }
    assert_eq!((folder.load(&car), backup()), (Ok(Some("three".into())), "two".into()));
    folder.remove(&car).unwrap();
    assert_eq!(
        (folder.load(&car), listed(&mut folder), backup()),
        (Ok(None), vec![], "three".into())
    );
}

#[test]
fn a_save_cut_off_after_any_step_leaves_a_whole_file_that_the_next_save_keeps() {
    let cut_off: [(&Files, &str); 3] = [
        (&[("car", b"old"), ("car.part", b"ne")], "old"),
        (&[("car", b"old"), ("car.new", b"new")], "old"),
        (&[("car.bak", b"old"), ("car.new", b"new")], "new"),
    ];
    for (files, survivor) in cut_off {
        let (root, mut folder) = holding(files);
        let car = path("scenes/car");
        assert_eq!(folder.load(&car), Ok(Some(survivor.into())));
        assert_eq!(listed(&mut folder), ["car"]);
        folder.save(&car, "next").unwrap();
        assert_eq!(folder.load(&car), Ok(Some("next".into())));
        assert_eq!(fs::read_to_string(root.path().join("scenes/car.bak")).unwrap(), survivor);
    }
}

#[test]
fn a_save_that_fails_says_so_and_changes_nothing() {
    let (root, mut folder) = holding(&[("car", b"old")]);
    let car = path("scenes/car");
    fs::create_dir(root.path().join("scenes/car.part")).unwrap();
    assert!(matches!(folder.serve(&Request::Save(car.clone(), "new".into())), Message::Failed(..)));
    assert_eq!(folder.load(&car), Ok(Some("old".into())));
}

#[test]
fn a_file_that_is_too_large_or_not_text_is_refused_by_cause() {
    let (_root, mut folder) =
        holding(&[("big", &vec![b' '; MAX_FILE_BYTES + 1]), ("odd", b"\xff\xfe")]);
    assert_eq!(folder.load(&path("scenes/big")).unwrap_err(), "it is over 512 KiB");
    assert!(folder.load(&path("scenes/odd")).unwrap_err().contains("UTF-8"));
}

#[test]
fn no_path_leads_out_of_the_folder() {
    for text in ["", "/etc", "../up", "a/../../up", "a//b", r"a\b", "c:", "a/.hidden", "a\0", "a "]
    {
        assert!(Path::new(text).is_err(), "{text:?}");
    }
}
