//! Springs by duration and bounce, matrices, and poses between ticks.

use std::f32::consts::{PI, TAU};
use wobble_core::{
    AnchorDef, BodyDef, BodyView, JellyDef, LayoutBox, Pose, Spring, Storage, Surface, ViewId,
    Views, WorldDef, vec2,
};

#[test]
fn a_spring_settles_and_overshoots_as_its_duration_and_bounce_say() {
    for (duration, bounce) in [(0.5, 0.0), (1.0, 0.0), (0.6, 0.3), (1.0, 0.7)] {
        let mut physics = Storage::<1>::new();
        let world = physics.create_world(&WorldDef::new().substeps(8)).unwrap();
        let anchor =
            AnchorDef::point(vec2(100.0, 0.0)).spring(Spring::with_bounce(duration, bounce));
        let def = BodyDef::new().position(vec2(0.0, 0.0)).linear_damping(0.0).anchor(anchor);
        let body = physics.create_body(world, &def).unwrap();
        let mut tick = |_| {
            physics.tick(&mut ());
            physics.body(body).unwrap().position().x / 100.0
        };
        let path: Vec<_> = (0..180).map(&mut tick).collect();
        let ratio: f32 = 1.0 - bounce;
        let overshoot = (-PI * ratio / (1.0 - ratio * ratio).sqrt()).exp();
        assert!((path.iter().copied().fold(0.0, f32::max) - 1.0 - overshoot).abs() < 0.005);
        if bounce == 0.0 {
            let left = (1.0 + TAU) * (-TAU).exp();
            assert!((1.0 - path[(duration * 60.0) as usize - 1] - left).abs() < 0.002);
        }
    }
}

const LAYOUT: LayoutBox = LayoutBox::new(Surface::Auxiliary, vec2(10.0, 20.0), vec2(40.0, 60.0));

#[test]
fn a_matrix_scales_then_skews_then_turns_about_the_origin_and_then_moves() {
    let mut pose = Pose::REST;
    pose.translation = vec2(5.0, 7.0);
    pose.rotation = 90.0;
    pose.skew_x = 45.0;
    pose.scale = vec2(2.0, 3.0);
    pose.origin_y = 0.5;
    let [a, b, c, d, e, f] = pose.matrix(&LAYOUT);
    // The origin is (30, 80). From it, (1, 1) scales to (2, 3), skews to (5, 3) and turns to (-3, 5).
    for ([x, y], want) in [([30.0, 80.0], vec2(35.0, 87.0)), ([31.0, 81.0], vec2(32.0, 92.0))] {
        assert!((vec2(a * x + c * y + e, b * x + d * y + f) - want).length() < 1e-3);
    }
}

struct OneView(Pose);

impl Views for OneView {
    fn layout(&self, _: ViewId) -> Option<LayoutBox> {
        Some(LAYOUT)
    }

    fn set_pose(&mut self, _: ViewId, pose: &Pose) {
        self.0 = *pose;
    }

    fn release(&mut self, _: ViewId) {}
}

#[test]
fn poses_between_ticks_run_from_one_ticks_pose_to_the_next() {
    let mut physics = Storage::<1>::new();
    let world = physics.create_world(&WorldDef::new().auxiliary_origin(vec2(40.0, 300.0))).unwrap();
    let views = [BodyView::new(ViewId(0)).offset(vec2(3.0, 4.0))];
    let def = BodyDef::new().views(&views).mass(1.0).spin(90.0).jelly(JellyDef::new().pivot(30.0));
    physics.create_body(world, &def).unwrap();
    let mut view = OneView(Pose::REST);
    let [before, after] = [0, 1].map(|_| {
        physics.tick(&mut view);
        view.0
    });
    for share in [0.0, 0.25, 1.0] {
        physics.interpolate(share, &mut view);
        let want = before.lerp(&after, share);
        assert!((view.0.translation - want.translation).length() < 1e-3);
        assert_eq!([view.0.rotation, view.0.origin_y], [want.rotation, 0.5]);
    }
}
