# Sourced by .ci/run. Installs what the browser tests need, from Debian's packages:
# the headless shell and its fonts; a full browser, a display and xdotool for a person's demonstration;
# and Python's documentation, as a site that we did not write.
install_browser() {
	local packages=(chromium-headless-shell fonts-liberation chromium xvfb xdotool python3-doc) missing=() package sudo=()
	for package in "${packages[@]}"; do
		[ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
	done
	[ "${#missing[@]}" -gt 0 ] || return 0
	[ "$(id -u)" = 0 ] || sudo=(sudo)
	"${sudo[@]}" apt-get update -qq
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_browser
