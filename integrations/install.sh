#!/usr/bin/env sh
# Installs a released babalint on Linux or macOS, or in Git Bash, after checking its checksum.
#   BABALINT_INSTALL_DIR  where to; ~/.local/bin by default
#   BABALINT_RELEASE      the address of the release's files; a release fills in its own
set -eu
release=${BABALINT_RELEASE:-@RELEASE@}
folder=${BABALINT_INSTALL_DIR:-$HOME/.local/bin}

fail() {
  echo "babalint was not installed: $1" >&2
  exit 2
}

case $release in
@*) fail "this copy of the script belongs to no release; set BABALINT_RELEASE" ;;
esac
binary=babalint
case $(uname -s)-$(uname -m) in
Linux-x86_64) platform=linux-x64 ;;
Linux-aarch64) platform=linux-arm64 ;;
Darwin-x86_64) platform=darwin-x64 ;;
Darwin-arm64) platform=darwin-arm64 ;;
MINGW*-x86_64 | MSYS*-x86_64) platform=win32-x64 binary=babalint.exe ;;
*) fail "there is no binary for $(uname -sm); build it with cargo" ;;
esac

mkdir -p "$folder"
# Beside the destination, so that the last step is one rename.
scratch=$(mktemp -d "$folder/.babalint-XXXXXX")
trap 'rm -rf "$scratch"' EXIT
archive=babalint-$platform.tar.gz
for file in "$archive" "$archive.sha256"; do
  curl --fail --silent --location --output "$scratch/$file" "$release/$file" ||
    fail "$release/$file could not be downloaded"
done
sum=$( (sha256sum || shasum -a 256) <"$scratch/$archive" 2>/dev/null)
read -r expected _ <"$scratch/$archive.sha256"
[ "${sum%% *}" = "$expected" ] || fail "$archive does not match its checksum"
(cd "$scratch" && tar -xzf "$archive")
"$scratch/babalint-$platform/$binary" --version >/dev/null || fail "the binary does not run on this system"
mv -f "$scratch/babalint-$platform/$binary" "$folder/$binary"

echo "Installed $folder/$binary"
case :$PATH: in
*:"$folder":*) ;;
*) echo "Add $folder to your PATH to run it as babalint." ;;
esac
