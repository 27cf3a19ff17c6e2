//! The window: events in, pixels out.

use super::clock::Clock;
use super::console::{self, Console};
use super::controls::InputSource;
use super::keyboard::{KeyPress, Meaning};
use super::keys;
use super::simulator::Simulator;
use super::stylus::Point;
use anyhow::{Context, Result, anyhow};
use softbuffer::SoftBufferError;
use std::{num::NonZeroU32, rc::Rc, time::Instant};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size};
use winit::event::{ElementState, KeyEvent, MouseButton, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::{Window, WindowId};
use wobble_contracts::Surface;

/// The fraction of the monitor that a new window may take, leaving room for panels and a title bar.
const MONITOR_FRACTION: f32 = 0.88;
/// A new window's largest scale, before the monitor's own: the art has no more detail than this.
const OPENING_SCALE: f32 = 2.0;

/// Shows `simulator` until it is over or the window is closed.
pub fn show(events: EventLoop<()>, simulator: &mut Simulator) -> Result<()> {
    let clock = Clock::new(Instant::now());
    let mut host = Host {
        simulator,
        clock,
        screen: None,
        pointer: [0.0; 2],
        finger: None,
        modifiers: ModifiersState::empty(),
        result: Ok(()),
    };
    events.run_app(&mut host).context("the display was lost")?;
    host.result
}

struct Host<'a> {
    simulator: &'a mut Simulator,
    clock: Clock,
    screen: Option<Screen>,
    /// In the console's pixels, from the top screen's corner.
    pointer: [f32; 2],
    /// The touch that is acting as the stylus.
    finger: Option<u64>,
    modifiers: ModifiersState,
    result: Result<()>,
}

struct Screen {
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    size: PhysicalSize<u32>,
    console: Console,
    /// How many frames had been played when it was last drawn.
    frames: u32,
}

impl ApplicationHandler for Host<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Screen::open(events, self.simulator.window_size()) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => self.fail(events, error.context("cannot open a window")),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(size) if size != screen.size => {
                screen.size = size;
                screen.surface.window().request_redraw();
                if let Some(size) = screen.chosen_size() {
                    self.simulator.note_window_size(size);
                }
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) = screen.draw(self.simulator) {
                    self.fail(events, anyhow!("cannot draw in the window: {error}"));
                }
            }
            WindowEvent::Focused(true) => self.simulator.refresh_listings(),
            WindowEvent::Focused(false) => self.lose_focus(),
            WindowEvent::KeyboardInput { event, .. } if event.state == ElementState::Released => {
                self.simulator.controls.release(InputSource::Key(event.physical_key));
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } => self.point_at(position),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => self.click(state),
            WindowEvent::Touch(touch) => self.touch(&touch),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.simulator.is_over() {
            return events.exit();
        }
        let due = self.clock.take_due(Instant::now());
        (0..due).for_each(|_| self.simulator.tick());
        if let Some(screen) = &self.screen
            && due > 0
            && (screen.frames != self.simulator.frames()
                || !screen.console.shows(&self.simulator.panel()))
        {
            screen.surface.window().request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.clock.next()));
    }

    /// After Cmd-Q, macOS ends the process when this returns, so `run_app` never does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.simulator.close();
    }
}

