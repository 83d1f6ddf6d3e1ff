// `npm run bench [-- NAME…]`: measures us beside the peers. docs/performance.md explains each figure.
import { cpus, release, type } from "node:os";
import { benchAnalysis } from "./bench/analysis.js";
import { benchBuild } from "./bench/build.js";
import { benchDecisions } from "./bench/decisions.js";
import { benchGuardCall } from "./bench/guard-call.js";
import { PEER } from "./bench/guards.js";
import { benchLosses } from "./bench/losses.js";
import { benchMasking } from "./bench/masking.js";
import { benchParser } from "./bench/parser.js";
import { benchPowerShell } from "./bench/powershell.js";
import { benchReplay } from "./bench/replay.js";
import { benchResident } from "./bench/resident.js";
import { benchRules } from "./bench/rules.js";
import { benchSessions } from "./bench/sessions.js";
import { benchSize } from "./bench/size.js";
import { benchStartup } from "./bench/startup.js";
import { benchTurn } from "./bench/turn.js";
import { NEWEST } from "./codex.js";

const BENCHMARKS = {
  startup: benchStartup,
  guard: benchGuardCall,
  resident: benchResident,
  turn: benchTurn,
  build: benchBuild,
  analysis: benchAnalysis,
  parser: benchParser,
  powershell: benchPowerShell,
  sessions: benchSessions,
  replay: benchReplay,
  decisions: benchDecisions,
  rules: benchRules,
  losses: benchLosses,
  masking: benchMasking,
  size: benchSize,
};

const chosen = process.argv.slice(2);
if (chosen.some((name) => !Object.hasOwn(BENCHMARKS, name))) {
  console.error(`Choose from: ${Object.keys(BENCHMARKS).join(", ")}`);
  process.exit(64);
}
console.log(`${cpus().length} × ${cpus()[0]?.model}, ${type()} ${release()}`);
console.log(`Node ${process.version}, Codex ${NEWEST}, peer ${PEER}`);
for (const [name, benchmark] of Object.entries(BENCHMARKS))
  if (chosen.length === 0 || chosen.includes(name)) await benchmark();
