// Runs a calculation in GNOME Calculator, and saves the result with GNOME Text Editor as sum.txt in
// the working directory. Written for GNOME 48.
// Run: bin/sky-repl run --desktop private examples/gnome-apps.js
// On the current desktop, pass --allow-foreground instead.
import { resolve } from "node:path";
import { sky } from "sky";

const calculator = await sky.launch_app({ app: "gnome-calculator", timeout_ms: 60000 });
const expression = "123×45=";
for (const name of expression) {
  await sky.click({ window: calculator, element: { role: "button", name } });
}
const { value: result } = await sky.wait_for({
  window: calculator,
  element: { role: "text field", value: /^[\d.,\s]+$/ },
});
await sky.close_window({ window: calculator });

const window = await sky.launch_app({ app: "gnome-text-editor", timeout_ms: 60000 });
await sky.set_value({ window, element: { role: "text field" }, value: `${expression}${result}` });
// GTK opens a menu only in the foreground.
const delivery_mode = "foreground";
await sky.click({ window, element: { name: "Main Menu" }, delivery_mode });
await sky.click({ window, element: { role: "menu item", name: "Save As" }, delivery_mode });

const outputPath = resolve("sum.txt");
await sky.set_value({ window, element: { role: "text field", name: "Name" }, value: outputPath });
await sky.click({ window, element: { role: "button", name: "Save" } });
await sky.wait_for({ window, element: { role: "window", name: /^sum\.txt/ } });
console.log(`Saved ${expression}${result} in ${outputPath}`);
await sky.close_window({ window });
