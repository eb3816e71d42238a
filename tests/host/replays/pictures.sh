#!/bin/sh
# Makes the pictures of the games, the recipes, the tutorial and the README. Run it from the top of the checkout, after make.
set -eu
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

film() { # GAME FIRST LAST STEP
    rm -f "$work"/*.tga
    lua5.4 tests/host/replays/film.lua "$1" "tests/host/replays/$1.replay" "$2" "$3" "$4" "$work"
}

still() { # GAME FRAME
    film "$1" "$2" "$2" 1
    convert "$work"/*.tga -auto-orient -alpha off -strip "docs/images/$1.png"
}

still tether 2725
still grapple 608
still belay 735
still crane 3062
still snip 1127
still lab 1530

sed -n '/^```lua/,/^```$/{/^```/!p}' docs/tutorial.md >"$work/swing.lua"
printf '%s\n' 'lariat-replay 1' 'frames 30' 'mousepressed 400 10' 'keypressed right' 'frames 25' 'keyreleased right' \
    'frames 66' end >"$work/swing.replay"
build/lariat "$work/swing.lua" --headless --replay "$work/swing.replay" --screenshot "$work/swing.png"
convert "$work/swing.png" -crop 800x400+0+0 -strip docs/images/tutorial.png

lua5.4 tests/host/replays/recipes.lua

# One palette for all frames and no dithering, so that what stands still costs nothing.
film tether 1240 1962 5
mogrify -auto-orient -alpha off -resize 75% -format ppm "$work"/*.tga
convert "$work"/0??[05]0.ppm -append +dither -colors 200 -unique-colors "$work/palette.png"
convert -delay 7 "$work"/0????.ppm +dither -remap "$work/palette.png" -layers optimize docs/images/tether.gif
