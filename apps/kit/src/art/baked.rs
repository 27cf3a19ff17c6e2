// Baked from apps/art/ by `cargo xtask art`. Do not edit.

use super::{Capital, AtlasRegion, Font, Page::*, Pixels};

pub(super) const DENSITY: u8 = 2;

/// The pages at one texel a pixel.
pub(super) const DOWNSAMPLED: [Pixels; 3] = [
    Pixels::Downsampled { file: include_bytes!("scene-1x.png"), digest: 0x50895f795627f357 },
    Pixels::Downsampled { file: include_bytes!("rims-1x.png"), digest: 0xc41350adf99fd431 },
    Pixels::Downsampled { file: include_bytes!("capitals-1x.png"), digest: 0x260ff27e09d8c67a },
];

/// The drawings in `apps/art/bits`.
pub mod bits {
    use super::{AtlasRegion, Scene};
    /// `dot.svg`.
    pub const DOT: AtlasRegion = AtlasRegion::new(Scene, [980, 220], [20, 20], [-10, -10]);
    /// `plus.svg`.
    pub const PLUS: AtlasRegion = AtlasRegion::new(Scene, [764, 736], [24, 24], [-12, -12]);
    /// `puff.svg`.
    pub const PUFF: AtlasRegion = AtlasRegion::new(Scene, [600, 988], [36, 32], [-18, -16]);
    /// `ring.svg`.
    pub const RING: AtlasRegion = AtlasRegion::new(Scene, [788, 736], [24, 24], [-12, -12]);
    /// `squiggle.svg`.
    pub const SQUIGGLE: AtlasRegion = AtlasRegion::new(Scene, [472, 312], [40, 18], [-20, -10]);
    /// `twinkle.svg`.
    pub const TWINKLE: AtlasRegion = AtlasRegion::new(Scene, [60, 986], [36, 36], [-18, -18]);
    /// `wedge.svg`.
    pub const WEDGE: AtlasRegion = AtlasRegion::new(Scene, [812, 736], [24, 24], [-12, -14]);
}

/// The drawings in `apps/art/face`.
pub mod face {
    use super::{AtlasRegion, Scene};
    /// `bead.svg`.
    pub const BEAD: AtlasRegion = AtlasRegion::new(Scene, [236, 734], [12, 16], [-6, -8]);
    /// `cheeks.svg`.
    pub const CHEEKS: AtlasRegion = AtlasRegion::new(Scene, [108, 1006], [76, 16], [-38, -8]);
    /// `eye.svg`.
    pub const EYE: AtlasRegion = AtlasRegion::new(Scene, [564, 984], [32, 40], [-16, -20]);
    /// `eye-happy.svg`.
    pub const EYE_HAPPY: AtlasRegion = AtlasRegion::new(Scene, [468, 104], [28, 18], [-14, -8]);
    /// `eye-shut.svg`.
    pub const EYE_SHUT: AtlasRegion = AtlasRegion::new(Scene, [204, 734], [32, 16], [-16, -4]);
    /// `eye-wince.svg`.
    pub const EYE_WINCE: AtlasRegion = AtlasRegion::new(Scene, [482, 998], [28, 26], [-14, -12]);
    /// `mouth-grin.svg`.
    pub const MOUTH_GRIN: AtlasRegion = AtlasRegion::new(Scene, [804, 524], [36, 30], [-18, -14]);
    /// `mouth-grit.svg`.
    pub const MOUTH_GRIT: AtlasRegion = AtlasRegion::new(Scene, [446, 998], [36, 24], [-18, -12]);
    /// `mouth-oh.svg`.
    pub const MOUTH_OH: AtlasRegion = AtlasRegion::new(Scene, [412, 946], [28, 32], [-14, -16]);
    /// `mouth-smile.svg`.
    pub const MOUTH_SMILE: AtlasRegion = AtlasRegion::new(Scene, [422, 332], [28, 22], [-14, -12]);
    /// `pupil.svg`.
    pub const PUPIL: AtlasRegion = AtlasRegion::new(Scene, [744, 866], [20, 24], [-10, -12]);
}

