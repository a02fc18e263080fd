#!/usr/bin/env bash
# The Action's first step: takes the command out of $PACKAGE, and puts it on the job's PATH.
set -euo pipefail

fail() {
    echo "::error::$1"
    exit 1
}

temp=$RUNNER_TEMP
if command -v cygpath >/dev/null; then temp=$(cygpath -u "$temp"); fi
home=$(mktemp -d "$temp/trigc.XXXXXX")

case $PACKAGE in
    https://*) curl --fail --silent --show-error --location --retry 3 --output "$home/package" "$PACKAGE" ;;
    *) cp -- "$PACKAGE" "$home/package" || fail "\`package\` is neither a file nor an https address" ;;
esac
cd "$home"

if [[ -n ${SHA256:-} ]]; then
    if command -v sha256sum >/dev/null; then sum=$(sha256sum <package); else sum=$(shasum -a 256 <package); fi
    wanted=$(tr '[:upper:]' '[:lower:]' <<<"$SHA256")
    [[ ${sum%% *} == "$wanted" ]] || fail "the package's checksum is ${sum%% *}, which is not \`sha256\`"
fi

if [[ $(head -c 2 package) == PK ]]; then unzip -q package; else tar -xzf package; fi
program=$(find "$home" -type f \( -name trigc -o -name trigc.exe \) -print -quit)
[[ -n $program ]] || fail "the package holds no trigc"
chmod +x "$program"
"$program" --version || fail "the package is not for this runner's system"

folder=$(dirname "$program")
if command -v cygpath >/dev/null; then folder=$(cygpath -w "$folder"); fi
echo "$folder" >>"$GITHUB_PATH"
