//! Layout and poses, through an array or through callbacks.

use crate::engine::WobbleEngine;
use crate::failure::Failure;
use crate::pointers;
use core::ffi::c_void;
use core::ptr::NonNull;
use wobble_core::{LayoutBox, ParticlePose, Pose, Surface, ViewId, Views, vec2};

/// Where layout put a view, in the pixels of its screen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WobbleBox {
    /// The top left corner.
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    /// A `WOBBLE_SURFACE_` constant. `WOBBLE_SURFACE_NONE` means that the view is not laid out.
    pub surface: u32,
}

/// How to draw a view: as CSS's `translate() rotate() skewX() scale()`, about a point on the
/// view's vertical centre line. A pose never changes the layout.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WobblePose {
    pub translate_x: f32,
    pub translate_y: f32,
    /// Clockwise, in degrees.
    pub rotation: f32,
    /// In degrees. A positive skew moves the bottom to the right.
    pub skew_x: f32,
    pub scale_x: f32,
    pub scale_y: f32,
    /// How far that point is below the view's centre, as a share of its height.
    pub origin_y: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// A particle's texture, or -1 for the view's own.
    pub texture: i32,
}

/// One row of the array that `wobble_use_views` takes.
#[repr(C)]
pub struct WobbleView {
    /// You write this, and each tick reads it.
    pub layout: WobbleBox,
    /// Each tick writes this. An idle particle's opacity is 0.
    pub pose: WobblePose,
}

/// How the engine reaches a UI tree of your own. A callback must return: it may not throw or
/// `longjmp`. Its calls on the same engine fail.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WobbleCallbacks {
    /// Passed to each callback.
    pub user: *mut c_void,
    /// Fills in a view's box, which starts as zeros. Returns false if the view is not laid out.
    pub layout:
        Option<unsafe extern "C" fn(user: *mut c_void, view: u32, layout: *mut WobbleBox) -> bool>,
    /// Poses a view. A destroyed object's views are given the pose that changes nothing.
    pub set_pose:
        Option<unsafe extern "C" fn(user: *mut c_void, view: u32, pose: *const WobblePose)>,
    /// Hides the view of an idle particle, until its next pose. It may be NULL.
    pub hide: Option<unsafe extern "C" fn(user: *mut c_void, view: u32)>,
}

/// A point (x, y) of the screen is drawn at (a*x + c*y + e, b*x + d*y + f).
#[repr(C)]
pub struct WobbleMatrix {
    pub a: f32,
    pub b: f32,
    pub c: f32,
    pub d: f32,
    pub e: f32,
    pub f: f32,
}

/// Reads layout from an array and writes poses to it. A view's id is its index, and only a body
/// can follow view 0. This call sets every pose to rest, and keeps the pointer until this call or
/// `wobble_use_callbacks` replaces it.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_use_views(
    engine: *mut WobbleEngine,
    views: *mut WobbleView,
    count: usize,
) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_use_views", |_, host| {
            *host = HostViews::Array(pointers::array(views, count, "views")?);
            (0..count).for_each(|index| host.release(ViewId(index as u32)));
            Ok(true)
        })
    }
}

/// Reads layout and writes poses through callbacks, with any view ids. The struct is copied.
#[unsafe(no_mangle)]
unsafe extern "C" fn wobble_use_callbacks(
    engine: *mut WobbleEngine,
    callbacks: *const WobbleCallbacks,
) -> bool {
    // SAFETY: the header's contract.
    unsafe {
        WobbleEngine::call(engine, "wobble_use_callbacks", |_, host| {
            let callbacks = pointers::item(callbacks, "callbacks")?.read();
            callbacks.layout.ok_or(Failure::Null("callbacks->layout"))?;
            callbacks.set_pose.ok_or(Failure::Null("callbacks->set_pose"))?;
            *host = HostViews::Callbacks(callbacks);
            Ok(true)
        })
    }
}

