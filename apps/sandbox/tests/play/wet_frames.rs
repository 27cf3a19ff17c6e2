//! How water and jelly look and sound, and what they cost to draw.

use crate::console::{COUNTED, crowded};
use crate::player::{Player, disk};
use wobble_contracts::Surface;
use wobble_contracts::frame::{Color, Draw, Primitive, Sound, Voice};
use wobble_raster::{Picture, Renderer};
use wobble_sandbox::Scene;

/// A tank on the floor. At the start, the touch screen shows its inside from x = 23 to x = 297.
const TANK: &str = "ground 340,340 340,477 620,477 620,340";

/// The touch screen's pixels, by row and column.
fn touch_screen(player: &Player) -> Vec<Vec<[u8; 3]>> {
    let mut frame = player.frame().clone();
    frame.screens.swap(0, 1);
    let mut picture = Picture::new([320, 240], Color::WHITE);
    Renderer::new(1.0).fill(&frame, &mut picture);
    let rgb = |pixel: &u32| [16, 8, 0].map(|shift| (pixel >> shift) as u8);
    picture.pixels().chunks(320).map(|row| row.iter().map(rgb).collect()).collect()
}

fn is_water([_, _, blue]: [u8; 3]) -> bool {
    blue > 190
}

/// Every sound of `voice` in the next frames.
fn listen(player: &mut Player, frames: u32, voice: Voice) -> Vec<Sound> {
    let sounds = (0..frames).flat_map(|_| player.wait(1).frame().sounds.clone());
    sounds.filter(|sound| sound.voice == voice).collect()
}

fn loudest(sounds: &[Sound]) -> f32 {
    sounds.iter().map(|sound| sound.volume).fold(0.0, f32::max)
}

#[test]
fn settled_water_is_one_level_body_from_wall_to_wall_and_is_silent() {
    let mut player = Player::in_scene(&format!("{TANK}\nwater at=420,420 size=120,104"));
    let screen = touch_screen(player.wait(600));
    let level = |x: usize| (60..190).find(|y| is_water(screen[*y][x])).unwrap();
    // The water was 120 by 104 px, and the tank's floor is at y = 184.
    assert!(level(160).abs_diff(184 - 120 * 104 / 274) <= 4, "{}", level(160));
    for x in 24..296 {
        assert!(level(x).abs_diff(level(160)) <= 1, "at {x}");
        assert!(screen[level(x)..183].iter().all(|row| is_water(row[x])), "at {x}");
    }
    assert!((0..60).all(|_| player.wait(1).frame().sounds.is_empty()));
}

#[test]
fn a_sunken_shape_shows_through_the_water_in_a_bluer_colour() {
    let shape = "box at=480,459 size=30,30 color=pink fixed";
    let seen =
        |water: &str| touch_screen(Player::in_scene(&format!("{TANK}\n{shape}\n{water}")).wait(60));
    let [red, _, blue] = seen("")[176][152];
    let wet = seen("water at=480,440 size=272,64");
    assert!(wet[176][152][0] < red - 30 && wet[176][152][2] > blue);
    assert!(wet[176][152][0] > wet[176][100][0] + 50);
}

#[test]
fn a_taps_stream_is_unbroken_from_its_mouth_to_the_floor() {
    let mut player = Player::in_scene(&format!("{TANK}\ntap at=480,330"));
    player.wait(40);
    for _ in 0..8 {
        let screen = touch_screen(player.wait(1));
        assert!((46..170).all(|y| screen[y][150..170].iter().any(|pixel| is_water(*pixel))));
    }
}

#[test]
fn jelly_is_drawn_where_it_has_sagged_to() {
    let top = |material: &str| {
        let mut player =
            Player::in_scene(&format!("box at=480,440 size=80,80 color=yellow {material}"));
        let screen = touch_screen(player.wait(180));
        (60..190).find(|y| screen[*y][160][0] > 200).unwrap()
    };
    assert!((8..30).contains(&(top("soft=0.2") - top(""))));
}

#[test]
fn a_bigger_splash_is_louder() {
    let splash = |shape: &str| {
        let mut player =
            Player::in_scene(&format!("{TANK}\nwater at=480,442 size=272,64\n{shape}"));
        loudest(&listen(&mut player, 70, Voice::Splash))
    };
    let small = splash("ball at=480,350 size=24,24");
    let large = splash("box at=480,150 size=60,40 weight=heavy");
    assert!(small > 0.0 && large > 1.3 * small, "{small} and {large}");
    assert_eq!(splash(""), 0.0);
}

