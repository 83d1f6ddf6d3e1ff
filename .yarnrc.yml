enableTelemetry: false

nodeLinker: node-modules
