//! Reads statements and prints their answers.

use crate::words::{self, Cause, MAX_QUOTED, number, quoted, whole_number, wire};
use crate::{Engine, POSE_PROPS, ScriptError, Wobble};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;
use wobble_contracts::wire::{Command, EventKind, Key, Kind, Query};
use wobble_core::Handle;

/// The most ticks in one `tick` statement: a day at 60 a second.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * 60;

/// Each statement's form, for the message when one is written wrong.
const FORMS: [&str; 14] = [
    "rate HZ",
    "tick N",
    "node NAME SURFACE X Y W H",
    "remove NODE",
    "do NAME COMMAND ARG…",
    "destroy NAME",
    "events",
    "print NAME QUERY…",
    "pick WORLD X Y SURFACE SLOP",
    "pose NODE",
    "ray WORLD X0 Y0 X1 Y1",
    "contacts NAME",
    "cast BODY X0 Y0 X1 Y1",
    "overlaps BODY X Y ANGLE",
];

/// A script being run, a line at a time.
#[derive(Debug)]
pub struct Script<E = Wobble> {
    pub(crate) engine: E,
    line: u64,
    has_ticked: bool,
    /// Whether a handle or a view's id may stand for a name, as it may in a recording.
    pub(crate) takes_ids: bool,
    pub(crate) nodes: BTreeMap<String, u32>,
    objects: BTreeMap<String, u32>,
    names: BTreeMap<u32, String>,
}

impl Script {
    /// A script on an empty [`Wobble`].
    pub fn new() -> Self {
        Self::on(Wobble::default())
    }
}

impl Default for Script {
    fn default() -> Self {
        Self::new()
    }
}

impl<E: Engine> Script<E> {
    /// A script on `engine`.
    pub fn on(engine: E) -> Self {
        Self {
            engine,
            line: 0,
            has_ticked: false,
            takes_ids: false,
            nodes: BTreeMap::new(),
            objects: BTreeMap::new(),
            names: BTreeMap::new(),
        }
    }

    /// What the script is driving.
    pub fn engine(&mut self) -> &mut E {
        &mut self.engine
    }

    /// Runs every line of `text`, and returns what they print. A line ends in LF, CRLF or CR.
    pub fn run(&mut self, text: &str) -> Result<String, ScriptError> {
        let mut printed = String::new();
        words::lines(text).try_for_each(|line| self.run_line(line, &mut printed))?;
        Ok(printed)
    }

    /// Runs the next line, and writes what it prints to `out`.
    pub fn run_line(&mut self, line: &str, out: &mut impl Write) -> Result<(), ScriptError> {
        self.run_line_with(line, out, &mut |_| {})
    }

    /// As [`run_line`](Self::run_line), and calls `after_tick` after every tick.
    pub fn run_line_with(
        &mut self,
        line: &str,
        out: &mut impl Write,
        after_tick: &mut dyn FnMut(&mut E),
    ) -> Result<(), ScriptError> {
        self.line += 1;
        let words: Vec<&str> = words::words(line).collect();
        self.statement(&words, after_tick)
            .and_then(|answer| out.write_str(&answer).map_err(|_| "the output is closed".into()))
            .map_err(|cause| ScriptError { line: self.line, cause })
    }

    /// Returns whole lines, so that a bad statement prints nothing.
    pub(crate) fn statement(
        &mut self,
        words: &[&str],
        after_tick: &mut dyn FnMut(&mut E),
    ) -> Result<String, Cause> {
        match *words {
            [] => {}
            ["rate", _] if self.has_ticked => {
                return Err("`rate` goes before the first tick".into());
            }
            ["rate", rate] => self.engine.set_rate(whole_number(rate)?)?,
            ["tick", count] => self.tick(tick_count(count)?, after_tick),
            ["node", name, surface, x, y, width, height] => {
                self.place_node(name, surface, [x, y, width, height])?;
            }
            ["remove", node] => self.engine.remove_node(self.node(node)?),
            ["do", object, command, ref arguments @ ..] => {
                self.command(object, command, arguments)?;
            }
            ["destroy", object] => self.engine.destroy(self.object(object)?),
            ["events"] => return Ok(self.events()),
            ["print", object, ref queries @ ..] => return self.print(object, queries),
            ["pick", world, x, y, surface, slop] => {
                let arguments = [number(x)?, number(y)?, number(surface)?, number(slop)?];
                let body = self.engine.query(Query::Pick.number(), self.object(world)?, arguments);
                return Ok(format!("pick {}\n", self.name_of(body)));
            }
            ["ray", world, x0, y0, x1, y1] => {
                let line = [number(x0)?, number(y0)?, number(x1)?, number(y1)?];
                return Ok(self.ray(self.object(world)?, line));
            }
            ["cast", body, x0, y0, x1, y1] => {
                let line = [number(x0)?, number(y0)?, number(x1)?, number(y1)?];
                return Ok(self.cast(self.object(body)?, line));
            }
            ["overlaps", body, x, y, angle] => {
                let pose = [number(x)?, number(y)?, number(angle)?];
                return Ok(self.overlaps(self.object(body)?, pose));
            }
            ["contacts", object] => return Ok(self.contacts(self.object(object)?)),
            ["pose", node] => {
                let pose = self.engine.pose(self.node(node)?);
                let pose = pose.ok_or_else(|| format!("the node {} was removed", quoted(node)))?;
                return Ok(format!("{node}{}\n", fields(POSE_PROPS.into_iter().zip(pose))));
            }
            [first, ref rest @ ..] => {
                words::expected_form(&FORMS, first).map_or(Ok(()), Err)?;
                let kind = wire(first, "a statement or a kind", Kind::from_name, Kind::number)?;
                let (name, params) = rest
                    .split_first()
                    .ok_or_else(|| format!("expected `{first:.MAX_QUOTED$} NAME KEY=VALUE…`"))?;
                return self.create(kind, name, params);
            }
        }
        Ok(String::new())
    }

