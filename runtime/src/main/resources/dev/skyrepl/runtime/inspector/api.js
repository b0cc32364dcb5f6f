// Requests to the server. The access key is moved from the URL fragment to sessionStorage.

function storeAccessKey() {
  sessionStorage.setItem("key", location.hash.slice(1));
  history.replaceState(null, "", "/");
}

if (location.hash) storeAccessKey();
addEventListener("hashchange", () => {
  storeAccessKey();
  location.reload();
});

/**
 * Posts `body` to `endpoint` and returns the response. Throws an error with a user-facing message.
 * @param {string} endpoint
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function sendRequest(endpoint, body = {}) {
  const response = await fetch(`/api/${endpoint}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${sessionStorage.getItem("key")}` },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("Cannot connect to sky-repl: the server has exited.");
  });
  if (response.status === 401) {
    throw new Error("Open the full URL that sky-repl printed, including the fragment after #.");
  }
  const responseBody = await response.json();
  if (!response.ok) throw new Error(responseBody.error);
  return responseBody;
}

/**
 * Runs `task` repeatedly without overlap, and only while the page is visible.
 * @param {number} intervalMillis
 * @param {() => Promise<void>} task must not throw
 */
export async function pollWhileVisible(intervalMillis, task) {
  if (!document.hidden) await task();
  setTimeout(() => pollWhileVisible(intervalMillis, task), intervalMillis);
}
