// Runs a calculation in KCalc, reads the result, and saves a screenshot in the working directory.
// Run: bin/sky-repl run examples/calculator.js
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { sky } from "sky";

const window = await sky.launch_app({ app: "kcalc", timeout_ms: 60000 });

// KCalc 22 names buttons by symbol, and KCalc 25 by word.
const buttonNames = [
  ["1", "One"],
  ["2", "Two"],
  ["3", "Three"],
  ["×", "Multiply"],
  ["4", "Four"],
  ["5", "Five"],
  ["=", "Equals"],
];
for (const [symbol, word] of buttonNames) {
  const name = new RegExp(`^(${symbol}|${word})$`);
  await sky.click({ window, element: { role: "button", name } });
}

const { accessibility, screenshots } = await sky.get_window_state({ window, include_text: true });
console.log(accessibility.tree);

// The display is a label in KCalc 22, and a text field in KCalc 25.
const numberPattern = /^[\d.,\s]+$/;
const [label] = await sky.find({ window, element: { role: "text", name: numberPattern } });
const [field] = await sky.find({ window, element: { role: "text field", value: numberPattern } });
const expression = buttonNames.map(([symbol]) => symbol).join("");
console.log(`\n${expression} ${label?.name ?? field.value}`);

const outputPath = resolve("calculator.png");
await writeFile(outputPath, screenshots[0].url.split(",")[1], "base64");
console.log(`Screenshot: ${outputPath}`);

await sky.close_window({ window });
