// The mouse and fingers, on the touch screen and on the console's buttons and circle pad.
import { find } from "../dom.ts";
import type { Controls } from "./controls.ts";
import { type Point, TOUCH_SCREEN } from "./stylus.ts";

/** How far the circle pad's knob travels, as a share of the pad's width. */
const KNOB_TRAVEL = 0.3;

const buttons = document.querySelectorAll<HTMLElement>("[data-key]");
const circlePad = find(".stick");

interface Drag {
  /** Returns whether the drag begins. */
  start: (event: PointerEvent) => boolean;
  move: (event: PointerEvent) => void;
  end: (isCancelled: boolean) => void;
}

/** Calls `onInput` before each press. */
export function listenToPointers(controls: Controls, onInput: () => void): void {
  listenToTouchScreen(controls, onInput);
  listenToCirclePad(controls, onInput);
  buttons.forEach((button) => listenToButton(button, controls, onInput));
  // A long press would open the browser's menu, which swallows the release.
  find(".console").oncontextmenu = (event) => event.preventDefault();
}

/** Moves the console's buttons and knob, whether a pointer or a key holds them. */
export function showControls(controls: Controls): void {
  buttons.forEach((button) => button.classList.toggle("held", controls.isHeld(button.dataset.key!)));
  const offset = controls.stick().map((value) => `${100 * KNOB_TRAVEL * value}%`);
  circlePad.style.setProperty("--knob", offset.join(" "));
}

function listenToTouchScreen({ stylus }: Controls, onInput: () => void): void {
  const screen = find(".screen.touch");
  const pixelAt = (event: PointerEvent): Point => {
    const [across, down] = locate(event, screen);
    return [Math.floor(across * TOUCH_SCREEN[0]), Math.floor(down * TOUCH_SCREEN[1])];
  };
  followDrags(find("canvas"), {
    start(event) {
      if (locate(event, screen).some((share) => share < 0 || share > 1)) return false;
      onInput();
      stylus.press(pixelAt(event));
      return true;
    },
    move: (event) => stylus.moveTo(pixelAt(event)),
    end: (isCancelled) => (isCancelled ? stylus.cancel() : stylus.lift()),
  });
}

function listenToCirclePad(controls: Controls, onInput: () => void): void {
  const move = (event: PointerEvent): void => {
    controls.knob = locate(event, circlePad).map((share) => (share - 0.5) / KNOB_TRAVEL);
  };
  followDrags(circlePad, {
    start(event) {
      onInput();
      move(event);
      return true;
    },
    move,
    end: () => (controls.knob = [0, 0]),
  });
}

function listenToButton(button: HTMLElement, controls: Controls, onInput: () => void): void {
  const press = (source: string | number): void => {
    onInput();
    controls.press(source, button.dataset.key!);
  };
  // Each has a key of its own, so Tab need not stop at them all.
  button.tabIndex = -1;
  button.onmousedown = (event) => event.preventDefault();
  button.onpointerdown = (event) => {
    // Uncaptured, a thumb can roll from one button to the next.
    button.releasePointerCapture(event.pointerId);
    if (!event.button) press(event.pointerId);
  };
  button.onpointerenter = (event) => event.pointerType === "touch" && press(event.pointerId);
  button.onpointerup = button.onpointerleave = (event) => controls.release(event.pointerId);
  // A screen reader clicks without a pointer.
  button.onclick = ({ detail }) => {
    if (detail) return;
    press("click");
    controls.release("click");
  };
}

/** Follows one pointer at a time, from its press on `element` to its release anywhere. */
function followDrags(element: HTMLElement, drag: Drag): void {
  let pointer: number | undefined;
  element.onpointerdown = (event) => {
    if (event.button || pointer !== undefined || !drag.start(event)) return;
    pointer = event.pointerId;
    element.setPointerCapture(pointer);
  };
  element.onpointermove = (event) => event.pointerId === pointer && drag.move(event);
  const end = (isCancelled: boolean): void => {
    if (pointer !== undefined) drag.end(isCancelled);
    pointer = undefined;
  };
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    element.addEventListener(type, (event) => event.pointerId === pointer && end(type !== "pointerup"));
  }
  addEventListener("blur", () => end(true));
}

/** The pointer's place in `element`, as shares of its width and height. */
function locate({ clientX, clientY }: PointerEvent, element: Element): [across: number, down: number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}
