# What Debian's emscripten needs under a Node that is newer than Debian's own.
export NODE_PATH=/usr/share/nodejs NODE_OPTIONS=--no-experimental-fetch
