// A React page whose state follows the pointer, timers and effects.
import { useEffect, useRef, useState } from "react";
import { Body, Presence, World } from "wobble-physics/react";
import { createWorld } from "wobble-physics/solid";

const box = { width: 80, height: 40, background: "teal", margin: 4 };

export default function Board() {
  const [toasts, setToasts] = useState(/** @type {number[]} */ ([]));
  const [x, setX] = useState(0);
  const follower = useRef(/** @type {import("wobble-physics").Body | null} */ (null));
  useEffect(() => follower.current?.impulse(0, x), [x]);
  const add = () => {
    const id = Math.random();
    setToasts((all) => [id, ...all]);
    setTimeout(() => setToasts((all) => all.filter((it) => it !== id)), 300);
  };
  return (
    <main onPointerMove={(event) => setX(event.clientX)} style={{ height: 560 }}>
      <button onClick={add}>Add</button>
      <World as="footer" bounds createWorld={createWorld} style={{ height: 200 }}>
        <Body id="crate" anchor={false} draggable style={box} />
      </World>
      <Body bodyRef={follower} offset={[x / 2, 0]} style={box} />
      <Presence>
        {toasts.map((id) => (
          <Body key={id} style={box} />
        ))}
      </Presence>
    </main>
  );
}
