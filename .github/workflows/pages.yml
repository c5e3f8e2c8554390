# Publishes the teacher's desk, and the example course under course/, to this repository's Pages.
# Once, in the repository's settings: Pages > Source > GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"  # the page's own
      - name: Install answertree
        run: python -m pip install .
      - name: Build the desk and the example course
        run: |
          answertree desk -o "$RUNNER_TEMP/site"
          answertree desk --single-file -o "$RUNNER_TEMP/site/answertree-desk.html"
          answertree build examples/course -o "$RUNNER_TEMP/site/course"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    if: github.ref_name == 'main'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
