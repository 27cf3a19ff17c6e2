//! The lines of a scene file that describe water.

use super::fields::{ANY, Pair, SceneFields, flag, number, pair, points, required};
use crate::math::{Rounded, bounds};
use crate::scene::{Drain, Droplet, Pool, Tap, Water, World};
use alloc::{string::String, vec::Vec};
use core::fmt::{self, Formatter};
use wobble_core::{Part, vec2};
use wobble_kit::text::Fields;

pub const POOL: &str = "water";
pub const DROPS: &str = "drops";
pub const TAP: &str = "tap";
pub const DRAIN: &str = "drain";
const DROPS_PER_LINE: usize = 8;

pub fn pool(fields: &mut Fields) -> Result<Pool, String> {
    let corners = fields.path();
    if corners.is_empty() {
        let centre = required(fields.pair("at", ANY)?, "at")?;
        let size = required(fields.pair("size", [Water::DROP_SIZE, World::SIZES[1]])?, "size")?;
        return Ok(Pool::Box { centre, size });
    }
    if corners.len() < 3 || Part::polygon(&corners, 0.0).is_err() {
        return Err("water needs 3 to 8 points, round an area with no hollows".into());
    }
    let size = bounds(&corners).size();
    if size.x > World::SIZES[1] || size.y > World::SIZES[1] {
        return Err("it is over 4000 across".into());
    }
    Ok(Pool::Polygon(corners))
}

/// A drop is `x,y`, or `x,y,vx,vy` if it is moving. The still ones of a line come first.
pub fn drops(fields: &mut Fields) -> Vec<Droplet> {
    let still = fields.points::<2>(ANY).into_iter().map(|[x, y]| [x, y, 0.0, 0.0]);
    let droplet = |[x, y, vx, vy]: [f32; 4]| {
        Droplet { position: vec2(x, y), velocity: vec2(vx, vy) }.rounded()
    };
    still.chain(fields.points::<4>(ANY)).map(droplet).collect()
}

pub fn tap(fields: &mut Fields) -> Result<Tap, String> {
    let default = Tap::at(required(fields.pair("at", ANY)?, "at")?);
    Ok(Tap {
        angle: fields.rounded_number("angle", ANY)?.unwrap_or(default.angle),
        rate: fields.rounded_number("rate", Tap::RATES)?.unwrap_or(default.rate),
        speed: fields.rounded_number("speed", Tap::SPEEDS)?.unwrap_or(default.speed),
        is_off: fields.flag("off"),
        ..default
    })
}

pub fn drain(fields: &mut Fields) -> Result<Drain, String> {
    let default = Drain::at(required(fields.pair("at", ANY)?, "at")?);
    let size = fields.rounded_number("size", Drain::SIZES)?;
    Ok(Drain { radius: size.map_or(default.radius, |size| size / 2.0), ..default })
}

pub fn write(out: &mut Formatter<'_>, water: &Water) -> fmt::Result {
    let Water { pools, drops, taps, drains } = water;
    for Tap { position, angle, rate, speed, is_off } in taps {
        write!(out, "\n{TAP} at={}", Pair(*position))?;
        number(out, "angle", *angle)?;
        write!(out, " rate={rate} speed={speed}")?;
        flag(out, "off", *is_off)?;
    }
    for Drain { position, radius } in drains {
        write!(out, "\n{DRAIN} at={} size={}", Pair(*position), 2.0 * radius)?;
    }
    for pool in pools {
        write!(out, "\n{POOL}")?;
        match pool {
            Pool::Box { centre, size } => {
                write!(out, " at={}", Pair(*centre))?;
                pair(out, "size", *size)?;
            }
            Pool::Polygon(corners) => points(out, corners)?,
        }
    }
    drops.chunks(DROPS_PER_LINE).try_for_each(|line| write_drops(out, line))
}

/// If one drop of a line is moving, all are written with a velocity, which keeps their order.
fn write_drops(out: &mut Formatter<'_>, drops: &[Droplet]) -> fmt::Result {
    let is_moving = drops.iter().any(|drop| drop.velocity != vec2(0.0, 0.0));
    write!(out, "\n{DROPS}")?;
    for drop in drops {
        write!(out, " {}", Pair(drop.position))?;
        if is_moving {
            write!(out, ",{}", Pair(drop.velocity))?;
        }
    }
    Ok(())
}
