# Publishes the course on GitHub Pages. Run it by hand, from the Actions tab: see docs/site.md.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      lessons:
        description: The folder of lessons to publish
        default: notebooks

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Put the files in reworded/ in place of those with the same names
        run: |
          cp -r "$LESSONS" "$RUNNER_TEMP/lessons"
          if [ -d reworded ]; then cp -r reworded/. "$RUNNER_TEMP/lessons"; fi
          python start.py site site --from "$RUNNER_TEMP/lessons"
        env:
          LESSONS: ${{ inputs.lessons }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
