//! A list that scrolls by drag and fling.

mod indicator;
mod scroller;

use super::{Phase, Pointer, PointerEvent};
use crate::{Area, whole_pixels};
use core::ops::Range;
use scroller::Scroller;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::input::Buttons;
use wobble_core::math::{clamp, max, min};
use wobble_core::{Result, Vec2, vec2};

/// A press becomes a drag when it has moved this far up or down, in px.
const DRAG_THRESHOLD: f32 = 8.0;
/// A press on a list that moves faster than this only stops it, in px/s.
const CATCH_SPEED: f32 = 40.0;
/// A glide ends when it is slower than this, in px/s, and has less than a pixel to go.
const REST_SPEED: f32 = 10.0;
/// Rows that move more than this in a frame can't be read, in px.
const READING_STEP: f32 = 8.0;
/// The strip at the right that holds the scroll indicator, in px.
const GUTTER: f32 = 12.0;

/// A vertical list or grid of equal cells, which scrolls by drag and fling.
///
/// It only does the geometry. Call [`update`](Self::update) in each frame that the list is open,
/// and make a widget for each of its [`cells`](Self::cells), clipped to its
/// [`viewport`](Self::viewport). A list at rest holds no memory, however long it is.
///
/// ```
/// use wobble_kit::Area;
/// use wobble_kit::widgets::{Panel, ScrollList, Widget};
///
/// let mut list = ScrollList::new(Area::new(0.0, 0.0, 320.0, 200.0), 1, 40.0);
/// let mut panel = Panel::default();
/// # let pointer_event = None;
/// panel.update(list.update(1000, pointer_event));
/// panel.widgets.clear();
/// for (index, cell) in list.cells() {
///     panel.widgets.push(Widget::button(cell, "Row", index).clipped(list.viewport()));
/// }
/// assert_eq!(panel.widgets.len(), 5);
/// ```
#[derive(Debug)]
pub struct ScrollList {
    viewport: Area,
    columns: usize,
    row_height: f32,
    len: usize,
    /// From the top of the content to the top of the viewport, in px.
    offset: f32,
    /// How far it moved in the last frame, in px.
    step: f32,
    /// It exists only while the list moves or is dragged.
    scroller: Option<Scroller>,
    stroke: Stroke,
    /// The height of the d-pad's cursor in the last frame, if it was on the list.
    cursor_y: Option<f32>,
}

/// What the pointer is doing to the list.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stroke {
    None,
    /// It went down at `start`, and may still be a tap.
    Pressed {
        start: f32,
        last: f32,
    },
    Dragging,
    /// It holds the indicator, this far below the indicator's top.
    Scrubbing {
        grip: f32,
    },
}

impl ScrollList {
    /// An empty list in `viewport`, whose right edge is kept for the scroll indicator.
    pub fn new(viewport: Area, columns: usize, row_height: f32) -> Self {
        Self {
            viewport,
            columns: columns.max(1),
            row_height: max(row_height, 1.0),
            len: 0,
            offset: 0.0,
            step: 0.0,
            scroller: None,
            stroke: Stroke::None,
            cursor_y: None,
        }
    }

    /// Advances one frame, for a list that has `len` entries.
    ///
    /// Returns the event for the widgets. A tap gets through. A press that turns into a drag is
    /// cancelled, and one that catches a glide is withheld.
    pub fn update(&mut self, len: usize, event: Option<PointerEvent>) -> Option<PointerEvent> {
        let before = self.offset;
        if core::mem::replace(&mut self.len, len) != len {
            let end = self.end();
            if self.offset > end + self.viewport.size().y {
                // From so far past the new end, the list would be blank while it came back.
                self.offset = end;
                self.scroller = None;
                self.stroke = Stroke::None;
            } else if self.scroller.is_some() || self.offset > end {
                self.command(|scroller| scroller.set_end(end));
            }
        }
        let event = event.and_then(|event| self.handle_pointer(event));
        if let Some(scroller) = &mut self.scroller {
            scroller.tick();
            self.offset = scroller.offset();
            let has_arrived = (scroller.target() - self.offset).abs() < 1.0;
            if self.stroke != Stroke::Dragging && has_arrived && scroller.speed() < REST_SPEED {
                self.settle();
            }
        }
        self.step = self.offset - before;
        event
    }

