/** The supported options of `util.inspect`. Other options are ignored. */
export const defaultOptions = {
  /** @type {number | null} */
  depth: 2,
  /** @type {number | boolean} */
  compact: 3,
  breakLength: 80,
  /** @type {number | null} */
  maxArrayLength: 100,
  /** @type {number | null} */
  maxStringLength: 10000,
  customInspect: true,
  showHidden: false,
  /** @type {boolean | ((a: string, b: string) => number)} */
  sorted: false,
};

/**
 * The options and traversal state of one `inspect` call.
 * @typedef {Omit<typeof defaultOptions, "depth" | "maxArrayLength" | "maxStringLength"> & {
 *   depth: number, maxArrayLength: number, maxStringLength: number,
 *   indentation: number, lastOpenedLevel: number, ancestors: object[], cycles: Map<object, number>,
 *   formattedKeys: Map<string, string>, formatValue(value: unknown, level: number): string
 * }} InspectContext
 */
