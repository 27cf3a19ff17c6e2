//! Drag rules against closed forms: a glide's distance, the rubber band, and continuous speed.

use super::runner::Runner;
use fastrand::Rng;

/// A 40 px square whose home is (100, 100). It may be shapeless, or held by a strong anchor.
fn square(keys: &str, rules: &str) -> Runner {
    Runner::new(&format!(
        "world w\nnode n 0 80 80 40 40\nbody b world=w view=n {keys}\n{rules}\ntick 1"
    ))
}

const KINDS: [&str; 3] = ["", "shape=view", "shape=view anchor=layout stiffness=300 damping=20"];

impl Runner {
    fn offset(&mut self) -> [f32; 2] {
        let [x, y, home_x, home_y] = self.get("b", ["x", "y", "anchorX", "anchorY"]);
        [x - home_x, y - home_y]
    }

    /// Carries the body at a steady velocity, and does not let go.
    fn carry(&mut self, [vx, vy]: [f32; 2], ticks: u16) {
        self.run("do b grab 0 0 0 1");
        for tick in 1..=ticks {
            let seconds = f32::from(tick) / 60.0;
            self.run(&format!("do b drag {} {} 0\ntick 1", vx * seconds, vy * seconds));
        }
    }

    /// The offset along x now, and after each of `ticks`.
    fn path(&mut self, ticks: usize) -> Vec<f32> {
        let mut path = vec![self.offset()[0]];
        for _ in 0..ticks {
            self.run("tick 1");
            path.push(self.offset()[0]);
        }
        path
    }
}

#[track_caller]
fn assert_near(got: f32, want: f32, tolerance: f32) {
    assert!((got - want).abs() <= tolerance, "got {got}, want {want} within {tolerance}");
}

#[test]
fn a_fling_travels_its_speed_over_the_friction_and_stays() {
    let mut rng = Rng::with_seed(1);
    for kind in KINDS.repeat(4) {
        let velocity = [0, 1].map(|_| f32::from(rng.i16(-3000..3000)));
        let friction = 2.0 + 8.0 * rng.f32();
        let ticks = rng.u16(1..20);
        let mut runner = square(kind, &format!("do b dragRules 3 0.5 {friction}"));
        runner.carry(velocity, ticks);
        let foretold = runner.get("b", ["targetX", "targetY"]);
        runner.run("do b release\ntick 400");
        for axis in 0..2 {
            let want = velocity[axis] * (f32::from(ticks) / 60.0 + 1.0 / friction);
            assert_near(runner.offset()[axis], want, 0.1);
            assert_near(foretold[axis], want, 0.1);
        }
    }
}

#[test]
fn a_glide_ends_exactly_on_the_snap_point_nearest_to_where_it_would_have_stopped() {
    let points = [-400.0_f32, -150.0, 0.0, 90.0, 500.0];
    let snap = format!("do b dragRules 1\ndo b snap{}", points.map(|x| format!(" {x} 0")).concat());
    let mut rng = Rng::with_seed(2);
    for kind in KINDS.repeat(6) {
        let speed = f32::from(rng.i16(-2000..2000));
        let stop = speed * (0.1 + 0.25);
        let want = points.into_iter().min_by(|a, b| (a - stop).abs().total_cmp(&(b - stop).abs()));
        let mut runner = square(kind, &snap);
        runner.carry([speed, 700.0], 6);
        assert_eq!(runner.offset()[1], 0.0, "y is locked");
        runner.run("do b release\ntick 150");
        assert_near(runner.offset()[0], want.unwrap(), 1e-3);
    }
}

#[test]
fn a_long_fling_over_a_grid_neither_speeds_up_nor_overshoots() {
    for speed in [900.0, 2500.0, -4100.0] {
        let mut runner = square("", "do b dragRules 1 0.5 2 44");
        runner.carry([speed, 0.0], 6);
        runner.run("do b release");
        let path = runner.path(300);
        assert_near(path[300], (speed * (0.1 + 0.5) / 44.0).round() * 44.0, 1e-3);
        assert_near((path[1] - path[0]) * 60.0 / speed, 1.0, 0.02);
        assert!(
            path.windows(2).all(|it| (-1e-4..1.01).contains(&((it[1] - it[0]) * 60.0 / speed)))
        );
    }
}

#[test]
fn a_drag_past_the_bounds_follows_the_rubber_band_and_springs_back() {
    for (elastic, excess) in [(0.0, 100.0), (0.5, 10.0), (0.5, 5000.0), (1.0, 200.0)] {
        let mut runner =
            square("", &format!("do b dragRules 1 {elastic}\ndo b dragBounds -50 0 70 0"));
        runner.run(&format!("do b grab 0 0 0 1\ndo b drag {} 0 0\ntick 30", 70.0 + excess));
        let stretch: f32 = 300.0 * (1.0 - 1.0 / (elastic * excess / 300.0 + 1.0));
        assert_near(runner.offset()[0], 70.0 + stretch, 0.01);
        runner.run("do b release\ntick 120");
        assert_near(runner.offset()[0], 70.0, 1e-3);
    }
}

