//! The launcher's apps as a wasm module, for the site's "try it" page. Internal to Wobble.
//!
//! Text and files come in through `page::take`, and go out through `page::answer`.

// It compiles elsewhere only to be linted.
#![cfg_attr(target_arch = "wasm32", no_std)]
// Exported names, and calls to the page.
#![allow(unsafe_code)]

extern crate alloc;

mod page;
mod picture;
mod scenes;
mod sessions;

use alloc::{format, string::String, string::ToString, vec};
use sessions::PageSession;
use wobble_contracts::frame::Frame;
use wobble_contracts::host::Message;
use wobble_contracts::input::{Buttons, Input, Stick, Tilt, Touch};
use wobble_contracts::{FRAME_RATE, Settings};
use wobble_kit::App;
use wobble_session::StepOutcome;
use wobble_synth::Mixer;

/// It must match `site/src/try/speaker.ts`.
const SAMPLE_RATE: u32 = 48_000;
/// The states of the stylus, as `site/src/try/stylus.ts` numbers them. Any other means it is up.
const STYLUS_DOWN: u8 = 1;
const STYLUS_CANCELLED: u8 = 2;

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static HEAP: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

struct Player {
    session: Option<PageSession>,
    mixer: Mixer,
}

/// The module's state. An export must not hold two of these references at once.
fn player() -> &'static mut Player {
    static mut PLAYER: Player = Player { session: None, mixer: Mixer::new(SAMPLE_RATE) };
    let player = &raw mut PLAYER;
    // SAFETY: there is one thread, and the page calls no export from inside an import.
    unsafe { &mut *player }
}

fn begin(session: Result<PageSession, String>) {
    match session {
        Ok(session) => player().session = Some(session),
        Err(cause) => page::fail(cause.as_bytes()),
    }
}

fn answer_with(text: impl FnOnce(&PageSession) -> String) {
    page::answer(player().session.as_ref().map(text).unwrap_or_default().as_bytes());
}

fn with_session(action: impl FnOnce(&mut PageSession)) {
    if let Some(session) = &mut player().session {
        action(session);
    }
}

fn send(message: Message) {
    with_session(|session| session.send(message));
}

fn ask_frame(question: impl FnOnce(&Frame) -> bool) -> bool {
    player().session.as_ref().is_some_and(|session| question(session.frame()))
}

/// Answers with a line for each app: its name, a space and its title.
#[unsafe(no_mangle)]
extern "C" fn apps() {
    for app in wobble_launcher::APPS {
        page::answer(format!("{} {}\n", app.name, app.title).as_bytes());
    }
}

/// Answers with a line for each folder of scenes: its path, a space and its app's title.
#[unsafe(no_mangle)]
extern "C" fn folders() {
    for folder in scenes::FOLDERS {
        page::answer(format!("{} {}\n", folder.path, folder.app).as_bytes());
    }
}

/// Takes an app's name, and then a line of `NAME=VALUE` for each setting.
#[unsafe(no_mangle)]
extern "C" fn start(length: usize) {
    let given = page::take_text(length);
    let mut lines = given.lines();
    let app = lines.next().unwrap_or_default();
    let settings = lines.fold(Settings::new(), |settings, line| {
        let (name, value) = line.split_once('=').unwrap_or((line, ""));
        settings.with(name, value)
    });
    begin(sessions::record(app, settings));
}

/// Takes a scene file, and starts the app that plays it.
#[unsafe(no_mangle)]
extern "C" fn start_scene(file_length: usize) {
    begin(sessions::record_scene(&page::take_text(file_length)));
}

#[unsafe(no_mangle)]
extern "C" fn replay(file_length: usize) {
    begin(sessions::replay(&page::take(file_length)));
}

