//! Every tool: its group, its icon and a line of help.

use crate::choice::choice;
use wobble_kit::art::{AtlasRegion, icons};

choice! {
    /// A group of tools, which has a button in the dock and a tray.
    Group {
        Hands = "hands" "Hand",
        Shapes = "shapes" "Shape",
        Terrain = "terrain" "Land",
        Joints = "joints" "Joint",
        Water = "water" "Water",
        Remove = "remove" "Zap",
        View = "view" "View",
        Time = "time" "Time",
    }
}

choice! {
    /// What a stroke on the scene does.
    Tool {
        Pinch = "pinch" "Pinch",
        Direct = "direct" "Direct",
        Elastic = "elastic" "Elastic",
        Sling = "sling" "Sling",
        Inspect = "inspect" "Inspect",
        Draw = "draw" "Draw",
        /// Makes a shape of the toolbox's current kind.
        Sized = "sized" "Shape",
        Hills = "hills" "Freehand",
        Line = "line" "Line",
        Points = "points" "Points",
        Conveyor = "conveyor" "Conveyor",
        Eraser = "eraser" "Eraser",
        Star = "star" "Star",
        Wheel = "wheel" "Wheel",
        Suspension = "suspension" "Suspension",
        Motor = "motor" "Motor",
        Slider = "slider" "Slider",
        Pin = "pin" "Pin",
        Rod = "rod" "Rod",
        Rope = "rope" "Rope",
        Spring = "spring" "Spring",
        Pour = "pour" "Pour",
        Pool = "pool" "Pool",
        Tap = "tap" "Tap",
        Drain = "drain" "Drain",
        Sponge = "sponge" "Sponge",
        Glass = "glass" "Glass",
        Delete = "delete" "Delete",
        Explode = "explode" "Explode",
        Pan = "pan" "Pan",
        Turn = "turn" "Turn",
    }
}

pub struct ToolInfo {
    pub group: Group,
    /// `None` if the icon is drawn from the current kind of shape.
    pub icon: Option<&'static AtlasRegion>,
    pub help: &'static str,
}

impl Tool {
    pub fn info(self) -> ToolInfo {
        use Group::*;
        let (group, icon, help) = match self {
            Self::Pinch => (Hands, &icons::HAND, "Pick things up by any point, and throw them"),
            Self::Direct => (Hands, &icons::PINCH, "Carry things steady, and throw them"),
            Self::Elastic => (Hands, &icons::ELASTIC, "Swing things about on elastic"),
            Self::Sling => (Hands, &icons::SLING, "Pull back from a shape, and let go"),
            Self::Inspect => (Hands, &icons::INSPECT, "Tap a shape to change it"),
            Self::Draw => (Shapes, &icons::DRAW, "Draw anything. It comes to life"),
            Self::Sized => {
                return ToolInfo {
                    group: Shapes,
                    icon: None,
                    help: "Drag to size a shape, or just tap",
                };
            }
            Self::Hills => {
                (Terrain, &icons::HILLS, "Draw hills. Stay at the edge, and the view moves on")
            }
            Self::Line => (Terrain, &icons::LINE, "Drag out a straight piece of land"),
            Self::Points => {
                (Terrain, &icons::POINTS, "Tap from point to point; tap the last again to stop")
            }
            Self::Conveyor => {
                (Terrain, &icons::CONVEYOR, "Drag out a belt, the way that it should run")
            }
            Self::Eraser => (Terrain, &icons::ERASER, "Rub out land"),
            Self::Star => (Terrain, &icons::STAR, "Make a puzzle: drag from a shape to its goal"),
            Self::Wheel => {
                (Joints, &icons::WHEEL, "Tap a shape to add a wheel, or a ball to make it one")
            }
            Self::Suspension => {
                (Joints, &icons::SUSPENSION, "Tap a shape to add a wheel on a spring")
            }
            Self::Slider => {
                (Joints, &icons::SLIDER, "Drag a rail from a shape. Motor then powers it")
            }
            Self::Pin => (Joints, &icons::PIN, "Tap a shape to pin it to what is behind"),
            Self::Motor => (Joints, &icons::MOTOR, "Tap a shape to pin it and spin it"),
            Self::Rod => (Joints, &icons::ROD, "Drag a rod from a shape to anywhere"),
            Self::Rope => (Joints, &icons::ROPE, "Drag a rope from a shape to anywhere"),
            Self::Spring => (Joints, &icons::SPRING, "Drag a spring from a shape to anywhere"),
            Self::Pour => (Water, &icons::DROP, "Hold anywhere to pour water"),
            Self::Pool => (Water, &icons::POOL, "Drag out a box to fill it with water"),
            Self::Tap => (Water, &icons::TAP, "Touch to add a tap or turn one off. Drag to aim it"),
            Self::Drain => (Water, &icons::DRAIN, "Touch to add a drain. Drag to size it"),
            Self::Sponge => {
                (Water, &icons::SPONGE, "Mop up water, or touch a tap or drain to remove it")
            }
            Self::Glass => (Water, &icons::GLASS, "Make a puzzle: drag out a glass to be filled"),
            Self::Delete => (Remove, &icons::BIN, "Tap a thing to delete it"),
            Self::Explode => (Remove, &icons::BOMB, "Tap anywhere. Stand well back"),
            Self::Pan => (View, &icons::PAN, "Drag to look around"),
            Self::Turn => (View, &icons::TURN, "Drag round the middle to turn the view"),
        };
        ToolInfo { group, icon: Some(icon), help }
    }
}
