# Runs the real studio on a virtual screen, for the scripts that take its picture. They source this file.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
studio=$root/build/bin/throng-studio

# require PROGRAM...
require() {
    local program
    if [[ ! -x $studio ]]; then
        echo "$studio is missing: run ./run build first." >&2
        exit 2
    fi
    for program in "$@"; do
        if ! command -v "$program" >/dev/null; then
            echo "$program is missing. The head of $0 names the packages that it needs." >&2
            exit 2
        fi
    done
}

# move_to_virtual_screen WIDTHxHEIGHT [ARGUMENT...]: starts the script anew there.
move_to_virtual_screen() {
    if [[ -z ${THRONG_ON_VIRTUAL_SCREEN:-} ]]; then
        THRONG_ON_VIRTUAL_SCREEN=1 exec xvfb-run --auto-servernum \
            --server-args="-screen 0 ${1}x24 -nolisten tcp" "$0" "${@:2}"
    fi
}

press() {
    xdotool key "$@" sleep 0.3
}

# The 3D view is a window of its own, wide but narrower than the screen.
find_view() {
    local window WIDTH HEIGHT screen
    screen=$(xdotool getdisplaygeometry)
    for window in $(xdotool search --onlyvisible --name '' 2>/dev/null); do
        eval "$(xdotool getwindowgeometry --shell "$window" | grep -E '^(WIDTH|HEIGHT)=')"
        if ((WIDTH > 400 && WIDTH < ${screen% *} - 100)); then
            view=$window view_width=$WIDTH view_height=$HEIGHT
            return
        fi
    done
    echo "The studio shows no 3D view." >&2
    exit 1
}

stop_studio() {
    if [[ -n ${studio_pid:-} ]]; then
        kill "$studio_pid" 2>/dev/null || true
        wait "$studio_pid" 2>/dev/null || true
        rm -rf "$home"
    fi
}

# With fresh settings, so that the layout is a newcomer's and no recovery is offered.
start_studio() {
    stop_studio
    home=$(mktemp -d)
    XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_RUNTIME_DIR=$home QT_QPA_PLATFORM=xcb "$studio" --antialias "$@" &
    studio_pid=$!
    # A search fails if any window closes meanwhile, so it is repeated.
    local window=''
    for _ in {1..120}; do
        window=$(xdotool search --onlyvisible --name "Throng Studio" 2>/dev/null) && break
        sleep 0.5
    done
    xdotool windowfocus "$window" sleep 3
    find_view
}

trap stop_studio EXIT
