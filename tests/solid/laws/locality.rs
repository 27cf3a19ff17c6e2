//! What happens far away changes nothing.

use super::{Orientation, between, ensure, for_seeds, roomy};
use crate::G;

#[test]
fn a_distant_pile_changes_no_bit_of_a_bounce() {
    for_seeds(12, |rng| {
        let turn = Orientation::UPRIGHT;
        let mut near = format!("{}\n{}\n", turn.world(G), turn.floor());
        for nth in 0..8_u8 {
            let shape = ["circle radius=8", "box halfWidth=8 halfHeight=8"][rng.usize(..2)];
            let pose = turn.pose(between(rng, -9.0, 9.0), -30.0 - 40.0 * f32::from(nth), 0.0);
            near += &format!(
                "body b{nth} world=w shape={shape} {pose} restitution={} vy={}\n",
                rng.f32(),
                rng.u16(..900)
            );
        }
        near += "joint j world=w type=rod bodyA=b2 bodyB=b3\n";
        let body = |nth: u16| {
            let pose = turn.pose(
                1500.0 + 17.0 * f32::from(nth % 15),
                -20.0 - 17.0 * f32::from(nth / 15),
                0.0,
            );
            format!(
                "body far world=w shape=box halfWidth=8 halfHeight=8 {pose} vy={}\n",
                rng.u16(..300)
            )
        };
        let pile: String = (0..200).map(body).collect();
        let report: String = (0..8).map(|nth| format!("print b{nth} x y angle\n")).collect();
        let [alone, beside] =
            ["", &pile].map(|far| roomy(&format!("{near}{far}tick 45")).run(&report));
        ensure!(alone == beside, "\n{alone}\n{beside}");
        Ok(())
    });
}