#[test]
fn speed_is_continuous_at_the_release_and_at_the_edge() {
    // With a critically damped spring of frequency w, a speed v overshoots by v / (w e).
    let frequency = std::f32::consts::TAU / 0.5;
    for kind in KINDS {
        let mut runner = square(kind, "do b dragRules 1\ndo b dragBounds 0 0 400 0");
        runner.carry([2000.0, 0.0], 6);
        assert_near(runner.get("b", ["vx"])[0], 2000.0, 0.1);
        runner.run("do b release");
        assert_near(runner.get("b", ["vx"])[0], 2000.0, 0.1);
        let path = runner.path(150);
        let at_edge = 2000.0 - 4.0 * 200.0;
        let speeds: Vec<_> = path.windows(2).map(|it| (it[1] - it[0]) * 60.0).collect();
        assert!(
            speeds.windows(2).all(|it| (it[1] - it[0]).abs() < 2.0 * frequency * at_edge / 60.0)
        );
        let overshoot = path.iter().fold(0.0_f32, |most, x| most.max(x - 400.0));
        assert_near(overshoot, at_edge / (frequency * std::f32::consts::E), 5.0);
        assert_near(path[150], 400.0, 1e-3);
    }
}

#[test]
fn without_elasticity_a_fling_never_passes_the_bounds() {
    for kind in KINDS {
        let mut runner = square(
            kind,
            "do b dragRules 1 0\ndo b dragBounds 0 0 200 0\ntick 1\ndo b velocity 5000 0 0",
        );
        let path = runner.path(60);
        assert!(path.iter().all(|&x| x <= 200.001));
        assert_near(path[60], 200.0, 1e-3);
    }
}

#[test]
fn a_grab_never_moves_a_body_wherever_it_is_caught() {
    for ticks in 0..30 {
        let mut runner = square(
            "shape=view",
            "do b dragRules 1 0.3\ndo b dragBounds 0 0 100 0\ndo b snap 0 0 100 0",
        );
        runner.run(&format!("do b velocity 5000 900 0\ntick {ticks}"));
        let caught = runner.offset();
        runner.run("do b grab 333 -20 0 1\ndo b drag 333 -20 0\ntick 3");
        (0..2).for_each(|axis| assert_near(runner.offset()[axis], caught[axis], 1e-3));
    }
}

#[test]
fn a_pause_before_the_release_takes_the_fling_away() {
    let mut runner = square("", "do b dragRules");
    runner.carry([1200.0, 0.0], 10);
    runner.run("tick 18\ndo b release\ntick 100");
    assert_near(runner.offset()[0], 200.0, 0.5);
}

#[test]
fn a_flick_between_two_ticks_is_not_lost() {
    let mut runner = square("", "do b dragRules\ndo b snap 0 0 300 0");
    runner.run("do b grab 0 0 0 1\ndo b drag 20 0 0\ndo b release\ntick 120");
    assert_near(runner.offset()[0], 300.0, 1e-3);
}

#[test]
fn bounds_from_a_view_keep_a_small_body_inside_and_a_large_one_covering() {
    let mut runner = square("", "node track 0 50 90 300 10\ndo b dragBounds track");
    let range =
        |runner: &mut Runner| runner.get("b", ["dragMinX", "dragMaxX", "dragMinY", "dragMaxY"]);
    assert_eq!(range(&mut runner), [-30.0, 230.0, -20.0, 10.0]);
    runner.run("do b glideTo 999 0\ntick 120");
    assert_near(runner.offset()[0], 230.0, 1e-3);
    runner.run("node track 0 50 90 100 10\ntick 120");
    assert_near(runner.offset()[0], 30.0, 1e-3);
}

#[test]
fn a_body_at_rest_keeps_its_offset_when_the_layout_moves_and_a_held_one_stays_put() {
    let mut runner = square("shape=view", "do b glideTo 0 -60");
    runner.run("tick 200\nnode n 0 80 280 40 40\ntick 120");
    assert_near(runner.get("b", ["y"])[0], 240.0, 1e-3);
    runner.run("do b grab 0 0 0 1\nnode n 0 80 380 40 40\ntick 5");
    assert_near(runner.get("b", ["y"])[0], 240.0, 1e-3);
}

#[test]
fn a_wall_stops_a_glide() {
    let wall = "collider c world=w shape=box x=400 y=100 halfWidth=10 halfHeight=500 restitution=0";
    let mut runner = square("shape=view corner=20", &format!("{wall}\ndo b dragRules 1"));
    runner.run("do b velocity 3000 0 0\ntick 120");
    assert_near(runner.get("b", ["x"])[0], 370.0, 1.0);
}

#[test]
fn rules_without_a_glide_leave_a_body_to_gravity() {
    let mut runner =
        square("shape=view linearDamping=0", "do b dragRules 1 0.5 4 0 0 100 20 300 0");
    runner.carry([600.0, 600.0], 5);
    runner.run("do b release\ntick 30");
    let [vx, vy] = runner.get("b", ["vx", "vy"]);
    assert_near(vx, 600.0, 0.1);
    assert_near(vy, 490.0, 0.1);
}

#[test]
fn a_shift_with_the_layout_disturbs_neither_a_grab_nor_a_glide() {
    for kind in KINDS {
        let mut runner = square(kind, "do b dragRules 1");
        runner.carry([600.0, 0.0], 6);
        runner.run("do b shift 500 70\nnode n 0 580 150 40 40\ndo b drag 570 70 0\ntick 1\ndo b release\ntick 5");
        runner.run("do b shift -500 -70\nnode n 0 80 80 40 40\ntick 1");
        assert_near(runner.offset()[1], 0.0, 1e-3);
        runner.run("tick 200");
        assert_near(runner.offset()[0], 70.0 + 600.0 / 4.0, 0.1);
    }
}
