#!/usr/bin/env bash
# Builds the autograder's image on Gradescope. It runs once, as root.
set -euo pipefail
cd "$(dirname "$0")"

apt-get update
apt-get install -y ca-certificates curl gcc libc6-dev python3
# Ubuntu 22.04's own Rust is too old.
if ! command -v cargo; then
    curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --profile minimal
    PATH=$HOME/.cargo/bin:$PATH
fi
cargo build --release --locked --target-dir target