    fn tick(&mut self, count: u32, after_tick: &mut dyn FnMut(&mut E)) {
        for _ in 0..count {
            self.has_ticked = true;
            self.engine.tick();
            after_tick(&mut self.engine);
        }
    }

    fn place_node(&mut self, name: &str, surface: &str, words: [&str; 4]) -> Result<(), Cause> {
        let surface = words::surface(surface)?;
        let mut rect = [0.0; 4];
        for (index, word) in words.into_iter().enumerate() {
            rect[index] = number(word)? as f32;
            if !rect[index].is_finite() || index >= 2 && rect[index] < 0.0 {
                let what = ["x", "y", "width", "height"][index];
                return Err(format!("a node's {what} cannot be {}", quoted(word)));
            }
        }
        let node = *self.nodes.entry(name.into()).or_insert_with(|| self.engine.create_node());
        self.engine.place_node(node, surface, rect);
        Ok(())
    }

    fn create(&mut self, kind: u32, name: &str, params: &[&str]) -> Result<String, Cause> {
        if name.contains('=') {
            return Err(format!("expected a name before {}", quoted(name)));
        }
        let mut pairs = Vec::new();
        for param in params {
            let (key, value) = (param.split_once('='))
                .filter(|(key, value)| !key.is_empty() && !value.is_empty())
                .ok_or_else(|| {
                    format!("expected KEY=VALUE with no spaces, not {}", quoted(param))
                })?;
            let key = wire(key, "a key", Key::from_name, Key::number)?;
            pairs.extend([key.into(), self.value(Key::from_number(key), value)?]);
        }
        let handle = self.engine.create(kind, &pairs);
        self.name_object(name, handle);
        Ok(if Handle(handle) == Handle::NONE { format!("{name} refused\n") } else { String::new() })
    }

    pub(crate) fn name_object(&mut self, name: &str, handle: u32) {
        if let Some(before) = self.objects.insert(name.into(), handle) {
            self.names.remove(&before);
        }
        if Handle(handle) != Handle::NONE {
            self.names.insert(handle, name.into());
        }
    }

    /// Parses a key's value: one of its named values, a number, or the name of an object or node.
    fn value(&self, key: Option<Key>, word: &str) -> Result<f64, Cause> {
        let node = self.nodes.get(word);
        let object = self.objects.get(word);
        let wants_node = matches!(key, Some(Key::View | Key::Node));
        let named = if wants_node { node.or(object) } else { object.or(node) };
        (key.and_then(|key| key.word_value(word)).map(f64::from))
            .or_else(|| word.parse().ok())
            .or(named.map(|&id| id.into()))
            .ok_or_else(|| format!("{} is not a number, a name or a word of its key", quoted(word)))
    }

    fn command(&mut self, object: &str, command: &str, arguments: &[&str]) -> Result<(), Cause> {
        let command = wire(command, "a command", Command::from_name, Command::number)?;
        let header = [self.object(object)?, command, arguments.len() as u32].map(f64::from);
        let argument = |word: &&str| {
            number(word).or_else(|cause| self.node(word).map(f64::from).or(Err(cause)))
        };
        let record = header.into_iter().map(Ok).chain(arguments.iter().map(argument));
        self.engine.apply(&record.collect::<Result<Vec<_>, _>>()?);
        Ok(())
    }

    fn print(&self, object: &str, queries: &[&str]) -> Result<String, Cause> {
        let handle = self.object(object)?;
        let answer = |&word: &&str| match word {
            "handle" => Ok(format!(" handle={handle:#x}")),
            _ => wire(word, "a query", Query::from_name, Query::number)
                .map(|query| fields([(word, self.engine.query(query, handle, [0.0; 4]) as f32)])),
        };
        let answers: String = queries.iter().map(answer).collect::<Result<_, _>>()?;
        Ok(format!("{object}{answers}\n"))
    }

