# TypeScript and Biome need a real node_modules.
nodeLinker: node-modules
