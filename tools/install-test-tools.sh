#!/bin/sh
# Installs those of the Debian packages that `make test` needs which are missing, and says which.
# With --fuzz, also those that `make fuzz` needs. With --package, only those that `make test-package` needs.
set -eu

missing=
need_program() {
  command -v "$1" >/dev/null || missing="$missing $2"
}
need_file() {
  [ -f "$1" ] || missing="$missing $2"
}

need_program make make
need_program gcc build-essential
need_file /usr/include/stdio.h libc6-dev
need_program cmake cmake

if [ "${1-}" = --package ]; then
  need_program git git
else
  need_program clang-format clang-format
  need_program clang-tidy clang-tidy
  need_program ffmpeg ffmpeg
  need_program chromium chromium
  need_program aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
  need_program qemu-aarch64 qemu-user
  need_file /usr/aarch64-linux-gnu/include/stdio.h libc6-dev-arm64-cross
  need_file /usr/include/cmocka.h libcmocka-dev
  need_file /usr/include/Zydis/Zydis.h libzydis-dev
  need_file /usr/share/khronos-api/gl.xml khronos-api
  need_program glslangValidator glslang-tools
  need_program Xvfb xvfb
  need_program xdotool xdotool
  need_file "/usr/lib/$(uname -m)-linux-gnu/libSDL2-2.0.so.0" libsdl2-2.0-0
  need_program pkg-config pkg-config
  need_program parallel parallel
  need_program rsync rsync
  need_program openssl openssl
  need_file /usr/include/X11/Xlib.h libx11-dev
  need_file /usr/include/EGL/egl.h libegl-dev
  need_file /usr/include/GLES3/gl32.h libgles-dev
  need_file /usr/share/glvnd/egl_vendor.d/50_mesa.json "libegl1 libegl-mesa0"
  need_file "/usr/lib/$(uname -m)-linux-gnu/dri/swrast_dri.so" libgl1-mesa-dri
fi

if [ "${1-}" = --fuzz ]; then
  need_program clang clang
  need_program llvm-symbolizer llvm
  need_file "$(clang -print-file-name="libclang_rt.fuzzer-$(uname -m).a" 2>/dev/null)" libclang-rt-dev
fi

[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "The tests need what Debian calls$missing. Install that, then run them again." >&2
  exit 1
fi

echo "Installing the missing test tools:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # One word for each package.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
