// The globals of a cell, for an editor.
import type { Screenshot, Sky } from "./sky.js";

type Image =
  Uint8Array | ArrayBuffer | { bytes: Uint8Array; mimeType?: string } | string | Screenshot;

declare global {
  var sky: Sky;

  var nodeRepl: {
    /** The workspace. */
    readonly cwd: string;
    readonly homeDir: string;
    /** A directory that cells can write. It is deleted when the server exits. */
    readonly tmpDir: string;
    /** The `_meta` of the request that runs this cell. */
    readonly requestMeta: Record<string, unknown>;
    /** Empty: cells do not see the environment. */
    readonly env: Record<string, string>;
    /** Adds text to the result, without a newline. */
    write(value: unknown): void;
    /** Adds a PNG, JPEG or WebP image to the result. A string is a `data:` or `file:` URL. */
    emitImage(image: Image | PromiseLike<Image>): Promise<void>;
    /** Adds entries to the result's `_meta`. */
    setResponseMeta(meta: Record<string, unknown>): void;
  };
}
