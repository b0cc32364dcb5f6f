// Renames a file in the Thunar file manager.
// Run: bin/sky-repl run examples/rename-file.js

import { mkdir, writeFile } from "node:fs/promises";

const directory = `${nodeRepl.cwd}/letters`;
await mkdir(directory, { recursive: true });
await writeFile(`${directory}/draft.txt`, "Dear reader\n");

const window = await sky.launch_app({ app: "thunar", args: [directory] });
await sky.press_key({ window, key: "ctrl+2" }); // Only the list view exposes files in the tree.
await sky.click({ window, element: { role: "cell", name: "draft.txt" } });
await sky.press_key({ window, key: "F2" });

const dialog = await sky.wait_for({ app: window.app, title: /^Rename/, timeout_ms: 30000 });
await sky.set_value({ window: dialog, element: { role: "text field" }, value: "résumé.txt" });
await sky.click({ window: dialog, element: { role: "button", name: "Rename" } });
await sky.wait_for({ window, element: { role: "cell", name: "résumé.txt" }, timeout_ms: 30000 });
await sky.close_window({ window });
