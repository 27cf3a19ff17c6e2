use crate::runner::{Runner, assert_near, points};
use crate::{DENT, G, ROOM, assert_within};

#[test]
fn a_ray_finds_the_first_surface_and_its_normal() {
    let half = 0.5_f32.sqrt();
    for (shape, want) in [
        ("shape=circle radius=10 x=100 y=6".into(), [92.0, 0.0, -0.8, -0.6]),
        ("shape=box halfWidth=10 halfHeight=10 x=100 y=10".into(), [90.0, 0.0, -1.0, 0.0]),
        ("shape=box halfWidth=10 halfHeight=10 corner=5 x=100 y=8".into(), [91.0, 0.0, -0.8, -0.6]),
        (
            "shape=box halfWidth=10 halfHeight=10 angle=45 x=100 y=4".into(),
            [104.0 - 20.0 * half, 0.0, -half, -half],
        ),
        (
            format!("shape=capsule radius=2{}", points([(100.0, -9.0), (100.0, 9.0)])),
            [98.0, 0.0, -1.0, 0.0],
        ),
        (
            format!("shape=polygon{}", points([(90.0, -10.0), (110.0, 10.0), (110.0, -10.0)])),
            [100.0, 0.0, -half, half],
        ),
    ] {
        for kind in ["body", "collider"] {
            let mut runner = Runner::new(&format!(
                "world w\nbody behind world=w shape=circle radius=9 x=150 y=0\n{kind} it world=w {shape}"
            ));
            assert!(runner.run("ray w 0 0 200 0").starts_with("ray it "), "{kind} {shape}");
            assert_near(runner.numbers("ray w 0 0 200 0").try_into().unwrap(), want, 1e-3);
            assert!(runner.run("ray w 0 0 80 0").starts_with("ray - "));
            assert!(runner.run("ray w 101 0 200 0").starts_with("ray behind "));
        }
    }
}

#[test]
fn contacts_give_the_points_and_the_forces() {
    let mut runner = Runner::new(&format!(
        "{ROOM}\nbody b world=w shape=box halfWidth=20 halfHeight=10 y=-10 mass=2
        body c world=w shape=circle radius=5 x=10 y=-25 mass=4\ntick 60"
    ));
    assert!(runner.run("contacts c").starts_with("contacts 1\ncontact b c "));
    let numbers = runner.numbers("contacts floor");
    assert_eq!(numbers.len(), 12);
    for point in numbers.chunks(6) {
        // By moments, the left corner carries 2 and the right 4.
        assert_near([point[0].abs(), point[2], point[3]], [20.0, 0.0, -1.0], 0.01);
        assert_near([point[1], point[4]], [0.0; 2], 10.0 * DENT);
        assert_within(point[5], if point[0] < 0.0 { 2.0 } else { 4.0 } * G, 0.01);
    }
    assert_eq!(runner.get("w", ["contacts", "missedContacts"]), [3.0, 0.0]);
}

#[test]
fn energy_and_momentum_are_the_textbooks() {
    let mut runner = Runner::new(
        "world w gravityY=10\nbody b world=w shape=circle radius=2 mass=3 x=7 y=-5 vx=4 spin=57.29578
        body parked world=w mass=9 y=-9 vx=9 asleep=1\nbody fixed world=w mass=0 y=-9 vx=9",
    );
    assert_near(
        runner.get("w", ["kineticEnergy", "heightEnergy", "energy"]),
        [27.0, 150.0, 177.0],
        1e-3,
    );
    assert_near(
        runner.get("w", ["momentumX", "momentumY", "angularMomentum"]),
        [12.0, 0.0, 66.0],
        1e-3,
    );
}

#[test]
fn an_explosion_falls_off_with_distance_whatever_the_mass() {
    let mut runner = Runner::new(
        "world w gravityY=0
        body near world=w shape=circle radius=10 x=30 y=0 mass=1\nbody heavy world=w shape=circle radius=10 x=0 y=-60 mass=999
        body far world=w shape=circle radius=10 x=-111 y=0\nbody fixed world=w shape=circle radius=5 x=-20 y=0 mass=0
        body plank world=w shape=box halfWidth=30 halfHeight=5 x=25 y=55\ntick 60\ndo w explode 0 0 100 500",
    );
    for (body, want) in [
        ("near", [400.0, 0.0]),
        ("heavy", [0.0, -250.0]),
        ("far", [0.0; 2]),
        ("fixed", [0.0; 2]),
        ("plank", [0.0, 250.0]),
    ] {
        assert_near(runner.get(body, ["vx", "vy"]), want, 0.01);
    }
    assert_within(runner.get("plank", ["spin"])[0].to_radians(), -25.0 * 250.0 * 3.0 / 925.0, 1e-3);
    assert!(runner.numbers("tick 1\nprint near x")[0] > 36.0);
}
