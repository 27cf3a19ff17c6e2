//! A world whose bodies are widgets.

use crate::placement::{Placement, is_hidden};
use crate::slots::Slots;
use crate::{Body, BodyResponse};
use egui::emath::TSTransform;
use egui::{Context, InnerResponse, LayerId, Pos2, Rect, Response, Sense, Ui, UiBuilder};
use wobble_core::{
    AnchorTarget, BodyCommand, BodyId, BodyView, Capacity, ColliderDef, ColliderId, Geometry, Grab,
    GrabMode, Handle, LayoutBox, Physics, Pose, Result, Surface, Vec2, ViewId, WorldDef, WorldId,
    vec2,
};
use wobble_recorder::Recorder;

/// The bodies that [`Stage::new`] has room for.
const BODIES: u32 = 256;
/// After a longer frame the motion slows down, so that a stall cannot snowball. In seconds.
const MAX_FRAME: f32 = 0.1;

/// A world whose bodies are widgets. Keep it from frame to frame.
///
/// Its coordinates are points from the top left corner of the [`Ui`] that it is shown in, so its
/// bodies move with a window or a scroll area.
#[derive(Debug)]
pub struct Stage {
    /// The engine, for commands, events and queries. It records once you
    /// [`start`](Recorder::start) it.
    pub physics: Recorder,
    world: WorldId,
    slots: Slots,
    /// The top left corner, in the coordinates of the `Ui`.
    origin: Pos2,
    /// The last frame that time was added for. egui may run several passes for one.
    frame: Option<u64>,
    /// The time that has not been simulated, in ticks.
    lag: f32,
    /// Whether the layout has changed since the last tick.
    is_layout_new: bool,
}

impl Stage {
    /// A stage with room for 256 bodies.
    ///
    /// # Errors
    ///
    /// If the engine refuses `def`.
    pub fn new(def: &WorldDef) -> Result<Self> {
        let capacity = Capacity::new().bodies(BODIES).colliders(BODIES / 4);
        #[cfg(feature = "solid")]
        let capacity = capacity.contacts(6 * BODIES).joints(BODIES).parts(BODIES);
        Self::with_capacity(def, capacity)
    }

    /// A stage of any size.
    ///
    /// # Errors
    ///
    /// If the engine refuses `def`.
    pub fn with_capacity(def: &WorldDef, capacity: Capacity) -> Result<Self> {
        let mut physics = Recorder::idle(Physics::boxed(capacity));
        Ok(Self {
            world: physics.create_world(def)?,
            physics,
            slots: Slots::default(),
            origin: Pos2::ZERO,
            frame: None,
            lag: 0.0,
            is_layout_new: false,
        })
    }

    /// The world that its bodies are in.
    pub fn world(&self) -> WorldId {
        self.world
    }

    /// The body of the widget with this name, while it is being shown.
    pub fn find(&self, name: &str) -> Option<BodyId> {
        BodyId::from_handle(self.object(name)?)
    }

    /// Advances the physics to this frame, and runs `add_contents`. Call it once in a frame.
    ///
    /// The bodies and colliders that `add_contents` does not show are destroyed. egui is asked for
    /// more frames only while something moves.
    pub fn show<R>(
        &mut self,
        ui: &mut Ui,
        add_contents: impl FnOnce(&mut Ui, &mut Self) -> R,
    ) -> R {
        self.origin = ui.max_rect().min;
        self.physics.set_viewport(self.to_layout(ui.clip_rect()));
        self.advance(ui.ctx());
        let inner = add_contents(ui, self);
        for object in self.slots.remove_unshown() {
            if self.physics.world_of(object).is_ok() {
                let _ = self.physics.destroy(object, &mut self.slots);
            }
        }
        if !self.is_at_rest() {
            ui.ctx().request_repaint();
        }
        inner
    }

