//! Soft bodies and water in the five ops.

use super::params::Params;
use crate::math::vec2;
use crate::{
    BodyDef, BodyId, Error, Flow, Physics, Result, SoftDef, WaterDef, WorldId, ZoneCommand, ZoneId,
};
use wobble_contracts::limits::SOFT_POINTS;
use wobble_contracts::wire::{Command, FlowKind, Handle, Key, Kind, Query, ShapeKind};

/// A world has water if it is given a drop size.
pub(super) fn water(params: &Params<'_>) -> Option<WaterDef> {
    let mut def = WaterDef::new().drop_size(params.get(Key::DropSize)? as f32);
    params.fill(&mut [(Key::Density, &mut def.density), (Key::Viscosity, &mut def.viscosity)]);
    params.bits(Key::PressureInterval, &mut def.pressure_interval);
    params.bits(Key::Layer, &mut def.layer);
    params.bits(Key::Mask, &mut def.mask);
    Some(def)
}

/// Its points, if it has any, are its outline.
#[inline(never)]
pub(super) fn create_body(
    physics: &mut Physics,
    world: WorldId,
    def: &BodyDef<'_>,
    params: &Params<'_>,
) -> Result<BodyId> {
    let is_rounded = match params.word(Key::Shape, ShapeKind::from_number) {
        Some(ShapeKind::Polygon) => params.number(Key::Radius) != 0.0,
        shape => shape == Some(ShapeKind::Capsule),
    };
    if is_rounded || params.get(Key::Part).is_some() {
        return Err(Error::NotSoft);
    }
    let outline = params.points_up_to::<SOFT_POINTS>()?;
    let mut soft = SoftDef::new().outline(&outline);
    params.fill(&mut [(Key::Softness, &mut soft.softness), (Key::SoftDamping, &mut soft.damping)]);
    physics.create_body(world, &def.soft(soft))
}

pub(super) fn zone_flow(params: &Params<'_>) -> Option<Flow> {
    flow([Key::Flow, Key::FlowRate, Key::Vx, Key::Vy].map(|key| params.number(key)))
}

fn flow([kind, rate, vx, vy]: [f32; 4]) -> Option<Flow> {
    match FlowKind::from_number(kind as u32)? {
        FlowKind::Source => Some(Flow::Source { rate, velocity: vec2(vx, vy) }),
        FlowKind::Drain => Some(Flow::Drain),
        _ => None,
    }
}

/// Runs a command, if it is about water.
pub(super) fn run(
    physics: &mut Physics,
    target: Handle,
    command: Command,
    given: &[f32],
) -> Option<Result<()>> {
    let numbers = [0, 1, 2, 3].map(|place| given.get(place).copied().unwrap_or(0.0));
    let [x, y, vx, vy] = numbers;
    let area = |physics: &Physics| {
        Ok::<_, Error>((physics.world_of(target)?, physics.zone(ZoneId(target))?.outline.clone()))
    };
    Some(match command {
        Command::AddDrop => physics.add_drop(WorldId(target), vec2(x, y), vec2(vx, vy)),
        Command::Flow => physics.apply(ZoneId(target), ZoneCommand::Flow(flow(numbers))),
        Command::Fill => {
            area(physics).and_then(|(world, it)| physics.fill_outline(world, &it)).map(drop)
        }
        Command::Drain if target.kind() == Some(Kind::World) => {
            physics.retain_drops(WorldId(target), |_| false)
        }
        Command::Drain => {
            area(physics).and_then(|(world, it)| physics.drain_outline(world, &it)).map(drop)
        }
        _ => return None,
    })
}

/// `index` picks a drop or a node.
pub(super) fn query(physics: &Physics, query: Query, handle: Handle, index: f64) -> Option<f64> {
    let index = index as u32 as usize;
    let drop = || physics.drops(WorldId(handle)).get(index);
    let water = || physics.water(WorldId(handle)).ok();
    let zone = || physics.zone(ZoneId(handle)).ok();
    let mesh = || physics.soft_body(BodyId(handle)).ok();
    let number = match query {
        Query::Drops if let Some(zone) = zone() => {
            physics.count_drops_in(physics.world_of(handle).ok()?, &zone.outline) as f32
        }
        Query::Drops => physics.drops(WorldId(handle)).len() as f32,
        Query::DropsPassed => return Some(zone()?.drops_passed().into()),
        Query::DropX => drop()?.position().x,
        Query::DropY => drop()?.position().y,
        Query::DropVx => drop()?.velocity().x,
        Query::DropVy => drop()?.velocity().y,
        Query::Splash => water()?.splash(),
        Query::Sleeping => water()?.is_asleep().into(),
        Query::Nodes => mesh()?.nodes().len() as f32,
        Query::Edges => mesh()?.outline().len() as f32,
        Query::NodeX => mesh()?.nodes().get(index)?.x,
        Query::NodeY => mesh()?.nodes().get(index)?.y,
        Query::Area => mesh()?.area(),
        _ => return None,
    };
    Some(number.into())
}
