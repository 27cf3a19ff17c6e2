//! The program that `cargo xtask versions` builds with the oldest and the newest dependencies.
//!
//! It runs the self-test, and then prints a hash of what each dependency computes.

use std::error::Error;
use wobble_contracts::{Surface, hash::StateHasher};
use wobble_kit::layout::Layout;
use wobble_kit::layout::flex::{FlexDirection, FlexWrap, Rect, Size, Style, length};
use wobble_replay::Tape;

const TAPE: &str = include_str!("../../../tests/tapes/nexus-two-pops.tape.json");

type Function = fn(f32) -> f32;

/// Every function of `libm` that the core or an app calls.
const FUNCTIONS: [(&str, Function); 13] = [
    ("atan2f", |y| libm::atan2f(y, -0.7)),
    ("atanf", libm::atanf),
    ("ceilf", libm::ceilf),
    ("expf", libm::expf),
    ("floorf", libm::floorf),
    ("logf", |x| libm::logf(x.abs())),
    ("remainderf", |x| libm::remainderf(x, 6.3)),
    ("roundf", libm::roundf),
    ("sincosf.0", |x| libm::sincosf(x).0),
    ("sincosf.1", |x| libm::sincosf(x).1),
    ("sqrt", |x| (libm::sqrt(x.abs().into()) * 1e9 % 1.0) as f32),
    ("sqrtf", |x| libm::sqrtf(x.abs())),
    ("tanf", libm::tanf),
];

fn main() -> Result<(), Box<dyn Error>> {
    wobble_core::self_test().map_err(|error| error.to_string())?;
    for (name, function) in FUNCTIONS {
        println!("libm::{name} {:016x}", hash_function(function));
    }
    println!("layout {:016x}", hash_layout());
    let (tape, _) = Tape::parse(TAPE.as_bytes())?;
    println!("tape {:016x}", StateHasher::of(tape.to_string().as_bytes()));
    Ok(())
}

/// Tries about 400,000 arguments of either sign, from 10⁻⁶ to 4 × 10⁸.
fn hash_function(function: Function) -> u64 {
    let mut hasher = StateHasher::new();
    for argument in (1e-6_f32.to_bits()..4e8_f32.to_bits()).step_by(2039).map(f32::from_bits) {
        hasher.add(&function(argument)).add(&function(-argument));
    }
    hasher.finish()
}

/// Lays out a tree whose rows and columns grow, shrink and wrap, at sizes that need rounding.
fn hash_layout() -> u64 {
    let mut layout = Layout::default();
    let mut views = vec![Layout::screen(Surface::Primary)];
    for nth in 0..120 {
        let extent = |salt: usize| 7.3 + (nth * salt % 61) as f32 * 1.7;
        let style = Style {
            flex_direction: [FlexDirection::Row, FlexDirection::Column][nth % 2],
            flex_wrap: [FlexWrap::Wrap, FlexWrap::NoWrap, FlexWrap::NoWrap][nth % 3],
            flex_grow: (nth % 4) as f32,
            size: Size::from_lengths(extent(17), extent(29)),
            gap: length(1.1),
            padding: Rect::length(0.7),
            ..Style::DEFAULT
        };
        views.push(layout.add(views[nth / 5], style));
    }
    layout.compute();
    let mut hasher = StateHasher::new();
    for slot in views.into_iter().map(|view| layout.slot(view)) {
        hasher.add(&slot.position).add(&slot.size);
    }
    hasher.finish()
}
