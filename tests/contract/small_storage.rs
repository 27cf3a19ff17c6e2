//! `SpringStorage` gives the bits of any other storage, or refuses.

use fastrand::Rng;
use wobble_core::{
    AnchorDef, BodyCommand, BodyDef, BodyId, BodyView, ColliderDef, ColliderId, DragCommand,
    DragRules, EmitterDef, Error, Geometry, Grab, GrabMode, Handle, JellyDef, Kick, Kind, Launch,
    LayoutBox, Physics, Pose, Shape, Spring, SpringStorage, Storage, Surface, Transition, Vec2,
    ViewId, ViewShape, Views, WorldDef, ZoneDef, vec2,
};
use wobble_tests::any_snapshot::saved;

const BALL: BodyDef<'_> = BodyDef::new().shape(Shape::circle(10.0));

/// A column of overlapping views, which keeps the poses that it is given.
#[derive(Clone, Debug, Default, PartialEq)]
struct Column {
    top: f32,
    poses: Vec<(ViewId, Pose)>,
}

impl Views for Column {
    fn layout(&self, view: ViewId) -> Option<LayoutBox> {
        let corner = vec2(10.0, self.top + 12.0 * view.0 as f32);
        Some(LayoutBox::new(Surface::Primary, corner, vec2(80.0, 30.0)))
    }

    fn set_pose(&mut self, view: ViewId, pose: &Pose) {
        self.poses.push((view, *pose));
    }

    fn release(&mut self, _: ViewId) {}
}

fn point(random: &mut Rng) -> Vec2 {
    vec2(random.f32() * 200.0, random.f32() * 200.0)
}

fn shape(random: &mut Rng) -> Shape {
    [Shape::None, Shape::circle(20.0), Shape::rounded_box(40.0, 15.0, 4.0)][random.usize(..3)]
}

fn body<'a>(random: &mut Rng, views: &'a [BodyView]) -> BodyDef<'a> {
    let anchor = [AnchorDef::new(), AnchorDef::layout(), AnchorDef::point(point(random))];
    let anchor = anchor[random.usize(..3)].spring(Spring::SNAPPY).spin_spring(Spring::SMOOTH);
    let jelly = JellyDef::new().squash(Spring::WOBBLY).lean(Spring::BOUNCY).lean_gain(0.05);
    let mut def = BodyDef::new()
        .views(views)
        .shape(shape(random))
        .mask(u32::from(random.u8(..4) == 0))
        .anchor(anchor.free(random.u8(..5) == 0))
        .jelly(jelly.pivot(random.u8(..2).into()).land_gain(0.02).land_max(4.0).land_spin(30.0))
        .gravity_scale(random.u8(..2).into())
        .parked(random.u8(..5) == 0);
    def.view_shape = (random.u8(..4) == 0).then(ViewShape::new);
    def.ghost =
        ColliderId::from_handle(Handle::new(Kind::Collider, 0, 1)).filter(|_| random.bool());
    def
}

fn command(random: &mut Rng) -> BodyCommand {
    let at = point(random);
    match random.u8(..14) {
        0 => BodyCommand::Impulse { velocity: at, spin: at.x },
        1 => BodyCommand::Teleport { position: at, angle: Some(at.y) },
        2 => BodyCommand::Launch(Launch::new().from(at).duration(0.2).solid(random.bool())),
        3 => BodyCommand::Hop { up: at.x, stretch: 2.0, spin: at.y },
        4 => BodyCommand::Kick(Kick::new().squash(3.0).lean(at.x)),
        5 => BodyCommand::Grab(Grab::new().at(at)),
        6 => BodyCommand::Grab(Grab::new().at(at).mode(GrabMode::Carry)),
        7 => BodyCommand::Drag { to: at, surface: Surface::Primary },
        8 => BodyCommand::Release,
        9 => BodyCommand::Shape(shape(random)),
        10 => BodyCommand::Filter { layer: 1, mask: random.u32(..2) },
        11 => BodyCommand::Hide(Transition::new()),
        12 => BodyCommand::Show(Transition::new()),
        _ => BodyCommand::RestEvents(true),
    }
}

/// Makes the same random call on either engine.
fn call(physics: &mut Physics, seed: u64) -> wobble_core::Result<()> {
    let random = &mut Rng::with_seed(seed);
    let (world, _) = physics.worlds().next().unwrap();
    let bodies: Vec<BodyId> = physics.bodies(world).map(|(id, _)| id).collect();
    let Some(&target) = bodies.get(random.usize(..6)) else {
        let views = [BodyView::new(ViewId(random.u32(..6)))];
        return physics.create_body(world, &body(random, &views)).map(drop);
    };
    match random.u8(..16) {
        0 => physics.destroy(target, &mut ()),
        1 => physics.apply(target, DragCommand::Rules(DragRules::new().grid(vec2(40.0, 40.0)))),
        _ => physics.apply(target, command(random)),
    }
}

