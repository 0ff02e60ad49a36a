name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup update stable --no-self-update && rustup default stable
      - run: npm run web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: editors/web/dist
      - id: deployment
        uses: actions/deploy-pages@v4
