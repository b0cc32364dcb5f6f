// Drags a slider and reorders a list, in a test fixture window.
// Run: bin/sky-repl run --allow-foreground examples/drag.js

const existingWindow = (await sky.list_windows()).find(({ title }) => title === "playlist");
const app = `${nodeRepl.cwd}/acceptance/fixtures/act/scenes.py`;
const window = existingWindow ?? (await sky.launch_app({ app, args: ["/dev/null", "playlist"] }));

// A drag from a slider starts at its thumb. Bounds and points are in screenshot pixels.
const slider = { role: "slider", name: "Volume" };
const [{ bounds: trackBounds }] = await sky.find({ window, element: slider });
const endPoint = {
  x: trackBounds.x + trackBounds.width - 1,
  y: trackBounds.y + trackBounds.height / 2,
};
console.log((await sky.drag({ window, from: { element: slider }, to: endPoint })).changes);

// Dropping on a row's bottom edge inserts after that row. GTK grabs the pointer and keyboard for
// drag-and-drop, so this requires foreground input.
const [{ bounds: rowBounds }] = await sky.find({ window, element: { name: "Chorus" } });
const dropPoint = { x: rowBounds.x + rowBounds.width / 2, y: rowBounds.y + rowBounds.height - 2 };
const from = { element: { name: "Intro" } };
console.log((await sky.drag({ window, from, to: dropPoint, delivery_mode: "foreground" })).effect);