/// A pose as an affine matrix, for a view with this layout.
#[unsafe(no_mangle)]
extern "C" fn wobble_matrix(layout: WobbleBox, pose: WobblePose) -> WobbleMatrix {
    let mut core_pose = Pose::REST;
    core_pose.translation = vec2(pose.translate_x, pose.translate_y);
    core_pose.rotation = pose.rotation;
    core_pose.skew_x = pose.skew_x;
    core_pose.scale = vec2(pose.scale_x, pose.scale_y);
    core_pose.origin_y = pose.origin_y;
    let [a, b, c, d, e, f] = core_pose.matrix(&layout.on(Surface::Primary));
    WobbleMatrix { a, b, c, d, e, f }
}

impl WobbleBox {
    fn on(&self, surface: Surface) -> LayoutBox {
        LayoutBox::new(surface, vec2(self.x, self.y), vec2(self.width, self.height))
    }
}

impl From<&Pose> for WobblePose {
    fn from(pose: &Pose) -> Self {
        Self {
            translate_x: pose.translation.x,
            translate_y: pose.translation.y,
            rotation: pose.rotation,
            skew_x: pose.skew_x,
            scale_x: pose.scale.x,
            scale_y: pose.scale.y,
            origin_y: pose.origin_y,
            opacity: pose.opacity,
            texture: -1,
        }
    }
}

impl From<&ParticlePose> for WobblePose {
    fn from(pose: &ParticlePose) -> Self {
        Self {
            translate_x: pose.translation.x,
            translate_y: pose.translation.y,
            rotation: pose.rotation,
            scale_x: pose.scale,
            scale_y: pose.scale,
            opacity: pose.opacity,
            texture: pose.texture.unwrap_or(-1),
            ..Self::from(&Pose::REST)
        }
    }
}

/// The caller's views. The header says that its pointers stay valid while the engine has them.
pub(crate) enum HostViews {
    Array(NonNull<[WobbleView]>),
    Callbacks(WobbleCallbacks),
}

impl HostViews {
    pub(crate) const NONE: Self =
        Self::Array(NonNull::slice_from_raw_parts(NonNull::dangling(), 0));

    fn write(&mut self, view: ViewId, pose: WobblePose) {
        // SAFETY: the array or the callback is still valid.
        unsafe {
            match *self {
                Self::Array(rows) => row(rows, view).map(|row| (*row).pose = pose),
                Self::Callbacks(it) => it.set_pose.map(|set_pose| set_pose(it.user, view.0, &pose)),
            }
        };
    }

    fn hide(&mut self, view: ViewId) {
        // SAFETY: the array or the callback is still valid.
        unsafe {
            match *self {
                Self::Array(rows) => row(rows, view).map(|row| (*row).pose.opacity = 0.0),
                Self::Callbacks(it) => it.hide.map(|hide| hide(it.user, view.0)),
            }
        };
    }
}

/// A pointer rather than a reference, because C may have left part of the row uninitialised.
fn row(rows: NonNull<[WobbleView]>, view: ViewId) -> Option<*mut WobbleView> {
    let index = view.0 as usize;
    (index < rows.len()).then(|| rows.cast::<WobbleView>().as_ptr().wrapping_add(index))
}

impl Views for HostViews {
    fn layout(&self, view: ViewId) -> Option<LayoutBox> {
        // SAFETY: the array or the callback is still valid.
        let layout = unsafe {
            match *self {
                Self::Array(rows) => (*row(rows, view)?).layout,
                Self::Callbacks(it) => {
                    let mut layout = WobbleBox::default();
                    it.layout?(it.user, view.0, &mut layout).then_some(layout)?
                }
            }
        };
        Surface::ALL.get(layout.surface as usize).map(|&surface| layout.on(surface))
    }

    fn set_pose(&mut self, view: ViewId, pose: &Pose) {
        self.write(view, pose.into());
    }

    fn set_particle(&mut self, view: ViewId, pose: Option<&ParticlePose>) {
        match pose {
            Some(pose) => self.write(view, pose.into()),
            None => self.hide(view),
        }
    }

    fn release(&mut self, view: ViewId) {
        self.set_pose(view, &Pose::REST);
    }
}
