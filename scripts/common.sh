# What scripts/test, scripts/lint and scripts/check-release share. Source it from the repository's root.
# shellcheck shell=bash

export GRIDWAYS_CACHE=$PWD/target/tmp/cache

is_linux() {
    [[ $(uname) == Linux ]]
}

# Every cargo command names the same packages, since another set would choose other features and
# compile everything again. Elsewhere than on Linux, only maturin can link the Python extension.
packages=(--workspace --exclude gridways-wasm --exclude gridways-bindgen)
if is_linux; then
    export PYO3_BUILD_EXTENSION_MODULE=1 PYO3_NO_PYTHON=1
else
    packages+=(--exclude gridways-python)
fi

# stage NAME COMMAND...: runs the command, and prints how long it took.
stage() {
    local began=$SECONDS
    "${@:2}"
    echo "== $1: $((SECONDS - began)) s"
}

# The Rust tests, the binary and the Python extension.
build_tests() {
    cargo build --quiet --locked "${packages[@]}" --lib --bins --tests --examples
}

use_venv() {
    scripts/make-venv
    # shellcheck source=/dev/null
    source target/venv/*/activate # in bin, or on Windows in Scripts
}

install_node_modules() {
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --silent --no-audit --no-fund
}

# Installs the tarball that scripts/build-js made, and runs the package's tests on it.
test_npm_package() {
    install_node_modules
    npm ci --silent --no-audit --no-fund --prefix js/tests
    npm install --silent --no-audit --no-fund --no-save --prefix js/tests "$PWD"/target/js/*.tgz
    npm test --prefix js/tests
}
