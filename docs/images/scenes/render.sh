#!/bin/sh
# Makes the pictures of docs/scenes.md: docs/images/scenes/render.sh build/sandtable
set -eu

for shot in fall:260 slope:1500 flow:1200 fire:330 garden:800 brush:2400 acid:400 hourglass:400 \
    ecosystem:600 pits:1000 springs:500 flock:900 kitchen:600 volcano:1000; do
    scene=${shot%:*}
    "$1" run --scene "$scene" --size 400x225 --ticks "${shot#*:}" \
        --png "$(dirname "$0")/$scene.png" >/dev/null
done
