use super::schema::{BUNDLE_SUFFIX, File, Integer, Pair, RunList, TouchWords, Versions};
use super::{ParseError, RunLengthTrack, Tape, Warning, touch};
use crate::input::{Buttons, Stick, Tilt, Touch};
use crate::{Settings, Surface};
use alloc::string::ToString;
use alloc::{collections::BTreeMap, format, vec::Vec};
use serde::de::DeserializeOwned;
use serde_json::error::Category;
use serde_path_to_error::Track;

type JsonError = serde_path_to_error::Error<serde_json::Error>;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl Tape {
    /// Reads a file of any version, and says what in it will not be played.
    ///
    /// # Errors
    ///
    /// If the file is cut off, is no tape, is too new, or is over a limit.
    pub fn parse(file: &[u8]) -> Result<(Self, Vec<Warning>), ParseError> {
        if file.len() > Self::MAX_BYTES {
            let cause = format!("over a tape's limit of {} MiB", Self::MAX_BYTES >> 20);
            return Err(ParseError { line: 1, column: 1, cause });
        }
        let json = file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(file);
        if let Err(error) = str::from_utf8(json) {
            return Err(not_utf8(&json[..error.valid_up_to()]));
        }
        let file = from_json(json).map_err(|error| {
            // In a newer file any field may look wrong before the version is reached.
            let too_new = from_json::<Versions>(json).err().filter(|error| error.inner().is_data());
            explain(&too_new.unwrap_or(error))
        })?;
        let warnings = warnings(&file);
        Ok((Self::from_file(file), warnings))
    }

    fn from_file(file: File) -> Self {
        let frames = file.masks.frames;
        let stick = |Integer(bits)| Stick { x: (bits >> 8) as u8, y: bits as u8 };
        let (settings, tilt, messages) = file
            .wobble
            .map(|extras| (extras.settings, extras.tilt, extras.messages))
            .unwrap_or_default();
        let placed = |Pair(frame, message)| Some((within(frame, frames)?, message));
        let mut messages: Vec<_> = messages.into_iter().flatten().filter_map(placed).collect();
        messages.sort_by_key(|(frame, _)| *frame);
        let settings = settings.into_iter().flatten();
        Self {
            app: file.app.map(|app| app.strip_suffix(BUNDLE_SUFFIX).unwrap_or(&app).into()),
            settings: settings.fold(Settings::new(), |all, (name, value)| all.with(name, value)),
            buttons: runs(Some(file.masks.runs), frames, |Integer(bits)| {
                Buttons::from_bits_retain(bits as u16)
            }),
            stick: runs(file.analog, frames, stick),
            right_stick: runs(file.right_analog, frames, stick),
            tilt: runs(tilt, frames, |Pair(x, y)| Tilt { x: x.0 as i16, y: y.0 as i16 }),
            touches: touches(by_frame(file.touch, frames), &by_frame(file.touch_surfaces, frames)),
            messages,
        }
    }
}

fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, JsonError> {
    let mut reader = serde_json::Deserializer::from_slice(json);
    let value = serde_path_to_error::deserialize(&mut reader)?;
    reader.end().map_err(|error| JsonError::new(Track::new().path(), error))?;
    Ok(value)
}

fn explain(error: &JsonError) -> ParseError {
    let field = error.path();
    let error = error.inner();
    let line = error.line();
    let column = error.column();
    let message = error.to_string();
    let message = message.trim_end_matches(&format!(" at line {line} column {column}"));
    let cause = match error.classify() {
        Category::Eof => format!("the file ends too soon ({message})"),
        Category::Data if field.iter().len() == 0 => message.into(),
        Category::Data => format!("in `{field}`: {message}"),
        Category::Syntax | Category::Io => format!("not valid JSON: {message}"),
    };
    ParseError { line: line.max(1), column: column.max(1), cause }
}

fn not_utf8(before: &[u8]) -> ParseError {
    let lines = before.split(|byte| *byte == b'\n');
    let column = lines.clone().next_back().map_or(0, <[u8]>::len) + 1;
    ParseError { line: lines.count(), column, cause: "not UTF-8 text; save it as UTF-8".into() }
}

fn warnings(file: &File) -> Vec<Warning> {
    let played = file.masks.frames;
    let mut warnings = Vec::new();
    if let Some(Integer(lost @ 1..)) = file.start_frame {
        warnings.push(Warning::LostBeginning(lost.unsigned_abs()));
    }
    if let Some(Integer(stated)) = file.frames.filter(|stated| stated.0 != i64::from(played)) {
        warnings.push(Warning::FrameCount { stated, played });
    }
    let outside = file.touch.iter().flatten().filter(|entry| within(entry.0, played).is_none());
    if let entries @ 1.. = outside.count() {
        warnings.push(Warning::TouchesOutOfRange(entries));
    }
    for (name, track) in [("axes", &file.axes), ("motion", &file.motion)] {
        if track.as_ref().is_some_and(|entries| !entries.is_empty()) {
            warnings.push(Warning::SkippedTrack(name));
        }
    }
    warnings
}

fn runs<S, T>(list: Option<RunList<S>>, frames: u32, decode: impl Fn(S) -> T) -> RunLengthTrack<T>
where
    T: Copy + Default + PartialEq,
{
    let run = |Pair(value, Integer(count))| (decode(value), count.try_into().unwrap_or(u32::MAX));
    RunLengthTrack::resized(list.into_iter().flatten().map(run), frames)
}

fn within(Integer(frame): Integer, frames: u32) -> Option<u32> {
    frame.try_into().ok().filter(|frame| *frame < frames)
}

/// The entries that fall inside the tape. Of two for one frame, the later wins.
fn by_frame<T>(entries: Option<Vec<Pair<Integer, T>>>, frames: u32) -> BTreeMap<u32, T> {
    let entries = entries.into_iter().flatten();
    let mut kept = BTreeMap::new();
    kept.extend(entries.filter_map(|Pair(frame, entry)| Some((within(frame, frames)?, entry))));
    kept
}

fn touches(
    words: BTreeMap<u32, TouchWords>,
    surfaces: &BTreeMap<u32, Vec<Integer<0, 1>>>,
) -> Vec<(u32, Touch)> {
    let mut touches = Vec::new();
    for (frame, TouchWords(words)) in words {
        let mut surfaces = surfaces.get(&frame).into_iter().flatten();
        for word in words {
            let surface = surfaces.next().map(|number| Surface::ALL[number.0 as usize]);
            touches.push((frame, touch::decode(word, surface.unwrap_or_default())));
        }
    }
    touches
}
