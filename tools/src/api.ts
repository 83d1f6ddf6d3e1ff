// `npm run api` rewrites the reports of the public API in packages/*/api, and the reference in
// docs/api. With --check, it fails if one is stale. Either way, it fails if an export has no doc comment.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
  type ExtractorMessage,
  type IConfigFile,
} from "@microsoft/api-extractor";
import { referencePage } from "./docs/api-reference.js";
import { IS_CHECK, writeGenerated } from "./docs/generated-file.js";
import { CACHE, PACKAGES, ROOT } from "./paths.js";

const QUIET = { default: { logLevel: ExtractorLogLevel.None } };
const COMPILER_OPTIONS = {
  strict: true,
  module: "nodenext",
  lib: ["es2024"],
  types: ["node"],
  skipLibCheck: true,
};
const UNDOCUMENTED_EXPORT = /\(undocumented\)\n(export .*)/g;

/** Users reach this package through `@codex-kit/hooks`, so its names are reported there. */
const ANALYSIS = "@codex-kit/analysis";

interface EntryPoint {
  /** What users import. */
  specifier: string;
  /** The name of its page in docs/api. */
  pageName: string;
  reportName: string;
  /** Its declaration file, relative to the package. */
  types: string;
}

function entryPointsOf(folder: string): EntryPoint[] {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const entryPoints: EntryPoint[] = [];
  if (manifest.name === ANALYSIS) return entryPoints;
  for (const [subpath, { types }] of Object.entries<{ types?: string }>(manifest.exports)) {
    if (!types || subpath === "./internal") continue;
    const reportName = subpath === "." ? "index" : subpath.slice("./".length);
    const suffix = subpath.slice(".".length);
    const pageName = basename(folder) + suffix.replace("/", "-");
    entryPoints.push({ specifier: manifest.name + suffix, pageName, reportName, types });
  }
  return entryPoints;
}

/** Every config of a package lists all its declaration files, so that they can share a compiler. */
function configFor(folder: string, entryPoint: EntryPoint, files: string[]): ExtractorConfig {
  const configObject: IConfigFile = {
    projectFolder: folder,
    mainEntryPointFilePath: join(folder, entryPoint.types),
    compiler: { overrideTsconfig: { compilerOptions: COMPILER_OPTIONS, files } },
    bundledPackages: [ANALYSIS],
    newlineKind: "lf",
    docModel: {
      enabled: true,
      apiJsonFilePath: join(CACHE, "api", `${entryPoint.pageName}.api.json`),
      includeForgottenExports: false,
    },
    apiReport: {
      enabled: true,
      reportFileName: entryPoint.reportName,
      reportFolder: join(folder, "api"),
      reportTempFolder: join(CACHE, "api"),
      includeForgottenExports: true,
    },
    messages: { extractorMessageReporting: QUIET, tsdocMessageReporting: QUIET },
  };
  return ExtractorConfig.prepare({
    configObject,
    packageJsonFullPath: join(folder, "package.json"),
    configObjectFullPath: undefined,
  });
}

function silence(message: ExtractorMessage): void {
  message.handled = true;
}

function fail(config: ExtractorConfig, fault: string): void {
  console.error(`${config.reportFilePath} ${fault}`);
  process.exitCode = 1;
}

function reportOnPackage(folder: string): void {
  const entryPoints = entryPointsOf(folder);
  const files = entryPoints.map(({ types }) => types);
  let compilerState: CompilerState | undefined;

  for (const entryPoint of entryPoints) {
    mkdirSync(join(folder, "api"), { recursive: true });
    const config = configFor(folder, entryPoint, files);
    compilerState ??= CompilerState.create(config);
    const options = { compilerState, localBuild: !IS_CHECK, messageCallback: silence };
    const { apiReportChanged } = Extractor.invoke(config, options);
    if (IS_CHECK && apiReportChanged) fail(config, "is stale. Run `npm run api`.");

    const model = JSON.parse(readFileSync(config.apiJsonFilePath, "utf8"));
    const page = referencePage(entryPoint.specifier, model);
    writeGenerated(`docs/api/${entryPoint.pageName}.md`, page, "api");

    // A check does not write the report of a new entry point.
    if (!existsSync(config.reportFilePath)) continue;

    const report = readFileSync(config.reportFilePath, "utf8");
    for (const [, declaration] of report.matchAll(UNDOCUMENTED_EXPORT)) {
      fail(config, `has no doc comment for: ${declaration}`);
    }
  }
}

for (const folder of PACKAGES) reportOnPackage(join(ROOT, folder));
