#!/bin/sh
# Installs the Debian or Ubuntu packages that are missing for one of the purposes below.
# Other systems are left alone: macOS needs nothing, and a Linux desktop usually has these.
set -eu
command -v dpkg-query >/dev/null || exit 0

qt="libegl1 libgl1 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libx11-xcb1 libxcb-cursor0
    libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0
    libxcb-sync1 libxcb-xfixes0 libxcb-xkb1 fonts-dejavu-core"
case "$1" in
    app) wanted=$qt ;;
    screen) wanted="xvfb xauth xdotool xclip openbox" ;;
    calc) wanted=libreoffice-calc ;;
    databases) wanted="mariadb-server postgresql" ;;
    bundle) wanted="$qt binutils" ;;
esac

missing=
for package in $wanted; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q "ok installed" ||
        missing="$missing $package"
done
# GLib's package has another name in newer releases, and both answer to this one.
/sbin/ldconfig -p | grep -q libglib-2.0 || missing="$missing libglib2.0-0"
[ -n "$missing" ] || exit 0

echo "Installing system packages:$missing"
[ "$(id -u)" = 0 ] && as_root= || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
