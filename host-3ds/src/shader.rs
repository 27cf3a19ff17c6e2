//! The one way that everything is drawn: a texel times a corner's colour, both premultiplied.
//!
//! citro2d's own sprites can be skewed only through its view matrix, which costs a draw call each.
//! So the quads come ready-made, and go through this program instead of citro2d's.

use citro3d_sys::*;
use ctru_sys::*;
use std::ffi::CStr;
use wobble_3ds_logic::{Corner, Quad};

/// libctru reads the file as words, and keeps pointers into it.
#[repr(C, align(4))]
struct Aligned<Bytes: ?Sized>(Bytes);

static BINARY: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/quad.shbin")));

/// The type and length of each field of a [`Corner`], with depth as the position's third part.
const ATTRIBUTES: [(GPU_FORMATS, i32); 3] =
    [(GPU_FLOAT, 3), (GPU_FLOAT, 2), (GPU_UNSIGNED_BYTE, 4)];
/// The order of those fields in memory, a hex digit each from the right.
const ATTRIBUTE_ORDER: u64 = 0x210;

/// The program's uniforms.
pub struct Shader {
    to_clip: [i32; 2],
    texel_scale: i32,
}

impl Shader {
    /// Sets the GPU up to draw from `quads`, for the rest of the run.
    ///
    /// # Safety
    ///
    /// citro3d has started. `quads` is in linear memory, and stays there while anything is drawn.
    pub unsafe fn bind(quads: *const Quad) -> Self {
        let program = Box::leak(Box::<shaderProgram_s>::default());
        // SAFETY: the binary is picasso's, with one entry point, and is only read. It and the
        // program are never freed. The other pointers are citro3d's own, or the caller's.
        unsafe {
            let binary = DVLB_ParseFile(BINARY.0.as_ptr().cast_mut().cast(), BINARY.0.len() as u32);
            let _ = shaderProgramInit(program);
            let _ = shaderProgramSetVsh(program, binary.as_ref().expect("out of memory").DVLE);
            C3D_BindProgram(program);

            let attributes = C3D_GetAttrInfo();
            AttrInfo_Init(attributes);
            for (register, (format, length)) in (0..).zip(ATTRIBUTES) {
                AttrInfo_AddLoader(attributes, register, format, length);
            }
            let buffers = C3D_GetBufInfo();
            let stride = size_of::<Corner>() as isize;
            BufInfo_Init(buffers);
            BufInfo_Add(buffers, quads.cast(), stride, ATTRIBUTES.len() as i32, ATTRIBUTE_ORDER);

            let stage = C3D_GetTexEnv(0);
            C3D_TexEnvInit(stage);
            C3D_TexEnvSrc(stage, C3D_Both, GPU_TEXTURE0, GPU_PRIMARY_COLOR, GPU_PRIMARY_COLOR);
            C3D_TexEnvFunc(stage, C3D_Both, GPU_MODULATE);

            let add = GPU_BLEND_ADD;
            let destination_factor = GPU_ONE_MINUS_SRC_ALPHA;
            C3D_AlphaBlend(add, add, GPU_ONE, destination_factor, GPU_ONE, destination_factor);
            C3D_DepthTest(false, GPU_ALWAYS, GPU_WRITE_COLOR);
            C3D_CullFace(GPU_CULL_NONE);

            let uniform = |name: &CStr| {
                shaderInstanceGetUniformLocation(program.vertexShader, name.as_ptr()).into()
            };
            let to_clip = [uniform(c"to_clip_x"), uniform(c"to_clip_y")];
            Self { to_clip, texel_scale: uniform(c"texel_scale") }
        }
    }

    /// Sets the rows that take a corner to the framebuffer.
    pub fn set_projection(&self, rows: [[f32; 4]; 2]) {
        self.to_clip.into_iter().zip(rows).for_each(|(uniform, row)| set(uniform, row));
    }

    /// Sets the step from an image's texels to a share of its texture.
    pub fn set_texel_scale(&self, [x, y]: [f32; 2]) {
        set(self.texel_scale, [x, y, 0.0, 0.0]);
    }
}

fn set(uniform: i32, [x, y, z, w]: [f32; 4]) {
    // SAFETY: it writes to citro3d's static table, at a place that the program gave.
    unsafe { C3D_FVUnifSet(GPU_VERTEX_SHADER, uniform, x, y, z, w) };
}
