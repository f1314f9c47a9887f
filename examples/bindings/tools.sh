# Gets the bindings' tools. Sourced from the top of the checkout.
source .ci/packages.sh

# Sets `dotnet` to the .NET SDK's program: the one on the PATH, or else conda-forge's.
need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
  dotnet=$(command -v dotnet) && return 0
  need_conda dotnet dotnet-sdk=8 || return 1
  export DOTNET_ROOT=$conda_cache/dotnet/lib/dotnet
  export LD_LIBRARY_PATH=$conda_cache/dotnet/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  dotnet=$DOTNET_ROOT/dotnet
}

# Unpacks Debian unstable's Godot, with the libraries that it needs, into the cache. The system's
# own sources and packages are left alone.
unpack_godot() {
  local folder=$conda_cache/godot package libraries
  command -v apt-get >/dev/null || return 1
  echo "Unpacking Godot from Debian unstable into $folder"
  rm -rf "$folder" && mkdir -p "$folder"/{lists,cache/archives}/partial && : >"$folder/status"
  apt-get indextargets --no-release-info --format \
    'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) sid main' |
    grep -m1 '/debian/ ' >"$folder/sources.list" || return 1
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$folder/lists" -o "Dir::State::status=$folder/status" -o "Dir::Cache=$folder/cache"
    -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true)
  "${apt[@]}" update &&
    "${apt[@]}" install -y --download-only --no-install-recommends godot >/dev/null || return 1
  for package in "$folder"/cache/archives/*.deb; do dpkg-deb -x "$package" "$folder/root" || return 1; done
  rm -rf "$folder"/{lists,cache}
  libraries=$(echo "$folder"/root/usr/lib/*-linux-gnu)
  printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$(echo "$libraries"/ld-linux*.so.?)" \
    "$libraries:$libraries/pulseaudio" "$folder/root/usr/bin/godot" >"$folder/godot"
  chmod +x "$folder/godot"
}

# Sets `godot` to the program that GODOT names, or the one on the PATH, or else Debian unstable's.
need_godot() {
  godot=$(command -v "${GODOT:-godot}") && return 0
  godot=$conda_cache/godot/godot
  [[ -z ${GODOT:-} ]] && { [[ -x $godot ]] || unpack_godot; }
}

# Writes build/godot/addons/windup.
build_addon() {
  need_build_tools python3
  configure build "-DWINDUP_GODOT=$godot"
  cmake --build build -j "$cores" --target godot_addon
}

# make_project FOLDER SOURCE...: a Godot project with those folders' files and the add-on, imported.
make_project() {
  local source
  rm -rf "$1" && mkdir -p "$1/.godot" && cp -R build/godot/addons "$1"
  for source in "${@:2}"; do cp -R "$source"/. "$1"; done
  # Without this, Godot's first import aborts as it quits.
  echo res://addons/windup/windup.gdextension >"$1/.godot/extension_list.cfg"
  "$godot" --headless --quiet --path "$1" --import
}
