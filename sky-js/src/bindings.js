import { createCodedError } from "./errors.js";
import { importModule } from "./loader.js";

/**
 * @typedef {{ specifier: string, line: number, names: Record<string, string> }} StaticImport
 * @typedef {{ variables: string[], lexicals: string[], imports: StaticImport[] }} Declarations
 */

const globalObject = /** @type {any} */ (globalThis);

/**
 * Maps each name that is declared but not yet initialized to its temporal dead zone getter.
 * @type {Map<string, () => never>}
 */
const uninitializedBindings = new Map();

/** @type {(name: string, value: unknown) => void} */
export function defineGlobal(name, value) {
  Object.defineProperty(globalObject, name, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}

/** @param {Declarations} declarations */
export function declareBindings({ variables, lexicals }) {
  for (const name of variables)
    if (!Object.hasOwn(globalObject, name)) defineGlobal(name, undefined);
  for (const name of lexicals) {
    if (Object.hasOwn(globalObject, name)) continue;
    const getter = () => {
      throw new ReferenceError(`Cannot access '${name}' before initialization`);
    };
    uninitializedBindings.set(name, getter);
    Object.defineProperty(globalObject, name, {
      get: getter,
      set(value) {
        defineGlobal(name, value);
      },
      configurable: true,
    });
  }
}

/** Removes the bindings whose declarations were never executed. */
export function removeUninitializedBindings() {
  if (uninitializedBindings.size === 0) return;
  for (const [name, getter] of uninitializedBindings) {
    if (Object.getOwnPropertyDescriptor(globalObject, name)?.get === getter)
      delete globalObject[name];
  }
  uninitializedBindings.clear();
}

/** The rewriter redirects assignments to the cell's own constants to this proxy, which throws. */
export const constantGuard = new Proxy(globalObject, {
  set() {
    throw new TypeError("Assignment to constant variable.");
  },
});

/** @type {(declaration: StaticImport, cellName: string) => Promise<void>} */
export async function bindImport({ specifier, line, names }, cellName) {
  try {
    const namespace = await importModule(specifier, cellName);
    for (const [localName, exportedName] of Object.entries(names)) {
      if (exportedName !== "*" && !(exportedName in namespace)) {
        const message = `The requested module '${specifier}' does not provide an export named '${exportedName}'`;
        throw createCodedError(SyntaxError, "ERR_MISSING_EXPORT", message);
      }
      globalObject[localName] = exportedName === "*" ? namespace : namespace[exportedName];
    }
  } catch (error) {
    if (error instanceof Error) error.stack += `\n    at ${cellName}:${line}`;
    throw error;
  }
}
