import assert from "node:assert/strict";
import { test } from "node:test";

import { Parts } from "../../src/wasserspiele/pages/scripts/stage/parts.js";
import { usePage } from "./browser.js";

const pose = (x, more) => ({ x, y: 0, turn: 0, scale: 1, shown: true, text: null, ...more });

/** Parts on a page. `transformOf` reads where one is drawn. */
function onPage(context, scene) {
  const element = () => ({
    setAttribute(name, value) {
      this[name] = value;
    },
    removeAttribute(name) {
      delete this[name];
    },
  });
  const elements = Object.fromEntries(Object.keys(scene).map((id) => [id, element()]));
  const advance = usePage(context, { elements });
  const parts = new Parts();
  parts.set(scene);
  return { parts, advance, transformOf: (id) => elements[id].transform };
}

test("a part glides, and one that appears grows in its place", async (context) => {
  const { parts, advance, transformOf } = onPage(context, { frog: pose(0), food: pose(0, { shown: false }) });
  parts.glide({ frog: pose(100), food: pose(100) }, 200);
  await advance(100);
  assert.equal(transformOf("frog"), "translate(50 0) rotate(0) scale(1)");
  assert.equal(transformOf("food"), "translate(100 0) rotate(0) scale(0.5)");
});

test("a later pose takes a part over from a motion that is still running", async (context) => {
  const { parts, advance, transformOf } = onPage(context, { frog: pose(0) });
  parts.glide({ frog: pose(100) }, 200);
  parts.set({ frog: pose(7) });
  await advance(200);
  assert.equal(transformOf("frog"), "translate(7 0) rotate(0) scale(1)");
});

test("a companion travels beside its leader, and every step is counted though frames are dropped", async (context) => {
  const { parts, advance, transformOf } = onPage(context, { rescuer: pose(0), person: pose(5) });
  const steps = [];
  const route = [[0, 0], [10, 0], [20, 0], [30, 0]];
  parts.travel({ parts: ["rescuer", "person"], route, counted: true }, {}, 270, (step) => steps.push(step));
  await advance(5000);
  assert.deepEqual(steps, [1, 2, 3]);
  assert.equal(transformOf("person"), "translate(35 0) rotate(0) scale(1)");
});
