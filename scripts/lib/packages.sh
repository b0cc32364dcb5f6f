# shellcheck shell=bash disable=SC2034 # scripts/setup reads these.
# The Debian packages that sky-repl, its demo and its tests require.

RUN_PACKAGES=(
  at-spi2-core libxcb1 libxkbcommon-x11-0 util-linux
  # OCR for apps without an accessibility tree.
  tesseract-ocr
  # A private desktop.
  xvfb openbox dbus x11-utils fonts-dejavu-core
)

DEMO_PACKAGES=(kcalc)

# The D-Bus client is tested against a private bus.
UNIT_PACKAGES=(dbus-daemon)

WINDOWS_PACKAGES=(wine wine64 gcc-mingw-w64-x86-64-win32)

TEST_PACKAGES=(
  # Linters.
  pyflakes3 shellcheck
  # The fixtures' toolkits.
  python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0 python3-pyqt5 python3-pyqt6
  gir1.2-gtk-2.0 libgail-common libatk-adaptor libatk-wrapper-java libatk-wrapper-java-jni
  # Real apps.
  chromium firefox-esr galculator gtk-3-examples gtk-4-examples kate konsole-kpart
  libreoffice-calc libreoffice-writer libreoffice-gtk3 mousepad thunar xfwm4 xterm xdg-desktop-portal xdg-desktop-portal-gtk
  xdg-dbus-proxy flatpak
  # A custom-drawn app, in English and in Chinese.
  python3-tk tesseract-ocr-chi-sim fonts-wqy-microhei
  # A terminal for the REPL, and the dependencies of scripts/package and the manual's examples.
  tmux unzip curl git
  # A Wayland desktop.
  sway xwayland suckless-tools qtwayland5 qt6-wayland wl-clipboard
  # Independent test oracles.
  python3-pyatspi x11-xkb-utils x11-xserver-utils xclip xdotool xinput iproute2 wmctrl xrestop
)

# For `scripts/test gnome` only.
GNOME_PACKAGES=(gnome-shell libglib2.0-bin pipewire wireplumber xdg-desktop-portal-gnome)

# For `scripts/test debian13` only: on Debian 13, and on a host that needs a root of it.
DEBIAN13_PACKAGES=(gnome-calculator gnome-text-editor gir1.2-adw-1 librsvg2-common)
CHROOT_PACKAGES=(debootstrap debian-archive-keyring git rsync)
