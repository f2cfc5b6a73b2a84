# Publishes the app on GitHub Pages. docs/app.md has the steps.
name: Publish the app

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    # A copy whose owner has not switched on Pages publishes nothing, and gets no mail about a failure.
    if: github.event_name == 'workflow_dispatch' || github.event.repository.has_pages
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Install
        run: python -m pip install --constraint constraints.txt ".[site]"
      - name: Build
        env:
          SERVER: ${{ vars.FRIENDS_SERVER }}
        run: wasserspiele site -o dist/app ${SERVER:+--server "$SERVER"}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/app

  publish:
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
        uses: actions/deploy-pages@v5
