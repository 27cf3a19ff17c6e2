use super::schema::{BUNDLE_SUFFIX, EXTRAS_VERSION};
use super::{RunLengthTrack, Tape, touch};
use crate::Surface;
use crate::input::Touch;
use alloc::format;
use core::fmt::{Display, Error, Formatter, Result};
use serde_json::Value;

/// The file: one line of JSON, in the lowest version that holds the tracks present. It is written
/// piece by piece, so a long tape is never in memory twice.
impl Display for Tape {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let has_touch = !self.touches.is_empty();
        let has_surfaces = self.touches.iter().any(|(_, touch)| touch.surface != Surface::Primary);
        let version = 1 + u8::from(has_touch) + u8::from(has_surfaces);

        write!(out, r#"{{"v":{version}"#)?;
        if let Some(app) = &self.app {
            write!(out, r#","app":{}"#, Value::from(format!("{app}{BUNDLE_SUFFIX}")))?;
        }
        write!(out, r#","frames":{}"#, self.frames())?;
        runs(out, "masks", &self.buttons, |buttons| buttons.bits())?;
        for (name, track) in [("analog", &self.stick), ("rightAnalog", &self.right_stick)] {
            if !track.is_all_default() {
                runs(out, name, track, |stick| u16::from_be_bytes([stick.x, stick.y]))?;
            }
        }
        out.write_str(r#","startFrame":0"#)?;
        if has_touch {
            self.write_touches(out, "touch", touch::encode)?;
        }
        if has_surfaces {
            self.write_touches(out, "touchSurfaces", |touch| touch.surface as u32)?;
        }
        self.write_extras(out)?;
        out.write_str("}\n")
    }
}

impl Tape {
    fn write_touches(
        &self,
        out: &mut Formatter<'_>,
        name: &str,
        number: fn(&Touch) -> u32,
    ) -> Result {
        let frames = self.touches.chunk_by(|a, b| a.0 == b.0);
        write!(out, r#","{name}":"#)?;
        list(out, frames, |out, touches| {
            write!(out, "[{},", touches[0].0)?;
            list(out, touches, |out, (_, touch)| write!(out, "{}", number(touch)))?;
            out.write_str("]")
        })
    }

    fn write_extras(&self, out: &mut Formatter<'_>) -> Result {
        let has_settings = self.settings.iter().next().is_some();
        let has_tilt = !self.tilt.is_all_default();
        let has_messages = !self.messages.is_empty();
        if !has_settings && !has_tilt && !has_messages {
            return Ok(());
        }
        let version = if has_messages { EXTRAS_VERSION } else { 1 };
        write!(out, r#","wobble":{{"v":{version}"#)?;
        if has_settings {
            write!(out, r#","settings":{}"#, Value::from_iter(self.settings.iter()))?;
        }
        if has_tilt {
            runs(out, "tilt", &self.tilt, |tilt| Value::from([tilt.x, tilt.y]))?;
        }
        if has_messages {
            let messages = serde_json::to_string(&self.messages).map_err(|_| Error)?;
            write!(out, r#","messages":{messages}"#)?;
        }
        out.write_str("}")
    }
}

fn runs<T, D>(
    out: &mut Formatter<'_>,
    name: &str,
    track: &RunLengthTrack<T>,
    encode: fn(T) -> D,
) -> Result
where
    T: Copy + Default + PartialEq,
    D: Display,
{
    write!(out, r#","{name}":"#)?;
    list(out, track.iter(), |out, (value, count)| write!(out, "[{},{count}]", encode(value)))
}

fn list<T>(
    out: &mut Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    write_item: impl Fn(&mut Formatter<'_>, T) -> Result,
) -> Result {
    out.write_str("[")?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_str(if index == 0 { "" } else { "," })?;
        write_item(out, item)?;
    }
    out.write_str("]")
}
