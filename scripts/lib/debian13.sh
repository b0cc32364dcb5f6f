#!/usr/bin/env bash
# Runs a command in a Debian 13 root under .tools/debian13, which it creates on first use.
# Usage, as root: debian13.sh COMMAND [ARGUMENT...]
#
# The command's working directory is /checkout, a copy of this checkout with its own build output.
# All mounts and processes belong to private namespaces, which end with the command.
set -euo pipefail

script=$(readlink -f "${BASH_SOURCE[0]}")
root=${script%/scripts/lib/*}
system_root=$(readlink -m "$root/.tools/debian13")

# Prints the URI from which this machine's apt fetches Debian, or nothing on another distribution.
get_mirror() {
  # shellcheck disable=SC2016 # apt expands the field.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

create_root() {
  local mirror
  mirror=$(get_mirror)
  echo "debian13: creating $system_root" >&2
  rm -rf --one-file-system "$system_root"
  debootstrap --variant=minbase trixie "$system_root" ${mirror:+"$mirror"} >/dev/null
  # Exit status 101 keeps package installation from starting services.
  printf '#!/bin/sh\nexit 101\n' >"$system_root/usr/sbin/policy-rc.d"
  chmod +x "$system_root/usr/sbin/policy-rc.d"
  echo force-unsafe-io >"$system_root/etc/dpkg/dpkg.cfg.d/unsafe-io"
  echo 'APT::Keep-Downloaded-Packages "false";' >"$system_root/etc/apt/apt.conf.d/no-cache"
  # Created last, since its existence marks a complete root.
  mkdir "$system_root/checkout"
}

# Name resolution and local certificate authorities, which apt, Maven and npm need.
copy_network_configuration() {
  local path
  for path in /etc/{hosts,resolv.conf} /usr/local/share/ca-certificates; do
    [[ ! -e $path ]] || rsync --recursive --copy-links --relative "$path" "$system_root"
  done
}

# Ignored files are neither copied nor deleted. The copy is committed, since a test clones it.
copy_checkout() {
  local git=(git -C "$system_root/checkout" -c user.name=debian13 -c user.email=)
  rsync --recursive --links --perms --times --delete --exclude=/.git \
    --exclude-from="$root/.gitignore" "$root/" "$system_root/checkout"
  "${git[@]}" init --quiet --initial-branch=main
  "${git[@]}" add --all
  "${git[@]}" commit --quiet --allow-empty --message="Copy the checkout"
}

mount_file_systems() {
  local directory device
  mount --bind "$system_root" "$system_root"
  mount -t proc proc "$system_root/proc"
  mount -t sysfs -o ro sysfs "$system_root/sys"
  for directory in tmp run dev dev/shm; do
    mount --mkdir -t tmpfs tmpfs "$system_root/$directory"
  done
  mount --mkdir -t devpts -o newinstance,ptmxmode=666 devpts "$system_root/dev/pts"
  for device in null zero full random urandom tty; do
    touch "$system_root/dev/$device"
    mount --bind "/dev/$device" "$system_root/dev/$device"
  done
  cp --no-dereference /dev/{fd,stdin,stdout,stderr} "$system_root/dev"
  ln -s pts/ptmx "$system_root/dev/ptmx"
}

if (($$ != 1)); then
  mkdir -p "$root/.tools"
  # unshare ignores SIGTERM and SIGINT, so it gets SIGKILL when flock ends.
  exec flock "$system_root.lock" setpriv --pdeathsig KILL \
    unshare --mount --ipc --pid --fork --kill-child --mount-proc "$script" "$@"
fi

[[ -d $system_root/checkout ]] || create_root
copy_network_configuration
copy_checkout
mount_file_systems
# Under chroot the kernel would refuse the user namespaces that Flatpak needs.
cd "$system_root"
pivot_root . mnt
hash -r
umount --lazy /mnt
# This shell remains process 1, and reaps orphans.
env --ignore-environment --chdir=/checkout HOME=/root LANG=C.UTF-8 \
  PATH=/usr/sbin:/usr/bin "TERM=${TERM:-dumb}" "$@"