    /// Shows any widgets as one body. Call it inside [`show`](Self::show).
    pub fn body<R>(
        &mut self,
        ui: &mut Ui,
        body: Body<'_>,
        add_contents: impl FnOnce(&mut Ui) -> R,
    ) -> BodyResponse<R> {
        let id = self.ensure(
            body.name,
            |physics, world, view| {
                physics.create_body(world, &body.def.views(&[BodyView::new(view)]))
            },
            BodyId::from_handle,
        );
        let pose = id.ok().and_then(|id| self.pose(id, &body));
        let origin = self.origin;
        let place =
            |rect| pose.map_or(Placement::at_rest(rect), |it| Placement::new(rect, origin, &it));
        let to_global = ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default();
        let pointer = ui.input(|it| it.pointer.interact_pos()).map(|at| to_global.inverse() * at);

        // A layer of its own lets egui move the widget's input along with its shapes.
        let scope = ui.make_persistent_id(("wobble", body.name));
        let layer = LayerId::new(ui.layer_id().order, scope);
        ui.ctx().set_sublayer(ui.layer_id(), layer);
        let last_shift = self.last_rect(body.name).map(|rect| place(rect).shift(pointer));
        let clip = ui.clip_rect().translate(-last_shift.unwrap_or_default());
        let sense = if body.is_draggable { Sense::drag() } else { Sense::hover() };
        let mut builder = UiBuilder::new().scope_id(scope).layer_id(layer).sense(sense);
        if pose.is_some_and(|pose| is_hidden(&pose)) {
            builder = builder.invisible();
        }
        let InnerResponse { inner, response } = ui.scope_builder(builder, |ui| {
            ui.set_clip_rect(clip);
            ui.multiply_opacity(pose.map_or(1.0, |pose| pose.opacity));
            // Selecting text would take the drag.
            ui.style_mut().interaction.selectable_labels &= !body.is_draggable;
            add_contents(ui)
        });

        self.lay_out(body.name, response.rect);
        let placement = place(response.rect);
        let shift = placement.shift(pointer);
        ui.ctx().set_transform_layer(layer, to_global * TSTransform::from_translation(shift));
        placement.finish(ui.ctx(), layer, shift, clip, ui.clip_rect());
        if let Ok(id) = id {
            // An anchored body has nothing to collide with, and follows the pointer exactly.
            let is_loose = body.def.anchor.target == AnchorTarget::None;
            let mode = if is_loose { GrabMode::Tether } else { GrabMode::Carry };
            let _ = self.follow_pointer(id, &body, mode, &response, to_global.inverse());
        }
        BodyResponse { inner, response, body: id }
    }

    /// Keeps loose bodies inside `rect`, which is in the `Ui`'s coordinates.
    ///
    /// # Errors
    ///
    /// If the engine has no room for another collider.
    pub fn walls(&mut self, name: &str, rect: Rect) -> Result<ColliderId> {
        self.collider(name, rect, |view| Geometry::enclosure(view, 0.0))
    }

    /// Makes loose bodies bounce off `rect`, such as that of an ordinary widget.
    ///
    /// # Errors
    ///
    /// If the engine has no room for another collider.
    pub fn obstacle(&mut self, name: &str, rect: Rect) -> Result<ColliderId> {
        self.collider(name, rect, |view| Geometry::view(view, 0.0, 0.0))
    }

    fn collider(
        &mut self,
        name: &str,
        rect: Rect,
        geometry: fn(ViewId) -> Geometry<'static>,
    ) -> Result<ColliderId> {
        let create = |physics: &mut Recorder, world, view| {
            physics.create_collider(world, &geometry(view), &ColliderDef::new())
        };
        let id = self.ensure(name, create, ColliderId::from_handle);
        self.lay_out(name, rect);
        id
    }

    /// The live object of this name.
    fn object(&self, name: &str) -> Option<Handle> {
        let object = self.slots.get(name)?.object;
        self.physics.world_of(object).is_ok().then_some(object)
    }

