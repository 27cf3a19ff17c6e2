//! A box is held by what is narrow enough to fit between its samples.

use crate::session::{Session, points};

/// Supports at `x` whose tops are at y=200.
fn supports(x: f32) -> [String; 5] {
    [
        format!("shape=circle radius=8 x={x} y=208"),
        format!("shape=circle radius=1 x={x} y=201"),
        format!("shape=box halfWidth=3 halfHeight=50 x={x} y=250"),
        format!("shape=chain radius=2{}", points([(x, 202.0), (x, 300.0)])),
        format!("shape=chain radius=1{}", points([(x - 4.0, 300.0), (x, 201.0), (x + 4.0, 300.0)])),
    ]
}

#[test]
fn a_box_dropped_on_two_supports_comes_to_rest_on_them() {
    for (half_width, half_height) in [(60.0, 6.0), (60.0, 30.0), (80.0, 40.0)] {
        for share in [0.35, 0.5, 0.6] {
            let [left, right] = [-share, share].map(|share| supports(100.0 + share * half_width));
            for (left, right) in left.iter().zip(&right) {
                let scene = format!(
                    "world w gravityY=1450\ncollider l world=w {left}\ncollider r world=w {right}
                    body b world=w shape=box halfWidth={half_width} halfHeight={half_height} \
                        x=100 y={}\ntick 120",
                    180.0 - half_height
                );
                let [x, y, angle] = Session::new(&scene).get("b", ["x", "y", "angle"]);
                // They may go in as far as a sample's radius.
                let sunk = y + half_height - 200.0;
                let rests = (-0.5..0.2 * half_height + 0.5).contains(&sunk) && angle.abs() < 5.0;
                assert!(rests, "x={x} sunk={sunk} angle={angle} after\n{scene}");
            }
        }
    }
}
