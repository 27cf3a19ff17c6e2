//! Whatever the typed API is asked to do, its recording replays to the same bits.

use crate::{Boxes, replay};
use fastrand::Rng;
use std::collections::BTreeSet;
use wobble_core::*;
use wobble_recorder::{Recordable, Recorder};
use wobble_tests::any_snapshot::saved;

/// Small, so that tables fill up and events are dropped.
const CAPACITY: Capacity = Capacity::new()
    .worlds(2)
    .bodies(10)
    .colliders(5)
    .zones(2)
    .emitters(2)
    .events(6)
    .contacts(12)
    .joints(5)
    .parts(8)
    .soft_bodies(2)
    .drops(40);
const VIEWS: [ViewId; 4] = [ViewId(0), ViewId(1), ViewId((1 << 24) + 1), ViewId(u32::MAX)];
/// The last is the one `f32` whose shortest text changes when it is read through an `f64`.
const NOTABLE: [f32; 9] =
    [f32::NAN, f32::INFINITY, -3e38, 1e9, 1e-40, 5e-7, -0.0, 0.0, 7.038531e-26];

trait Any {
    fn any(rng: &mut Rng) -> Self;
}

fn any<T: Any>(rng: &mut Rng) -> T {
    T::any(rng)
}

macro_rules! any_of {
    ($($type:ty = |$rng:ident| $value:expr;)*) => {$(
        impl Any for $type {
            fn any($rng: &mut Rng) -> Self {
                $value
            }
        }
    )*};
}

/// A definition with some of the given fields changed.
macro_rules! varied {
    ($rng:ident, $def:expr; $($field:ident)*) => {{
        let mut def = $def;
        $(if $rng.u8(..3) == 0 {
            def.$field = any($rng);
        })*
        def
    }};
}

impl<T: Any> Any for Option<T> {
    fn any(rng: &mut Rng) -> Self {
        rng.bool().then(|| any(rng))
    }
}

impl<T: Any> Any for Vec<T> {
    fn any(rng: &mut Rng) -> Self {
        let longest = if rng.u8(..4) == 0 { 17 } else { 4 };
        (0..rng.u8(..=longest)).map(|_| any(rng)).collect()
    }
}