#[test]
fn a_running_tap_fades_to_a_sparse_trickle_and_a_drain_gurgles() {
    let mut player = Player::in_scene(&format!("{TANK}\ntap at=480,330\ndrain at=560,470 size=28"));
    let early = listen(&mut player, 90, Voice::Bubble);
    let late = listen(player.wait(300), 180, Voice::Bubble);
    assert!((6..70).contains(&late.len()), "{}", late.len());
    let mean = |sounds: &[Sound]| {
        let high: Vec<_> = sounds.iter().filter(|sound| sound.pitch > 500.0).collect();
        high.iter().map(|sound| sound.volume).sum::<f32>() / high.len() as f32
    };
    assert!(mean(&late) < 0.6 * mean(&early));
    assert!(late.iter().any(|sound| sound.pitch < 470.0));
    assert!(listen(&mut player, 120, Voice::Splash).len() <= 1);
    assert!(listen(player.tap("Pause"), 60, Voice::Bubble).is_empty());
}

#[test]
fn jelly_squishes_louder_from_higher_up_and_then_is_quiet() {
    let squish = |height: u32| {
        let mut player = Player::in_scene(&format!("ball at=480,{} size=40,40 soft", 460 - height));
        let volume = loudest(&listen(&mut player, 150, Voice::Squish));
        assert!(listen(&mut player, 120, Voice::Squish).is_empty());
        volume
    };
    let low = squish(50);
    assert!(low > 0.0 && squish(350) > low);
}

/// 400 drops slosh in a tank, and 5 soft shapes and 20 rigid ones fall into them.
fn busy_tank() -> String {
    let soft = (0..5).map(|index| {
        let kind = ["ball", "box"][index % 2];
        format!("{kind} at={},318 size=34,34 soft\n", 375 + 52 * index)
    });
    let rigid = (0..20).map(|index| {
        let kind = ["ball", "box", "box", "triangle"][index % 4];
        let weight = ["normal", "light", "heavy"][index % 3];
        format!(
            "{kind} at={},{} size=18,18 weight={weight}\n",
            358 + 27 * (index % 10),
            280 - 26 * (index / 10)
        )
    });
    let shapes: String = soft.chain(rigid).collect();
    format!("ground 340,200 340,477 620,477 620,200\nwater at=443,410 size=200,128\n{shapes}")
}

#[test]
fn a_busy_tank_is_counted_and_fits_the_consoles_draws_in_stereo() {
    /// The top screen is drawn twice, and still all of it is well within the console's 4,096.
    const STEREO_DRAWS: usize = 2000;
    let mut player = Player::in_scene(&busy_tank());
    assert_eq!(player.app().drops().len(), 400);
    for _ in 0..180 {
        let [top, bottom] = &player.wait(1).frame().screens;
        assert!(2 * top.draws.len() + bottom.draws.len() <= STEREO_DRAWS);
        assert_eq!(player.app().awake(), 25);
    }
    player.assert_tape_is_stored(COUNTED, "water-400");
    // The water and what floats in it are at one depth, or the eyes would see them apart.
    let draws = &player.frame().screen(Surface::Primary).draws;
    let is_on_map = |draw: &&Draw| draw.clip.is_some();
    let blue = draws.iter().filter(|draw| !is_on_map(draw)).filter(|draw| {
        matches!(draw.primitive, Primitive::Triangle([corner, ..]) if corner.color.r < 60 && corner.color.b > 200)
    });
    assert!(blue.clone().count() > 0 && blue.clone().all(|draw| draw.depth == -0.3));
}

/// The player checks every frame against the console's limit.
#[test]
fn the_wettest_frames_fit_the_consoles_draws() {
    let settings = "wobble-sandbox-settings 1\non grid plot contacts normals bounds sleep\nend";
    let star = |corner: u8| {
        let (sin, cos) = (f32::from(corner) * std::f32::consts::TAU / 32.0).sin_cos();
        let radius = if corner % 4 < 2 { 24.0 } else { 14.0 };
        format!(" {:.0},{:.0}", radius * cos, radius * sin)
    };
    let star: String = (0..32).map(star).collect();
    let soft = (0..Scene::SOFT_SHAPES).map(|index| {
        format!("freehand{star} id={} at={},170 soft\n", 300 + index, 200 + 50 * index)
    });
    // Many small pools have far more outline than one large one.
    let pools = (0..Scene::POOLS).map(|index| {
        format!("water at={},{} size=48,24\n", 240 + 62 * (index % 8), 30 + 36 * (index / 8))
    });
    let wet: String = soft.chain(pools).collect();
    let names: Vec<_> = (1..=6).map(|number| format!("scenes/{number}.txt")).collect();
    for count in [1, Scene::SHAPES - Scene::SOFT_SHAPES] {
        let scene = crowded("oval size=18,14", count)
            .replace("scene 1", "scene 3")
            .replace("at=480,340 zoom=0.6", "at=480,240 zoom=0.4")
            .replace("\nend", &format!("\n{wet}end"));
        let mut files = vec![("drawing.txt", &*scene), ("settings.txt", settings)];
        files.extend(names.iter().map(|name| (&**name, &*scene)));
        let mut player = Player::with_disk(disk(&files));
        assert!(player.app().drops().len() > 500, "{:?}", player.app().notice());
        player.tap("View").wait(50).picture("crowded-wet");
        player.tap("More/Show/Toys").wait(4).tap("Saved").wait(8);
    }
}
