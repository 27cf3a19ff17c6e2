//! Keeps apps' files in a folder, on a computer or an SD card. Internal to Wobble.
//!
//! A card cannot swap one file for another in a single step, so a save takes four, and power may
//! fail between any two:
//!
//! 1. The text is written to `NAME.part`, which nothing reads.
//! 2. That becomes `NAME.new`, which is therefore always whole.
//! 3. `NAME` becomes `NAME.bak`, and stays for the player to go back to.
//! 4. `NAME.new` becomes `NAME`. Until then it stands in for a `NAME` that is missing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use wobble_contracts::host::{MAX_FILE_BYTES, Path, Store};

const DRAFT: &str = ".part";
const WHOLE: &str = ".new";
const BACKUP: &str = ".bak";

/// A [`Store`] on a file system. The folder is made by the first save.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    explain: fn(&io::Error) -> String,
}

impl Folder {
    /// The files under `root`. `explain` puts the system's errors in words for the player.
    pub fn new(root: PathBuf, explain: fn(&io::Error) -> String) -> Self {
        Self { root, explain }
    }

    fn place(&self, path: &Path, suffix: &str) -> PathBuf {
        self.root.join(format!("{path}{suffix}"))
    }

    fn read(&self, file: &Path) -> io::Result<Option<String>> {
        let mut places = ["", WHOLE].into_iter().map(|suffix| File::open(self.place(file, suffix)));
        let Some(source) = places.find_map(|opened| if_there(opened).transpose()) else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        source?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("it is over {} KiB", MAX_FILE_BYTES >> 10)));
        }
        let not_text = |_| io::Error::other("it is not UTF-8 text; save it as UTF-8");
        String::from_utf8(bytes).map(Some).map_err(not_text)
    }

    fn write(&self, file: &Path, text: &str) -> io::Result<()> {
        let [place, draft, whole] = ["", DRAFT, WHOLE].map(|suffix| self.place(file, suffix));
        fs::create_dir_all(place.parent().unwrap_or(&self.root))?;
        self.finish_cut_off_save(file)?;
        let mut out = File::create(&draft)?;
        out.write_all(text.as_bytes())?;
        out.sync_all()?;
        // A console cannot rename a file that is open.
        drop(out);
        fs::rename(draft, &whole)?;
        self.back_up(file)?;
        fs::rename(whole, place)
    }

    fn finish_cut_off_save(&self, file: &Path) -> io::Result<()> {
        let [place, whole] = ["", WHOLE].map(|suffix| self.place(file, suffix));
        match (whole.exists(), place.exists()) {
            (true, true) => fs::remove_file(whole),
            (true, false) => fs::rename(whole, place),
            (false, _) => Ok(()),
        }
    }

    fn back_up(&self, file: &Path) -> io::Result<()> {
        let [place, backup] = ["", BACKUP].map(|suffix| self.place(file, suffix));
        if !place.exists() {
            return Ok(());
        }
        if_there(fs::remove_file(&backup))?;
        fs::rename(place, backup)
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in if_there(fs::read_dir(self.place(folder, "")))?.into_iter().flatten() {
            let name = entry?.file_name();
            let name =
                name.to_str().filter(|name| !name.ends_with(DRAFT) && !name.ends_with(BACKUP));
            names.extend(name.map(|name| name.strip_suffix(WHOLE).unwrap_or(name).to_owned()));
        }
        Ok(names)
    }
}

fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

impl Store for Folder {
    fn load(&mut self, file: &Path) -> Result<Option<String>, String> {
        self.read(file).map_err(|error| (self.explain)(&error))
    }

    fn save(&mut self, file: &Path, text: &str) -> Result<(), String> {
        self.write(file, text).map_err(|error| {
            // If this fails too, the first failure is still the one to tell.
            fs::remove_file(self.place(file, DRAFT)).ok();
            (self.explain)(&error)
        })
    }

    fn remove(&mut self, file: &Path) -> Result<(), String> {
        let removed = self.finish_cut_off_save(file).and_then(|()| self.back_up(file));
        removed.map_err(|error| (self.explain)(&error))
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<String>, String> {
        self.names(folder).map_err(|error| (self.explain)(&error))
    }
}