/// Plays a frame, unless a tape has ended. Returns whether it played one.
#[unsafe(no_mangle)]
extern "C" fn step(
    buttons: u16,
    stick: u16,
    tilt_x: i16,
    tilt_y: i16,
    stylus: u8,
    x: u16,
    y: u16,
) -> bool {
    let [stick_x, stick_y] = stick.to_be_bytes();
    let mut input = Input::default()
        .buttons(Buttons::from_bits_truncate(buttons))
        .stick(Stick { x: stick_x, y: stick_y })
        .tilt(Tilt { x: tilt_x, y: tilt_y });
    let touch = Touch::stylus(x, y);
    input.touches.extend(match stylus {
        STYLUS_DOWN => Some(touch),
        STYLUS_CANCELLED => Some(touch.cancel()),
        _ => None,
    });

    let Player { session: Some(session), mixer } = player() else { return false };
    match session.step(input) {
        StepOutcome::Played => {}
        StepOutcome::RecordingFailed(error) => {
            page::warn(format!("the recording ends here: {error}").as_bytes());
        }
        StepOutcome::EndOfTape => return false,
    }
    session.frame().sounds.iter().for_each(|sound| mixer.play(sound));
    let mut samples = vec![[0; 2]; (SAMPLE_RATE / FRAME_RATE) as usize];
    mixer.fill(&mut samples);
    page::samples(&samples);
    true
}

#[unsafe(no_mangle)]
extern "C" fn draw() {
    player().session.iter().for_each(|session| picture::draw(session.frame()));
}

#[unsafe(no_mangle)]
extern "C" fn wants_text() -> bool {
    ask_frame(|frame| frame.wants_text)
}

#[unsafe(no_mangle)]
extern "C" fn wants_escape() -> bool {
    ask_frame(|frame| frame.wants_escape)
}

/// Whether the app needs another frame to hear how its file operations went.
#[unsafe(no_mangle)]
extern "C" fn awaits_replies() -> bool {
    ask_frame(|frame| !frame.requests.is_empty())
}

/// Ends a replay, and gives the app to the player and to the browser's storage.
#[unsafe(no_mangle)]
extern "C" fn discard_tape() {
    with_session(PageSession::discard_tape);
}

#[unsafe(no_mangle)]
extern "C" fn refresh_listings() {
    with_session(PageSession::refresh_listings);
}

#[unsafe(no_mangle)]
extern "C" fn typed(code_point: u32) {
    char::from_u32(code_point).map(Message::Typed).into_iter().for_each(send);
}

#[unsafe(no_mangle)]
extern "C" fn closing() {
    send(Message::Closing);
}

#[unsafe(no_mangle)]
extern "C" fn menu() {
    send(Message::Menu);
}

/// Saves a scene, given as its name, a line feed and its file. Answers with where it is.
#[unsafe(no_mangle)]
extern "C" fn import(length: usize) {
    let given = page::take(length);
    let mut parts = given.splitn(2, |byte| *byte == b'\n');
    let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
    page::reply(scenes::import(&name, parts.next().unwrap_or_default()));
}

/// Answers with the name of the app that the run began in.
#[unsafe(no_mangle)]
extern "C" fn app() {
    answer_with(|session| session.app().name().into());
}

/// Answers with the name of the app that is on the screens.
#[unsafe(no_mangle)]
extern "C" fn running() {
    answer_with(|session| session.app().running().into());
}

/// Answers with the `NAME=VALUE` that opens the scene on the screens, or with nothing.
#[unsafe(no_mangle)]
extern "C" fn scene_setting() {
    answer_with(|session| {
        let setting = session.app().scene_setting();
        setting.map(|(name, value)| format!("{name}={value}")).unwrap_or_default()
    });
}

/// Answers with the tape of the frames that have been played.
#[unsafe(no_mangle)]
extern "C" fn tape() {
    with_session(|session| page::reply(sessions::played_tape(session)));
}

#[unsafe(no_mangle)]
extern "C" fn hashes() {
    answer_with(|session| session.hashes().unwrap_or_default().into());
}

/// Answers with `frames=N hash=HEX`, as `wobble replay` ends.
#[unsafe(no_mangle)]
extern "C" fn summary() {
    answer_with(|session| session.summary().to_string());
}
