//! The paint for each stereo depth plane, from farthest to nearest. The backdrop is behind them
//! all.

use wobble_contracts::frame::Priority::{Decoration, Particle};
use wobble_kit::Paint;

pub const HAZE: Paint = Paint::PLAIN.depth(-0.6).additive().priority(Decoration);
pub const SCREEN: Paint = Paint::PLAIN;
pub const TOYS: Paint = Paint::PLAIN.depth(0.2);
pub const LETTERS: Paint = Paint::PLAIN.depth(0.4);
pub const SPARKS: Paint = Paint::PLAIN.depth(0.9).priority(Particle);
