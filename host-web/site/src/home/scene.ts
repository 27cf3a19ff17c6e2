// The whole scene: its opening, its input, and what it does when left alone.
import { find } from "../dom.ts";
import { scatterConfetti } from "./backdrop.ts";
import { between, oneOf, withRandomSign } from "./math.ts";
import { after } from "./clock.ts";
import { pointer } from "./face.ts";
import { wobbleThePitch } from "./pitch.ts";
import { Pocket } from "./pocket.ts";
import { burst, fitSparks } from "./sparks.ts";
import { followSpeaker } from "./speech.ts";
import { buildWalls, fitFurniture, isMotionReduced, measureRoom, room, stage, world } from "./stage.ts";
import { Title } from "./title.ts";
import { HANDHELD, MYSTERY } from "./toy-kinds.ts";
import { Toys } from "./toys.ts";

/** From the page's start to the spill's, in seconds. */
const OPENING = 0.74;
const SPECIALS = [
  [2, HANDHELD, 0.5],
  [2.14, MYSTERY, -0.44],
] as const;
/** It amuses itself after this long without input, in ms. */
const IDLE_DELAY = 3500;

const pocket = new Pocket();
const title = new Title(pocket);
const toys = new Toys(pocket);
const hint = find(".hint");
const calmSwitch = find("#calm");
let isMouse = false;
let lastInput = 0;
/** What cancels each step of the spill that is still to come. */
let spill: (() => void)[] = [];

function fit(): void {
  const before = { ...room };
  measureRoom();
  pocket.fit();
  fitFurniture();
  fitSparks();
  title.letters.forEach((letter) => letter.fit());
  toys.all.forEach((toy) => toy.fit(before));
}

function setMotionReduced(calm: boolean): void {
  document.documentElement.className = calm ? "calm" : "lively";
  calmSwitch.ariaPressed = `${calm}`;
  fit();
  if (calm) skipSpill();
}

function startSpill(): void {
  stage.dataset.phase = "spill";
  pocket.peek(OPENING);
  const steps: (readonly [number, () => void])[] = [
    [0, () => pocket.body.press(-0.22)],
    ...[70, -140, 140, -120, 90].map((spin, index) => [0.05 * index, () => pocket.body.kick({ spin })] as const),
    [0.28, () => pocket.body.press(0)],
    ...title.launches,
    ...SPECIALS.map(([time, kind, aim]) => [time, () => toys.toss(kind, aim)] as const),
    [2.1, () => (stage.dataset.phase = "settle")],
    [2.5, play],
  ];
  spill = steps.map(([time, step]) => after(OPENING + time, step));
}

function skipSpill(): void {
  if (stage.dataset.phase === "play") return;
  spill.forEach((cancel) => cancel());
  pocket.body.press(0);
  title.appear();
  for (const [, kind, aim] of SPECIALS) if (!toys.find(kind)) toys.place(kind, aim);
  play();
}

function play(): void {
  stage.dataset.phase = "play";
  hint.classList.add("shown");
}

function draw(): void {
  title.look(isMouse ? pointer.at : undefined, toys.held ?? pointer.at ?? toys.eyeCatcher);
  pocket.look();
  toys.all.forEach((toy) => toy.draw());
  followSpeaker();
}

function listenToPointer(): void {
  const track = (event: PointerEvent): void => {
    pointer.at = world.fromClient(event);
    isMouse = event.pointerType === "mouse";
    lastInput = event.timeStamp;
    if (world.resting) draw();
  };
  addEventListener("pointermove", track);
  addEventListener("pointerdown", track);
  addEventListener("pointerdown", skipSpill, { capture: true });
  document.documentElement.addEventListener("pointerleave", () => (pointer.at = undefined));

  const isEmpty = ({ target }: Event): boolean => !(target as Element).closest("a, button, .letter, .toy");
  stage.addEventListener(
    "pointerdown",
    (event) => isEmpty(event) && burst("sparks", world.fromClient(event), 6, { speed: 0.4 }),
  );
  stage.addEventListener("dblclick", (event) => isEmpty(event) && title.wave());

  const { button } = pocket;
  button.disabled = false;
  button.onpointerdown = () => pocket.body.press(0.4);
  button.onpointerup = button.onpointerleave = () => pocket.body.press(0);
  button.onclick = () => {
    hint.classList.remove("shown");
    toys.pop();
  };
}

function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    lastInput = event.timeStamp;
    skipSpill();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Space still presses a button, and still scrolls once the title is out of sight.
    if (event.key === " " && !(event.target instanceof HTMLButtonElement) && scrollY < stage.offsetHeight / 3) {
      event.preventDefault();
      if (!event.repeat) title.wave();
    } else if (!event.repeat) title.type(event.key);
  });
}

function fidget(): void {
  setTimeout(fidget, between(4200, 7600));
  if (
    isMotionReduced() ||
    document.hidden ||
    stage.dataset.phase !== "play" ||
    performance.now() - lastInput < IDLE_DELAY
  )
    return;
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

export function start(): void {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  scatterConfetti();
  wobbleThePitch();
  buildWalls();
  setMotionReduced(reducedMotion.matches);
  if (!isMotionReduced()) startSpill();

  reducedMotion.onchange = () => setMotionReduced(reducedMotion.matches);
  calmSwitch.onclick = () => setMotionReduced(!isMotionReduced());
  calmSwitch.hidden = false;
  new ResizeObserver(() => {
    if (stage.clientWidth !== room.width || find(".floor").offsetTop !== room.floor) fit();
  }).observe(stage);
  world.onFrame(draw);
  listenToPointer();
  listenToKeys();
  fidget();
  setInterval(() => toys.all.forEach((toy) => toy.kind.halo && toy.rightItself()), 800);
}
