# shellcheck shell=bash disable=SC2154 # The launcher sets $root, $build_directory and $jdk.
# Sourced by the launcher when the product must be built. All output goes to stderr.
#
# Servers never run from Maven's output, which the next build overwrites. They run from an immutable
# copy that is named by a hash of its jars, and is kept while a server holds its lock.

# Copies stdin to stdout. On a terminal, also prints the elapsed seconds until end of input.
show_progress() {
  local line start=$SECONDS
  [[ -t 2 ]] || exec cat
  while :; do
    if IFS= read -r -t 1 line; then
      printf '\r\033[K%s\n' "$line"
    elif (($? > 128)); then
      printf '\r\033[K%s s' $((SECONDS - start))
    else
      break
    fi
  done
  printf '\r\033[K'
}

compile_sources() {
  type -P mvn >/dev/null || fail "Maven is needed to build. Run $root/scripts/setup."
  echo "sky-repl: building, which takes about a minute the first time"
  # The timestamp precedes the build, so that an edit made during the build triggers another.
  touch "$build_directory/compiling"
  (cd "$root" && JAVA_HOME=$jdk mvn --batch-mode --quiet --projects runtime,helper-process \
    --also-make -Dmaven.test.skip=true package 2>&1) | show_progress || fail "the build failed."
  mv "$build_directory/compiling" "$build_directory/compiled"
}

copy_jars() {
  local copy_directory=$build_directory/copying module build_id
  rm -rf "$copy_directory"
  touch "$build_directory/copied.next"
  for module in runtime helper-process; do
    mkdir -p "$copy_directory/$module"
    cp -R --reflink=auto "$root/$module/target/"{"$module.jar",lib} "$copy_directory/$module"
  done
  build_id=jars-$(cd "$copy_directory" && sha256sum ./*/*.jar ./*/lib/* | sha256sum | cut -c1-16)
  touch "$copy_directory/in-use"
  if [[ -d $build_directory/$build_id ]]; then rm -rf "$copy_directory"; else mv "$copy_directory" "$build_directory/$build_id"; fi
  echo "$build_id" >"$build_directory/current.next"
  touch -r "$build_directory/copied.next" "$build_directory/current.next"
  rm "$build_directory/copied.next"
  mv "$build_directory/current.next" "$build_directory/current"
  for copy_directory in "$build_directory"/jars-*; do
    [[ $copy_directory == "$build_directory/$build_id" ]] || flock --nonblock "$copy_directory/in-use" rm -rf "$copy_directory" || true
  done
}

# The lock serializes concurrent launchers, so that only the first one builds.
update_build() {
  mkdir -p "$build_directory" || fail "cannot build, because $root is not writable."
  {
    flock 8
    if has_changed_sources; then compile_sources 8>&-; fi
    if has_changed_jars; then copy_jars; fi
  } 8>"$build_directory/lock"
}
