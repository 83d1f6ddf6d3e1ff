// `npm run api` rewrites the reports of the public API in packages/*/api. With --check, it fails if one is stale.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from "@microsoft/api-extractor";
import { CACHE, PACKAGES, ROOT } from "./paths.js";

const quiet = { default: { logLevel: ExtractorLogLevel.None } };

function configsOf(folder: string): ExtractorConfig[] {
  const packageJsonFullPath = join(folder, "package.json");
  const entries = Object.entries<{ types?: string }>(
    JSON.parse(readFileSync(packageJsonFullPath, "utf8")).exports,
  );
  return entries.flatMap(([subpath, { types }]) => {
    if (!types) return [];
    mkdirSync(join(folder, "api"), { recursive: true });
    const compilerOptions = {
      strict: true,
      module: "nodenext",
      lib: ["es2024"],
      types: ["node"],
      skipLibCheck: true,
    };
    const configObject = {
      projectFolder: folder,
      mainEntryPointFilePath: join(folder, types),
      compiler: {
        overrideTsconfig: {
          compilerOptions,
          files: entries.flatMap(([, entry]) => entry.types ?? []),
        },
      },
      newlineKind: "lf" as const,
      apiReport: {
        enabled: true,
        reportFileName: subpath.slice(2) || "index",
        reportFolder: join(folder, "api"),
        reportTempFolder: join(CACHE, "api"),
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: quiet, tsdocMessageReporting: quiet },
    };
    return ExtractorConfig.prepare({
      configObject,
      packageJsonFullPath,
      configObjectFullPath: undefined,
    });
  });
}

const isCheck = process.argv.includes("--check");
for (const folder of PACKAGES) {
  const configs = configsOf(join(ROOT, folder));
  const compilerState = configs[0] && CompilerState.create(configs[0]);
  for (const config of configs) {
    const messageCallback = (message: { handled: boolean }): void =>
      void Object.assign(message, { handled: true });
    const { apiReportChanged } = Extractor.invoke(config, {
      compilerState,
      localBuild: !isCheck,
      messageCallback,
    });
    const report = readFileSync(config.reportFilePath, "utf8");
    const undocumented = [...report.matchAll(/\(undocumented\)\n(export .*)/g)].map(
      ([, line]) => `has no doc comment for: ${line}`,
    );
    for (const fault of [
      ...(isCheck && apiReportChanged ? ["is stale. Run `npm run api`."] : []),
      ...undocumented,
    ]) {
      console.error(`${config.reportFilePath} ${fault}`);
      process.exitCode = 1;
    }
  }
}
