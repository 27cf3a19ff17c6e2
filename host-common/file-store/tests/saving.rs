//! Saves that finish, fail and are cut off.

use std::fs::{self, File};
use std::io::Write;
use tempfile::TempDir;
use wobble_contracts::host::{MAX_FILE_BYTES, Message, Path, Request, Store};
use wobble_file_store::{AtomicFile, DraftFolder, FileSystem, Folder, NativeFileSystem};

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

#[test]
fn appending_creates_a_file_and_then_adds_to_it() {
    let folder = TempDir::new().unwrap();
    for text in ["one", "two"] {
        NativeFileSystem.append(&folder.path().join("a"), text).unwrap();
    }
    assert_eq!(contents(&folder), ["a=onetwo"]);
}

fn draft(folder: &TempDir, text: &str) -> AtomicFile {
    let mut file = AtomicFile::create(&folder.path().join("a")).unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

/// Every file in the folder as `NAME=TEXT`, sorted.
fn contents(folder: &TempDir) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let describe = |path: std::path::PathBuf| {
        format!("{}={}", path.file_name().unwrap().display(), fs::read_to_string(&path).unwrap())
    };
    let mut files: Vec<_> = paths.map(describe).collect();
    files.sort();
    files
}

#[test]
fn atomic_writers_do_not_disturb_each_other_or_files_of_similar_names() {
    let folder = TempDir::new().unwrap();
    for name in [".wobble-my-notes.part", "a", "a.new", "a.part"] {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    let [first, second, dropped] = ["first", "second", "dropped"].map(|text| draft(&folder, text));
    second.commit().unwrap();
    first.commit().unwrap();
    drop(dropped);
    let expected = [".wobble-my-notes.part=mine", "a.new=mine", "a.part=mine", "a=first"];
    assert_eq!(contents(&folder), expected);
}

#[test]
fn the_next_writer_removes_the_draft_of_a_killed_process_but_not_of_a_running_one() {
    let [elsewhere, folder] = [(); 2].map(|()| TempDir::new().unwrap());
    let running = draft(&elsewhere, "running");
    let original = fs::read_dir(&elsewhere).unwrap().next().unwrap().unwrap();
    // A link shares the lock of the running writer, and a plain file has none, as after a kill.
    fs::hard_link(original.path(), folder.path().join(original.file_name())).unwrap();
    File::create(folder.path().join(".wobble-4294967295-0.part")).unwrap();
    fs::create_dir_all(folder.path().join(".wobble-4294967295-0.part.d/frames")).unwrap();

    draft(&folder, "next").commit().unwrap();
    drop(running);
    let survivor = format!("{}=running", original.file_name().display());
    assert_eq!(contents(&folder), [survivor.as_str(), "a=next"]);
}

#[test]
fn a_draft_folder_is_gone_with_its_files_once_it_is_dropped() {
    let parent = TempDir::new().unwrap();
    let draft = DraftFolder::create(parent.path()).unwrap();
    fs::write(draft.path().join("0001.png"), "").unwrap();
    drop(draft);
    assert_eq!(contents(&parent), [""; 0]);
}
