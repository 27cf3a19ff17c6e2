//! The Rust source that tells the kit where each sprite is.

use crate::atlas::{Packed, Page, SpriteId};
use crate::bodies::Body;
use crate::drawing::DENSITY;
use crate::fonts::{Capital, Text};
use anyhow::Result;
use std::fmt::Write;

const HEADER: &str = "\
// Baked from apps/art/ by `cargo xtask art`. Do not edit.

use super::{Capital, AtlasRegion, Font, Page::*, Pixels};
";

fn constant(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}

pub fn write(
    packed: &Packed,
    digests: &[u64],
    folders: &[(&str, Vec<(String, SpriteId)>)],
    bodies: &[Body],
    capitals: &[Capital],
    texts: &[Text],
) -> Result<String> {
    let mut out = format!("{HEADER}\npub(super) const DENSITY: u8 = {DENSITY};\n");
    writeln!(out, "\n/// The pages at one texel a pixel.")?;
    writeln!(out, "pub(super) const DOWNSAMPLED: [Pixels; {}] = [", digests.len())?;
    for (page, digest) in Page::ALL.iter().zip(digests) {
        let file = format!("include_bytes!(\"{}-1x.png\")", page.name());
        writeln!(out, "    Pixels::Downsampled {{ file: {file}, digest: {digest:#018x} }},")?;
    }
    writeln!(out, "];")?;
    for (folder, sprites) in folders {
        writeln!(out, "\n/// The drawings in `apps/art/{folder}`.\npub mod {folder} {{")?;
        writeln!(out, "    use super::{{AtlasRegion, Scene}};")?;
        for (name, id) in sprites {
            let constant = constant(name);
            let region = packed.expression(*id);
            writeln!(
                out,
                "    /// `{name}.svg`.\n    pub const {constant}: AtlasRegion = {region};"
            )?;
        }
        writeln!(out, "}}")?;
    }

    writeln!(
        out,
        "\n/// The drawings in `apps/art/bodies`: a radius in px and a sprite, for each size."
    )?;
    writeln!(out, "pub mod bodies {{\n    use super::{{AtlasRegion, Scene}};")?;
    for (name, sizes) in bodies {
        let size = |&(radius, id)| format!("({radius}.0, {})", packed.expression(id));
        let count = sizes.len();
        let sizes = sizes.iter().map(size).collect::<Vec<_>>().join(", ");
        writeln!(out, "    /// `{name}.svg`.")?;
        writeln!(
            out,
            "    pub static {}: [(f32, AtlasRegion); {count}] = [{sizes}];",
            constant(name)
        )?;
    }
    writeln!(out, "}}")?;

    writeln!(out, "\npub(super) static CAPITALS: &[Capital] = &[")?;
    for Capital { character, size, drop, layers } in capitals {
        let layers = layers.map(|id| packed.expression(id)).join(", ");
        writeln!(out, "    Capital::new({character:?}, {size:.1?}, {drop:.1}, [{layers}]),")?;
    }
    writeln!(out, "];")?;

    for Text { name, glyphs } in texts {
        writeln!(out, "\n/// A size of the text face.\npub static {name}: Font = Font::new([")?;
        for (advance, id) in glyphs {
            writeln!(out, "    ({advance:.1}, {}),", packed.expression(*id))?;
        }
        writeln!(out, "]);")?;
    }
    Ok(out)
}
