//! A small picture of each scene, for the page that picks one.

use crate::SCENES;
use crate::screen::{Pen, circle};
use wobble_contracts::frame::Color;
use wobble_core::{Vec2, vec2};
use wobble_lab_physics::Vec3;

/// In px from its middle, with y downward.
#[derive(Debug)]
pub struct Icon {
    wires: &'static [&'static [[i8; 2]]],
    /// Each is its middle, and its half width and height.
    ovals: &'static [[i8; 4]],
    dots: &'static [[i8; 2]],
}

/// In the order of [`SCENES`].
#[rustfmt::skip]
pub static ICONS: [Icon; SCENES.len()] = [
    // orbit
    Icon { wires: &[], ovals: &[[0, 0, 22, 11], [0, 0, 11, 5]], dots: &[[0, 0], [16, 7], [-9, -3]] },
    // jelly
    Icon {
        wires: &[
            &[[-8, -12], [3, -10], [15, -12], [10, 0], [10, 12], [-2, 12], [-14, 12], [-12, 0], [-8, -12]],
            &[[3, -10], [-1, 1], [-2, 12]], &[[-12, 0], [-1, 1], [10, 0]],
        ],
        ovals: &[],
        dots: &[[-8, -12], [15, -12], [10, 12], [-14, 12], [-1, 1]],
    },
    // pile
    Icon {
        wires: &[&[[-17, -6], [-17, 14], [17, 14], [17, -6]]],
        ovals: &[[-10, 8, 5, 5], [0, 8, 5, 5], [10, 8, 5, 5], [-5, -1, 5, 5], [5, -1, 5, 5], [0, -10, 5, 5]],
        dots: &[],
    },
    // rolling
    Icon {
        wires: &[&[[-22, 13], [22, 13]], &[[-20, -3], [-10, -3]], &[[-17, 3], [-10, 3]]],
        ovals: &[[5, 0, 12, 12], [5, 0, 5, 12]],
        dots: &[[13, -8]],
    },
    // conservation
    Icon {
        wires: &[&[[0, -14], [0, 13]], &[[-9, 13], [9, 13]], &[[-14, 0], [0, 13], [14, 0]]],
        ovals: &[[0, -3, 17, 6]],
        dots: &[[0, -14]],
    },
    // atoms
    Icon {
        wires: &[&[[0, -13], [14, -3], [9, 13], [-9, 13], [-14, -3], [0, -13], [9, 13], [-14, -3], [14, -3]]],
        ovals: &[],
        dots: &[[0, -13], [14, -3], [9, 13], [-9, 13], [-14, -3]],
    },
    // orbitals
    Icon { wires: &[], ovals: &[[0, -8, 6, 7], [0, 8, 6, 7], [0, 0, 18, 4]], dots: &[[0, 0]] },
    // uncertainty
    Icon {
        wires: &[&[
            [-23, 2], [-18, 2], [-15, 0], [-12, 6], [-8, -6], [-4, 13], [0, -13], [4, 13], [8, -6],
            [12, 6], [15, 0], [18, 2], [23, 2],
        ]],
        ovals: &[],
        dots: &[],
    },
    // slits
    Icon {
        wires: &[
            &[[-20, 12], [-8, 12]], &[[-3, 12], [3, 12]], &[[8, 12], [20, 12]],
            &[[-21, 3], [-17, -1], [-13, 3], [-9, -8], [-5, 3], [0, -14], [5, 3], [9, -8], [13, 3], [17, -1], [21, 3]],
        ],
        ovals: &[],
        dots: &[],
    },
    // attractors
    Icon {
        wires: &[&[
            [-9, 0], [-13, -4], [-9, -6], [-3, 1], [3, 12], [11, 9], [18, 1], [21, -8], [17, -13], [9, -10],
            [2, -1], [-3, 12], [-11, 9], [-18, 1], [-21, -8], [-17, -13], [-9, -10], [-2, -1], [4, 6], [10, 3],
            [14, -4], [11, -6],
        ]],
        ovals: &[],
        dots: &[[11, -6]],
    },
    // scale
    Icon { wires: &[], ovals: &[[-13, 8, 3, 3], [-3, 5, 6, 6], [14, 0, 11, 11]], dots: &[[-21, 10]] },
];

/// The icon of the button that returns to the launcher.
pub static APPS: Icon = Icon {
    wires: &[],
    ovals: &[[-7, -7, 5, 5], [7, -7, 5, 5], [-7, 7, 5, 5], [7, 7, 5, 5]],
    dots: &[[7, 7]],
};

impl Icon {
    pub fn draw(&self, pen: &mut Pen, middle: Vec2, color: Color) {
        const SIDES: u8 = 16;
        let locate = |[x, y]: [i8; 2]| middle + vec2(x.into(), y.into());
        for ends in self.wires.iter().flat_map(|wire| wire.windows(2)) {
            pen.line([locate(ends[0]), locate(ends[1])], color);
        }
        for &[x, y, across, down] in self.ovals {
            let Vec2 { x, y } = locate([x, y]);
            let radii = [Vec3::X * f32::from(across), Vec3::Y * f32::from(down)];
            pen.polyline(circle(Vec3 { x, y, z: 0.0 }, radii, SIDES), color);
        }
        self.dots.iter().for_each(|dot| pen.dot(locate(*dot), 1.8, color));
    }
}