#[test]
fn every_call_gives_the_usual_bits_or_is_refused_with_nothing_changed() {
    let mut refusals = 0;
    for seed in 0..30 {
        let random = &mut Rng::with_seed(seed);
        let mut small = SpringStorage::<6, 64>::new();
        let mut usual = Storage::<6>::new();
        let def = WorldDef::new().substeps(random.u32(1..4));
        assert_eq!(small.create_world(&def), usual.create_world(&def));
        let mut top = 0.0;
        for step in 0..120 {
            let seed_of_call = random.u64(..);
            match call(&mut small, seed_of_call) {
                Err(Error::NeedsContacts) => refusals += 1,
                result => assert_eq!(result, call(&mut usual, seed_of_call)),
            }
            top += if random.u8(..20) == 0 { 30.0 } else { 0.0 };
            // The long waits let bodies come to rest, which the usual solver then skips.
            for _ in 0..if step % 60 == 59 { 200 } else { random.u8(..4) } {
                let [mut here, mut there] = [(); 2].map(|()| Column { top, poses: Vec::new() });
                small.tick(&mut here);
                usual.tick(&mut there);
                assert_eq!(here, there, "seed {seed}, step {step}");
            }
            assert_eq!(small.state_hash(), usual.state_hash(), "seed {seed}, step {step}");
            while let Some(event) = usual.take_event() {
                assert_eq!(small.take_event(), Some(event));
            }
        }
    }
    assert!(refusals > 30, "only {refusals} calls were refused");
}

#[test]
fn what_it_has_no_room_for_is_refused() {
    let mut physics = SpringStorage::<6>::new();
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let circle = Geometry::circle(Vec2::ZERO, 5.0);
    let refusals = [
        physics.create_collider(world, &circle, &ColliderDef::new()).err(),
        physics.create_zone(world, &circle, &ZoneDef::new()).err(),
        physics.create_emitter(world, &EmitterDef::new()).err(),
    ];
    assert_eq!(refusals, [Kind::Collider, Kind::Zone, Kind::Emitter].map(Error::Full).map(Some));
    let error = physics.create_body(world, &BALL).unwrap_err();
    assert!(error.to_string().contains("a mask of 0"), "{error}");
}

#[test]
fn a_state_with_a_body_that_can_collide_cannot_be_brought_in() {
    let mut usual = Storage::<6>::new();
    let world = usual.create_world(&WorldDef::new()).unwrap();
    let ball = usual.create_body(world, &BALL).unwrap();
    let mut small = SpringStorage::<6>::new();
    assert_eq!(small.copy_from(&usual), Err(Error::NeedsContacts));
    assert_eq!(small.load(&saved(&usual)), Err(Error::NeedsContacts));
    assert_eq!(small.worlds().count(), 0);

    usual.apply(ball, BodyCommand::Filter { layer: 1, mask: 0 }).unwrap();
    assert_eq!(small.copy_from(&usual), Ok(()));
    assert_eq!(small.state_hash(), usual.state_hash());
}

#[test]
fn drag_rules_go_on_working_in_a_state_that_was_brought_in() {
    let mut usual = Storage::<1>::new();
    let world = usual.create_world(&WorldDef::new()).unwrap();
    let sheet = usual.create_body(world, &BodyDef::new()).unwrap();
    usual.apply(sheet, DragCommand::GlideTo(vec2(0.0, -80.0))).unwrap();

    let [mut copied, mut loaded] = [(); 2].map(|()| SpringStorage::<1>::new());
    copied.copy_from(&usual).unwrap();
    loaded.load(&saved(&usual)).unwrap();
    for physics in [&mut *copied, &mut *loaded] {
        (0..180).for_each(|_| physics.tick(&mut ()));
        assert!((physics.body(sheet).unwrap().position().y + 80.0).abs() < 0.1);
    }
}

#[test]
fn a_storage_with_room_only_for_bodies_gives_the_usual_bits() {
    fn play(physics: &mut Physics) -> u64 {
        let world = physics.create_world(&WorldDef::new().gravity(Vec2::ZERO)).unwrap();
        for at in [vec2(-60.0, 0.0), vec2(50.0, 8.0), vec2(0.0, 90.0)] {
            let anchor = AnchorDef::point(at * 0.1).spring(Spring::BOUNCY);
            physics.create_body(world, &BALL.position(at).anchor(anchor)).unwrap();
        }
        (0..200).for_each(|_| physics.tick(&mut ()));
        let [a, b] = [0, 1].map(|nth| physics.bodies(world).nth(nth).unwrap().1.position());
        assert!((a - b).length() > 19.0, "the bodies have not collided");
        physics.state_hash()
    }
    assert_eq!(play(&mut Storage::<3, 0, 0, 0>::new()), play(&mut Storage::<3>::new()));
}
