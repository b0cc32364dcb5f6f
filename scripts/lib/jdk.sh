# shellcheck shell=bash
# Sourced by the launcher and the scripts, which set $root to the checkout first.

MIN_JDK_VERSION=25

# Succeeds if directory $1 holds a JDK of at least $MIN_JDK_VERSION. Sets $jdk and $jdk_version.
use_jdk() {
  local line
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  while read -r line; do
    if [[ $line =~ ^JAVA_(RUNTIME_)?VERSION=\"(([0-9]+)[^\"]*)\" ]]; then
      ((BASH_REMATCH[3] >= MIN_JDK_VERSION)) || return 1
      # shellcheck disable=SC2034 # Read by the callers.
      jdk=$1 jdk_version=${BASH_REMATCH[2]}
      return 0
    fi
  done <"$1/release"
  return 1
}

# Tries JAVA_HOME, the java on the PATH, and then the standard installation directories.
find_jdk() {
  local java candidate
  use_jdk "${JAVA_HOME:-}" && return
  java=$(type -P java) && java=$(readlink -f "$java") && use_jdk "${java%/bin/java}" && return
  # shellcheck disable=SC2154 # The caller sets $root.
  for candidate in "$root"/.tools/jdk/lib/jvm /usr/lib/jvm/* /usr/lib64/jvm/* /opt/java/* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk/libexec/*/Contents/Home; do
    use_jdk "$candidate" && return
  done
  return 1
}
