//! The Rust source that tells the kit where each sprite is.

use crate::atlas::{Packed, Ticket};
use crate::drawing::DENSITY;
use crate::fonts::{Capital, Text};
use anyhow::Result;
use std::fmt::Write;

const HEADER: &str = "\
// Baked from art/ by `cargo xtask art`. Do not edit.

use super::{Capital, Cut, Font, Page::*};
";

pub fn write(
    packed: &Packed,
    folders: &[(&str, Vec<(String, Ticket)>)],
    capitals: &[Capital],
    texts: &[Text],
) -> Result<String> {
    let mut out = format!("{HEADER}\npub(super) const DENSITY: u8 = {DENSITY};\n");
    for (folder, sprites) in folders {
        writeln!(out, "\n/// The drawings in `art/{folder}`.\npub mod {folder} {{")?;
        writeln!(out, "    use super::{{Cut, Scene}};")?;
        for (name, ticket) in sprites {
            let (constant, cut) =
                (name.to_uppercase().replace('-', "_"), packed.expression(*ticket));
            writeln!(out, "    /// `{name}.svg`.\n    pub const {constant}: Cut = {cut};")?;
        }
        writeln!(out, "}}")?;
    }

    writeln!(out, "\npub(super) static CAPITALS: &[Capital] = &[")?;
    for Capital { character, size, drop, layers } in capitals {
        let layers = layers.map(|ticket| packed.expression(ticket)).join(", ");
        writeln!(out, "    Capital::new({character:?}, {size:.1?}, {drop:.1}, [{layers}]),")?;
    }
    writeln!(out, "];")?;

    for Text { name, glyphs } in texts {
        writeln!(out, "\n/// A size of the text face.\npub static {name}: Font = Font::new([")?;
        for (advance, ticket) in glyphs {
            writeln!(out, "    ({advance:.1}, {}),", packed.expression(*ticket))?;
        }
        writeln!(out, "]);")?;
    }
    Ok(out)
}
