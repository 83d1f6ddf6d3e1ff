import { guard, recommended } from "@codex-kit/guards";

export default guard([
  ...recommended(),
  // To add policies of your own, import them from the same package. These are examples:
  // protect("db/migrations/**", { allow: "create", reason: "Add a new migration instead." }),
  // forbid("kubectl", "--context=prod*"),
  // prefer("npm install", "pnpm install"),
]);