impl Host<'_> {
    fn fail(&mut self, events: &ActiveEventLoop, error: anyhow::Error) {
        self.result = Err(error);
        events.exit();
    }

    fn key(&mut self, event: &KeyEvent) {
        let source = InputSource::Key(event.physical_key);
        let press = KeyPress {
            logical: &event.logical_key,
            physical: event.physical_key,
            modifiers: self.modifiers,
            is_repeat: event.repeat,
        };
        match press.meaning(self.simulator.frame().wants_text) {
            Some(Meaning::Action(action)) => self.simulator.press(source, action),
            Some(Meaning::Text(text)) => self.simulator.type_text(&text),
            None => {}
        }
    }

    /// The first finger down is the stylus, and any other is ignored.
    fn touch(&mut self, touch: &Touch) {
        if touch.phase == TouchPhase::Started {
            self.finger.get_or_insert(touch.id);
        }
        if self.finger != Some(touch.id) {
            return;
        }
        self.point_at(touch.location);
        match touch.phase {
            TouchPhase::Started => return self.click(ElementState::Pressed),
            TouchPhase::Moved => return,
            TouchPhase::Ended => self.click(ElementState::Released),
            TouchPhase::Cancelled => self.simulator.controls.release_all(),
        }
        self.finger = None;
    }

    /// Releases go to another window from here on.
    fn lose_focus(&mut self) {
        self.simulator.controls.release_all();
        self.modifiers = ModifiersState::empty();
        self.finger = None;
    }

    fn point_at(&mut self, position: PhysicalPosition<f64>) {
        let Some(screen) = &self.screen else { return };
        self.pointer = console::locate(screen.pixels(), position.into());
        self.simulator.controls.stylus.move_to(self.stylus_point());
    }

    fn click(&mut self, state: ElementState) {
        if state == ElementState::Released {
            self.simulator.controls.stylus.lift();
            self.simulator.controls.release(InputSource::Mouse);
        } else if self.is_over(Surface::Auxiliary) {
            self.simulator.controls.stylus.press(self.stylus_point());
        } else if self.is_over(Surface::Primary) {
            self.simulator.notify("Only the bottom screen feels the stylus");
        } else if let Some(action) = keys::action_at(self.pointer) {
            self.simulator.press(InputSource::Mouse, action);
        }
    }

    /// The pointer, from the corner of a screen.
    fn pointer_on(&self, surface: Surface) -> [f32; 2] {
        [0, 1].map(|axis| self.pointer[axis] - f32::from(surface.screen_origin()[axis]))
    }

    fn is_over(&self, surface: Surface) -> bool {
        let point = self.pointer_on(surface);
        let size = surface.screen_size();
        (0..2).all(|axis| (0.0..f32::from(size[axis])).contains(&point[axis]))
    }

    fn stylus_point(&self) -> Point {
        self.pointer_on(Surface::Auxiliary).map(|place| place.floor() as i16)
    }
}

impl Screen {
    fn open(events: &ActiveEventLoop, size: Option<[u32; 2]>) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Wobble")
            .with_inner_size(opening_size(events, size))
            .with_min_inner_size(LogicalSize::<f32>::from(console::SIZE.map(|side| side / 2.0)));
        let window = Rc::new(events.create_window(attributes)?);
        let size = window.inner_size();
        let surface = softbuffer::Context::new(Rc::clone(&window))
            .and_then(|context| softbuffer::Surface::new(&context, window))
            .map_err(|error| anyhow!("{error}"))?;
        Ok(Self { surface, size, console: Console::new([0; 2]), frames: 0 })
    }

    fn pixels(&self) -> [usize; 2] {
        [self.size.width, self.size.height].map(|side| side as usize)
    }

    /// The size in logical pixels, unless the window is maximised, full screen or minimised.
    fn chosen_size(&self) -> Option<[u32; 2]> {
        let window = self.surface.window();
        let is_chosen = !window.is_maximized() && window.fullscreen().is_none();
        let size = self.size.to_logical::<u32>(window.scale_factor());
        (is_chosen && size.width > 0 && size.height > 0).then(|| size.into())
    }

    fn draw(&mut self, simulator: &Simulator) -> Result<(), SoftBufferError> {
        let size = [self.size.width, self.size.height];
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(()) };
        let size = self.pixels();
        if self.console.size() != size {
            self.surface.resize(width, height)?;
            self.console = Console::new(size);
        }
        self.frames = simulator.frames();
        let picture = self.console.draw(simulator.frame(), simulator.panel());
        self.surface.window().pre_present_notify();
        let mut buffer = self.surface.buffer_mut()?;
        buffer.copy_from_slice(picture.pixels());
        buffer.present()
    }
}

/// The size that the user last chose if the monitor has room for it, or else a large one.
fn opening_size(events: &ActiveEventLoop, chosen: Option<[u32; 2]>) -> Size {
    let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
    let Some(monitor) = monitor.filter(|monitor| monitor.size().height > 0) else {
        return LogicalSize::<f32>::from(console::SIZE).into();
    };
    let room = monitor.size().to_logical::<u32>(monitor.scale_factor());
    if let Some(size) = chosen.filter(|size| size[0] <= room.width && size[1] <= room.height) {
        return LogicalSize::<u32>::from(size).into();
    }
    let available = <[f32; 2]>::from(monitor.size()).map(|side| side * MONITOR_FRACTION);
    let scale = console::scale_to_fit(available).min(OPENING_SCALE * monitor.scale_factor() as f32);
    let size = PhysicalSize::<f32>::from(console::SIZE.map(|side| (side * scale).ceil()));
    size.to_logical::<f64>(monitor.scale_factor()).into()
}
