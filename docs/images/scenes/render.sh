#!/bin/sh
# Makes the pictures of docs/scenes.md: docs/images/scenes/render.sh build/sandtable
set -eu

for shot in fall:260 slope:1500 flow:1200 fire:270 garden:800 brush:2400 acid:400 hourglass:400 \
    ecosystem:600 pits:1000 springs:500 flock:900 workshop:400 aquarium:5400 \
    kitchen:600 volcano:1000 waves:130 cannon:195 harbour:1200 demolition:335 \
    heating:840 conductors:1 floating:600 pressure:400 circuit:10; do
    scene=${shot%:*}
    "$1" run --scene "$scene" --size 400x225 --ticks "${shot#*:}" \
        --png "$(dirname "$0")/$scene.png" >/dev/null
done

# And the clips of docs/momentum.md.
recording=$(mktemp)
trap 'rm -f "$recording"' EXIT
for clip in waves:300 cannon:440; do
    scene=${clip%:*}
    "$1" run --scene "$scene" --size 320x180 --ticks "${clip#*:}" --record "$recording" >/dev/null
    "$1" replay "$recording" --gif "$(dirname "$0")/$scene.gif" >/dev/null
done
