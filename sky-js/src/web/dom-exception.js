/** @type {Record<string, number>} */
const LEGACY_CODES = {
  InvalidCharacterError: 5,
  NotSupportedError: 9,
  AbortError: 20,
  QuotaExceededError: 22,
  TimeoutError: 23,
  DataCloneError: 25,
};

export class DOMException extends Error {
  #name;

  constructor(message = "", name = "Error") {
    super(message);
    this.#name = name;
  }

  get name() {
    return this.#name;
  }

  get code() {
    return LEGACY_CODES[this.#name] ?? 0;
  }
}
