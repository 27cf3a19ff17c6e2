//! The picture that the console's HOME menu shows, a collage of the other drawings.

use crate::drawing::ArtFolder;
use crate::fonts;
use crate::picture::Picture;
use anyhow::{Result, ensure};

/// The only size that the HOME menu takes, in px.
const SIZE: [i32; 2] = [256, 128];

/// Renders `banner.svg`. Each of its images is another drawing, such as `toys/star.svg`, or one
/// layer of a capital, such as `type/capital-rim.svg#W`.
pub fn bake(art: &ArtFolder) -> Result<Picture> {
    let banner = art.collage("banner", |href| {
        let (file, capital) = href.split_once('#').unwrap_or((href, ""));
        let glyph = capital.chars().next().map(|capital| fonts::capital_svg(art, capital));
        art.parse(file.trim_end_matches(".svg"), &glyph.transpose()?.unwrap_or_default())
    })?;
    ensure!(banner.size == SIZE, "apps/art/banner.svg must be {} by {} px", SIZE[0], SIZE[1]);
    // The HOME menu filters the banner as it turns it.
    Ok(banner.with_bleed())
}
