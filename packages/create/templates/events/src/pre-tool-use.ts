import { forbid, guard, prefer, protect, recommended } from "@codex-kit/guards";

// The recommended rules stop mistakes that cannot be undone. The other three are examples of a
// project's own policies: change them to suit yours. To try a guard out without denying anything,
// pass { mode: "observe" } after the list, and read the result with `codex-kit decisions`.
export default guard([
  ...recommended({ except: ["git.delete-branch"] }),
  protect("db/migrations/**", { allow: "create", reason: "Add a new migration instead." }),
  forbid("terraform destroy"),
  prefer("npm install", "pnpm install"),
]);
