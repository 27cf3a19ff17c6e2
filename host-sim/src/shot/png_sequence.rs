//! Numbered PNG files, in a folder that appears when they are all there.

use crate::files;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use wobble_file_store::{DraftFolder, remove_abandoned_drafts};
use wobble_raster::Picture;

pub struct PngSequence {
    folder: PathBuf,
    draft: DraftFolder,
    written: u32,
}

impl PngSequence {
    /// Refuses a folder that holds anything, as frames of an older shot would mix with these.
    pub fn start(folder: &Path) -> Result<Self> {
        let name = folder.display();
        ensure!(!files::is_stream(folder), "--pngs needs a folder, and {name} is a stream");
        remove_abandoned_drafts(folder);
        let is_free =
            !folder.exists() || fs::read_dir(folder).is_ok_and(|mut files| files.next().is_none());
        ensure!(is_free, "{name} is not an empty folder; name a new one");
        let beside = if folder.exists() { folder } else { folder.parent().unwrap_or(folder) };
        let here = Path::new(".").join(beside);
        ensure!(here.is_dir(), "cannot write {name}: there is no folder {}", beside.display());
        let draft = DraftFolder::create(&here).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { folder: folder.into(), draft, written: 0 })
    }

    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        self.written += 1;
        let write = || {
            let mut file =
                BufWriter::new(File::create(self.draft.path().join(file_name(self.written)))?);
            picture.write_png(&mut file).and_then(|()| file.flush())
        };
        write().with_context(|| format!("cannot write {}", self.folder.display()))
    }

    pub fn finish(self) -> Result<()> {
        let mut names = (1..=self.written).map(file_name);
        let place =
            |name: String| fs::rename(self.draft.path().join(&name), self.folder.join(&name));
        fs::create_dir_all(&self.folder)
            .and_then(|()| names.try_for_each(place))
            .with_context(|| format!("cannot write {}", self.folder.display()))
    }
}

fn file_name(number: u32) -> String {
    format!("{number:04}.png")
}
