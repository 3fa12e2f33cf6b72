# What the scripts here share. They set `root`, and run as root.
project=$(cd "$(dirname "$0")/../.." && pwd)
copy=/src/herdsim

# usage: prepare_root SUITE [DEBOOTSTRAP_OPTION]
# Makes the root unless it is there, and gives it a new copy of the project, committed or not.
prepare_root() {
    "$project/packages/install" systems
    [ -x "$root/usr/bin/apt-get" ] || debootstrap --variant=minbase ${2:+"$2"} "$1" "$root" ${MIRROR:+"$MIRROR"}
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
    rm -rf "${root:?}/src"
    mkdir -p "$root$copy"
    git -C "$project" ls-files -z --cached --others --exclude-standard |
        tar -C "$project" --null --ignore-failed-read -T - -c | tar -C "$root$copy" --no-same-owner -x
    [ ! -d "$project/../shared" ] || cp -RH "$project/../shared" "$root/src/shared"
}

# usage: in_root COMMAND...
# Runs it in the copy. Its mounts and its processes end with it.
in_root() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" sh -ec '
        root=$1
        shift
        mount --rbind /dev "$root/dev"
        mount --rbind /sys "$root/sys"
        exec chroot "$root" "$@"' sh "$root" \
        env -i -C $copy HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin ${http_proxy:+"http_proxy=$http_proxy"} "$@"
}
