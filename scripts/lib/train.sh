#!/usr/bin/env bash
# Creates the JVM's ahead-of-time caches by recording a short session. The launcher runs this.
# Usage: train.sh CACHE_DIRECTORY
set -euo pipefail

cache_directory=$1
root=${BASH_SOURCE[0]%/scripts/lib/*}
mkdir -p "$cache_directory"
exec 7>"$cache_directory/lock" >>"$cache_directory/log" 2>&1
if [[ ${SKY_REPL_AOT:-} == now ]]; then flock 7; else flock --nonblock 7 || exit 0; fi
[[ ! -e $cache_directory/done ]] || exit 0

# The session is isolated from the user's desktop, settings and servers.
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
cp "$root/scripts/lib/training.js" "$home"
run_sky_repl() {
  env -i HOME="$home" PATH="$PATH" JAVA_HOME="$JAVA_HOME" SKY_REPL_BUILD=off SKY_REPL_AOT=record \
    "$root/bin/sky-repl" "$@"
}

send_request() {
  echo "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"$1\",\"params\":$2}" >&"${server[1]}"
  read -r -u "${server[0]}" response
  echo "${response:0:500}"
}

run_cell() {
  send_request tools/call "{\"name\":\"js\",\"arguments\":{\"code\":\"$1\",\"timeout_ms\":300000}}"
}

coproc server { run_sky_repl mcp --desktop private --allow-app '*' --allow-read "$home"; }
send_request initialize '{"protocolVersion":"2025-11-25","capabilities":{}}'
send_request tools/list '{}'
run_cell "import { exerciseApp, runRound } from '$home/training.js'; const result = await exerciseApp(); ({ result })"
for _ in {1..150}; do
  run_cell "var tree = await runRound(); nodeRepl.write(tree)" >/dev/null
done
run_cell "function fail([first]) { throw new Error(first) } let list = ['expected']; fail(list)"
send_request tools/call '{"name":"turn_ended","arguments":{"hook_event_name":"Stop"}}'
echo '{"hook_event_name":"Stop"}' | run_sky_repl hook || true

# Each JVM writes its cache as it exits.
# shellcheck disable=SC2154 # coproc sets it.
server_pid=$server_PID server_stdin=${server[1]}
exec {server_stdin}>&-
if wait "$server_pid"; then
  for cache in "$cache_directory"/*.aot.new; do
    [[ ! -s $cache ]] || mv "$cache" "${cache%.new}"
  done
fi
# Also written after a failure, so that each launch does not repeat it.
touch "$cache_directory/done"
