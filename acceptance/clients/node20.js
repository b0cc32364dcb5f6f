// The conformance suite imports fs.globSync, which Node 20 lacks. Its server tests never call it.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  return specifier === "fs" && context.parentURL.includes("/conformance/dist/")
    ? next("data:text/javascript,export * from 'node:fs'; export const globSync = null", context)
    : next(specifier, context);
}
