// The list of cells and calls, and the detail view of the selected step.
import { sendRequest } from "./api.js";
import {
  getElement,
  createElement,
  addSelectionListener,
  getRowAtOffset,
  markRowSelected,
  setAttributes,
} from "./dom.js";
import { setOutline, showCursor, showScreenshot } from "./screenshot.js";

const RESULT_CLASSES = {
  confirmed: "success",
  ok: "muted",
  running: "running",
  unverifiable: "warning",
  suspected_noop: "warning",
};

const stepList = getElement("steps");
/** @type {Map<number, any>} */
const steps = new Map();
let isLive = true;
let selectedStep;
let selectedPhase = "before";

/** Returns a short label for the result of a step. */
function getResultLabel({ status, call }) {
  if (status === "running" && !isLive) return "cut off";
  return call?.verdict?.effect ?? call?.error?.code ?? status;
}

const formatDuration = (durationMillis) =>
  durationMillis === undefined
    ? ""
    : durationMillis < 1000
      ? `${durationMillis} ms`
      : `${(durationMillis / 1000).toFixed(1)} s`;

/**
 * Appends new steps, and replaces those that have changed.
 * @param {{ oldestStepId: number, steps: any[] }} update
 * @param {boolean} live
 */
export function showSteps(update, live) {
  isLive = live;
  const isScrolledToEnd = stepList.scrollHeight - stepList.scrollTop - stepList.clientHeight < 40;
  for (const step of update.steps) {
    const existingRow = getElement(`step${step.id}`);
    if (existingRow) existingRow.replaceWith(createRow(step));
    else stepList.append(createRow(step));
    steps.set(step.id, step);
    if (step.id === selectedStep?.id) showStep(step);
  }
  for (const id of steps.keys()) {
    if (id >= update.oldestStepId) break;
    steps.delete(id);
    getElement(`step${id}`).remove();
  }
  if (live && isScrolledToEnd && !selectedStep) stepList.scrollTop = stepList.scrollHeight;
}

function createRow(step) {
  const { id, ms: durationMillis, cell, call } = step;
  const result = getResultLabel(step);
  const summary = cell?.code.trim().slice(0, 1000) ?? call.argumentSummary;
  return createElement(
    "li",
    { id: `step${id}`, role: "option", class: cell ? "cell" : "call" },
    createElement(cell ? "b" : "span", {}, cell ? "Cell" : call.method),
    createElement("span", { class: RESULT_CLASSES[result] ?? "error" }, result),
    createElement("span", { class: "muted" }, formatDuration(durationMillis)),
    createElement("span", { class: "summary" }, summary),
  );
}

/** @param {Element} [row] */
export function selectRow(row) {
  if (!row) return;
  showStep(steps.get(Number(row.id.slice("step".length))));
  row.scrollIntoView({ block: "nearest" });
}

export function clearStepSelection() {
  selectedStep = undefined;
  markRowSelected(stepList, undefined);
  document.body.classList.remove("step-selected");
}

function showStep(step) {
  selectedStep = step;
  markRowSelected(stepList, getElement(`step${step.id}`));
  document.body.classList.add("step-selected");
  setOutline("selected");
  const { cell, call } = step;
  const details = {
    Result: [getResultLabel(step), call?.verdict?.route, formatDuration(step.ms)]
      .filter(Boolean)
      .join(" · "),
    Started: new Date(step.at).toLocaleString(),
    Code:
      cell?.code ?? `sky.${call.method}(${call.argumentSummary && `{ ${call.argumentSummary} }`})`,
    Output: cell?.output,
    Window: (call?.account?.window ?? call?.window)?.title,
    Text: call?.masked && "Masked, since it may be a password.",
    Error: call?.error && `${call.error.message} (sent: ${call.error.sent})`,
    Changes: call?.verdict?.changes,
    Opened: call?.verdict?.opened.map(({ title }) => title).join("\n"),
    Note: call?.verdict?.escalation?.reason ?? call?.verdict?.note,
  };
  getElement("details").replaceChildren(
    ...Object.entries(details)
      .filter(([, text]) => text)
      .flatMap(([name, text]) => [createElement("dt", {}, name), createElement("dd", {}, text)]),
  );
  showPhaseScreenshot();
}

/** Displays the screenshot of `selectedPhase`, or of the other phase if the step has only that. */
async function showPhaseScreenshot() {
  const step = selectedStep;
  const requestedPhase = selectedPhase;
  const screenshots = { before: step.call?.account?.before ?? [], after: step.call?.after ?? [] };
  const displayedPhase = [selectedPhase, "before", "after"].find(
    (phase) => screenshots[phase].length > 0,
  );
  for (const phase of ["before", "after"]) {
    setAttributes(getElement(phase), { "aria-pressed": phase === displayedPhase }).disabled =
      screenshots[phase].length === 0;
  }
  let layers = [];
  let note = displayedPhase ? "" : "Only the actions of a run with --trace have screenshots.";
  try {
    layers = await Promise.all(
      (screenshots[displayedPhase] ?? []).map(async ({ url, place: bounds }) => ({
        place: bounds,
        url: (await sendRequest("screenshot", { name: url })).url,
      })),
    );
  } catch (error) {
    note = error.message;
  }
  if (step !== selectedStep || requestedPhase !== selectedPhase) return;
  showScreenshot(layers, note);
  showCursor(displayedPhase === "before" ? step.call.account : undefined);
}

function selectPhase(phase) {
  selectedPhase = phase;
  if (selectedStep) showPhaseScreenshot();
}

addSelectionListener(stepList, selectRow);
stepList.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight")
    selectPhase(key === "ArrowLeft" ? "before" : "after");
});
getElement("before").addEventListener("click", () => selectPhase("before"));
getElement("after").addEventListener("click", () => selectPhase("after"));
getElement("previous").addEventListener("click", () => selectRow(getRowAtOffset(stepList, -1)));
getElement("next").addEventListener("click", () => selectRow(getRowAtOffset(stepList, 1)));
