// Runs cells through an official TypeScript SDK client, and prints the results as JSON.
// Usage: node sdk-client.js classic|stateless LAUNCHER|URL CELL...
import * as stateless from "@modelcontextprotocol/client";
import { StdioClientTransport as StatelessStdio } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import process from "node:process";
import { URL } from "node:url";

const [sdkVariant, launcherOrUrl, ...cells] = process.argv.slice(2);
const sdk = {
  classic: {
    Client,
    Stdio: StdioClientTransport,
    Http: StreamableHTTPClientTransport,
    elicit: ElicitRequestSchema,
  },
  stateless: {
    Client: stateless.Client,
    Stdio: StatelessStdio,
    Http: stateless.StreamableHTTPClientTransport,
    elicit: "elicitation/create",
    options: { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  },
}[sdkVariant];

const client = new sdk.Client(
  { name: "acceptance", version: "1" },
  { capabilities: { elicitation: {} }, ...sdk.options },
);
const prompts = [];
client.setRequestHandler(sdk.elicit, ({ params }) => {
  prompts.push(params.message);
  return { action: "accept", content: {} };
});
await client.connect(
  launcherOrUrl.startsWith("http:")
    ? new sdk.Http(new URL(launcherOrUrl), {
        requestInit: { headers: { Authorization: `Bearer ${process.env.TOKEN}` } },
      })
    : new sdk.Stdio({ command: launcherOrUrl, args: ["mcp"], env: process.env }),
);

const { tools } = await client.listTools();
const results = [];
for (const code of cells) {
  results.push(await client.callTool({ name: "js", arguments: { code, timeout_ms: 55_000 } }));
}
await client.close();
process.stdout.write(JSON.stringify({ tools, results, prompts }));