    /// The object of this name, which is created if there is none of the right kind.
    fn ensure<Id: Copy + Into<Handle>>(
        &mut self,
        name: &str,
        create: impl FnOnce(&mut Recorder, WorldId, ViewId) -> Result<Id>,
        from_handle: fn(Handle) -> Option<Id>,
    ) -> Result<Id> {
        if let Some(object) = self.object(name) {
            match from_handle(object) {
                Some(id) => return Ok(id),
                None => self.physics.destroy(object, &mut self.slots)?,
            }
        }
        let (view, slot) = self.slots.named(name);
        self.physics.name_view(view, name);
        let id = create(&mut self.physics, self.world, view)?;
        slot.object = id.into();
        slot.is_placed = false;
        Ok(id)
    }

    fn lay_out(&mut self, name: &str, rect: Rect) {
        let layout = self.to_layout(rect);
        let (_, slot) = self.slots.named(name);
        slot.is_shown = true;
        // A box with NaN in it would never equal itself, nor let the stage rest.
        let finite = rect.is_finite().then_some(layout);
        self.is_layout_new |= std::mem::replace(&mut slot.layout, finite) != finite;
    }

    /// Where a widget was laid out in the last pass, moved along with the stage.
    fn last_rect(&self, name: &str) -> Option<Rect> {
        let LayoutBox { position, size, .. } = self.slots.get(name)?.layout?;
        let corner = self.origin + egui::vec2(position.x, position.y);
        Some(Rect::from_min_size(corner, egui::vec2(size.x, size.y)))
    }

    fn to_stage(&self, point: Pos2) -> Vec2 {
        vec2(point.x - self.origin.x, point.y - self.origin.y)
    }

    fn to_layout(&self, rect: Rect) -> LayoutBox {
        LayoutBox::new(Surface::Primary, self.to_stage(rect.min), vec2(rect.width(), rect.height()))
    }

    fn is_at_rest(&self) -> bool {
        !self.is_layout_new && self.physics.worlds().all(|(_, world)| world.is_at_rest())
    }

    fn advance(&mut self, ctx: &Context) {
        let frame = ctx.cumulative_frame_nr();
        if self.frame.replace(frame) == Some(frame) || self.is_at_rest() {
            return;
        }
        let seconds = ctx.input(|input| input.stable_dt).clamp(0.0, MAX_FRAME);
        self.lag += seconds * self.physics.tick_rate() as f32;
        while self.lag >= 1.0 {
            self.lag -= 1.0;
            self.physics.tick(&mut self.slots);
            self.is_layout_new = false;
        }
    }

    /// A body's pose between its last two ticks, in the stage's coordinates, once it has a place.
    fn pose(&self, id: BodyId, described: &Body<'_>) -> Option<Pose> {
        let is_placed =
            self.slots.get(described.name)?.is_placed || described.def.position.is_some();
        let body = self.physics.body(id).ok().filter(|_| is_placed)?;
        let mut pose = body.previous_pose().lerp(&body.pose(), self.lag);
        pose.translation =
            pose.translation - self.physics.world(self.world).ok()?.origin(Surface::Primary);
        Some(pose)
    }

    fn follow_pointer(
        &mut self,
        id: BodyId,
        body: &Body<'_>,
        mode: GrabMode,
        response: &Response,
        from_global: TSTransform,
    ) -> Result<()> {
        let pointers =
            response.ctx.input(|it| [it.pointer.press_origin(), it.pointer.interact_pos()]);
        let [pressed, now] = pointers.map(|at| at.map(|at| self.to_stage(from_global * at)));
        // egui goes on with a drag after its widget has stopped sensing one.
        let is_dragged = body.is_draggable && response.enabled() && response.dragged();
        let was_dragged =
            std::mem::replace(&mut self.slots.named(body.name).1.is_dragged, is_dragged);
        if let (false, true, Some(at)) = (was_dragged, is_dragged, pressed.or(now)) {
            self.physics.apply(id, BodyCommand::Grab(Grab::new().at(at).mode(mode)))?;
            response.ctx.move_to_top(response.layer_id);
        }
        match now {
            Some(to) if is_dragged => {
                self.physics.apply(id, BodyCommand::Drag { to, surface: Surface::Primary })
            }
            _ if was_dragged && !is_dragged => self.physics.apply(id, BodyCommand::Release),
            _ => Ok(()),
        }
    }
}
