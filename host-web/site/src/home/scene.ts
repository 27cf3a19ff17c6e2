// The whole scene: its input, and what it does when left alone.
import { step } from "wobble-physics";
import { find } from "../dom.ts";
import { scatterConfetti } from "./backdrop.ts";
import { connectCalmSwitch, isCalm } from "./calm.ts";
import { setClockPaused } from "./clock.ts";
import { pointer } from "./face.ts";
import { fitFurniture } from "./furniture.ts";
import { between, oneOf, withRandomSign } from "./math.ts";
import { Opening } from "./opening.ts";
import { wobbleThePitch } from "./pitch.ts";
import { Pocket } from "./pocket.ts";
import { burst, fitSparks } from "./sparks.ts";
import { followSpeaker } from "./speech.ts";
import { buildWalls, isInView, measureRoom, room, stage, watchView, world } from "./stage.ts";
import { Title } from "./title.ts";
import { MYSTERY } from "./toy-kinds.ts";
import { Toys } from "./toys.ts";

/** It amuses itself after this long without input, in ms. */
const IDLE_DELAY = 3500;

const pocket = new Pocket();
const title = new Title(pocket);
const toys = new Toys(pocket);
const opening = new Opening(pocket, title, toys);
let isMouse = false;
let lastInput = 0;

/** Makes every body anew, for the room's size, the visitor's wish for calm, and whether it is in view. */
function fit(): void {
  const before = { ...room };
  measureRoom();
  pocket.fit();
  fitFurniture();
  fitSparks();
  title.letters.forEach((letter) => letter.fit());
  toys.fit(before);
  if (isCalm()) opening.skip();
  setClockPaused(!isInView());
  if (!isInView()) toys.sleep();
  // A new body is hidden until its first tick, which would show as a blink.
  step();
}

function update(): void {
  const held = title.held ?? toys.held;
  if (held) toys.wake();
  toys.all.forEach((toy) => toy.update());
  pocket.gape(!!held && pocket.isUnder(held));
  look();
  followSpeaker();
}

function look(): void {
  const held = title.held ?? toys.held;
  title.look(isMouse ? pointer.at : undefined, held ? [held.x, held.y] : (pointer.at ?? toys.eyeCatcher));
  pocket.look();
  toys.all.forEach((toy) => toy.look());
}

function listenToPointer(): void {
  const track = (event: PointerEvent): void => {
    if (!isInView()) return;
    pointer.at = world.fromClient(event);
    isMouse = event.pointerType === "mouse";
    lastInput = event.timeStamp;
    if (world.resting) look();
  };
  addEventListener("pointermove", track);
  addEventListener("pointerdown", track);
  document.documentElement.addEventListener("pointerleave", () => (pointer.at = undefined));

  const isEmpty = ({ target }: Event): boolean => !(target as Element).closest("a, button, .letter, .toy");
  stage.addEventListener(
    "pointerdown",
    (event) => isEmpty(event) && burst("sparks", world.fromClient(event), 6, { speed: 0.4 }),
  );
  stage.addEventListener("pointerdown", () => toys.wake());
  stage.addEventListener("dblclick", (event) => isEmpty(event) && title.wave());

  const { button } = pocket;
  button.disabled = false;
  button.onpointerdown = () => pocket.body.press(0.4);
  button.onpointerup = button.onpointerleave = () => pocket.body.press(0);
  button.onclick = () => {
    find(".hint").classList.remove("shown");
    toys.pop();
  };
}

function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    lastInput = event.timeStamp;
    if (event.ctrlKey || event.metaKey || event.altKey || !isInView()) return;
    toys.wake();
    // Space still presses a button, and still scrolls once the title is out of sight.
    if (event.key === " " && !(event.target instanceof HTMLButtonElement) && scrollY < stage.offsetHeight / 3) {
      event.preventDefault();
      if (!event.repeat) title.wave();
    } else if (!event.repeat) title.type(event.key);
  });
}

function fidget(): void {
  setTimeout(fidget, between(4200, 7600));
  const isWatched = isInView() && !document.hidden;
  if (isCalm() || !isWatched || !opening.isOver || performance.now() - lastInput < IDLE_DELAY) return;
  pointer.at = undefined;
  const mystery = toys.find(MYSTERY);
  oneOf([
    () => oneOf(title.letters).hop(0.45),
    () => pocket.peek(between(1.3, 2.3)),
    () => {
      mystery?.body.impulse(0, -between(162, 244) * room.unit, withRandomSign(40));
      mystery?.talk();
    },
  ])();
}

/** If the words are already on show, the opening would take them from a reader, so they only wave. */
export function start(areWordsShown: boolean): void {
  connectCalmSwitch(find("#calm"), fit);
  scatterConfetti();
  wobbleThePitch();
  buildWalls();
  world.onFrame(update);
  fit();
  if (!isCalm() && areWordsShown) {
    opening.skip();
    title.wave();
  } else if (!isCalm()) opening.start();

  new ResizeObserver(() => {
    if (stage.clientWidth !== room.width || find(".floor").offsetTop !== room.floor) fit();
  }).observe(stage);
  watchView(fit);
  opening.skipOnInput();
  listenToPointer();
  listenToKeys();
  fidget();
}
