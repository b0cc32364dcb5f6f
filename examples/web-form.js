// Fills and submits the form in order.html, in Chromium.
// Run: bin/sky-repl run examples/web-form.js

const existingWindow = (await sky.list_windows()).find(({ title }) =>
  title.startsWith("Order form"),
);
const window =
  existingWindow ??
  (await sky.launch_app({ app: "chromium", args: [`${nodeRepl.cwd}/examples/order.html`] }));

const createTarget = (role, name) => ({ window, element: { role, name } });
await sky.wait_for({ ...createTarget("button", "Order"), timeout_ms: 30000 });
await sky.set_value({ ...createTarget("text field", "Name"), value: "Zoë 山田 🙂" });
await sky.set_value({ ...createTarget("combo box", "Size"), value: "Large" });
await sky.set_value({ ...createTarget("spin button", "Quantity"), value: 3 });
await sky.set_value({ ...createTarget("check box", "Gift wrap"), value: true });

// `expect` is checked just before the click, so no input is sent if the name does not match.
const verdict = await sky.click({ ...createTarget("button", "Order"), expect: { value: /^Zoë/ } });
console.log(verdict.effect, verdict.changes);
