/** The values of `--sandbox`. */
export const SANDBOX_MODES = ["read-only", "workspace-write", "danger-full-access"] as const;
/** What commands may touch. */
export type SandboxMode = (typeof SANDBOX_MODES)[number];

/** The values of `--ask-for-approval`, which goes before `exec`. Codex 0.177.3 refuses `untrusted`. */
export const APPROVAL_POLICIES = ["untrusted", "on-request", "never"] as const;
/** When Codex asks before it runs a command. */
export type ApprovalPolicy = (typeof APPROVAL_POLICIES)[number];

/** The values of the `approval_policy` config key. Codex takes `granular` only as a table of that name. */
export const APPROVAL_POLICY_CONFIGS = [...APPROVAL_POLICIES, "on-failure", "granular"] as const;
/** An approval policy in config.toml. */
export type ApprovalPolicyConfig = (typeof APPROVAL_POLICY_CONFIGS)[number];

/** The values of the `web_search` config key. */
export const WEB_SEARCH_MODES = ["disabled", "cached", "indexed", "live"] as const;
/** How the model may search the web. */
export type WebSearchMode = (typeof WEB_SEARCH_MODES)[number];

/** The values of `--color`. */
export const COLORS = ["always", "never", "auto"] as const;
/** When `codex exec` uses colour. */
export type Color = (typeof COLORS)[number];

/** Values for a wrapper to pass when its caller gives none. Codex's own defaults depend on its config. */
export const DEFAULT_OPTIONS: {
  readonly sandboxMode: SandboxMode;
  readonly approvalPolicy: ApprovalPolicy;
  readonly webSearchMode: WebSearchMode;
  readonly color: Color;
} = {
  sandboxMode: "workspace-write",
  approvalPolicy: "on-request",
  webSearchMode: "disabled",
  color: "auto",
};

/** The flag value for a config value. Undefined for those that only config.toml takes. */
export function toApprovalPolicy(config: ApprovalPolicyConfig): ApprovalPolicy | undefined {
  return APPROVAL_POLICIES.find((policy) => policy === config);
}
