//! Renders SVG files to pixels.

use crate::picture::Picture;
use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};
use std::{fs, path::Path, path::PathBuf, sync::OnceLock};

/// Texels to a screen pixel: sharp in a window at twice the size, and halved for the console.
pub const DENSITY: u32 = 2;

/// Samples along a texel's side. The outline filters cut hard edges, which this smooths.
const SUPERSAMPLING: u32 = 3;

/// The `apps/art/` folder.
pub struct ArtFolder {
    folder: PathBuf,
    shared: String,
}

impl ArtFolder {
    pub fn open(folder: &Path) -> Result<Self> {
        let shared =
            fs::read_to_string(folder.join("shared.svg")).context("apps/art/shared.svg")?;
        Ok(Self { folder: folder.into(), shared })
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        fs::read(self.folder.join(path)).with_context(|| format!("apps/art/{path}"))
    }

    /// The names of the SVG files in `folder`, sorted.
    pub fn drawings_in(&self, folder: &str) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.folder.join(folder))? {
            let file = entry?.file_name();
            names.extend(file.to_string_lossy().strip_suffix(".svg").map(String::from));
        }
        names.sort();
        Ok(names)
    }

    /// A drawing, ready for the atlas. It may refer to `definitions`.
    pub fn sprite(&self, name: &str, definitions: &str) -> Result<Picture> {
        Ok(self.render(name, definitions, DENSITY)?.trimmed().with_bleed())
    }

    /// A drawing's whole canvas, at `density` texels to a pixel.
    pub fn render(&self, name: &str, definitions: &str, density: u32) -> Result<Picture> {
        rasterise(name, &self.parse(name, definitions)?, density)
    }

    /// A drawing at one texel to a pixel, in which `image` supplies each `<image>` by its `href`.
    pub fn collage(
        &self,
        name: &str,
        image: impl Fn(&str) -> Result<usvg::Tree> + Sync,
    ) -> Result<Picture> {
        // usvg leaves out an image that fails, so the first failure is kept here.
        let failure = OnceLock::new();
        let tree = {
            let mut resolvers = usvg::Resolvers::default();
            resolvers.image_href.resolve_string = Box::new(|href, _, _| {
                image(href).map(usvg::ImageKind::SVG).map_err(|error| failure.set(error)).ok()
            });
            self.parse_with(name, "", &resolvers)?
        };
        match failure.into_inner() {
            Some(error) => Err(error.context(format!("an image in apps/art/{name}.svg"))),
            None => rasterise(name, &tree, 1),
        }
    }

    /// A drawing's shapes. It may refer to `definitions`.
    pub fn parse(&self, name: &str, definitions: &str) -> Result<usvg::Tree> {
        self.parse_with(name, definitions, &usvg::Resolvers::default())
    }

    fn parse_with(
        &self,
        name: &str,
        definitions: &str,
        resolvers: &usvg::Resolvers,
    ) -> Result<usvg::Tree> {
        let parse = || {
            let source = fs::read_to_string(self.folder.join(format!("{name}.svg")))?;
            let (open, _) = source.rsplit_once("</svg>").context("there is no closing </svg>")?;
            let whole = format!("{open}<defs>{}{definitions}</defs></svg>", self.shared);
            anyhow::Ok(usvg::Tree::from_str(&whole, &usvg::Options::default(), resolvers)?)
        };
        parse().with_context(|| format!("apps/art/{name}.svg"))
    }
}

fn rasterise(name: &str, tree: &usvg::Tree, density: u32) -> Result<Picture> {
    let size = tree.size().to_int_size();
    let scale = density * SUPERSAMPLING;
    let mut samples = tiny_skia::Pixmap::new(size.width() * scale, size.height() * scale)
        .with_context(|| format!("apps/art/{name}.svg is too large"))?;
    let transform = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
    resvg::render(tree, transform, &mut samples.as_mut());
    Ok(Picture::averaged(&samples, SUPERSAMPLING))
}
