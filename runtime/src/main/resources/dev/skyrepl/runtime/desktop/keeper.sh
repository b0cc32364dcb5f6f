# shellcheck shell=sh
# Ends a private desktop once standard input closes, which it does however the owner dies.
# $1 is the desktop's folder. Every process on the desktop has that path in its environment.

trap '' HUP INT TERM
read -r _

members() {
  grep -lsxzF "SKY_REPL_DESKTOP=$1" /proc/[0-9]*/environ | cut -d/ -f3
}

# SIGTERM first, so that the X server removes its socket. SIGKILL from half a second on.
round=0
while pids=$(members "$1") && [ -n "$pids" ] && [ $round -lt 100 ]; do
  # shellcheck disable=SC2086 # One argument for each process.
  if [ $round -eq 0 ]; then kill -TERM $pids; elif [ $round -ge 10 ]; then kill -KILL $pids; fi
  round=$((round + 1))
  sleep 0.05
done
rm -rf "$1"
