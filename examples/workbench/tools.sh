# Gets the tools of the workbench and of the pages' tests. Sourced from the top of the checkout.
source .ci/packages.sh

workbench=$PWD/build/workbench

# Puts Emscripten and its Node.js on the PATH. It exits 77 if they cannot be had.
need_emscripten() {
  need_conda emscripten emscripten=4.0.9 &&
    need_conda binaryen 'binaryen>=121' &&
    need_conda headers --no-deps nlohmann_json=3.11.3 fmt=12.1.0 ||
    { echo "The workbench's tools could not be had. They need micromamba on the PATH, and conda-forge." >&2 && exit 77; }
  export PATH=$conda_cache/emscripten/bin:$PATH EM_BINARYEN_ROOT=$conda_cache/binaryen
}

# Copies the pages' sources to $workbench, beside npm's packages, which thus stay out of the checkout.
stage_pages() {
  mkdir -p "$workbench"
  rm -rf "$workbench"/{examples,tests}
  tar -c --exclude npm examples/cli/page examples/workbench tests/pages | tar -x -C "$workbench"
  cp examples/workbench/npm/* "$workbench"
  cmp -s "$workbench"/{package-lock.json,node_modules/.installed} ||
    (cd "$workbench" && npm ci --silent --ignore-scripts && cp package-lock.json node_modules/.installed)
}
