# This file makes the folder a project of its own, also inside another pnpm workspace.
packages:
  - "."
# esbuild works without its install script.
allowBuilds:
  esbuild: false