/// The drawings in `apps/art/icons`.
pub mod icons {
    use super::{AtlasRegion, Scene};
    /// `back.svg`.
    pub const BACK: AtlasRegion = AtlasRegion::new(Scene, [600, 856], [38, 44], [-22, -22]);
    /// `bin.svg`.
    pub const BIN: AtlasRegion = AtlasRegion::new(Scene, [600, 554], [48, 54], [-24, -28]);
    /// `block.svg`.
    pub const BLOCK: AtlasRegion = AtlasRegion::new(Scene, [600, 712], [48, 48], [-24, -24]);
    /// `bomb.svg`.
    pub const BOMB: AtlasRegion = AtlasRegion::new(Scene, [446, 784], [54, 56], [-26, -28]);
    /// `bulb.svg`.
    pub const BULB: AtlasRegion = AtlasRegion::new(Scene, [204, 546], [40, 56], [-20, -28]);
    /// `clock.svg`.
    pub const CLOCK: AtlasRegion = AtlasRegion::new(Scene, [192, 954], [52, 58], [-26, -30]);
    /// `conveyor.svg`.
    pub const CONVEYOR: AtlasRegion = AtlasRegion::new(Scene, [516, 882], [60, 54], [-30, -26]);
    /// `copy.svg`.
    pub const COPY: AtlasRegion = AtlasRegion::new(Scene, [810, 606], [52, 52], [-26, -26]);
    /// `cross.svg`.
    pub const CROSS: AtlasRegion = AtlasRegion::new(Scene, [700, 798], [40, 40], [-20, -20]);
    /// `drain.svg`.
    pub const DRAIN: AtlasRegion = AtlasRegion::new(Scene, [862, 606], [52, 52], [-26, -26]);
    /// `draw.svg`.
    pub const DRAW: AtlasRegion = AtlasRegion::new(Scene, [700, 660], [50, 50], [-24, -26]);
    /// `drop.svg`.
    pub const DROP: AtlasRegion = AtlasRegion::new(Scene, [914, 606], [40, 52], [-20, -26]);
    /// `elastic.svg`.
    pub const ELASTIC: AtlasRegion = AtlasRegion::new(Scene, [446, 840], [56, 56], [-28, -28]);
    /// `eraser.svg`.
    pub const ERASER: AtlasRegion = AtlasRegion::new(Scene, [648, 554], [54, 52], [-26, -26]);
    /// `eye.svg`.
    pub const EYE: AtlasRegion = AtlasRegion::new(Scene, [748, 518], [52, 36], [-26, -18]);
    /// `feather.svg`.
    pub const FEATHER: AtlasRegion = AtlasRegion::new(Scene, [954, 606], [48, 52], [-24, -26]);
    /// `flag.svg`.
    pub const FLAG: AtlasRegion = AtlasRegion::new(Scene, [204, 658], [44, 54], [-20, -26]);
    /// `folder.svg`.
    pub const FOLDER: AtlasRegion = AtlasRegion::new(Scene, [446, 896], [56, 46], [-28, -22]);
    /// `glass.svg`.
    pub const GLASS: AtlasRegion = AtlasRegion::new(Scene, [204, 862], [44, 52], [-22, -26]);
    /// `globe.svg`.
    pub const GLOBE: AtlasRegion = AtlasRegion::new(Scene, [702, 554], [52, 52], [-26, -26]);
    /// `hand.svg`.
    pub const HAND: AtlasRegion = AtlasRegion::new(Scene, [204, 750], [46, 56], [-24, -26]);
    /// `hills.svg`.
    pub const HILLS: AtlasRegion = AtlasRegion::new(Scene, [0, 986], [60, 38], [-30, -18]);
    /// `home.svg`.
    pub const HOME: AtlasRegion = AtlasRegion::new(Scene, [754, 554], [52, 50], [-26, -24]);
    /// `inspect.svg`.
    pub const INSPECT: AtlasRegion = AtlasRegion::new(Scene, [446, 942], [56, 56], [-28, -28]);
    /// `jelly.svg`.
    pub const JELLY: AtlasRegion = AtlasRegion::new(Scene, [860, 510], [52, 44], [-26, -22]);
    /// `keys.svg`.
    pub const KEYS: AtlasRegion = AtlasRegion::new(Scene, [806, 554], [52, 52], [-26, -26]);
    /// `line.svg`.
    pub const LINE: AtlasRegion = AtlasRegion::new(Scene, [922, 80], [56, 44], [-28, -22]);
    /// `lock.svg`.
    pub const LOCK: AtlasRegion = AtlasRegion::new(Scene, [858, 554], [44, 52], [-22, -26]);
    /// `more.svg`.
    pub const MORE: AtlasRegion = AtlasRegion::new(Scene, [902, 554], [52, 52], [-26, -26]);
    /// `motor.svg`.
    pub const MOTOR: AtlasRegion = AtlasRegion::new(Scene, [954, 554], [52, 52], [-26, -26]);
    /// `paint.svg`.
    pub const PAINT: AtlasRegion = AtlasRegion::new(Scene, [692, 468], [56, 52], [-28, -26]);
    /// `pan.svg`.
    pub const PAN: AtlasRegion = AtlasRegion::new(Scene, [648, 660], [52, 52], [-26, -26]);
    /// `pause.svg`.
    pub const PAUSE: AtlasRegion = AtlasRegion::new(Scene, [700, 838], [40, 40], [-20, -20]);
    /// `pencil.svg`.
    pub const PENCIL: AtlasRegion = AtlasRegion::new(Scene, [980, 660], [40, 46], [-18, -24]);
    /// `pin.svg`.
    pub const PIN: AtlasRegion = AtlasRegion::new(Scene, [750, 660], [44, 50], [-20, -26]);
    /// `pinch.svg`.
    pub const PINCH: AtlasRegion = AtlasRegion::new(Scene, [204, 602], [46, 56], [-22, -26]);
    /// `play.svg`.
    pub const PLAY: AtlasRegion = AtlasRegion::new(Scene, [600, 900], [38, 44], [-16, -22]);
    /// `plus.svg`.
    pub const PLUS: AtlasRegion = AtlasRegion::new(Scene, [600, 760], [48, 48], [-24, -24]);
    /// `points.svg`.
    pub const POINTS: AtlasRegion = AtlasRegion::new(Scene, [516, 936], [60, 48], [-30, -24]);
    /// `pool.svg`.
    pub const POOL: AtlasRegion = AtlasRegion::new(Scene, [748, 468], [56, 50], [-28, -24]);
    /// `redo.svg`.
    pub const REDO: AtlasRegion = AtlasRegion::new(Scene, [600, 944], [44, 44], [-22, -22]);
    /// `reset.svg`.
    pub const RESET: AtlasRegion = AtlasRegion::new(Scene, [204, 914], [44, 40], [-24, -20]);
    /// `rod.svg`.
    pub const ROD: AtlasRegion = AtlasRegion::new(Scene, [804, 468], [56, 56], [-28, -28]);
    /// `rope.svg`.
    pub const ROPE: AtlasRegion = AtlasRegion::new(Scene, [860, 468], [56, 42], [-28, -24]);
    /// `save.svg`.
    pub const SAVE: AtlasRegion = AtlasRegion::new(Scene, [600, 608], [48, 52], [-24, -26]);
    /// `slider.svg`.
    pub const SLIDER: AtlasRegion = AtlasRegion::new(Scene, [446, 554], [60, 50], [-30, -24]);
    /// `sling.svg`.
    pub const SLING: AtlasRegion = AtlasRegion::new(Scene, [600, 660], [44, 52], [-22, -24]);
    /// `snail.svg`.
    pub const SNAIL: AtlasRegion = AtlasRegion::new(Scene, [648, 712], [52, 46], [-26, -24]);
    /// `sponge.svg`.
    pub const SPONGE: AtlasRegion = AtlasRegion::new(Scene, [648, 606], [54, 54], [-26, -26]);
    /// `spring.svg`.
    pub const SPRING: AtlasRegion = AtlasRegion::new(Scene, [916, 468], [56, 56], [-28, -28]);
    /// `star.svg`.
    pub const STAR: AtlasRegion = AtlasRegion::new(Scene, [794, 660], [48, 50], [-24, -26]);
    /// `step.svg`.
    pub const STEP: AtlasRegion = AtlasRegion::new(Scene, [978, 80], [46, 40], [-22, -20]);
    /// `suspension.svg`.
    pub const SUSPENSION: AtlasRegion = AtlasRegion::new(Scene, [204, 806], [44, 56], [-22, -28]);
    /// `tap.svg`.
    pub const TAP: AtlasRegion = AtlasRegion::new(Scene, [972, 468], [48, 56], [-28, -28]);
    /// `tick.svg`.
    pub const TICK: AtlasRegion = AtlasRegion::new(Scene, [516, 984], [48, 40], [-24, -20]);
    /// `turn.svg`.
    pub const TURN: AtlasRegion = AtlasRegion::new(Scene, [600, 808], [48, 48], [-24, -24]);
    /// `undo.svg`.
    pub const UNDO: AtlasRegion = AtlasRegion::new(Scene, [700, 710], [44, 44], [-22, -22]);
    /// `warning.svg`.
    pub const WARNING: AtlasRegion = AtlasRegion::new(Scene, [648, 758], [52, 48], [-26, -24]);
    /// `weight.svg`.
    pub const WEIGHT: AtlasRegion = AtlasRegion::new(Scene, [842, 660], [48, 50], [-24, -26]);
    /// `wheel.svg`.
    pub const WHEEL: AtlasRegion = AtlasRegion::new(Scene, [648, 806], [52, 52], [-26, -26]);
    /// `zoom-in.svg`.
    pub const ZOOM_IN: AtlasRegion = AtlasRegion::new(Scene, [702, 606], [54, 54], [-26, -26]);
    /// `zoom-out.svg`.
    pub const ZOOM_OUT: AtlasRegion = AtlasRegion::new(Scene, [756, 606], [54, 54], [-26, -26]);
}