any_of! {
    f32 = |rng| match rng.u8(..60) {
        0 => rng.choice(NOTABLE).unwrap(),
        1..8 => rng.f32() * -200.0,
        8..20 => rng.f32(),
        _ => rng.f32() * 120.0,
    };
    bool = |rng| rng.bool();
    u32 = |rng| rng.u32(..) >> rng.u8(..32);
    i32 = |rng| rng.i32(..);
    u64 = |rng| rng.u64(..);
    [f32; 2] = |rng| [any(rng), any(rng)];
    Vec2 = |rng| vec2(any(rng), any(rng));
    Spring = |rng| Spring::new(any(rng), any(rng));
    Axes = |rng| Axes::from_bits_truncate(rng.u8(..));
    Surface = |rng| rng.choice(Surface::ALL).unwrap();
    GrabMode = |rng| *rng.choice(GrabMode::ALL).unwrap();
    SquashAxis = |rng| *rng.choice(SquashAxis::ALL).unwrap();
    ScaleCurve = |rng| *rng.choice(ScaleCurve::ALL).unwrap();
    AlphaCurve = |rng| *rng.choice(AlphaCurve::ALL).unwrap();
    JointKind = |rng| *rng.choice(JointKind::ALL).unwrap();
    ViewId = |rng| rng.choice(VIEWS).unwrap();
    BodyView = |rng| varied!(rng, BodyView::new(any(rng)); offset);
    ViewShape = |rng| varied!(rng, ViewShape::new(); pad corner);
    LayoutBox = |rng| LayoutBox::new(any(rng), any(rng), any(rng));
    Shape = |rng| match rng.u8(..5) {
        0 => Shape::None,
        1 | 2 => Shape::circle(any(rng)),
        _ => Shape::rounded_box(any(rng), any(rng), any(rng)),
    };
    Part = |rng| {
        let part = match rng.u8(..4) {
            0 => Part::capsule(any(rng), any(rng), any(rng)),
            1 => Part::rounded_box(any(rng), any(rng), any(rng)),
            2 => Part::circle(any(rng), any(rng)),
            _ => Part::polygon(&any::<Vec<_>>(rng), any(rng)).unwrap_or(Part::circle(any(rng), 5.0)),
        };
        if rng.bool() { part.turned(any(rng)) } else { part }
    };
    AnchorTarget = |rng| any::<Option<_>>(rng).map_or(AnchorTarget::Layout, AnchorTarget::Point);
    AnchorDef = |rng| {
        varied!(rng, AnchorDef::new(); target angle axes spring spin_spring air_gravity free)
    };
    JellyDef = |rng| varied!(rng, JellyDef::new();
        squash squash_limit squash_across squash_along squash_axis squash_impact dent dent_limit
        min_speed land_gain land_min land_max land_spin lean lean_gain lean_limit lean_impact pulse
        stretch_gain stretch_limit pivot);
    RecoilDef = |rng| varied!(rng, RecoilDef::new(); squash squash_limit spin spin_limit min_speed);
    WaterDef = |rng| varied!(rng, WaterDef::new().drop_size(30.0);
        drop_size density viscosity pressure_interval layer mask);
    Flow = |rng| if rng.bool() { Flow::Drain } else { Flow::Source { rate: any(rng), velocity: any(rng) } };
    Transition = |rng| varied!(rng, Transition::new(); scale opacity spring);
    JointDef = |rng| varied!(rng, JointDef::new().kind(any(rng));
        point_a point_b elasticity axis motor_speed motor_torque user_data length limits
        break_strain collide);
    DragBounds = |rng| match rng.bool() {
        true => DragBounds::View(any(rng)),
        false => DragBounds::Box { min: any(rng), max: any(rng) },
    };
    WorldCommand = |rng| match rng.u8(..5) {
        0 => Self::Gravity(any(rng)),
        1 => Self::Listen(any(rng)),
        2 => Self::Origin(any(rng), any(rng)),
        3 => Self::UserData(any(rng)),
        _ => Self::Explode(varied!(rng, Explosion::new(); at radius speed mask)),
    };
    BodyCommand = |rng| match rng.u8(..25) {
        0 => Self::Impulse { velocity: any(rng), spin: any(rng) },
        1 => Self::Velocity { velocity: any(rng), spin: any(rng) },
        2 => Self::Teleport { position: any(rng), angle: any(rng) },
        3 => Self::Shift(any(rng)),
        4 => Self::Launch(varied!(rng, Launch::new();
            from duration turn end_offset arrive grow end_scale solid to_x to_y)),
        5 => Self::Hop { up: any(rng), stretch: any(rng), spin: any(rng) },
        6 => Self::Kick(varied!(rng, Kick::new(); squash lean spin pulse)),
        7 => Self::Grab(varied!(rng, Grab::new(); at surface mode strength)),
        8 => Self::Drag { to: any(rng), surface: any(rng) },
        9 => Self::Release,
        10 => Self::Press { squash: any(rng), pulse: any(rng) },
        11 => Self::Settle { vx_scale: any(rng), spin_scale: any(rng) },
        12 => Self::Anchor { home: any(rng), angle: any(rng) },
        13 => Self::AnchorToLayout,
        14 => Self::RestAngle(any(rng)),
        15 => Self::RestEvents(any(rng)),
        16 => Self::Show(any(rng)),
        17 => Self::Hide(any(rng)),
        18 => Self::Wake,
        19 => Self::Shape(any(rng)),
        20 => Self::Material { restitution: any(rng), friction: any(rng) },
        21 => Self::Filter { layer: any(rng), mask: any(rng) },
        22 => Self::UserData(any(rng)),
        23 => Self::Force { force: any(rng), point: any(rng) },
        _ => Self::Torque(any(rng)),
    };
    EmitterCommand = |rng| match rng.u8(..3) {
        0 => Self::Burst(varied!(rng, Burst::new(); at count angle spread speed_scale)),
        1 => Self::Stream { rate: any(rng), position: any(rng), size: any(rng) },
        _ => Self::UserData(any(rng)),
    };
    JointCommand = |rng| match rng.u8(..4) {
        0 => Self::Motor { speed: any(rng), torque: any(rng) },
        1 => Self::Spring(any(rng)),
        2 => Self::Length(any(rng)),
        _ => Self::UserData(any(rng)),
    };
}

