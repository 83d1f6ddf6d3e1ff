// Tells by its name alone whether a file holds secrets. Every name here is in lower case.

const ENV_FILE = /^(\.env([._~-].*)?|\.envrc\.(local|private)|\.dev\.vars|[\w-]+\.env)$/;
/** Source code and documents that are only named after `.env`. */
const CODE_FILE = /\.([cm]?[jt]sx?|py|rb|go|rs|md|vault|enc|gpg)$/;
const TEMPLATE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema)([._-]|$)/;

const SSH_KEY = /^(id_(rsa|dsa|ecdsa|ed25519)[\w-]*(\.(bak|old))?|ssh_host_\w+_key)$/;
const KEY_FILE = /.\.(key|pem|p12|pfx|ppk|p8|jks|keystore|kdbx)$/;
const CERTIFICATE = /cert|chain|bundle|crt|csr|dhparam|(^|[._-])(ca|roots?)([._-]|$)/;

const CREDENTIAL_FILES = [
  /^([._]netrc|\.git-credentials|\.pgpass|\.pypirc|\.vault-token|\.my(login)?\.cnf|\.htpasswd)$/,
  /^(\.dockercfg|\.databrickscfg|\.s3cfg|\.boto|credentials\.tfrc\.json)$/,
  /^((application_default_)?credentials|client_secret.*|.*firebase-adminsdk.*)\.json$/,
  /^(.*[_-])?service[_-]?account([_-]?key)?\.json$/,
];

/** A name that matches none of these is no secret file's. */
export const SECRET_NAMES: RegExp[] = [ENV_FILE, SSH_KEY, KEY_FILE, ...CREDENTIAL_FILES];

/** The files of tests and of installed packages are nobody's secret. */
export const SAMPLE_FOLDER = /^(fixtures?|__fixtures__|testdata|node_modules|site-packages)$/;

export type SecretFileKind = "environment secrets" | "a private key" | "credentials";

/** Whether it is the example of a file, such as `.env.example`. */
export function isTemplateName(name: string): boolean {
  return TEMPLATE.test(name) && name !== "application_default_credentials.json";
}

/** What a file of this name holds. The template of such a file gets the same answer. */
export function secretFileKind(name: string): SecretFileKind | undefined {
  if (ENV_FILE.test(name) && !CODE_FILE.test(name)) return "environment secrets";
  if (isKeyName(name)) return "a private key";
  return CREDENTIAL_FILES.some((pattern) => pattern.test(name)) ? "credentials" : undefined;
}

function isKeyName(name: string): boolean {
  if (SSH_KEY.test(name)) return true;
  if (!KEY_FILE.test(name) || name.includes("pub")) return false;
  // A PEM file may just as well hold a certificate, and then its name usually says so.
  return !name.endsWith(".pem") || /priv|key/.test(name) || !CERTIFICATE.test(name);
}
