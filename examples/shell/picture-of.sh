#!/bin/sh
# Starts a program on a private desktop, and saves a picture of that desktop as picture.png.
#   picture-of.sh mousepad
set -eu

# Calls from one folder share their desktop. A call that fails exits with more than 0, which ends this script.
call() {
  deskhand call --sandbox "$@"
}

program=${1:?name a program, such as mousepad}
call computer_start '{"image": "desktop", "width": 800, "height": 600, "network": false}'
trap 'call computer_stop' EXIT

call computer_launch "{\"command\": [\"$program\"], \"timeout_ms\": 60000}"
call computer_screenshot '{"path": "picture.png"}'
