//! Generates the TypeScript constants for the contract's wire numbers and limits.

use std::fmt::{Debug, Display};
use wobble_contracts::{FRAME_RATE, Surface, input::Buttons, limits, wire};

include!("../../../host-web/engine/src/capacity.rs");

macro_rules! wire_enums {
    ($($type:ident),*) => {
        [$(enum_and_names(stringify!($type), wire::$type::ALL, |it| (it.name(), it.number()))),*].concat()
    };
}

pub fn typescript() -> String {
    let enums = wire_enums!(
        Kind, Key, Command, EventKind, Query, Mode, GrabMode, ShapeKind, AnchorKind, SquashAxis,
        ScaleCurve, AlphaCurve, Solver, JointKind, FlowKind
    );
    let surfaces = enum_and_names("Surface", &Surface::ALL, |it| {
        (format!("{it:?}").to_lowercase(), it as u32)
    });
    let axes = wire::Axes::all().iter_names().map(|(name, bit)| (name.to_lowercase(), bit.bits()));
    let axes = table("AxesNames", axes);
    let buttons =
        table("Buttons", Buttons::all().iter_names().map(|(name, bit)| (name, bit.bits())));
    let numbers = [
        ("REVISION", wobble_core::REVISION as usize),
        ("FRAME_RATE", FRAME_RATE as usize),
        ("EVENT_WORDS", wire::EVENT_WORDS),
        ("EVENTS_WAITING", limits::EVENTS_WAITING),
        ("BODY_VIEWS", limits::BODY_VIEWS),
        ("EMITTER_VIEWS", limits::EMITTER_VIEWS),
        ("EMITTER_TEXTURES", limits::EMITTER_TEXTURES),
        ("CHAIN_POINTS", limits::CHAIN_POINTS),
        ("POLYGON_POINTS", limits::POLYGON_POINTS),
        ("BODY_PARTS", limits::BODY_PARTS),
        ("SOFT_POINTS", limits::SOFT_POINTS),
        ("SOFT_BODIES", SOFT_BODIES),
        ("DROPS", DROPS),
        ("CONTACTS", CONTACTS),
        ("JOINTS", JOINTS),
        ("PARTS", PARTS),
        ("WORLDS", WORLDS),
        ("BODIES", BODIES),
        ("COLLIDERS", COLLIDERS),
        ("ZONES", ZONES),
        ("EMITTERS", EMITTERS),
        ("VIEWS", VIEWS),
    ];
    let numbers = numbers.map(|(name, value)| format!("export const {name} = {value};\n")).concat();
    format!(
        "// Written by `cargo xtask web` from contracts/.\n\n{numbers}{enums}{surfaces}{axes}{buttons}"
    )
}

/// Generates a `const enum`, which the bundler inlines, and a table from each name to its number.
fn enum_and_names<T: Copy + Debug, Word: Display>(
    name: &str,
    all: &[T],
    entry: impl Fn(T) -> (Word, u32),
) -> String {
    let members: String = all.iter().map(|&it| format!("  {it:?} = {},\n", entry(it).1)).collect();
    let words = table(&format!("{name}Names"), all.iter().map(|&it| entry(it)));
    format!("\nexport const enum {name} {{\n{members}}}\n{words}")
}

fn table(name: &str, entries: impl Iterator<Item = (impl Display, impl Display)>) -> String {
    let entries: String = entries.map(|(word, number)| format!("  {word}: {number},\n")).collect();
    format!("\nexport const {name} = {{\n{entries}}} as const;\n")
}
