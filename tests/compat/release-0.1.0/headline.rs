//! The core in a UI of your own: a word whose letters rest in their slots, hop, and follow a change
//! of layout. This UI is a row of boxes, and draws by printing CSS transforms.

use wobble_core::{
    AnchorDef, BodyCommand, BodyDef, BodyView, Event, JellyDef, LayoutBox, Physics, Pose, Result,
    Shape, Spring, Storage, Surface, ViewId, Views, WorldDef, WorldId, vec2,
};

const WORD: &str = "HELLO";

struct Row {
    /// Where the row starts, in px.
    left: f32,
    poses: [Pose; WORD.len()],
}

// All that the engine knows of your UI.
impl Views for Row {
    fn layout(&self, ViewId(nth): ViewId) -> Option<LayoutBox> {
        let corner = vec2(self.left + 44.0 * nth as f32, 80.0);
        Some(LayoutBox::new(Surface::Primary, corner, vec2(40.0, 52.0)))
    }

    fn set_pose(&mut self, ViewId(nth): ViewId, pose: &Pose) {
        self.poses[nth as usize] = *pose;
    }

    fn release(&mut self, ViewId(nth): ViewId) {
        self.poses[nth as usize] = Pose::REST;
    }
}

const LETTER: BodyDef = BodyDef::new()
    .shape(Shape::rounded_box(20.0, 26.0, 6.0))
    .anchor(AnchorDef::layout().spring(Spring::new(190.0, 13.0)))
    .jelly(JellyDef::new().squash(Spring::new(540.0, 12.0)).stretch_gain(0.001).pivot(26.0));

fn main() -> Result<()> {
    let mut physics = Storage::<8>::new();
    let mut row = Row { left: 20.0, poses: [Pose::REST; _] };

    let world = physics.create_world(&WorldDef::new())?;
    let mut letters = Vec::new();
    for (nth, letter) in (0..).zip(WORD.chars()) {
        let views = [BodyView::new(ViewId(nth))];
        letters.push(physics.create_body(world, &LETTER.views(&views).user_data(letter.into()))?);
    }
    // The first tick reads the layout, and puts each letter in its slot.
    physics.tick(&mut row);

    physics.apply(letters[1], BodyCommand::Hop { up: 200.0, stretch: 4.0, spin: 0.0 })?;
    animate(&mut physics, world, &mut row)?;

    row.left = 120.0;
    physics.tick(&mut row);
    animate(&mut physics, world, &mut row)
}

/// Your frame loop. It stops asking for frames once nothing moves.
fn animate(physics: &mut Physics, world: WorldId, row: &mut Row) -> Result<()> {
    while !physics.world(world)?.is_at_rest() {
        while let Some(event) = physics.take_event() {
            if let Event::Land { body, speed, .. } = event {
                let letter = physics.body(body)?.user_data() as u8 as char;
                println!("{letter} lands at {speed:.0} px/s");
            }
        }
        physics.tick(row);

        let Pose { translation: moved, scale, .. } = row.poses[1];
        println!(
            "translate({:.1}px, {:.1}px) scale({:.2}, {:.2})",
            moved.x, moved.y, scale.x, scale.y
        );
    }
    Ok(())
}
