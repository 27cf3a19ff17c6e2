import { Reorder } from "motion/react";
import { useState } from "react";

const CHORES = [
  { colour: "pink", toy: "star", text: "Polish the star" },
  { colour: "cyan", toy: "ghost", text: "Feed the ghost" },
  { colour: "yellow", toy: "planet", text: "Spin the planet" },
  { colour: "lilac", toy: "bolt", text: "Charge the bolt" },
  { colour: "orange", toy: "heart", text: "Mend the heart" },
];

export default function Planner() {
  const [chores, setChores] = useState(CHORES);
  return (
    <div id="planner">
      <Reorder.Group as="ol" id="chores" values={chores} onReorder={setChores}>
        {chores.map((it) => (
          <Reorder.Item
            key={it.toy}
            value={it}
            className={`candy ${it.colour}`}
          >
            <i className={`toy ${it.toy}`} />
            {it.text}
          </Reorder.Item>
        ))}
      </Reorder.Group>
      <p>
        First up: <em>{chores[0]?.text}</em>
      </p>
    </div>
  );
}