/// The drawings in `apps/art/marks`.
pub mod marks {
    use super::{AtlasRegion, Scene};
    /// `belt.svg`.
    pub const BELT: AtlasRegion = AtlasRegion::new(Scene, [1002, 606], [20, 28], [-10, -14]);
    /// `chevron.svg`.
    pub const CHEVRON: AtlasRegion = AtlasRegion::new(Scene, [720, 358], [12, 16], [-6, -8]);
    /// `cog.svg`.
    pub const COG: AtlasRegion = AtlasRegion::new(Scene, [700, 878], [36, 36], [-18, -18]);
    /// `coil.svg`.
    pub const COIL: AtlasRegion = AtlasRegion::new(Scene, [0, 954], [108, 32], [-54, -16]);
    /// `drain.svg`.
    pub const DRAIN: AtlasRegion = AtlasRegion::new(Scene, [446, 604], [60, 60], [-30, -30]);
    /// `drop.svg`.
    pub const DROP: AtlasRegion = AtlasRegion::new(Scene, [916, 524], [36, 24], [-18, -12]);
    /// `drop-rim.svg`.
    pub const DROP_RIM: AtlasRegion = AtlasRegion::new(Scene, [972, 524], [36, 24], [-18, -12]);
    /// `fixed.svg`.
    pub const FIXED: AtlasRegion = AtlasRegion::new(Scene, [412, 978], [32, 32], [-16, -16]);
    /// `glint.svg`.
    pub const GLINT: AtlasRegion = AtlasRegion::new(Scene, [766, 324], [40, 8], [-20, -4]);
    /// `ground.svg`.
    pub const GROUND: AtlasRegion = AtlasRegion::new(Scene, [590, 358], [20, 16], [-10, -8]);
    /// `ground-end.svg`.
    pub const GROUND_END: AtlasRegion = AtlasRegion::new(Scene, [738, 358], [16, 16], [-8, -8]);
    /// `heavy.svg`.
    pub const HEAVY: AtlasRegion = AtlasRegion::new(Scene, [700, 986], [32, 32], [-16, -18]);
    /// `light.svg`.
    pub const LIGHT: AtlasRegion = AtlasRegion::new(Scene, [392, 332], [30, 32], [-16, -16]);
    /// `rail.svg`.
    pub const RAIL: AtlasRegion = AtlasRegion::new(Scene, [1000, 220], [20, 20], [-10, -10]);
    /// `rail-end.svg`.
    pub const RAIL_END: AtlasRegion = AtlasRegion::new(Scene, [836, 736], [24, 24], [-12, -12]);
    /// `rod.svg`.
    pub const ROD: AtlasRegion = AtlasRegion::new(Scene, [618, 358], [20, 16], [-10, -8]);
    /// `roller.svg`.
    pub const ROLLER: AtlasRegion = AtlasRegion::new(Scene, [450, 332], [28, 28], [-14, -14]);
    /// `smile.svg`.
    pub const SMILE: AtlasRegion = AtlasRegion::new(Scene, [204, 712], [44, 22], [-22, -10]);
    /// `stud.svg`.
    pub const STUD: AtlasRegion = AtlasRegion::new(Scene, [512, 312], [20, 20], [-10, -10]);
    /// `tap.svg`.
    pub const TAP: AtlasRegion = AtlasRegion::new(Scene, [516, 732], [82, 82], [-24, -66]);
    /// `thread.svg`.
    pub const THREAD: AtlasRegion = AtlasRegion::new(Scene, [416, 104], [52, 20], [-26, -10]);
    /// `wince.svg`.
    pub const WINCE: AtlasRegion = AtlasRegion::new(Scene, [960, 442], [44, 24], [-22, -10]);
}

/// The drawings in `apps/art/pocket`.
pub mod pocket {
    use super::{AtlasRegion, Scene};
    /// `front.svg`.
    pub const FRONT: AtlasRegion = AtlasRegion::new(Scene, [0, 374], [250, 172], [-118, -68]);
    /// `head.svg`.
    pub const HEAD: AtlasRegion = AtlasRegion::new(Scene, [594, 124], [118, 110], [-58, -52]);
    /// `mouth.svg`.
    pub const MOUTH: AtlasRegion = AtlasRegion::new(Scene, [404, 240], [208, 72], [-104, -36]);
}

/// The drawings in `apps/art/scene`.
pub mod scene {
    use super::{AtlasRegion, Scene};
    /// `arrow.svg`.
    pub const ARROW: AtlasRegion = AtlasRegion::new(Scene, [960, 374], [62, 68], [-30, -34]);
    /// `button.svg`.
    pub const BUTTON: AtlasRegion = AtlasRegion::new(Scene, [0, 240], [404, 92], [-202, -46]);
    /// `button-gloss.svg`.
    pub const BUTTON_GLOSS: AtlasRegion = AtlasRegion::new(Scene, [0, 332], [392, 42], [-196, -40]);
    /// `button-rim.svg`.
    pub const BUTTON_RIM: AtlasRegion = AtlasRegion::new(Scene, [0, 20], [416, 104], [-208, -52]);
    /// `corners.svg`.
    pub const CORNERS: AtlasRegion = AtlasRegion::new(Scene, [766, 240], [132, 84], [-66, -42]);
    /// `dots.svg`.
    pub const DOTS: AtlasRegion = AtlasRegion::new(Scene, [0, 0], [828, 12], [-414, -6]);
    /// `floor.svg`.
    pub const FLOOR: AtlasRegion = AtlasRegion::new(Scene, [0, 12], [668, 8], [-334, -4]);
    /// `glow.svg`.
    pub const GLOW: AtlasRegion = AtlasRegion::new(Scene, [524, 20], [100, 100], [-50, -50]);
    /// `label.svg`.
    pub const LABEL: AtlasRegion = AtlasRegion::new(Scene, [0, 124], [406, 116], [-202, -56]);
    /// `shadow.svg`.
    pub const SHADOW: AtlasRegion = AtlasRegion::new(Scene, [404, 312], [68, 20], [-34, -10]);
    /// `speech.svg`.
    pub const SPEECH: AtlasRegion = AtlasRegion::new(Scene, [108, 954], [84, 52], [-42, -26]);
    /// `speech-tail.svg`.
    pub const SPEECH_TAIL: AtlasRegion = AtlasRegion::new(Scene, [478, 332], [28, 22], [-14, -4]);
    /// `stylus.svg`.
    pub const STYLUS: AtlasRegion = AtlasRegion::new(Scene, [516, 644], [74, 88], [-10, -78]);
    /// `tap.svg`.
    pub const TAP: AtlasRegion = AtlasRegion::new(Scene, [612, 240], [154, 86], [-80, -40]);
}

/// The drawings in `apps/art/toys`.
pub mod toys {
    use super::{AtlasRegion, Scene};
    /// `ball.svg`.
    pub const BALL: AtlasRegion = AtlasRegion::new(Scene, [516, 814], [68, 68], [-34, -32]);
    /// `bolt.svg`.
    pub const BOLT: AtlasRegion = AtlasRegion::new(Scene, [446, 374], [70, 94], [-34, -46]);
    /// `bubble.svg`.
    pub const BUBBLE: AtlasRegion = AtlasRegion::new(Scene, [780, 374], [90, 80], [-44, -38]);
    /// `cartridge.svg`.
    pub const CARTRIDGE: AtlasRegion = AtlasRegion::new(Scene, [610, 374], [78, 92], [-38, -44]);
    /// `cursor.svg`.
    pub const CURSOR: AtlasRegion = AtlasRegion::new(Scene, [446, 468], [70, 86], [-32, -40]);
    /// `dpad.svg`.
    pub const DPAD: AtlasRegion = AtlasRegion::new(Scene, [606, 468], [86, 86], [-42, -42]);
    /// `gear.svg`.
    pub const GEAR: AtlasRegion = AtlasRegion::new(Scene, [870, 374], [90, 90], [-44, -44]);
    /// `ghost.svg`.
    pub const GHOST: AtlasRegion = AtlasRegion::new(Scene, [516, 468], [90, 86], [-44, -42]);
    /// `handheld.svg`.
    pub const HANDHELD: AtlasRegion = AtlasRegion::new(Scene, [898, 240], [122, 90], [-60, -44]);
    /// `heart.svg`.
    pub const HEART: AtlasRegion = AtlasRegion::new(Scene, [250, 946], [86, 78], [-42, -36]);
    /// `jigsaw.svg`.
    pub const JIGSAW: AtlasRegion = AtlasRegion::new(Scene, [688, 374], [92, 90], [-42, -44]);
    /// `mystery.svg`.
    pub const MYSTERY: AtlasRegion = AtlasRegion::new(Scene, [928, 124], [92, 96], [-46, -52]);
    /// `planet.svg`.
    pub const PLANET: AtlasRegion = AtlasRegion::new(Scene, [416, 20], [108, 84], [-52, -40]);
    /// `spark.svg`.
    pub const SPARK: AtlasRegion = AtlasRegion::new(Scene, [516, 554], [84, 90], [-42, -44]);
    /// `star.svg`.
    pub const STAR: AtlasRegion = AtlasRegion::new(Scene, [824, 20], [98, 96], [-48, -50]);
}

