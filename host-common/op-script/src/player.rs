//! Reads a file's header and its end, and passes the rest to its engines.

use crate::script::tick_count;
use crate::words::{self, Cause, layout_box, whole_number};
use crate::{Instance, ScriptError, Wobble};
use alloc::string::String;
use alloc::{format, vec, vec::Vec};
use core::fmt::Write;
use wobble_core::{LayoutBox, Surface};

/// The newest version of the format.
pub const RECORDING_VERSION: u32 = 1;

/// The first word of a recording.
const MAGIC: &str = "wobble-recording";

/// The engine that statements are for until an `engine` statement names another.
const FIRST_ENGINE: &str = "main";
const MAX_ENGINES: usize = 8;

/// Whether the first statement of `text` is a recording's header.
pub fn is_recording(text: &str) -> bool {
    words::lines(text).find_map(|line| words::words(line).next()) == Some(MAGIC)
}

/// How far a file has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Start,
    /// It has no header, and so is a plain op script.
    Script,
    Recording,
    Ended,
}

/// A recording or a plain op script being run on Wobble's core, a line at a time.
#[derive(Debug)]
pub struct Player {
    instances: Vec<Instance>,
    /// Which of them statements are for.
    current: usize,
    stage: Stage,
    line: u64,
    core_revision: Option<u32>,
    /// The ticks of all statements so far.
    ticks: u64,
    /// How many of them have yet to be run.
    ticks_due: u32,
    viewports: [Option<LayoutBox>; 2],
}

impl Default for Player {
    fn default() -> Self {
        Self {
            instances: vec![Instance::new(FIRST_ENGINE)],
            current: 0,
            stage: Stage::Start,
            line: 0,
            core_revision: None,
            ticks: 0,
            ticks_due: 0,
            viewports: [None; 2],
        }
    }
}

impl Player {
    /// The engine that the last statement was for.
    pub fn engine(&self) -> &Wobble {
        self.instances[self.current].engine()
    }

    /// Every engine. A page may have several.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// The most time that any engine has ticked through.
    pub fn seconds(&self) -> f64 {
        self.instances.iter().map(|instance| instance.seconds).fold(0.0, f64::max)
    }

    /// The revision of the core that made the recording.
    pub fn core_revision(&self) -> Option<u32> {
        self.core_revision
    }

    /// The part of a surface that the user saw, if the recording has said.
    pub fn viewport(&self, surface: Surface) -> Option<LayoutBox> {
        self.viewports[surface as usize]
    }

    /// Runs the next line, writes what it prints to `out`, and calls `after_tick` after every tick.
    pub fn run_line(
        &mut self,
        line: &str,
        out: &mut impl Write,
        mut after_tick: impl FnMut(&Wobble),
    ) -> Result<(), ScriptError> {
        let printed = self.read_line(line)?;
        while self.run_due_tick() {
            after_tick(self.engine());
        }
        out.write_str(&printed).map_err(|_| self.error("the output is closed".into()))
    }

    /// Checks, after the last line, that a recording was complete.
    pub fn finish(&self) -> Result<(), ScriptError> {
        if self.stage == Stage::Recording { Err(self.error(cut_off(self.ticks))) } else { Ok(()) }
    }

    /// Runs the next line but for its ticks, which are left due. Returns what it prints.
    pub(crate) fn read_line(&mut self, line: &str) -> Result<String, ScriptError> {
        self.line += 1;
        self.statement(line).map_err(|cause| self.error(cause))
    }

    pub(crate) fn is_tick_due(&self) -> bool {
        self.ticks_due > 0
    }

    /// Runs a tick if one is due, and says whether it was.
    pub(crate) fn run_due_tick(&mut self) -> bool {
        let is_due = self.is_tick_due();
        if is_due {
            self.ticks_due -= 1;
            self.instances[self.current].tick();
        }
        is_due
    }

    fn error(&self, cause: Cause) -> ScriptError {
        ScriptError { line: self.line, cause }
    }

