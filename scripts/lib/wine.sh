# shellcheck shell=bash disable=SC2154 # scripts/setup sets $root.
# Sourced by scripts/setup. Installs the dependencies of the Windows tests under .tools/windows.

windows_tools=$root/.tools/windows

# conda-forge has no JDK 25 for Windows, and Debian's headers lack UI Automation.
install_windows_files() {
  [[ -e $windows_tools/headers/conda-meta/history ]] ||
    install_tool windows/headers mingw-w64-ucrt-x86_64-headers-git "the Windows headers"
  [[ -e $windows_tools/jdk/Library/lib/jvm/release ]] ||
    CONDA_SUBDIR=win-64 install_tool windows/jdk openjdk=24 "a JDK for Windows"
  # Wine 8 lacks the first function, which crashes the JVM. The second name has the same length.
  local net_dll=$windows_tools/jdk/Library/lib/jvm/bin/net.dll
  if grep -q GetAnycastIpAddressTable "$net_dll"; then
    LC_ALL=C sed -i s/GetAnycastIpAddressTable/GetUnicastIpAddressTable/ "$net_dll"
  fi
}

create_wine_prefix() {
  [[ ! -e $windows_tools/prefix/made ]] || return 0
  echo "setup: creating a Wine prefix in $windows_tools/prefix" >&2
  local wine=(env -u DISPLAY -u WAYLAND_DISPLAY "WINEPREFIX=$windows_tools/prefix" WINEDEBUG=-all
    "WINEDLLOVERRIDES=mscoree=;mshtml=;winemenubuilder.exe=")
  # With a separate HOME, Wine does not link the prefix's directories to the user's.
  mkdir -p "$windows_tools/home"
  wine+=("HOME=$windows_tools/home")
  "${wine[@]}" wine wineboot --init >&2
  "${wine[@]}" wine winecfg -v win10 >&2
  "${wine[@]}" wineserver --wait
  touch "$windows_tools/prefix/made"
}
