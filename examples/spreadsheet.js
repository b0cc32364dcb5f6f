// Enters a column and a formula in LibreOffice Calc, and saves the sheet.
// Run: bin/sky-repl run examples/spreadsheet.js

const window = await sky.launch_app({ app: "libreoffice-calc", timeout_ms: 60000 });

const rows = [
  ["Apples", 12],
  ["Apple", 30],
  ["Total", "=SUM(B1:B2)"],
];
await sky.write_table({ window, cell: "A1", rows });
await sky.set_value({ window, cell: "B2", value: 31 });
console.log(await sky.read_table({ window, range: "A1:B3" }));

await sky.press_key({ window, key: "ctrl+s" });
const fileNameField = { role: "text field", name: "Name" };
await sky.set_value({
  window,
  element: fileNameField,
  value: `${nodeRepl.cwd}/fruit.fods`,
  timeout_ms: 30000,
});
await sky.click({ window, element: { role: "button", name: "Save" } });
await sky.wait_for({ app: window.app, title: /fruit\.fods/, timeout_ms: 30000 });
await sky.close_window({ window });
