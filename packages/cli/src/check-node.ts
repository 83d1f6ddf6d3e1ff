// This is imported first, since on an older Node our other modules fail as they load.
if (!process.getBuiltinModule) {
  const found = `${process.execPath} is ${process.version}`;
  console.error(`codex-kit and its hooks need Node 20.19+ or 22.3+, but ${found}.`);
  process.exit(1);
}
