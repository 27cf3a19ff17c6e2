// Never run. The type check of this file shows which props the components take, and which they refuse.
import { type ComponentProps, useRef, useState } from "react";
import type { Body as EngineBody } from "wobble-physics";
import { Body, Collider, Letters, Presence, Reorder, useBody, World, Zone } from "wobble-physics/react";
import { createWorld } from "wobble-physics/solid";

const Link = (props: ComponentProps<"a"> & { tone: "loud" | "quiet" }) => <a {...props} />;

export function Accepted() {
  const item = useRef<HTMLLIElement>(null);
  const body = useRef<EngineBody>(null);
  const [names, setNames] = useState(["a", "b"]);
  useBody(item, { draggable: { bounds: item } })?.hop(100);
  return (
    <World as="footer" bounds gravity={[0, 1400]} createWorld={createWorld}>
      <Body draggable>hi</Body>
      <Body as="li" ref={item} bodyRef={body} draggable={{ axis: "y", snap: [0, -300] }} onRest={() => {}} />
      <Body as={Link} tone="loud" href="#" anchor={false} shape="view" onHit={({ speed }) => speed} />
      <Body spring="bouncy" offset={[0, 10]} onSnap={(_, [x]) => x} onClick={(event) => event.clientX} />
      <Letters>Hello</Letters>
      <Letters as="h1" text="Hello" draggable hop={false} />
      <Collider as="hr" restitution={0.5} />
      <Zone onEnter={(entered) => entered.hop(100)} />
      <Reorder values={names} onReorder={setNames} handle=".grip" className="list">
        <Presence scale={0.8} spring="smooth" />
      </Reorder>
    </World>
  );
}

export const refused = [
  // @ts-expect-error A div has no address.
  <Body href="#" />,
  // @ts-expect-error The component needs its tone.
  <Body as={Link} />,
  // @ts-expect-error There is no such axis.
  <Body draggable={{ axis: "z" }} />,
  // @ts-expect-error The handler takes other values than the list has.
  <Reorder values={["a"]} onReorder={(values: number[]) => values} />,
];
