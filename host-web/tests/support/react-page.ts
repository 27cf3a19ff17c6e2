// Bundled for a page: React's development build and the built package, as modules that a test's code can import.
import * as react from "react";
import * as jsx from "react/jsx-runtime";
import * as dom from "react-dom";
import * as client from "react-dom/client";
import * as wobble from "wobble-physics";
import * as components from "wobble-physics/react";
import * as reorder from "wobble-physics/reorder";
import * as solid from "wobble-physics/solid";
import * as text from "wobble-physics/text";

export default {
  react,
  "react/jsx-runtime": jsx,
  "react-dom": dom,
  "react-dom/client": client,
  "wobble-physics": wobble,
  "wobble-physics/react": components,
  "wobble-physics/reorder": reorder,
  "wobble-physics/solid": solid,
  "wobble-physics/text": text,
};