fn any_geometry<'a>(rng: &mut Rng, points: &'a [Vec2]) -> Geometry<'a> {
    match rng.u8(..7) {
        0 => Geometry::circle(any(rng), any(rng)),
        1 => Geometry::rounded_box(any(rng), any(rng), any(rng)),
        2 => Geometry::chain(points, any(rng)),
        3 => Geometry::closed_chain(points, any(rng)),
        4 => Geometry::polygon(points, any(rng)),
        5 => Geometry::view(any(rng), any(rng), any(rng)),
        _ => Geometry::enclosure(any(rng), any(rng)),
    }
}

/// A program that makes random calls.
struct Monkey {
    rng: Rng,
    physics: Recorder,
    solver: Solver,
    views: Boxes,
    /// Every object that has been made, and may be stale.
    handles: Vec<Handle>,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let solver = if seed.is_multiple_of(2) { Solver::Solid } else { Solver::Contract };
        let physics = Recorder::new(Physics::boxed(CAPACITY));
        Self {
            rng: Rng::with_seed(seed),
            physics,
            solver,
            views: Boxes::default(),
            handles: Vec::new(),
        }
    }

    fn pick<Id>(&mut self, from_handle: fn(Handle) -> Option<Id>) -> Option<Id> {
        self.rng.choice(self.handles.iter().copied().filter_map(from_handle).collect::<Vec<_>>())
    }

    fn apply<C: Recordable>(&mut self, from_handle: fn(Handle) -> Option<C::Target>, command: C) {
        if let Some(target) = self.pick(from_handle) {
            let _ = self.physics.apply(target, command);
        }
    }

    fn act(&mut self) {
        let rng = &mut self.rng.fork();
        match rng.u8(..40) {
            0..10 => {
                let made = self.create(rng);
                self.handles.extend(made);
            }
            10..26 => self.command(rng),
            26 | 27 => _ = self.change_water_or_mesh(rng),
            28 => _ = self.pick(Some).map(|it| self.physics.destroy(it, &mut self.views)),
            29 => _ = self.physics.set_tick_rate(rng.u32(..200)),
            30 | 31 => _ = self.physics.take_event(),
            32 => _ = self.views.0.remove(&any(rng)),
            33..35 => _ = self.views.0.insert(any(rng), any(rng)),
            35 => {
                self.physics.name_view(any(rng), ["a #b=\"c\"\n", "", "1", "物理"][rng.usize(..4)])
            }
            _ => self.physics.tick(&mut self.views),
        }
    }

    fn create(&mut self, rng: &mut Rng) -> Option<Handle> {
        let world = self.pick(WorldId::from_handle).filter(|_| rng.u8(..20) > 0);
        let Some(world) = world else {
            let mut def = varied!(rng, WorldDef::new().solver(self.solver);
                gravity substeps seed primary_origin auxiliary_origin max_speed user_data sleep);
            def.water = any::<Option<_>>(rng).filter(|_| self.solver == Solver::Solid);
            return self.physics.create_world(&def).ok().map(Into::into);
        };
        let points: Vec<Vec2> = any(rng);
        let geometry = any_geometry(rng, &points);
        let body = self.pick(BodyId::from_handle);
        let other = self.pick(BodyId::from_handle).filter(|_| rng.bool());
        let made = match rng.u8(..10) {
            0 | 1 => {
                let mut def = varied!(rng, ColliderDef::new();
                    restitution friction layer mask recoil user_data);
                def.owner = other;
                if self.solver == Solver::Solid {
                    def = varied!(rng, def; angle surface_speed one_way);
                }
                self.physics.create_collider(world, &geometry, &def).map(Into::into)
            }
            2 => {
                let def = varied!(rng, ZoneDef::new(); mask user_data flow);
                self.physics.create_zone(world, &geometry, &def).map(Into::into)
            }
            3 => {
                let (views, textures): (Vec<_>, Vec<_>) = (any(rng), any(rng));
                let def = varied!(rng, EmitterDef::new().views(&views).textures(&textures);
                    life speed size spin drag gravity scale_curve alpha_curve stream_angle
                    stream_spread user_data);
                self.physics.create_emitter(world, &def).map(Into::into)
            }
            4 | 5 => self.physics.create_joint(body?, other, &any(rng)).map(Into::into),
            _ => self.create_body(rng, world).map(Into::into),
        };
        made.ok()
    }

    fn create_body(&mut self, rng: &mut Rng, world: WorldId) -> Result<BodyId> {
        let (views, parts): (Vec<_>, Vec<_>) = (any(rng), any(rng));
        let mut def = varied!(rng, BodyDef::new().views(&views);
            angle velocity spin density inertia restitution friction gravity_scale linear_damping
            angular_damping max_spin bounce_speed hit_speed pickable parked layer mask anchor jelly
            user_data position view_shape mass);
        def.ghost = self.pick(ColliderId::from_handle).filter(|_| rng.bool());
        if def.view_shape.is_none() {
            def.shape = any(rng);
        }
        if self.solver == Solver::Solid && rng.bool() {
            def = varied!(rng, def.parts(&parts); kinematic rolling_resistance contact_events);
        }
        let outline: Vec<_> = any(rng);
        if rng.u8(..5) == 0 {
            def.soft = Some(varied!(rng, SoftDef::new().outline(&outline); softness damping));
        }
        self.physics.create_body(world, &def)
    }

    fn change_water_or_mesh(&mut self, rng: &mut Rng) -> Option<()> {
        let world = self.pick(WorldId::from_handle)?;
        let points: Vec<Vec2> = any(rng);
        let area = any_geometry(rng, &points);
        match rng.u8(..4) {
            0 => self.physics.add_drop(world, any(rng), any(rng)).ok(),
            1 => self.physics.fill(world, &area).ok().map(drop),
            2 => self.physics.drain(world, &area).ok().map(drop),
            _ => {
                let mut bodies = self.physics.bodies(world).map(|(id, _)| id);
                let (id, mesh) =
                    bodies.find_map(|id| Some((id, self.physics.soft_body(id).ok()?)))?;
                let nodes: Vec<_> = mesh.nodes().iter().map(|&it| it * 1.01).collect();
                drop(bodies);
                self.physics.set_soft_nodes(id, &nodes).ok()
            }
        }
    }

    fn command(&mut self, rng: &mut Rng) {
        let points: Vec<Vec2> = any(rng);
        let geometry = any_geometry(rng, &points);
        let drag = match rng.u8(..5) {
            0 => DragCommand::Snap(&points),
            1 => DragCommand::GlideTo(any(rng)),
            2 => DragCommand::Clear,
            _ => DragCommand::Rules(varied!(rng, DragRules::new();
                axes bounds elastic overscroll glide friction spring grid)),
        };
        let collider = match rng.u8(..7) {
            0 => ColliderCommand::Geometry(geometry),
            1 => ColliderCommand::Material { restitution: any(rng), friction: any(rng) },
            2 => ColliderCommand::Filter { layer: any(rng), mask: any(rng) },
            3 => ColliderCommand::UserData(any(rng)),
            4 => ColliderCommand::Move { position: any(rng), angle: any(rng) },
            5 => ColliderCommand::Teleport { position: any(rng), angle: any(rng) },
            _ => ColliderCommand::SurfaceSpeed(any(rng)),
        };
        let zone = match rng.u8(..4) {
            2 => ZoneCommand::Flow(any(rng)),
            0 => ZoneCommand::Geometry(geometry),
            1 => ZoneCommand::Mask(any(rng)),
            _ => ZoneCommand::UserData(any(rng)),
        };
        match rng.u8(..12) {
            0 => self.apply(WorldId::from_handle, any::<WorldCommand>(rng)),
            1 => self.apply(EmitterId::from_handle, any::<EmitterCommand>(rng)),
            2 => self.apply(JointId::from_handle, any::<JointCommand>(rng)),
            3 => self.apply(ZoneId::from_handle, zone),
            4 | 5 => self.apply(ColliderId::from_handle, collider),
            6 | 7 => self.apply(BodyId::from_handle, drag),
            _ => self.apply(BodyId::from_handle, any::<BodyCommand>(rng)),
        }
    }

    /// Stops recording, checks the replay, and returns the tape.
    fn check(&mut self, seed: u64) -> String {
        let recording = self.physics.stop();
        let tape = &recording.tape;
        let playback = replay(tape, &recording.hashes)
            .unwrap_or_else(|it| panic!("seed {seed}: {it}\n{tape}"));
        let is_same = saved(&playback.player().engine().physics) == saved(&self.physics);
        assert!(is_same, "seed {seed}: the end differs\n{tape}");
        tape.clone()
    }
}

