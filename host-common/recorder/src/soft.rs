//! The definitions and the calls of soft bodies and water.

use crate::Recorder;
use crate::commands::{point_words, with_geometry};
use crate::definitions::point_list;
use crate::statements::{Statements, take_keys};
use core::mem::{replace, take};
use core::ops::DerefMut;
use wobble_contracts::wire::{Command, FlowKind, Key};
use wobble_core::{
    BodyDef, BodyId, Droplet, Flow, Geometry, Physics, Result, SoftDef, Vec2, WaterDef, WorldId,
};

impl<P: DerefMut<Target = Physics>> Recorder<P> {
    /// [`Physics::set_soft_nodes`], recorded.
    pub fn set_soft_nodes(&mut self, id: BodyId, nodes: &[Vec2]) -> Result<()> {
        let encode = |out: &mut Statements<'_>| {
            out.typed_command("setNodes", &[]);
            point_words(out, nodes);
            Some(())
        };
        self.change(id, |it| it.set_soft_nodes(id, nodes), encode)
    }

    /// [`Physics::add_drop`], recorded.
    pub fn add_drop(&mut self, world: WorldId, position: Vec2, velocity: Vec2) -> Result<()> {
        let encode = |out: &mut Statements<'_>| {
            out.command(Command::AddDrop, &[&position, &velocity]);
            Some(())
        };
        self.change(world, |it| it.add_drop(world, position, velocity), encode)
    }

    /// [`Physics::fill`], recorded.
    pub fn fill(&mut self, world: WorldId, area: &Geometry<'_>) -> Result<usize> {
        self.change(world, |it| it.fill(world, area), |out| with_geometry(out, "fillArea", area))
    }

    /// [`Physics::drain`], recorded.
    pub fn drain(&mut self, world: WorldId, area: &Geometry<'_>) -> Result<usize> {
        self.change(world, |it| it.drain(world, area), |out| with_geometry(out, "drainArea", area))
    }

    /// [`Physics::retain_drops`], recorded as an [`edit`](Self::edit) is.
    pub fn retain_drops(
        &mut self,
        world: WorldId,
        keep: impl FnMut(&mut Droplet) -> bool,
    ) -> Result<()> {
        self.edit(|physics| physics.retain_drops(world, keep))
    }
}

pub fn water(out: &mut Statements<'_>, mut rest: WaterDef) -> Option<()> {
    let default = WaterDef::new();
    // This key is what gives a world water.
    out.pair(Key::DropSize, &replace(&mut rest.drop_size, default.drop_size));
    take_keys! { out, rest, default;
        Density: density,
        Viscosity: viscosity,
        PressureInterval: pressure_interval,
        Layer: layer,
        Mask: mask,
    }
    (rest == default).then_some(())
}

pub fn take_soft(out: &mut Statements<'_>, body: &mut BodyDef<'_>) -> Option<()> {
    let Some(mut rest) = body.soft.take() else { return Some(()) };
    let default = SoftDef::new();
    // A soft body has neither.
    (body.parts, body.view_shape) = (&[], None);
    // This key is what makes a body soft.
    out.pair(Key::Softness, &replace(&mut rest.softness, default.softness));
    take_keys! { out, rest, default; SoftDamping: damping, }
    point_list(out, take(&mut rest.outline));
    (rest == default).then_some(())
}

pub fn flow_keys(out: &mut Statements<'_>, flow: Flow) -> Option<()> {
    match flow {
        Flow::Source { rate, velocity } => {
            out.pair(Key::Flow, &FlowKind::Source.name());
            out.pair(Key::FlowRate, &rate);
            out.point([Key::Vx, Key::Vy], velocity);
        }
        Flow::Drain => out.pair(Key::Flow, &FlowKind::Drain.name()),
        _ => return None,
    }
    Some(())
}

pub fn set_flow(out: &mut Statements<'_>, flow: Option<Flow>) -> Option<()> {
    match flow {
        None => out.command(Command::Flow, &[&FlowKind::None.number()]),
        Some(Flow::Source { rate, velocity }) => {
            out.command(Command::Flow, &[&FlowKind::Source.number(), &rate, &velocity]);
        }
        Some(Flow::Drain) => out.command(Command::Flow, &[&FlowKind::Drain.number()]),
        _ => return None,
    }
    Some(())
}
