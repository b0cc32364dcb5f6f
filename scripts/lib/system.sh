# shellcheck shell=bash disable=SC2034 # The scripts that source this read $sudo.
# Host detection for scripts/setup and scripts/test.

# The prefix of a command that must run as root.
sudo=()
((EUID == 0)) || sudo=(sudo)

is_debian13() {
  grep --quiet --no-messages --line-regexp VERSION_CODENAME=trixie /etc/os-release
}