#[test]
fn random_calls_replay_to_the_same_bits_and_seldom_need_a_snapshot() {
    const SEEDS: u64 = 400;
    let mut commands = BTreeSet::new();
    let mut snapshots = 0;
    for seed in 0..SEEDS {
        let mut monkey = Monkey::new(seed);
        (0..150).for_each(|_| monkey.act());
        let tape = monkey.check(seed);
        snapshots += u64::from(tape.contains("\nload\n"));
        let done = tape.lines().filter_map(|line| line.strip_prefix("do ")?.split(' ').nth(1));
        commands.extend(done.map(String::from));
    }
    // A snapshot would hide a wrong statement before it.
    assert!(snapshots < SEEDS / 50, "{snapshots} runs fell back on a snapshot");
    // The wire fills and drains a zone, where the typed API takes an area.
    let wire = wobble_contracts::wire::Command::ALL.iter().map(|command| command.name());
    let wire = wire.filter(|name| !["fill", "drain"].contains(name));
    for command in wire.chain(["fillArea", "drainArea", "setNodes"]) {
        assert!(commands.contains(command), "{command} was never tried");
    }
}

#[test]
fn a_recording_may_start_in_mid_run_and_go_back_to_an_earlier_state() {
    for seed in 1000..1060 {
        let mut monkey = Monkey::new(seed);
        monkey.physics.stop();
        (0..80).for_each(|_| monkey.act());
        let earlier = saved(&monkey.physics);
        monkey.physics.start();
        (0..60).for_each(|_| monkey.act());
        if let Some(world) = monkey.pick(WorldId::from_handle) {
            let _ = monkey.physics.retain_drops(world, |drop| drop.position().x > 50.0);
        }
        monkey.physics.tick(&mut monkey.views);
        monkey.physics.load(&earlier).unwrap();
        (0..60).for_each(|_| monkey.act());
        monkey.check(seed);
    }
}

#[test]
fn recording_does_not_change_the_run() {
    for seed in 0..20 {
        let [mut recorded, mut idle] = [seed; 2].map(Monkey::new);
        idle.physics.stop();
        for _ in 0..150 {
            recorded.act();
            idle.act();
        }
        assert!(saved(&recorded.physics) == saved(&idle.physics), "seed {seed}");
    }
}

#[test]
fn what_no_statement_can_say_is_recorded_as_a_snapshot() {
    let mut monkey = Monkey::new(0);
    let world = monkey.physics.create_world(&WorldDef::new()).unwrap();
    let views = [BodyView::new(VIEWS[1])];
    let both = BodyDef::new().views(&views).shape(Shape::circle(5.0)).view_shape(ViewShape::new());
    let body = monkey.physics.create_body(world, &both).unwrap();
    monkey.physics.apply(body, BodyCommand::Wake).unwrap();
    assert!(monkey.check(0).contains("\nload\n"));
}
