//! The named rectangles that the engine sees as views.

use std::collections::BTreeMap;
use wobble_core::{Handle, LayoutBox, Pose, ViewId, Views};

/// A widget or a collider.
#[derive(Debug)]
pub struct Slot {
    pub layout: Option<LayoutBox>,
    pub object: Handle,
    /// Whether it has been shown in this pass.
    pub is_shown: bool,
    /// Whether a tick has put its body in its starting place.
    pub is_placed: bool,
    /// Whether the pointer holds its body.
    pub is_dragged: bool,
}

#[derive(Debug, Default)]
pub struct Slots {
    views: BTreeMap<String, ViewId>,
    slots: BTreeMap<ViewId, Slot>,
}

impl Slots {
    /// The slot of this name. A new one takes the lowest free id.
    pub fn named(&mut self, name: &str) -> (ViewId, &mut Slot) {
        let view = self.views.get(name).copied().unwrap_or_else(|| {
            let taken = self.slots.keys().zip(0..).take_while(|(view, id)| view.0 == id + 1);
            let view = ViewId(taken.count() as u32 + 1);
            self.views.insert(name.into(), view);
            view
        });
        let empty = Slot {
            layout: None,
            object: Handle::NONE,
            is_shown: false,
            is_placed: false,
            is_dragged: false,
        };
        (view, self.slots.entry(view).or_insert(empty))
    }

    pub fn get(&self, name: &str) -> Option<&Slot> {
        self.slots.get(self.views.get(name)?)
    }

    /// Ends a pass: removes the slots that it did not show, and returns their objects.
    pub fn remove_unshown(&mut self) -> Vec<Handle> {
        let unshown = self.slots.extract_if(.., |_, slot| !std::mem::take(&mut slot.is_shown));
        let objects = unshown.map(|(_, slot)| slot.object).collect();
        self.views.retain(|_, view| self.slots.contains_key(view));
        objects
    }
}

/// A widget is drawn from its body's own pose, which does not depend on the last frame's layout.
impl Views for Slots {
    fn layout(&self, view: ViewId) -> Option<LayoutBox> {
        self.slots.get(&view)?.layout
    }

    fn set_pose(&mut self, view: ViewId, _: &Pose) {
        self.slots.entry(view).and_modify(|slot| slot.is_placed = true);
    }

    fn release(&mut self, _: ViewId) {}
}
