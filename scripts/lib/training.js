// The workload that train.sh runs on a private desktop, so that the caches hold the classes of a typical task.
import { sky } from "sky";

const SMALL_APPS = ["kcalc", "galculator", "gnome-calculator", "mate-calc", "mousepad", "gedit"];

/** A step that fails has still loaded its classes. */
const ignoreError = (step) => step.catch((error) => error.message);

/** The window that `exerciseApp` has opened, if any. */
let window;

/** Runs one observe and click iteration. Repeating it records the JVM's method profiles. */
export async function runRound() {
  if (!window) return sky.list_windows();
  const { accessibility } = await sky.get_window_state({ window, include_text: true });
  await ignoreError(
    sky.click({ window, element: { role: "button", name: /^\d$/, nth: 0 }, timeout_ms: 0 }),
  );
  return accessibility?.tree;
}

export async function exerciseApp() {
  const apps = await sky.list_apps();
  await sky.list_windows();
  for (const app of SMALL_APPS) {
    window = await sky.launch_app({ app, timeout_ms: 60000 }).catch(() => null);
    if (window) {
      await sky.get_window_state({ window, include_text: true });
      await sky.get_app_state({ app: window.app });
      await ignoreError(sky.find({ window, element: { role: "button", name: /./ } }));
      await ignoreError(
        sky.click({ window, element: { role: "button", nth: -1 }, timeout_ms: 500 }),
      );
      await ignoreError(sky.type_text({ window, text: "12" }));
      await ignoreError(sky.press_key({ window, key: "Escape" }));
      return JSON.stringify(window);
    }
  }
  return `none of ${apps.length} apps was tried`;
}
