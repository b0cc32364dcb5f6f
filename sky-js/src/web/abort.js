import { setTimeout } from "../timers.js";
import { DOMException } from "./dom-exception.js";
import { Event, EventTarget } from "./event-target.js";

/** @type {(signal: AbortSignal, reason?: unknown) => void} */
let abortSignal;

export class AbortSignal extends EventTarget {
  /** @type {unknown} */
  #reason;

  static {
    abortSignal = (
      signal,
      reason = new DOMException("This operation was aborted", "AbortError"),
    ) => {
      if (signal.aborted) return;
      signal.#reason = reason;
      signal.dispatchEvent(new Event("abort"));
    };
  }

  constructor() {
    super();
    this.addEventListener("abort", (/** @type {Event} */ event) =>
      /** @type {any} */ (this).onabort?.call(this, event),
    );
  }

  /** @param {unknown} [reason] */
  static abort(reason) {
    const signal = new AbortSignal();
    abortSignal(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    const signal = new AbortSignal();
    const message = "The operation was aborted due to timeout";
    setTimeout(() => abortSignal(signal, new DOMException(message, "TimeoutError")), delay).unref();
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    const signal = new AbortSignal();
    for (const source of signals) {
      if (source.aborted) abortSignal(signal, source.reason);
      else source.addEventListener("abort", () => abortSignal(signal, source.reason), { signal });
    }
    return signal;
  }

  get aborted() {
    return this.#reason !== undefined;
  }

  get reason() {
    return this.#reason;
  }

  throwIfAborted() {
    if (this.aborted) throw this.#reason;
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return `AbortSignal { aborted: ${this.aborted} }`;
  }
}

export class AbortController {
  signal = new AbortSignal();

  /** @param {unknown} [reason] */
  abort(reason) {
    abortSignal(this.signal, reason);
  }
}
