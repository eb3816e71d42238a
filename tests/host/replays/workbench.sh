#!/bin/sh
# Tunes a copy of games/grapple in a real window, and makes docs/images/workbench.gif of that. A replay runs and jumps;
# xdotool works the tools. Run it from the top of the checkout, after make:
#
#   xvfb-run -a -s '-screen 0 1024x640x24' sh tests/host/replays/workbench.sh
set -eu
work=$(mktemp -d)
cp -R games/grapple "$work/game"
echo 'love.mouse.setVisible(false) -- so that the tools draw a pointer' >>"$work/game/main.lua"
sed -i 's/"Grapple", 4/"Grapple", 0/' "$work/game/conf.lua" # no antialiasing: the pictures are scaled down
printf '%s\n' 'lariat-replay 1' 'mouseat 100 600' 'frames 10' 'keypressed d' 'frames 40' 'keypressed space' 'frames 92' \
    'keyreleased space' 'keyreleased d' 'frames 600' end >"$work/jump.replay"
SDL_AUDIODRIVER=dummy build/lariat "$work/game" --workbench --replay "$work/jump.replay" --capture "$work/frames" &
game=$!
trap 'kill $game 2>/dev/null; rm -r "$work"' EXIT

frame=0
after() { # FRAMES [XDOTOOL'S COMMANDS]
    frame=$((frame + $1))
    until [ -e "$(printf '%s/frames/%06d.png' "$work" $frame)" ]; do kill -0 $game && sleep 0.03; done
    shift
    [ $# = 0 ] || xdotool "$@"
}

drag() { # FROM TO Y
    after 1 mousemove "$1" "$3"
    after 3 mousedown 1
    for part in 1 2 3 4 5 6; do after 1 mousemove $(($1 + ($2 - $1) * part / 6)) "$3"; done
    after 2 mouseup 1
}

scene() { # CAPTION STEP: of the frames since the last scene, every STEPth is shown
    echo "${shown:=4} $frame $2 $1" >>"$work/scenes"
    shown=$((frame + 1))
}

after 1 search --name Grapple windowfocus
after 98 key F8
after 5 && scene 'Miss a jump' 4
drag 836 370 614
after 8 && scene 'Scrub back' 1
after 0 key F2
drag 839 812 48
after 6 && scene 'Drag the gravity' 1
after 0 key F8
after 120 key F8 && scene 'The same input lands' 4
after 2 mousemove 968 48
after 4 click 1
after 6 && scene 'Keep the value' 1
kill $game
grep 'GRAVITY = 7' "$work/game/main.lua"

cd "$work"
while read -r first last step caption; do
    seq -f frames/%06g.png "$first" "$step" "$last" | xargs sh -c 'convert "$@" -alpha off -resize 70% \
        -font Bitstream-Vera-Sans-Bold -pointsize 22 -fill white -annotate +120+62 "$0" miff:-' "$caption"
done <scenes >film.miff
convert 'film.miff[10,35,60,80]' -append +dither -colors 64 -unique-colors palette.png
convert -delay 8 film.miff '(' +clone -set delay 150 ')' +dither -remap palette.png -layers optimize \
    "$OLDPWD/docs/images/workbench.gif"
