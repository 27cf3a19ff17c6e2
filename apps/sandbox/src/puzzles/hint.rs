//! Turns a puzzle's hint into the movements of a stylus. A ghost shows them to the player, and a
//! tape of them solves the puzzle.

use super::dock;
use super::plan::Tool;
use crate::camera::CANVAS;
use crate::geometry::path;
use crate::scene::{HintStep, Scene};
use crate::ui::SCREEN;
use alloc::vec::Vec;
use wobble_contracts::hash_fields;
use wobble_contracts::input::{Input, Touch};
use wobble_core::Vec2;
use wobble_kit::time::frames;

/// The speed of a stroke, in px a frame.
const STROKE_SPEED: f32 = 2.5;
/// The frames for which a tap lasts, and that the stylus takes to reach the next touch.
const TAP_FRAMES: u32 = frames(0.15);
const TRAVEL_FRAMES: u32 = frames(0.4);
/// It goes from one arrow to the other in less time, because the scene is running.
const HOP_FRAMES: u32 = frames(0.05);
/// The frames for which the ghost rests at the end.
const REST_FRAMES: u32 = frames(0.8);

/// The stylus in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// On the touch screen.
    pub point: Vec2,
    pub is_down: bool,
    /// The tool that it is using on the scene.
    pub tool: Option<Tool>,
}

/// A hint, frame by frame.
#[derive(Debug, Default)]
struct Script {
    poses: Vec<Pose>,
    /// The frame in which it starts the scene.
    start: usize,
}

impl Script {
    fn new(scene: &Scene) -> Self {
        let mut script = Self::default();
        let mut held = Tool::all_in(scene).next();
        for step in &scene.puzzle.hint {
            let (tool, points) = match step {
                HintStep::Draw(path) => (Tool::Draw, &path[..]),
                HintStep::Pin(point) => (Tool::Pin, core::slice::from_ref(point)),
                HintStep::Pour(path) => (Tool::Pour, &path[..]),
                HintStep::Steer { .. } => continue,
            };
            let Some((_, button)) = dock::tools(scene).find(|(own, _)| *own == tool) else {
                continue;
            };
            if held.replace(tool) != Some(tool) {
                script.tap(button.middle());
            }
            let on_screen = |point: &Vec2| CANVAS.grown(-1.0).nearest(scene.view.to_screen(*point));
            script.stroke(tool, &points.iter().map(on_screen).collect::<Vec<_>>());
        }
        script.tap(dock::GO.middle());
        script.start = script.poses.len();
        for step in &scene.puzzle.hint {
            if let HintStep::Steer { way, seconds } = *step {
                let point = if way == 0 { script.point() } else { dock::arrow(way).middle() };
                script.travel(point, HOP_FRAMES);
                script.stay(Pose { point, is_down: way != 0, tool: None }, frames(seconds));
            }
        }
        script.travel(script.point(), REST_FRAMES);
        script
    }

    fn point(&self) -> Vec2 {
        self.poses.last().map_or(SCREEN.middle(), |pose| pose.point)
    }

    fn stay(&mut self, pose: Pose, frames: u32) {
        self.poses.extend(core::iter::repeat_n(pose, frames as usize));
    }

    fn travel(&mut self, to: Vec2, frames: u32) {
        let from = self.point();
        self.poses.extend((1..=frames).map(|frame| {
            let time = frame as f32 / frames as f32;
            let point = from + (to - from) * (time * time * (3.0 - 2.0 * time));
            Pose { point, is_down: false, tool: None }
        }));
    }

    fn tap(&mut self, point: Vec2) {
        self.travel(point, TRAVEL_FRAMES);
        self.stay(Pose { point, is_down: true, tool: None }, TAP_FRAMES);
    }

    fn stroke(&mut self, tool: Tool, points: &[Vec2]) {
        let Some(&first) = points.first() else { return };
        let pose = |point: Vec2| Pose { point, is_down: true, tool: Some(tool) };
        self.travel(first, TRAVEL_FRAMES);
        self.stay(pose(first), TAP_FRAMES);
        self.poses.extend(path::subdivided(points, STROKE_SPEED).into_iter().map(pose));
    }
}

/// The input that plays a puzzle's hint, from the puzzle's first frame.
pub fn solution(scene: &Scene) -> Vec<Input> {
    let input = |Pose { point, is_down, .. }: Pose| match is_down {
        true => {
            Input::default().touch(Touch::stylus((point.x + 0.5) as u16, (point.y + 0.5) as u16))
        }
        false => Input::default(),
    };
    Script::new(scene).poses.into_iter().map(input).collect()
}

/// A stylus that acts out the hint once, and leaves its strokes behind to be traced.
#[derive(Debug)]
pub struct Ghost {
    script: Script,
    frame: u32,
}
hash_fields!(Ghost { frame } skip { script });

impl Ghost {
    pub fn new(scene: &Scene) -> Self {
        Self { script: Script::new(scene), frame: 0 }
    }

    pub fn step(&mut self) {
        self.frame = self.frame.saturating_add(1);
    }

    /// Skips to the end, so that only its strokes remain.
    pub fn finish(&mut self) {
        self.frame = self.script.poses.len() as u32;
    }

    /// The stylus, until it has finished.
    pub fn pose(&self) -> Option<Pose> {
        self.script.poses.get(self.frame as usize).copied()
    }

    /// Its poses so far.
    pub fn past(&self) -> &[Pose] {
        &self.script.poses[..self.script.poses.len().min(self.frame as usize)]
    }

    /// Whether it is acting out the part in which the scene runs.
    pub fn has_started_scene(&self) -> bool {
        (self.script.start..self.script.poses.len()).contains(&(self.frame as usize))
    }
}