    fn statement(&mut self, line: &str) -> Result<String, Cause> {
        let words: Vec<&str> = words::words(line).collect();
        if self.stage == Stage::Start && words.first().is_some_and(|first| *first != MAGIC) {
            self.stage = Stage::Script;
        }
        let instance = &mut self.instances[self.current];
        match (self.stage, &words[..]) {
            (_, []) => {}
            (Stage::Start, [_, rest @ ..]) => {
                self.core_revision = Some(read_header(rest)?);
                self.stage = Stage::Recording;
            }
            (_, [MAGIC, ..]) => return Err(format!("`{MAGIC}` must be the first statement")),
            (Stage::Ended, _) => return Err("the recording goes on after its `end`".into()),
            (_, ["tick", count]) => {
                self.ticks_due = tick_count(count)?;
                self.ticks += u64::from(self.ticks_due);
            }
            (Stage::Script, ["rate", _]) if self.ticks > 0 => {
                return Err("`rate` goes before the first tick".into());
            }
            (Stage::Script, _) => return instance.statement(&words),
            (_, ["input", ..]) => {}
            (_, ["engine", name]) => self.switch_to(name)?,
            (_, ["viewport", surface, width, height]) => {
                self.set_viewport(layout_box(surface, ["0", "0", width, height])?)?;
            }
            (_, ["viewport", surface, width, height, x, y]) => {
                self.set_viewport(layout_box(surface, [x, y, width, height])?)?;
            }
            (_, ["end", ticks]) => self.end(whole_number(ticks)?)?,
            _ => return instance.recorded_statement(line, &words),
        }
        Ok(String::new())
    }

    fn switch_to(&mut self, name: &str) -> Result<(), Cause> {
        if self.instances.iter().all(|instance| instance.name != name) {
            if self.instances.len() == MAX_ENGINES {
                return Err(format!("over the limit of {MAX_ENGINES} engines"));
            }
            self.instances.push(Instance::new(name));
        }
        self.current = self.instances.iter().take_while(|instance| instance.name != name).count();
        Ok(())
    }

    fn set_viewport(&mut self, viewport: LayoutBox) -> Result<(), Cause> {
        let LayoutBox { surface, position, size, .. } = viewport;
        let is_finite = [position.x, position.y, size.x, size.y].iter().all(|it| it.is_finite());
        if !is_finite || size.x < 0.0 || size.y < 0.0 {
            return Err("a viewport's numbers must be finite, and its size not negative".into());
        }
        self.viewports[surface as usize] = Some(viewport);
        Ok(())
    }

    fn end(&mut self, ticks: u32) -> Result<(), Cause> {
        if u64::from(ticks) != self.ticks {
            return Err(other_length(ticks, self.ticks));
        }
        if self.instances.iter().any(|instance| !instance.snapshot.is_empty()) {
            return Err("`bytes` has no `load` after it".into());
        }
        self.stage = Stage::Ended;
        Ok(())
    }
}

pub(crate) fn cut_off(ticks: u64) -> Cause {
    format!("the recording is cut off: it has no `end` after its {ticks} ticks")
}

pub(crate) fn other_length(stated: u32, ticks: u64) -> Cause {
    format!("`end` says {stated} ticks, but the recording has {ticks}")
}

/// Checks the version in the header's words after the first, and returns the core's revision.
fn read_header(words: &[&str]) -> Result<u32, Cause> {
    let version = words.first().and_then(|word| word.parse().ok());
    let core = words.iter().find_map(|word| word.strip_prefix("core=")?.parse().ok());
    match (version, core) {
        (Some(RECORDING_VERSION), Some(core)) => Ok(core),
        (Some(version), _) if version > RECORDING_VERSION => Err(format!(
            "version {version} needs a newer Wobble; this reads up to {RECORDING_VERSION}"
        )),
        _ => Err(format!("expected `{MAGIC} {RECORDING_VERSION} core=REVISION`")),
    }
}