/// The drawings in `apps/art/widgets`.
pub mod widgets {
    use super::{AtlasRegion, Scene};
    /// `knob.svg`.
    pub const KNOB: AtlasRegion = AtlasRegion::new(Scene, [700, 754], [44, 44], [-22, -22]);
    /// `panel.svg`.
    pub const PANEL: AtlasRegion = AtlasRegion::new(Scene, [648, 858], [52, 52], [-26, -26]);
    /// `pointer.svg`.
    pub const POINTER: AtlasRegion = AtlasRegion::new(Scene, [890, 660], [40, 50], [-8, -6]);
    /// `stroke.svg`.
    pub const STROKE: AtlasRegion = AtlasRegion::new(Scene, [644, 358], [20, 8], [-10, -4]);
    /// `tile.svg`.
    pub const TILE: AtlasRegion = AtlasRegion::new(Scene, [336, 946], [76, 76], [-38, -38]);
    /// `track.svg`.
    pub const TRACK: AtlasRegion = AtlasRegion::new(Scene, [928, 220], [52, 20], [-26, -10]);
}

/// The drawings in `apps/art/bodies`: a radius in px and a sprite, for each size.
pub mod bodies {
    use super::{AtlasRegion, Scene};
    /// `ball.svg`.
    pub static BALL: [(f32, AtlasRegion); 4] = [(6.0, AtlasRegion::new(Scene, [506, 332], [28, 28], [-14, -14])), (12.0, AtlasRegion::new(Scene, [648, 910], [52, 52], [-26, -26])), (24.0, AtlasRegion::new(Scene, [624, 20], [100, 100], [-50, -50])), (48.0, AtlasRegion::new(Scene, [250, 374], [196, 196], [-98, -98]))];
    /// `ball-gloss.svg`.
    pub static BALL_GLOSS: [(f32, AtlasRegion); 4] = [(6.0, AtlasRegion::new(Scene, [534, 332], [28, 28], [-14, -14])), (12.0, AtlasRegion::new(Scene, [930, 660], [50, 50], [-24, -24])), (24.0, AtlasRegion::new(Scene, [516, 374], [94, 94], [-44, -44])), (48.0, AtlasRegion::new(Scene, [250, 766], [180, 180], [-84, -84]))];
    /// `ball-rim.svg`.
    pub static BALL_RIM: [(f32, AtlasRegion); 4] = [(6.0, AtlasRegion::new(Scene, [700, 914], [36, 36], [-18, -18])), (12.0, AtlasRegion::new(Scene, [446, 664], [60, 60], [-30, -30])), (24.0, AtlasRegion::new(Scene, [712, 124], [108, 108], [-54, -54])), (48.0, AtlasRegion::new(Scene, [0, 546], [204, 204], [-102, -102]))];
    /// `box.svg`.
    pub static BOX: [(f32, AtlasRegion); 4] = [(6.0, AtlasRegion::new(Scene, [562, 332], [28, 28], [-14, -14])), (12.0, AtlasRegion::new(Scene, [648, 962], [52, 52], [-26, -26])), (24.0, AtlasRegion::new(Scene, [724, 20], [100, 100], [-50, -50])), (48.0, AtlasRegion::new(Scene, [250, 570], [196, 196], [-98, -98]))];
    /// `box-gloss.svg`.
    pub static BOX_GLOSS: [(f32, AtlasRegion); 4] = [(6.0, AtlasRegion::new(Scene, [496, 104], [28, 20], [-14, -14])), (12.0, AtlasRegion::new(Scene, [692, 520], [52, 32], [-26, -24])), (24.0, AtlasRegion::new(Scene, [922, 20], [96, 60], [-48, -46])), (48.0, AtlasRegion::new(Scene, [406, 124], [188, 114], [-94, -90]))];
    /// `box-rim.svg`.
    pub static BOX_RIM: [(f32, AtlasRegion); 4] = [(6.0, AtlasRegion::new(Scene, [700, 950], [36, 36], [-18, -18])), (12.0, AtlasRegion::new(Scene, [446, 724], [60, 60], [-30, -30])), (24.0, AtlasRegion::new(Scene, [820, 124], [108, 108], [-54, -54])), (48.0, AtlasRegion::new(Scene, [0, 750], [204, 204], [-102, -102]))];
}

