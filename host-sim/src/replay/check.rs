//! `--check`: a file of hashes, read a line at a time during the run.

use crate::terminal::{self, Progress};
use crate::{files, outcome::Outcome};
use anyhow::{Error, Result, bail};
use std::{cell::Cell, io::BufReader, path::Path, rc::Rc};
use wobble_replay::{CheckError, Checker, FrameHashes, Header};

pub struct Check {
    /// `None` once a difference has been reported. The run goes on, so its outputs are complete.
    checker: Option<Checker<Box<dyn Iterator<Item = String>>>>,
    source: Source,
}

struct Source {
    name: String,
    /// The error that ended the lines before the end of the file.
    read_error: Rc<Cell<Option<Error>>>,
}

impl Check {
    pub fn open(path: &Path, header: &Header) -> Result<Self> {
        let source = Source { name: path.display().to_string(), read_error: Rc::default() };
        let read_error = Rc::clone(&source.read_error);
        let lines = files::lines(BufReader::new(files::open(path)?), source.name.clone())
            .map_while(move |line| line.map_err(|error| read_error.set(Some(error))).ok());
        let checker = source.report(Checker::with_header(header, Box::new(lines) as _))?;
        Ok(Self { checker, source })
    }

    pub fn compare(&mut self, hashes: FrameHashes, progress: &mut Progress) -> Result<()> {
        if let Some(Err(error)) = self.checker.as_mut().map(|checker| checker.compare(hashes)) {
            progress.clear();
            self.checker = self.source.report(Err(error))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Outcome> {
        let Some(checker) = self.checker else { return Ok(Outcome::Differs) };
        let Some(remarks) = self.source.report(checker.finish())? else {
            return Ok(Outcome::Differs);
        };
        for remark in remarks {
            terminal::print_stderr(format_args!("note: {}: {remark}", self.source.name));
        }
        Ok(Outcome::Done)
    }
}

impl Source {
    /// A bad file is an error. A difference is reported, and gives `None`.
    fn report<T>(&self, result: Result<T, CheckError>) -> Result<Option<T>> {
        if let Some(error) = self.read_error.take() {
            return Err(error);
        }
        match result {
            Ok(value) => Ok(Some(value)),
            Err(CheckError::Damaged { line, cause, .. }) => bail!("{}:{line}: {cause}", self.name),
            Err(difference) => {
                terminal::print_stderr(format_args!("check failed: {}: {difference}", self.name));
                Ok(None)
            }
        }
    }
}
