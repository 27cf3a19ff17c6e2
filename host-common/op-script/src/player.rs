//! The statements that a recording adds to an op script.

use crate::script::tick_count;
use crate::wobble::CAPACITY;
use crate::words::{self, Cause, float, quoted, whole_number};
use crate::{Engine, Script, ScriptError, Wobble, capacity, setters};
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::{format, vec::Vec};
use base64::{Engine as _, engine::general_purpose::STANDARD};
use core::fmt::Write;
use wobble_core::{Capacity, Handle, LayoutBox, Physics, Surface, ViewId, vec2};

/// The newest version of the format.
pub const RECORDING_VERSION: u32 = 1;

/// The first word of a recording.
const MAGIC: &str = "wobble-recording";

const FORMS: [&str; 8] = [
    "viewport SURFACE W H [X Y]",
    "view NAME ID [LABEL]",
    "object NAME HANDLE [LABEL]",
    "layout VIEW SURFACE X Y W H` or `layout VIEW none",
    "events [N]",
    "bytes BASE64",
    "load",
    "end TICKS",
];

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
    script: Script,
    stage: Stage,
    line: u64,
    /// The engine's size, until the first statement that needs the engine allocates it.
    capacity: Option<Capacity>,
    core_revision: Option<u32>,
    /// The ticks of all statements so far.
    ticks: u64,
    /// How many of them have yet to be run.
    ticks_due: u32,
    snapshot: Vec<u8>,
    viewports: [Option<LayoutBox>; 2],
    labels: BTreeMap<ViewId, String>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            script: Script::on(Wobble::new(Capacity::new())),
            stage: Stage::Start,
            line: 0,
            capacity: Some(CAPACITY),
            core_revision: None,
            ticks: 0,
            ticks_due: 0,
            snapshot: Vec::new(),
            viewports: [None; 2],
            labels: BTreeMap::new(),
        }
    }
}

impl Player {
    /// What is being driven.
    pub fn engine(&self) -> &Wobble {
        &self.script.engine
    }

    /// The revision of the core that made the recording.
    pub fn core_revision(&self) -> Option<u32> {
        self.core_revision
    }

    /// The part of a surface that the user saw, if the recording has said.
    pub fn viewport(&self, surface: Surface) -> Option<LayoutBox> {
        self.viewports[surface as usize]
    }

    /// An object's name, or `-`.
    pub fn name_of(&self, object: impl Into<Handle>) -> &str {
        self.script.name_of(object.into().0.into())
    }

    /// What a recording calls a view: its label, or else its name.
    pub fn label_of(&self, view: ViewId) -> Option<&str> {
        self.labels.get(&view).map(String::as_str)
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

    /// Runs a tick if one is due, and says whether it was.
    pub(crate) fn run_due_tick(&mut self) -> bool {
        let is_due = self.ticks_due > 0;
        if is_due {
            self.ticks_due -= 1;
            self.script.engine.tick();
        }
        is_due
    }

    fn error(&self, cause: Cause) -> ScriptError {
        ScriptError { line: self.line, cause }
    }

    fn statement(&mut self, line: &str) -> Result<String, Cause> {
        let words: Vec<&str> = words::words(line).collect();
        match (self.stage, &words[..]) {
            (_, []) => {}
            (Stage::Start, [MAGIC, rest @ ..]) => {
                self.core_revision = Some(read_header(rest)?);
                self.stage = Stage::Recording;
                self.script.takes_ids = true;
            }
            (_, [MAGIC, ..]) => return Err(format!("`{MAGIC}` must be the first statement")),
            (Stage::Ended, _) => return Err("the recording goes on after its `end`".into()),
            (Stage::Recording, _) => {
                if !self.describe(line, &words)? {
                    return self.call(&words);
                }
            }
            (Stage::Start | Stage::Script, ["rate", _]) if self.ticks > 0 => {
                return Err("`rate` goes before the first tick".into());
            }
            (Stage::Start | Stage::Script, _) => {
                self.stage = Stage::Script;
                return self.call(&words);
            }
        }
        Ok(String::new())
    }

    /// Runs a statement of a recording that does not touch the core, and says whether it was one.
    fn describe(&mut self, line: &str, words: &[&str]) -> Result<bool, Cause> {
        match *words {
            ["input", ..] => {}
            ["capacity", ref pairs @ ..] => {
                let before = self.capacity.ok_or("`capacity` goes before the first call")?;
                self.capacity = Some(capacity::read(before, pairs)?);
            }
            ["viewport", surface, width, height] => {
                self.set_viewport(layout_box(surface, ["0", "0", width, height])?)?;
            }
            ["viewport", surface, width, height, x, y] => {
                self.set_viewport(layout_box(surface, [x, y, width, height])?)?;
            }
            ["view", name, id, ..] => {
                let view = ViewId(whole_number(id)?);
                self.script.nodes.insert(name.into(), view.0);
                self.script.engine.nodes.recorded(view);
                self.labels.insert(view, label(line).unwrap_or(name).into());
            }
            ["object", name, handle, ..] => self.script.name_object(name, read_handle(handle)?),
            ["layout", view, "none"] => self.lay_out(view, None)?,
            ["layout", view, surface, x, y, width, height] => {
                self.lay_out(view, Some(layout_box(surface, [x, y, width, height])?))?;
            }
            ["bytes", text] => (STANDARD.decode_vec(text, &mut self.snapshot))
                .map_err(|_| format!("{} is not base64", quoted(text)))?,
            ["end", ticks] => self.end(whole_number(ticks)?)?,
            ["node" | "remove", ..] => return Err("a recording lays out with `layout`".into()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Runs a statement that needs the core.
    fn call(&mut self, words: &[&str]) -> Result<String, Cause> {
        if let Some(capacity) = self.capacity.take() {
            self.script.engine.physics = Physics::boxed(capacity);
        }
        let is_recording = self.stage == Stage::Recording;
        let physics = &mut self.script.engine.physics;
        match *words {
            ["tick", count] => {
                self.ticks_due = tick_count(count)?;
                self.ticks += u64::from(self.ticks_due);
            }
            ["events", count] if is_recording => {
                let count = whole_number(count)? as usize;
                core::iter::from_fn(|| physics.take_event()).take(count).for_each(drop);
            }
            ["do", object, ref rest @ ..] if setters::run(&mut self.script, object, rest)? => {}
            _ => {
                if is_recording && words != ["events"] {
                    words::expected_form(&FORMS, words[0]).map_or(Ok(()), Err)?;
                }
                return self.script.statement(words, &mut |_| {});
            }
        }
        Ok(String::new())
    }

    fn lay_out(&mut self, view: &str, layout: Option<LayoutBox>) -> Result<(), Cause> {
        let view = ViewId(self.script.node(view)?);
        self.script.engine.nodes.recorded(view).layout = layout;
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
        if !self.snapshot.is_empty() {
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

fn layout_box(surface: &str, [x, y, width, height]: [&str; 4]) -> Result<LayoutBox, Cause> {
    let position = vec2(float(x)?, float(y)?);
    Ok(LayoutBox::new(words::surface(surface)?, position, vec2(float(width)?, float(height)?)))
}

fn read_handle(word: &str) -> Result<u32, Cause> {
    let hex = word.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok());
    hex.or_else(|| word.parse().ok()).ok_or_else(|| format!("{} is not a handle", quoted(word)))
}

/// What follows a line's first three words, without the quotes around it.
fn label(line: &str) -> Option<&str> {
    let mut rest = line.trim();
    for _ in 0..3 {
        rest = rest.split_once(char::is_whitespace)?.1.trim_start();
    }
    Some(rest.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(rest))
}
