// Runs the official conformance suite, which sends no token, through a proxy that adds it.
// Usage: node conformance.js URL OUTPUT_DIRECTORY
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import process from "node:process";
import { URL, fileURLToPath } from "node:url";

const [serverUrl, outputDirectory] = process.argv.slice(2);
const resolvePath = (path) => fileURLToPath(new URL(path, import.meta.url));

const proxy = createServer((clientRequest, clientResponse) => {
  const headers = { ...clientRequest.headers, authorization: `Bearer ${process.env.TOKEN}` };
  const upstreamRequest = request(
    serverUrl,
    { method: clientRequest.method, headers },
    (upstreamResponse) => {
      clientResponse
        .writeHead(upstreamResponse.statusCode, upstreamResponse.headers)
        .flushHeaders();
      upstreamResponse.pipe(clientResponse);
    },
  );
  upstreamRequest.on("error", () => clientResponse.destroy());
  clientResponse.on("close", () => upstreamRequest.destroy());
  clientRequest.pipe(upstreamRequest);
}).listen(0, "127.0.0.1");
await once(proxy, "listening");

// The exit status is ignored: the caller asserts on the check results in `outputDirectory`.
const suiteProcess = spawn(
  process.execPath,
  [
    ...["--import", resolvePath("node20.js")],
    resolvePath("../node_modules/@modelcontextprotocol/conformance/dist/index.js"),
    ...["server", "--url", `http://127.0.0.1:${proxy.address().port}/mcp`],
    ...["--suite", "all", "--output-dir", outputDirectory],
  ],
  { stdio: ["ignore", "ignore", "inherit"] },
);
await once(suiteProcess, "close");
proxy.close().closeAllConnections();
