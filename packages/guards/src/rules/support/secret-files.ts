// Tells by its path whether a file holds secrets. Every path here is comparable.
import { diskOf } from "@codex-kit/analysis/internal";
import type { Analysis, NamedFile } from "@codex-kit/hooks/files";
import { nameOf, parentOf, patternsOf } from "../../paths.js";
import { pathsWith } from "./variables.js";
import { isHome } from "./wide-folders.js";

const ENV_FILE = /^(\.env([._~-].*)?|\.envrc\.(local|private)|\.dev\.vars|[\w-]+\.env)$/;
/** Source code and documents that are only named after `.env`. */
const CODE_FILE = /\.([cm]?[jt]sx?|py|rb|go|rs|md|vault|enc|gpg)$/;
const TEMPLATE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema)([._-]|$)/;
/** These hold the default account of gcloud and of Wrangler, and are no templates. */
const REAL_DEFAULTS = ["application_default_credentials.json", "default.toml"];

const SSH_KEY = /^(id_(rsa|dsa|ecdsa|ed25519)[\w-]*(\.(bak|old))?|ssh_host_\w+_key)$/;
const KEY_FILE = /.\.(key|pem|p12|pfx|ppk|p8|jks|keystore|kdbx)$/;
const CERTIFICATE = /cert|chain|bundle|crt|csr|dhparam|(^|[._-])(ca|roots?)([._-]|$)/;
/** The files of tests and of installed packages are nobody's secret. */
const SAMPLE_FOLDER = /\/(fixtures?|__fixtures__|testdata|node_modules|site-packages)\//;
const TRANSLATION_FOLDER = /\/(locales?|i18n|translations)\//;
const PUBLIC_SSH_FILE = /^(config(\.d)?|known_hosts.*|authorized_keys2?|allowed_signers|.*\.pub)$/;

/** Files that hold credentials wherever they lie. */
const CREDENTIAL_NAME =
  /^([._]netrc|\.git-credentials|\.pgpass|\.pypirc|\.vault-token|\.my(login)?\.cnf|\.htpasswd|\.dockercfg|\.databrickscfg|.*firebase-adminsdk.*\.json|\.s3cfg|\.boto|credentials\.tfrc\.json|(application_default_)?credentials\.json|(.*[_-])?service[_-]?account([_-]?key)?\.json|client_secret.*\.json)$/;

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
    CODEX_HOME: `${home}/.codex`,
    KUBECONFIG: `${home}/.kube/config`,
    AWS_SHARED_CREDENTIALS_FILE: `${home}/.aws/credentials`,
    GOOGLE_APPLICATION_CREDENTIALS: `${home}/credentials.json`,
  };
}

export function isTemplate(path: string): boolean {
  return TEMPLATE.test(nameOf(path));
}

/** Says what kind of secret a path holds, such as "a private key", if it holds one. */
export function describeSecretPath(call: Analysis, path: string): string | undefined {
  const name = nameOf(path);
  const isSample = isTemplate(path) && !REAL_DEFAULTS.includes(name);
  if (isSample || SAMPLE_FOLDER.test(path)) return undefined;
  if (ENV_FILE.test(name) && !CODE_FILE.test(name)) return "environment secrets";
  if (isPrivateKey(path, name)) return "a private key";

  const holdsCredentials =
    (CREDENTIAL_NAME.test(name) && !TRANSLATION_FOLDER.test(path)) ||
    (HOME_ONLY_PATH.test(path) && isHome(call, path.replace(HOME_ONLY_PATH, ""))) ||
    CREDENTIAL_PATHS.some((pattern) => pattern.test(path));
  return holdsCredentials ? "credentials" : undefined;
}

function isPrivateKey(path: string, name: string): boolean {
  if (nameOf(parentOf(path)) === ".ssh") return !PUBLIC_SSH_FILE.test(name);
  if (SSH_KEY.test(name)) return true;
  if (!KEY_FILE.test(name) || path.startsWith("/etc/ssl/certs/")) return false;
  if (name.includes("pub")) return false;
  // A PEM file may just as well hold a certificate, and then its name usually says so.
  return !name.endsWith(".pem") || /priv|key/.test(name) || !CERTIFICATE.test(name);
}

/** Says what kind of secret a file of the call holds. It may be a glob, or a whole folder. */
export function describeSecretFile(call: Analysis, file: NamedFile): string | undefined {
  const takesFolder = file.recursive || file.covers !== "path";
  for (const pattern of [...patternsOf(file), ...pathsWith(usualPaths(call), file)]) {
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
