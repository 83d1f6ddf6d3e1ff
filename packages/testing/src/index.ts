export { call, type ItemStep, type ModelItem, type ModelStep, patch, say, shell } from "./steps.js";
