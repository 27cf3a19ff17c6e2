//! Writes the words of statements.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use core::fmt::{Display, Write};
use wobble_contracts::wire::{Command, Key};
use wobble_core::{
    AlphaCurve, Axes, GrabMode, Handle, Kind, ScaleCurve, SquashAxis, Surface, Vec2, ViewId,
};

/// The views and the objects that a recording has named. Any other goes by its number.
#[derive(Debug, Default)]
pub struct Names {
    pub views: BTreeMap<ViewId, String>,
    pub objects: BTreeSet<Handle>,
}

/// The lines for one call. Each starts with its line feed.
#[derive(Debug)]
pub struct Statements<'a> {
    pub(crate) text: String,
    names: &'a Names,
    /// What the call creates or changes.
    subject: Handle,
}

impl<'a> Statements<'a> {
    pub(crate) fn about(subject: Handle, names: &'a Names) -> Self {
        Self { text: String::new(), names, subject }
    }

    pub(crate) fn line(&mut self, keyword: &str, words: &[&dyn Word]) {
        self.text.push('\n');
        self.text.push_str(keyword);
        self.words(words);
    }

    /// Adds to the line.
    pub(crate) fn words(&mut self, words: &[&dyn Word]) {
        for word in words {
            self.text.push(' ');
            word.write(self);
        }
    }

    /// Starts the line that creates the subject.
    pub(crate) fn create(&mut self) {
        let subject = self.subject;
        self.line(subject.kind().map_or("", Kind::name), &[&subject]);
    }

    /// Adds `KEY=VALUE` to the line.
    pub(crate) fn pair(&mut self, key: Key, value: &dyn Word) {
        self.words(&[&key.name()]);
        self.text.push('=');
        value.write(self);
    }

    pub(crate) fn point(&mut self, [x, y]: [Key; 2], point: Vec2) {
        self.pair(x, &point.x);
        self.pair(y, &point.y);
    }

    /// A command of the wire, for the subject.
    pub(crate) fn command(&mut self, command: Command, arguments: &[&dyn Word]) {
        self.typed_command(command.name(), arguments);
    }

    /// A command that only the typed API has.
    pub(crate) fn typed_command(&mut self, name: &str, arguments: &[&dyn Word]) {
        let subject = self.subject;
        self.line("do", &[&subject, &name]);
        self.words(arguments);
    }

    pub(crate) fn user_data(&mut self, data: u64) {
        self.typed_command("setUserData", &[&data]);
    }

    fn display(&mut self, value: impl Display) {
        let _ = write!(self.text, "{value}");
    }
}

/// A value as a statement has it.
pub trait Word {
    fn write(&self, out: &mut Statements<'_>);
}

macro_rules! words {
    ($($($type:ty),+ => |$value:ident| $shown:expr;)*) => {$($(
        impl Word for $type {
            fn write(&self, out: &mut Statements<'_>) {
                let $value = *self;
                out.display($shown);
            }
        }
    )+)*};
}

words! {
    u32, i32, u64, &str => |it| it;
    bool, Surface, GrabMode => |it| it as u8;
    Axes => |it| it.bits();
    SquashAxis, ScaleCurve, AlphaCurve => |it| it.name();
}

#[cfg(feature = "solid")]
words! {
    wobble_core::Solver, wobble_core::JointKind => |it| it.name();
}

/// The shortest text that gives the same bits after it has been read as an `f64`.
impl Word for f32 {
    fn write(&self, out: &mut Statements<'_>) {
        let start = out.text.len();
        out.display(self);
        if !self.is_nan() && out.text[start..].parse().map(|wide: f64| wide as Self) != Ok(*self) {
            out.text.truncate(start);
            out.display(f64::from(*self));
        }
    }
}

/// On the wire, NaN stands for a number that is left out.
impl Word for Option<f32> {
    fn write(&self, out: &mut Statements<'_>) {
        self.unwrap_or(f32::NAN).write(out);
    }
}

/// Two words.
impl Word for Vec2 {
    fn write(&self, out: &mut Statements<'_>) {
        self.x.write(out);
        out.words(&[&self.y]);
    }
}

impl Word for ViewId {
    fn write(&self, out: &mut Statements<'_>) {
        match out.names.views.get(self) {
            Some(name) => out.display(name),
            None => out.display(self.0),
        }
    }
}

/// An object's name is its kind and its slot, and then its generation if the slot is reused.
impl Word for Handle {
    fn write(&self, out: &mut Statements<'_>) {
        match (self.kind().filter(|_| out.names.objects.contains(self)), self.generation()) {
            (None, _) => out.display(self.0),
            (Some(kind), 0) => out.display(format_args!("{}{}", kind.name(), self.slot())),
            (Some(kind), generation) => {
                out.display(format_args!("{}{}.{generation}", kind.name(), self.slot()));
            }
        }
    }
}

/// Writes `KEY=VALUE` for each field of `$rest` that differs from `$default`, and resets it. What
/// still differs afterwards has not been written.
macro_rules! take_keys {
    ($out:ident, $rest:ident, $default:ident; $($key:ident: $($field:ident).+ $([$index:literal])?,)*) => {$(
        let default = $default.$($field).+$([$index])?;
        let value = core::mem::replace(&mut $rest.$($field).+$([$index])?, default);
        if value != default {
            $out.pair(Key::$key, &value);
        }
    )*};
}
pub(crate) use take_keys;

/// The fields of a definition as arguments. It returns `None` if any other field has been set.
macro_rules! arguments {
    ($value:ident: $type:ty; $($($field:ident).+),*) => {&{
        let mut listed = <$type>::new();
        $(listed.$($field).+ = $value.$($field).+;)*
        (listed == $value).then_some(())?;
        [$(&$value.$($field).+ as &dyn $crate::statements::Word),*]
    }};
}
pub(crate) use arguments;