    fn ray(&self, world: u32, line: [f64; 4]) -> String {
        use Query::{Ray, RayNx, RayNy, RayX, RayY};
        format!("ray {}\n", self.hit(world, line, Ray, &[RayX, RayY, RayNx, RayNy]))
    }

    fn cast(&self, body: u32, line: [f64; 4]) -> String {
        use Query::{Cast, CastFraction, CastNx, CastNy, CastX, CastY};
        let numbers = [CastX, CastY, CastNx, CastNy, CastFraction];
        format!("cast {}\n", self.hit(body, line, Cast, &numbers))
    }

    /// What a ray or a shape cast meets, and where. A ray has no query for the fraction.
    fn hit(&self, object: u32, line: [f64; 4], target: Query, numbers: &[Query]) -> String {
        let ask = |query: Query| self.engine.query(query.number(), object, line);
        let numbers = numbers.iter().map(|&query| ask(query) as f32);
        let names = ["x", "y", "nx", "ny", "fraction"].into_iter();
        format!("{}{}", self.name_of(ask(target)), fields(names.zip(numbers)))
    }

    fn overlaps(&self, body: u32, [x, y, angle]: [f64; 3]) -> String {
        let ask = |query: Query, index: u32| {
            self.engine.query(query.number(), body, [x, y, angle, index.into()])
        };
        let count = ask(Query::Overlaps, 0) as u32;
        let lines = (0..count)
            .map(|index| format!("overlap {}\n", self.name_of(ask(Query::Overlap, index))));
        format!("overlaps {count}\n{}", lines.collect::<String>())
    }

    fn contacts(&self, object: u32) -> String {
        use Query::{ContactDepth, ContactForce, ContactNx, ContactNy, ContactX, ContactY};
        let ask =
            |query: Query, index: u32| self.engine.query(query.number(), object, [index.into(); 4]);
        let count = ask(Query::Contacts, 0) as u32;
        let lines = (0..count).map(|index| {
            let [body, other] =
                [Query::ContactBody, Query::ContactOther].map(|it| self.name_of(ask(it, index)));
            let numbers = [ContactX, ContactY, ContactNx, ContactNy, ContactDepth, ContactForce];
            let names = ["x", "y", "nx", "ny", "depth", "force"].into_iter();
            format!(
                "contact {body} {other}{}\n",
                fields(names.zip(numbers.map(|it| ask(it, index) as f32)))
            )
        });
        format!("contacts {count}\n{}", lines.collect::<String>())
    }

    fn events(&mut self) -> String {
        let records = self.engine.events();
        let lines = records.iter().map(|&[kind, a, b, ref numbers @ ..]| {
            let kind = EventKind::from_number(kind as u32).map_or("?", EventKind::name);
            let numbers =
                ["x", "y", "nx", "ny", "speed"].into_iter().zip(numbers.map(|n| n as f32));
            format!("{kind} {} {}{}\n", self.name_of(a), self.name_of(b), fields(numbers))
        });
        format!("events {}\n{}", records.len(), lines.collect::<String>())
    }

    pub(crate) fn object(&self, name: &str) -> Result<u32, Cause> {
        self.look_up(&self.objects, name)
            .ok_or_else(|| format!("no object is named {}", quoted(name)))
    }

    pub(crate) fn node(&self, name: &str) -> Result<u32, Cause> {
        let what = if self.takes_ids { "view" } else { "node" };
        self.look_up(&self.nodes, name)
            .ok_or_else(|| format!("no {what} is named {}", quoted(name)))
    }

    fn look_up(&self, names: &BTreeMap<String, u32>, name: &str) -> Option<u32> {
        names.get(name).copied().or_else(|| name.parse().ok().filter(|_| self.takes_ids))
    }

    pub(crate) fn name_of(&self, handle: f64) -> &str {
        self.names.get(&(handle as u32)).map_or("-", String::as_str)
    }
}

/// ` name=value` for each. A number is the shortest text that reads back as the same `f32`.
fn fields<'a>(fields: impl IntoIterator<Item = (&'a str, f32)>) -> String {
    // Adding zero turns −0, whose sign differs between machines, into 0.
    fields.into_iter().map(|(name, value)| format!(" {name}={}", value + 0.0)).collect()
}

/// The count of a `tick` statement.
pub(crate) fn tick_count(word: &str) -> Result<u32, Cause> {
    match whole_number(word)? {
        count @ ..=MAX_TICKS => Ok(count),
        count => Err(format!("{count} ticks is over the limit of {MAX_TICKS} for one statement")),
    }
}
