# Publishes the site, and nothing else of this repository. See docs/instructors.md.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      lessons:
        description: Every lesson released so far, such as "1 2 3", or "all"
        required: true

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - if: ${{ !github.event.repository.private }}
        run: echo "::warning::This repository is public, so anyone can read solutions/."
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install -e .
      - name: Build the site
        env:
          LESSONS: ${{ inputs.lessons }}
        run: |
          IFS=", " read -ra names <<< "$LESSONS"
          if [ "${#names[@]}" -eq 0 ]; then echo "::error::Name the lessons, or all."; exit 1; fi
          if [ "${names[*]}" = all ]; then names=(); fi
          linreg handout --format site -o "$RUNNER_TEMP/site" "${names[@]/#/--lesson=}"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
