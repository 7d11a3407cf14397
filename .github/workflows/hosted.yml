# The lessons on other people's Pythons. These jobs need more than `.ci/run` may download.
name: Hosted Pythons

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  figures-in-pyodide:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install -e ".[dev]"
      - run: pytest tests/browser/test_site.py -k test_every_figure_is_drawn_in_pyodide
        env:
          LINREG_USE_CDN: "1"

  library-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install -e ".[dev]"
      - run: python -m scripts.hosted_libraries