    /// Scrolls while the d-pad pushes the `pointer`'s cursor against the first or last row in view.
    /// The cursor waits there until the list ends. Call it before [`update`](Self::update).
    pub fn follow_cursor(&mut self, pointer: &mut Pointer, held: Buttons) {
        let rows = self.rows_area();
        let cursor = pointer.cursor().filter(|at| rows.contains(*at) && !held.contains(Buttons::A));
        let last_y = core::mem::replace(&mut self.cursor_y, cursor.map(|at| at.y));
        let Some((cursor, last_y)) = cursor.zip(last_y) else { return };
        let margin = self.row_height / 2.0;
        let target = self.target();
        let direction = if cursor.y > max(last_y, rows.high.y - margin) {
            1.0
        } else if cursor.y < min(last_y, rows.low.y + margin) {
            -1.0
        } else {
            return;
        };
        let next = clamp(target + direction * self.row_height, 0.0, self.end());
        let is_near = (target - self.offset).abs() < margin;
        if next != target && is_near {
            self.command(|scroller| scroller.glide_to(next));
        }
        if next != target || !is_near {
            pointer.move_cursor(vec2(cursor.x, last_y));
            self.cursor_y = Some(last_y);
        }
    }

    /// Glides by the least distance that shows the whole of an entry, such as a new selection.
    pub fn reveal(&mut self, index: usize) {
        let top = (index / self.columns) as f32 * self.row_height;
        let least = top + self.row_height - self.viewport.size().y;
        let target = clamp(min(max(self.target(), least), top), 0.0, self.end());
        if target != self.target() && self.stroke == Stroke::None {
            self.command(|scroller| scroller.glide_to(target));
        }
    }

    /// Ends any stroke, and jumps to the end of any glide. Call it when the list closes.
    pub fn settle(&mut self) {
        self.offset = whole_pixels(self.target() + 0.5);
        self.step = 0.0;
        self.scroller = None;
        if !matches!(self.stroke, Stroke::Pressed { .. }) {
            self.stroke = Stroke::None;
        }
    }

    /// The area that it shows in.
    pub fn viewport(&self) -> Area {
        self.viewport
    }

    /// The indices of the entries that are wholly or partly in view.
    pub fn visible(&self) -> Range<usize> {
        let top = self.scrolled();
        let first = (top / self.row_height) as usize;
        let last = ((top + self.viewport.size().y - 1.0) / self.row_height) as usize;
        let [from, to] = [first, last + 1].map(|row| self.len.min(row * self.columns));
        from..to
    }

    /// The index and the area of each visible entry. An area may reach out of the viewport.
    pub fn cells(&self) -> impl Iterator<Item = (usize, Area)> {
        let rows = self.rows_area();
        let width = whole_pixels(rows.size().x / self.columns as f32);
        self.visible().map(move |index| {
            let left = rows.low.x + (index % self.columns) as f32 * width;
            let top = (index / self.columns) as f32 * self.row_height - self.scrolled();
            (index, Area::new(left, rows.low.y + top, width, self.row_height))
        })
    }

    /// Whether it moves too fast to be read, so that loading its entries would be wasted.
    pub fn is_racing(&self) -> bool {
        self.step.abs() > READING_STEP
    }

