// Initializes the page for a live desktop or a trace.
import { sendRequest, pollWhileVisible } from "./api.js";
import { getElement } from "./dom.js";
import { trackCall, invalidateView, refreshView } from "./live.js";
import { showScreenshot } from "./screenshot.js";
import { selectRow, clearStepSelection, showSteps } from "./steps.js";

const STOPPED_MESSAGE = "Stopped. Input is rejected until a new turn, or until you resume.";

/** @param {string} text */
function setStatus(text) {
  getElement("status").textContent = text;
}

/** @param {"stop" | "resume"} command */
async function sendControlCommand(command) {
  try {
    await sendRequest(command);
    setStatus(command === "stop" ? STOPPED_MESSAGE : "");
    getElement("resume").hidden = command === "resume";
  } catch (error) {
    setStatus(`The ${command} request failed: ${error.message}`);
  }
}

function returnToLiveView() {
  clearStepSelection();
  invalidateView();
}

function startLiveView() {
  getElement("stop").hidden = getElement("back").hidden = false;
  for (const command of ["stop", "resume"])
    getElement(command).addEventListener("click", () => sendControlCommand(command));
  getElement("back").addEventListener("click", returnToLiveView);
  addEventListener("keydown", ({ key }) => key === "Escape" && returnToLiveView());

  let lastRevision = 0;
  pollWhileVisible(250, refreshView);
  pollWhileVisible(200, async () => {
    try {
      const update = await sendRequest("steps", { knownRevision: lastRevision });
      lastRevision = update.revision;
      showSteps(update, true);
      for (const { call } of update.steps) if (call) trackCall(call);
    } catch (error) {
      setStatus(error.message);
    }
  });
}

async function startTraceView() {
  document.body.classList.add("step-selected");
  const update = await sendRequest("steps");
  showSteps(update, false);
  const firstStep = update.steps.find(({ call }) => call?.after) ?? update.steps[0];
  if (!firstStep) return showScreenshot([], "This trace contains no steps.");
  selectRow(getElement(`step${firstStep.id}`));
  getElement("steps").focus();
}

try {
  showScreenshot([], "Connecting…");
  const { live, subject } = await sendRequest("info");
  getElement("subject").textContent = `${live ? "Live" : "Trace"}: ${subject}`;
  await (live ? startLiveView() : startTraceView());
} catch (error) {
  showScreenshot([], error.message);
}
