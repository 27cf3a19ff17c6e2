use super::json::{Integer, Pair};
use super::schema::{BUNDLE_SUFFIX, File, Versions};
use super::{ParseError, Tape, Warning, frame_lists::FrameLists, touch};
use crate::{Settings, Surface, input::Touch};
use alloc::{format, string::ToString, vec::Vec};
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
        let frames = file.masks.0.frames();
        let (settings, tilt, messages) = file
            .wobble
            .map(|extras| (extras.settings, extras.tilt, extras.messages))
            .unwrap_or_default();
        let placed = |Pair(frame, message): Pair<Integer, _>| (frame.to_frames(), message);
        let mut messages: Vec<_> = messages.unwrap_or_default().into_iter().map(placed).collect();
        messages.retain(|(frame, _)| *frame < frames);
        messages.sort_by_key(|(frame, _)| *frame);
        let settings = settings.into_iter().flatten();
        Self {
            app: file.app.map(|app| app.strip_suffix(BUNDLE_SUFFIX).unwrap_or(&app).into()),
            settings: settings.fold(Settings::new(), |all, (name, value)| all.with(name, value)),
            buttons: file.masks.0,
            stick: file.analog.unwrap_or_default().0.resized(frames),
            right_stick: file.right_analog.unwrap_or_default().0.resized(frames),
            tilt: tilt.unwrap_or_default().0.resized(frames),
            touches: touches(
                &file.touch.unwrap_or_default().0.sorted(frames),
                &file.touch_surfaces.unwrap_or_default().0.sorted(frames),
            ),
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
    let played = file.masks.0.frames();
    let mut warnings = Vec::new();
    if let Some(Integer(lost @ 1..)) = file.start_frame {
        warnings.push(Warning::LostBeginning(lost.unsigned_abs()));
    }
    if let Some(Integer(stated)) = file.frames.filter(|stated| stated.0 != i64::from(played)) {
        warnings.push(Warning::FrameCount { stated, played });
    }
    if let Some(entries @ 1..) = file.touch.as_ref().map(|touch| touch.0.count_from(played)) {
        warnings.push(Warning::TouchesOutOfRange(entries));
    }
    for (name, track) in [("axes", &file.axes), ("motion", &file.motion)] {
        if track.as_ref().is_some_and(|entries| !entries.is_empty()) {
            warnings.push(Warning::SkippedTrack(name));
        }
    }
    warnings
}

fn touches(words: &FrameLists<u32>, surfaces: &FrameLists<Surface>) -> Vec<(u32, Touch)> {
    let mut touches = Vec::with_capacity(words.iter().map(|(_, words)| words.len()).sum());
    for (frame, words) in words.iter() {
        let mut surfaces = surfaces.get(frame).iter().copied();
        for word in words {
            touches.push((frame, touch::decode(*word, surfaces.next().unwrap_or_default())));
        }
    }
    touches
}
