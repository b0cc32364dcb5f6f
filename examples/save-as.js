// Writes Unicode text in Kate and in Mousepad, and saves each through its Save As dialog.
// Run: bin/sky-repl run examples/save-as.js

const text = "Grüße aus Köln, Привет, 你好 😀\nA second line\n";

const editors = [
  { app: "kate", args: ["--block", "--startanon"], fileNameLabel: "File name" },
  { app: "mousepad", args: ["--disable-server"], fileNameLabel: "Name" },
];

for (const { app, args, fileNameLabel } of editors) {
  const window = await sky.launch_app({ app, args });
  if (app === "kate") await sky.press_key({ window, key: "ctrl+n" });
  await sky.type_text({ window, text });
  await sky.invoke_menu({ window, path: ["File", "Save As"] });

  // Selectors search an open modal dialog first.
  const path = `${nodeRepl.cwd}/from-${app}.txt`;
  const element = { role: "text field", name: fileNameLabel };
  await sky.wait_for({ window, element, timeout_ms: 30000 });
  await sky.set_value({ window, element, value: path });
  // A selector waits until the button is enabled. Return would be ignored before that.
  await sky.click({ window, element: { role: "button", name: "Save" } });
  await sky.wait_for({
    app: window.app,
    title: new RegExp(`from-${app}\\.txt`),
    timeout_ms: 30000,
  });
  await sky.close_window({ window });
  console.log(`Saved ${path}`);
}
