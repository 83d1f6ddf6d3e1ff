export { execEventSchemas, execItemSchemas } from "./exec.js";
export { hookInputSchemas } from "./hook-inputs.js";
export { hookOutputSchemas } from "./hook-outputs.js";
export { tokenUsageSchema } from "./parts.js";