pub(super) static CAPITALS: &[Capital] = &[
    Capital::new('A', [48.1, 47.6], 0.0, [AtlasRegion::new(Rims, [0, 856], [128, 128], [-64, -64]), AtlasRegion::new(Capitals, [0, 784], [116, 116], [-58, -58]), AtlasRegion::new(Capitals, [628, 348], [80, 56], [-40, -50])]),
    Capital::new('B', [42.5, 48.2], -0.3, [AtlasRegion::new(Rims, [444, 0], [116, 128], [-58, -64]), AtlasRegion::new(Capitals, [0, 900], [104, 116], [-52, -58]), AtlasRegion::new(Capitals, [720, 404], [88, 58], [-46, -52])]),
    Capital::new('C', [39.9, 48.8], -0.0, [AtlasRegion::new(Rims, [560, 0], [112, 128], [-56, -64]), AtlasRegion::new(Capitals, [548, 0], [100, 116], [-50, -58]), AtlasRegion::new(Capitals, [708, 462], [84, 58], [-42, -52])]),
    Capital::new('D', [44.3, 47.6], 0.0, [AtlasRegion::new(Rims, [672, 0], [120, 128], [-60, -64]), AtlasRegion::new(Capitals, [648, 0], [108, 116], [-54, -58]), AtlasRegion::new(Capitals, [328, 694], [96, 56], [-48, -50])]),
    Capital::new('E', [36.2, 47.6], 0.0, [AtlasRegion::new(Rims, [792, 0], [104, 128], [-52, -64]), AtlasRegion::new(Capitals, [756, 0], [92, 116], [-46, -58]), AtlasRegion::new(Capitals, [868, 348], [78, 56], [-40, -50])]),
    Capital::new('F', [34.6, 47.6], -0.0, [AtlasRegion::new(Rims, [896, 0], [100, 128], [-50, -64]), AtlasRegion::new(Capitals, [848, 0], [88, 116], [-44, -58]), AtlasRegion::new(Capitals, [946, 348], [76, 56], [-38, -50])]),
    Capital::new('G', [41.1, 48.8], -0.1, [AtlasRegion::new(Rims, [128, 128], [116, 128], [-58, -64]), AtlasRegion::new(Capitals, [116, 116], [104, 116], [-52, -58]), AtlasRegion::new(Capitals, [536, 462], [86, 58], [-44, -52])]),
    Capital::new('H', [43.3, 47.6], 0.0, [AtlasRegion::new(Rims, [244, 128], [120, 128], [-60, -64]), AtlasRegion::new(Capitals, [220, 116], [108, 116], [-54, -58]), AtlasRegion::new(Capitals, [444, 348], [92, 56], [-46, -50])]),
    Capital::new('I', [18.7, 47.6], -0.0, [AtlasRegion::new(Rims, [364, 128], [68, 128], [-34, -64]), AtlasRegion::new(Capitals, [936, 0], [56, 116], [-28, -58]), AtlasRegion::new(Capitals, [72, 318], [44, 56], [-22, -50])]),
    Capital::new('J', [24.1, 56.6], 4.5, [AtlasRegion::new(Rims, [0, 572], [80, 144], [-40, -72]), AtlasRegion::new(Capitals, [0, 524], [68, 132], [-34, -66]), AtlasRegion::new(Capitals, [72, 252], [44, 66], [-16, -60])]),
    Capital::new('K', [43.8, 48.8], -0.1, [AtlasRegion::new(Rims, [432, 128], [120, 128], [-60, -64]), AtlasRegion::new(Capitals, [328, 116], [108, 116], [-54, -58]), AtlasRegion::new(Capitals, [444, 404], [92, 58], [-46, -52])]),
    Capital::new('L', [32.4, 47.6], -0.0, [AtlasRegion::new(Rims, [552, 128], [96, 128], [-48, -64]), AtlasRegion::new(Capitals, [436, 116], [84, 116], [-42, -58]), AtlasRegion::new(Capitals, [72, 450], [44, 56], [-36, -50])]),
    Capital::new('M', [53.6, 47.6], 0.0, [AtlasRegion::new(Rims, [164, 0], [140, 128], [-70, -64]), AtlasRegion::new(Capitals, [292, 0], [128, 116], [-64, -58]), AtlasRegion::new(Capitals, [152, 56], [112, 60], [-56, -50])]),
    Capital::new('N', [43.8, 47.6], 0.0, [AtlasRegion::new(Rims, [648, 128], [120, 128], [-60, -64]), AtlasRegion::new(Capitals, [520, 116], [108, 116], [-54, -58]), AtlasRegion::new(Capitals, [536, 348], [92, 56], [-46, -50])]),
    Capital::new('O', [47.3, 48.8], -0.0, [AtlasRegion::new(Rims, [768, 128], [128, 128], [-64, -64]), AtlasRegion::new(Capitals, [628, 116], [116, 116], [-58, -58]), AtlasRegion::new(Capitals, [220, 870], [100, 58], [-50, -52])]),
    Capital::new('P', [43.0, 48.2], -0.3, [AtlasRegion::new(Rims, [896, 128], [116, 128], [-58, -64]), AtlasRegion::new(Capitals, [116, 232], [104, 116], [-52, -58]), AtlasRegion::new(Capitals, [536, 404], [92, 58], [-46, -52])]),
    Capital::new('Q', [47.3, 57.3], 4.2, [AtlasRegion::new(Rims, [0, 128], [128, 148], [-64, -74]), AtlasRegion::new(Capitals, [0, 116], [116, 136], [-58, -68]), AtlasRegion::new(Capitals, [220, 928], [100, 66], [-50, -60])]),
    Capital::new('R', [44.6, 48.2], -0.3, [AtlasRegion::new(Rims, [244, 256], [120, 128], [-60, -64]), AtlasRegion::new(Capitals, [744, 116], [108, 116], [-54, -58]), AtlasRegion::new(Capitals, [328, 920], [94, 58], [-48, -52])]),
    Capital::new('S', [40.5, 48.8], -0.0, [AtlasRegion::new(Rims, [128, 256], [112, 128], [-56, -64]), AtlasRegion::new(Capitals, [852, 116], [100, 116], [-50, -58]), AtlasRegion::new(Capitals, [444, 626], [82, 58], [-40, -52])]),
    Capital::new('T', [40.9, 47.6], 0.0, [AtlasRegion::new(Rims, [128, 384], [112, 128], [-56, -64]), AtlasRegion::new(Capitals, [116, 348], [100, 116], [-50, -58]), AtlasRegion::new(Capitals, [808, 404], [88, 56], [-44, -50])]),
    Capital::new('U', [43.3, 48.2], 0.2, [AtlasRegion::new(Rims, [244, 384], [120, 128], [-60, -64]), AtlasRegion::new(Capitals, [220, 232], [108, 116], [-54, -58]), AtlasRegion::new(Capitals, [628, 404], [92, 58], [-46, -52])]),
    Capital::new('V', [47.4, 47.6], 0.0, [AtlasRegion::new(Rims, [364, 256], [128, 128], [-64, -64]), AtlasRegion::new(Capitals, [328, 232], [116, 116], [-58, -58]), AtlasRegion::new(Capitals, [328, 580], [100, 56], [-50, -50])]),
    Capital::new('W', [66.7, 47.6], 0.0, [AtlasRegion::new(Rims, [0, 0], [164, 128], [-82, -64]), AtlasRegion::new(Capitals, [0, 0], [152, 116], [-76, -58]), AtlasRegion::new(Capitals, [152, 0], [140, 56], [-70, -50])]),
    Capital::new('X', [47.0, 47.6], 0.0, [AtlasRegion::new(Rims, [492, 256], [124, 128], [-62, -64]), AtlasRegion::new(Capitals, [444, 232], [112, 116], [-56, -58]), AtlasRegion::new(Capitals, [328, 750], [96, 56], [-48, -50])]),
    Capital::new('Y', [45.4, 47.6], 0.0, [AtlasRegion::new(Rims, [616, 256], [124, 128], [-62, -64]), AtlasRegion::new(Capitals, [556, 232], [112, 116], [-56, -58]), AtlasRegion::new(Capitals, [328, 806], [96, 56], [-48, -50])]),
    Capital::new('Z', [39.3, 47.6], 0.0, [AtlasRegion::new(Rims, [740, 256], [112, 128], [-56, -64]), AtlasRegion::new(Capitals, [668, 232], [100, 116], [-50, -58]), AtlasRegion::new(Capitals, [708, 348], [80, 56], [-42, -50])]),
    Capital::new('0', [44.6, 48.9], -0.1, [AtlasRegion::new(Rims, [852, 256], [120, 128], [-60, -64]), AtlasRegion::new(Capitals, [220, 348], [108, 116], [-54, -58]), AtlasRegion::new(Capitals, [328, 862], [96, 58], [-48, -52])]),
    Capital::new('1', [26.7, 47.7], -0.1, [AtlasRegion::new(Rims, [128, 512], [84, 128], [-42, -64]), AtlasRegion::new(Capitals, [952, 116], [72, 116], [-36, -58]), AtlasRegion::new(Capitals, [674, 550], [60, 56], [-30, -50])]),
    Capital::new('2', [37.1, 48.3], -0.4, [AtlasRegion::new(Rims, [128, 640], [108, 128], [-54, -64]), AtlasRegion::new(Capitals, [768, 232], [96, 116], [-48, -58]), AtlasRegion::new(Capitals, [444, 684], [80, 58], [-40, -52])]),
    Capital::new('3', [36.8, 48.9], -0.1, [AtlasRegion::new(Rims, [128, 768], [104, 128], [-52, -64]), AtlasRegion::new(Capitals, [864, 232], [92, 116], [-46, -58]), AtlasRegion::new(Capitals, [444, 864], [76, 58], [-38, -52])]),
    Capital::new('4', [37.7, 47.7], -0.1, [AtlasRegion::new(Rims, [128, 896], [108, 128], [-54, -64]), AtlasRegion::new(Capitals, [116, 464], [96, 116], [-48, -58]), AtlasRegion::new(Capitals, [788, 348], [80, 56], [-40, -50])]),
    Capital::new('5', [36.9, 48.3], 0.2, [AtlasRegion::new(Rims, [244, 512], [104, 128], [-52, -64]), AtlasRegion::new(Capitals, [116, 580], [92, 116], [-46, -58]), AtlasRegion::new(Capitals, [528, 550], [74, 58], [-36, -52])]),
    Capital::new('6', [40.3, 49.0], -0.1, [AtlasRegion::new(Rims, [244, 640], [112, 128], [-56, -64]), AtlasRegion::new(Capitals, [116, 696], [100, 116], [-50, -58]), AtlasRegion::new(Capitals, [622, 462], [86, 58], [-44, -52])]),
    Capital::new('7', [34.8, 47.7], -0.1, [AtlasRegion::new(Rims, [244, 768], [100, 128], [-50, -64]), AtlasRegion::new(Capitals, [116, 812], [88, 116], [-44, -58]), AtlasRegion::new(Capitals, [444, 922], [76, 56], [-38, -50])]),
    Capital::new('8', [40.1, 48.9], -0.1, [AtlasRegion::new(Rims, [244, 896], [112, 128], [-56, -64]), AtlasRegion::new(Capitals, [220, 464], [100, 116], [-50, -58]), AtlasRegion::new(Capitals, [792, 462], [84, 58], [-42, -52])]),
    Capital::new('9', [40.3, 49.0], -0.1, [AtlasRegion::new(Rims, [364, 384], [112, 128], [-56, -64]), AtlasRegion::new(Capitals, [220, 580], [100, 116], [-50, -58]), AtlasRegion::new(Capitals, [896, 404], [88, 58], [-44, -52])]),
    Capital::new('!', [18.2, 53.9], 2.2, [AtlasRegion::new(Rims, [0, 716], [68, 140], [-34, -70]), AtlasRegion::new(Capitals, [0, 656], [56, 128], [-28, -64]), AtlasRegion::new(Capitals, [72, 388], [44, 62], [-22, -56])]),
    Capital::new('?', [36.8, 48.4], 0.3, [AtlasRegion::new(Rims, [364, 512], [104, 128], [-52, -64]), AtlasRegion::new(Capitals, [220, 696], [92, 116], [-46, -58]), AtlasRegion::new(Capitals, [444, 742], [80, 58], [-40, -52])]),
    Capital::new('.', [14.3, 13.5], 17.7, [AtlasRegion::new(Rims, [364, 956], [60, 60], [-30, -30]), AtlasRegion::new(Capitals, [528, 864], [48, 48], [-24, -24]), AtlasRegion::new(Capitals, [184, 984], [36, 22], [-18, -16])]),
    Capital::new(',', [14.3, 23.0], 22.5, [AtlasRegion::new(Rims, [476, 512], [60, 80], [-30, -40]), AtlasRegion::new(Capitals, [960, 462], [48, 68], [-24, -34]), AtlasRegion::new(Capitals, [56, 748], [36, 32], [-18, -26])]),
    Capital::new(':', [14.3, 35.2], 6.8, [AtlasRegion::new(Rims, [812, 384], [60, 104], [-30, -52]), AtlasRegion::new(Capitals, [56, 656], [48, 92], [-24, -46]), AtlasRegion::new(Capitals, [528, 912], [36, 32], [-18, -38])]),
    Capital::new(';', [14.3, 44.9], 11.6, [AtlasRegion::new(Rims, [68, 716], [60, 120], [-30, -60]), AtlasRegion::new(Capitals, [68, 524], [48, 108], [-24, -54]), AtlasRegion::new(Capitals, [984, 404], [36, 54], [-18, -48])]),
    Capital::new('\'', [13.5, 23.0], -17.0, [AtlasRegion::new(Rims, [476, 592], [60, 76], [-30, -38]), AtlasRegion::new(Capitals, [528, 744], [48, 64], [-24, -32]), AtlasRegion::new(Capitals, [992, 0], [32, 32], [-16, -26])]),
    Capital::new('"', [31.0, 23.0], -17.0, [AtlasRegion::new(Rims, [364, 880], [92, 76], [-46, -38]), AtlasRegion::new(Capitals, [444, 800], [80, 64], [-40, -32]), AtlasRegion::new(Capitals, [116, 984], [68, 32], [-34, -26])]),
    Capital::new('-', [33.0, 11.9], 5.1, [AtlasRegion::new(Rims, [364, 640], [96, 56], [-48, -28]), AtlasRegion::new(Capitals, [328, 978], [84, 44], [-42, -22]), AtlasRegion::new(Capitals, [220, 994], [72, 20], [-36, -14])]),
    Capital::new('+', [33.0, 33.0], 5.2, [AtlasRegion::new(Rims, [364, 696], [96, 96], [-48, -48]), AtlasRegion::new(Capitals, [876, 462], [84, 84], [-42, -42]), AtlasRegion::new(Capitals, [602, 550], [72, 42], [-36, -36])]),
    Capital::new('=', [33.0, 28.1], 4.8, [AtlasRegion::new(Rims, [364, 792], [96, 88], [-48, -44]), AtlasRegion::new(Capitals, [444, 550], [84, 76], [-42, -38]), AtlasRegion::new(Capitals, [536, 520], [72, 30], [-36, -32])]),
    Capital::new('&', [49.0, 48.2], 0.3, [AtlasRegion::new(Rims, [476, 384], [128, 128], [-64, -64]), AtlasRegion::new(Capitals, [328, 348], [116, 116], [-58, -58]), AtlasRegion::new(Capitals, [220, 812], [102, 58], [-50, -52])]),
    Capital::new('#', [53.2, 47.6], -0.0, [AtlasRegion::new(Rims, [304, 0], [140, 128], [-70, -64]), AtlasRegion::new(Capitals, [420, 0], [128, 116], [-64, -58]), AtlasRegion::new(Capitals, [116, 928], [104, 56], [-48, -50])]),
    Capital::new('*', [35.4, 34.0], -11.5, [AtlasRegion::new(Rims, [872, 384], [104, 100], [-52, -50]), AtlasRegion::new(Capitals, [444, 462], [92, 88], [-46, -44]), AtlasRegion::new(Capitals, [444, 978], [76, 42], [-38, -36])]),
    Capital::new('/', [24.7, 47.6], -0.0, [AtlasRegion::new(Rims, [604, 384], [80, 128], [-40, -64]), AtlasRegion::new(Capitals, [956, 232], [68, 116], [-34, -58]), AtlasRegion::new(Capitals, [528, 808], [46, 56], [-18, -50])]),
    Capital::new('(', [25.8, 58.2], 4.7, [AtlasRegion::new(Rims, [0, 276], [84, 148], [-42, -74]), AtlasRegion::new(Capitals, [0, 252], [72, 136], [-36, -68]), AtlasRegion::new(Capitals, [528, 608], [56, 68], [-28, -62])]),
    Capital::new(')', [25.8, 58.2], 4.7, [AtlasRegion::new(Rims, [0, 424], [84, 148], [-42, -74]), AtlasRegion::new(Capitals, [0, 388], [72, 136], [-36, -68]), AtlasRegion::new(Capitals, [528, 676], [56, 68], [-28, -62])]),
    Capital::new('☺', [47.3, 48.8], -0.0, [AtlasRegion::new(Rims, [684, 384], [128, 128], [-64, -64]), AtlasRegion::new(Capitals, [328, 464], [116, 116], [-58, -58]), AtlasRegion::new(Capitals, [328, 636], [100, 58], [-50, -52])]),
];

