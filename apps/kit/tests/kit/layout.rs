use wobble_contracts::Surface;
use wobble_contracts::frame::{Frame, Primitive};
use wobble_core::{
    AnchorDef, BodyCommand, BodyDef, BodyView, Capacity, JellyDef, Spring, Transition, ViewId,
    Views, WorldDef, vec2,
};
use wobble_kit::layout::{Layout, absolute, fixed_size, paragraph};
use wobble_kit::{Canvas, Paint, art::Atlas, at, boxed_physics, headline};

fn assert_near(actual: [f32; 2], expected: [f32; 2]) {
    let error = (actual[0] - expected[0]).hypot(actual[1] - expected[1]);
    assert!(error < 0.01, "{actual:?} is not {expected:?}");
}

#[test]
fn flexbox_wraps_and_centres_and_places_are_on_the_consoles_face() {
    let mut layout = Layout::default();
    let lines = paragraph(absolute([10.0, 20.0], [100.0, 100.0]), [10.0, 4.0]);
    let lines = layout.add(Layout::screen(Surface::Auxiliary), lines);
    let words = [(); 3].map(|()| layout.add(lines, fixed_size([40.0, 20.0])));
    assert_eq!(layout.layout(words[0]), None);
    layout.compute();
    let corners = words.map(|word| layout.layout(word).unwrap().position);
    assert_eq!(corners, [vec2(15.0, 48.0), vec2(65.0, 48.0), vec2(40.0, 72.0)]);
    assert_eq!(layout.transform(words[2]), at([40.0 + 60.0, 296.0 + 82.0]));
    assert_eq!(layout.layout(ViewId(99)), None);
}

#[test]
fn a_body_follows_its_slot_squashes_about_its_feet_and_gives_the_view_back() {
    let mut layout = Layout::default();
    let mut physics = boxed_physics(Capacity::new());
    let view = layout.add(Layout::screen(Surface::Primary), absolute([0.0; 2], [40.0; 2]));
    layout.compute();
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let views = [BodyView::new(view)];
    let spring = Spring::new(400.0, 40.0);
    let def = BodyDef::new().views(&views).anchor(AnchorDef::layout().spring(spring));
    let body =
        physics.create_body(world, &def.jelly(JellyDef::new().squash(spring).pivot(20.0))).unwrap();
    physics.tick(&mut layout);

    layout.restyle(view, absolute([100.0, 0.0], [40.0; 2]));
    layout.compute();
    physics.apply(body, BodyCommand::Press { squash: 0.25, pulse: 1.0 }).unwrap();
    physics.tick(&mut layout);
    assert!(layout.transform(view).origin[0] < 40.0);
    (0..120).for_each(|_| physics.tick(&mut layout));
    assert_near(layout.transform(view).apply([0.0, 20.0]), [120.0, 40.0]);
    assert_near(
        layout.transform(view).apply([20.0, -20.0]),
        [120.0 + 20.0 * 1.15, 40.0 - 40.0 * 0.75],
    );

    physics.destroy(body, &mut layout).unwrap();
    assert_eq!(layout.transform(view), at([120.0, 20.0]));
}

#[test]
fn a_hidden_body_fades_its_view_and_the_letter_that_is_drawn_there() {
    let mut layout = Layout::default();
    let mut physics = boxed_physics(Capacity::new());
    let letters = headline::lay_out(&mut layout, Layout::screen(Surface::Primary), "A").unwrap();
    let world = physics.create_world(&WorldDef::new()).unwrap();
    let body = letters[0].create_body(&mut physics, world, |def| def).unwrap();
    physics.apply(body, BodyCommand::Hide(Transition::new().scale(1.0).opacity(0.25))).unwrap();
    (0..120).for_each(|_| physics.tick(&mut layout));
    assert!((layout.opacity(letters[0].view) - 0.25).abs() < 1e-3);

    let mut frame = Frame::default();
    let canvas = &mut Canvas::new(&mut frame, &Atlas::load());
    headline::draw_posed(canvas, letters.iter(), &layout, Paint::PLAIN, |_, _, _| {});
    let draws = &frame.screen(Surface::Primary).draws;
    assert_eq!(draws.len(), 4);
    for draw in draws {
        assert!(matches!(draw.primitive, Primitive::Sprite(it) if (55..=65).contains(&it.tint.a)));
    }

    physics.destroy(body, &mut layout).unwrap();
    assert_eq!(layout.opacity(letters[0].view), 1.0);
}
