//! Draws a [`Mesh`] on both screens.

use crate::shader::Shader;
use citro2d_sys::{C2D_CreateScreenTarget, C2D_TargetClear};
use citro3d_sys::*;
use ctru::{linear::LinearAllocator, prelude::Gfx};
use ctru_sys::{GFX_BOTTOM, GFX_LEFT, GFX_RIGHT, GFX_TOP, gfxSet3D};
use ctru_sys::{GPU_CLAMP_TO_EDGE, GPU_LINEAR, GPU_RGBA8, GPU_SCISSOR_NORMAL, GPU_TRIANGLES};
use std::marker::PhantomData;
use std::time::{Duration, Instant};
use wobble_3ds_logic::{Drawn, Eye, Mesh, Pass, Quad, Texture, TextureError, Textures};

/// Room for the GPU's commands, should every quad be a batch of its own and be drawn for both eyes.
/// A batch takes about half of its 512 bytes, and libctru stops the program when there is no room.
const COMMAND_BYTES: usize = Mesh::MAX_QUADS * 2 * 512;

pub struct Gpu<'gfx> {
    shader: Shader,
    /// The top screen for each [`Eye`].
    eyes: [*mut C3D_RenderTarget; 2],
    bottom: *mut C3D_RenderTarget,
    /// It never grows, since the GPU has its address.
    quads: Box<[Quad], LinearAllocator>,
    indices: Vec<u16, LinearAllocator>,
    textures: Textures<Uploaded>,
    white: Uploaded,
    gfx: PhantomData<&'gfx Gfx>,
}

impl<'gfx> Gpu<'gfx> {
    pub fn new(_: &'gfx Gfx) -> Result<Self, &'static str> {
        let no_memory = "the GPU is out of memory";
        let white = Uploaded::new(&Texture::white()).map_err(|_| no_memory)?;
        let quads = std::vec::from_elem_in(Quad::default(), Mesh::MAX_QUADS, LinearAllocator);
        let quads = quads.into_boxed_slice();
        let mut indices = Vec::new_in(LinearAllocator);
        indices.extend(Mesh::indices());

        // SAFETY: the screens have started, and citro3d starts before the rest. The quads are in
        // linear memory, and are dropped only after citro3d has stopped.
        let (targets, shader) = unsafe {
            if !C3D_Init(COMMAND_BYTES) {
                return Err(no_memory);
            }
            let screens = [(GFX_TOP, GFX_LEFT), (GFX_TOP, GFX_RIGHT), (GFX_BOTTOM, GFX_LEFT)];
            // The two crates each have their own copy of the target's type.
            let targets = screens.map(|(screen, side)| C2D_CreateScreenTarget(screen, side).cast());
            (targets, Shader::bind(quads.as_ptr()))
        };
        let [left, right, bottom] = targets;
        let eyes = [left, right];
        let textures = Textures::default();
        let gpu = Self { shader, eyes, bottom, quads, indices, textures, white, gfx: PhantomData };
        if targets.iter().any(|target| target.is_null()) { Err(no_memory) } else { Ok(gpu) }
    }

    /// Starts the GPU on `mesh`, with the 3D slider at `slider`.
    pub fn draw(&mut self, mesh: &Mesh, slider: f32) -> Drawn {
        let start = Instant::now();
        // SAFETY: citro3d is running. The GPU is idle once the frame has begun, so quads and
        // textures may change until it ends.
        let gpu_milliseconds = unsafe {
            C3D_FrameBegin(0);
            gfxSet3D(slider > 0.0);
            C3D_GetDrawingTime()
        };
        let waited = start.elapsed();

        let errors = self.textures.load(&mesh.images, Uploaded::new);
        self.quads[..mesh.quads.len()].copy_from_slice(&mesh.quads);
        let [top, bottom] = &mesh.passes;
        for (eye, shift) in Eye::views(slider) {
            self.draw_pass(top, self.eyes[eye as usize], shift);
        }
        self.draw_pass(bottom, self.bottom, 0.0);
        // SAFETY: a frame has begun. With no flags it also flushes the quads and any new texels.
        unsafe { C3D_FrameEnd(0) };

        let gpu_time = Duration::try_from_secs_f32(gpu_milliseconds / 1000.0).unwrap_or_default();
        Drawn { waited, gpu_time, errors }
    }

    fn draw_pass(&self, pass: &Pass, target: *mut C3D_RenderTarget, shift: f32) {
        let color = pass.background;
        // SAFETY: a frame has begun, and the target lives until citro3d stops.
        unsafe {
            C2D_TargetClear(
                target.cast(),
                u32::from_le_bytes([color.r, color.g, color.b, u8::MAX]),
            );
            C3D_FrameDrawOn(target);
        }
        self.shader.set_projection(pass.projection(shift));

        for batch in &pass.batches {
            let image = batch.image.as_ref();
            let texture = image.map_or(Some(&self.white), |image| self.textures.get(image));
            let Some(Uploaded { texture, scale }) = texture else { continue };
            self.shader.set_texel_scale(*scale);
            let [x, y, x_end, y_end] = batch.scissor.map(u32::from);
            let indices = &self.indices[batch.indices()];
            // SAFETY: the texture is only read. Its texels and the indices are in linear memory
            // that stays as it is until the next frame has begun, and each index is of a quad.
            unsafe {
                C3D_TexBind(0, std::ptr::from_ref(texture).cast_mut());
                C3D_SetScissor(GPU_SCISSOR_NORMAL, x, y, x_end, y_end);
                let count = indices.len() as i32;
                let width = C3D_UNSIGNED_SHORT.into();
                C3D_DrawElements(GPU_TRIANGLES, count, width, indices.as_ptr().cast());
            }
        }
    }
}

impl Drop for Gpu<'_> {
    fn drop(&mut self) {
        // SAFETY: ending does nothing unless a panic has left a frame open. Stopping waits for the
        // GPU and frees the targets, and only then are the fields dropped.
        unsafe {
            C3D_FrameEnd(0);
            C3D_Fini();
            gfxSet3D(false);
        }
    }
}

/// A texture in memory that the GPU can read.
struct Uploaded {
    texture: C3D_Tex,
    scale: [f32; 2],
}

impl Uploaded {
    fn new(
        Texture { size: [width, height], scale, texels }: &Texture,
    ) -> Result<Self, TextureError> {
        assert_eq!(texels.len(), usize::from(*width) * usize::from(*height));
        // SAFETY: zeros are a valid `C3D_Tex`. Once it has memory, it takes four bytes for each
        // texel, and there are that many.
        unsafe {
            let mut texture = std::mem::zeroed();
            if !C3D_TexInit(&mut texture, *width, *height, GPU_RGBA8) {
                return Err(TextureError::OutOfMemory);
            }
            C3D_TexUpload(&mut texture, texels.as_ptr().cast());
            C3D_TexSetFilter(&mut texture, GPU_LINEAR, GPU_LINEAR);
            C3D_TexSetWrap(&mut texture, GPU_CLAMP_TO_EDGE, GPU_CLAMP_TO_EDGE);
            Ok(Self { texture, scale: *scale })
        }
    }
}

impl Drop for Uploaded {
    fn drop(&mut self) {
        // SAFETY: it has memory of its own, and is dropped only while the GPU is idle.
        unsafe { C3D_TexDelete(&mut self.texture) };
    }
}
