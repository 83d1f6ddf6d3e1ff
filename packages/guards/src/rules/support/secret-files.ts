// Tells by its path whether a file holds secrets. Every path here is comparable.
import { diskOf } from "@codex-kit/analysis/internal";
import type { Analysis, NamedFile } from "@codex-kit/hooks/files";
import {
  isTemplateName,
  SAMPLE_FOLDER,
  type SecretFileKind,
  secretFileKind,
} from "@codex-kit/hooks/internal";
import { codexHome } from "@codex-kit/protocol/internal";
import { comparable, nameOf, parentOf, patternsOf } from "../../paths.js";
import { pathsWith } from "./variables.js";
import { isHome } from "./wide-folders.js";

/** The start of the path of a saved copy, after which the original's path follows. */
const SAVED_COPY = /^.*\/codex-kit\/saved\/[^/]+\/files(?=\/)/;
/** Wrangler keeps its default account here, so this is no template. */
const REAL_DEFAULT = "default.toml";
const TRANSLATION_FOLDER = /\/(locales?|i18n|translations)\//;
const PUBLIC_SSH_FILE = /^(config(\.d)?|known_hosts.*|authorized_keys2?|allowed_signers|.*\.pub)$/;

/** Files and folders in which a tool keeps credentials, below a home. */
const CREDENTIAL_PATHS = [
  /\/\.aws\/(credentials|sso\/cache|cli\/cache)([/.]|$)/,
  /\/(\.config|appdata\/roaming)\/gcloud\/(credentials|access_tokens|legacy_credentials)/,
  /\/\.azure\/(msal_|accesstokens|service_principal)/,
  /\/\.(kube\/config|docker\/config\.json|oci\/config|m2\/settings\.xml)$/,
  /\/(\.config\/gh|github cli)\/hosts\.yml$/,
  /\/\.config\/(hub|git\/credentials|glab-cli\/config\.yml|doctl\/config\.yaml|rclone\/rclone\.conf|containers\/auth\.json|sops\/age\/keys\.txt)$/,
  /\/\.(cargo|gem)\/credentials(\.toml)?$/,
  /\/\.(codex\/auth|composer\/auth|claude\/\.credentials|gemini\/oauth_creds|pulumi\/credentials)\.json$/,
  /\/\.config\/(op\/config|netlify\/config\.json|stripe\/config\.toml|pypoetry\/auth\.toml|github-copilot\/(apps|hosts)\.json|configstore\/firebase-tools\.json)$/,
  /\/\.(fly\/config\.yml|wrangler\/config\/default\.toml|kaggle\/kaggle\.json|streamlit\/secrets\.toml)$/,
  /\/\.local\/share\/(keyrings\/|(opencode|com\.vercel\.cli)\/auth\.json$)/,
  /^(\/var)?\/run\/secrets\/(?!.*\/(namespace|ca\.crt)$)/,
  /^\/etc\/(kubernetes\/admin\.conf|rancher\/k3s\/k3s\.yaml)$/,
  /\/\.?huggingface\/token$/,
  /\/\.gnupg\/(private-keys-v1\.d|secring\.gpg)/,
  /\/(\.password-store|library\/keychains)\//,
  /^\/proc\/[^/]+\/environ$/,
  /^\/etc\/(g?shadow-?|ssl\/private\/.*)$/,
];

/** Folders that hold credentials, for a command that takes a whole folder. */
const CREDENTIAL_FOLDER =
  /\/(\.(ssh|aws|azure|gnupg|kube|password-store)|\.config\/(gcloud|gh)|library\/keychains)$/;

/** A project's `.npmrc` holds settings, and the one in a home holds tokens. */
const HOME_ONLY_PATH =
  /\/\.(npmrc|yarnrc\.yml|terraformrc|sentryclirc|gradle\/gradle\.properties|bundle\/config|nuget\/nuget\/nuget\.config)$/;

/** What the variables of the common tools stand for, unless the user has moved it. */
function usualPaths({ home }: Analysis): Record<string, string> {
  return {
    XDG_CONFIG_HOME: `${home}/.config`,
    CODEX_HOME: codexHome(),
    KUBECONFIG: `${home}/.kube/config`,
    AWS_SHARED_CREDENTIALS_FILE: `${home}/.aws/credentials`,
    GOOGLE_APPLICATION_CREDENTIALS: `${home}/credentials.json`,
  };
}

export function isTemplate(path: string): boolean {
  return isTemplateName(nameOf(path));
}

/** Says what kind of secret a path holds, such as "a private key", if it holds one. */
export function describeSecretPath(call: Analysis, given: string): SecretFileKind | undefined {
  const path = given.replace(SAVED_COPY, "");
  const name = nameOf(path);
  const folders = parentOf(path).split("/");
  const isSample = isTemplate(path) && name !== REAL_DEFAULT;
  if (isSample || folders.some((folder) => SAMPLE_FOLDER.test(folder))) return undefined;
  if (folders.at(-1) === ".ssh") return PUBLIC_SSH_FILE.test(name) ? undefined : "a private key";

  const isPublic = path.startsWith("/etc/ssl/certs/");
  const kind = isPublic ? undefined : secretFileKind(name);
  if (kind) return kind === "credentials" && TRANSLATION_FOLDER.test(path) ? undefined : kind;
  const holdsCredentials =
    (HOME_ONLY_PATH.test(path) && isHome(call, path.replace(HOME_ONLY_PATH, ""))) ||
    CREDENTIAL_PATHS.some((pattern) => pattern.test(path));
  return holdsCredentials ? "credentials" : undefined;
}

/** The comparable paths and globs of a file, also if it is named through a tool's variable. */
export function likelyPatternsOf(call: Analysis, file: NamedFile): string[] {
  if (file.path !== undefined) return patternsOf(file);
  return [...patternsOf(file), ...pathsWith(usualPaths(call), file)];
}

/** Says what kind of secret a file of the call holds. It may be a glob, or a whole folder. */
export function describeSecretFile(call: Analysis, file: NamedFile): SecretFileKind | undefined {
  const takesFolder = file.recursive || file.covers !== "path";
  for (const pattern of likelyPatternsOf(call, file)) {
    const mayBeLogin = nameOf(pattern) === "auth.json";
    if (mayBeLogin && parentOf(pattern) === comparable(codexHome())) return "credentials";
    if (takesFolder && CREDENTIAL_FOLDER.test(pattern)) return "credentials";
    for (const path of examplesOf(pattern)) {
      const description = describeSecretPath(call, path);
      if (description && !isVirtualEnvironment(call, file, path)) return description;
    }
  }
  return undefined;
}

/** Paths that a glob is plainly meant to match: `.env*` stands for `.env`, and `*.pem` for `x.pem`. */
function examplesOf(pattern: string): string[] {
  if (!pattern.includes("*")) return [pattern];
  const wildcard = /(\[!\.\])?\*+/g;
  const shortest = pattern.replace(wildcard, "");
  const filled = pattern.replace(wildcard, "x");
  return shortest.endsWith("/") ? [filled] : [shortest, filled];
}

/** Python's virtual environment is sometimes a folder named `.env`. */
function isVirtualEnvironment(call: Analysis, { path }: NamedFile, example: string): boolean {
  return (
    nameOf(example) === ".env" && path?.endsWith(".env") === true && diskOf(call).isFolder(path)
  );
}