/// A size of the text face.
pub static TEXT: Font = Font::new([
    (3.0, AtlasRegion::new(Scene, [96, 1018], [6, 6], [-34, -34])),
    (3.0, AtlasRegion::new(Scene, [1004, 442], [10, 26], [-2, -22])),
    (5.0, AtlasRegion::new(Scene, [502, 928], [14, 12], [-2, -20])),
    (10.0, AtlasRegion::new(Scene, [576, 882], [24, 26], [-2, -22])),
    (6.0, AtlasRegion::new(Scene, [1008, 524], [16, 28], [-2, -22])),
    (11.0, AtlasRegion::new(Scene, [618, 332], [26, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [1002, 634], [22, 26], [-2, -22])),
    (2.0, AtlasRegion::new(Scene, [732, 1012], [8, 12], [-2, -20])),
    (5.0, AtlasRegion::new(Scene, [502, 840], [14, 32], [-2, -24])),
    (5.0, AtlasRegion::new(Scene, [502, 896], [14, 32], [-2, -24])),
    (6.0, AtlasRegion::new(Scene, [782, 358], [16, 16], [-2, -20])),
    (7.0, AtlasRegion::new(Scene, [796, 988], [18, 18], [-2, -16])),
    (3.0, AtlasRegion::new(Scene, [506, 574], [10, 12], [-2, -6])),
    (5.0, AtlasRegion::new(Scene, [584, 866], [16, 10], [-4, -12])),
    (3.0, AtlasRegion::new(Scene, [798, 358], [10, 10], [-2, -6])),
    (7.0, AtlasRegion::new(Scene, [576, 908], [18, 26], [-2, -22])),
    (8.0, AtlasRegion::new(Scene, [576, 936], [20, 26], [-2, -22])),
    (5.0, AtlasRegion::new(Scene, [584, 814], [14, 26], [-2, -22])),
    (8.0, AtlasRegion::new(Scene, [644, 332], [20, 26], [-2, -22])),
    (8.0, AtlasRegion::new(Scene, [664, 332], [20, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [1006, 554], [18, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [1006, 580], [18, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [684, 332], [18, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [702, 332], [18, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [720, 332], [18, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [738, 332], [18, 26], [-2, -22])),
    (3.0, AtlasRegion::new(Scene, [506, 554], [10, 20], [-2, -16])),
    (3.0, AtlasRegion::new(Scene, [502, 974], [10, 22], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [744, 890], [18, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [450, 360], [16, 14], [-2, -14])),
    (7.0, AtlasRegion::new(Scene, [980, 736], [18, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [500, 784], [16, 26], [-2, -22])),
    (11.0, AtlasRegion::new(Scene, [756, 332], [26, 24], [-2, -18])),
    (9.0, AtlasRegion::new(Scene, [782, 332], [26, 26], [-4, -22])),
    (8.0, AtlasRegion::new(Scene, [808, 332], [20, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [828, 332], [22, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [850, 332], [22, 26], [-2, -22])),
    (8.0, AtlasRegion::new(Scene, [872, 332], [20, 26], [-2, -22])),
    (8.0, AtlasRegion::new(Scene, [892, 332], [20, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [912, 332], [22, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [934, 332], [22, 26], [-2, -22])),
    (3.0, AtlasRegion::new(Scene, [962, 524], [10, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [956, 332], [18, 26], [-2, -22])),
    (8.0, AtlasRegion::new(Scene, [974, 332], [20, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [994, 332], [18, 26], [-2, -22])),
    (11.0, AtlasRegion::new(Scene, [744, 710], [26, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [770, 710], [22, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [792, 710], [26, 26], [-4, -22])),
    (8.0, AtlasRegion::new(Scene, [818, 710], [20, 26], [-2, -22])),
    (10.0, AtlasRegion::new(Scene, [838, 710], [24, 26], [-2, -22])),
    (8.0, AtlasRegion::new(Scene, [862, 710], [20, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [882, 710], [18, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [900, 710], [22, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [922, 710], [22, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [944, 710], [22, 26], [-2, -22])),
    (12.0, AtlasRegion::new(Scene, [590, 332], [28, 26], [-2, -22])),
    (9.0, AtlasRegion::new(Scene, [966, 710], [22, 26], [-2, -22])),
    (8.0, AtlasRegion::new(Scene, [988, 710], [20, 26], [-2, -22])),
    (8.0, AtlasRegion::new(Scene, [744, 736], [20, 26], [-2, -22])),
    (4.0, AtlasRegion::new(Scene, [636, 988], [12, 32], [-2, -24])),
    (7.0, AtlasRegion::new(Scene, [744, 762], [18, 26], [-2, -22])),
    (4.0, AtlasRegion::new(Scene, [96, 986], [12, 32], [-2, -24])),
    (7.0, AtlasRegion::new(Scene, [684, 358], [18, 12], [-2, -16])),
    (10.0, AtlasRegion::new(Scene, [392, 364], [24, 10], [-2, -2])),
    (5.0, AtlasRegion::new(Scene, [506, 360], [14, 12], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [796, 848], [18, 20], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [744, 788], [18, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [532, 312], [18, 20], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [744, 814], [18, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [796, 868], [18, 20], [-2, -16])),
    (5.0, AtlasRegion::new(Scene, [1008, 710], [14, 26], [-2, -22])),
    (7.0, AtlasRegion::new(Scene, [860, 736], [18, 24], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [744, 840], [18, 26], [-2, -22])),
    (3.0, AtlasRegion::new(Scene, [1014, 442], [10, 26], [-2, -22])),
    (3.0, AtlasRegion::new(Scene, [840, 524], [14, 30], [-6, -22])),
    (6.0, AtlasRegion::new(Scene, [500, 810], [16, 26], [-2, -22])),
    (4.0, AtlasRegion::new(Scene, [732, 986], [12, 26], [-2, -22])),
    (11.0, AtlasRegion::new(Scene, [422, 354], [26, 20], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [550, 312], [18, 20], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [796, 888], [18, 20], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [878, 736], [18, 24], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [896, 736], [18, 24], [-2, -16])),
    (5.0, AtlasRegion::new(Scene, [568, 312], [14, 20], [-2, -16])),
    (6.0, AtlasRegion::new(Scene, [582, 312], [16, 20], [-2, -16])),
    (5.0, AtlasRegion::new(Scene, [502, 872], [14, 24], [-2, -20])),
    (7.0, AtlasRegion::new(Scene, [796, 908], [18, 20], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [796, 928], [18, 20], [-2, -16])),
    (10.0, AtlasRegion::new(Scene, [478, 354], [24, 20], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [796, 948], [18, 20], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [914, 736], [18, 24], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [796, 968], [18, 20], [-2, -16])),
    (5.0, AtlasRegion::new(Scene, [502, 942], [14, 32], [-2, -24])),
    (3.0, AtlasRegion::new(Scene, [952, 524], [10, 30], [-2, -22])),
    (5.0, AtlasRegion::new(Scene, [430, 766], [14, 32], [-2, -24])),
    (7.0, AtlasRegion::new(Scene, [702, 358], [18, 10], [-2, -12])),
]);

/// A size of the text face.
pub static SMALL_TEXT: Font = Font::new([
    (3.0, AtlasRegion::new(Scene, [854, 524], [6, 6], [-34, -34])),
    (2.0, AtlasRegion::new(Scene, [998, 736], [8, 22], [-2, -18])),
    (4.0, AtlasRegion::new(Scene, [1012, 358], [12, 12], [-2, -18])),
    (8.0, AtlasRegion::new(Scene, [744, 912], [20, 22], [-2, -18])),
    (5.0, AtlasRegion::new(Scene, [1006, 736], [14, 22], [-2, -18])),
    (8.0, AtlasRegion::new(Scene, [576, 962], [24, 22], [-4, -18])),
    (7.0, AtlasRegion::new(Scene, [744, 934], [20, 22], [-4, -18])),
    (2.0, AtlasRegion::new(Scene, [736, 936], [8, 12], [-2, -18])),
    (4.0, AtlasRegion::new(Scene, [1012, 332], [12, 26], [-2, -20])),
    (4.0, AtlasRegion::new(Scene, [430, 798], [12, 26], [-2, -20])),
    (5.0, AtlasRegion::new(Scene, [808, 358], [14, 16], [-2, -18])),
    (5.0, AtlasRegion::new(Scene, [828, 358], [16, 16], [-2, -14])),
    (2.0, AtlasRegion::new(Scene, [610, 358], [8, 12], [-2, -6])),
    (4.0, AtlasRegion::new(Scene, [644, 366], [14, 8], [-4, -10])),
    (2.0, AtlasRegion::new(Scene, [736, 904], [8, 10], [-2, -6])),
    (5.0, AtlasRegion::new(Scene, [744, 956], [16, 22], [-4, -18])),
    (6.0, AtlasRegion::new(Scene, [744, 978], [16, 22], [-2, -18])),
    (4.0, AtlasRegion::new(Scene, [744, 1000], [12, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 760], [16, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 782], [16, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 804], [16, 22], [-2, -18])),
    (5.0, AtlasRegion::new(Scene, [764, 826], [14, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 848], [16, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 870], [16, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 892], [16, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 914], [16, 22], [-2, -18])),
    (2.0, AtlasRegion::new(Scene, [184, 1006], [8, 16], [-2, -12])),
    (2.0, AtlasRegion::new(Scene, [430, 928], [8, 18], [-2, -12])),
    (6.0, AtlasRegion::new(Scene, [780, 936], [16, 20], [-2, -16])),
    (5.0, AtlasRegion::new(Scene, [520, 360], [14, 12], [-2, -12])),
    (6.0, AtlasRegion::new(Scene, [780, 956], [16, 20], [-2, -16])),
    (5.0, AtlasRegion::new(Scene, [764, 936], [14, 22], [-2, -18])),
    (9.0, AtlasRegion::new(Scene, [780, 760], [22, 22], [-2, -16])),
    (7.0, AtlasRegion::new(Scene, [802, 760], [22, 22], [-4, -18])),
    (7.0, AtlasRegion::new(Scene, [824, 760], [18, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [842, 760], [18, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [860, 760], [18, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 958], [16, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [878, 760], [18, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [896, 760], [18, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [914, 760], [18, 22], [-2, -18])),
    (2.0, AtlasRegion::new(Scene, [756, 1000], [8, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 980], [16, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [764, 1002], [16, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [932, 760], [16, 22], [-2, -18])),
    (9.0, AtlasRegion::new(Scene, [948, 760], [22, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [970, 760], [18, 22], [-2, -18])),
    (8.0, AtlasRegion::new(Scene, [988, 760], [20, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [1008, 760], [16, 22], [-2, -18])),
    (8.0, AtlasRegion::new(Scene, [932, 736], [24, 22], [-4, -18])),
    (6.0, AtlasRegion::new(Scene, [780, 782], [16, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [780, 804], [16, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [796, 782], [18, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [796, 804], [18, 22], [-2, -18])),
    (8.0, AtlasRegion::new(Scene, [814, 782], [20, 22], [-2, -18])),
    (10.0, AtlasRegion::new(Scene, [956, 736], [24, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [796, 826], [18, 22], [-2, -18])),
    (7.0, AtlasRegion::new(Scene, [834, 782], [18, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [780, 826], [16, 22], [-2, -18])),
    (4.0, AtlasRegion::new(Scene, [584, 840], [12, 26], [-2, -20])),
    (5.0, AtlasRegion::new(Scene, [852, 782], [16, 22], [-4, -18])),
    (4.0, AtlasRegion::new(Scene, [430, 824], [12, 26], [-2, -20])),
    (5.0, AtlasRegion::new(Scene, [534, 360], [14, 12], [-2, -14])),
    (8.0, AtlasRegion::new(Scene, [664, 358], [20, 8], [-2, -2])),
    (4.0, AtlasRegion::new(Scene, [466, 360], [12, 10], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [796, 1006], [16, 18], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [780, 848], [16, 22], [-2, -18])),
    (5.0, AtlasRegion::new(Scene, [780, 976], [14, 18], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [868, 782], [16, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [780, 994], [16, 18], [-2, -14])),
    (4.0, AtlasRegion::new(Scene, [884, 782], [12, 22], [-2, -18])),
    (6.0, AtlasRegion::new(Scene, [780, 870], [16, 22], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [896, 782], [16, 22], [-2, -18])),
    (2.0, AtlasRegion::new(Scene, [736, 914], [8, 22], [-2, -18])),
    (2.0, AtlasRegion::new(Scene, [430, 850], [12, 26], [-6, -18])),
    (5.0, AtlasRegion::new(Scene, [912, 782], [14, 22], [-2, -18])),
    (3.0, AtlasRegion::new(Scene, [590, 644], [10, 22], [-2, -18])),
    (9.0, AtlasRegion::new(Scene, [756, 356], [22, 18], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [962, 782], [16, 18], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [978, 782], [16, 18], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [780, 892], [16, 22], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [926, 782], [16, 22], [-2, -14])),
    (4.0, AtlasRegion::new(Scene, [994, 782], [12, 18], [-2, -14])),
    (5.0, AtlasRegion::new(Scene, [1006, 782], [14, 18], [-2, -14])),
    (4.0, AtlasRegion::new(Scene, [598, 312], [12, 20], [-2, -16])),
    (6.0, AtlasRegion::new(Scene, [814, 804], [16, 18], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [814, 822], [16, 18], [-2, -14])),
    (8.0, AtlasRegion::new(Scene, [942, 782], [20, 18], [-2, -14])),
    (5.0, AtlasRegion::new(Scene, [814, 840], [14, 18], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [780, 914], [16, 22], [-2, -14])),
    (6.0, AtlasRegion::new(Scene, [814, 858], [16, 18], [-2, -14])),
    (4.0, AtlasRegion::new(Scene, [430, 876], [12, 26], [-2, -20])),
    (2.0, AtlasRegion::new(Scene, [736, 878], [8, 26], [-2, -18])),
    (4.0, AtlasRegion::new(Scene, [430, 902], [12, 26], [-2, -20])),
    (6.0, AtlasRegion::new(Scene, [780, 1012], [16, 10], [-2, -10])),
]);
