# A GitHub Actions workflow that fails when committed outputs do not match the art. Copy it to .github/workflows/.
# It expects retroconv as a submodule in retroconv/, and a manifest, assets.json.
name: Check assets
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - run: retroconv/tools/setup.sh
      - run: cmake -S retroconv -B "$RUNNER_TEMP/build"
      - run: cmake --build "$RUNNER_TEMP/build" --parallel "$(nproc)"
      - run: cmake --install "$RUNNER_TEMP/build" --prefix "$RUNNER_TEMP/tools"
      - run: PATH="$RUNNER_TEMP/tools/bin:$PATH" retroconv build assets.json --check