    fn handle_pointer(&mut self, event: PointerEvent) -> Option<PointerEvent> {
        let y = event.point.y;
        match (event.phase, self.stroke) {
            (Phase::Down, _) => return self.press(event.point).then_some(event),
            (_, Stroke::None) => return Some(event),
            (Phase::Held, Stroke::Pressed { start, .. }) if (y - start).abs() < DRAG_THRESHOLD => {
                self.stroke = Stroke::Pressed { start, last: y };
                return Some(event);
            }
            (Phase::Held, Stroke::Pressed { last, .. }) => {
                self.stroke = Stroke::Dragging;
                self.command(|scroller| scroller.grab(last).and_then(|()| scroller.drag(y)));
                return Some(PointerEvent { phase: Phase::Cancelled, is_tap: false, ..event });
            }
            (Phase::Held, Stroke::Dragging) => self.command(|scroller| scroller.drag(y)),
            (Phase::Held, Stroke::Scrubbing { grip }) => self.scrub(y - grip),
            (Phase::Lifted | Phase::Cancelled, stroke) => {
                self.stroke = Stroke::None;
                match stroke {
                    Stroke::Pressed { .. } => return Some(event),
                    Stroke::Dragging => self.command(Scroller::release),
                    _ => {}
                }
            }
        }
        None
    }

    /// Begins a stroke. Returns whether the widgets should see it.
    fn press(&mut self, point: Vec2) -> bool {
        self.stroke = Stroke::None;
        if self.len == 0 || !self.viewport.contains(point) {
            return true;
        }
        let is_moving = |scroller: &Scroller| scroller.speed() > CATCH_SPEED;
        let is_stretched = !(-1.0..=self.end() + 1.0).contains(&self.offset);
        if let Some([_, thumb]) = self.indicator().filter(|_| !self.rows_area().contains(point)) {
            let is_on_thumb = (thumb.low.y..=thumb.high.y).contains(&point.y);
            let grip = if is_on_thumb { point.y - thumb.low.y } else { thumb.size().y / 2.0 };
            self.stroke = Stroke::Scrubbing { grip };
            self.scrub(point.y - grip);
        } else if is_stretched || self.scroller.as_ref().is_some_and(is_moving) {
            self.stroke = Stroke::Dragging;
            self.command(|scroller| scroller.grab(point.y));
        } else {
            self.stroke = Stroke::Pressed { start: point.y, last: point.y };
            self.scroller = None;
            self.offset = clamp(self.scrolled(), 0.0, self.end());
        }
        matches!(self.stroke, Stroke::Pressed { .. })
    }

    /// Sends a command to the scroller, which it starts if need be.
    fn command(&mut self, send: impl FnOnce(&mut Scroller) -> Result<()>) {
        let scroller =
            self.scroller.take().map_or_else(|| Scroller::new(self.offset, self.end()), Ok);
        // The engine refuses only numbers that are not finite. Such a list stays still.
        self.scroller = scroller.and_then(|mut it| send(&mut it).map(|()| it)).ok();
    }

    /// The offset on whole pixels, where text is sharp.
    fn scrolled(&self) -> f32 {
        whole_pixels(self.offset + 0.5_f32.copysign(self.offset))
    }

    /// The offset at which it will stop.
    fn target(&self) -> f32 {
        clamp(self.scroller.as_ref().map_or(self.offset, Scroller::target), 0.0, self.end())
    }

    /// The greatest offset.
    fn end(&self) -> f32 {
        let content = self.len.div_ceil(self.columns) as f32 * self.row_height;
        max(content - self.viewport.size().y, 0.0)
    }

    /// The viewport without the gutter, which a list that fits does not need.
    fn rows_area(&self) -> Area {
        let gutter = if self.end() > 0.0 { GUTTER } else { 0.0 };
        Area { high: self.viewport.high - vec2(gutter, 0.0), ..self.viewport }
    }
}

impl StateHash for ScrollList {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.len as u32).add(&[self.offset, self.step]);
        hasher.add(&self.scroller).add(&self.cursor_y);
        match self.stroke {
            Stroke::None => hasher.word(0),
            Stroke::Pressed { start, last } => hasher.word(1).add(&[start, last]),
            Stroke::Dragging => hasher.word(2),
            Stroke::Scrubbing { grip } => hasher.word(3).add(&grip),
        };
    }
}
