//! One engine of a recording, and the statements that a recording adds for it.

use crate::wobble::CAPACITY;
use crate::words::{self, Cause, layout_box, point, quoted, whole_number};
use crate::{Engine, Script, Wobble, capacity, setters};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use base64::{Engine as _, engine::general_purpose::STANDARD};
use wobble_core::{Capacity, Handle, LayoutBox, Physics, Surface, Vec2, ViewId, WorldId};

const FORMS: [&str; 10] = [
    "engine NAME",
    "viewport SURFACE W H [X Y]",
    "root WORLD SURFACE X Y",
    "view NAME ID [LABEL]",
    "object NAME HANDLE [LABEL]",
    "layout VIEW SURFACE X Y W H` or `layout VIEW none",
    "events [N]",
    "bytes BASE64",
    "load",
    "end TICKS",
];

/// An engine, and what a recording has said about its objects and views.
#[derive(Debug)]
pub struct Instance {
    pub(crate) name: String,
    script: Script,
    /// The engine's size, until the first statement that needs the engine allocates it.
    capacity: Option<Capacity>,
    /// The bytes that wait for a `load`.
    pub(crate) snapshot: Vec<u8>,
    labels: BTreeMap<ViewId, String>,
    roots: BTreeMap<Handle, [Vec2; 2]>,
    pub(crate) seconds: f64,
}

impl Instance {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            script: Script::on(Wobble::new(Capacity::new())),
            capacity: Some(CAPACITY),
            snapshot: Vec::new(),
            labels: BTreeMap::new(),
            roots: BTreeMap::new(),
            seconds: 0.0,
        }
    }

    /// What is being driven.
    pub fn engine(&self) -> &Wobble {
        &self.script.engine
    }

    /// An object's name, or `-`.
    pub fn name_of(&self, object: impl Into<Handle>) -> &str {
        self.script.name_of(object.into().0.into())
    }

    /// What a recording calls a view: its label, or else its name.
    pub fn label_of(&self, view: ViewId) -> Option<&str> {
        self.labels.get(&view).map(String::as_str)
    }

    /// Where the top left corner of a world's surface is, in the viewport's coordinates.
    pub fn root(&self, world: WorldId, surface: Surface) -> Vec2 {
        self.roots.get(&world.into()).map_or(Vec2::ZERO, |roots| roots[surface as usize])
    }

    pub(crate) fn tick(&mut self) {
        self.allocated().engine.tick();
        self.seconds += 1.0 / f64::from(self.engine().physics.tick_rate());
    }

    /// Runs a statement of a recording, and returns what it prints.
    pub(crate) fn recorded_statement(
        &mut self,
        line: &str,
        words: &[&str],
    ) -> Result<String, Cause> {
        self.script.takes_ids = true;
        match *words {
            ["capacity", ref pairs @ ..] => {
                let before = self.capacity.ok_or("`capacity` goes before the first call")?;
                self.capacity = Some(capacity::read(before, pairs)?);
            }
            ["root", world, surface, x, y] => {
                let roots = self.roots.entry(Handle(self.script.object(world)?)).or_default();
                roots[words::surface(surface)? as usize] = point(x, y)?.sanitized();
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
            ["load"] => {
                let bytes = core::mem::take(&mut self.snapshot);
                self.allocated().engine.physics.load(&bytes).map_err(|error| error.to_string())?;
            }
            ["events", count] => {
                let count = whole_number(count)? as usize;
                let physics = &mut self.allocated().engine.physics;
                core::iter::from_fn(|| physics.take_event()).take(count).for_each(drop);
            }
            ["node" | "remove", ..] => return Err("a recording lays out with `layout`".into()),
            [first, ..] if words != ["events"] => {
                words::expected_form(&FORMS, first).map_or(Ok(()), Err)?;
                return self.statement(words);
            }
            _ => return self.statement(words),
        }
        Ok(String::new())
    }

    /// Runs a statement of any op script, and returns what it prints.
    pub(crate) fn statement(&mut self, words: &[&str]) -> Result<String, Cause> {
        let script = self.allocated();
        match *words {
            ["do", object, ref rest @ ..] if setters::run(script, object, rest)? => {
                Ok(String::new())
            }
            _ => script.statement(words, &mut |_| {}),
        }
    }

    fn allocated(&mut self) -> &mut Script {
        if let Some(capacity) = self.capacity.take() {
            self.script.engine.physics = Physics::boxed(capacity);
        }
        &mut self.script
    }

    fn lay_out(&mut self, view: &str, layout: Option<LayoutBox>) -> Result<(), Cause> {
        let view = ViewId(self.script.node(view)?);
        self.script.engine.nodes.recorded(view).layout = layout;
        Ok(())
    }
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
