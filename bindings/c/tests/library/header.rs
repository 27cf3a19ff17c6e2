//! Generates the header: cbindgen reads the exports, and the constants come from the contracts.

use heck::ToShoutySnakeCase;
use std::{env, fs};
use wobble_contracts::{Surface, limits, wire};

const HEADER: &str = "include/wobble.h";

const MACROS: &str = "
// The length of an array, for the calls that take a count.
#define WOBBLE_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The surface of a view that is not laid out.
#define WOBBLE_SURFACE_NONE UINT32_MAX
";

/// The constants that share a prefix.
pub struct Set {
    pub prefix: &'static str,
    about: &'static str,
    /// Each name in the contract, and its number.
    pub members: Vec<(String, u32)>,
}

impl Set {
    fn new(
        prefix: &'static str,
        about: &'static str,
        members: impl IntoIterator<Item = (impl ToString, u32)>,
    ) -> Self {
        let members = members.into_iter().map(|(name, number)| (name.to_string(), number));
        Self { prefix, about, members: members.collect() }
    }

    pub fn constant(&self, name: &str) -> String {
        format!("WOBBLE_{}_{}", self.prefix, name.to_shouty_snake_case())
    }

    /// An enum with no name, because the size of a named one differs between compilers.
    fn declaration(&self) -> String {
        let line = |(name, number): &(String, u32)| format!("  {} = {number}", self.constant(name));
        let lines: Vec<_> = self.members.iter().map(line).collect();
        format!("\n// {}\nenum {{\n{}\n}};\n", self.about, lines.join(",\n"))
    }
}

macro_rules! wire_sets {
    ($($type:ident $prefix:literal $about:literal,)*) => {
        [$(Set::new($prefix, $about, wire::$type::ALL.iter().map(|it| (it.name(), it.number())))),*]
    };
}

macro_rules! limits {
    ($($name:ident),*) => { [$((stringify!($name), limits::$name as u32)),*] };
}

pub fn sets() -> Vec<Set> {
    let mut sets = Vec::from(wire_sets![
        Kind "KIND" "The kinds of object, for wobble_create.",
        Key "KEY" "The keys of a WobbleParam.",
        ShapeKind "SHAPE" "The values of WOBBLE_KEY_SHAPE and WOBBLE_KEY_PART.",
        AnchorKind "ANCHOR" "The values of WOBBLE_KEY_ANCHOR.",
        SquashAxis "SQUASH_AXIS" "The values of WOBBLE_KEY_SQUASH_AXIS.",
        ScaleCurve "SCALE_CURVE" "The values of WOBBLE_KEY_SCALE_CURVE.",
        AlphaCurve "ALPHA_CURVE" "The values of WOBBLE_KEY_ALPHA_CURVE.",
        Solver "SOLVER" "The values of WOBBLE_KEY_SOLVER.",
        JointKind "JOINT" "The values of WOBBLE_KEY_TYPE.",
        FlowKind "FLOW" "The values of WOBBLE_KEY_FLOW.",
        Command "COMMAND" "The commands of wobble_apply.",
        GrabMode "GRAB" "The modes of WOBBLE_COMMAND_GRAB.",
        EventKind "EVENT" "The kinds of WobbleEvent.",
        Query "QUERY" "The queries of wobble_query.",
        Mode "MODE" "The answers to WOBBLE_QUERY_MODE.",
    ]);
    let axes = wire::Axes::all().iter_names().map(|(name, bit)| (name, bit.bits().into()));
    let surfaces = Surface::ALL.map(|surface| (format!("{surface:?}"), surface as u32));
    let limits = limits![
        BODY_VIEWS,
        BODY_PARTS,
        CHAIN_POINTS,
        COMMAND_ARGUMENTS,
        EMITTER_TEXTURES,
        EMITTER_VIEWS,
        EVENTS_WAITING,
        POLYGON_POINTS,
        SNAP_POINTS,
        SOFT_EDGES,
        SOFT_NODES,
        SOFT_POINTS
    ];
    sets.extend([
        Set::new("AXIS", "The bits of WOBBLE_KEY_ANCHOR_AXES.", axes),
        Set::new("SURFACE", "The screens. On a 3DS, the top one is primary.", surfaces),
        Set::new("MAX", "The limits.", limits),
    ]);
    sets
}

fn generate() -> String {
    let revision = format!(
        "\n// Raised whenever the same calls give other bits. Store it with any hashes that you keep.\n\
         #define WOBBLE_REVISION {}\n",
        wobble_core::REVISION
    );
    let constants: String = sets().iter().map(Set::declaration).collect();
    let mut config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    config.after_includes = Some(format!("{revision}{MACROS}{}", constants.trim_end()));
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

#[test]
fn the_committed_header_is_fresh() {
    let header = generate();
    if env::var_os("WRITE_HEADER").is_some() {
        fs::write(HEADER, &header).unwrap();
    }
    let is_fresh = fs::read_to_string(HEADER).unwrap().lines().eq(header.lines());
    assert!(is_fresh, "{HEADER} is stale: run `cargo xtask c --header`");
}
