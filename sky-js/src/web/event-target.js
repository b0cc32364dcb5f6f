import { queueMicrotask } from "../timers.js";

/** @typedef {{ type: string, listener: any, once: boolean }} Subscription */

export class Event {
  defaultPrevented = false;
  /** @type {EventTarget | null} */
  target = null;

  /** @param {string} type */
  constructor(type, { cancelable = false } = {}) {
    this.type = type;
    this.cancelable = cancelable;
  }

  preventDefault() {
    this.defaultPrevented = this.cancelable;
  }
}

export class EventTarget {
  /** @type {Subscription[]} */
  #subscriptions = [];

  /** @type {(type: string, listener: any, options?: { once?: boolean, signal?: EventTarget & { aborted: boolean } }) => void} */
  addEventListener(type, listener, options) {
    if (options?.signal?.aborted) return;
    if (this.#subscriptions.some((entry) => entry.type === type && entry.listener === listener))
      return;
    this.#subscriptions.push({ type, listener, once: Boolean(options?.once) });
    options?.signal?.addEventListener("abort", () => this.removeEventListener(type, listener));
  }

  /** @type {(type: string, listener: any) => void} */
  removeEventListener(type, listener) {
    this.#subscriptions = this.#subscriptions.filter(
      (entry) => entry.type !== type || entry.listener !== listener,
    );
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    event.target = this;
    for (const subscription of this.#subscriptions.filter((entry) => entry.type === event.type)) {
      const { type, listener, once } = subscription;
      if (!this.#subscriptions.includes(subscription)) continue;
      if (once) this.removeEventListener(type, listener);
      try {
        if (typeof listener === "function") listener.call(this, event);
        else listener.handleEvent(event);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
    return !event.defaultPrevented;
  }
}
