//! A scene like the Nexus app's, as an op script.

/// Ticks between one impulse and the next.
pub const IMPULSE_INTERVAL: u32 = 15;

/// Eleven anchored jelly letters, twelve jelly balls, five boxes, and a pocket with an owner.
pub fn script() -> String {
    let mut script = "world w gravityY=1450 maxSpeed=2436 auxiliaryX=40 auxiliaryY=296
        node pocket 1 110 137 101 69
        body owner world=w view=pocket mass=0 anchor=layout spinStiffness=170 spinDamping=5 \
            squashStiffness=560 squashDamping=15 squashLimit=2 squashX=0.12 squashY=0.15 pivot=44\n"
        .to_owned();
    for (x, y, half_width, half_height) in [
        (200, 560, 300, 50),
        (200, -50, 300, 50),
        (-50, 255, 50, 355),
        (450, 255, 50, 355),
        (200, 164, 110, 27),
    ] {
        script += &format!(
            "collider wall world=w friction=0.75 shape=box x={x} y={y} halfWidth={half_width} halfHeight={half_height}\n"
        );
    }
    script += "collider rim world=w shape=chain radius=6 owner=owner ownerSquash=0.002 ownerSpin=0.038 ownerSpeed=244";
    for index in 0..20 {
        let (sin, cos) = (index as f32 / 19.0 * std::f32::consts::PI).sin_cos();
        script += &format!(" pointX={} pointY={}", 200.0 - 50.0 * cos, 433.0 + 68.0 * sin);
    }
    for index in 0..11 {
        let x = if index < 6 { 57 + 48 * index } else { 81 + 48 * (index - 6) };
        let y = if index < 6 { 16 } else { 76 };
        script += &format!(
            "\nnode slot{index} 0 {x} {y} 45 52
            body letter{index} world=w view=slot{index} shape=box halfWidth=21 halfHeight=25 \
                corner=7 density=0.2 inertia=1.4 restitution=1 friction=0.55 hitSpeed=300 anchor=layout \
                anchorAngle={} stiffness=190 damping=13 spinStiffness=230 spinDamping=13 airGravity=792 \
                squashStiffness=540 squashDamping=12 squashImpact=0.111 pivot=23 landGain=0.0215 \
                landMin=1.4 landMax=6.4 landSpin=9 leanStiffness=320 leanDamping=11 leanGain=0.0444 \
                leanImpact=1.75 pulseStiffness=340 pulseDamping=20 stretchGain=0.000764",
            [-4, 3][index % 2],
        );
    }
    for index in 0..12 {
        let radius = 14 + index % 7;
        let x = 30 + 68 * (index % 6);
        let y = 300 + 50 * (index / 6);
        script += &format!(
            "\nnode sprite{index} 1 0 0 40 40
            body ball{index} world=w view=sprite{index} shape=circle radius={radius} x={x} y={y} \
                restitution=0.5 friction=0.35 bounceSpeed=64 hitSpeed=244 squashAxis=impact \
                squashStiffness=900 squashDamping=20 squashLimit=0.35 squashX=0.65 dent=0.00033 jellySpeed=151"
        );
    }
    script
}

/// The commands that run before the tick of this number.
pub fn commands(tick: u32) -> String {
    let impulse = tick
        .is_multiple_of(IMPULSE_INTERVAL)
        .then(|| format!("do ball{} impulse 0 -1100\n", tick / IMPULSE_INTERVAL % 12));
    let hop =
        tick.is_multiple_of(60).then(|| format!("do letter{} hop 202 4 80\n", tick / 60 % 11));
    [impulse, hop].into_iter().flatten().collect::<String>() + "events"
}
